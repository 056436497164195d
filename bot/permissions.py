"""What the bot needs in a campaign's channel."""

import discord

from models.rules.refusal import Refusal
from models.rules.words import listing

# By discord.py's name, with the name that a server's settings show.
_NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
}


def invite_link(application_id: int) -> str:
    permissions = discord.Permissions(**dict.fromkeys(_NEEDED, True))
    return discord.utils.oauth_url(application_id, permissions=permissions)


def require_permissions(interaction: discord.Interaction) -> None:
    in_thread = isinstance(interaction.channel, discord.Thread)
    unneeded = "send_messages" if in_thread else "send_messages_in_threads"
    missing = [
        label
        for name, label in _NEEDED.items()
        if name != unneeded and not getattr(interaction.app_permissions, name)
    ]
    if missing:
        raise Refusal(
            f"I can't run a campaign here without {listing(missing)}. Somebody who manages the "
            "server can allow that under Edit Channel, Permissions. Then try again."
        )
