"""What players and organisers do in a running campaign. Each action is one transaction."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy.ext.asyncio import AsyncSession

from models import loading, orders, timekeeper, typed_orders
from models.campaign import Caller, Campaign
from models.office import Office
from models.orders import Papers
from models.outbox import Mail
from models.rules.battle.record import Ruling
from models.rules.decisions import Answer, Decision, Pace
from models.rules.refusal import Refusal
from models.sitting import Remark, Sitting
from models.tables import Status
from models.typed_orders import Reading, Typed


@dataclass(frozen=True)
class Receipt:
    """How an answer was read. For its sender alone."""

    campaign: Campaign
    decision: Decision
    lines: list[str]

    @property
    def replaceable(self) -> bool:
        open_still = (self.decision.topic, self.decision.seat) in self.campaign.timings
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
            lines = await _take(sitting, reading.decision, reading.answer)
        return Receipt(sitting.campaign, reading.decision, lines)

    async def answer(
        self,
        caller: Caller,
        campaign_id: int,
        topic: str,
        answer: Answer | None,
        remark: Remark | None = None,
    ) -> Receipt:
        """An answer given with controls. None seals the seat's draft."""
        async with self._office.sit(caller, campaign_id) as sitting:
            decision = sitting.campaign.require_decision(caller.member_id, topic)
            if answer is None:
                answer = (await orders.papers(sitting.session, campaign_id, decision)).working
                if answer.declines:
                    otherwise = f", or tap {decision.decline}" if decision.decline else ""
                    raise Refusal(f"You haven't chosen anything yet. Use the menu{otherwise}.")
            sitting.remark = remark or Remark()
            lines = await _take(sitting, decision, answer)
        return Receipt(sitting.campaign, decision, lines)

    async def edit_draft(
        self,
        caller: Caller,
        campaign_id: int,
        topic: str,
        edit: Callable[[Decision, Answer], Answer],
    ) -> Desk:
        """A draft may break the rules on its way to being finished; only a seal is checked."""
        async with self._office.sit(caller, campaign_id) as sitting:
            decision = sitting.campaign.require_decision(caller.member_id, topic)
            papers = await orders.papers(sitting.session, campaign_id, decision)
            draft = edit(decision, papers.working)
            decision.check_choices(draft)
            await orders.save(sitting.session, campaign_id, decision, draft, sealed=False)
        unsealed = None if draft == papers.sealed else draft
        return Desk(sitting.campaign, decision, Papers(unsealed, papers.sealed))

    async def settle(
        self, caller: Caller, campaign_id: int | None, battle: int, ruling: Ruling, reason: str = ""
    ) -> Campaign:
        async with self._office.sit(caller, campaign_id) as sitting:
            campaign = sitting.campaign
            sitting.use_power(reason)
            step = campaign.system.settle(campaign.state, battle, ruling, await sitting.dice())
            await sitting.record(step, {"settle": battle, "ruling": ruling})
        return sitting.campaign

    async def advance(self, caller: Caller, reason: str = "") -> list[Decision]:
        """Stop waiting: whatever has a default takes it. Battles and reports are left alone."""
        async with self._office.sit(caller, None) as sitting:
            campaign = sitting.campaign
            sitting.use_power(reason)
            late = [d for d in campaign.owed() if d.pace in (Pace.ROUND, Pace.SMALL)]
            if not late:
                raise Refusal("Only battles are open. Decide one with /organiser result.")
            await timekeeper.lapse(sitting, late)
        return late

    async def end(self, caller: Caller, campaign_id: int) -> Campaign:
        async with self._office.sit(caller, campaign_id) as sitting:
            campaign = sitting.campaign
            campaign.require_organiser(caller)
            if campaign.status is Status.LOBBY:
                await sitting.update(status=Status.ENDED)
                await sitting.queue(Mail.LOBBY)
            else:
                sitting.use_power()
                step = campaign.system.abandon(campaign.state, await sitting.dice())
                await sitting.record(step, {"end": True})
        return sitting.campaign


async def _take(sitting: Sitting, decision: Decision, answer: Answer) -> list[str]:
    system = sitting.campaign.system
    state = sitting.campaign.state
    system.check(state, decision, answer)
    await sitting.answer(decision, answer)
    return system.describe(state, decision, answer)
