"""Acts on times that have come: reminders, defaults, and grace after the bot was offline."""

from datetime import datetime

from sqlalchemy import func, or_, select, union

from models.db import preferences
from models.db.connection import upsert
from models.db.locks import NO_CAMPAIGN, Scope
from models.db.tables.campaigns import CampaignRow, Timing
from models.db.tables.delivery import HostRow, MessageKind
from models.db.tables.people import Preferences
from models.db.tables.servers import ServerRow
from models.engine import club_evening, due_dates, reminders, rounds, steps, unreached_seats
from models.engine.advancing import advance, answer_for_late_seats, play_on
from models.engine.steps import NO_REMARK
from models.engine.unit_of_work import UnitOfWork
from models.fixtures import fixture_of
from models.rules.core.changes import Change, ChangeKind
from models.rules.core.decisions import Decision, Pace, Seat
from models.rules.core.notices import DeadlineGraced
from models.services.base import Service

LONGEST_GRACE = due_dates.DAY

_IN_SERVER = CampaignRow.removed_at.is_(None)
_TICKING = (CampaignRow.paused_at.is_(None), _IN_SERVER)
_MOVED_REMINDERS = (Preferences.held_until, Preferences.quiet_eve_at)


class DeadlineService(Service):
    async def last_awake(self) -> datetime | None:
        async with self._database.read() as session:
            return await session.scalar(select(HostRow.awake_at))

    async def note_awake(self, at: datetime) -> None:
        async with self._database.write(NO_CAMPAIGN) as session:
            await upsert(session, HostRow(id=1, awake_at=at))

    async def next_due(self) -> datetime | None:
        times = (Timing.due_at, Timing.remind_at, CampaignRow.tonight_until)
        query = select(*map(func.min, times)).join_from(Timing, CampaignRow).where(*_TICKING)
        paused = select(func.min(CampaignRow.pause_reminder_at)).where(_IN_SERVER)
        others = [select(func.min(time)) for time in (*_MOVED_REMINDERS, ServerRow.night_due_at)]
        async with self._database.read() as session:
            firsts = [*(await session.execute(query)).one()]
            firsts += [await session.scalar(first) for first in (paused, *others)]
        return min(filter(None, firsts), default=None)

    async def due(self) -> list[int]:
        """Returns the ids of the campaigns that have something to fire."""
        now = self._now()
        due = or_(Timing.due_at <= now, Timing.remind_at <= now)
        query = union(
            select(CampaignRow.id).join(Timing).where(due, *_TICKING),
            select(CampaignRow.id).where(CampaignRow.tonight_until <= now, *_TICKING),
            select(CampaignRow.id).where(CampaignRow.pause_reminder_at <= now, _IN_SERVER),
        )
        async with self._database.read() as session:
            return sorted(await session.scalars(query))

    async def fire(self, campaign_id: int, *, waking: bool = False) -> None:
        """Carries out what is due. With `waking`, deadlines passed offline get grace first."""
        async with self._begin(Scope(campaign_id, is_deadline=True)) as work:
            campaign, remark = await work.load_by_id(campaign_id), NO_REMARK
            if is_ticking := not campaign.paused_at:
                if campaign.tonight_until and campaign.tonight_until <= work.now:
                    await club_evening.finish(work)
                if waking:
                    await _give_grace(work)
                if _is_time_up(work):
                    await steps.change(work, Change(ChangeKind.TIME_UP))
                    rounds.follow(work)
                for decision in _late(work):
                    await unreached_seats.postpone_if_not_told(work, decision)
                remark = await answer_for_late_seats(work, _late(work), timed=True)
                await _send_reminders(work)
            _remind_of_pause(work)
            await advance(work, remark, timed=is_ticking)
            await work.commit()

    async def members_due(self) -> list[int]:
        """Returns the members whose quiet hours are about to begin, or held a reminder till now."""
        due = or_(*(time <= self._now() for time in _MOVED_REMINDERS))
        return await self._database.all(select(Preferences.member_id).where(due))

    async def send_moved_reminder(self, member_id: int) -> None:
        """Sends the reminder that a member's quiet hours have held back, or must bring forward."""
        now = self._now()
        async with self._database.read() as session:
            found = await reminders.moved_to_now(session, member_id, now)
        if not found:
            async with self._database.write() as session:
                reminders.move_on(await preferences.of(session, member_id), now)
            return
        campaign_id, decision = found
        async with self._begin() as work:
            await work.load_by_id(campaign_id)
            own = await preferences.of(work.session, member_id)
            reminders.move_on(own, now)
            reminders.queue(work.messages, own, decision, now)
            await advance(work)
            await work.commit()

    async def default_small_decisions(self, campaign_id: int) -> None:
        """Gives small decisions their defaults until none is left, for a script's `advance`."""
        async with self._begin() as work:
            campaign, remark = await work.load_by_id(campaign_id), NO_REMARK
            while small := [d for d in campaign.owed() if d.pace is Pace.SMALL]:
                remark = await play_on(
                    work, await answer_for_late_seats(work, small, remark, timed=False)
                )
            await advance(work)
            await work.commit()


