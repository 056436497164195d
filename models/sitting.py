"""One transaction on one campaign: apply the rules, record the steps, and queue the news."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Any

from sqlalchemy import delete, insert, select, tuple_, update
from sqlalchemy.ext.asyncio import AsyncSession

from models import documents, orders
from models.campaign import Caller, Campaign, Timing
from models.outbox import Mail, enqueue
from models.rules.battle.record import BattleCalled, BattleNews
from models.rules.decisions import Answer, Decision, Pace
from models.rules.dice import Dice
from models.rules.events import Event, Scores
from models.rules.state import Step
from models.tables import (
    BattleRow,
    CampaignRow,
    DecisionRow,
    RemarkRow,
    ScoreRow,
    Status,
    StepRow,
)


@dataclass(frozen=True)
class Remark:
    """A member's note or photo, sent with a report or a ruling."""

    note: str = ""
    photo: bytes | None = None


class Sitting:
    """`campaign` always shows what has been written so far."""

    def __init__(
        self, session: AsyncSession, campaign: Campaign, now: datetime, caller: Caller | None
    ) -> None:
        self.session, self.campaign, self.now, self.caller = session, campaign, now, caller
        self.remark = Remark()
        """To be kept with the next step."""
        self.preface: list[Event] = []
        """To be told before the next step's own events."""
        self.by_organiser = False
        self.has_mail = False
        self._at_first = campaign
        self._secret: str | None = None

    def use_power(self, reason: str = "") -> None:
        """The next step is an organiser's doing, and will be posted as that, with the reason."""
        assert self.caller
        self.campaign.require_organiser(self.caller)
        self.campaign.require(Status.RUNNING)
        self.by_organiser, self.remark = True, Remark(reason)

    async def dice(self) -> Dice:
        if self._secret is None:
            secret = select(CampaignRow.secret).filter_by(id=self.campaign.id)
            self._secret = (await self.session.execute(secret)).scalar_one()
        return Dice(self._secret, self.campaign.salt)

    async def answer(self, decision: Decision, answer: Answer) -> None:
        """Take a checked answer. A sealed one waits for the rest of its topic."""
        action: dict[str, Any] = {"topic": decision.topic}
        if decision.sealed:
            await orders.save(self.session, self.campaign.id, decision, answer, sealed=True)
            if not self.campaign.timing(decision).sealed:
                await self.retime(decision, replace(self.campaign.timing(decision), sealed=True))
            if any(other.topic == decision.topic for other in self.campaign.owed()):
                return
            answers = await orders.sealed_on(self.session, self.campaign.id, decision.topic)
        else:
            answers = {decision.seat: answer}
            action |= {"seat": decision.seat, "answer": answer}
        campaign = self.campaign
        step = campaign.system.apply(campaign.state, decision, answers, await self.dice())
        await self.record(step, action)

    async def record(self, step: Step[Any], action: dict[str, Any]) -> None:
        before, events = self.campaign, [*self.preface, *step.events]
        number, state = before.last_step + 1, documents.dump(step.state)
        await self._insert(
            StepRow,
            number=number,
            year=(before.state if before.last_step else step.state).year,
            format=documents.FORMAT,
            taken_at=self.now,
            action=documents.dump(action),
            rolls=documents.dump(step.dice.rolls),
            events=documents.dump_events(events),
            state=state,
        )
        await self._keep_books(number, step.state.year, events)
        self.campaign = replace(self.campaign, stored_state=state)
        await self.update(
            last_step=number, status=Status.ENDED if step.state.over else Status.RUNNING
        )
        await self._sync_decisions()
        if events:
            await self.queue(Mail.NEWS, step=number)
        self.preface, self.remark, self.by_organiser = [], Remark(), False

    async def update(self, **columns: Any) -> None:  # noqa: ANN401
        """Set columns that the campaign's row and its view share."""
        await self.session.execute(
            update(CampaignRow).filter_by(id=self.campaign.id).values(columns)
        )
        self.campaign = replace(self.campaign, **columns)

    async def retime(self, decision: Decision, timing: Timing) -> None:
        row = update(DecisionRow).filter_by(
            campaign_id=self.campaign.id, topic=decision.topic, seat=decision.seat
        )
        await self.session.execute(row.values(asdict(timing)))
        timings = {**self.campaign.timings, (decision.topic, decision.seat): timing}
        self.campaign = self.campaign.with_timings(timings)

    async def queue(
        self,
        kind: Mail,
        *,
        step: int | None = None,
        topic: str | None = None,
        member_id: int | None = None,
    ) -> None:
        self.has_mail = True
        await enqueue(self.session, self.campaign, kind, self.now, step, topic, member_id)

    async def let_computers_play(self) -> None:
        while decision := next((d for d in self.campaign.owed() if self._is_computers(d)), None):
            system, state = self.campaign.system, self.campaign.state
            await self.answer(decision, system.computer(state, decision, await self.dice()))

    async def close(self) -> None:
        """Tell the people what they now have to do."""
        await self.let_computers_play()
        first, last = self._at_first, self.campaign
        new = [d for d in last.owed() if (d.topic, d.seat) not in first.timings]
        for decision in new:
            for member_id in last.players(decision.seat):
                await self.queue(Mail.PROMPT, topic=decision.topic, member_id=member_id)
        # The board's button answers any decision, so it follows the news down the channel.
        # A report has buttons of its own.
        if any(decision.pace is not Pace.CONFIRMATION for decision in new):
            await self.queue(Mail.NEW_BOARD)
        elif last.last_step != first.last_step or len(last.owed()) != len(first.owed()):
            await self.queue(Mail.BOARD)

    def _is_computers(self, decision: Decision) -> bool:
        return not self.campaign.players(decision.seat)

    async def _sync_decisions(self) -> None:
        campaign = self.campaign
        asked = {(decision.topic, decision.seat): decision for decision in campaign.decisions}
        timings = {key: timing for key, timing in campaign.timings.items() if key in asked}
        if closed := [key for key in campaign.timings if key not in asked]:
            await self.session.execute(
                delete(DecisionRow)
                .filter_by(campaign_id=campaign.id)
                .where(tuple_(DecisionRow.topic, DecisionRow.seat).in_(closed))
            )
        opened = []
        for (topic, seat), decision in asked.items():
            if (topic, seat) not in timings:
                patience = campaign.rules.patience(decision.pace)
                timing = timings[topic, seat] = Timing(
                    self.now, self.now + patience if patience else None
                )
                opened.append(
                    {"campaign_id": campaign.id, "topic": topic, "seat": seat} | asdict(timing)
                )
        if opened:
            await self.session.execute(insert(DecisionRow), opened)
        self.campaign = campaign.with_timings(timings)

    async def _keep_books(self, step: int, year: int, events: Sequence[Event]) -> None:
        """Copy into rows whatever is looked up later, so that no lookup has to read old steps."""
        battle = None
        for event in events:
            if isinstance(event, Scores):
                await self._insert(ScoreRow, year=event.year, scores=documents.dump(event.scores))
            elif isinstance(event, BattleCalled):
                await self._insert(
                    BattleRow,
                    number=event.battle.number,
                    year=year,
                    step=step,
                    worth=event.worth,
                    record=documents.dump(event.battle),
                )
            elif isinstance(event, BattleNews):
                battle = event.battle.number
                row = update(BattleRow).filter_by(campaign_id=self.campaign.id, number=battle)
                await self.session.execute(row.values(record=documents.dump(event.battle)))
        if self.caller and (self.by_organiser or self.remark != Remark()):
            await self._insert(
                RemarkRow,
                step=step,
                battle=battle,
                member_id=self.caller.member_id,
                author=self.caller.name,
                as_organiser=self.by_organiser,
                **asdict(self.remark),
            )

    async def _insert(self, table: type, **columns: object) -> None:
        await self.session.execute(insert(table), [{"campaign_id": self.campaign.id, **columns}])
