"""What players and organisers do in a running campaign. Each action is one transaction."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import delete
from sqlalchemy.ext.asyncio import AsyncSession

from models import loading, play, rewind, typed_orders
from models.actions import Action, Deed
from models.campaign import Caller, Campaign
from models.office import Office
from models.orders import Papers
from models.outbox import Mail
from models.rules.battle.record import Ruling
from models.rules.battle.reporting import undecided
from models.rules.changes import Alteration, Change
from models.rules.decisions import Answer, Decision
from models.rules.refusal import Refusal
from models.sitting import Remark, Sitting
from models.tables import CampaignRow, Status
from models.typed_orders import Reading, Typed


@dataclass(frozen=True)
class Receipt:
    """How an answer was read. For its sender alone."""

    campaign: Campaign
    decision: Decision
    lines: list[str]

    @property
    def replaceable(self) -> bool:
        open_still = self.decision.key in self.campaign.timings
        return self.decision.sealed and open_still


@dataclass(frozen=True)
class Desk:
    """A decision with one seat's papers on it. For that seat alone."""

    campaign: Campaign
    decision: Decision
    papers: Papers


class Referee:
    def __init__(self, office: Office) -> None:
        self._office = office

    async def order(
        self,
        caller: Caller,
        typed: Typed,
        campaign_id: int | None = None,
        remark: Remark | None = None,
    ) -> Receipt:
        """A typed order is whole: it replaces the last, and seals."""
        reading: Reading

        async def find(session: AsyncSession) -> Campaign:
            nonlocal reading
            campaigns = await loading.candidates(session, caller, campaign_id)
            reading = typed_orders.read(campaigns, caller.member_id, typed)
            return reading.campaign

        async with self._office.sit_on(find, caller) as sitting:
            sitting.remark = remark or Remark()
            lines = await _take(sitting, caller, reading.decision, reading.answer)
        return Receipt(sitting.campaign, reading.decision, lines)

    async def answer(
        self,
        caller: Caller,
        campaign_id: int,
        address: str,
        answer: Answer | None,
        remark: Remark | None = None,
    ) -> Receipt:
        """An answer given with controls. None seals the seat's draft."""
        async with self._office.sit(caller, campaign_id) as sitting:
            decision = sitting.campaign.require_decision(caller.member_id, address)
            if answer is None:
                answer = (await sitting.orders.papers(decision)).working
                if answer.declines:
                    otherwise = f", or tap {decision.decline}" if decision.decline else ""
                    raise Refusal(f"You haven't chosen anything yet. Use the menu{otherwise}.")
            sitting.remark = remark or Remark()
            lines = await _take(sitting, caller, decision, answer)
        return Receipt(sitting.campaign, decision, lines)

    async def edit_draft(
        self,
        caller: Caller,
        campaign_id: int,
        address: str,
        edit: Callable[[Decision, Answer], Answer],
    ) -> Desk:
        """A draft may break the rules on its way to being finished; only a seal is checked."""
        async with self._office.sit(caller, campaign_id) as sitting:
            decision = sitting.campaign.require_decision(caller.member_id, address)
            await _observe_locks(sitting, caller, decision)
            draft = edit(decision, (await sitting.orders.papers(decision)).working)
            decision.check_choices(draft)
            await sitting.orders.save_draft(decision, draft)
            papers = await sitting.orders.papers(decision)
        return Desk(sitting.campaign, decision, papers)

    async def settle(
        self, caller: Caller, campaign_id: int | None, number: int, ruling: Ruling, reason: str = ""
    ) -> None:
        """Decide a battle that is still open."""
        async with self._office.sit(caller, campaign_id) as sitting:
            sitting.use_power(reason)
            await _settle(sitting, number, ruling)

    async def settle_or_correct(
        self, caller: Caller, number: int, ruling: Ruling, reason: str = ""
    ) -> None:
        async with self._office.sit(caller, None) as sitting:
            sitting.use_power(reason, needs=None)
            state = sitting.campaign.state
            open_still = {battle.number for battle in undecided(state)}
            if 1 <= number <= state.battles_called and number not in open_still:
                await rewind.correct(sitting, number, ruling)
            else:
                sitting.campaign.require(Status.RUNNING)
                await _settle(sitting, number, ruling)

    async def adjust(self, caller: Caller, text: str, reason: str = "") -> None:
        async with self._office.sit(caller, None) as sitting:
            sitting.use_power(reason)
            await sitting.change(Change(Alteration.ADJUST, text=text))
            await sitting.recheck_orders(sitting.campaign.decisions)

    async def end(self, caller: Caller, campaign_id: int, reason: str = "") -> Campaign:
        async with self._office.sit(caller, campaign_id) as sitting:
            campaign = sitting.campaign
            if campaign.status is Status.LOBBY:
                campaign.require_organiser(caller)
                await sitting.update(status=Status.ENDED)
                await sitting.queue(Mail.LOBBY)
            else:
                sitting.use_power(reason)
                step = campaign.system.abandon(campaign.state, await sitting.dice())
                await sitting.orders.discard()
                await sitting.record(step, Action(Deed.END))
        return sitting.campaign

    async def delete(self, caller: Caller, campaign_id: int) -> Campaign:
        async with self._office.database.write() as session:
            campaign = await loading.meant(session, caller, campaign_id)
            campaign.require_organiser(caller)
            await session.execute(delete(CampaignRow).filter_by(id=campaign_id))
        return campaign


async def _take(sitting: Sitting, caller: Caller, decision: Decision, answer: Answer) -> list[str]:
    system = sitting.campaign.system
    state = sitting.campaign.state
    system.check(state, decision, answer)
    lines = system.describe(state, decision, answer)
    if sitting.campaign.timing(decision).sealed:
        earlier = (await sitting.orders.papers(decision)).seal
        if earlier and earlier.answer != answer:
            lines.append(f"This replaces: {earlier.words}")
    await _observe_locks(sitting, caller, decision)
    await play.note_attendance(sitting, decision, missed=False)
    await play.answer(sitting, decision, answer)
    return lines


async def _settle(sitting: Sitting, number: int, ruling: Ruling) -> None:
    campaign = sitting.campaign
    step = campaign.system.settle(campaign.state, number, ruling, await sitting.dice())
    await sitting.record(step, Action(Deed.SETTLE, battle=number, ruling=ruling))


async def _observe_locks(sitting: Sitting, caller: Caller, decision: Decision) -> None:
    """Whoever learns a guest's order must have sealed their own, and can't then change it."""
    campaign = sitting.campaign
    if campaign.timing(decision).locked:
        raise Refusal(f"{decision.seat}'s order is locked, as its player has since seen a guest's.")
    if decision.sealed and campaign.is_guests(decision, caller.member_id):
        for own in campaign.decisions:
            if own.key == (decision.topic, campaign.seat_of(caller.member_id)):
                if not campaign.timing(own).sealed:
                    raise Refusal(
                        f"Seal your own order for {own.seat} first. It is locked when you give "
                        f"one for {decision.seat}."
                    )
                await sitting.retime(own, locked=True)
