"""G14, G15 and G18: a round's retreats, chosen in secret and made together."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from models.rules.decisions import Answer, Decision, Option, Seat, Shape
from models.rules.grand.casualties import destroy
from models.rules.grand.events import Cause, Retreated
from models.rules.grand.state import (
    FEWEST_TO_COUNT,
    Footing,
    Force,
    GrandState,
    Phase,
    Retreat,
    size,
)
from models.rules.question import Question
from models.rules.refusal import Refusal
from models.rules.state import Step
from models.rules.words import counted, find, fold, listing

_FILLER = re.compile(r"^(?:(?:i|we|will|retreats?|withdraw|fall back|go|from|to|into) )+")


def find_roads(step: Step[GrandState]) -> None:
    """After the round's last result, so that the order of the reports changes nothing."""
    state = step.state
    state.phase = Phase.RETREATS
    state.agenda.retreats.sort(key=lambda retreat: (retreat.area, retreat.bound_for, retreat.side))
    for retreat in list(state.agenda.retreats):
        retreat.choices = tuple(_choices(state, retreat))
        if not retreat.choices:
            destroy(step, _retreating(state, retreat), Cause.NO_RETREAT)
            state.agenda.retreats.remove(retreat)
        elif len(retreat.choices) == 1:
            retreat.to = retreat.choices[0]


def make(step: Step[GrandState]) -> None:
    state = step.state
    for retreat in state.agenda.retreats:
        forces = _retreating(state, retreat)
        step.tell(Retreated(retreat.side, retreat.area, retreat.to, size(forces)))
        for force in forces:
            force.came_from = "" if retreat.to == force.area else force.area
            force.area, force.bound_for = retreat.to, ""
            force.footing, force.retreated = Footing.FIELD, True
    state.agenda.retreats = []


def _retreating(state: GrandState, retreat: Retreat) -> list[Force]:
    forces = state.forces_of(retreat.side, retreat.area)
    return [f for f in forces if f.footing is Footing.RETREAT and f.bound_for == retreat.bound_for]


def _choices(state: GrandState, retreat: Retreat) -> list[str]:
    side, area = retreat.side, retreat.area
    if retreat.drawn and retreat.bound_for:
        return [area]
    roads = [
        near
        for near in state.friendly_neighbours(side, area)
        if near != retreat.bound_for
        and (retreat.after_battle or not state.enemies_outside(side, near))
    ]
    if retreat.drawn:
        origin = _origin(state, retreat)
        if origin in roads or (origin and not roads and not state.enemies_outside(side, origin)):
            return [origin]
    if retreat.bound_for and state.cities[area].owner == side:
        stayed = [force for force in _settled(state, side, area) if not force.came_from]
        roads += [area] * (size(stayed) >= FEWEST_TO_COUNT)
    return sorted(
        roads,
        key=lambda to: (
            bool(state.enemies_outside(side, to)),
            -size(_settled(state, side, to)),
            to,
        ),
    )


def _origin(state: GrandState, retreat: Retreat) -> str:
    """Where most of the army came from."""
    origins = Counter(f.came_from for f in _retreating(state, retreat) for _ in f.units)
    return min(filter(None, origins), key=lambda area: (-origins[area], area), default="")


def _settled(state: GrandState, side: Seat, area: str) -> list[Force]:
    return [force for force in state.forces_of(side, area) if force.footing is not Footing.RETREAT]


