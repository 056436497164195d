"""Purchases and placements as people type them. Whether they are legal is checked elsewhere."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from models.rules.decisions import Line
from models.rules.dyo.hexes import Hex, run_between
from models.rules.dyo.pieces import WATERWAYS, so_many
from models.rules.dyo.vocabulary import Sort, Word, words
from models.rules.refusal import Refusal
from models.rules.words import listing, quote

_SUM = re.compile(r"(?i)(?:=|total:?)\s*[0-9]+\s*(?:points|pts)?|[0-9]+\s*(?:points|pts)\b")
_NOT_WHOLE = re.compile(r"(?<!\w)[-−][0-9]+|[0-9]+[./][0-9]+")


@dataclass(frozen=True)
class Spot:
    """A hex in an order line, with what was said of the tile for it."""

    at: Hex
    ways: tuple[str, ...] = ()
    face: str = ""
    """In a stream: straight or curved."""

    @property
    def picks(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.at, self.face, *self.ways)))


def spots(line: Line) -> list[Spot]:
    """The reverse of `Spot.picks`."""
    found: list[Spot] = []
    for pick in line.picks:
        if pick[-1].isdecimal():
            found.append(Spot(pick))
        elif pick in WATERWAYS:
            found[-1] = replace(found[-1], face=pick)
        else:
            found[-1] = replace(found[-1], ways=(*found[-1].ways, pick))
    return found


def read_purchase(text: str, expected: tuple[str, ...], example: str) -> dict[str, int]:
    """`8 infantry, a general`, `8INF 2ART`, `infantry x8`."""
    if odd := _NOT_WHOLE.search(text):
        raise Refusal(f"{quote(odd[0])} is not a number that you can buy. Try “{example}”.")
    bought: Counter[str] = Counter()
    for clause in re.split(r"(?i)[,;+&\n]|\band\b", _SUM.sub(" ", text)):
        said = words(clause, expected, hexes=False)
        shape = "".join("n" if word.sort is Sort.NUMBER else "p" for word in said)
        if re.fullmatch("(pn)+", shape):
            said.reverse()
        elif not re.fullmatch("p*|n(pn?)*p", shape):
            raise Refusal(f"I can't tell how many of what in {quote(clause)}. Try “{example}”.")
        number = 1
        for word in said:
            if word.sort is Sort.NUMBER:
                number = int(word.meaning)
            else:
                bought[word.meaning] += number
                number = 1
    if not bought:
        raise Refusal(f"Say what you buy, as in “{example}”.")
    return {piece: number for piece, number in bought.items() if number}


def read_placements(text: str, expected: tuple[str, ...], example: str) -> list[tuple[str, Spot]]:
    """`woods C4 D4; fence at E6 facing N`, `B2-E2 infantry`. A piece not named is left empty."""
    placements = [
        placement
        for clause in re.split(r"[;\n]", text)
        for placement in _clause(words(clause, expected, hexes=True), example)
    ]
    if not placements:
        raise Refusal(f"Say what goes where, as in “{example}”.")
    return placements


def _clause(said: Sequence[Word], example: str) -> Iterator[tuple[str, Spot]]:
    """Pieces and hexes come in turn, and whichever is first is first throughout."""
    runs = [list(run) for _, run in groupby(_tidied(said), key=_is_what)]
    for start in range(0, len(runs), 2):
        pair = [word for run in runs[start : start + 2] for word in run]
        pieces = [word.meaning for word in pair if word.sort is Sort.PIECE]
        where = _spots([word for word in pair if not _is_what(word)])
        if not where:
            raise Refusal(f"Say which hex {listing(pieces) or 'that'} is for, as in “{example}”.")
        for word in pair:
            if word.sort is Sort.NUMBER and int(word.meaning) != len(where):
                what = so_many(int(word.meaning), pieces[0]) if pieces else word.meaning
                hexes = listing(spot.at for spot in where)
                raise Refusal(f"You wrote {what}, but named {hexes}. Name one hex for each.")
        yield from ((piece, spot) for piece in pieces or [""] for spot in where)


def _is_what(word: Word) -> bool:
    return word.sort in (Sort.PIECE, Sort.NUMBER)


def _tidied(said: Sequence[Word]) -> list[Word]:
    """A way goes with the hex before it, or else the first; and “to” counts only after a hex."""
    tidy: list[Word] = []
    early: list[Word] = []
    for word in said:
        places = [place for place, kept in enumerate(tidy) if kept.sort in (Sort.HEX, Sort.WAY)]
        if word.sort is Sort.WAY and not places:
            early.append(word)
        elif word.sort is Sort.WAY:
            tidy.insert(places[-1] + 1, word)
        elif word.sort is Sort.HEX:
            tidy, early = [*tidy, word, *early], []
        elif word.sort is not Sort.TO or places[-1:] == [len(tidy) - 1]:
            tidy.append(word)
    return tidy


def _spots(said: Sequence[Word]) -> list[Spot]:
    found: list[Spot] = []
    for before, word in zip([None, *said], said, strict=False):
        if word.sort is Sort.WAY:
            found[-1] = replace(found[-1], ways=(*found[-1].ways, word.meaning))
        elif word.sort is Sort.HEX and before and before.sort is Sort.TO:
            found += map(Spot, run_between(found[-1].at, word.meaning))
        elif word.sort is Sort.HEX:
            found.append(Spot(word.meaning))
    return found
