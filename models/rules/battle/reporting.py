"""T7: one player reports, the other confirms or disputes, and an organiser settles."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import TypeAlias

from models.rules.battle import losses
from models.rules.battle.claims import RESULT_WORD, read_claim, read_verdict
from models.rules.battle.record import (
    Authority,
    Battle,
    Decided,
    Disputed,
    Reported,
    Result,
    Ruling,
)
from models.rules.battle.score import SCORE, Tally, read_flags, read_score
from models.rules.battle.units import Unit
from models.rules.decisions import Answer, Decision, Option, Pace, Seat, Shape
from models.rules.question import Question
from models.rules.refusal import Misaddressed, Refusal
from models.rules.state import S, State, Step
from models.rules.words import counted

WON, LOST, DRAWN = "won", "lost", "drawn"
CONFIRM, DISPUTE = "confirm", "dispute"
RESULTS = (Option(WON, "I won"), Option(LOST, "I lost"), Option(DRAWN, "Draw"))
VERDICTS = (Option(CONFIRM, "Confirm"), Option(DISPUTE, "Dispute"))

# Neither is among a decision's options, so no player can give them.
ROLL = Answer(picks=("roll",))
SILENCE = Answer(picks=("silence",))

_NUMBERED = re.compile(r"(?i)\s*battle\s*#?([0-9]{1,6})\s*[:,.]?(?!\s*-)")
_BAD_SCORE = re.compile(rf"(?i)(?:won|lost|drawn) (?!{RESULT_WORD})(\S+|[0-9].*[0-9gc])")

TakeResult: TypeAlias = Callable[[Step[S], int], None]


class _AboutABattle(Question[S]):
    def __init__(self, take_result: TakeResult[S]) -> None:
        self.take_result = take_result


class Report(_AboutABattle[S]):
    """Stays open until the battle is decided, so that a mistaken report can be put right."""

    kind = "report"
    not_now = "You have no battle to report."
    cue = rf"^(battle \d+ )?(i |we )?(report\b|{RESULT_WORD})"

    def ask(self, state: S) -> Iterator[Decision]:
        for battle in undecided(state):
            for seat in battle.sides:
                role = "attack" if seat == battle.attacker else "defend against"
                yield Decision(
                    seat=seat,
                    topic=battle.report_topic,
                    kind=self.kind,
                    task="fight and report",
                    prompt=f"Battle {battle.number}: you {role} {battle.opponent(seat)}. "
                    "Fight it on the table; then either of you reports how it went.",
                    example=_example(battle, seat),
                    shape=Shape.PICK_ONE,
                    options=RESULTS,
                    pace=Pace.BATTLE,
                    battle=battle.number,
                    optional=battle.reports > 0,
                )

    def read(self, state: S, decision: Decision, text: str) -> Answer:
        battle = state.battles[decision.battle]
        text = about(state, decision, text)
        score, lost = SCORE.search(text), ""
        text = SCORE.sub(" ", text, count=1)
        if battle.forces and (word := re.search(RESULT_WORD, text, re.IGNORECASE)):
            text, lost = text[: word.end()], text[word.end() :]
        if not (claim := read_claim(battle, decision.seat, text)):
            if not score and (bad := _BAD_SCORE.fullmatch(text.strip())):
                _read_score(battle, bad[1])
            raise _unread(battle, decision, text)
        result = {decision.seat: WON, None: DRAWN}.get(claim.winner, LOST)
        return Answer(picks=(result,), score=score[0] if score else "", losses=lost.strip())

    def check(self, state: S, decision: Decision, answer: Answer) -> None:
        decision.check_shape(answer)
        battle = state.battles[decision.battle]
        result = _result(battle, decision.seat, answer)
        if battle.result is None:
            return
        own = battle.reporter == decision.seat
        if battle.disputed and own == _agree(battle.result, result):
            raise Refusal(
                "This battle is disputed, and waits for an organiser. If you two come to agree, "
                "whoever was wrong can report again."
            )
        if own and battle.result == result:
            raise Refusal(f"I already have that report from you: {outcome(battle, result)}.")

    def default(self, state: S, decision: Decision) -> None:
        return None

    def describe(self, state: S, decision: Decision, answer: Answer) -> list[str]:
        battle = state.battles[decision.battle]
        result, remark = _result(battle, decision.seat, answer), ""
        if battle.result and battle.reporter != decision.seat:
            if not _agree(battle.result, result):
                remark = f"{battle.reporter} reported otherwise, so it is disputed."
            elif battle.result.score and battle.result != result:
                result, remark = battle.result, f"The score is as {battle.reporter} reported it."
        tallies = [
            f"{seat} took {counted(tally.elements, 'flag')}"
            if battle.flags
            else f"{seat} {tally.in_words()}"
            for seat, tally in (result.score or {}).items()
        ]
        tallies += losses.spell_losses(result.losses or {})
        lines = (outcome(battle, result), *tallies, battle.warning(result), remark)
        return [line for line in lines if line]

    def apply(self, step: Step[S], decision: Decision, answers: Mapping[Seat, Answer]) -> None:
        battle, seat = step.state.battles[decision.battle], decision.seat
        if answers[seat] == ROLL:
            _roll(step, battle, self.take_result)
            return
        result = _result(battle, seat, answers[seat])
        if battle.result is None or battle.reporter == seat:
            _report(step, battle, seat, result)
        elif _agree(battle.result, result):
            agreed = battle.result if battle.result.score else result
            _decide(step, battle, agreed, Authority.CONFIRMED, self.take_result)
        else:
            _dispute(step, battle, seat)


class Confirm(_AboutABattle[S]):
    kind = "confirm"
    not_now = "No report is waiting for you to confirm or dispute."
    cue = r"^(battle \d+ )?(i )?(confirm|dispute)"

    def ask(self, state: S) -> Iterator[Decision]:
        for battle in undecided(state):
            if battle.result and battle.reporter and not battle.disputed:
                yield Decision(
                    seat=battle.opponent(battle.reporter),
                    topic=battle.confirm_topic,
                    kind=self.kind,
                    task="confirm the result",
                    prompt=f"Battle {battle.number}, as reported by {battle.reporter}: "
                    f"{'. '.join(in_full(battle, battle.result))}. Is that right?",
                    example=CONFIRM,
                    shape=Shape.PICK_ONE,
                    options=VERDICTS,
                    pace=Pace.CONFIRMATION,
                    battle=battle.number,
                )

    def read(self, state: S, decision: Decision, text: str) -> Answer:
        agreed = read_verdict(about(state, decision, text))
        if agreed is None:
            raise Refusal(f"{decision.prompt} Answer “confirm” or “dispute”.")
        return Answer(picks=(CONFIRM if agreed else DISPUTE,))

    def default(self, state: S, decision: Decision) -> Answer:
        return SILENCE

    def describe(self, state: S, decision: Decision, answer: Answer) -> list[str]:
        battle = state.battles[decision.battle]
        assert battle.result
        if answer == SILENCE:
            return ["Let the report stand"]
        verb = "Disputed" if answer.picks == (DISPUTE,) else "Confirmed"
        return [f"{verb}: {outcome(battle, battle.result)}"]

    def apply(self, step: Step[S], decision: Decision, answers: Mapping[Seat, Answer]) -> None:
        battle, answer = step.state.battles[decision.battle], answers[decision.seat]
        assert battle.result
        if answer.picks == (DISPUTE,):
            _dispute(step, battle, decision.seat)
        else:
            authority = Authority.UNDISPUTED if answer == SILENCE else Authority.CONFIRMED
            _decide(step, battle, battle.result, authority, self.take_result)


def call(
    state: State,
    attacker: Seat,
    defender: Seat,
    *,
    place: str = "",
    forces: dict[Seat, tuple[Unit, ...]] | None = None,
    flags: int = 0,
) -> Battle:
    """Put a new battle on the books."""
    number = state.battles_called = state.battles_called + 1
    place = place or f"year {state.year}/battle"
    battle = Battle(number, attacker, defender, place=place, forces=forces, flags=flags)
    state.battles[number] = battle
    return battle


def settle(step: Step[S], number: int, ruling: Ruling, take_result: TakeResult[S]) -> None:
    if not 1 <= number <= step.state.battles_called:
        raise Refusal(f"There is no battle {number}. /battle list shows this year's.")
    battle = step.state.battles.get(number)
    if battle is None or battle.authority:
        raise Refusal(f"Battle {number} is already decided.")
    winner, authority = {
        Ruling.ATTACKER_WON: (battle.attacker, Authority.SETTLED),
        Ruling.DEFENDER_WON: (battle.defender, Authority.SETTLED),
        Ruling.DRAW: (None, Authority.SETTLED),
        Ruling.ATTACKER_FORFEITS: (battle.defender, Authority.FORFEIT),
        Ruling.DEFENDER_FORFEITS: (battle.attacker, Authority.FORFEIT),
        Ruling.VOID: (None, Authority.VOIDED),
    }[ruling]
    upheld = battle.result and battle.result.winner == winner and authority is Authority.SETTLED
    lost = battle.result.losses if battle.result and authority is Authority.SETTLED else None
    result = battle.result if battle.result and upheld else Result(winner, losses=lost)
    _decide(step, battle, result, authority, take_result)


def undecided(state: State) -> list[Battle]:
    return [battle for battle in state.battles.values() if not battle.authority]


def outcome(battle: Battle, result: Result) -> str:
    """`Egypt beat Hittites 4G-2`."""
    if result.winner:
        words = f"{result.winner} beat {battle.opponent(result.winner)}"
    else:
        words = "{} drew with {}".format(*(result.score or battle.sides))
    return f"{words} {result.score_line}".strip()


def in_full(battle: Battle, result: Result) -> list[str]:
    return [outcome(battle, result), *losses.spell_losses(result.losses or {})]


def about(state: State, decision: Decision, text: str) -> str:
    """The text less its “battle 2:”, which a seat with several open has to give."""
    own = [battle.number for battle in undecided(state) if decision.seat in battle.sides]
    if named := _NUMBERED.match(text):
        if int(named[1]) != decision.battle:
            raise Misaddressed(f"That can't be given for battle {named[1]} now. See /battle list.")
        return text[named.end() :]
    if len(own) > 1:
        raise Refusal(
            f"You have {len(own)} battles open. Use the buttons of the one that you mean, or "
            f"say which: “battle {decision.battle}: {text.strip()[:60]}”."
        )
    return text


def _example(battle: Battle, seat: Seat) -> str:
    if battle.forces:
        return f"battle {battle.number}: {losses.example(battle, seat)}"
    return f"won {battle.flags}-{battle.flags // 2}" if battle.flags else "won 4G-2"


def _agree(first: Result, second: Result) -> bool:
    return (first.winner, first.losses) == (second.winner, second.losses)


def _unread(battle: Battle, decision: Decision, text: str) -> Refusal:
    """`text` is what was left of a report once any score had been read."""
    if not battle.flags and re.search(r"(?i)\b(element|general|camp)", text):
        return Refusal(
            "Losses go on the tally, under the battle's At the table button. When it is over, "
            f"say won, lost or drawn, as in “{decision.example}”."
        )
    follows = "The losses follow" if battle.forces else "A score may follow"
    return Refusal(
        "To report your battle, say how it went for you: won, lost or drawn. "
        f"{follows}, as in “{decision.example}”."
    )


def _read_score(battle: Battle, text: str) -> tuple[Tally, Tally]:
    return read_flags(text) if battle.flags else read_score(text)


def _result(battle: Battle, reporter: Seat, answer: Answer) -> Result:
    opponent = battle.opponent(reporter)
    winner = {WON: reporter, LOST: opponent, DRAWN: None}[answer.picks[0]]
    if battle.forces:
        if answer.score:
            raise Refusal(f"This battle has losses, not a score: “{_example(battle, reporter)}”.")
        return Result(winner, losses=losses.read_losses(battle, reporter, answer.losses))
    if not answer.score:
        return Result(winner)
    first, second = _read_score(battle, answer.score)
    score = {reporter: first, opponent: second}
    if winner is None:
        return Result(None, score)
    loser = battle.opponent(winner)
    if score[winner].points < score[loser].points:
        return Result(winner, {winner: score[loser], loser: score[winner]})
    return Result(winner, {winner: score[winner], loser: score[loser]})


def _report(step: Step[S], battle: Battle, seat: Seat, result: Result) -> None:
    battle = replace(
        battle, result=result, reporter=seat, reports=battle.reports + 1, disputed=False
    )
    step.state.battles[battle.number] = battle
    step.tell(Reported(battle))


def _dispute(step: Step[S], battle: Battle, seat: Seat) -> None:
    battle = step.state.battles[battle.number] = replace(battle, disputed=True)
    step.tell(Disputed(battle, seat))


def _roll(step: Step[S], battle: Battle, take_result: TakeResult[S]) -> None:
    dice = {seat: sum(step.dice.roll(f"{battle.place}/{seat}", 2)) for seat in battle.sides}
    level = len(set(dice.values())) == 1
    result = Result(None if level else max(dice, key=dice.__getitem__))
    _decide(step, battle, result, Authority.ROLLED, take_result, dice)


def _decide(
    step: Step[S],
    battle: Battle,
    result: Result,
    authority: Authority,
    take_result: TakeResult[S],
    dice: dict[Seat, int] | None = None,
) -> None:
    battle = replace(battle, result=result, authority=authority, disputed=False)
    step.state.battles[battle.number] = battle
    step.tell(Decided(battle, dice))
    take_result(step, battle.number)
