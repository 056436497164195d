"""What a seat is asked, and what it answers."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from models.rules.refusal import Refusal

Seat: TypeAlias = str
"""A side in the game, by its name. The rules never learn who sits in it."""


class Shape(Enum):
    """Which controls can answer a decision."""

    PICK_ONE = auto()
    PICK_SEVERAL = auto()
    ORDER_LINES = auto()


class Pace(Enum):
    """Which clock a decision runs on."""

    ROUND = auto()
    TURN = auto()
    """A round's orders, where seats give them one after another."""
    SMALL = auto()
    BATTLE = auto()
    CONFIRMATION = auto()


@dataclass(frozen=True)
class Option:
    key: str
    label: str
    detail: str = ""


@dataclass(frozen=True)
class Line:
    """One order line: some options put against one target."""

    target: str
    picks: tuple[str, ...]


@dataclass(frozen=True)
class Answer:
    """Keys of a decision's options. An empty answer passes or declines."""

    picks: tuple[str, ...] = ()
    lines: tuple[Line, ...] = ()
    score: str = ""

    @property
    def declines(self) -> bool:
        return not self.picks and not self.lines


@dataclass(frozen=True, kw_only=True)
class Decision:
    """Something one seat has to decide now. Built from the public state, so it holds no secret."""

    seat: Seat
    topic: str
    """Its place in the game, such as `y2.bids`. Controls carry it: keep it short, with no `:`."""
    kind: str
    task: str
    """What the campaign is waiting for the seat to do: `choose a stake`."""
    prompt: str
    example: str
    """A typed answer that would be accepted."""
    shape: Shape
    options: tuple[Option, ...]
    targets: tuple[Option, ...] = ()
    submit: str = "Confirm"
    decline: str = ""
    """The label for an empty answer, if one is allowed."""
    pace: Pace = Pace.SMALL
    sealed: bool = False
    """Answers stay secret and replaceable until every open decision on the topic has one."""
    optional: bool = False
    """Open, but nobody is waiting for it."""
    battle: int = 0
    """The number of the battle that it is about, if any."""

    @property
    def key(self) -> tuple[str, Seat]:
        return self.topic, self.seat

    @property
    def address(self) -> str:
        """For the controls of a member who may answer for several seats."""
        return f"{self.topic}@{self.seat}"

    def check_shape(self, answer: Answer) -> None:
        """Refuse an answer that is empty, or too many, or not among the choices."""
        if answer.declines and not self.decline:
            raise Refusal(f"You can't pass on this: {self.seat} must {self.task}.")
        if self.shape is Shape.PICK_ONE and len(answer.picks) > 1:
            raise Refusal("Choose just one.")
        self.check_choices(answer)

    def check_choices(self, answer: Answer) -> None:
        if answer.picks if self.shape is Shape.ORDER_LINES else answer.lines:
            raise Refusal("That doesn't answer this question.")
        offered = {option.key for option in self.options}
        targets = {target.key for target in self.targets}
        groups = [answer.picks, *(line.picks for line in answer.lines)]
        if any(line.target not in targets for line in answer.lines) or any(
            len(offered.intersection(picks)) != len(picks) for picks in groups
        ):
            raise Refusal("That is not among the choices.")
