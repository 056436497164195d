"""Arranging a battle: proposing a time, agreeing to it, and saying that one can't make it."""

from datetime import datetime
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement

from models.answering import one_battle, require_seat, situation
from models.caller import Caller
from models.campaign import Campaign
from models.db import loading, night_answers, preferences
from models.db.locks import Scope
from models.db.tables.campaigns import Status
from models.db.tables.delivery import MessageKind
from models.db.tables.servers import NightAnswer
from models.engine import meetings, night_post, steps
from models.engine.advancing import advance
from models.engine.steps import NO_REMARK, Remark, authorise
from models.engine.unit_of_work import UnitOfWork
from models.fixtures import Fixture, MeetingTime, fixtures, own_fixtures, require_fixture
from models.rules.core.decisions import Seat
from models.rules.core.notices import Scheduled
from models.rules.parsing.times.club_night import LENGTH, ClubNight, NightMeant, night_meant
from models.rules.parsing.times.moments import read_moment
from models.rules.parsing.words import clean
from models.rules.refusal import Refusal, attempt
from models.services.base import Service


class MeetingService(Service):
    async def schedule(
        self, caller: Caller, when: str, number: int | None = None
    ) -> tuple[Fixture, Seat | None]:
        """Records a battle's time. To change one that it has, a player needs the other's tap.

        Returns the battle, and the member's side unless they acted as an organiser.
        """
        async with self._begin(Scope(caller=caller)) as work:
            campaign = await work.load(caller, fits=lambda c: own_fixtures(c, caller.member_id))
            fixture, seat, remark = _battle_to_schedule(campaign, caller, number)
            time = await _read_time(work, caller, fixture, when, work.now)
            if seat and fixture.time:
                await _propose(work, caller, fixture, seat, time)
            else:
                await _settle(work, fixture, time, remark)
            await advance(work)
            await work.commit()
        return fixture, seat

    async def propose(
        self,
        caller: Caller,
        campaign_id: int,
        address: str,
        when: str,
        sent_at: datetime | None = None,
    ) -> tuple[Fixture, Seat]:
        """Proposes a time. A DM may be read late, so “tomorrow” counts from when it was sent."""
        async with self._begin(Scope(campaign_id, caller)) as work:
            fixture, seat = await _load(work, caller, campaign_id, address)
            time = await _read_time(work, caller, fixture, when, sent_at or work.now)
            await _propose(work, caller, fixture, seat, time)
            await advance(work)
            await work.commit()
        return fixture, seat

    async def answer_proposal(
        self, caller: Caller, campaign_id: int, address: str, mark: str, *, agrees: bool
    ) -> tuple[Fixture, Seat]:
        """Agrees to the opponent's proposal or declines it, if it still has that mark."""
        async with self._begin(Scope(campaign_id, caller)) as work:
            fixture, seat = await _load(work, caller, campaign_id, address)
            opponent = fixture.battle.opponent(seat)
            if (own := fixture.proposal_of(seat)) and own.mark == mark:
                raise Refusal(f"That is your own proposal. It is for {opponent} to answer.")
            if not (time := fixture.proposal_of(opponent)) or time.mark != mark:
                raise Refusal("That time is no longer proposed. /todo has the battle as it stands.")
            if agrees:
                _require_to_come(time, work.now)
                await _settle(work, fixture, time)
            else:
                meetings.set_proposal(fixture, opponent, None)
                work.messages.add(MessageKind.TIME_DECLINED, fixture.address(seat))
            await advance(work)
            await work.commit()
        return fixture, seat

    async def cannot_meet(
        self, caller: Caller, campaign_id: int, address: str, mark: str | None = None
    ) -> list[tuple[Fixture, Seat]]:
        """Calls off a battle's time, if it is still the one with the mark, and tells the opponent.

        If that was a night of the server's club, the member is absent from all of it. Returns
        the battle, and any others of theirs that have moved with it.
        """
        async with self._begin() as work:
            fixture, seat = await _load(work, caller, campaign_id, address)
            time, campaign = fixture.time, work.campaign
            if mark is not None and mark != (time.mark if time else ""):
                raise Refusal(
                    "The battle's time has changed since then. /todo has it as it stands."
                )
            _call_off(work, fixture, seat)
            is_own = fixture.fights_in_person(caller.member_id, seat)
            start = await _note_absence(work, caller, time) if time and is_own else None
            moved = [(fixture, seat)]
            if not start:
                await advance(work)
            else:
                await meetings.pencil_in(work)  # first, so that this battle is not listed twice
                moved += await follow_answer(work, caller.member_id, start)
                others = *played_by(caller, campaign.guild_id), Campaign.id != campaign.id
                for other in await self._joining(work, *others):
                    moved += await follow_answer(other, caller.member_id, start)
                    await other.write()
            await work.commit()
        return moved


