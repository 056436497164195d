"""Exporting a campaign, and importing one."""

import asyncio
from collections.abc import Mapping

from models.caller import Caller
from models.campaign import Campaign
from models.db import loading
from models.db.tables.campaigns import Status
from models.db.tables.delivery import MessageKind
from models.engine import club_evening, steps, undoing
from models.engine.advancing import advance, play_on
from models.engine.unit_of_work import UnitOfWork
from models.rules.core.notices import Imported, NewDice
from models.rules.refusal import Refusal
from models.services.base import Service
from models.services.exports import packing, unpacking
from models.services.exports.document import Export
from models.services.exports.import_checks import admit


class ExportService(Service):
    async def export(
        self, caller: Caller, campaign_id: int | None = None
    ) -> tuple[Campaign, Export]:
        async with self._database.read() as session:
            campaign = await loading.meant(session, caller, campaign_id)
            if not campaign.last_step:
                raise Refusal(f"{campaign.name} hasn't been played, so there is nothing to export.")
            rows = await packing.gather(session, campaign)
        return campaign, await asyncio.to_thread(packing.pack, rows)

    async def import_campaign(
        self, caller: Caller, export: Export, present: Mapping[int, str]
    ) -> Campaign:
        """Imports an export as a new campaign. `present` names its members in the server, by id."""
        # The slow work is done first, so that no other campaign waits for the write lock.
        record = await asyncio.to_thread(admit, export)
        async with self._begin() as work:
            campaign = await unpacking.store(work, caller, export, record, present)
            del record  # what follows reads the steps again, and both would be in memory
            remark = steps.authorise(campaign, caller, needs=None)
            if campaign.status is Status.RUNNING:
                await _reopen(work, remark)
            else:
                await steps.notice(work, Imported(()), remark=remark)
            await advance(work)
            await work.commit()
        return campaign


async def _reopen(work: UnitOfWork, remark: steps.Remark) -> None:
    campaign, dice = work.campaign, NewDice(work.campaign.commitment, work.campaign.salt)
    await steps.notice(work, Imported(tuple(campaign.free_seats())), dice, remark=remark)
    await undoing.take_back_face_down(work)
    if campaign.status is Status.RUNNING:
        await club_evening.note_attendance(work, ())
    await play_on(work)  # so that the invitations come below all the news
    if campaign.offers and campaign.status is Status.RUNNING:
        work.messages.add(MessageKind.OFFERS)
