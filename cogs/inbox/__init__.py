"""The one cog that every click and every DM comes through."""

from typing import cast

import discord
from discord.ext import commands

from bot.client import Umpire
from bot.look.controls import Control
from bot.replies import explain, reply
from bot.requests import Interaction
from cogs.inbox.click import Click, Clickable
from cogs.inbox.clicks import HANDLERS
from cogs.inbox.dms import DmReader, is_members_dm
from models.rules.refusal import Refusal

_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Inbox(commands.Cog):
    def __init__(self, bot: Umpire) -> None:
        self.dms = DmReader(bot)
        bot.watch.catch_up = self.dms.catch_up

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in _CLICKS:
            return
        try:
            control = Control.read(interaction.custom_id or "")
            if control is None:
                raise Refusal("I don't know that control any more. /todo has the current ones.")
            cog = cast(Clickable, interaction.client.get_cog(control.verb))
            await (HANDLERS.get(control.verb) or cog.clicked)(Click(interaction, control))
        except Exception as error:
            await reply(interaction, explain(error))

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if is_members_dm(message):
            await self.dms.arrived(message)

    @commands.Cog.listener()
    async def on_raw_message_edit(self, edit: discord.RawMessageUpdateEvent) -> None:
        if is_members_dm(edit.message) and edit.message.edited_at:
            await self.dms.edited(edit.message)


async def setup(bot: Umpire) -> None:
    await bot.add_cog(Inbox(bot))
