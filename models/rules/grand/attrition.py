"""G22: winter abroad, a march beyond supply, and a province that is cut off."""

from collections.abc import Collection

from models.rules.decisions import Seat
from models.rules.grand.casualties import deal_losses, loss_roll
from models.rules.grand.events import Cause
from models.rules.grand.sieges import falls_now
from models.rules.grand.state import GrandState, Season
from models.rules.state import Step


def is_cut_off(state: GrandState, area: str) -> bool:
    owner = state.cities[area].owner
    if not owner or state.friendly_neighbours(owner, area):
        return False
    return len(state.areas_of(owner)) > 1


def wear_down(step: Step[GrandState], stormed: Collection[str]) -> None:
    state = step.state
    for area, city in state.cities.items():
        city.starving |= state.season is Season.WINTER and is_cut_off(state, area)
    reopen_roads(state)
    stands = sorted({(force.area, force.side) for force in state.forces})
    # All are judged first: a garrison's losses must not decide whether its besiegers roll.
    causes = [_cause(state, side, area, area in stormed) for area, side in stands]
    for (area, side), cause in zip(stands, causes, strict=True):
        if cause:
            (die,) = step.dice.roll(state.roll_name(area, "attrition", side))
            deal_losses(step, state.forces_of(side, area), loss_roll(die), cause)


def reopen_roads(state: GrandState) -> None:
    for area, city in state.cities.items():
        city.starving = city.starving and is_cut_off(state, area)


def _cause(state: GrandState, side: Seat, area: str, stormed: bool) -> Cause | None:
    city = state.cities[area]
    abroad = city.owner != side
    if abroad and state.season is Season.WINTER:
        return Cause.WINTER
    if (abroad or stormed) and not state.friendly_neighbours(side, area):
        just_arrived = all(force.came_from for force in state.forces_of(side, area))
        if just_arrived or not (stormed or falls_now(state, area)):
            return Cause.NO_SUPPLY
    return Cause.CUT_OFF if city.starving and not abroad else None