def played_by(member: Caller, guild_id: int) -> list[ColumnElement[bool]]:
    is_running = Campaign.status == Status.RUNNING
    return [loading.is_member(member), Campaign.guild_id == guild_id, is_running]


async def follow_answer(
    work: UnitOfWork, member_id: int, start: datetime
) -> list[tuple[Fixture, Seat]]:
    """Moves a member's battles off a night that they can't come to, or back if now they can.

    Advances the campaign, and returns the battles that have moved.
    """
    times = [(f, seat, f.time) for f, seat in own_fixtures(work.campaign, member_id)]
    if times and (night := work.campaign.server_night):
        await _move_battles(work, member_id, night, start)
    moved = [(fixture, seat) for fixture, seat, old in times if fixture.time != old]
    await advance(work)
    return moved


async def _note_absence(work: UnitOfWork, caller: Caller, time: MeetingTime) -> datetime | None:
    """Answers no for the server's night that the time is in, if any. Returns its start."""
    campaign, night = work.campaign, work.campaign.server_night
    if not (night and (start := night.night_of(time.at))) or start + LENGTH <= work.now:
        return None
    name, day = campaign.memberships_of(caller.member_id)[-1].name, night.day_of(start)
    answer = NightAnswer(campaign.guild_id, day, caller.member_id, name, is_coming=False)
    await night_answers.note(work.session, answer)
    await night_post.refresh(work)
    return start


async def _move_battles(
    work: UnitOfWork, member_id: int, night: ClubNight, start: datetime
) -> None:
    absences = await night_answers.absences(work.session, work.campaign.guild_id)
    day, freed = night.day_of(start), []
    for fixture, _ in own_fixtures(work.campaign, member_id):
        for seat in (s for s in fixture.battle.sides if member_id in fixture.fighter_ids(s)):
            time, timing = fixture.time, fixture.timing(seat)
            if all((member, day) in absences for member in fixture.fighter_ids(seat)):
                if time and night.night_of(time.at) == start:
                    _call_off(work, fixture, seat)
            elif timing.cannot_make and night.day_of(timing.cannot_make) >= day:
                timing.cannot_make = None
                if fixture.is_pencilled or not time:
                    meetings.set_time(work, fixture, None)
                    freed.append((fixture, seat, time))
    await meetings.pencil_in(work)
    for fixture, seat, old in freed:
        if fixture.time != old:
            work.messages.add(MessageKind.CAN_MEET, fixture.address(seat))


async def _load(
    work: UnitOfWork, caller: Caller, campaign_id: int, address: str
) -> tuple[Fixture, Seat]:
    return require_fixture(await work.load(caller, campaign_id), caller.member_id, address)


async def _propose(
    work: UnitOfWork, caller: Caller, fixture: Fixture, seat: Seat, time: MeetingTime
) -> None:
    """Asks the opponent, unless they have proposed the same or there is nobody else to ask."""
    opponent = fixture.battle.opponent(seat)
    others = set(work.campaign.answerers(opponent, fixture.battle.number)) - {caller.member_id}
    if time == fixture.time:
        meetings.set_proposal(fixture, seat, None)
    elif not others or time == fixture.proposal_of(opponent):
        await _settle(work, fixture, time)
    elif time != fixture.proposal_of(seat):
        meetings.set_proposal(fixture, seat, time)
        work.messages.add(MessageKind.TIME_PROPOSED, fixture.address(seat))


