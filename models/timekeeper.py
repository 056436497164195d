"""What happens when nobody answers: a default, or where none is fair, a reminder."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

from sqlalchemy import func, select

from models import loading, orders
from models.office import Office
from models.outbox import Mail
from models.rules.decisions import Answer, Decision, Pace
from models.rules.events import Lapsed
from models.rules.refusal import Refusal
from models.sitting import Sitting
from models.tables import DecisionRow

log = logging.getLogger(__name__)


class Timekeeper:
    def __init__(self, office: Office) -> None:
        self._office = office

    async def next_due(self) -> datetime | None:
        async with self._office.database.read() as session:
            return await session.scalar(select(func.min(DecisionRow.due_at)))

    async def fire_due(self) -> None:
        due = select(DecisionRow.campaign_id).where(DecisionRow.due_at <= self._office.now())
        async with self._office.database.read() as session:
            campaign_ids = sorted(set(await session.scalars(due)))
        for campaign_id in campaign_ids:
            try:
                async with self._office.sit_on(
                    partial(loading.by_id, campaign_id=campaign_id)
                ) as sitting:
                    await _fire(sitting)
            except Exception:
                log.exception("A deadline failed in campaign %s", campaign_id)

    async def default_small_decisions(self, campaign_id: int) -> None:
        """A script's `advance`: small decisions take their defaults until none is left."""
        async with self._office.sit_on(partial(loading.by_id, campaign_id=campaign_id)) as sitting:
            while small := [d for d in sitting.campaign.owed() if d.pace is Pace.SMALL]:
                await lapse(sitting, small)
                await sitting.let_computers_play()


async def lapse(sitting: Sitting, late: Sequence[Decision]) -> None:
    """Each late seat gives its draft if that is legal, and otherwise the default."""
    topics: dict[str, list[Decision]] = {}
    for decision in late:
        topics.setdefault(decision.topic, []).append(decision)
    for decisions in topics.values():
        seats = tuple(decision.seat for decision in decisions)
        sitting.preface.append(Lapsed(seats, decisions[0].task, sitting.by_organiser))
        for decision in decisions:
            await sitting.answer(decision, await _last_word(sitting, decision))


async def _last_word(sitting: Sitting, decision: Decision) -> Answer:
    system, state = sitting.campaign.system, sitting.campaign.state
    draft = (await orders.papers(sitting.session, sitting.campaign.id, decision)).draft
    if draft and not draft.declines:
        try:
            system.check(state, decision, draft)
        except Refusal:
            pass
        else:
            return draft
    default: Answer | None = system.default(state, decision)
    assert default is not None
    return default


async def _fire(sitting: Sitting) -> None:
    campaign = sitting.campaign
    due = [d for d in campaign.decisions if (at := campaign.timing(d).due_at) and at <= sitting.now]
    waits = [d for d in due if campaign.system.default(campaign.state, d) is None]
    await _remind(sitting, waits)
    await lapse(sitting, [d for d in campaign.owed() if d in due and d not in waits])


async def _remind(sitting: Sitting, decisions: Sequence[Decision]) -> None:
    """T7: the players are reminded once, and after as long again the organiser is asked."""
    campaign = sitting.campaign
    overdue: list[str] = []
    for decision in decisions:
        timing, due_at = campaign.timing(decision), None
        if not decision.optional and not timing.reminders:
            patience = campaign.rules.patience(decision.pace)
            due_at = sitting.now + patience if patience else None
            for member_id in campaign.players(decision.seat):
                await sitting.queue(Mail.REMINDER, topic=decision.topic, member_id=member_id)
        elif not decision.optional and decision.topic not in overdue:
            overdue.append(decision.topic)
            await sitting.queue(Mail.OVERDUE, topic=decision.topic)
        await sitting.retime(
            decision, replace(timing, due_at=due_at, reminders=timing.reminders + 1)
        )
