"""Reading a text piece by piece, and asking about a piece that could mean two things."""

import re
from collections.abc import Callable, Iterable
from copy import copy
from functools import cache
from typing import TypeVar

from models.rules.parsing.tokens import filler
from models.rules.parsing.words import listing, plain, quote
from models.rules.refusal import Refusal

T = TypeVar("T")

_LONGEST = 600  # so that a question with three readings still fits in a Discord message
_TAKEN = "\0"  # stands in for each letter read, so that the others keep their places
_FILLER = filler("at by from in is on time with -") - {"my"}  # “my time” is a zone unknown to us


class Ambiguous(Refusal):
    """A question, with the whole text written out again for each answer to it."""

    def __init__(self, question: str, readings: Iterable[str]) -> None:
        self.question = question
        self.readings = tuple(readings)
        choice = listing((f"“{reading}”" for reading in self.readings), "or")
        if len(self.readings) == 1:
            super().__init__(f"{question} Only {choice} would work. Send that if you mean it.")
        else:
            super().__init__(f"{question} Send it as {choice}.")


class Phrase:
    """A text from which each reader takes its part. Whatever is left must be accounted for."""

    def __init__(self, text: str) -> None:
        self.text = tidy(text)
        self._unread = self.text

    def peek(self, pattern: str, at: int | None = None) -> re.Match[str] | None:
        """Returns the first unread piece that fits, or the one that starts exactly `at` a place."""
        if at is None:
            return compiled(pattern).search(self._unread)
        return compiled(pattern).match(self._unread, at)

    def take(self, pattern: str, at: int | None = None) -> re.Match[str] | None:
        """Finds a piece as `peek` does, and marks it as read."""
        if found := self.peek(pattern, at):
            start, end = found.span()
            self._unread = self._unread[:start] + _TAKEN * (end - start) + self._unread[end:]
        return found

    def without(self, pattern: str) -> "Phrase":
        """Returns a copy in which every piece that fits counts as read."""
        rest = copy(self)
        rest._unread = compiled(pattern).sub(lambda found: _TAKEN * len(found[0]), self._unread)
        return rest

    def rest(self) -> tuple[int, int] | None:
        """Returns the span of the unread words, not counting filler such as "at"."""
        words = re.finditer(rf"[^\s,;.!?()@–—{_TAKEN}]+", self._unread)
        spans = [word.span() for word in words if word[0].lower() not in _FILLER]
        return (spans[0][0], spans[-1][1]) if spans else None

    def ambiguous(self, question: str, span: tuple[int, int], answers: Iterable[str]) -> Ambiguous:
        """Returns the question, with each answer put in the place of the doubtful piece."""
        before, after = self.text[: span[0]], self.text[span[1] :]
        return Ambiguous(question, (f"{before}{answer}{after}" for answer in answers))


def read_or_ask(text: str, read: Callable[[Phrase], T]) -> T:
    """Reads the text with `read`. A question never offers an answer that would be refused."""
    try:
        return read(Phrase(text))
    except Ambiguous as doubt:
        refusals = {reading: _refusal(reading, read) for reading in doubt.readings}
        if workable := [reading for reading, refusal in refusals.items() if not refusal]:
            raise Ambiguous(doubt.question, workable) from None
        raise Refusal(refusals[doubt.readings[0]]) from None


def _refusal(text: str, read: Callable[[Phrase], object]) -> str | None:
    try:
        read(Phrase(text))
    except Refusal as refusal:  # another doubt is no fault: it is asked about in its turn
        return None if isinstance(refusal, Ambiguous) else str(refusal)
    return None


def tidy(text: str) -> str:
    """Puts the text on one line, with plain spaces and digits, and no quotation marks around it."""
    if len(text) > _LONGEST:
        raise Refusal(f"{quote(text)} is too long for me to read. Keep it to a line or two.")
    return " ".join(plain(text).replace(_TAKEN, " ").split()).strip("\"“”„'‘’ ")


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """Compiles for ASCII only, so that every word and digit matched can be looked up."""
    return re.compile(pattern, re.IGNORECASE | re.ASCII)