def _remind_of_pause(work: UnitOfWork) -> None:
    """Calls the organisers of a paused campaign, and again when the pause is twice as long."""
    campaign, now = work.campaign, work.now
    if campaign.paused_at and campaign.pause_reminder_at and campaign.pause_reminder_at <= now:
        campaign.pause_reminder_at = now + (now - campaign.paused_at)
        work.messages.add(MessageKind.STILL_PAUSED)


def _is_time_up(work: UnitOfWork) -> bool:
    timings = map(work.campaign.timing, work.campaign.ending_round())
    return any(timing.due_at and timing.due_at <= work.now for timing in timings)


def _late(work: UnitOfWork) -> list[Decision]:
    campaign = work.campaign
    owed = (decision for decision in campaign.owed() if not decision.ends_round)
    return [d for d in owed if (at := campaign.timing(d).due_at) and at <= work.now]


async def _give_grace(work: UnitOfWork) -> None:
    """Extends the deadlines that passed while the bot was offline, by up to a day."""
    # Only once for each decision, or a bot that is mostly off would never reach a deadline.
    campaign = work.campaign
    ending = campaign.ending_round() if _is_time_up(work) else []
    late = [d for d in (*_late(work), *ending) if not campaign.timing(d).graced]
    until: dict[Seat, datetime] = {}
    for decision in late:
        timing = campaign.timing(decision)
        if not timing.graced:  # as it is by now if it shares an earlier one's deadline
            due_at = work.now + min((timing.due_at or work.now) - timing.opened_at, LONGEST_GRACE)
            for shared in map(campaign.timing, due_dates.sharing_deadline(campaign, decision)):
                shared.due_at, shared.remind_at, shared.graced = due_at, None, True
        until[decision.seat] = timing.due_at or work.now
    if late:
        await reminders.remind(work, *(d for d in late if not d.optional))
        await steps.notice(work, DeadlineGraced(until))


async def _send_reminders(work: UnitOfWork) -> None:
    """Sends due reminders. With no deadline, the second is a call to the organisers instead."""
    campaign, now, called = work.campaign, work.now, set[str]()
    awaited = {decision.key for decision in campaign.owed()}
    for decision in campaign.decisions:
        timing, owed = campaign.timing(decision), decision.key in awaited
        if not timing.remind_at or timing.remind_at > now:
            continue
        if timing.meeting_at and timing.meeting_at > now and fixture_of(campaign, decision.battle):
            await reminders.remind(work, decision)
            timing.remind_at = timing.meeting_at + due_dates.TIME_TO_REPORT
            continue
        disputed = decision.battle and campaign.state.battles[decision.battle].disputed
        timing.remind_at = None
        if owed and not timing.reminders:
            await reminders.remind(work, decision)
            timing.remind_at = None if timing.due_at else now + due_dates.patience(decision)
        elif (owed or disputed) and decision.topic not in called:
            called.add(decision.topic)
            work.messages.add(MessageKind.OVERDUE, decision.topic)
        timing.reminders += 1
