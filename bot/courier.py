"""Delivers the outbox: each address in order, and none held up by another."""

import asyncio
import logging
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus

import aiohttp
import discord

from bot.look.letters import render
from bot.look.post import Post, paged
from models.campaign import Campaign
from models.loading import Gone
from models.outbox import BOARD, LOBBY, Letter, Mail, Outbox
from models.records import Records

log = logging.getLogger(__name__)

AT_ONCE = 32
TRIES_FOR_A_BUG = 3
CLOCK_SKEW = timedelta(minutes=2)
"""How far a host's clock may be from Discord's."""

_DMS_CLOSED = {50007, 50278, 10013}  # closed, no shared server, no such user
_OPENING_DMS_TOO_FAST = 40003
_THREAD_ARCHIVED = 50083
_EDITED_IN_PLACE = {Mail.LOBBY: LOBBY, Mail.BOARD: BOARD}


class Courier:
    def __init__(self, client: discord.Client, outbox: Outbox, records: Records) -> None:
        self._client, self._outbox, self._records = client, outbox, records
        self._deliveries: dict[int, asyncio.Task[None]] = {}
        self._sorting: asyncio.Task[None] | None = None
        self._woken = self._on_duty = False
        self._left_over = 0

    async def start(self) -> None:
        self._left_over = await self._outbox.newest_id()
        self._on_duty = True
        self.wake()

    def wake(self) -> None:
        self._woken = True
        if self._on_duty and (self._sorting is None or self._sorting.done()):
            self._sorting = asyncio.create_task(self._sort())

    async def idle(self) -> None:
        """Wait until all that can be delivered now has been."""
        while busy := self._tasks():
            await asyncio.wait(busy)

    async def stop(self) -> None:
        """What is cut short stays in the outbox for the next start."""
        self._on_duty = False
        for task in self._tasks():
            task.cancel()
        await self.idle()

    def _tasks(self) -> list[asyncio.Task[None]]:
        return [t for t in (self._sorting, *self._deliveries.values()) if t and not t.done()]

    async def _sort(self) -> None:
        while self._woken:
            self._woken = False
            # Taken before the query: a delivery that ends during it may still be in its result.
            busy = set(self._deliveries)
            try:
                letters = await self._outbox.due()
            except Exception:
                log.exception("Could not read the outbox")
                return
            for letter in letters:
                if letter.address not in busy and len(self._deliveries) < AT_ONCE:
                    self._deliveries[letter.address] = asyncio.create_task(self._attempt(letter))

    async def _attempt(self, letter: Letter) -> None:
        try:
            try:
                await self._deliver(letter)
            except Exception as error:
                await self._failed(letter, error)
        except Exception:
            # Left for the clock to retry: waking now would spin on a full disk.
            log.exception("Could not note what became of letter %s", letter.id)
            self._left_over = max(self._left_over, letter.id)
            return
        finally:
            del self._deliveries[letter.address]
        self.wake()

    async def _failed(self, letter: Letter, error: Exception) -> None:
        if isinstance(error, Gone):
            return  # its campaign was deleted, and its outbox with it
        code = error.code if isinstance(error, discord.HTTPException) else None
        if letter.kind.by_dm and (code in _DMS_CLOSED or isinstance(error, discord.Forbidden)):
            await self._outbox.bounce(letter, await self._records.by_id(letter.campaign_id))
        elif _may_pass(error):
            log.warning("Campaign %s: a message has to wait: %s", letter.campaign_id, error)
            await self._outbox.retry_later(letter)
        else:
            log.error(
                "Campaign %s: letter %s failed", letter.campaign_id, letter.id, exc_info=error
            )
            # One letter that can never be sent must not silence its channel for good.
            hopeless = letter.failures + 1 >= TRIES_FOR_A_BUG
            await (self._outbox.done(letter) if hopeless else self._outbox.retry_later(letter))

    async def _deliver(self, letter: Letter) -> None:
        campaign = await self._records.by_id(letter.campaign_id)
        pages = paged(await render(letter, campaign, self._records))
        if pages and letter.kind.by_dm:
            await self._send(
                letter, await self._client.create_dm(discord.Object(letter.address)), pages
            )
        elif pages:
            channel = self._client.get_partial_messageable(letter.address)
            if not await self._edit(letter, channel, pages[-1]):
                await self._send(letter, channel, pages)
            if letter.kind in (Mail.BOARD, Mail.NEW_BOARD):
                await self._tidy(campaign, channel)
        await self._outbox.done(letter)

    async def _send(self, letter: Letter, to: discord.abc.Messageable, pages: list[Post]) -> None:
        in_doubt = letter.failures > 0 or letter.id <= self._left_over
        for number, page in enumerate(pages[letter.pages_sent :], start=letter.pages_sent + 1):
            message = await self._already_sent(letter, to, page) if in_doubt else None
            in_doubt = False  # progress is noted page by page, so only the first can have gone
            message = message or await to.send(
                **await page.for_sending(),
                nonce=f"{letter.id}.{number}.{int(letter.queued_at.timestamp()) % 10**6}",
                silent=page.topic == BOARD,
            )
            await self._outbox.page_sent(letter, number, message.id, page.topic)

    async def _already_sent(
        self, letter: Letter, to: discord.abc.Messageable, page: Post
    ) -> discord.Message | None:
        """A crash can fall between sending and noting it, and a nonce lasts only minutes."""
        async for message in to.history(limit=None, after=letter.queued_at - CLOCK_SKEW):
            own = message.author == self._client.user and not message.interaction_metadata
            if own and page.is_shown_in(message):
                return message
        return None

    async def _edit(self, letter: Letter, channel: discord.PartialMessageable, page: Post) -> bool:
        """Bring the lobby or the board up to date. False if there is none to edit."""
        if not (topic := _EDITED_IN_PLACE.get(letter.kind)):
            return False
        posts = await self._outbox.posts(letter.campaign_id)
        for message_id in [message_id for message_id in posts if posts[message_id] == topic][-1:]:
            try:
                await channel.get_partial_message(message_id).edit(**await page.for_editing())
            except discord.NotFound:
                await self._outbox.forget(message_id)
            except discord.HTTPException as error:
                if error.code != _THREAD_ARCHIVED:  # a new message opens it again; an edit can't
                    raise
            else:
                return True
        return False

    async def _tidy(self, campaign: Campaign, channel: discord.PartialMessageable) -> None:
        """Take down earlier boards, and the buttons of questions that are closed."""
        posts = await self._outbox.posts(campaign.id)
        old_boards = [message_id for message_id, topic in posts.items() if topic == BOARD][:-1]
        live = {BOARD, LOBBY, *(decision.topic for decision in campaign.decisions)}
        for message_id, topic in posts.items():
            if message_id in old_boards or topic not in live:
                message = channel.get_partial_message(message_id)
                with suppress(discord.NotFound):
                    await (message.delete() if topic == BOARD else message.edit(view=None))
                await self._outbox.forget(message_id)


def _may_pass(error: Exception) -> bool:
    """Trouble with the network, Discord or a channel's permissions, rather than a bug of ours."""
    if isinstance(error, discord.HTTPException):
        return error.status != HTTPStatus.BAD_REQUEST or error.code == _OPENING_DMS_TOO_FAST
    return isinstance(error, aiohttp.ClientError | OSError)
