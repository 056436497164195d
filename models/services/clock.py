"""Commands about time: pausing, moving a deadline, and ending a wait."""

from collections.abc import Collection
from datetime import datetime
from zoneinfo import ZoneInfo

from models.caller import Caller
from models.campaign import Campaign
from models.db import preferences, serialisation
from models.db.locks import Scope
from models.engine import club_evening, due_dates, reminders, steps
from models.engine.advancing import advance, answer_for_late_seats
from models.engine.steps import authorise
from models.engine.unit_of_work import UnitOfWork
from models.rules.core import length
from models.rules.core.changes import Change, ChangeKind
from models.rules.core.decisions import Decision, Pace, Seat
from models.rules.core.notices import DeadlineMoved, Nudged, Paused, TimesChanged
from models.rules.parsing.times.clock import require_one_time
from models.rules.parsing.times.durations import read_duration
from models.rules.parsing.times.moments import read_moment
from models.rules.parsing.words import clean, fold, listing
from models.rules.refusal import Refusal
from models.services.base import Service


class ClockService(Service):
    async def pause(self, caller: Caller, campaign_id: int | None, reason: str = "") -> None:
        """Stops the deadlines and all reveals. Orders and reports are still taken."""
        async with self._begin(Scope(campaign_id, caller)) as work:
            campaign = await work.load(caller, campaign_id)
            remark = authorise(campaign, caller, reason)
            if campaign.paused_at:
                raise Refusal(f"{campaign.name} is already paused.")
            due_dates.pause(work)
            await steps.notice(work, Paused(paused=True), remark=remark)
            await advance(work)
            await work.commit()

    async def resume(self, caller: Caller, campaign_id: int | None, reason: str = "") -> None:
        async with self._begin(Scope(campaign_id, caller)) as work:
            campaign = await work.load(caller, campaign_id)
            remark = authorise(campaign, caller, reason)
            if not campaign.paused_at:
                raise Refusal(f"{campaign.name} is not paused.")
            for decision in campaign.decisions:
                due_dates.set_deadline(work, decision, _resumed(campaign, decision, work.now))
            due_dates.end_pause(campaign)
            await steps.notice(work, Paused(paused=False), remark=remark)
            await advance(work)
            await work.commit()

    async def move_deadline(
        self, caller: Caller, campaign_id: int | None, when: str, reason: str = ""
    ) -> datetime | None:
        """Moves open deadlines to `when`: a date, a duration, an extension (`+24h`) or `none`."""
        async with self._begin(Scope(campaign_id, caller)) as work:
            campaign = await work.load(caller, campaign_id)
            remark = authorise(campaign, caller, reason)
            timed = [d for d in campaign.timed_decisions() if d.pace is not Pace.BATTLE]
            if not (timed := campaign.ending_round() or timed):
                raise Refusal("Only battles are open, and they have no deadline.")
            latest = max(campaign.timing(d).due_at or work.now for d in timed)
            due_at = _read_deadline(
                when, max(latest, work.now), work.now, await _zone(work, caller)
            )
            for decision in timed:
                due_dates.set_deadline(work, decision, due_at)
            tasks = tuple(dict.fromkeys(decision.task for decision in timed))
            await steps.notice(work, DeadlineMoved(tasks, due_at), remark=remark)
            await advance(work)
            await work.commit()
        return due_at

    async def change_times(self, caller: Caller, campaign_id: int, settings: str) -> Campaign:
        """Changes a running campaign's length and time settings, and refuses any others."""
        async with self._begin(Scope(campaign_id, caller)) as work:
            campaign = await work.load(caller, campaign_id)
            remark = authorise(campaign, caller)
            own_zone = await preferences.zone_of(work.session, caller.member_id)
            old, new = campaign.rules, campaign.rules.changed(settings, work.now, own_zone)
            changed = [key for key in new.menus() if getattr(new, key) != getattr(old, key)]
            if fixed := [key for key in changed if key not in campaign.settings_open_in_play]:
                raise Refusal(
                    f"{campaign.name} has already started, so {listing(fixed)} can't "
                    f"change. You can still change {listing(campaign.settings_open_in_play)}."
                )
            campaign.stored_rules = serialisation.dump(new)
            if length.SETTING in changed:
                changed.remove(length.SETTING)
                years = getattr(new, length.SETTING)
                await steps.change(work, Change(ChangeKind.LENGTH, year=years), remark)
            due_dates.follow_settings(work)
            if words := tuple(map(new.meaning, changed)):
                await steps.notice(work, TimesChanged(words), remark=remark)
            await advance(work)
            await work.commit()
        return campaign

    async def advance(
        self,
        caller: Caller,
        campaign_id: int | None,
        reason: str = "",
        last_seen: int | None = None,
    ) -> list[Seat]:
        """Answers for the awaited seats, as at a deadline, except about battles. Returns them."""
        async with self._begin(Scope(campaign_id, caller)) as work:
            campaign = await work.load(caller, campaign_id)
            remark = authorise(campaign, caller, reason)
            campaign.require_unpaused()
            if last_seen not in (None, campaign.last_step):
                raise Refusal("Play has moved on since that panel. Look again: /organiser panel.")
            if campaign.rule_set.rounds:
                await steps.change(work, Change(ChangeKind.MOVE_ON), remark)
                await advance(work)
                await work.commit()
                return []
            if not (
                timed := [
                    decision for decision in campaign.timed_decisions() if not decision.battle
                ]
            ):
                raise Refusal("Only battles are open. Decide one with /organiser result.")
            for decision in timed:
                campaign.timing(decision).due_at = work.now
            late = [decision for decision in campaign.owed() if decision in timed]
            remark = await answer_for_late_seats(work, late, remark, timed=True)
            await advance(work, remark, timed=True)
            await work.commit()
        return list(dict.fromkeys(decision.seat for decision in late))

    async def nudge(self, caller: Caller, campaign_id: int | None) -> None:
        async with self._begin(Scope(campaign_id, caller)) as work:
            campaign = await work.load(caller, campaign_id)
            remark = authorise(campaign, caller)
            if not (owed := campaign.owed()):
                raise Refusal("Nobody owes anything just now.")
            await reminders.remind(work, *owed)
            await steps.notice(work, Nudged(tuple(d.seat for d in owed)), remark=remark)
            await advance(work)
            await work.commit()

    async def begin_tonight(self, caller: Caller, campaign_id: int, here: Collection[Seat]) -> None:
        async with self._begin(Scope(campaign_id, caller)) as work:
            campaign = await work.load(caller, campaign_id)
            await club_evening.begin(work, here, authorise(campaign, caller))
            await advance(work)
            await work.commit()

    async def finish_tonight(self, caller: Caller, campaign_id: int) -> None:
        async with self._begin(Scope(campaign_id, caller)) as work:
            campaign = await work.load(caller, campaign_id)
            remark = authorise(campaign, caller)
            if not campaign.tonight_until:
                raise Refusal("The evening is already over.")
            await club_evening.finish(work, remark)
            await advance(work)
            await work.commit()


