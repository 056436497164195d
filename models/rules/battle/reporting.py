"""T7: one player reports, the other confirms or disputes, and an organiser settles."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from models.rules.battle import stages, told_results
from models.rules.battle.addressing import NUMBERED, about, addressed
from models.rules.battle.battles import Battles, Tabletop
from models.rules.battle.claims import DRAWN, LOST, RESULT_WORD, WON, read_verdict
from models.rules.battle.record import Authority, Battle, Result
from models.rules.battle.rulings import adds_doubt, agreeing, says_more
from models.rules.battle.units import Unit
from models.rules.core.decisions import Answer, Answers, Decision, Option, Pace, Seat, Shape
from models.rules.core.paraphrases import Names, Paraphrase, of_a_verdict
from models.rules.core.question import Question
from models.rules.core.state import S, State, Step
from models.rules.parsing.talk.clauses import PADDING, stripped
from models.rules.parsing.talk.message import asks
from models.rules.parsing.talk.phrasebook import INTENT
from models.rules.parsing.words import fold, with_names_spelt
from models.rules.refusal import Refusal, Unclear

CONFIRM, DISPUTE = "confirm", "dispute"
RESULTS = (Option(WON, "I won"), Option(LOST, "I lost"), Option(DRAWN, "Draw"))
VERDICTS = (Option(CONFIRM, "Confirm"), Option(DISPUTE, "Dispute"))

# None is among a decision's options, so the rules take none from a player.
ROLL = Answer(picks=("roll",))
"""Leaves a battle to the dice. `Campaign.check` lets a computer's opponent give it."""
OFFER_ROLL = Answer(picks=("offer-roll",))
"""Leaves it to the dice if the opponent does too, where the rules provide for that."""
SILENCE = Answer(picks=("silence",))
ACCEPT = Answer(picks=("accept",))
"""A computer's confirmation. An undo takes it back together with the report."""

_ROLLING = re.compile(r"roll( it| for it| the battle| the dice)?")
# The line that may end a report's receipt.
_REMARK = re.compile(
    r"(?m)^(?:The score is as .+ reported it|.+ reported otherwise, so it is disputed: .+"
    r"|.+ It won't stand unless .+ confirms it)\.$"
)


class _AboutABattle(Question[S]):
    def __init__(self, battles: Battles[S]) -> None:
        self.battles = battles


