"""Answering a command or a click: privately, unless the member asks to share."""

import logging

import discord

from bot.look.post import Post, Tone, paged, refusal
from models.campaign import Caller
from models.rules.refusal import Refusal

log = logging.getLogger(__name__)


def caller(interaction: discord.Interaction) -> Caller:
    user = interaction.user
    if interaction.guild_id is None:
        return Caller(user.id, user.display_name)
    permissions = interaction.permissions
    manages = permissions.manage_guild or permissions.administrator
    return Caller(user.id, user.display_name, interaction.guild_id, interaction.channel_id, manages)


def explain(error: Exception) -> Post:
    """The one place that tells a member's mistake from a bug."""
    if isinstance(error, Refusal):
        return refusal(str(error))
    log.error("A request failed", exc_info=error)
    words = (
        "💥 Something went wrong on my side, and it is in my log. `/todo` shows where you stand."
    )
    return Post(lines=[words], tone=Tone.BATTLE)


async def think(interaction: discord.Interaction, *, share: bool = False) -> None:
    """Acknowledge before slow work, as Discord waits only three seconds."""
    if not interaction.response.is_done():
        await interaction.response.defer(ephemeral=_hidden(interaction, share), thinking=True)


async def reply(interaction: discord.Interaction, *posts: Post, share: bool = False) -> None:
    hidden = _hidden(interaction, share)
    for page in paged(posts):
        if page.attachment:
            await think(interaction, share=share)
        arguments = await page.for_sending()
        if interaction.response.is_done():
            await interaction.followup.send(**arguments, ephemeral=hidden)
        else:
            await interaction.response.send_message(**arguments, ephemeral=hidden)


async def update(interaction: discord.Interaction, *posts: Post) -> None:
    """Replace the message that was clicked, if it is the member's own; otherwise reply."""
    message = interaction.message
    private = message and (message.flags.ephemeral or interaction.guild_id is None)
    if not private or interaction.response.is_done():
        await reply(interaction, *posts)
        return
    first, *rest = paged(posts)
    await interaction.response.edit_message(**await first.for_editing())
    await reply(interaction, *rest)


def _hidden(interaction: discord.Interaction, share: bool) -> bool:
    """A DM is private already, and there a hidden reply would only be lost on reload."""
    return interaction.guild_id is not None and not share