class Retreating(Question[GrandState]):
    """One decision covers all of a side's armies. A key numbers the army, then the road."""

    kind = "retreat"
    standing_order = "Retreat to the safest area"
    not_now = "You have no retreat to choose."
    cue = r"^(i |we )?(retreat|withdraw|fall back)\b"

    def ask(self, state: GrandState) -> Iterator[Decision]:
        for side in state.realms:
            if own := _to_choose(state, side):
                several, first = len(own) > 1, own[0]
                armies = (f"{counted(size(_retreating(state, r)), 'unit')} {_from(r)}" for r in own)
                yield Decision(
                    seat=side,
                    topic=f"{state.turn}.retreat{state.agenda.round}",
                    kind=self.kind,
                    task="choose a retreat",
                    prompt=f"You must retreat with {listing(armies)}. "
                    + ("Choose an area for each army." if several else "Choose the area."),
                    example=f"retreat {f'from {first.area} ' * several}to {first.choices[0]}",
                    shape=Shape.PICK_SEVERAL if several else Shape.PICK_ONE,
                    options=tuple(
                        Option(key, _label(retreat, to, several), _prospect(state, side, to))
                        for key, (retreat, to) in _roads(state, side).items()
                    ),
                    submit="Retreat",
                    sealed=True,
                )

    def read(self, state: GrandState, decision: Decision, text: str) -> Answer:
        roads, picks = _roads(state, decision.seat), list[str]()
        areas = list(state.cities)
        for words in filter(
            None, map(fold, re.split(r"[;,\n]|\band\b", text.replace("→", " to ")))
        ):
            origin, _, typed = _FILLER.sub("", words).rpartition(" to ")
            to, source = find(typed, areas, "area"), origin and find(origin, areas, "area")
            fits = [k for k, (r, area) in roads.items() if area == to and source in ("", r.area)]
            if not fits:
                open_ = listing((option.label for option in decision.options), "or")
                raise Refusal(f"You can't retreat to {to} (rule G18). Choose {open_}.")
            if len({roads[key][0].area for key in fits}) > 1:
                raise Refusal(f"Say which army: “retreat from {roads[fits[0]][0].area} to {to}”.")
            picks += [key for key in fits if key not in picks]
        return Answer(picks=tuple(picks))

    def check(self, state: GrandState, decision: Decision, answer: Answer) -> None:
        decision.check_shape(answer)
        armies = [key.partition(".")[0] for key in answer.picks]
        if len(set(armies)) < len(armies):
            raise Refusal("An army retreats all together (rule G18). Choose one area for each.")

    def default(self, state: GrandState, decision: Decision) -> Answer:
        return Answer(picks=tuple(f"{n}.0" for n in range(len(_to_choose(state, decision.seat)))))

    def describe(self, state: GrandState, decision: Decision, answer: Answer) -> list[str]:
        chosen = _chosen(state, decision.seat, answer)
        return [f"Retreat {_from(retreat)} to {to}" for retreat, to in chosen]

    def apply(
        self, step: Step[GrandState], decision: Decision, answers: Mapping[Seat, Answer]
    ) -> None:
        for side, answer in answers.items():
            for retreat, to in _chosen(step.state, side, answer):
                retreat.to = to


def _to_choose(state: GrandState, side: Seat) -> list[Retreat]:
    return [r for r in state.agenda.retreats if r.side == side and r.choices and not r.to]


def _roads(state: GrandState, side: Seat) -> dict[str, tuple[Retreat, str]]:
    return {
        f"{army}.{road}": (retreat, to)
        for army, retreat in enumerate(_to_choose(state, side))
        for road, to in enumerate(retreat.choices)
    }


def _chosen(state: GrandState, side: Seat, answer: Answer) -> list[tuple[Retreat, str]]:
    """An army that is not named takes its default."""
    roads, named = _roads(state, side), {key.partition(".")[0]: key for key in answer.picks}
    return [roads[named.get(str(n), f"{n}.0")] for n in range(len(_to_choose(state, side)))]


def _from(retreat: Retreat) -> str:
    if retreat.bound_for:
        return f"from the {retreat.area}–{retreat.bound_for} road"
    return f"from {retreat.area}"


def _label(retreat: Retreat, to: str, several: bool) -> str:
    return f"{_from(retreat).removeprefix('from ')} → {to}" if several else to


def _prospect(state: GrandState, side: Seat, area: str) -> str:
    friends, enemies = size(_settled(state, side, area)), size(state.enemies_outside(side, area))
    return f"{friends} of yours there, and {enemies or 'none'} of the enemy's"
