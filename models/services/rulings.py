"""An organiser's rulings: settling, correcting, adjusting, ending and deleting."""

from typing import Any

from models.caller import Caller
from models.campaign import Campaign
from models.db import loading
from models.db.deletion import delete_campaigns
from models.db.locks import Scope
from models.db.tables.campaigns import Status
from models.db.tables.delivery import MessageKind
from models.engine import late_corrections, steps, undoing, withdrawal
from models.engine.advancing import advance
from models.engine.steps import authorise
from models.rules.battle.record import Ruling
from models.rules.battle.reporting import undecided
from models.rules.core.actions import Action, ActionKind
from models.rules.core.changes import Change, ChangeKind
from models.rules.core.decisions import Seat
from models.rules.core.late_corrections import Remedy
from models.rules.refusal import Refusal
from models.services.base import Service


class RulingService(Service):
    async def settle(
        self, caller: Caller, campaign_id: int | None, number: int, ruling: Ruling, reason: str = ""
    ) -> None:
        """Decides a battle that is still open."""
        async with self._begin(Scope(campaign_id, caller)) as work:
            campaign = await work.load(caller, campaign_id)
            await steps.settle(work, number, ruling, authorise(campaign, caller, reason))
            await advance(work)
            await work.commit()

    async def settle_or_correct(
        self, caller: Caller, number: int, ruling: Ruling, reason: str = ""
    ) -> bool:
        """Returns whether it was a late correction, which may leave something to make good."""
        is_late = False
        async with self._begin() as work:
            campaign = await work.load(caller)
            remark = authorise(campaign, caller, reason, needs=None)
            open_still = {battle.number for battle in undecided(campaign.state)}
            if 1 <= number <= campaign.state.battles_called and number not in open_still:
                is_late = await undoing.correct(work, number, ruling, remark)
            else:
                campaign.require(Status.RUNNING)
                await steps.settle(work, number, ruling, remark)
            await advance(work)
            await work.commit()
        role = campaign.rule_set.late_corrections
        return is_late and not (role and role.always)

    async def remedy(
        self, caller: Caller, campaign_id: int | None, number: int
    ) -> tuple[Campaign, Remedy[Any]]:
        """Works out what would make a battle's late correction good, and changes nothing."""
        async with self._database.read() as session:
            campaign = await loading.meant(session, caller, campaign_id)
            caller.require_organiser(campaign)
            return campaign, await late_corrections.remedy(session, campaign, number)

    async def make_good(
        self, caller: Caller, campaign_id: int, number: int, last_seen: int
    ) -> Campaign:
        """Carries out or queues the remedy that was worked out at step `last_seen`."""
        async with self._begin() as work:
            campaign = await work.load(caller, campaign_id)
            remark = authorise(campaign, caller, needs=None)
            if campaign.last_step != last_seen:
                raise Refusal("Play has just moved on, so nothing has changed. Tap it again.")
            await late_corrections.make_good(work, number, remark)
            await advance(work)
            await work.commit()
        return campaign

    async def adjust(
        self, caller: Caller, text: str, reason: str = "", campaign_id: int | None = None
    ) -> None:
        async with self._begin() as work:
            campaign = await work.load(caller, campaign_id)
            allowed = campaign.rule_set.adjustments
            late = allowed and allowed.after_end and campaign.last_step and campaign.state.over
            remark = authorise(campaign, caller, reason, needs=None if late else Status.RUNNING)
            if late:
                await loading.require_free_channel(work.session, caller)
            await steps.change(work, Change(ChangeKind.ADJUST, text=campaign.keyed(text)), remark)
            if late and campaign.status is Status.RUNNING:
                await steps.new_dice(work)
            await withdrawal.withdraw_invalidated_orders(work, also=campaign.decisions)
            await advance(work)
            await work.commit()

    async def end(
        self, caller: Caller, campaign_id: int, reason: str = "", winners: tuple[Seat, ...] = ()
    ) -> Campaign:
        """Ends a campaign or closes a lobby. Any `winners` have to be the leaders still."""
        async with self._begin() as work:
            campaign = await work.load(caller, campaign_id)
            if campaign.status is Status.LOBBY:
                caller.require_organiser(campaign)
                campaign.status = Status.ENDED
                work.messages.add(MessageKind.LOBBY)
            else:
                remark = authorise(campaign, caller, reason)
                dice, leaders_win = await work.dice.current(), bool(winners)
                step = campaign.rule_set.end_early(campaign.state, dice, leaders_win=leaders_win)
                if step.state.winners != winners:
                    raise Refusal("The lead has changed since then. Look again: /organiser end.")
                action = Action(ActionKind.END, leaders_win=leaders_win)
                await steps.record(work, step, action, remark)
            await advance(work)
            await work.commit()
        return campaign

    async def delete(self, caller: Caller, campaign_id: int) -> Campaign:
        async with self._database.write() as session:
            campaign = await loading.meant(session, caller, campaign_id)
            caller.require_right_to_delete(campaign)
            await delete_campaigns(session, Campaign.id == campaign_id)
        await self._database.scrub()
        return campaign
