"""Postpones a default when nobody who could answer the decision was told of it in time."""

from datetime import timedelta

from models.db import delivery_cursors
from models.db.tables.campaigns import Timing
from models.db.tables.delivery import MessageKind
from models.engine import due_dates, steps
from models.engine.unit_of_work import UnitOfWork
from models.rules.core.decisions import Decision, Pace
from models.rules.core.notices import DeadlineMoved, NotReached

USUAL_DELAY = timedelta(minutes=10)
"""How long a prompt may take to arrive before its seat is given more time."""


async def postpone_if_not_told(work: UnitOfWork, decision: Decision) -> None:
    """Allows more time, or asks the organisers, if a default at this deadline would be unfair."""
    if decision.pace is Pace.CONFIRMATION:
        await _postpone_report(work, decision)
    else:
        await _postpone_round(work, decision)


def follow_seat_changes(work: UnitOfWork) -> None:
    """Prompts a decision again if one of its answerers has gone, or it has just got its first."""
    for decision in work.campaign.owed():
        timing = work.campaign.timing(decision)
        if timing.told_at or timing.missed_at:
            before = set(work.before.answerers(decision.seat, decision.battle))
            now = set(work.campaign.answerers(decision.seat, decision.battle))
            if before - now or (now and not before):
                timing.told_at = timing.missed_at = None
                work.prompt_again(decision.key)


async def _postpone_report(work: UnitOfWork, decision: Decision) -> None:
    campaign, timing = work.campaign, work.campaign.timing(decision)
    by_silence = campaign.rule_set.default(campaign.state, decision)
    if not (timing.told_at and by_silence and campaign.confirmers(decision.battle)):
        due_dates.set_deadline(work, decision, None)
        await _call_organisers(work, decision)
        return
    fair_until = timing.told_at + timedelta(hours=campaign.rules.confirm_hours)
    if timing.told_at - timing.opened_at > USUAL_DELAY and fair_until > work.now:
        due_dates.set_deadline(work, decision, fair_until)
        await steps.notice(work, DeadlineMoved((decision.task,), fair_until))


async def _postpone_round(work: UnitOfWork, decision: Decision) -> None:
    """Extends a round, by up to a day, for a seat told late; lifts its deadline if never told."""
    campaign, timing = work.campaign, work.campaign.timing(decision)
    if not (timing.missed_at and timing.due_at and timing.due_at <= work.now):
        return
    in_round, until = due_dates.sharing_deadline(campaign, decision), None
    if timing.told_at:
        # One extension serves all who were told late, or each would add to the one before.
        late = [t for t in map(campaign.timing, in_round) if not t.sealed and _was_told_late(t)]
        if timing not in late:
            return
        last_told_at = max(t.told_at for t in late if t.told_at)
        until = last_told_at + min(timing.due_at - timing.opened_at, due_dates.DAY)
        if until <= work.now:
            return
        for served in late:
            served.missed_at = None
    for sharer in in_round:
        due_dates.set_deadline(work, sharer, until)
    await steps.notice(work, NotReached(decision.seat, decision.task, until))
    if not until:
        await _call_organisers(work, decision)


def _was_told_late(timing: Timing) -> bool:
    missed_at, told_at = timing.missed_at, timing.told_at
    return bool(missed_at and told_at and told_at - missed_at > USUAL_DELAY)


async def _call_organisers(work: UnitOfWork, decision: Decision) -> None:
    campaign = work.campaign
    work.messages.add(MessageKind.OVERDUE, decision.topic)
    if (await delivery_cursors.look_up(work.session, campaign.channel_id)).obstacle:
        work.messages.add_for_each(campaign.organisers, MessageKind.REFERRAL, decision.topic)
