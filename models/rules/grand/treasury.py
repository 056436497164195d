"""G5 to G10: what things cost, what a side earns, and the ledger."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil

from models.rules.battle.units import Unit
from models.rules.decisions import Seat
from models.rules.events import LedgerLine
from models.rules.grand.events import Accounted, Spent
from models.rules.grand.state import Building, GrandState, Season
from models.rules.state import Step
from models.rules.words import counted

CAPITAL_INCOME = 2
UNITS_A_CAPITAL = 12
RECRUITS_A_SEASON = 6
BUILDING_COSTS = {Building.MARKET: 3, Building.BARRACKS: 3, Building.WALLS: 2}
BUILDING_SEASONS = {Building.MARKET: 3, Building.BARRACKS: 2, Building.WALLS: 2}


def recruit_cost(state: GrandState, units: Iterable[Unit]) -> int:
    costly = state.rules.costly_units == "on"
    return sum(2 if costly and (unit.rank or unit.troop == "El") else 1 for unit in units)


def wages(state: GrandState, side: Seat, units: Iterable[Unit]) -> int:
    """A season's pay for those of them that are mercenaries."""
    cheap = state.realms[side].light_types if state.rules.light_cities == "on" else ()
    return sum(1 if unit.troop in cheap else 2 for unit in units if unit.mercenary)


def upkeep(state: GrandState, regulars: int) -> int:
    return ceil(regulars / state.rules.units_per_talent)


def regulars(units: Iterable[Unit]) -> list[Unit]:
    return [unit for unit in units if not unit.mercenary]


def _cities(number: int) -> str:
    return "1 city" if number == 1 else f"{number} cities"


def income(
    state: GrandState, side: Seat, seasons_on: int = 0, begun: Sequence[tuple[str, Building]] = ()
) -> list[tuple[int, str]]:
    """Each source with its amount, some seasons on, if the works now `begun` are added."""
    areas, capitals, markets = state.areas_of(side), 0, 0
    for area in areas:
        city = state.cities[area]
        works = city.works | {b: BUILDING_SEASONS[b] for at, b in begun if at == area}
        standing = {*city.buildings, *(b for b, left in works.items() if left <= seasons_on)}
        capitals += city.old_capital or standing >= set(state.buildings_in_play)
        markets += Building.MARKET in standing
    sources = (
        (len(areas) - capitals, _cities(len(areas) - capitals)),
        (capitals * CAPITAL_INCOME, counted(capitals, "capital")),
        (markets * state.rules.market_income, counted(markets, "marketplace")),
    )
    return [(amount, source) for amount, source in sources if amount]


@dataclass(frozen=True)
class Forecast:
    """Next winter's accounts, if no city and no unit is won or lost before then."""

    year: int
    talents: int
    wages: int
    """For the mercenaries, in the seasons between."""
    income: list[tuple[int, str]]
    units: int
    upkeep: int

    @property
    def total_income(self) -> int:
        return sum(amount for amount, _ in self.income)

    @property
    def balance(self) -> int:
        """Below zero, it is the upkeep that can't be paid."""
        return max(self.talents - self.wages, 0) + self.total_income - self.upkeep


def forecast(
    state: GrandState,
    side: Seat,
    spent: int = 0,
    units: Sequence[Unit] | None = None,
    begun: Sequence[tuple[str, Building]] = (),
) -> Forecast | None:
    """None if the campaign ends first. The arguments are what a draft would change."""
    seasons = state.seasons_left % len(Season) or len(Season)
    if state.over or seasons > state.seasons_left:
        return None
    units = [*state.units_of(side), *state.on_order(side)] if units is None else units
    return Forecast(
        year=state.year + (state.season is Season.WINTER),
        talents=state.realms[side].talents - spent,
        wages=wages(state, side, units) * (seasons - 1),
        income=income(state, side, seasons, begun),
        units=len(regulars(units)),
        upkeep=upkeep(state, len(regulars(units))),
    )


def book(
    step: Step[GrandState],
    side: Seat,
    entries: Iterable[tuple[int, str]],
    event: type[Accounted | Spent] = Accounted,
) -> None:
    """The only way in which money moves. Each entry is an amount and its reason."""
    state, realm = step.state, step.state.realms[side]
    season = state.season or Season.SPRING
    lines = tuple(LedgerLine(side, state.year, season, n, reason) for n, reason in entries if n)
    if lines:
        realm.talents += sum(line.amount for line in lines)
        step.tell(event(lines, realm.talents))
