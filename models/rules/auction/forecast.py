"""What a player will have won by their next turn, if nobody bids or takes back."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass

from models.rules.auction import turns
from models.rules.auction.events import Won
from models.rules.auction.state import AuctionState, Phase
from models.rules.decisions import Seat
from models.rules.dice import Dice
from models.rules.state import Step


@dataclass(frozen=True)
class Prospect:
    box: str
    place: int
    certain: bool
    """Otherwise it hangs on a draw."""


class _NoDice(Dice):
    """A forecast must not learn how a draw will fall."""

    def lot(self, name: str, entrants: Sequence[str], throw: int = 1) -> list[str]:
        return list(entrants)


def forecast(state: AuctionState, seat: Seat) -> list[Prospect]:
    step = Step(deepcopy(state), _NoDice("", ""))
    later, had = step.state, state.players[seat].resolutions
    while later.bidding and later.players[seat].resolutions == had:
        if later.phase is Phase.RESOLUTION:
            turns.begin(step)
        else:
            turns.pass_unasked(step)
    prospects: dict[str, Prospect] = {}
    drawn: set[str] = set()
    for won in (event for event in step.events if isinstance(event, Won)):
        if won.drawn_among:
            drawn.add(won.box)
        if seat in (won.seat, *won.drawn_among):
            prospects.setdefault(won.box, Prospect(won.box, won.place, won.box not in drawn))
    return list(prospects.values())
