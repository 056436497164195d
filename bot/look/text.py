"""Discord's markup."""

import re
import textwrap
from collections.abc import Iterable
from datetime import datetime

from models.campaign import Campaign
from models.rules.decisions import Seat
from models.rules.words import listing

NO_WIDTH = "\u200b"


def plain(text: str) -> str:
    """A member's words, made unable to format, link or ping.

    discord.py's `escape_markdown` lets masked links, headings and timestamps through.
    """
    escaped = re.sub(r"([\\*_~|`\[\]<>#])", r"\\\1", text)
    unlisted = re.sub(r"(?m)^(\s*)([-+])", r"\1\\\2", escaped)
    return re.sub(r"(@|:(?=//)|\.(?=gg/|com/))", rf"\1{NO_WIDTH}", unlisted)


def mention(member_id: int) -> str:
    return f"<@{member_id}>"


def played_by(campaign: Campaign, seat: Seat) -> str:
    return plain(listing(member.name for member in campaign.members if member.seat == seat))


def moment(when: datetime) -> str:
    """Each reader sees it in their own time zone."""
    seconds = int(when.timestamp())
    return f"<t:{seconds}:f> (<t:{seconds}:R>)"


def digits(digest: str) -> str:
    """A long hash in groups, so that it wraps on a phone."""
    return " ".join(textwrap.wrap(digest, 16))


def bullets(lines: Iterable[str]) -> list[str]:
    return [f"- {line}" for line in lines]


def section(heading: str, lines: list[str]) -> list[str]:
    """Lines under a heading, set off from what went before. Nothing if there are none."""
    return ["", f"**{heading}**", *lines] if lines else []
