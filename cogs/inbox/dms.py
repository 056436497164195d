"""Reads DMs: as they arrive, when they are edited, and those that came while the bot was away."""

import asyncio
import logging
from collections import defaultdict, deque
from collections.abc import Collection, Sequence
from datetime import datetime
from functools import partial
from secrets import token_hex
from weakref import WeakValueDictionary

import discord
from discord import Message

from bot.client import Umpire
from bot.delivery.dm_channels import DmChannels
from bot.discord_clock import CLOCK_SKEW
from bot.errors import is_retryable, is_unreachable, send_page, with_retries
from bot.interactions.replies import explain
from bot.logs import summary
from bot.ui.components.controls import controls_of
from bot.ui.components.pagination import Page, paged_as_answer
from bot.ui.components.post import Post
from bot.ui.screens import guides
from cogs.inbox import forwards
from cogs.inbox.conversation import Conversation
from models import seat_names
from models.caller import Caller
from models.engine.routing import Typed
from models.rules.battle.record import battle_of
from models.rules.core.decisions import Seat
from models.rules.refusal import Refusal

log = logging.getLogger(__name__)

_MOST_REMEMBERED = 1000
_FIRST_FETCH = 10
"""How many of a conversation's messages are fetched at first, and looked over for edits."""


class DmReader:
    def __init__(self, bot: Umpire) -> None:
        self.bot, self._channels = bot, DmChannels(bot, bot.cursors)
        # A message can be both fetched on waking and replayed by the gateway.
        self._seen: deque[tuple[int, datetime | None]] = deque(maxlen=_MOST_REMEMBERED)
        self._member_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def arrived(self, message: Message) -> None:
        """Handles a new or edited DM, after the member's earlier ones, including any missed."""
        sent_at = self.bot.discord_clock.on_host(message.created_at)
        async with self._member_locks.setdefault(message.author.id, asyncio.Lock()):
            try:
                caught_up = await self.bot.admit(message.author.id)
            except Exception as error:
                await _answer(message, [explain(error)])
                return
            if caught_up:  # otherwise it will be fetched with them
                with self.bot.dispatcher.answering(message.author.id):
                    await self._take(message, sent_at, new=not message.edited_at)

    async def catch_up(self, since: datetime, member_ids: Collection[int]) -> None:
        """Reads these members' missed DMs in the order sent, as Discord never replays them."""
        missed: list[Message] = []
        for member_id in member_ids:
            try:
                missed += await self._channels.use(member_id, partial(_missed, since - CLOCK_SKEW))
            except discord.HTTPException as error:
                if is_retryable(error):  # anything else is Discord's last word on these DMs
                    raise
        # Timed first, so that none of them is taken for a question that another opens.
        sent_at = {m: self.bot.discord_clock.on_host(m.created_at) for m in missed}
        for message in sorted(missed, key=_last_written):
            await self._take(message, sent_at[message], new=False)

    async def _take(self, message: Message, sent_at: datetime, *, new: bool) -> None:
        if (message.id, message.edited_at) in self._seen:
            return
        self._seen.append((message.id, message.edited_at))
        seat_names.start_collecting()
        try:
            await self.bot.consent.note(_sender(message), _replied_to(message)[0])
            earlier = None if new else await self._if_already_taken(message)
            posts = [earlier] if earlier else await self._read(message, sent_at)
        except Exception as error:
            posts = [explain(error)]
        answer = await _answer(message, posts)
        # The next prompt may be added to the answer only if that is a receipt and nothing else.
        if answer and new and len(posts) == 1 and (receipt_for := posts[0].receipt_for):
            await self.bot.dispatcher.receipts.note(message.author.id, answer, *receipt_for)

    async def _if_already_taken(self, message: Message) -> Post | None:
        """Gives a receipt if the DM was already taken, or refuses it if edited or overtaken."""
        last = (await self.bot.cursors.look_up(message.author.id)).last_taken or 0
        if message.id > last:
            return None
        if message.edited_at:
            raise Refusal(
                "Editing changes nothing once I have taken that order, or a later one. "
                "Send it as a new message."
            )
        if message.id < last:
            raise Refusal("I have taken a later order of yours, so I am leaving this one be.")
        sender = _sender(message)
        post = guides.todo(await self.bot.queries.live(sender), sender, "✅ Received")
        post.lines.insert(0, "I had taken this, and was cut off before I could say so.")
        return post

    async def _read(self, message: Message, sent_at: datetime) -> list[Post]:
        sender = _sender(message)
        forwarded = next(iter(message.message_snapshots), None)
        if (forwarded or message).attachments:
            raise Refusal(
                "I don't read files in a DM, so I have taken none of that. Send the words alone, "
                "or give a photo to /battle report."
            )
        if forwarded:
            typed = Typed(forwarded.content, sent_at=sent_at)
            return [await forwards.ask_about(self.bot, sender, typed)]
        campaign_id, seat = _replied_to(message)
        typed = Typed(
            message.content,
            sent_at=sent_at,
            message_id=message.id,
            seat=seat,
            battle=_battle_replied_to(message),
        )
        last_word = partial(_last_word, message)
        return await Conversation(self.bot, sender, typed, campaign_id, last_word).answer()


