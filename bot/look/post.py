"""Something to say, of any length, and how it is cut into Discord's messages."""

import io
import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any, TypeAlias

import discord

from bot.look.pictures.studio import in_the_studio
from bot.look.text import NO_WIDTH, plain

REFUSED = "🚫"
"""Starts every refusal, and nothing else. Scripts tell the two apart by it."""

MOST_ROWS = 5
PAGE_LENGTH = 3500  # of an embed's 4,096, leaving its other parts room within the 6,000

Item: TypeAlias = discord.ui.Button[Any] | discord.ui.Select[Any] | discord.ui.UserSelect[Any]


class Tone(IntEnum):
    """An embed's edge, from the Okabe-Ito palette."""

    PLAIN = 0x8A8F98
    ASKING = 0xE69F00
    DONE = 0x009E73
    BATTLE = 0xD55E00
    NEWS = 0x0072B2


@dataclass(frozen=True)
class Attachment:
    filename: str
    make: Callable[[], bytes]
    """Called in a thread, and only if the post is sent."""
    alt: str = ""

    @property
    def is_picture(self) -> bool:
        return self.filename.endswith((".png", ".jpg"))


@dataclass
class Post:
    title: str = ""
    lines: list[str] = field(default_factory=list)
    tone: Tone = Tone.PLAIN
    campaign: str = ""
    """Its name, shown small above the title wherever the channel doesn't make it plain."""
    footer: str = ""
    content: str = ""
    """Text outside the embed, which is the only place where a mention can ping."""
    pings: Sequence[int] = ()
    attachment: Attachment | None = None
    rows: list[list[Item]] = field(default_factory=list)
    topic: str | None = None
    """What its buttons answer. They are taken off when that is closed."""

    personal: bool = False
    """Never shown to the channel, even if the member asks to share."""
    runs_on: bool = False
    """As news, it joins the post before with no empty line between."""

    @property
    def body(self) -> str:
        text = re.sub(r"\n{3,}", "\n\n", "\n".join(self.lines).strip("\n"))
        # The demo's page, unlike Discord, closes up an empty line that doesn't end a list.
        return re.sub(r"(?m)^(?!- |\d+\. )(.+)\n\n", f"\\1\n{NO_WIDTH}\n", text)

    def pages(self) -> list["Post"]:
        """Posts that each fit one message. The first has the title, and the last the controls."""
        rows = [row for row in self.rows if row]
        if len(rows) > MOST_ROWS:
            # The footer goes with each, as a control may read what waits in it.
            more = Post(tone=self.tone, footer=self.footer, rows=rows[MOST_ROWS:], topic=self.topic)
            return [*replace(self, rows=rows[:MOST_ROWS]).pages(), *more.pages()]
        first, *rest = [Post(lines=lines, tone=self.tone) for lines in _paged(self.lines)]
        if not rest:
            return [self]
        head = replace(self, lines=first.lines, footer="", attachment=None, rows=[], topic=None)
        tail = replace(self, lines=rest[-1].lines, title="", campaign="", content="", pings=())
        return [head, *rest[:-1], tail]

    async def for_sending(self) -> dict[str, Any]:
        """Arguments for any of discord.py's `send` methods."""
        arguments = await self.for_editing()
        arguments["files"] = arguments.pop("attachments")
        return {name: value for name, value in arguments.items() if value is not None}

    async def for_editing(self) -> dict[str, Any]:
        files = []
        if attachment := self.attachment:
            data = io.BytesIO(await in_the_studio(attachment.make))
            files.append(
                discord.File(data, attachment.filename, description=attachment.alt or None)
            )
        mentions = discord.AllowedMentions.none()
        mentions.users = [discord.Object(member_id) for member_id in self.pings]
        return {
            "content": self.content or None,
            "embed": self._embed(),
            "view": self._view(),
            "attachments": files,
            "allowed_mentions": mentions,
        }

    def _embed(self) -> discord.Embed | None:
        if not (self.title or self.body or self.footer):
            return None
        embed = discord.Embed(
            title=self.title or None, description=self.body or None, colour=int(self.tone)
        )
        if self.campaign:
            embed.set_author(name=self.campaign)
        if self.footer:
            embed.set_footer(text=self.footer)
        if self.attachment and self.attachment.is_picture:
            embed.set_image(url=f"attachment://{self.attachment.filename}")
        return embed

    def _view(self) -> discord.ui.View | None:
        if not any(self.rows):
            return None
        view = discord.ui.View(timeout=None)
        for number, row in enumerate(filter(None, self.rows)):
            for item in row:
                item.row = number
                view.add_item(item)
        # A stopped view is not kept in memory: clicks are routed by their ids alone.
        view.stop()
        return view


def refusal(reason: str) -> Post:
    return Post(lines=f"{REFUSED} {plain(reason)}".split("\n"), tone=Tone.BATTLE)


def done(words: str) -> Post:
    return Post(lines=[f"✅ {words}"], tone=Tone.DONE)


def paged(posts: Sequence[Post]) -> list[Post]:
    return [page for post in posts for page in post.pages()]


def _paged(lines: Sequence[str]) -> Iterator[list[str]]:
    page: list[str] = []
    length = 0
    for line in lines:
        for piece in textwrap.wrap(line, PAGE_LENGTH) if len(line) > PAGE_LENGTH else [line]:
            if piece and page and length + len(piece) > PAGE_LENGTH:
                yield page
                page, length = [], 0
            page.append(piece)
            length += len(piece) + 1
    yield page
