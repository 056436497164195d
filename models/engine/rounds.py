"""Keeps the clocks and prompts of battles in step with the round that waits for them."""

from datetime import datetime

from models.campaign import Campaign
from models.engine import due_dates, meetings
from models.engine.unit_of_work import UnitOfWork
from models.fixtures import fixture_of
from models.rules.core.decisions import Decision, Pace


def follow(work: UnitOfWork) -> None:
    """Prompts a battle that is now awaited or has another opponent, and times it for its round."""
    before, campaign = work.before, work.campaign
    if not (campaign.rule_set.rounds and before.timings) or before.last_step == campaign.last_step:
        return
    earlier = {d.key: d for d in before.decisions if d.pace is Pace.BATTLE}
    due_at = _deadline(work)
    for decision in campaign.decisions:
        old = earlier.get(decision.key)
        is_awaited_anew = bool(old and _is_awaited_anew(before, old, campaign, decision))
        if (
            old
            and _has_new_sides(before, campaign, old.battle)
            and (fixture := fixture_of(campaign, old.battle))
        ):
            meetings.set_time(work, fixture, None)
            meetings.set_proposal(fixture, decision.seat, None)
        if is_awaited_anew:
            work.prompt_again(decision.key)
        own = due_at if decision.ends_round else None
        is_on_rounds_clock = decision.ends_round or (old and old.ends_round)
        if is_awaited_anew or (is_on_rounds_clock and campaign.timing(decision).due_at != own):
            due_dates.set_deadline(work, decision, own)


def _deadline(work: UnitOfWork) -> datetime | None:
    """Returns the deadline that the round has had, as it may have been moved, or else a new one."""
    before, campaign = work.before, work.campaign
    is_same_round = (before.state.year, before.undos) == (campaign.state.year, campaign.undos)
    if not (is_same_round and (timed := before.ending_round())):
        return due_dates.round_deadline(campaign, work.now)
    still_open = (campaign.timings[d.key] for d in timed if d.key in campaign.timings)
    return next(still_open, before.timing(timed[0])).due_at


def _is_awaited_anew(before: Campaign, old: Decision, after: Campaign, new: Decision) -> bool:
    return not new.optional and (
        old.optional
        or _has_new_sides(before, after, new.battle)
        or before.table_of(old.battle) < after.table_of(new.battle)
    )


def _has_new_sides(before: Campaign, after: Campaign, number: int) -> bool:
    return before.state.battles[number].sides != after.state.battles[number].sides
