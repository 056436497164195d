"""Puts one message of the outbox into Discord, so that each of its pages appears once."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import TypeAlias

import discord
from discord import PartialMessageable
from discord.abc import Messageable
from discord.utils import time_snowflake

from bot.delivery import sent_prompts
from bot.delivery.combining import combine
from bot.delivery.dm_channels import DmChannels
from bot.delivery.receipts import Receipts
from bot.delivery.rendering import render
from bot.discord_clock import CLOCK_SKEW
from bot.errors import Code, send_page, suppress_codes
from bot.ui.components.pagination import Page, paged
from bot.ui.components.post import Post
from models import seat_names
from models.campaign import Campaign
from models.db.delivery_cursors import DeliveryCursors
from models.db.outbox import BOARD, ENDING, KEPT_UP_AS, LEFT_BEHIND, LOBBY, Outbox
from models.db.tables.delivery import MessageKind, OutboxRow
from models.services.queries import Queries

# A new message opens an archived thread again; an edit can't.
_NOT_EDITABLE = (Code.UNKNOWN_MESSAGE, Code.THREAD_ARCHIVED, Code.TOO_MANY_OLD_EDITS)
_POSTED_AFRESH = (MessageKind.NEW_BOARD, MessageKind.ENDING)


ServerPost: TypeAlias = Callable[[OutboxRow], Awaitable[list[Post]]]
"""Words a server's post as it now stands. It gives none if there is nothing left to say."""


class NoConsent(Exception):
    """The message is a DM for somebody who has not yet agreed to any."""