def _resumed(campaign: Campaign, decision: Decision, now: datetime) -> datetime | None:
    """Returns a deadline after a pause: later by the pause's length, or on a club night."""
    timing = campaign.timing(decision)
    if timing.due_at is None or campaign.paused_at is None:
        return None
    if decision.pace is Pace.ROUND and campaign.rules.night:
        return timing.due_at if timing.due_at > now else due_dates.deadline(campaign, decision, now)
    opened_at = timing.opened_at
    if opened_at > campaign.paused_at:  # a latecomer's clock began with the rest of its round
        in_round = due_dates.sharing_deadline(campaign, decision)
        opened_at = min(campaign.timing(d).opened_at for d in in_round)
    return now + (timing.due_at - max(campaign.paused_at, opened_at))


async def _zone(work: UnitOfWork, caller: Caller) -> ZoneInfo | None:
    """Returns the zone of the times that a member types: their own, or else the campaign's."""
    return await preferences.zone_of(work.session, caller.member_id) or work.campaign.zone


def _read_deadline(
    when: str, current: datetime, now: datetime, zone: ZoneInfo | None
) -> datetime | None:
    when = clean(when)
    require_one_time(when)
    if fold(when) in ("none", "off", "never"):
        return None
    if when.strip().startswith("+"):
        return current + read_duration(when.strip()[1:])
    try:
        return now + read_duration(when)
    except Refusal:
        return read_moment(when, now, zone)
