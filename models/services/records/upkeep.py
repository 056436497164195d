"""A server's choice about ratings, and bringing campaigns from before the records into them."""

import logging

from sqlalchemy import select

from models.caller import Caller
from models.campaign import Campaign
from models.db import loading, ratings
from models.engine.records import updating
from models.rules.refusal import Refusal
from models.services.base import Service

log = logging.getLogger(__name__)


class RecordUpkeep(Service):
    async def show_ratings(self, caller: Caller, shown: bool) -> None:
        if not (caller.guild_id and caller.manages_server):
            raise Refusal("That takes Manage Server.")
        async with self._for_server(caller.guild_id) as work:
            work.server.shows_ratings = shown

    async def catch_up(self) -> None:
        """Takes in the campaigns that an earlier release stored, a server to a transaction."""
        waiting = select(Campaign.id).filter_by(in_records=False).order_by(Campaign.id)
        servers = select(Campaign.guild_id).filter_by(in_records=False).distinct()
        for guild_id in await self._database.all(servers):
            async with self._database.write() as session:
                stale: set[str] = set()
                for campaign_id in list(
                    await session.scalars(waiting.filter_by(guild_id=guild_id))
                ):
                    try:
                        async with session.begin_nested():
                            campaign = await loading.by_id(session, campaign_id)
                            stale.update(await updating.from_the_start(session, campaign))
                    except (ValueError, LookupError):
                        log.exception("Campaign %s is damaged, and is in no records", campaign_id)
                await ratings.rebuild(session, guild_id, stale)
