"""What the bot needs in a campaign's channel."""

import discord

from bot.look.channel_trouble import PERMISSIONS
from models.rules.refusal import Refusal
from models.rules.words import listing


def invite_link(application_id: int) -> str:
    permissions = discord.Permissions(**dict.fromkeys(PERMISSIONS, True))
    return discord.utils.oauth_url(application_id, permissions=permissions)


def missing_permissions(interaction: discord.Interaction) -> list[str]:
    in_thread = isinstance(interaction.channel, discord.Thread)
    unneeded = "send_messages" if in_thread else "send_messages_in_threads"
    return [
        label
        for name, label in PERMISSIONS.items()
        if name != unneeded and not getattr(interaction.app_permissions, name)
    ]


def require_permissions(interaction: discord.Interaction) -> None:
    if missing := missing_permissions(interaction):
        raise Refusal(
            f"I can't run a campaign here without {listing(missing)}. Somebody who manages the "
            "server can allow that under Edit Channel, Permissions. Then try again."
        )
