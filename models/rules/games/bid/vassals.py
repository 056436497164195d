"""B17 to B19: how nations become vassals, whom they may bid on, and how they get free."""

from collections.abc import Iterator

from models.rules.core.decisions import Answer, Answers, Decision, Seat, Shape
from models.rules.core.question import Question
from models.rules.core.state import Step
from models.rules.games.bid import spoils
from models.rules.games.bid.cards import keys, lowest, options, picked
from models.rules.games.bid.events import Freed, Gave, Rebelled, Subjugated
from models.rules.games.bid.reading import Reader
from models.rules.games.bid.state import BidState, Transfer, overlords
from models.rules.parsing.words import counted
from models.rules.refusal import Refusal

GIFT = 3


def objection(state: BidState, seat: Seat, target: Seat) -> str:
    """Returns why a nation may not bid on another just now; empty if it may."""
    nation = state.nations[seat]
    if target not in state.nations or target in state.retired:
        return f"{target} is not in this campaign."
    if target == seat:
        return f"You are {seat}, and can't bid on yourself. Bid on a nation that you'd attack."
    if target in state.agenda.sitting_out:
        return f"{target} sits out this year, so nobody can bid on it (rule B1)."
    if state.clash_of(target):
        return f"{target} already has an opponent this year (rule B8)."
    if state.nations[target].ruler == seat:
        return f"{target} is your vassal. You can't bid on it until it is free (rule B18)."
    if nation.ruler == target and state.year < nation.may_rebel_from:
        year = nation.may_rebel_from
        return f"{target} is your ruler. You can't rebel before year {year} (rule B18)."
    return ""


def open_to(state: BidState, seat: Seat) -> list[Seat]:
    """Returns the nations that it may bid on, in bid order."""
    return [target for target in state.agenda.order if not objection(state, seat, target)]


def rebel(step: Step[BidState], seat: Seat, target: Seat) -> None:
    """Frees a vassal whose bid on its ruler has been shown (B18)."""
    if step.state.nations[seat].ruler == target:
        step.state.nations[seat].ruler = None
        step.tell(Rebelled(seat, target))


def subjugate(step: Step[BidState], seat: Seat) -> None:
    """Makes a vassal of a nation with no card left, and asks its ruler for a gift (B17)."""
    state = step.state
    conqueror = ruler = _conqueror(state, seat)
    if len(state.hand(ruler)) < 2:
        ruler = max(state.agenda.order, key=lambda other: len(state.hand(other)))
    overlord = state.nations[ruler].ruler
    if overlord and seat in overlords(state.nations, ruler):
        state.nations[ruler].ruler = None
        step.tell(Freed(ruler, overlord, outgrew=False))
    state.nations[seat].ruler = ruler
    state.nations[seat].may_rebel_from = state.year + 2
    state.agenda.gift_due = (ruler, seat)
    step.tell(Subjugated(seat, ruler, None if ruler == conqueror else conqueror))


def free_the_outgrown(step: Step[BidState]) -> None:
    """Frees each vassal that holds more cards than its ruler (B19)."""
    for nation in (step.state.nations[seat] for seat in step.state.agenda.order):
        if nation.ruler and len(nation.hand) > len(step.state.hand(nation.ruler)):
            step.tell(Freed(nation.name, nation.ruler, outgrew=True))
            nation.ruler = None


class Gift(Question[BidState]):
    kind = "gift"
    standing_order = "Give a new vassal my lowest cards"
    not_now = "You owe no vassal a gift."
    cue = r"^(i )?give\b"

    def ask(self, state: BidState) -> Iterator[Decision]:
        if state.agenda.gift_due:
            ruler, vassal = state.agenda.gift_due
            cheapest = lowest(state.hand(ruler), ruler, _size(state, ruler))
            yield Decision(
                seat=ruler,
                topic=f"y{state.year}.gift{state.agenda.order.index(vassal)}",
                kind=self.kind,
                task="give cards to a new vassal",
                prompt=f"{vassal} has no cards left and is now your vassal. Give it "
                f"{counted(len(cheapest), 'card')} to play on with.",
                example=f"give {', '.join(card.name for card in cheapest)}",
                shape=Shape.PICK_SEVERAL,
                options=options(state.hand(ruler)),
                submit="Give these",
            )

    def read(self, state: BidState, decision: Decision, text: str) -> Answer:
        reader = Reader(self, state, decision, state.hand(decision.seat))
        return Answer(picks=keys(reader.cards(text, to=_vassal(state))))

    def check(self, state: BidState, decision: Decision, answer: Answer) -> None:
        size = _size(state, decision.seat)
        if len(answer.picks) != size:
            given = counted(len(answer.picks), "card")
            raise Refusal(f"That is {given}, and the gift is exactly {size} (rule B17).")

    def default(self, state: BidState, decision: Decision) -> Answer:
        seat = decision.seat
        return Answer(picks=keys(lowest(state.hand(seat), seat, _size(state, seat))))

    def describe(self, state: BidState, decision: Decision, answer: Answer) -> list[str]:
        return [f"Give {_vassal(state)} {super().describe(state, decision, answer)[0]}"]

    def apply(self, step: Step[BidState], decision: Decision, answers: Answers) -> None:
        state, ruler = step.state, decision.seat
        gift = Transfer(ruler, _vassal(state), picked(state.hand(ruler), answers[ruler].picks))
        state.transfer(gift)
        state.agenda.gift_due = None
        step.tell(Gave(gift))


def _vassal(state: BidState) -> Seat:
    assert state.agenda.gift_due
    return state.agenda.gift_due[1]


def _size(state: BidState, ruler: Seat) -> int:
    return min(GIFT, len(state.hand(ruler)) - 1)


def _conqueror(state: BidState, seat: Seat) -> Seat:
    claims: list[tuple[int, int, Seat]] = []
    for clash in state.agenda.clashes:
        winner = state.battles[clash.battle].winner
        if winner and winner != seat and seat in (clash.attacker, clash.defender):
            return winner
        if any(transfer.giver == seat for transfer in spoils.owed(clash, winner)):
            called_up = any(h.nation == seat and h.called_up for h in clash.helpers)
            claims.append((not called_up, state.agenda.order.index(clash.attacker), clash.attacker))
    return min(claims)[-1]
