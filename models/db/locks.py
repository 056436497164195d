"""The locks by which different campaigns are written side by side on PostgreSQL.

A write runs alone unless it is given a `Scope`. One that has a scope locks its campaigns' rows
before it reads anything, and each thing that campaigns share before it reads that. All locks
last until the transaction ends, and are taken in one order, so that none can deadlock.

SQLite has one writer and takes none of them, but their order is checked there too.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING

from sqlalchemy import bindparam, exists, select, text, union_all
from sqlalchemy.ext.asyncio import AsyncSession

from models.db.tables.campaigns import CampaignRow, Status
from models.roster import Membership

if TYPE_CHECKING:
    from models.caller import Caller

LOCK_CLASS = int.from_bytes(b"ump\0")
"""With a `Shared` added, the first half of an advisory lock's key."""
_KEYS = 2**31 - 1
"""How many second halves there are. Two ids that have the same one only wait for each other."""

_ALONE = text(f"SELECT pg_advisory_xact_lock({LOCK_CLASS}, 0)")
_SIDE_BY_SIDE = text(f"SELECT pg_advisory_xact_lock_shared({LOCK_CLASS}, 0)")
_EACH = text("SELECT pg_advisory_xact_lock(:kind, k) FROM unnest(CAST(:keys AS integer[])) k")

# A statement of its own: one that had waited for a row would read other tables as they were before.
_ROWS = select(CampaignRow.id).order_by(CampaignRow.id).with_for_update(key_share=True)
_HERE = select(CampaignRow.id).filter_by(channel_id=bindparam("channel")).correlate(None)
# With any role, as play itself may seat a latecomer who has so far only been waiting.
_THEIRS = select(Membership.campaign_id).filter_by(member_id=bindparam("member"))
_THEIRS = _THEIRS.join(CampaignRow).where(CampaignRow.status != Status.ENDED).correlate(None)
_THEIRS_IN_SERVER = _THEIRS.where(CampaignRow.guild_id == bindparam("guild"), ~exists(_HERE))
_BY_ID = _ROWS.filter_by(id=bindparam("id"))
_BY_DM = _ROWS.where(CampaignRow.id.in_(_THEIRS))
_BY_CHANNEL = _ROWS.where(CampaignRow.id.in_(union_all(_HERE, _THEIRS_IN_SERVER)))


class Shared(IntEnum):
    """What campaigns share, in the order of locking, which comes after their own rows."""

    REMINDERS = 1
    """When each member was last reminded."""
    SERVER = 2
    """A server's row, order of games, ratings and answers about club nights, by its id."""
    ADDRESS = 3
    """The end of the outbox for a channel or a member, by its id."""


@dataclass(frozen=True)
class Scope:
    """The campaigns that a write keeps to: the one named, or else all that its caller may mean.

    It must not open, reopen, move or delete one, nor bring a new member into one. With neither a
    campaign nor a caller, it is for notes about delivery or the host, which no rule depends on.
    """

    campaign_id: int | None = None
    caller: "Caller | None" = None
    is_deadline: bool = False
    """Whether it waits for all writes that came before it, as any may be an order."""

    @property
    def queues(self) -> list[Hashable]:
        """Names the writes among which it keeps its place."""
        queues: list[Hashable] = [("member", self.caller.member_id)] if self.caller else []
        if self.campaign_id is not None:
            queues.append(("campaign", self.campaign_id))
        elif self.caller and self.caller.guild_id:
            queues.append(("channel", self.caller.channel_id))
        return queues


NO_CAMPAIGN = Scope()


@dataclass
class _Held:
    """What a transaction that has a scope has locked so far."""

    campaigns: list[int] | None = None
    """None on SQLite."""
    shared: set[tuple[Shared, int]] = field(default_factory=set)


async def begin(session: AsyncSession, scope: Scope | None) -> None:
    """Takes a transaction's first locks: the whole database's, or those of its campaigns."""
    if scope:
        session.info[_Held] = held = _Held()
    if _has_row_locks(session):
        await session.execute(_SIDE_BY_SIDE if scope else _ALONE)
        if scope:
            held.campaigns = await _lock_campaigns(session, scope)


async def take(session: AsyncSession, kind: Shared, *ids: int) -> None:
    """Locks things of one kind, unless the transaction runs alone."""
    held: _Held | None = session.info.get(_Held)
    if not held or not (wanted := {(kind, n % _KEYS) for n in ids or (0,)} - held.shared):
        return
    if held.shared and min(wanted) < max(held.shared):
        raise RuntimeError(f"{kind.name} is locked out of order, which could deadlock.")
    held.shared |= wanted
    if _has_row_locks(session):
        keys = sorted(key for _, key in wanted)
        await session.execute(_EACH, {"kind": LOCK_CLASS + kind, "keys": keys})


def require_campaign(session: AsyncSession, campaign_id: int) -> None:
    held: _Held | None = session.info.get(_Held)
    if held and held.campaigns is not None and campaign_id not in held.campaigns:
        raise RuntimeError("A campaign was changed outside its transaction's scope.")


def require_alone(session: AsyncSession) -> None:
    if _Held in session.info:
        raise RuntimeError("That change needs a transaction without a scope.")


async def _lock_campaigns(session: AsyncSession, scope: Scope) -> list[int]:
    """Locks all that `loading.candidates` may find, but for ended campaigns, which stay ended."""
    if scope.campaign_id is not None:
        return list(await session.scalars(_BY_ID, {"id": scope.campaign_id}))
    if not (caller := scope.caller):
        return []
    values = {"member": caller.member_id, "guild": caller.guild_id, "channel": caller.channel_id}
    return list(await session.scalars(_BY_CHANNEL if caller.guild_id else _BY_DM, values))


def _has_row_locks(session: AsyncSession) -> bool:
    return session.get_bind().dialect.name == "postgresql"
