"""The optional decisions that every DBA battle has, whichever system called it."""

from collections.abc import Callable

from models.rules.battle.briefing import Briefing
from models.rules.question import Question
from models.rules.state import S


def questions(briefing: Callable[[S, int], Briefing | None]) -> tuple[Question[S], ...]:
    return ()
