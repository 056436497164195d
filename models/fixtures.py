"""Battles that are waiting to be fought: who fights each, and when they are to meet."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from models.answering import require_decision
from models.campaign import Campaign
from models.db.tables.campaigns import Status, Timing
from models.roster import Membership, Role
from models.rules.battle.record import Battle
from models.rules.battle.reporting import Report
from models.rules.core.decisions import Seat
from models.rules.refusal import Refusal


@dataclass(frozen=True)
class MeetingTime:
    at: datetime
    is_local: bool = False
    """Whether no time zone was known, so that `at` holds the club's clock as if in UTC."""

    @property
    def mark(self) -> str:
        """Stands for the time in a control's id, so that a tap can't mean another."""
        return f"{int(self.at.timestamp())}{'L' if self.is_local else ''}"


@dataclass(frozen=True)
class Fixture:
    """A battle that has no report yet. Its times are on the timings of its sides' reports."""

    campaign: Campaign
    battle: Battle
    is_next: bool
    """Whether it is the turn of this battle for both sides. In a league, others may come first."""

    def timing(self, seat: Seat) -> Timing:
        return self.campaign.timings[self.battle.report_topic, seat]

    @property
    def timings(self) -> list[Timing]:
        return [self.timing(seat) for seat in self.battle.sides]

    def address(self, seat: Seat) -> str:
        return f"{self.battle.report_topic}@{seat}"

    @property
    def time(self) -> MeetingTime | None:
        timing = self.timings[0]
        at = timing.meeting_at
        return MeetingTime(at, bool(timing.meeting_is_local)) if at else None

    @property
    def is_pencilled(self) -> bool:
        return bool(self.timings[0].meeting_is_pencilled)

    @property
    def due_at(self) -> datetime | None:
        return min(filter(None, (timing.due_at for timing in self.timings)), default=None)

    @property
    def reminders(self) -> int:
        return max(timing.reminders for timing in self.timings)

    @property
    def called_off(self) -> datetime | None:
        """The latest time that either side has said that it can't make."""
        return max(filter(None, (timing.cannot_make for timing in self.timings)), default=None)

    def proposal_of(self, seat: Seat) -> MeetingTime | None:
        timing = self.timing(seat)
        at = timing.proposed_at
        return MeetingTime(at, bool(timing.proposed_is_local)) if at else None

    def fighters(self, seat: Seat) -> list[Membership]:
        """Returns who may fight for a side: its stand-in, or else its players or its guest."""
        members = self.campaign.memberships
        stand_ins = [m for m in members if (m.seat, m.battle) == (seat, self.battle.number)]
        return [m for m in stand_ins or self.campaign.occupants(seat) if m.member_id]

    def fighter_ids(self, seat: Seat) -> set[int]:
        """Returns the members who fight for a side. A guest comes with whoever acts for them."""
        return {m.member_id for m in self.fighters(seat) if m.member_id}

    def fights_in_person(self, member_id: int, seat: Seat) -> bool:
        return any(
            m.member_id == member_id and m.role is not Role.PROXY for m in self.fighters(seat)
        )

    @property
    def is_between_people(self) -> bool:
        return all(self.fighters(seat) for seat in self.battle.sides)


def fixtures(campaign: Campaign, numbers: Iterable[int] | None = None) -> list[Fixture]:
    """Returns the campaign's fixtures in the order of play: all, or those with these numbers."""
    if campaign.status is not Status.RUNNING:
        return []
    battles, timings = campaign.state.battles, campaign.timings
    can_wait = {d.battle for d in campaign.decisions if d.optional and d.kind == Report.kind}
    wanted = battles.keys() if numbers is None else battles.keys() & numbers
    return [
        Fixture(campaign, battle, battle.number not in can_wait)
        for battle in (battles[number] for number in sorted(wanted, key=campaign.state.precedence))
        if not battle.reports and all((battle.report_topic, s) in timings for s in battle.sides)
    ]


def fixture_of(campaign: Campaign, number: int) -> Fixture | None:
    return next(iter(fixtures(campaign, [number])), None) if number else None


def own_fixtures(campaign: Campaign, member_id: int) -> list[tuple[Fixture, Seat]]:
    """Returns the fixtures that a member answers for, each once, with the side that they are on."""
    sides = {d.battle: d.seat for d in reversed(campaign.open_to(member_id)) if d.battle}
    return [(f, sides[f.battle.number]) for f in fixtures(campaign, sides)] if sides else []


def foremost(own: Sequence[tuple[Fixture, Seat]]) -> list[tuple[Fixture, Seat]]:
    """Keeps the fixtures that a player would have in mind: their next, and any with a time."""
    return [pair for pair in own if pair[0].is_next or pair[0].time] or list(own[:1])


def require_fixture(campaign: Campaign, member_id: int, address: str) -> tuple[Fixture, Seat]:
    """Finds the member's fixture and side by the address or topic of its report, or refuses."""
    decision = require_decision(campaign, member_id, address)
    if not (fixture := fixture_of(campaign, decision.battle)):
        raise Refusal("That battle has been reported since. See /battle show.")
    return fixture, decision.seat
