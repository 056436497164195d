"""Which of a seat's battles a text is about, and how to word a text so that it says which."""

import re
from collections.abc import Sequence

from models.rules.core.decisions import Decision, Seat
from models.rules.core.state import State
from models.rules.refusal import Misaddressed, Unclear

NUMBERED = re.compile(r"(?i)\s*battle\s*#?([0-9]{1,6})\s*[:,.]?(?!\s*-)")
# A name as a side of a result, and not as in “won, and then went off with Bob”.
_AS_A_SIDE = re.compile(
    r"(?i)\b(?:beats?|defeated|against|vs?|play(?:ed)?"
    r"|(?:los[st]|loses|dr[ae]w|drawn|tied|game)(?: [0-9][\w ]{0,4}\W[\w ]{1,5})? (?:to|with))"
    r"\.? (?=(\w+))"
    r"|\b(\w+)(?= (?:and (?:i|me)\b|[0-9]|won|wins|lost|loses|drew|tied|beat|defeated))"
)


def _open_battles(state: State, seat: Seat) -> list[int]:
    return [b.number for b in state.battles.values() if seat in b.sides and not b.authority]


def addressed(state: State, seat: Seat, battle: int, text: str) -> str:
    """Returns the text as the seat has to send it: with the battle's number, if it has several."""
    has_several = state.has_fixtures or len(_open_battles(state, seat)) > 1
    return f"battle {battle}: {text}" if has_several else text


def fixtures_meant(
    state: State, own: Sequence[Decision], text: str, default: int | None = None
) -> list[Decision]:
    """Keeps, of each kind of a seat's decisions, the one for the fixture that a text means.

    That is the one that it numbers or whose opponent it names, or the default, or else the first.
    """
    numbered, others = NUMBERED.search(text), set(state.seats) - {d.seat for d in own}
    opponents = [name for found in _AS_A_SIDE.findall(text) for name in found if name in others]
    fixtures = sorted((d for d in own if d.battle), key=lambda d: state.precedence(d.battle))
    if numbered:
        fixtures = [d for d in fixtures if d.battle == int(numbered[1])] or fixtures
    elif opponents:
        fixtures = [d for d in fixtures if opponents[0] in state.battles[d.battle].sides]
    elif default:
        fixtures = [d for d in fixtures if d.battle == default] or fixtures
    first = {decision.kind: decision.battle for decision in reversed(fixtures)}
    return [d for d in own if not d.battle or first.get(d.kind) == d.battle]


def about(state: State, decision: Decision, text: str) -> str:
    """Strips the “battle 2:” that a seat with several battles open has to give."""
    if named := NUMBERED.match(text):
        if int(named[1]) != decision.battle:
            raise Misaddressed(f"That can't be given for battle {named[1]} now. See /battle list.")
        return text[named.end() :]
    if not state.has_fixtures and len(own := _open_battles(state, decision.seat)) > 1:
        raise Unclear(
            f"You have {len(own)} battles open. Use the buttons of the one that you mean, or "
            f"say which: “battle {decision.battle}: {text.strip()[:60]}”.",
            (f"battle {number}: {text.strip()}" for number in own),
        )
    return text
