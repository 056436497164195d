"""What a side may not have noticed about its own orders. Only the public map is consulted."""

from collections.abc import Iterator

from models.rules.battle.units import Rank
from models.rules.grand import sieges, treasury
from models.rules.grand.orders.order import Verb
from models.rules.grand.orders.plan import Plan
from models.rules.grand.state import FEWEST_FOR_BATTLE, Building, Season, size
from models.rules.grand.storming import Assault
from models.rules.words import counted


def warnings(plan: Plan) -> list[str]:
    found = [*_money(plan), *_too_late(plan)]
    if not plan.state.on_paper:
        areas = {*plan.state.stations(plan.side), *plan.state.areas_of(plan.side)}
        areas |= {deed.order.to for deed in plan.to_do(Verb.MARCH)}
        found += [warning for area in sorted(areas) for warning in _in_area(plan, area)]
    return found


def outlook(plan: Plan) -> treasury.Forecast | None:
    begun = [(d.order.area, Building(d.order.what)) for d in plan.to_do(Verb.BUILD)]
    return treasury.forecast(plan.state, plan.side, plan.cost, plan.roster(), begun)


def _money(plan: Plan) -> Iterator[str]:
    state, winter = plan.state, outlook(plan)
    if winter and winter.balance < 0:
        yield (
            f"Next winter's upkeep is {counted(-winter.balance, 'talent')} out of reach, so "
            "units would disband."
        )
    wages = treasury.wages(state, plan.side, plan.roster())
    purse = winter.balance if winter and state.season is Season.AUTUMN else plan.left
    if state.seasons_left and wages > max(purse, 0):
        yield f"Your mercenaries want {counted(wages, 'talent')} next season, so some would leave."


def _too_late(plan: Plan) -> Iterator[str]:
    left = plan.state.seasons_left
    if not left and plan.to_do(Verb.RECRUIT):
        yield "The campaign ends before the recruits arrive."
    for deed in plan.to_do(Verb.BUILD):
        area, building = deed.order.area, Building(deed.order.what)
        if treasury.BUILDING_SEASONS[building] > left:
            yield f"The campaign ends before the work at {area} is finished."
        elif building is Building.BARRACKS and plan.state.is_capital(area):
            yield f"{area} is a capital, and raises any troops without barracks."


def _in_area(plan: Plan, area: str) -> Iterator[str]:
    state, side, city = plan.state, plan.side, plan.state.cities[area]
    units = plan.ending_in(area)
    if city.owner == side:
        if state.besieger(area) and plan.to_do(Verb.MARCH, area):
            yield f"{area} is besieged: those who march out must first beat the besiegers."
        if state.besieger(area) and plan.arriving(area):
            yield f"{area} is besieged: those who march there must fight to get in."
        if city.siege and sieges.falls_now(state, area):
            yield f"{area} falls this season unless its siege is broken."
        if city.starving and units:
            yield f"{area} is cut off: the units there roll for attrition."
        return
    fewest = sieges.fewest_besiegers(state, area)
    if len(units) < fewest and not plan.to_do(Verb.STORM, area):
        if city.siege and city.siege.by == side:
            yield f"Your siege of {area} will lapse: it needs {fewest} units."
        elif plan.arriving(area):
            yield f"It takes {fewest} units to besiege {area}."
    if units:
        yield from _abroad(plan, area)


def _abroad(plan: Plan, area: str) -> Iterator[str]:
    state, side, units = plan.state, plan.side, plan.ending_in(area)
    storms, siege = bool(plan.to_do(Verb.STORM, area)), state.cities[area].siege
    if state.season is Season.WINTER:
        unless = ", unless they storm it" if storms else ""
        yield f"It is winter: your units at {area} will roll for attrition{unless}."
    elif not state.friendly_neighbours(side, area):
        about_to_fall = siege and siege.by == side and sieges.falls_now(state, area)
        if not (about_to_fall and plan.staying(area)):
            yield f"No area of yours is next to {area}: you risk attrition, and can't retreat."
    if any(unit.rank is Rank.KING for unit in units) and len(units) < FEWEST_FOR_BATTLE:
        yield f"Your king will be at {area} in an army of only {len(units)}."
    assault = Assault(len(units), size(state.garrison(area)), walls=False)
    if storms and assault.why_not:
        yield f"As things stand, the storm of {area} would be called off: {assault.why_not}."
