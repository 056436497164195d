"""A battle, how far its report has come, and the events on the way."""

from dataclasses import dataclass
from enum import StrEnum, auto

from models.rules.battle.score import Tally
from models.rules.decisions import Seat
from models.rules.events import Event


class Ruling(StrEnum):
    """What an organiser may decide."""

    ATTACKER_WON = auto()
    DEFENDER_WON = auto()
    DRAW = auto()
    ATTACKER_FORFEITS = auto()
    DEFENDER_FORFEITS = auto()
    VOID = auto()


class Authority(StrEnum):
    """What made a result final."""

    CONFIRMED = auto()
    UNDISPUTED = auto()
    SETTLED = auto()
    FORFEIT = auto()
    VOIDED = auto()
    ROLLED = auto()


@dataclass(frozen=True)
class Result:
    winner: Seat | None
    score: dict[Seat, Tally] | None = None
    """The winner's tally first, or in a draw the reporter's."""

    @property
    def score_line(self) -> str:
        return "–".join(str(tally) for tally in (self.score or {}).values())

    def warning(self) -> str:
        """T8: a score that doesn't bear the result out is taken, but pointed out."""
        if not self.score:
            return ""
        first, second = self.score.values()
        if self.winner and not first.beats(second):
            return "That score is not a DBA win (4 points and a lead). Fine if it was conceded."
        if not self.winner and (first.beats(second) or second.beats(first)):
            return "That score would be a DBA win (4 points and a lead), not a draw."
        return ""


@dataclass(frozen=True)
class Battle:
    number: int
    attacker: Seat
    defender: Seat
    result: Result | None = None
    """The standing report, or the final result once there is an `authority`."""
    reporter: Seat | None = None
    reports: int = 0
    disputed: bool = False
    authority: Authority | None = None

    @property
    def sides(self) -> tuple[Seat, Seat]:
        return self.attacker, self.defender

    @property
    def winner_claimed(self) -> Seat | None:
        return self.result.winner if self.result else None

    @property
    def winner(self) -> Seat | None:
        return self.winner_claimed if self.authority else None

    @property
    def report_topic(self) -> str:
        return f"b{self.number}.report"

    @property
    def confirm_topic(self) -> str:
        """It counts the reports, so that a button for an amended one confirms nothing."""
        return f"b{self.number}.confirm{self.reports}"

    def opponent(self, seat: Seat) -> Seat:
        return self.defender if seat == self.attacker else self.attacker


@dataclass(frozen=True)
class BattleNews(Event):
    """A base for events that change a battle's record."""

    battle: Battle


@dataclass(frozen=True)
class BattleCalled(BattleNews):
    """A base for each system's briefing."""

    worth: int
    """The points that it is fought for."""


@dataclass(frozen=True)
class Reported(BattleNews, kind="battle.reported"):
    pass


@dataclass(frozen=True)
class Disputed(BattleNews, kind="battle.disputed"):
    by: Seat


@dataclass(frozen=True)
class Decided(BattleNews, kind="battle.decided"):
    dice: dict[Seat, int] | None = None