class Sender:
    def __init__(
        self, client: discord.Client, outbox: Outbox, queries: Queries, cursors: DeliveryCursors
    ) -> None:
        self._client, self._outbox, self._queries = client, outbox, queries
        self._cursors, self._dms = cursors, DmChannels(client, cursors)
        self.receipts = Receipts(outbox)
        self.server_posts: dict[MessageKind, ServerPost] = {}

    async def deliver(self, item: OutboxRow, *, in_doubt: bool) -> None:
        """Sends a message. `in_doubt` means that an earlier try may have sent a page unrecorded."""
        if item.overtaken and not in_doubt:
            return
        seat_names.start_collecting()
        if item.campaign_id is None:
            await self._update_server_post(item, in_doubt)
        else:
            await self._send_for(await self._queries.by_id(item.campaign_id), item, in_doubt)

    async def _send_for(self, campaign: Campaign, item: OutboxRow, in_doubt: bool) -> None:
        to_update = _topic_to_update(item)
        if item.kind.by_dm and item.address in campaign.awaiting_consent:
            raise NoConsent
        if item.kind is MessageKind.NEW_DEADLINE:
            await self._correct_prompts(item, campaign)
            return
        pages = paged(await render(item, campaign, self._queries))
        pages = [replace(page, topic=to_update or page.topic) for page in pages]
        if item.kind.by_dm:
            if pages or in_doubt:
                send = partial(self._send_dm, item, campaign, pages, in_doubt)
                await self._dms.use(item.address, send)
            return
        channel = self._client.get_partial_messageable(item.address)
        if in_doubt:
            item.pages_sent = await self._recover(item, pages, channel)
        if to_update:
            posts = await self._outbox.posts(item)
            if pages:
                await self._edit_or_repost(item, pages, _ids_of(to_update, posts), channel)
            elif to_update == ENDING:
                await self._delete(channel, _ids_of(ENDING, posts))
            await self._take_off_closed_buttons(campaign, posts, channel)
            return
        await self._send(item, pages, channel)
        if item.kind is MessageKind.MOVED:
            posts = await self._outbox.posts(item)
            await self._delete(channel, _ids_of(LEFT_BEHIND, posts))

    async def _update_server_post(self, item: OutboxRow, in_doubt: bool) -> None:
        posts = await self.server_posts[item.kind](item)
        pages = [replace(page, topic=item.topic) for page in paged(posts)]
        channel = self._client.get_partial_messageable(item.address)
        if in_doubt:
            item.pages_sent = await self._recover(item, pages, channel)
        shown = list(await self._outbox.posts(item))
        if pages:
            await self._edit_or_repost(item, pages, shown, channel)
        elif item.kind is MessageKind.CLUB_NIGHT:
            await self._delete(channel, shown)

    async def _correct_prompts(self, item: OutboxRow, campaign: Campaign) -> None:
        for decision in (d for d in campaign.decisions if d.address == item.topic):
            await self._dms.use(item.address, partial(sent_prompts.correct, campaign, decision))

    async def _send_dm(
        self,
        item: OutboxRow,
        campaign: Campaign,
        pages: list[Page],
        in_doubt: bool,
        to: Messageable,
    ) -> None:
        """Sends a DM: below the receipt that it follows, or with those behind it, if it fits."""
        if in_doubt:
            if await self.receipts.holds(item, to):
                return
            item.pages_sent = await self._recover(item, pages, to)
        if not item.pages_sent:
            pages = await combine(item, pages, campaign, self._outbox, self._queries, in_doubt)
            if await self.receipts.add(item, pages):
                return
        # At the club, a question waits only minutes.
        silent = not campaign.tonight_until and await self._outbox.is_quiet_for(item.address)
        await self._send(item, pages, to, silent=silent)

    async def _send(
        self, item: OutboxRow, pages: list[Page], to: Messageable, *, silent: bool = False
    ) -> None:
        sent = item.pages_sent
        for number, page in enumerate(pages[sent:], start=sent + 1):
            nonce = f"{item.id}.{number}.{int(item.queued_at.timestamp()) % 10**6}"
            message = await send_page(
                page, partial(_post, to, nonce, silent or page.topic == BOARD)
            )
            await self._outbox.page_sent(item, number, message.id, page.topic)

    async def _recover(self, item: OutboxRow, pages: list[Page], to: Messageable) -> int:
        """Counts the pages already sent, by the channel's history, as a nonce lasts only minutes.

        Apart from the outbox the bot only sends answers, and the outbox goes a page at a time. So
        its first message after the last one recorded that isn't an answer is the next page.
        """
        noted = (await self._cursors.look_up(item.address)).last_sent or 0
        after = discord.Object(max(noted, time_snowflake(item.queued_at - CLOCK_SKEW)))
        async for message in to.history(limit=None, after=after):
            answers = message.interaction_metadata or message.reference or message.is_system()
            if message.author == self._client.user and not answers:
                topic = next((page.topic for page in pages[item.pages_sent :]), None)
                topic = _topic_to_update(item) or topic
                await self._outbox.page_sent(item, item.pages_sent + 1, message.id, topic)
                return item.pages_sent + 1
        return item.pages_sent

    async def _edit_or_repost(
        self, item: OutboxRow, pages: list[Page], shown: list[int], channel: PartialMessageable
    ) -> None:
        """Edits a post where it is shown if that can be done, or else posts it afresh."""
        in_place = item.kind not in _POSTED_AFRESH and not item.pages_sent
        if not (in_place and await _edit(channel, shown, pages)):
            await self._send(item, pages, channel)
            posts = await self._outbox.posts(item)
            await self._delete(channel, _ids_of(_topic_to_update(item), posts)[: -len(pages)])

    async def _delete(self, channel: PartialMessageable, ids: list[int]) -> None:
        for message_id in ids:
            with suppress_codes(Code.UNKNOWN_MESSAGE, Code.UNKNOWN_CHANNEL):
                await channel.get_partial_message(message_id).delete()
            await self._outbox.forget(message_id)

    async def _take_off_closed_buttons(
        self, campaign: Campaign, posts: dict[int, str], channel: PartialMessageable
    ) -> None:
        live = {BOARD, LOBBY, ENDING, LEFT_BEHIND, *campaign.open_topics()}
        for message_id, topic in posts.items():
            if topic not in live:
                with suppress_codes(*_NOT_EDITABLE):
                    await channel.get_partial_message(message_id).edit(view=None)
                await self._outbox.forget(message_id)


def _topic_to_update(item: OutboxRow) -> str | None:
    """Returns the topic of the post that a message updates, or None if it is sent as a new post."""
    by_topic = item.guild_id or item.kind is MessageKind.TALLY
    return item.topic if by_topic else KEPT_UP_AS.get(item.kind)


def _ids_of(topic: str | None, posts: dict[int, str]) -> list[int]:
    return [message_id for message_id in posts if posts[message_id] == topic]


async def _post(to: Messageable, nonce: str, silent: bool, page: Page) -> discord.Message:
    return await to.send(**await page.for_sending(), nonce=nonce, silent=silent)


async def _edit(channel: PartialMessageable, ids: list[int], pages: list[Page]) -> bool:
    """Edits the pages into the messages that are there. Returns False if that can't be done."""

    async def edit(message_id: int, page: Page) -> None:
        await channel.get_partial_message(message_id).edit(**await page.for_editing())

    if len(ids) == len(pages):
        with suppress_codes(*_NOT_EDITABLE):
            for message_id, page in zip(ids, pages, strict=True):
                await send_page(page, partial(edit, message_id))
            return True
    return False
