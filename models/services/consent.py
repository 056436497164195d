"""A member's consent to DMs, which Discord's Developer Policy asks for."""

from contextlib import suppress

from sqlalchemy import select, update

from models.caller import Caller
from models.db import loading
from models.engine.transactions import Transactions
from models.roster import Membership, Role
from models.rules.refusal import Refusal

_UNUSED = select(Membership.member_id).where(~Membership.has_used, Membership.role != Role.FORMER)


class ConsentService:
    def __init__(self, transactions: Transactions) -> None:
        self._database, self._awaited = transactions.database, transactions.seated_by_others

    async def load(self) -> None:
        self._awaited.update(filter(None, await self._database.all(_UNUSED)))

    async def note(self, caller: Caller, campaign_id: int | None = None) -> None:
        """Records consent to DMs for the request's campaign; from a DM, for all the member's."""
        if caller.member_id not in self._awaited:
            return
        rows = update(Membership).filter_by(member_id=caller.member_id).values(takes_dms=True)
        async with self._database.write() as session:
            if caller.guild_id is None:
                await session.execute(rows)
            with suppress(Refusal):  # it may mean several; the request itself will say so
                meant = await loading.meant(session, caller, campaign_id or None)
                await session.execute(rows.filter_by(campaign_id=meant.id).values(has_used=True))
            elsewhere = await session.scalar(_UNUSED.filter_by(member_id=caller.member_id))
        if not elsewhere:
            self._awaited.discard(caller.member_id)
