"""Drafts and sealed orders: the only code that reads or writes a player's secrets.

A row lasts until the reveal, when its seal passes into the step. A replaced order is overwritten,
and so is never opened.
"""

from dataclasses import dataclass, replace

from sqlalchemy import ColumnElement, bindparam, delete, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from models import documents
from models.database import upsert
from models.rules.decisions import Answer, Decision, Seat
from models.rules.seals import Seal
from models.tables import OrderRow

PENDING = OrderRow.placed_in.is_(None)

_PAPERS = select(OrderRow.__table__).filter_by(
    campaign_id=bindparam("campaign_id"), topic=bindparam("topic"), seat=bindparam("seat")
)


@dataclass(frozen=True)
class Papers:
    """One seat's secrets on one decision."""

    draft: Answer | None = None
    """Changes made since the last seal."""
    seal: Seal | None = None

    @property
    def working(self) -> Answer:
        return self.draft or (self.seal.answer if self.seal else Answer())


@dataclass(frozen=True)
class Orders:
    session: AsyncSession
    campaign_id: int

    async def papers(self, decision: Decision) -> Papers:
        row = (await self.session.execute(_PAPERS, self._place(decision))).first()
        draft = documents.load(Answer, row.draft) if row and row.draft else None
        seal = documents.load(Seal, row.seal) if row and row.seal else None
        return Papers(None if seal and draft == seal.answer else draft, seal)

    async def brief(self, decision: Decision) -> Decision:
        """The decision as its own seat sees it, with the sealed order that it consults."""
        if not decision.consults:
            return decision
        own = await self.seals(OrderRow.topic == decision.consults, OrderRow.seat == decision.seat)
        return replace(decision, own=own[0].answer if own else None)

    async def seals(self, *which: ColumnElement[bool]) -> list[Seal]:
        query = select(OrderRow.seal).filter_by(campaign_id=self.campaign_id).where(*which)
        seals = (documents.load(Seal, text) for text in await self.session.scalars(query) if text)
        # Sorted here, as each database has its own idea of alphabetical order.
        return sorted(seals, key=lambda seal: seal.seat)

    async def placed(self, topic: str) -> list[Seal]:
        return await self.seals(OrderRow.topic == topic, ~PENDING)

    async def save_draft(self, decision: Decision, draft: Answer) -> None:
        await upsert(self.session, OrderRow, self._place(decision), draft=documents.dump(draft))

    async def unseal(self, decision: Decision) -> None:
        await self.session.execute(
            update(OrderRow).filter_by(**self._place(decision)).values(seal=None)
        )

    async def save_seal(self, decision: Decision, seal: Seal) -> None:
        place = self._place(decision)
        await upsert(self.session, OrderRow, place, draft=None, seal=documents.dump(seal))

    async def place(self, topic: str, seats: list[Seat], step: int) -> None:
        """Note that these orders have gone to the rules, and so can no longer be changed."""
        rows = update(OrderRow).filter_by(campaign_id=self.campaign_id, topic=topic)
        await self.session.execute(rows.where(OrderRow.seat.in_(seats)).values(placed_in=step))

    async def withdraw(self, topic: str, seat: Seat) -> None:
        await self.discard(OrderRow.topic == topic, OrderRow.seat == seat)

    async def discard(self, *which: ColumnElement[bool]) -> None:
        await self.session.execute(
            delete(OrderRow).filter_by(campaign_id=self.campaign_id).where(*which)
        )

    def _place(self, decision: Decision) -> dict[str, object]:
        return {"campaign_id": self.campaign_id, "topic": decision.topic, "seat": decision.seat}
