"""Whole campaigns between computer players, with no database and no Discord."""

from collections.abc import Iterator, Sequence
from typing import Any

from models.rules.decisions import Answer, Seat
from models.rules.dice import Dice
from models.rules.house_rules import HouseRules
from models.rules.refusal import Refusal
from models.rules.state import Step
from models.rules.system import AnySystem, Setup

MOST_STEPS = 20_000
"""Far more than the longest legal campaign needs, so reaching it means a loop."""


class BrokenInvariant(Exception):
    """The rules let something happen that never should."""


def play_out(
    system: AnySystem, setup: Setup, rules: HouseRules, seats: Sequence[Seat], secret: str
) -> Iterator[Step[Any]]:
    """Each step of one campaign, checked against the system's invariants."""
    step = system.start(setup, rules, seats, Dice(secret, "simulation"))
    first = step.state
    sealed: dict[str, dict[Seat, Answer]] = {}
    for _ in range(MOST_STEPS):
        state = step.state
        if faults := list(system.faults(first, state)):
            raise BrokenInvariant(f"year {state.year}: {'; '.join(faults)}")
        yield step
        if state.over:
            return
        dice = Dice(secret, "simulation")
        decision, *others = system.decisions(state)
        together = [d for d in others if decision.sealed and d.topic == decision.topic]
        answers = sealed.setdefault(decision.topic, {}) if decision.sealed else {}
        try:
            answers |= {d.seat: system.computer(state, d, dice) for d in (decision, *together)}
        except Refusal as refusal:
            raise BrokenInvariant(f"year {state.year}: an illegal choice: {refusal}") from refusal
        step = system.apply(state, decision, answers, dice)
    raise BrokenInvariant(f"the campaign had not ended after {MOST_STEPS} steps")
