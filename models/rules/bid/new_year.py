"""B4 and B1: the year's bid order, and who sits out."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from models.rules.bid.events import Place, Rest, SatOut, YearBegan
from models.rules.bid.state import Agenda, BidState, Phase
from models.rules.decisions import Answer, Decision, Option, Seat, Shape
from models.rules.question import Question
from models.rules.refusal import Refusal
from models.rules.state import Step
from models.rules.words import fold

SIT_OUT, PLAY = Option("out", "Sit out"), Option("play", "Play")


def begin(step: Step[BidState]) -> None:
    state = step.state
    places = _bid_order(step)
    state.agenda = Agenda(order=tuple(place.nation for place in places))
    state.battles = {}
    step.tell(YearBegan(state.year, places))
    if len(places) % 2 and state.rules.bye == "rotate":
        state.phase = Phase.BYE
        state.agenda.to_ask = [seat for seat in state.agenda.order if seat != _on_the_rota(state)]
    else:
        _open_bidding(state)


def close_bye(step: Step[BidState]) -> None:
    if not step.state.agenda.sitting_out:
        sit_out(step, _on_the_rota(step.state), Rest.ROTA)
    _open_bidding(step.state)


def sit_out(step: Step[BidState], seat: Seat, why: Rest) -> None:
    step.state.agenda.sitting_out.append(seat)
    step.state.nations[seat].years_out += 1
    step.tell(SatOut(seat, why))


class Volunteer(Question[BidState]):
    kind = "bye"
    not_now = "You are not being asked to sit out."
    cue = r"\b(sit out|volunteer)\b"

    def ask(self, state: BidState) -> Iterator[Decision]:
        for seat in state.agenda.to_ask if state.phase is Phase.BYE else ():
            yield Decision(
                seat=seat,
                topic=f"y{state.year}.bye",
                kind=self.kind,
                task="play or sit out",
                prompt=f"An odd number of nations are in year {state.year}, so one has to sit it "
                f"out. If nobody volunteers, it is the turn of {_on_the_rota(state)}.",
                example="play",
                shape=Shape.PICK_ONE,
                options=(PLAY, SIT_OUT),
            )

    def read(self, state: BidState, decision: Decision, text: str) -> Answer:
        words = fold(text).removeprefix("i ").removeprefix("ill ").removeprefix("will ")
        if words in ("sit out", "sit", "out", "volunteer"):
            return Answer(picks=(SIT_OUT.key,))
        if words in ("play", "in", "no", "no thanks"):
            return Answer(picks=(PLAY.key,))
        raise Refusal(f"{decision.prompt} Answer “play” or “sit out”.")

    def default(self, state: BidState, decision: Decision) -> Answer:
        return Answer(picks=(PLAY.key,))

    def apply(
        self, step: Step[BidState], decision: Decision, answers: Mapping[Seat, Answer]
    ) -> None:
        step.state.agenda.to_ask.remove(decision.seat)
        if answers[decision.seat].picks == (SIT_OUT.key,):
            step.state.agenda.to_ask.clear()
            sit_out(step, decision.seat, Rest.VOLUNTEERED)


def _open_bidding(state: BidState) -> None:
    state.phase = Phase.BIDDING
    state.agenda.to_ask = state.unpaired()


def _on_the_rota(state: BidState) -> Seat:
    return min(reversed(state.agenda.order), key=lambda seat: state.nations[seat].years_out)


def _bid_order(step: Step[BidState]) -> tuple[Place, ...]:
    state = step.state
    if state.year == state.rules.start_year and state.rules.first_order == "listed":
        return tuple(Place(seat, None, ()) for seat in state.nations)
    places = [
        Place(nation.name, len(nation.hand) + nation.bonus if state.year > 1 else None, ())
        for nation in state.nations.values()
    ]
    return tuple(_rolled_off(step, places))


def _rolled_off(step: Step[BidState], places: Sequence[Place]) -> Iterator[Place]:
    """Highest first. Those still level roll two dice, as often as it takes."""

    def rank(place: Place) -> tuple[int, tuple[int, ...]]:
        return place.cards or 0, place.rolls

    def roll(place: Place) -> Place:
        name = f"year {step.state.year}/order/{place.nation}/{len(place.rolls) + 1}"
        return Place(place.nation, place.cards, (*place.rolls, sum(step.dice.roll(name, 2))))

    for _, group in groupby(sorted(places, key=rank, reverse=True), key=rank):
        level = list(group)
        yield from level if len(level) == 1 else _rolled_off(step, [roll(p) for p in level])
