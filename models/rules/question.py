"""One kind of decision, with all that the rules say about it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import ClassVar, Generic

from models.rules.decisions import Answer, Decision, Seat
from models.rules.state import S, Step
from models.rules.words import fold

_DECLINING = {"pass", "decline", "no", "none", "nothing", "skip", "no thanks", "no bid", "no bids"}


class Question(ABC, Generic[S]):
    """The methods stand in the order of their use: ask, read, check, default, apply."""

    kind: ClassVar[str]
    cue: ClassVar[str]
    """A pattern that finds such an answer in folded text, to know one sent at the wrong time."""
    not_now: ClassVar[str]
    """What its sender is then told."""
    standing_order: ClassVar[str] = ""
    """The default in words, if a player may choose always to take it."""

    @abstractmethod
    def ask(self, state: S) -> Iterator[Decision]:
        """The decisions of this kind that are open."""

    @abstractmethod
    def read(self, state: S, decision: Decision, text: str) -> Answer:
        """The answer that the text spells, legal or not."""

    def check(self, state: S, decision: Decision, answer: Answer) -> None:
        """Refuse an answer that breaks a rule. Without this, any of the options is legal."""

    def default(self, state: S, decision: Decision) -> Answer | None:
        """What a silent seat is taken to answer, or None if it has to be waited for."""
        return Answer()

    def describe(self, state: S, decision: Decision, answer: Answer) -> list[str]:
        """The answer in words, for a receipt."""
        chosen = [option.label for option in decision.options if option.key in answer.picks]
        return [", ".join(chosen) or decision.decline]

    @abstractmethod
    def apply(self, step: Step[S], decision: Decision, answers: Mapping[Seat, Answer]) -> None:
        """Carry out checked answers: one, or all that are sealed on the decision's topic."""


def declines(decision: Decision, text: str) -> bool:
    """Whether the text is a plain pass, or the words on the decision's own decline button."""
    words = fold(text).removeprefix("i ")
    return bool(words) and (words in _DECLINING or words == fold(decision.decline))
