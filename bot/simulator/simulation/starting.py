"""Starts the bot against a simulated Discord, and stops it."""

import logging
import secrets
import sys
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from logging.handlers import BufferingHandler
from pathlib import Path
from random import Random
from typing import Any

import discord
import simcord

from bot.client import Umpire
from bot.simulator.simulation.server import Simulation
from bot.ui.images import render_thread
from models.db.connection import Database


class _Env(simcord.Env):
    """Looks more often for the bot to be done. simcord's 50 ms would double the time of a game."""

    async def _settle_internal(self, *, idle: float = 0.002, **options: Any) -> None:  # noqa: ANN401
        await super()._settle_internal(idle=idle, **options)


@asynccontextmanager
async def simulation(seed: int | None = None, url: str | None = None) -> AsyncIterator[Simulation]:
    """Starts a server with one channel, and the bot on a new database or the one at `url`."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    # A timer that runs out in real time moves the simulated clock, so a slow computer would too.
    render_thread.PATIENCE = None
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="umpire-"))
        database = Database(url or f"sqlite+aiosqlite:///{Path(folder, 'umpire.db')}")
        stack.push_async_callback(database.close)
        await database.migrate()
        dice = secrets.SystemRandom() if seed is None else Random(seed)

        def new_bot() -> Umpire:
            return Umpire(
                database, new_secret=lambda: dice.randbytes(32).hex(), now=lambda: env.now()
            )

        errors = stack.enter_context(_logged_errors())
        env: simcord.Env = _Env(new_bot(), settle_timeout=60)
        await env.start()
        stack.push_async_callback(env.shutdown)
        env.backend.bot_user.name = "Campaign Umpire"
        simulated = Simulation(env, database, new_bot, errors)
        yield simulated
        simulated.check_requests()


@contextmanager
def _logged_errors() -> Iterator[list[logging.LogRecord]]:
    handler = BufferingHandler(capacity=sys.maxsize)
    handler.setLevel(logging.ERROR)
    logging.getLogger().addHandler(handler)
    try:
        yield handler.buffer
    finally:
        logging.getLogger().removeHandler(handler)
