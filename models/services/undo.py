"""An organiser's undo: its preview, and carrying it out."""

from models.caller import Caller
from models.campaign import Campaign
from models.db import loading
from models.db.tables.campaigns import Status
from models.engine import steps
from models.engine.advancing import advance
from models.engine.undoing import Move, standing_moves, stays_over, take_back, to_take_back
from models.rules.refusal import Refusal
from models.services.base import Service


class UndoService(Service):
    async def history(self, caller: Caller, campaign_id: int | None) -> tuple[Campaign, list[Move]]:
        async with self._database.read() as session:
            campaign = await loading.meant(session, caller, campaign_id)
            caller.require_organiser(campaign)
            return campaign, await standing_moves(session, campaign.id)

    async def undo(
        self, caller: Caller, campaign_id: int, first: int, last_seen: int, reason: str = ""
    ) -> int:
        """Takes back step `first` and all after it, as previewed up to step `last_seen`."""
        async with self._begin() as work:
            campaign = await work.load(caller, campaign_id)
            remark = steps.authorise(campaign, caller, reason, needs=None)
            moves = await standing_moves(work.session, campaign_id)
            if moves[-1].number != last_seen:
                raise Refusal("Play has moved on since that preview. Use /organiser undo again.")
            taken = to_take_back(moves, first)
            await take_back(work, moves, taken, remark)
            if work.before.status is Status.ENDED and not stays_over(work.before, taken):
                await steps.new_dice(work)
            await advance(work)
            await work.commit()
        return len(taken)
