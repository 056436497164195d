"""The one cog that every click and every DM comes through."""

import discord
from discord.ext import commands

from bot import requests
from bot.client import Umpire
from bot.look import guides
from bot.look.controls import Control
from bot.look.post import Post, paged, refusal
from bot.replies import explain, reply
from bot.requests import Interaction
from cogs.inbox.clicks import HANDLERS, Click
from models.campaign import Caller
from models.rules.refusal import Refusal
from models.rules.words import fold
from models.typed_orders import Typed

_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_ASKING_FOR_HELP = {"help", "hi", "hello", "todo", "status"}


class Inbox(commands.Cog):
    def __init__(self, bot: Umpire) -> None:
        self.bot = bot

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in _CLICKS:
            return
        try:
            control = Control.read(interaction.custom_id or "")
            if control is None:
                raise Refusal("I don't know that control any more. /todo has the current ones.")
            await HANDLERS[control.verb](Click(interaction, control))
        except Exception as error:
            await reply(interaction, explain(error))

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.guild is None and not message.author.bot and not message.is_system():
            try:
                post = await self._read(message)
            except Exception as error:
                post = explain(error)
            await _answer(message, post)

    @commands.Cog.listener()
    async def on_raw_message_edit(self, edit: discord.RawMessageUpdateEvent) -> None:
        message = edit.message
        if edit.guild_id is None and not message.author.bot and message.edited_at:
            words = "Editing a message changes nothing that I have taken. Send it as a new one."
            await _answer(message, refusal(words))

    async def _read(self, message: discord.Message) -> Post:
        sender = Caller(message.author.id, message.author.display_name)
        if message.attachments:
            raise Refusal(
                "I don't read files in a DM, so I have taken none of that. Send the words alone, "
                "or give a photo to /battle report."
            )
        if fold(message.content) in _ASKING_FOR_HELP:
            return guides.help_for(await self.bot.records.live(sender), sender)
        typed = Typed(message.content, sent_at=requests.sent_at(self.bot, message))
        return await requests.order(self.bot, sender, typed)


async def _answer(message: discord.Message, post: Post) -> None:
    for page in paged([post]):
        await message.channel.send(**await page.for_sending())


async def setup(bot: Umpire) -> None:
    await bot.add_cog(Inbox(bot))
