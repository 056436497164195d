"""Orders as people type them. What is left out is filled in only where one reading is possible."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from models.rules.battle.units import Unit, troop_type
from models.rules.decisions import Seat
from models.rules.grand.casualties import GENERALS, MERCENARIES
from models.rules.grand.orders.order import ALL, Order, Verb
from models.rules.grand.orders.shares import read_share
from models.rules.grand.orders.tokens import Kind, Token, sentences, tokens
from models.rules.grand.state import GrandState
from models.rules.refusal import Refusal
from models.rules.words import counted, listing, quote

_WITH_UNITS = (Verb.RECRUIT, Verb.HIRE, Verb.BRIBE, Verb.DISMISS)
_MOST_FAULTS = 5


@dataclass
class _Clause:
    """The parts of one order, in whatever sequence they came."""

    verb: Verb | None = None
    places: list[tuple[str, str]] = field(default_factory=list)
    """Each area, after the link that led to it, if any."""
    buildings: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)

    def linked(self, *links: str) -> list[str]:
        return [area for link, area in self.places if link in links]

    @property
    def has_units(self) -> bool:
        return any(word != "," for word in self.words)


def read_orders(state: GrandState, side: Seat, text: str) -> list[Order]:
    orders: list[Order] = []
    faults: list[str] = []
    for sentence in sentences(text):
        try:
            orders += _sentence(state, side, tokens(sentence, list(state.cities)))
        except Refusal as refusal:
            faults.append(f"{quote(sentence)}: {refusal}")
    if faults:
        more = len(faults) - _MOST_FAULTS
        rest = [f"There are faults in {counted(more, 'more line')}."] if more > 0 else []
        raise Refusal("\n".join([*faults[:_MOST_FAULTS], *rest, "Your draft is as it was."]))
    if not orders:
        raise Refusal(f"I find no order in that. An order begins with {listing(Verb, 'or')}.")
    return orders


def _sentence(state: GrandState, side: Seat, row: Sequence[Token]) -> Iterator[Order]:
    before: Order | None = None
    clauses = list(_clauses(row))
    if clauses[1:] and clauses[0].verb in (*_WITH_UNITS, Verb.BUILD) and not clauses[0].places:
        # “recruit 2 Pk and build walls at Pella”
        clauses[0].places = [("at", area) for area in clauses[1].linked("at")]
    for clause in clauses:
        for order in _orders(state, side, clause, before):
            yield (before := order)


def _clauses(row: Sequence[Token]) -> Iterator[_Clause]:
    clause, link = _Clause(), ""
    for place, token in enumerate(row):
        if _ends(clause, row, place):
            yield clause
            clause = _Clause()
        match token.kind:
            case Kind.VERB:
                clause.verb = Verb(token.text)
            case Kind.AREA:
                clause.places.append((link, token.text))
            case Kind.BUILDING:
                clause.buildings.append(token.text)
            case Kind.WORD | Kind.BREAK:
                clause.words.append(token.text)
        link = token.text if token.kind is Kind.LINK else ""
    if clause.verb or clause.places or clause.buildings or clause.has_units:
        yield clause


def _ends(clause: _Clause, row: Sequence[Token], place: int) -> bool:
    """At a second verb; or at a comma, when an order is whole and another area is to come."""
    token, verb = row[place], clause.verb
    if token.kind is Kind.VERB:
        return verb is not None and not (verb is Verb.LOSSES and token.text == verb)
    if token.kind is not Kind.BREAK or not clause.places:
        return False
    later = [t.kind for t in row[place:] if t.kind in (Kind.AREA, Kind.VERB)]
    if later[:1] != [Kind.AREA]:
        return False
    if verb in (Verb.MARCH, None) and clause.linked("to"):
        return bool(clause.linked("from", "at", "")) or row[place + 1].text != "from"
    if verb is None:
        return row[place - 1].kind is Kind.AREA and (clause.has_units or bool(clause.buildings))
    if verb is Verb.BUILD:
        return bool(clause.buildings)
    return clause.has_units if verb in _WITH_UNITS else verb is not Verb.MARCH


def _orders(state: GrandState, side: Seat, clause: _Clause, before: Order | None) -> list[Order]:
    verb = clause.verb or _implied(clause, before)
    if clause.buildings and verb not in (Verb.BUILD, Verb.STORM, Verb.HOLD, Verb.RAZE):
        raise Refusal(f"Buildings have a line of their own: “build {clause.buildings[0]} at …”.")
    if verb is Verb.LOSSES:
        return [Order(verb, what=_loss_order(clause))]
    if verb is Verb.MARCH:
        if state.on_paper:
            raise Refusal("Your club keeps the map, so I take no orders for marches or sieges.")
        return [_march(state, side, clause, before)]
    areas = [area for _, area in clause.places]
    if state.on_paper and verb in (Verb.BRIBE, Verb.DISMISS):
        areas = [""]
    areas = areas or [_only_place(state, side, verb, before)]
    if verb in _WITH_UNITS:
        if len(areas) > 1:
            raise Refusal(f"That names {listing(areas)}. Give each its own line.")
        return [
            Order(
                verb, areas[0], read_share(clause.words, verb, _pool(state, side, verb, areas[0]))
            )
        ]
    if clause.has_units and [word for word in clause.words if word != ","] != [ALL]:
        raise Refusal(f"“{verb}” takes no units. To move some, add a march.")
    whats = _buildings(state, clause, before) if verb is Verb.BUILD else [""]
    return [Order(verb, area, what) for area in areas for what in whats]


def _buildings(state: GrandState, clause: _Clause, before: Order | None) -> list[str]:
    buildings = clause.buildings or ([before.what] if before and not clause.verb else [])
    if not buildings:
        raise Refusal(f"Say what to build: {listing(state.buildings_in_play, 'or')}.")
    return list(map(str, buildings))


def _implied(clause: _Clause, before: Order | None) -> Verb:
    if clause.buildings:
        return Verb.BUILD
    if clause.linked("to") or (not before and len(clause.places) == 2):
        return Verb.MARCH
    if before and before.verb is not Verb.MARCH:
        return before.verb
    raise Refusal(f"Say what to do: {listing(Verb, 'or')}.")


def _march(state: GrandState, side: Seat, clause: _Clause, before: Order | None) -> Order:
    origins, goals = clause.linked("from"), clause.linked("to")
    loose = clause.linked("", "at")
    if loose and not origins and (goals or len(loose) > 1):
        origins.append(loose.pop(0))
    goals += loose
    if len(origins) > 1 or len(goals) != 1:
        raise Refusal("A march goes from one area to one next to it: “march all from … to …”.")
    if not origins and before:
        origins = [before.area]
    near = origins or [a for a in state.stations(side) if goals[0] in state.cities[a].neighbours]
    if len(near) != 1:
        could = f"It could be {listing(near, 'or')}" if near else f"None is next to {goals[0]}"
        raise Refusal(f"Say which army marches, with “from”. {could}.")
    there = _pool(state, side, Verb.MARCH, near[0])
    return Order(Verb.MARCH, near[0], read_share(clause.words, Verb.MARCH, there), goals[0])


def _only_place(state: GrandState, side: Seat, verb: Verb, before: Order | None) -> str:
    """`march to Tyre and storm it`, or the one city that a side has."""
    if before and before.area:
        return before.area if verb in (Verb.RAZE, Verb.SALLY) else before.to or before.area
    own = state.areas_of(side)
    if len(own) == 1 and verb in (Verb.RECRUIT, Verb.HIRE, Verb.BUILD):
        return own[0]
    raise Refusal("Say where, with “at” and the name of an area.")


def _pool(state: GrandState, side: Seat, verb: Verb, area: str) -> list[Unit]:
    """The units that an order picks from."""
    if verb in (Verb.RECRUIT, Verb.HIRE):
        return []
    units = state.units_of(state.opponent(side) if verb is Verb.BRIBE else side, area)
    return [unit for unit in units if unit.mercenary or verb is not Verb.DISMISS]


def _loss_order(clause: _Clause) -> str:
    names = [
        GENERALS if word.startswith("gen") else MERCENARIES if word.startswith("merc") else word
        for word in clause.words
        if word != ","
    ]
    if not names or clause.places or "king" in names:
        raise Refusal("Name what falls first, as in “losses Ps, Bw”. The king is always the last.")
    known = (name if name in (GENERALS, MERCENARIES) else troop_type(name) for name in names)
    return ", ".join(dict.fromkeys(known))
