"""Lookups in a server's records. None names a member who has hidden theirs, but to that member."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import ColumnElement, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import undefer

from models.db import ratings, servers
from models.db.connection import Database
from models.db.tables.campaigns import CampaignRow
from models.db.tables.people import Preferences
from models.db.tables.records import FighterRow, FriendlyRow, GameRow, HonourRow, RatingRow
from models.engine.memberships import Person
from models.roster import Membership
from models.services.records.namesakes import Namesakes

HIDDEN = "a hidden member"
UNKNOWN = "somebody unknown"


@dataclass(frozen=True)
class Reader:
    guild_id: int
    member_id: int | None
    """Who alone will read the answer, or None if it is for a channel."""


@dataclass(frozen=True)
class Side:
    member_id: int | None
    name: str
    army: str
    score: str


@dataclass(frozen=True)
class Game:
    confirmed_at: datetime
    tabletop: str
    sides: tuple[Side, Side]
    winner: int | None
    campaign_id: int | None
    channel_id: int | None
    """Where a friendly was logged."""
    note: str

    def seen_from(self, member_id: int) -> "Game":
        """Returns the game with that member's side first."""
        if self.sides[0].member_id == member_id:
            return self
        winner = None if self.winner is None else 1 - self.winner
        where = self.campaign_id, self.channel_id
        return Game(self.confirmed_at, self.tabletop, self.sides[::-1], winner, *where, self.note)


@dataclass(frozen=True)
class Honour:
    campaign_id: int
    won_at: datetime
    winner: Side


class RecordLookups:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def shows_ratings(self, guild_id: int) -> bool:
        async with self._database.read() as session:
            return (await servers.of(session, guild_id)).shows_ratings

    async def is_hidden(self, member_id: int) -> bool:
        return bool(await self._database.all(_HIDING.filter_by(member_id=member_id)))

    async def ratings(self, guild_id: int) -> list[RatingRow]:
        """Returns the ratings, highest first, of all who have not hidden theirs."""
        query = select(RatingRow).filter_by(guild_id=guild_id)
        query = query.where(RatingRow.member_id.not_in(_HIDING))
        return await self._database.all(query.order_by(RatingRow.rating.desc(), RatingRow.name))

    async def ratings_of(self, guild_id: int, member_id: int) -> list[RatingRow]:
        query = select(RatingRow).filter_by(guild_id=guild_id, member_id=member_id)
        return await self._database.all(query.options(undefer(RatingRow.history)))

    async def games(self, reader: Reader, *member_ids: int) -> list[Game]:
        """Returns the games that all those members fought in, oldest first."""
        theirs = (select(FighterRow.game_id).filter_by(member_id=n) for n in member_ids)
        async with self._database.read() as session:
            return await _games(session, reader, *(GameRow.id.in_(ids) for ids in theirs))

    async def labelled(self, reader: Reader, *people: Person) -> list[Person]:
        """Returns the people, with a number after any name that another member has too."""
        async with self._database.read() as session:
            names = await _namesakes(session, reader, ((p.member_id, p.name) for p in people))
        return [Person(p.member_id, names.label(p.member_id, p.name)) for p in people]

    async def honours(self, reader: Reader) -> list[Honour]:
        """Returns each winner of each finished campaign, the latest campaign first."""
        query = (
            select(HonourRow, Membership)
            .join(Membership, Membership.id == HonourRow.membership_id)
            .join(CampaignRow, CampaignRow.id == HonourRow.campaign_id)
            .where(CampaignRow.guild_id == reader.guild_id)
            .order_by(HonourRow.won_at.desc(), HonourRow.campaign_id.desc(), Membership.id)
        )
        async with self._database.read() as session:
            hidden = await _hidden_from(session, reader.member_id)
            won = [(row, _winner(by, row.army, hidden)) for row, by in await session.execute(query)]
            members = ((side.member_id, side.name) for _, side in won if side.member_id)
            names = await _namesakes(session, reader, members)
        return [
            Honour(
                row.campaign_id, row.won_at, replace(by, name=names.label(by.member_id, by.name))
            )
            for row, by in won
        ]


_HIDING = select(Preferences.member_id).filter_by(hides_record=True)


async def games_of(session: AsyncSession, member_id: int) -> dict[int, list[Game]]:
    """Returns a member's games, by server."""
    theirs = GameRow.id.in_(select(FighterRow.game_id).filter_by(member_id=member_id))
    where = await session.scalars(select(GameRow.guild_id).where(theirs, GameRow.counts).distinct())
    return {n: await _games(session, Reader(n, member_id), theirs) for n in where.all()}


async def _games(session: AsyncSession, reader: Reader, *which: ColumnElement[bool]) -> list[Game]:
    """Returns the games that count, oldest first, with each member under their latest name."""
    query = (
        select(GameRow.confirmed_at, GameRow.tabletop, GameRow.winner, GameRow.campaign_id)
        .add_columns(FriendlyRow.channel_id, FriendlyRow.note)
        .add_columns(FighterRow.member_id, FighterRow.name, FighterRow.army, FighterRow.score)
        .join(FighterRow, FighterRow.game_id == GameRow.id)
        .outerjoin(FriendlyRow, FriendlyRow.game_id == GameRow.id)
        .where(GameRow.guild_id == reader.guild_id, GameRow.counts, *which)
        .order_by(*ratings.IN_ORDER, FighterRow.side)
    )
    rows = (await session.execute(query)).all()
    hidden = await _hidden_from(session, reader.member_id)
    latest = {r.member_id: r.name for r in rows if r.member_id and r.member_id not in hidden}
    namesakes = await _namesakes(session, reader, latest.items())
    names = {member_id: namesakes.label(member_id, name) for member_id, name in latest.items()}
    sides = [
        Side(None, HIDDEN, "", row.score)
        if row.member_id in hidden
        else Side(row.member_id, names.get(row.member_id, row.name) or UNKNOWN, row.army, row.score)
        for row in rows
    ]
    return [
        Game(
            row.confirmed_at,
            row.tabletop,
            (first, second),
            row.winner,
            row.campaign_id,
            row.channel_id,
            "" if HIDDEN in (first.name, second.name) else row.note or "",
        )
        for row, first, second in zip(rows[::2], sides[::2], sides[1::2], strict=True)
    ]


async def _namesakes(
    session: AsyncSession, reader: Reader, shown: Iterable[tuple[int, str]]
) -> Namesakes:
    query = select(RatingRow.member_id, RatingRow.name).filter_by(guild_id=reader.guild_id)
    rated = await session.execute(query.where(RatingRow.member_id.not_in(_HIDING)))
    return Namesakes(((member_id, name) for member_id, name in rated), shown)


async def _hidden_from(session: AsyncSession, reader_id: int | None) -> set[int]:
    return set(await session.scalars(_HIDING)) - {reader_id}


def _winner(holder: Membership, army: str, hidden: set[int]) -> Side:
    if holder.guest:
        return Side(None, holder.guest, army, "")
    if holder.member_id in hidden:
        return Side(None, HIDDEN, "", "")
    return Side(holder.member_id, holder.name, army, "")
