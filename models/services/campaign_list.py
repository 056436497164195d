"""Lists a server's campaigns, live or ended, without loading them: there may be thousands."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select, update

from models.caller import Caller
from models.db import loading
from models.db.connection import Database
from models.db.tables.campaigns import CampaignRow
from models.roster import Membership, Role
from models.rules.parsing.words import listing, matches, quote, told_apart
from models.rules.refusal import Refusal

_MOST_OFFERED = 5


@dataclass(frozen=True)
class Entry:
    id: int
    undos: int
    name: str
    channel_id: int
    viewed_through: int | None
    created_at: datetime
    live: bool
    played: bool
    is_member: bool
    organises: bool


class CampaignList:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def entries(self, caller: Caller) -> list[Entry]:
        """Returns the campaigns that the member may see, oldest first."""
        theirs = select(Membership.campaign_id).filter_by(member_id=caller.member_id)
        query = select(
            CampaignRow.id,
            CampaignRow.undos,
            CampaignRow.given_name.label("name"),
            CampaignRow.channel_id,
            CampaignRow.viewed_through,
            CampaignRow.created_at,
            loading.LIVE.label("live"),
            (CampaignRow.last_step > 0).label("played"),
            loading.is_member(caller).label("is_member"),
            CampaignRow.id.in_(theirs.filter_by(role=Role.ORGANISER)).label("organises"),
        ).filter_by(guild_id=caller.guild_id)
        async with self._database.read() as session:
            rows = await session.execute(query.order_by(CampaignRow.id))
            entries = [Entry(**row) for row in rows.mappings()]
        return [e for e in entries if e.is_member or caller.sees(e.channel_id, e.viewed_through)]

    async def unresolved_channels(self, guild_id: int) -> list[int]:
        """Returns the channels of the server's campaigns that have no `viewed_through`."""
        query = select(CampaignRow.channel_id).filter_by(guild_id=guild_id, viewed_through=None)
        return await self._database.all(query.distinct())

    async def resolve_channel(self, channel_id: int, viewed_through: int) -> None:
        rows = update(CampaignRow).filter_by(channel_id=channel_id)
        await self._database.execute(rows.values(viewed_through=viewed_through))


def by_label(entries: list[Entry]) -> dict[str, Entry]:
    """Returns the entries by name, newest first. Equal names are numbered from the oldest."""
    labelled = zip(told_apart([entry.name for entry in entries]), entries, strict=True)
    return dict(reversed(list(labelled)))


def named(typed: str, entries: Mapping[str, Entry]) -> Entry:
    found = [typed] if typed in entries else matches(typed, entries)
    if len(found) == 1:
        return entries[found[0]]
    if found:
        some = found if len(found) <= _MOST_OFFERED else [*found[:_MOST_OFFERED], "another"]
        raise Refusal(f"{quote(typed)} could be {listing(some, 'or')}. Choose from the list.")
    raise Refusal(f"You can see no campaign called {quote(typed)}. /campaign list shows them.")
