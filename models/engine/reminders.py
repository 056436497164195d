"""Queues members' reminders, and keeps them out of their quiet hours.

A reminder that falls in the quiet waits for its end. If the deadline would not leave time for
that, the member is reminded shortly before the quiet begins instead.
"""

from datetime import datetime, timedelta

from sqlalchemy.ext.asyncio import AsyncSession

from models.caller import Caller
from models.campaign import Campaign
from models.db import loading, preferences
from models.db.outbox import MessageQueue
from models.db.tables.campaigns import Timing
from models.db.tables.delivery import MessageKind
from models.db.tables.people import Preferences
from models.engine.unit_of_work import UnitOfWork
from models.rules.core.decisions import Decision

BETWEEN_REMINDERS = timedelta(hours=1)
"""The least time between a member's reminders, each of which lists all that they owe."""
TIME_TO_ANSWER = timedelta(hours=1)
"""The least time that a moved reminder leaves, before the quiet hours or before the deadline."""


async def remind(work: UnitOfWork, *decisions: Decision) -> None:
    campaign, now = work.campaign, work.now
    for decision in decisions:
        for member_id in campaign.answerers(decision.seat, decision.battle):
            own = await preferences.to_remind(work.session, member_id)
            if (quiet := own.quiet_period(now)) and quiet[0] <= now and not campaign.tonight_until:
                start, end = quiet
                if _can_wait(campaign.timing(decision), now, end):
                    own.held_until = end
                    continue
                if own.reminded_at and own.reminded_at >= start - TIME_TO_ANSWER:
                    continue
            work.session.add(own)
            queue(work.messages, own, decision, now)


def queue(messages: MessageQueue, own: Preferences, decision: Decision, now: datetime) -> None:
    """Queues a reminder, unless the member wants none or has just had one."""
    if own.reminders and not (own.reminded_at and now - own.reminded_at < BETWEEN_REMINDERS):
        own.reminded_at, own.held_until = now, None
        messages.add(MessageKind.REMINDER, decision.address, own.member_id)


def next_eve(own: Preferences, now: datetime) -> datetime | None:
    """Returns when to look next for deadlines that fall in the member's quiet hours."""
    after = now
    while quiet := own.quiet_period(after):
        if (eve := quiet[0] - TIME_TO_ANSWER) > now:
            return eve
        after = quiet[1]
    return None


async def moved_to_now(
    session: AsyncSession, member_id: int, now: datetime
) -> tuple[int, Decision] | None:
    """Finds an owed decision, with its campaign's id, for which a moved reminder is due."""
    own = await preferences.of(session, member_id)
    is_held = own.held_until is not None and own.held_until <= now
    in_play = loading.LIVE, Campaign.paused_at.is_(None), Campaign.removed_at.is_(None)
    theirs = await loading.load(session, loading.is_member(Caller(member_id, "")), *in_play)
    for campaign in loading.readable(theirs):
        for decision in (d for d in campaign.open_to(member_id) if d in campaign.owed()):
            if is_held or _is_due_early(campaign.timing(decision), own, now):
                return campaign.id, decision
    return None


def move_on(own: Preferences, now: datetime) -> None:
    """Notes that the member's moved reminders have been seen to, up to now."""
    own.quiet_eve_at = next_eve(own, now)
    if own.held_until and own.held_until <= now:
        own.held_until = None


def _is_due_early(timing: Timing, own: Preferences, now: datetime) -> bool:
    """Whether a reminder is needed now, as it would fall in the coming quiet and could not wait."""
    quiet = own.quiet_period(now)
    if not (quiet and timing.remind_at and quiet[0] <= timing.remind_at < quiet[1]):
        return False
    return quiet[0] - TIME_TO_ANSWER <= now < quiet[0] and not _can_wait(timing, now, quiet[1])


def _can_wait(timing: Timing, now: datetime, until: datetime) -> bool:
    limit = timing.due_at or timing.meeting_at
    return not (limit and now < limit < until + TIME_TO_ANSWER)
