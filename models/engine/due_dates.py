"""When a decision is due, and when its seat is reminded."""

from datetime import datetime, timedelta

from models.campaign import Campaign
from models.db.tables.campaigns import Timing
from models.engine.unit_of_work import UnitOfWork
from models.rules.core.decisions import Decision, Pace
from models.rules.core.house_rules import NONE, HouseRules
from models.rules.parsing.times.durations import read_duration

DAY = timedelta(days=1)
AT_THE_CLUB = timedelta(minutes=2)
BEFORE_CLUB_NIGHT = timedelta(hours=12)
"""The time for a small decision under club nights, where several precede the battles."""
SHORTEST_ROUND = DAY
"""The least time for a round. One that opens nearer a club night's deadline takes the next."""
SHORTEST_TO_REMIND = timedelta(hours=1)
BATTLE_PATIENCE = 7 * DAY
OPEN_ENDED_PATIENCE = 3 * DAY
PAUSE_PATIENCE = 14 * DAY
SHORT_NOTICE = timedelta(hours=2)
TIME_TO_REPORT = 2 * DAY
"""How long after a battle's time its players are reminded, if they have not reported it."""


def start_clock(work: UnitOfWork, decision: Decision) -> None:
    """Gives a new decision its timing. A latecomer to a sealed round shares its deadline."""
    campaign, now = work.campaign, work.now
    others = (timing for timing in campaign.timings.values() if timing.topic == decision.topic)
    other = next(others, None) if decision.sealed else None
    due_at = other.due_at if other else deadline(campaign, decision, now)
    campaign.timings[decision.key] = Timing(*decision.key, opened_at=now)
    set_deadline(work, decision, due_at)


def sharing_deadline(campaign: Campaign, decision: Decision) -> list[Decision]:
    """Returns the decisions whose deadlines move together: this one's round, or else it alone."""
    if decision.ends_round:
        return campaign.ending_round()
    if not decision.sealed or decision not in (timed := campaign.timed_decisions()):
        return [decision]
    # Battle Cry's round has two topics.
    return [d for d in timed if d.topic == decision.topic or d.pace is decision.pace is Pace.ROUND]


def deadline(campaign: Campaign, decision: Decision, now: datetime) -> datetime | None:
    rules = campaign.rules
    if decision.ends_round:
        return round_deadline(campaign, now)
    match decision.pace:
        case Pace.BATTLE:
            return None
        case Pace.CONFIRMATION:
            return now + timedelta(hours=rules.confirm_hours)
        case Pace.ROUND if night := rules.night:
            return night.next_deadline(now + SHORTEST_ROUND)
        case Pace.ROUND:
            allowed = rules.round_length
        case Pace.TURN:
            allowed = rules.round_length or _small_allowance(rules)
        case Pace.SMALL:
            allowed = AT_THE_CLUB if campaign.tonight_until else _small_allowance(rules)
    return now + allowed if allowed else None


def round_deadline(campaign: Campaign, now: datetime) -> datetime | None:
    rounds = campaign.rule_set.rounds
    return rounds.deadline(campaign.state, campaign.rules, now) if rounds else None


def set_deadline(work: UnitOfWork, decision: Decision, due_at: datetime | None) -> None:
    """Sets a decision's deadline, and a reminder for when a quarter (at most a day) is left."""
    timing, now = work.campaign.timing(decision), work.now
    timing.due_at, timing.remind_at, timing.reminders, timing.graced = due_at, None, 0, False
    if is_untimed(work.campaign, decision):
        timing.due_at = None
    elif timing.meeting_at:
        timing.remind_at = battle_reminder(timing, now)
    elif due_at is None:
        timing.remind_at = now + patience(decision)
    elif due_at - now >= SHORTEST_TO_REMIND:
        timing.remind_at = _before_deadline(due_at, now)


def is_untimed(campaign: Campaign, decision: Decision) -> bool:
    """Whether a decision has neither a deadline nor a reminder, as nobody waits for it."""
    is_spare = decision.optional and decision.pace is not Pace.BATTLE and not decision.ends_round
    return is_spare or campaign.is_face_down(decision)


def follow_settings(work: UnitOfWork) -> None:
    """Resets the clocks that this action's change of settings affects."""
    for decision in work.campaign.decisions:
        due_at = deadline(work.campaign, decision, work.now)
        if due_at != deadline(work.before, decision, work.now):
            set_deadline(work, decision, due_at)


def pause(work: UnitOfWork) -> None:
    work.campaign.paused_at, work.campaign.pause_reminder_at = work.now, work.now + PAUSE_PATIENCE


def end_pause(campaign: Campaign) -> None:
    campaign.paused_at = campaign.pause_reminder_at = None


def patience(decision: Decision) -> timedelta:
    """Returns the wait before a reminder, and again before a referral, with no deadline."""
    return BATTLE_PATIENCE if decision.pace is Pace.BATTLE else OPEN_ENDED_PATIENCE


def battle_reminder(timing: Timing, now: datetime) -> datetime:
    """Returns a day before a battle; if that has passed, two hours before; or else after it."""
    at = timing.meeting_at
    times = (at - DAY, at - SHORT_NOTICE, at + TIME_TO_REPORT) if at else ()
    otherwise = _before_deadline(timing.due_at, now) if timing.due_at else now + BATTLE_PATIENCE
    return next((time for time in times if time > now), otherwise)


def _before_deadline(due_at: datetime, now: datetime) -> datetime:
    return due_at - min((due_at - now) / 4, DAY)


def _small_allowance(rules: HouseRules) -> timedelta | None:
    if rules.small_deadline != "auto":
        return None if rules.small_deadline == NONE else read_duration(rules.small_deadline)
    if rules.night:
        return BEFORE_CLUB_NIGHT
    return min(rules.round_length / 2, DAY) if rules.round_length else None
