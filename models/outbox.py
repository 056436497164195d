"""What is still to be said. The bot's courier renders and delivers it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum, auto

from sqlalchemy import delete, func, insert, or_, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from models.campaign import Campaign
from models.database import Database
from models.tables import OutboxRow, PostRow

BOARD, LOBBY = "board", "lobby"
"""The topics of the two posts that are kept up to date."""

FIRST_RETRY = timedelta(seconds=10)
SLOWEST_RETRY = timedelta(minutes=30)


class Mail(StrEnum):
    NEWS = auto()
    LOBBY = auto()
    BOARD = auto()
    NEW_BOARD = auto()
    PROMPT = auto()
    REMINDER = auto()
    DMS_CLOSED = auto()
    OVERDUE = auto()
    NEEDS_PLAYER = auto()
    """Its topic is the seat."""
    FORWARD = auto()
    """A step's news as plain text, for a guest."""

    @property
    def by_dm(self) -> bool:
        return self in (Mail.PROMPT, Mail.REMINDER, Mail.FORWARD)


@dataclass(frozen=True)
class Letter:
    """An outbox row. It names what to say; the words are found when it is sent."""

    id: int
    campaign_id: int
    address: int
    kind: Mail
    step: int | None
    last_step: int | None
    topic: str | None
    member_id: int | None
    queued_at: datetime
    pages_sent: int
    failures: int
    retry_at: datetime | None


async def enqueue(
    session: AsyncSession,
    campaign: Campaign,
    kind: Mail,
    now: datetime,
    step: int | None = None,
    topic: str | None = None,
    member_id: int | None = None,
) -> None:
    row = {
        "campaign_id": campaign.id,
        "address": member_id if kind.by_dm else campaign.channel_id,
        "kind": kind,
        "step": step,
        "topic": topic,
        "member_id": member_id,
        "queued_at": now,
    }
    await session.execute(insert(OutboxRow), [row])


class Outbox:
    def __init__(self, database: Database, now: Callable[[], datetime]) -> None:
        self._database, self._now = database, now

    async def due(self) -> list[Letter]:
        """The first letter for each address, unless it is waiting to be retried."""
        firsts = select(func.min(OutboxRow.id)).group_by(OutboxRow.address)
        ready = or_(OutboxRow.retry_at.is_(None), OutboxRow.retry_at <= self._now())
        query = select(OutboxRow.__table__).where(OutboxRow.id.in_(firsts), ready)
        async with self._database.read() as session:
            rows = (await session.execute(query.order_by(OutboxRow.id))).mappings()
            return [Letter(**{**row, "kind": Mail(row["kind"])}) for row in rows]

    async def newest_id(self) -> int:
        async with self._database.read() as session:
            return await session.scalar(select(func.max(OutboxRow.id))) or 0

    async def page_sent(
        self, letter: Letter, pages: int, message_id: int, topic: str | None
    ) -> None:
        """Note progress, and remember the message if it has a topic to be edited by."""
        async with self._database.write() as session:
            await session.execute(
                update(OutboxRow).filter_by(id=letter.id).values(pages_sent=pages)
            )
            if topic:
                await session.merge(
                    PostRow(message_id=message_id, campaign_id=letter.campaign_id, topic=topic)
                )

    async def done(self, letter: Letter) -> None:
        async with self._database.write() as session:
            await session.execute(delete(OutboxRow).filter_by(id=letter.id))

    async def bounce(self, letter: Letter, campaign: Campaign) -> None:
        """A DM was refused, so the member is told in the channel instead."""
        async with self._database.write() as session:
            await session.execute(delete(OutboxRow).filter_by(id=letter.id))
            await enqueue(
                session,
                campaign,
                Mail.DMS_CLOSED,
                self._now(),
                None,
                letter.topic,
                letter.member_id,
            )

    async def retry_later(self, letter: Letter) -> None:
        wait = min(FIRST_RETRY * 2 ** min(letter.failures, 10), SLOWEST_RETRY)
        async with self._database.write() as session:
            await session.execute(
                update(OutboxRow)
                .filter_by(id=letter.id)
                .values(failures=letter.failures + 1, retry_at=self._now() + wait)
            )

    async def posts(self, campaign_id: int) -> dict[int, str]:
        """The topics of the campaign's remembered messages, by id, oldest first."""
        query = select(PostRow.message_id, PostRow.topic).filter_by(campaign_id=campaign_id)
        async with self._database.read() as session:
            rows = await session.execute(query.order_by(PostRow.message_id))
            return {message_id: topic for message_id, topic in rows}  # noqa: C416

    async def forget(self, message_id: int) -> None:
        async with self._database.write() as session:
            await session.execute(delete(PostRow).filter_by(message_id=message_id))
