"""Drafts and sealed orders: the only code that reads or writes a player's secrets."""

from dataclasses import dataclass

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncSession

from models import documents
from models.rules.decisions import Answer, Decision, Seat
from models.tables import OrderRow


@dataclass(frozen=True)
class Papers:
    """One seat's secrets on one decision."""

    draft: Answer | None = None
    """Changes made since the last seal."""
    sealed: Answer | None = None

    @property
    def working(self) -> Answer:
        return self.draft or self.sealed or Answer()


async def papers(session: AsyncSession, campaign_id: int, decision: Decision) -> Papers:
    rows = await session.execute(
        select(OrderRow.sealed, OrderRow.answer)
        .filter_by(campaign_id=campaign_id, topic=decision.topic, seat=decision.seat)
        .order_by(OrderRow.id)
    )
    found = Papers()
    for sealed, text in rows:
        answer = documents.load(Answer, text)
        found = Papers(sealed=answer) if sealed else Papers(answer, found.sealed)
    return Papers(sealed=found.sealed) if found.draft == found.sealed else found


async def sealed_on(session: AsyncSession, campaign_id: int, topic: str) -> dict[Seat, Answer]:
    rows = await session.execute(
        select(OrderRow.seat, OrderRow.answer)
        .filter_by(campaign_id=campaign_id, topic=topic, sealed=True)
        .order_by(OrderRow.id)
    )
    return {seat: documents.load(Answer, text) for seat, text in rows}


async def save(
    session: AsyncSession, campaign_id: int, decision: Decision, answer: Answer, *, sealed: bool
) -> None:
    place = {"campaign_id": campaign_id, "topic": decision.topic, "seat": decision.seat}
    if not sealed:
        await session.execute(delete(OrderRow).filter_by(**place, sealed=False))
    await session.execute(
        insert(OrderRow), [place | {"sealed": sealed, "answer": documents.dump(answer)}]
    )
