"""The clock. After any spell away it catches up before it lets a deadline fire."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta

import aiohttp
import discord

from models.timekeeper import Timekeeper

log = logging.getLogger(__name__)

TICK = timedelta(seconds=15)
ASLEEP = timedelta(minutes=2)
"""A longer gap between ticks means that the computer slept."""
HEARTBEAT = timedelta(minutes=1)
CHORES = timedelta(hours=1)


class Watch:
    def __init__(
        self,
        timekeeper: Timekeeper,
        now: Callable[[], datetime],
        chores: Callable[[], Awaitable[None]],
    ) -> None:
        self._timekeeper, self._now, self._chores = timekeeper, now, chores
        self.catch_up: Callable[[datetime], Awaitable[None]] | None = None
        """Reads the DMs sent since a moment. The inbox cog supplies it."""
        self._connected = False
        self._last_tick: datetime | None = None
        self._last_done: dict[timedelta, datetime] = {}
        self._turn = asyncio.Lock()

    @property
    def behind(self) -> bool:
        return self._last_tick is None or self._now() - self._last_tick > ASLEEP

    def connected(self) -> None:
        self._connected = True

    def disconnected(self) -> None:
        """Discord drops and resumes often, and replays what was missed. A long gap shows itself."""
        self._connected = False

    def new_session(self) -> None:
        """Nothing is replayed to a new session, however short the gap."""
        self._connected, self._last_tick = True, None

    def stayed_awake(self) -> None:
        """For a simulation, whose time passes in leaps."""
        self._last_tick = self._last_tick and self._now()

    async def tick(self) -> None:
        async with self._turn:
            try:
                if self._connected:
                    await self._keep_time()
            except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
                log.warning("Deadlines wait, as I can't catch up yet: %s", error)
            except Exception:  # an escaping error would stop the clock for good
                log.exception("The clock failed")

    async def _keep_time(self) -> None:
        waking, now = self.behind, self._now()
        if waking:
            self._last_tick = None  # it stays behind until the catching up has worked
        if waking and self.catch_up and (since := await self._timekeeper.last_awake()):
            await self.catch_up(since)
        await self._timekeeper.fire_due(waking=waking)
        self._last_tick = self._now()
        if self._time_for(HEARTBEAT):
            await self._timekeeper.note_awake(now)
        if self._time_for(CHORES):
            try:
                await self._chores()
            except Exception:
                log.exception("The backup or the clearing of old data failed")

    def _time_for(self, interval: timedelta) -> bool:
        last = self._last_done.get(interval)
        if last and self._now() - last < interval:
            return False
        self._last_done[interval] = self._now()
        return True
