"""B5 and B6: placing bids, and turning them face up."""

from collections.abc import Iterator
from dataclasses import replace

from models.rules.core.decisions import Answer, Answers, Decision, Option, Pace, Seat, Shape
from models.rules.core.question import Question
from models.rules.core.state import Step
from models.rules.games.bid import pairing, vassals
from models.rules.games.bid.cards import named, options, picked
from models.rules.games.bid.events import PlacedFaceDown, Revealed
from models.rules.games.bid.reading import ON, Reader
from models.rules.games.bid.state import Bid, BidState, Phase
from models.rules.refusal import Refusal

MOST_BIDS = 3
MOST_CARDS_IN_YEAR_1 = 3
MOST_POINTS_IN_YEAR_2 = 12

_LIMITS = {
    1: f" In year 1 a bid has at most {MOST_CARDS_IN_YEAR_1} cards.",
    2: f" In year 2 a bid is at most {MOST_POINTS_IN_YEAR_2} points.",
}


class Bids(Question[BidState]):
    kind = "bids"
    not_now = "You can't bid just now."
    cue = r"^(i )?(bid|attack)\b|\b(on|against)\b"
    synonyms = (
        ("invad(?:e|ing)|attacking|hit(?:ting)?|(?:go(?:ing)? )?after|^go at", "attack"),
        ("onto|for|in|at|vs?|versus", "on"),
        ("(?:both|two|a pair of)(?: of)?(?: my| the)? (\\d)(?:'s| cards)", r"\1 \1"),
        ("(?:all )?three(?: of)?(?: my| the)? (\\d)(?:'s| cards)", r"\1 \1 \1"),
        ("using|(?:use|play|playing)(?= )", "with"),
        ("(\\d)'s", r"\1"),
    )

    def ask(self, state: BidState) -> Iterator[Decision]:
        if state.phase is not Phase.BIDDING:
            return
        scored = {name: Option(name, name, f"Score {state.score(name)}") for name in state.nations}
        for seat in state.agenda.to_ask[: 1 if state.rules.placement == "in-turn" else None]:
            hand, targets = state.hand(seat), vassals.open_to(state, seat)
            values = " ".join(str(card.value) for card in hand[-2:] if card.value <= 6)
            yield Decision(
                seat=seat,
                topic=f"y{state.year}.bids",
                kind=self.kind,
                task="bid",
                prompt=f"Bid cards on up to {MOST_BIDS} nations that you want to attack, with a "
                f"different total for each.{_LIMITS.get(state.year, '')}",
                example=f"{values or hand[-1].name} on {targets[0]}" if targets else "pass",
                shape=Shape.ORDER_LINES,
                options=options(hand),
                targets=tuple(_target(state, seat, scored[target]) for target in targets),
                submit="Seal bids",
                decline="Pass",
                pace=Pace.TURN if state.rules.placement == "in-turn" else Pace.ROUND,
                sealed=True,
            )

    def read(self, state: BidState, decision: Decision, text: str) -> Answer:
        reader = Reader(self, state, decision, state.hand(decision.seat))
        return Answer(lines=reader.lines(text, ON))

    def as_typed(self, state: BidState, decision: Decision, answer: Answer) -> list[str]:
        return [
            f"{' '.join(str(card.value) for card in bid.cards)} on {bid.target}"
            for bid in _bids(state, decision.seat, answer)
        ]

    def names(self, state: BidState) -> list[str]:
        return [card.name for nation in state.nations.values() for card in nation.hand]

    def check(self, state: BidState, decision: Decision, answer: Answer) -> None:
        bids = _bids(state, decision.seat, answer)
        if len(bids) > MOST_BIDS:
            raise Refusal(
                f"That is {len(bids)} bids, and the most is {MOST_BIDS}. Drop one (rule B6)."
            )
        for index, bid in enumerate(bids):
            if objection := vassals.objection(state, bid.maker, bid.target):
                raise Refusal(objection)
            _check_size(state.year, bid)
            for earlier in bids[:index]:
                _check_pair(earlier, bid)

    def may_spoil(self, then: BidState, now: BidState, decision: Decision) -> bool:
        """Tells whether the seat has lost a card or a target, or has another ruler."""
        seat = decision.seat
        return not (
            set(then.hand(seat)) <= set(now.hand(seat))
            and set(vassals.open_to(then, seat)) <= set(vassals.open_to(now, seat))
            and then.nations[seat].ruler == now.nations[seat].ruler
        )

    def describe(self, state: BidState, decision: Decision, answer: Answer) -> list[str]:
        ruler = state.nations[decision.seat].ruler
        return [
            f"{bid.total} on {bid.target}: {named(bid.cards)}"
            + (" — a rebellion" if bid.target == ruler else "")
            for bid in _bids(state, decision.seat, answer)
        ] or ["Pass: no bids this year"]

    def apply(self, step: Step[BidState], decision: Decision, answers: Answers) -> None:
        state, agenda = step.state, step.state.agenda
        agenda.to_ask = [seat for seat in agenda.to_ask if seat not in answers]
        if state.rules.placement == "in-turn":
            piles = {line.target: len(line.picks) for line in answers[decision.seat].lines}
            agenda.face_down[decision.seat] = piles
            step.tell(PlacedFaceDown(decision.seat, piles))
            for target in piles:
                vassals.rebel(step, decision.seat, target)
        if not agenda.to_ask:
            _reveal(step, answers)


def _reveal(step: Step[BidState], answers: Answers) -> None:
    state = step.state
    bidders = tuple(state.unpaired())
    bids = state.agenda.bids = [bid for s in bidders for bid in _bids(state, s, answers[s])]
    step.tell(Revealed(state.year, bidders, pairing.weigh(state, bids)))
    for bid in bids:
        vassals.rebel(step, bid.maker, bid.target)
    pairing.open_moves(step)


def _bids(state: BidState, seat: Seat, answer: Answer) -> list[Bid]:
    return [Bid(seat, line.target, picked(state.hand(seat), line.picks)) for line in answer.lines]


def _target(state: BidState, seat: Seat, nation: Option) -> Option:
    if state.nations[seat].ruler == nation.key:
        return replace(nation, detail=f"{nation.detail} · your ruler: a bid frees you")
    return nation


def _check_size(year: int, bid: Bid) -> None:
    if not bid.cards:
        raise Refusal(f"Your bid on {bid.target} has no cards (rule B6).")
    if year == 1 and len(bid.cards) > MOST_CARDS_IN_YEAR_1:
        raise Refusal(
            f"Your bid on {bid.target} has {len(bid.cards)} cards, and in year 1 the most is "
            f"{MOST_CARDS_IN_YEAR_1} (rule B6). {named(bid.cards[:MOST_CARDS_IN_YEAR_1])} would do."
        )
    if year == 2 and bid.total > MOST_POINTS_IN_YEAR_2:
        excess = bid.total - MOST_POINTS_IN_YEAR_2
        raise Refusal(
            f"Your bid on {bid.target} is {bid.total} points, and in year 2 the most is "
            f"{MOST_POINTS_IN_YEAR_2} (rule B6). Take out {excess} or more."
        )


def _check_pair(first: Bid, second: Bid) -> None:
    if first.target == second.target:
        raise Refusal(f"You have two bids on {first.target}. Make them one, or move one (rule B6).")
    if shared := [card for card in first.cards if card in second.cards]:
        raise Refusal(f"{shared[0].name} is in two bids. A card can be in only one (rule B6).")
    if first.total == second.total:
        raise Refusal(
            f"Your bids on {first.target} and {second.target} both total {first.total}, and each "
            "needs its own total (rule B6). Add a card to one, or swap one."
        )