class Report(_AboutABattle[S]):
    """Asks for a battle's result. It stays open until that is final, to allow a correction."""

    kind = "report"
    not_now = "You have no battle to report."
    cue = rf"^(battle \d+ )?(i |we )?(report\b|beat\b|{RESULT_WORD})"

    def ask(self, state: S) -> Iterator[Decision]:
        for battle in undecided(state):
            scoring = self.battles.scoring(state, battle.number)
            for seat in battle.sides:
                role = "attack" if seat == battle.attacker else "defend against"
                yield Decision(
                    seat=seat,
                    topic=battle.report_topic,
                    kind=self.kind,
                    task="fight and report",
                    prompt=f"Battle {battle.number}: you {role} {battle.opponent(seat)}. "
                    "Fight it on the table; then either of you reports how it went.",
                    example=scoring.example(seat),
                    shape=Shape.PICK_ONE,
                    options=RESULTS,
                    pace=Pace.BATTLE,
                    battle=battle.number,
                    optional=battle.reports > 0,
                )

    def read(self, state: S, decision: Decision, text: str) -> Answer:
        scoring = self.battles.scoring(state, decision.battle)
        text = _REMARK.sub("", about(state, decision, text)).strip()
        text = with_names_spelt(text, scoring.battle.sides)
        rolling = OFFER_ROLL if self.battles.may_be_rolled(state) else ROLL
        if _ROLLING.fullmatch(fold(text)) or [text] == self.describe(state, decision, rolling):
            return rolling
        if score := told_results.bare_score(text):
            meanings = _each_result(state, decision, score)
            raise Unclear(f"Say how it went for you, as in “{decision.example}”.", meanings)
        return scoring.read(decision, text)

    def paraphrases(
        self, state: S, decision: Decision, text: str, names: Names
    ) -> Iterator[Paraphrase]:
        yield from told_results.paraphrases(
            state.battles[decision.battle], decision.seat, text, names
        )
        if _ROLLING.fullmatch(fold(stripped(fold(text), f"{PADDING}|{INTENT}", PADDING))):
            yield Paraphrase("roll", sure=not asks(text))

    def guesses(
        self, state: S, decision: Decision, text: str, names: Names, given: Sequence[str]
    ) -> Iterator[list[str]]:
        """Yields each result that a score in the text could belong to."""
        if score := told_results.any_score(text):
            yield _each_result(state, decision, score)

    def check(self, state: S, decision: Decision, answer: Answer) -> None:
        decision.check_shape(answer)
        scoring, seat = self.battles.scoring(state, decision.battle), decision.seat
        battle, result = scoring.battle, scoring.result(seat, answer)
        if why := scoring.impossibility(result):
            raise Refusal(why)
        scoring.require_clear(seat, answer)
        if agreeing(scoring, seat, result):
            return
        if battle.disputed and not says_more(battle, seat, result):
            raise Refusal(
                "This battle is disputed, and waits for an organiser. If you two come to agree, "
                "whoever was wrong can report again."
            )
        if battle.report_of(seat) == result:
            raise Refusal(f"I already have that report from you: {outcome(battle, result)}.")

    def default(self, state: S, decision: Decision) -> None:
        return None

    def describe(self, state: S, decision: Decision, answer: Answer) -> list[str]:
        if answer in (ROLL, OFFER_ROLL):
            is_offer = answer == OFFER_ROLL and not state.battles[decision.battle].roll_offered_by
            return [f"The dice decide battle {decision.battle}{', if both agree' * is_offer}."]
        scoring, seat = self.battles.scoring(state, decision.battle), decision.seat
        battle, result = scoring.battle, scoring.result(seat, answer)
        tabletop, opponent = self.battles.tabletop(state), battle.opponent(seat)
        theirs = agreeing(scoring, seat, result)
        if theirs and not adds_doubt(scoring, theirs, result):
            borrowed = theirs.score and not result.score
            remarks = [f"The score is as {opponent} reported it."] if borrowed else []
            result = theirs if borrowed else result
        elif not theirs and battle.result and battle.reporter == opponent:
            said = ". ".join(in_full(tabletop, battle, battle.result))
            remarks = [f"{opponent} reported otherwise, so it is disputed: {said}."]
        elif why := scoring.doubt(result):
            remarks = [f"{why} It won't stand unless {opponent} confirms it."]
        else:
            remarks = []
        details = [*scoring.in_words(result), *tabletop.details(result)]
        return [outcome(battle, result), *details, *remarks]

    def apply(self, step: Step[S], decision: Decision, answers: Answers) -> None:
        battle, seat = step.state.battles[decision.battle], decision.seat
        if answers[seat] == ROLL:
            stages.roll(step, battle, self.battles)
            return
        if answers[seat] == OFFER_ROLL:
            stages.offer_to_roll(step, battle, seat, self.battles)
            return
        scoring = self.battles.scoring(step.state, battle.number)
        result = scoring.result(seat, answers[seat])
        theirs = agreeing(scoring, seat, result)
        if theirs and not adds_doubt(scoring, theirs, result):
            scorer, agreed = (battle.opponent(seat), theirs) if theirs.score else (seat, result)
            final = replace(battle, result=agreed, authority=Authority.CONFIRMED)
            stages.decide(step, final, self.battles, score_from=scorer if theirs != result else "")
        elif theirs or battle.reporter in (None, seat):
            stages.report(step, battle, seat, result)
        else:
            stages.dispute(step, replace(battle, objection=result), seat)