async def _settle(
    work: UnitOfWork, fixture: Fixture, time: MeetingTime, remark: Remark = NO_REMARK
) -> None:
    """Sets an agreed time. Whoever is to fight at a club night is no longer absent from it."""
    battle, night = fixture.battle, work.campaign.server_night
    meetings.set_time(work, fixture, time)
    meetings.set_proposal(fixture, battle.attacker, None)
    for timing in fixture.timings:
        timing.cannot_make = None
    if night and (start := night.night_of(time.at)):
        sides = (fixture.fighter_ids(seat) for seat in battle.sides)
        alone = [member for side in sides if len(side) == 1 for member in side]
        guild_id, day = work.campaign.guild_id, night.day_of(start)
        await night_answers.withdraw_absences(work.session, guild_id, day, alone)
        await night_post.refresh(work)
    scheduled = Scheduled(battle.number, battle.sides, time.at, time.is_local)
    await steps.notice(work, scheduled, remark=remark)


def _call_off(work: UnitOfWork, fixture: Fixture, seat: Seat) -> None:
    meetings.call_off(work, fixture, seat)
    work.messages.add(MessageKind.CANNOT_MEET, fixture.address(seat))


async def _read_time(
    work: UnitOfWork, caller: Caller, fixture: Fixture, when: str, now: datetime
) -> MeetingTime:
    campaign, when = work.campaign, clean(when)
    if meant := night_meant(when):
        time = MeetingTime(_night(fixture, meant, now))
    else:
        zone = await preferences.zone_of(work.session, caller.member_id) or campaign.zone
        # Both players go by one clock, so only the reminder suffers if no zone is known.
        at = attempt(read_moment, when, now, zone)
        time = MeetingTime(at or read_moment(when, now, zone or ZoneInfo("UTC")), not at)
    _require_to_come(time, work.now)
    return time


def _night(fixture: Fixture, meant: NightMeant, now: datetime) -> datetime:
    """Finds the night meant. For a battle that is on the coming one, the next is the one after."""
    if not (night := fixture.campaign.night):
        raise Refusal(
            f"{fixture.campaign.name} has no club night. Give a day and a time, such as “Tuesday "
            "7pm”. Somebody who manages the server can set the nights, with /club night."
        )
    coming = night.next_night(now)
    is_on_it = fixture.time and night.night_of(fixture.time.at) == coming
    skips = meant is NightMeant.AFTER_NEXT or (meant is NightMeant.NEXT and is_on_it)
    return night.next_night(coming) if skips else coming


def _require_to_come(time: MeetingTime, now: datetime) -> None:
    if time.at <= now:
        raise Refusal("That time has passed. Propose another.")


def _battle_to_schedule(
    campaign: Campaign, caller: Caller, number: int | None
) -> tuple[Fixture, Seat | None, Remark]:
    campaign.require(Status.RUNNING)
    own = {f.battle.number: (f, seat) for f, seat in own_fixtures(campaign, caller.member_id)}
    if own and number in (None, *own):
        theirs = [d for d in campaign.open_to(caller.member_id) if d.battle in own]
        return *own[one_battle(campaign, theirs, number).number], NO_REMARK
    waiting = {fixture.battle.number: fixture for fixture in fixtures(campaign)}
    if number and number not in waiting:
        raise Refusal(f"Battle {number} is not waiting to be fought. See /battle list.")
    if caller.organises(campaign) and waiting:
        unfought = [decision for decision in campaign.decisions if decision.battle in waiting]
        battle = one_battle(campaign, unfought, number)
        return waiting[battle.number], None, authorise(campaign, caller)
    if number:
        raise Refusal(f"Only its players, or an organiser, can arrange battle {number}.")
    if caller.organises(campaign) and not campaign.seats_of(caller.member_id):
        raise Refusal("No battle is waiting to be fought.")
    seat = require_seat(campaign, caller.member_id)
    raise Refusal(f"You have no battle to arrange. {situation(campaign, seat)}")
