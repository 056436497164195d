"""A campaign as anybody may see it. Everything that the bot shows is drawn from this."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, Self

from models import documents
from models.rules.decisions import Decision, Seat
from models.rules.house_rules import HouseRules
from models.rules.refusal import Refusal
from models.rules.system import AnySystem, Setup
from models.rules.words import listing
from models.tables import Status


@dataclass(frozen=True)
class Caller:
    """A member, and where they are speaking: in a server's channel, or with neither in a DM."""

    member_id: int
    name: str
    guild_id: int | None = None
    channel_id: int | None = None
    manages_server: bool = False


@dataclass(frozen=True)
class Member:
    member_id: int | None
    """None for the computer."""
    name: str
    seat: Seat | None
    organises: bool
    joined_at: datetime


@dataclass(frozen=True)
class Timing:
    """How an open decision stands."""

    opened_at: datetime
    due_at: datetime | None
    reminders: int = 0
    sealed: bool = False


@dataclass(frozen=True)
class Campaign:
    id: int
    guild_id: int
    channel_id: int
    name: str
    system: AnySystem
    status: Status
    rules: HouseRules
    last_step: int
    commitment: str
    salt: str
    opened_secret: str | None
    """The dice secret, once the campaign has ended."""
    members: Sequence[Member]
    timings: Mapping[tuple[str, Seat], Timing]
    stored_setup: str
    stored_state: str | None

    @cached_property
    def setup(self) -> Setup:
        setup: Setup = documents.load(self.system.setup_type, self.stored_setup)
        return setup

    @cached_property
    def state(self) -> Any:  # noqa: ANN401 - each system has its own type
        if self.stored_state is None:
            if self.status is Status.ENDED:
                raise Refusal(f"{self.name} was ended before it started.")
            raise Refusal(f"{self.name} hasn't started yet. Its organiser starts it in the lobby.")
        return documents.load(self.system.state_type, self.stored_state)

    @cached_property
    def decisions(self) -> list[Decision]:
        return self.system.decisions(self.state) if self.status is Status.RUNNING else []

    def with_timings(self, timings: Mapping[tuple[str, Seat], Timing]) -> Self:
        """Like `replace`, but it keeps the state that has already been parsed."""
        twin = copy(self)
        object.__setattr__(twin, "timings", timings)
        return twin

    def timing(self, decision: Decision) -> Timing:
        return self.timings[decision.topic, decision.seat]

    def owed(self) -> list[Decision]:
        """The decisions that the campaign is waiting for."""
        return [d for d in self.decisions if not d.optional and not self.timing(d).sealed]

    def owed_by_task(self) -> dict[str, list[Decision]]:
        tasks: dict[str, list[Decision]] = {}
        for decision in self.owed():
            tasks.setdefault(decision.task, []).append(decision)
        return tasks

    @property
    def seats(self) -> list[Seat]:
        """Those that are taken, in the order of joining."""
        return list(dict.fromkeys(member.seat for member in self.members if member.seat))

    @property
    def organisers(self) -> list[int]:
        return [m.member_id for m in self.members if m.organises and m.member_id]

    def players(self, seat: Seat) -> list[int]:
        """Who answers for a seat. With nobody, the computer does."""
        return [m.member_id for m in self.members if m.seat == seat and m.member_id]

    def free_seats(self) -> list[Seat]:
        return [seat for seat in self.setup.seats if seat not in self.seats]

    def seat_of(self, member_id: int) -> Seat | None:
        return next((m.seat for m in self.members if m.member_id == member_id), None)

    def open_to(self, member_id: int) -> list[Decision]:
        seat = self.seat_of(member_id)
        return [decision for decision in self.decisions if decision.seat == seat]

    def is_organiser(self, caller: Caller) -> bool:
        manages_here = caller.manages_server and caller.guild_id == self.guild_id
        return manages_here or caller.member_id in self.organisers

    def require_organiser(self, caller: Caller) -> None:
        if not self.is_organiser(caller):
            raise Refusal(
                f"Only an organiser can do that: whoever opened {self.name}, or a member with "
                "Manage Server."
            )

    def require_seat(self, member_id: int) -> Seat:
        if seat := self.seat_of(member_id):
            return seat
        hint = " Join it with /campaign join." if self.status is Status.LOBBY else ""
        raise Refusal(f"You are not a player in {self.name}.{hint}")

    def require(self, status: Status) -> None:
        if self.status is not status:
            raise Refusal(
                {
                    Status.LOBBY: f"{self.name} hasn't started yet.",
                    Status.RUNNING: f"{self.name} has already started.",
                    Status.ENDED: f"{self.name} has ended.",
                }[self.status]
            )

    def require_decision(self, member_id: int, topic: str) -> Decision:
        """The member's decision on a topic, or why a control for it does nothing."""
        seat = self.require_seat(member_id)
        self.require(Status.RUNNING)
        asked = [decision for decision in self.decisions if decision.topic == topic]
        if own := next((decision for decision in asked if decision.seat == seat), None):
            return own
        if asked:
            raise Refusal(f"That is for {listing(d.seat for d in asked)} to answer, not {seat}.")
        raise Refusal(f"That question is closed, so nothing has changed. {self.situation(seat)}")

    def situation(self, seat: Seat) -> str:
        """What is wanted now, as a sentence to follow a refusal."""
        for decision in self.owed():
            if decision.seat == seat:
                return (
                    f"It is up to you to {decision.task}: send “{decision.example}”, or use /todo."
                )
        waits = [
            f"{listing(d.seat for d in decisions)} to {task}"
            for task, decisions in self.owed_by_task().items()
        ]
        return f"{self.name} is waiting for {'; and '.join(waits) or 'an organiser to settle'}."


class WhichCampaign(Refusal):
    """More than one campaign fits, and the member has to say which."""

    def __init__(self, campaigns: Sequence[Campaign]) -> None:
        names = listing((campaign.name for campaign in campaigns), "or")
        super().__init__(f"That could be for {names}. Use the command in the campaign's channel.")
        self.campaigns = campaigns