def is_members_dm(message: Message) -> bool:
    return message.guild is None and not message.author.bot and not message.is_system()


def _sender(message: Message) -> Caller:
    return Caller(message.author.id, message.author.display_name)


def _replied_to(message: Message) -> tuple[int | None, Seat]:
    """Returns the campaign and the seat that a reply is about, as far as its original shows."""
    original = message.reference and message.reference.resolved
    controls = controls_of(original) if isinstance(original, Message) else []
    campaigns = {control.campaign_id for control in controls if control.campaign_id}
    seats = {control.address.partition("@")[2] for control in controls if control.address}
    if len(campaigns) != 1:
        return None, ""
    return campaigns.pop(), seats.pop() if len(seats) == 1 else ""


def _battle_replied_to(message: Message) -> int | None:
    original = message.reference and message.reference.resolved
    controls = controls_of(original) if isinstance(original, Message) else []
    return next(filter(None, (battle_of(control.address) for control in controls)), None)


async def _last_word(message: Message) -> Message | None:
    """Returns the bot's message that a DM replies to, or else comes straight after."""
    original = message.reference and message.reference.resolved
    if not isinstance(original, Message):
        original = await anext(message.channel.history(limit=1, before=message), None)
    return original if original and original.author.bot else None


def _last_written(message: Message) -> tuple[datetime, int]:
    return message.edited_at or message.created_at, message.id


async def _missed(since: datetime, channel: discord.abc.Messageable) -> list[Message]:
    """Finds the DMs that the bot has not answered. Each of its answers is a reply to a DM."""
    messages = [message async for message in channel.history(limit=_FIRST_FETCH)]
    if len(messages) == _FIRST_FETCH and messages[-1].created_at > since:
        messages += [m async for m in channel.history(limit=None, after=since, before=messages[-1])]
    answered = defaultdict(list)
    for message in messages:
        if message.author.bot and message.reference:
            answered[message.reference.message_id].append(message.created_at)
    return [
        message
        for message in filter(is_members_dm, messages)
        if (written := _last_written(message)[0]) > since
        and not any(at >= written for at in answered[message.id])
    ]


async def _answer(message: Message, posts: Sequence[Post]) -> Message | None:
    """Replies to a DM. Returns the reply's last message, or None if that could not be sent."""
    reference, sent = message.to_reference(fail_if_not_exists=False), None

    async def send(nonce: str, page: Page) -> Message:
        arguments = await page.for_sending()
        return await message.channel.send(**arguments, reference=reference, nonce=nonce)

    try:
        for page in paged_as_answer(posts):
            sent = await with_retries(partial(send_page, page, partial(send, token_hex(8))))
    except Exception as error:
        # Not raised, as other members' missed DMs may be waiting behind this one.
        if is_retryable(error) or is_unreachable(error):
            log.warning("A DM could not be answered. %s", summary(error))
        else:
            log.exception("The answer to a DM failed")
        return None
    return sent
