"""A campaign's public data and the questions asked of it. Everything shown is drawn from this."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cached_property
from typing import Generic, Self, cast
from zoneinfo import ZoneInfo

from sqlalchemy.orm import validates
from sqlalchemy.orm.attributes import set_committed_value
from typing_extensions import TypeVar

from models import seat_names
from models.db import serialisation
from models.db.tables.campaigns import CampaignRow, Status, Timing
from models.roster import Role, Roster
from models.rules.battle.battles import Tabletop
from models.rules.battle.record import Battle
from models.rules.battle.reporting import OFFER_ROLL, ROLL
from models.rules.core import length
from models.rules.core.changes import ChangeKind
from models.rules.core.decisions import Answer, Decision, Keeping, Pace, Seat
from models.rules.core.drafts import Drafting
from models.rules.core.house_rules import HouseRules, R
from models.rules.core.line_up import LineUp
from models.rules.core.rule_set import AnyRuleSet, RuleSet
from models.rules.core.setups import Setup, U
from models.rules.core.state import S, State
from models.rules.parsing.times.club_night import ClubNight, stored_club_night
from models.rules.parsing.words import find, fold, listing
from models.rules.refusal import Refusal
from models.rules.registry import rule_sets

S_co = TypeVar("S_co", bound=State, default=State, covariant=True)
U_co = TypeVar("U_co", bound=Setup, default=Setup, covariant=True)
R_co = TypeVar("R_co", bound=HouseRules, default=HouseRules, covariant=True)

_MENTION = r"<@!?([0-9]{1,20})>"

_PARSED_FROM = {
    "stored_rules": ["rules"],
    "stored_setup": ["setup"],
    "stored_state": ["state", "decisions"],
    "status": ["decisions"],
}


class Campaign(CampaignRow, Roster, Generic[S_co, U_co, R_co]):
    """A stored campaign, with its rules, set-up and state parsed. `of` gives their exact types.

    In a unit of work it is changed by assignment. Anywhere else it is detached, and only read.
    """

    @property
    def name(self) -> str:
        """The name shown. An import's includes its id, so that it can't pass for another."""
        return f"{self.given_name} (copy {self.id})" if self.imported else self.given_name

    @cached_property
    def rule_set(self) -> RuleSet[S_co, U_co, R_co]:
        return rule_sets()[self.rule_set_key]

    @cached_property
    def rules(self) -> R_co:
        return serialisation.load(self.rule_set.rules_type, self.stored_rules)

    @cached_property
    def setup(self) -> U_co:
        return serialisation.load(self.rule_set.setup_type, self.stored_setup)

    @cached_property
    def state(self) -> S_co:
        if self.stored_state is None:
            if self.status is Status.ENDED:
                raise Refusal(f"{self.name} was ended before it started.")
            raise Refusal(f"{self.name} hasn't started yet. Its organiser starts it in the lobby.")
        return serialisation.load(self.rule_set.state_type, self.stored_state)

    @cached_property
    def decisions(self) -> list[Decision]:
        return self.rule_set.decisions(self.state) if self.status is Status.RUNNING else []

    @validates(*_PARSED_FROM)
    def _forget_parsed(self, column: str, value: object) -> object:
        for name in _PARSED_FROM[column]:
            vars(self).pop(name, None)
        return value

    def snapshot(self) -> Self:
        """Returns a copy that is in no session, and that later changes don't reach."""
        copy = self.detached_copy()
        set_committed_value(copy, "memberships", [m.detached_copy() for m in self.memberships])
        set_committed_value(copy, "timings", [t.detached_copy() for t in self.timings.values()])
        return copy

    def share_parsed(self, snapshot: Self) -> None:
        """Gives a snapshot of this position the state and decisions that are worked out so far."""
        if (snapshot.stored_state, snapshot.status) == (self.stored_state, self.status):
            parsed = vars(self).keys() & _PARSED_FROM["stored_state"]
            vars(snapshot).update({name: vars(self)[name] for name in parsed})

    def plays(self, rule_set: AnyRuleSet) -> bool:
        return self.rule_set is rule_set

    def of(self, rule_set: RuleSet[S, U, R]) -> "Campaign[S, U, R]":
        """Returns this campaign with that rule set's types, or refuses if it plays another."""
        if not self.plays(rule_set):
            raise self.other_rule_set()
        return cast("Campaign[S, U, R]", self)

    @property
    def tabletop(self) -> Tabletop[S_co]:
        return self.rule_set.require_battles().tabletop(self.state)

    @property
    def settings_open_in_play(self) -> list[str]:
        """The house rules that an organiser can still change after the start."""
        return [*([length.SETTING] if self.rule_set.length else []), *HouseRules.model_fields]

    @property
    def server_night(self) -> ClubNight | None:
        return stored_club_night(self.stored_server_night) if self.stored_server_night else None

    @property
    def night(self) -> ClubNight | None:
        """The nights for which its battles are pencilled in: its own, or else its server's."""
        return self.rules.night or self.server_night

    @property
    def zone(self) -> ZoneInfo | None:
        """The zone of times typed by a member who has none: its own, or else its server's."""
        return self.rules.zone or (night.zone if (night := self.server_night) else None)

    def timing(self, decision: Decision) -> Timing:
        return self.timings[decision.key]

    def open_decision(self, key: tuple[str, Seat]) -> Decision | None:
        return next((decision for decision in self.decisions if decision.key == key), None)

    def is_left_to_computer(self, seat: Seat, battle: int) -> bool:
        """Whether the computer holds the seat, and no member stands in for it in that battle."""
        return seat in self.seats_with(Role.COMPUTER) and not self.answerers(seat, battle)

    @property
    def line_up(self) -> LineUp[S_co, U_co] | None:
        """How seats miss turns, come late and retire, if they can. A lobby has none."""
        return self.rule_set.line_up_in(self.state) if self.last_step else None

    def is_against_computer(self, battle: Battle) -> bool:
        """Whether the house rules leave the battle to a computer's opponent, to report or roll."""
        computers = [s for s in battle.sides if self.is_left_to_computer(s, battle.number)]
        others = [side for side in battle.sides if side not in computers]
        has_one_player = len(others) == 1 and bool(self.answerers(others[0], battle.number))
        return has_one_player and self.rules.computer_battles == "reported"

    def check(self, decision: Decision, answer: Answer) -> None:
        """Refuses a player's answer. The rules judge all but a roll, as they know no players."""
        if decision.pace is not Pace.BATTLE or answer not in (ROLL, OFFER_ROLL):
            self.rule_set.check(self.state, decision, answer)
            return
        battle = self.state.battles[decision.battle]
        may_offer = answer == OFFER_ROLL and self.rule_set.rolls_battles(self.state)
        if not (may_offer or self.is_against_computer(battle)):
            raise Refusal(
                "Only a battle against the computer can be rolled. Fight it, and report how it "
                f"went: “{decision.example}”."
            )
        if battle.result:
            raise Refusal(f"Battle {battle.number} has been reported, so it can't be rolled.")
        if may_offer and battle.roll_offered_by == decision.seat:
            raise Refusal(
                f"You have offered already. It is up to {battle.opponent(decision.seat)}."
            )

    def allows(self, decision: Decision, answer: Answer) -> bool:
        try:
            self.rule_set.check(self.state, decision, answer)
        except Refusal:
            return False
        return True

    def had_open(self, later: Decision) -> bool:
        """Whether this earlier copy had the decision open, with all its options if optional."""
        then = self.open_decision(later.key)
        if then is None or not later.optional:
            return then is not None
        return {option.key for option in later.options} <= {option.key for option in then.options}

    def drafting(self, decision: Decision) -> Drafting:
        return Drafting(self.rule_set.questions[decision.kind], self.state, decision)

    def is_face_down(self, decision: Decision) -> bool:
        return decision.keeping is Keeping.FACE_DOWN and self.timing(decision).sealed

    def timed_decisions(self) -> list[Decision]:
        """Returns the open decisions that can have a deadline: not optional, and not face down."""
        return [d for d in self.decisions if not d.optional and not self.is_face_down(d)]

    def ending_round(self) -> list[Decision]:
        """Returns the open decisions whose deadline is the end of a league's round."""
        return [decision for decision in self.decisions if decision.ends_round]

    def dated(self, words: str) -> str:
        return " · ".join(filter(None, (words, self.rule_set.date(self.state.year))))

    def owed(self) -> list[Decision]:
        """Returns the decisions that the campaign is waiting for."""
        return [d for d in self.decisions if not d.optional and not self.timing(d).sealed]

    def open_topics(self) -> set[str]:
        """Returns the topics of the posts whose buttons still work."""
        fought = (self.state.battles[d.battle] for d in self.decisions if d.battle)
        proposals = filter(None, (timing.proposal_topic for timing in self.timings.values()))
        return {*(d.topic for d in self.decisions), *(b.post_topic for b in fought), *proposals}

    def owed_by_task(self) -> dict[str, list[Decision]]:
        tasks: dict[str, list[Decision]] = {}
        for decision in self.owed():
            tasks.setdefault(decision.task, []).append(decision)
        return tasks

    def held_until(self, decision: Decision) -> datetime | None:
        """Returns the deadline that a round's reveal waits for, or None if it waits for none."""
        waits = self.rules.resolve == "at-deadline" and not self.tonight_until
        return self.timing(decision).due_at if waits and decision.pace is Pace.ROUND else None

    def joinable_seats(self) -> list[Seat]:
        """Returns a lobby's free seats, then its teams with room, smallest first."""

        def has_room(seat: Seat) -> bool:
            team = self.occupants(seat)
            all_players = all(m.role is Role.PLAYER for m in team)
            return all_players and len(team) < self.rule_set.seats.team_size

        return sorted(filter(has_room, self.setup.seats), key=lambda s: len(self.occupants(s)))

    def free_seats(self) -> list[Seat]:
        """Returns the seats left empty in play that any member may take."""
        if self.rule_set.seats.anonymous:
            return []  # it would be to take another's results
        empty = (seat for seat in self.seats_with(Role.VACANT) if not self.offers_of(seat))
        return [seat for seat in empty if seat in self.state.playing()]

    def seats_awaiting(self, member_id: int) -> list[Seat]:
        """Returns the queued latecomers' seats that are to be the member's."""
        queued = self.state.queued if self.status is Status.RUNNING else []
        seats = (change.seat for change in queued if change.kind is ChangeKind.JOIN)
        return [seat for seat in seats if (m := self.queued_for(seat)) and m.member_id == member_id]

    def people_playing(self) -> list[Seat]:
        """Returns the seats still in play that are not the computer's."""
        return [seat for seat in self.state.playing() if seat not in self.seats_with(Role.COMPUTER)]

    def guests_and_own(self) -> list[tuple[Decision, Decision]]:
        """Pairs each guest's sealed decision with their proxy's own on the same topic."""
        sealed = {decision.key: decision for decision in self.decisions if decision.sealed}
        proxies = (m for m in self.memberships if m.role is Role.PROXY)
        own_seats = {m.seat: self.seat_of(m.member_id or 0) for m in proxies}
        return [
            (guests, own)
            for guests in sealed.values()
            if (own := sealed.get((guests.topic, own_seats.get(guests.seat) or "")))
        ]

    def seats_shown(self) -> list[Seat]:
        """Returns the seats that have a colour and an emblem: all that have joined or played."""
        if self.stored_state is None:
            return [seat for seat in self.setup.seats if seat in self.seats]
        return self.state.seats

    @property
    def seat_names(self) -> dict[Seat, str]:
        """The names of its anonymous seats, by their keys. Any other seat is its own name."""
        rule_set = rule_sets().get(self.rule_set_key)
        return seat_names.of(self.memberships) if rule_set and rule_set.seats.anonymous else {}

    def named(self, text: str) -> str:
        """Replaces its seats' keys by their names, for a picture or a file. Messages need none."""
        return seat_names.with_names(text, self.seat_names)

    def keyed(self, typed: str) -> str:
        """Replaces the names of its anonymous seats, and mentions of their members, by keys."""
        if not (names := self.seat_names):
            return typed
        typed = re.sub(_MENTION, lambda found: self.seat_of(int(found[1])) or found[0], typed)
        return seat_names.with_keys(typed, names)

    def by_name(self, seats: Iterable[Seat]) -> list[Seat]:
        """Puts anonymous seats in the order of their names, and leaves any others as they are."""
        names = self.seat_names
        return sorted(seats, key=lambda seat: names.get(seat, "").casefold())

    def army_of(self, seat: Seat) -> str:
        """Returns what a seat fights as. An anonymous one's player may have given it a name."""
        if not self.rule_set.seats.anonymous:
            return self.rule_set.army(self.state, seat) if self.last_step else ""
        return next((m.army for m in (*self.occupants(seat), *self.offers_of(seat)) if m.army), "")

    def seat_called(self, typed: str) -> Seat | None:
        """Returns the anonymous seat with just that name or key, or whose member it mentions."""
        if mention := re.fullmatch(_MENTION, typed.strip()):
            return self.seat_of(int(mention[1]))
        names = {seat: name for seat, name in self.seat_names.items() if seat in self.seats}
        exact = (seat for seat, name in names.items() if typed.strip() in (seat, name))
        alike = [seat for seat, name in names.items() if fold(name) == fold(typed) != ""]
        return next(exact, None) or (alike[0] if len(alike) == 1 else None)

    def find_seat(self, typed: str, among: Sequence[Seat] | None = None, what: str = "") -> Seat:
        among = self.seats if among is None else among
        what, names = what or f"{self.rule_set.seats.noun} in this campaign", self.seat_names
        if names and (seat := self.seat_called(typed)) and seat in among:
            return seat
        by_name = {names.get(seat, seat): seat for seat in among}
        return by_name[find(typed, list(by_name), what)]

    def table_of(self, number: int) -> int:
        """Returns the number of a battle's table, or 0."""
        rounds = self.rule_set.rounds
        return rounds.table(self.state, number) if rounds else 0

    def require_listed(self, seat: Seat) -> None:
        if seat not in self.setup.seats:
            raise Refusal(f"The set-up has changed, and has no {seat} now. See the lobby.")

    def open_to(self, member_id: int) -> list[Decision]:
        """Returns the decisions that a member may answer, their own seat's first."""
        own, seats = self.seat_of(member_id), {m.seat for m in self.memberships_of(member_id)}
        theirs = (d for d in self.decisions if d.seat in seats and self._may_answer(member_id, d))
        return sorted(theirs, key=lambda decision: decision.seat != own)

    def is_on_both_sides(self, member_id: int, number: int) -> bool:
        sides = self.state.battles[number].sides
        return all(member_id in self.answerers(seat, number) for seat in sides)

    def confirmers(self, number: int) -> list[int]:
        """Returns the members who may confirm or dispute a battle's standing report."""
        battle = self.state.battles[number]
        opponents = self.answerers(battle.opponent(battle.reporter or ""), number)
        return [member for member in opponents if not self.is_on_both_sides(member, number)]

    def _may_answer(self, member_id: int, decision: Decision) -> bool:
        if member_id not in self.answerers(decision.seat, decision.battle):
            return False
        if decision.battle and self.is_on_both_sides(member_id, decision.battle):
            # Nobody confirms their own report, whichever side they speak for.
            return self.state.battles[decision.battle].reporter in (None, decision.seat)
        return True

    def require(self, status: Status) -> None:
        if self.status is not status:
            raise Refusal(
                {
                    Status.LOBBY: f"{self.name} hasn't started yet.",
                    Status.RUNNING: f"{self.name} has already started.",
                    Status.ENDED: f"{self.name} has ended.",
                }[self.status]
            )

    def require_unpaused(self) -> None:
        if self.paused_at:
            raise Refusal(f"{self.name} is paused. Resume it first, with /organiser resume.")

    def other_rule_set(self) -> Refusal:
        return Refusal(
            f"That is for another rule set: {self.name} plays {self.rule_set.title}. "
            "/help shows its commands."
        )


class WhichCampaign(Refusal):
    """More than one campaign fits, and the member has to say which."""

    def __init__(self, campaigns: Sequence[Campaign]) -> None:
        names = listing((campaign.name for campaign in campaigns), "or")
        super().__init__(f"That could be for {names}. Use the command in the campaign's channel.")
        self.campaigns = campaigns
