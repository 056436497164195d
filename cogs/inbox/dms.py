"""Reading DMs: as they arrive, and those that came while the bot was away."""

import logging
from collections import deque
from contextlib import suppress
from datetime import datetime

import discord

from bot import requests
from bot.client import Umpire
from bot.courier import CLOCK_SKEW
from bot.look import guides
from bot.look.post import Post, paged, refusal
from bot.replies import explain
from models.campaign import Caller
from models.rules.refusal import Refusal
from models.rules.words import fold
from models.typed_orders import Typed

log = logging.getLogger(__name__)

_ASKING_FOR_HELP = {"help", "hi", "hello", "hand", "rules"}
_SMALL_TALK = {"todo", "status", "ok", "okay", "thanks", "thank you", "cheers"}
_REMEMBERED = 1000


class DmReader:
    def __init__(self, bot: Umpire) -> None:
        self.bot = bot
        # A message can be both fetched on waking and replayed by the gateway.
        self._taken: deque[int] = deque(maxlen=_REMEMBERED)

    async def arrived(self, message: discord.Message) -> None:
        if self.bot.watch.behind:
            await self.bot.tick()  # whatever was missed comes first
        await self._take(message)

    async def edited(self, message: discord.Message) -> None:
        words = "Editing a message changes nothing that I have taken. Send it as a new one."
        await _answer(message, refusal(words))

    async def catch_up(self, since: datetime) -> None:
        """Discord does not replay DMs. They are read in the order sent, across all members."""
        missed: list[discord.Message] = []
        for member_id in await self.bot.records.members_at_play():
            with suppress(discord.Forbidden, discord.NotFound):
                missed += await self._unanswered(member_id, since - CLOCK_SKEW)
        for message in sorted(missed, key=lambda message: message.id):
            await self._take(message)

    async def _unanswered(self, member_id: int, since: datetime) -> list[discord.Message]:
        """Every answer is a reply to its message, so the DMs themselves show what was read."""
        channel = await self.bot.create_dm(discord.Object(member_id))
        messages = [message async for message in channel.history(limit=None, after=since)]
        answered = {m.reference.message_id for m in messages if m.author.bot and m.reference}
        return [m for m in messages if is_members_dm(m) and m.id not in answered]

    async def _take(self, message: discord.Message) -> None:
        if message.id in self._taken:
            return
        self._taken.append(message.id)
        try:
            post = await self._read(message)
        except Exception as error:
            post = explain(error)
        await _answer(message, post)

    async def _read(self, message: discord.Message) -> Post:
        sender, words = (
            Caller(message.author.id, message.author.display_name),
            fold(message.content),
        )
        if message.attachments:
            raise Refusal(
                "I don't read files in a DM, so I have taken none of that. Send the words alone, "
                "or give a photo to /battle report."
            )
        if words in _ASKING_FOR_HELP:
            return guides.help_for(await self.bot.records.live(sender), sender)
        if words in _SMALL_TALK:
            return guides.todo(await self.bot.records.live(sender), sender)
        typed = Typed(message.content, sent_at=requests.sent_at(self.bot, message))
        return await requests.order(self.bot, sender, typed)


def is_members_dm(message: discord.Message) -> bool:
    return message.guild is None and not message.author.bot and not message.is_system()


async def _answer(message: discord.Message, post: Post) -> None:
    reference = message.to_reference(fail_if_not_exists=False)
    try:
        for page in paged([post]):
            await message.channel.send(**await page.for_sending(), reference=reference)
    except discord.Forbidden:
        log.info("A DM could not be answered: its sender has closed their DMs since")
