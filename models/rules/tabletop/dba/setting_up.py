"""T3 and T4: terrain, quadrants and edges. Nothing is asked until a player begins."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

from models.rules.battle.addressing import about, addressed
from models.rules.core.decisions import Answer, Answers, Choice, Decision, Line, Option, Shape
from models.rules.core.state import Step
from models.rules.parsing.tokens import tokenise
from models.rules.parsing.words import find, fold, listing
from models.rules.refusal import Refusal
from models.rules.tabletop.dba import terrain
from models.rules.tabletop.dba.fight import AtTable, D, Fight, open_fights
from models.rules.tabletop.dba.laying import carry_on, task
from models.rules.tabletop.dba.table import EDGES, QUADRANTS, Layout, Piece, Stage
from models.rules.tabletop.dba.units import TERRAINS


class SettingUp(AtTable[D]):
    stage: ClassVar[Stage]
    word: ClassVar[str]
    """A typed answer may start with it."""
    shape: ClassVar[Shape] = Shape.PICK_ONE
    not_now = "Setting up the table is not waiting for that from you. /dba setup shows how it is."

    @abstractmethod
    def put(self, fight: Fight, layout: Layout) -> tuple[str, Sequence[Option]]:
        """Returns the prompt and the options."""

    @abstractmethod
    def take(self, fight: Fight, layout: Layout, answer: Answer) -> None: ...

    def ask(self, state: D) -> Iterator[Decision]:
        for fight in open_fights(state, self.briefer, state.tables):
            if (layout := fight.table.layout) and layout.stage is self.stage:
                prompt, options = self.put(fight, layout)
                placed = sum(piece.is_placed for piece in layout.pieces)
                example = f"{self.word} {self.example(fight, options)}"
                yield Decision(
                    seat=layout.turn,
                    topic=f"b{fight.battle.number}.{self.stage}{placed}",
                    kind=self.kind,
                    task=task(layout),
                    prompt=prompt,
                    example=addressed(state, layout.turn, fight.battle.number, example),
                    shape=self.shape,
                    options=tuple(options),
                    optional=True,
                    battle=fight.battle.number,
                )

    def example(self, fight: Fight, options: Sequence[Option]) -> str:
        return options[0].key

    def words(self, state: D, decision: Decision, text: str) -> str:
        text = about(state, decision, text) if decision.battle else text
        return re.sub(rf"(?i)^\W*(?:i (?:choose|take|pick) )?(?:the )?(?:{self.word}\b)?", "", text)

    def read(self, state: D, decision: Decision, text: str) -> Answer:
        """Reads an answer. Quadrants and edges go by their digits: `3`, `q3`, `1-4`."""
        words = " ".join(tokenise(self.words(state, decision, text)))
        digits = sorted(re.sub(r"^q(uad)?| ", "", words))
        for key in (*map(str, QUADRANTS), *EDGES):
            if digits == sorted(key.replace("-", "")):
                return Answer(picks=(key,))
        raise self._choose_from(decision)

    def check(self, state: D, decision: Decision, answer: Answer) -> None:
        if not set(answer.picks) <= {option.key for option in decision.options}:
            raise self._choose_from(decision)

    def default(self, state: D, decision: Decision) -> Answer:
        return Answer(picks=(decision.options[0].key,))

    def apply(self, step: Step[D], decision: Decision, answers: Answers) -> None:
        fight, answer = self.fight(step.state, decision.battle), answers[decision.seat]
        assert fight.table.layout
        self.check(step.state, decision, answer)  # a correction repeats it unchecked
        self.take(fight, fight.table.layout, answer)
        carry_on(step, fight, decision.seat)

    def _choose_from(self, decision: Decision) -> Refusal:
        keys = listing((option.key for option in decision.options), "or")
        return Refusal(f"{decision.prompt} Say {keys}, as in “{decision.example}”.")


class NameHome(SettingUp[D]):
    kind, stage, word = "dba.home", Stage.HOME, "home"
    cue = r"^(battle \d+ )?home( terrain)? \w+$"

    def put(self, fight: Fight, layout: Layout) -> tuple[str, Sequence[Option]]:
        return "What is your army's home terrain?", [Option(name, name) for name in TERRAINS]

    def read(self, state: D, decision: Decision, text: str) -> Answer:
        name = fold(self.words(state, decision, text)).removeprefix("terrain ")
        return Answer(picks=(find(name, TERRAINS, "home terrain"),))

    def take(self, fight: Fight, layout: Layout, answer: Answer) -> None:
        (layout.home,) = answer.picks


class ChooseFeatures(SettingUp[D]):
    kind, stage, word, shape = "dba.features", Stage.FEATURES, "terrain", Shape.COMPOSED
    # Two features make a choice of terrain, unless they are cards that are bid on somebody.
    cue = rf"^(battle \d+ )?terrain\b|(?!.* on )(\b({terrain.ANY_FEATURE})\b.*){{2}}"

    def put(self, fight: Fight, layout: Layout) -> tuple[str, Sequence[Option]]:
        home = fight.ground.home
        return (
            f"{home.name} terrain must have: {home.compulsory_words}. "
            f"Add 2 or 3 of: {home.optional_words}."
        ), ()

    def example(self, fight: Fight, options: Sequence[Option]) -> str:
        return ", ".join(fight.ground.plainest())

    def read(self, state: D, decision: Decision, text: str) -> Answer:
        if not (features := terrain.read_features(self.words(state, decision, text))):
            raise Refusal(f"Name the features, as in “{decision.example}”.")
        return choice_of(features)

    def compose(
        self, state: D, decision: Decision, draft: Answer, path: Sequence[str]
    ) -> Choice | Answer:
        if path:
            return choice_of([*_features(draft), *path])
        addable = self.fight(state, decision.battle).ground.addable(_features(draft))
        return Choice("Add a feature", tuple(Option(f, f.capitalize()) for f in addable))

    def itemise(self, state: D, decision: Decision, draft: Answer) -> list[str]:
        return _features(draft)

    def check(self, state: D, decision: Decision, answer: Answer) -> None:
        self.fight(state, decision.battle).ground.check(_features(answer))

    def default(self, state: D, decision: Decision) -> Answer:
        return choice_of(self.fight(state, decision.battle).ground.plainest())

    def describe(self, state: D, decision: Decision, answer: Answer) -> list[str]:
        return [terrain.spell(_features(answer)).capitalize()]

    def take(self, fight: Fight, layout: Layout, answer: Answer) -> None:
        layout.pieces = [Piece(feature) for feature in fight.ground.check(_features(answer))]


def choice_of(features: Sequence[str]) -> Answer:
    return Answer(lines=tuple(Line(feature, ()) for feature in features))


def _features(answer: Answer) -> list[str]:
    return [line.target for line in answer.lines]


class ChooseQuadrant(SettingUp[D]):
    kind, stage, word = "dba.quadrant", Stage.QUADRANT, "quadrant"
    cue = r"^(battle \d+ )?q(uad|uadrant)? ?\d"

    def put(self, fight: Fight, layout: Layout) -> tuple[str, Sequence[Option]]:
        piece = _in_hand(layout)
        prompt = f"The {piece.feature} rolled a {piece.die}, so you choose its quadrant."
        return prompt, [Option(str(quadrant), f"Quadrant {quadrant}") for quadrant in QUADRANTS]

    def take(self, fight: Fight, layout: Layout, answer: Answer) -> None:
        _in_hand(layout).quadrant = int(answer.picks[0])


class LayCourse(SettingUp[D]):
    kind, stage, word = "dba.course", Stage.COURSE, "lay"
    cue = r"^(battle \d+ )?lay (from |along )?\d"

    def put(self, fight: Fight, layout: Layout) -> tuple[str, Sequence[Option]]:
        piece = _in_hand(layout)
        prompt = f"The {piece.feature} is in quadrant {piece.quadrant}. Which way does it run?"
        return prompt, [Option(edge, piece.course(edge).capitalize()) for edge in piece.edges]

    def read(self, state: D, decision: Decision, text: str) -> Answer:
        words = fold(self.words(state, decision, text))
        labelled = (o.key for o in decision.options if words in (fold(o.label), fold(o.label)[5:]))
        return super().read(state, replace(decision, battle=0), next(labelled, words))

    def take(self, fight: Fight, layout: Layout, answer: Answer) -> None:
        (_in_hand(layout).edge,) = answer.picks


class ChooseEdge(SettingUp[D]):
    kind, stage, word = "dba.edge", Stage.EDGE, "edge"
    cue = r"^(battle \d+ )?edge \d"

    def put(self, fight: Fight, layout: Layout) -> tuple[str, Sequence[Option]]:
        road = " It must be one that the road crosses." if layout.open_edges != [*EDGES] else ""
        prompt = f"Choose your edge; {layout.chooser} gets the opposite one.{road}"
        return prompt, [Option(edge, f"Edge {edge}") for edge in layout.open_edges]

    def take(self, fight: Fight, layout: Layout, answer: Answer) -> None:
        (layout.edge,) = answer.picks


def _in_hand(layout: Layout) -> Piece:
    assert layout.in_hand
    return layout.in_hand