class Confirm(_AboutABattle[S]):
    kind = "confirm"
    not_now = "No report is waiting for you to confirm or dispute."
    cue = r"^(battle \d+ )?(i )?(confirm|dispute)"

    def ask(self, state: S) -> Iterator[Decision]:
        for battle in undecided(state):
            if battle.result and battle.reporter and not battle.disputed:
                report = ". ".join(in_full(self.battles.tabletop(state), battle, battle.result))
                why = self.battles.scoring(state, battle.number).doubt(battle.result)
                seat = battle.opponent(battle.reporter)
                yield Decision(
                    seat=seat,
                    topic=battle.confirm_topic,
                    kind=self.kind,
                    task="confirm the result",
                    prompt=f"Battle {battle.number}, as reported by {battle.reporter}: {report}. "
                    + (f"⚠️ {why} Is the report right?" if why else "Is that right?"),
                    example=addressed(state, seat, battle.number, CONFIRM),
                    shape=Shape.PICK_ONE,
                    options=VERDICTS,
                    pace=Pace.CONFIRMATION,
                    battle=battle.number,
                )

    def read(self, state: S, decision: Decision, text: str) -> Answer:
        text = about(state, decision, text)
        for answer in (Answer(picks=(verdict.key,)) for verdict in VERDICTS):
            if fold(text) == fold(self.describe(state, decision, answer)[0]):
                return answer
        agreed = read_verdict(text)
        if agreed is None:
            raise Refusal(f"{decision.prompt} Answer “confirm” or “dispute”.")
        return Answer(picks=(CONFIRM if agreed else DISPUTE,))

    def paraphrases(
        self, state: S, decision: Decision, text: str, names: Names
    ) -> Iterator[Paraphrase]:
        """Yields a yes or a no, unless the text has a result of its own, which says more."""
        battle = state.battles[decision.battle]
        assert battle.result
        if any(told_results.paraphrases(battle, decision.seat, text, names)):
            return
        if battle.result.score_line:  # to repeat the score casts no doubt on a yes
            text = text.replace("-", "–").replace(battle.result.score_line, " ")
        named = NUMBERED.search(text)
        number = f"battle {named[1]}: " if named else ""
        for said in of_a_verdict(NUMBERED.sub(" ", text)):
            yield replace(said, text=number + said.text)

    def guesses(
        self, state: S, decision: Decision, text: str, names: Names, given: Sequence[str]
    ) -> Iterator[list[str]]:
        """Yields none, as the reply to anything unclear has both verdicts' buttons."""
        return iter(())

    def check(self, state: S, decision: Decision, answer: Answer) -> None:
        """Refuses to confirm an impossible report, which an earlier release may have taken."""
        battle = state.battles[decision.battle]
        assert battle.result
        why = self.battles.scoring(state, battle.number).impossibility(battle.result)
        if why and answer.picks == (CONFIRM,):
            raise Refusal(f"That report can't be right, so dispute it or send your own. {why}")

    def default(self, state: S, decision: Decision) -> Answer | None:
        """Confirms a likely report by silence, unless there has been a dispute."""
        battle = state.battles[decision.battle]
        assert battle.result
        why = self.battles.scoring(state, battle.number).doubt(battle.result)
        return None if why or battle.after_dispute else SILENCE

    def describe(self, state: S, decision: Decision, answer: Answer) -> list[str]:
        battle = state.battles[decision.battle]
        assert battle.result
        if answer == SILENCE:
            return ["Let the report stand"]
        verb = "Disputed" if answer.picks == (DISPUTE,) else "Confirmed"
        return [f"{verb}: {outcome(battle, battle.result)}"]

    def apply(self, step: Step[S], decision: Decision, answers: Answers) -> None:
        battle, answer = step.state.battles[decision.battle], answers[decision.seat]
        if answer.picks == (DISPUTE,):
            stages.dispute(step, battle, decision.seat)
        else:
            authority = Authority.UNDISPUTED if answer == SILENCE else Authority.CONFIRMED
            stages.decide(step, replace(battle, authority=authority), self.battles)


def _each_result(state: State, decision: Decision, score: str) -> list[str]:
    is_level = len(set(re.findall("[0-9]+", score))) == 1
    results = ([DRAWN] if is_level else []) + [WON, LOST]
    return [addressed(state, decision.seat, decision.battle, f"{one} {score}") for one in results]


# A report may have been made before the computer took the seat.
COMPUTER_ANSWERS = {Report.kind: ROLL, Confirm.kind: SILENCE}


def questions(battles: Battles[S]) -> list[Question[S]]:
    """Returns the questions that every rule set with battles has."""
    aids = (question for tabletop in battles.tabletops for question in tabletop.questions)
    return [Confirm(battles), Report(battles), *aids]


def call(
    state: State,
    attacker: Seat,
    defender: Seat,
    *,
    place: str = "",
    forces: dict[Seat, tuple[Unit, ...]] | None = None,
) -> Battle:
    """Adds a new battle to the state."""
    number = state.battles_called = state.battles_called + 1
    place = place or f"year {state.year}/battle"
    battle = Battle(number, attacker, defender, place=place, forces=forces)
    state.battles[number] = battle
    return battle


def undecided(state: State) -> list[Battle]:
    return [battle for battle in state.battles.values() if not battle.authority]


def outcome(battle: Battle, result: Result) -> str:
    """Words a result as `Egypt beat Hittites 4G-2`."""
    if result.winner:
        words = f"{result.winner} beat {battle.opponent(result.winner)}"
    else:
        words = "{} drew with {}".format(*(result.score or battle.sides))
    return f"{words} {result.score_line}".strip()


def in_full(tabletop: Tabletop[S], battle: Battle, result: Result) -> list[str]:
    return [outcome(battle, result), *tabletop.details(result)]
