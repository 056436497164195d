"""Which days a club meets: "every other Thursday", "the last Friday of the month"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime

from dateutil import rrule

from models.rules.parsing.numbers import ORDINALS
from models.rules.parsing.times.days import AND, WEEKDAY, WEEKDAYS, coming, weekday_of
from models.rules.parsing.times.durations import WEEK, read_duration
from models.rules.parsing.times.phrase import Phrase, compiled
from models.rules.parsing.words import listing, ordinal
from models.rules.refusal import Refusal

_MOST_WEEKS = 12
_PLACES = {word: place for word, place in ORDINALS.items() if place <= 4} | {"last": -1}
_SPELLINGS = _PLACES | {ordinal(place): place for place in range(1, 5)}
_PLACE = rf"\b(?:{'|'.join(_SPELLINGS)})\b"
_DAY = rf"(?P<weekday>{WEEKDAY})(?:['’]?s)?\b"
_IN_MONTH = rf"(?P<every>\b(?:every|each) )?(?P<places>{_PLACE}(?:{AND}(?:the )?{_PLACE})*) {_DAY}"
_MONTHLY = r"\b(?:(?:(?:of|in) (?:the|each|every|a)|each|every) month|monthly)\b"
_FORTNIGHTLY = (
    r"\b(?:(?:every (?:other|alternate)|alternat(?:e|ing))(?: weeks?)?|every (?:second|2nd) week"
    r"|(?:every|each|once a) fortnight|fortnightly|bi-?weekly)\b"
)


@dataclass(frozen=True)
class Rhythm:
    """One weekday, either every so many weeks or at certain places in the month."""

    weekday: int
    weeks: int = 1
    places: tuple[int, ...] = ()  # 1 for the first in the month, -1 for the last
    start: date | None = None  # no night comes before it, and the weeks count from it

    def days_from(self, earliest: date) -> Iterator[date]:
        """Yields every day that the club meets, counting the earliest day itself."""
        earliest = max(earliest, self.start or earliest)
        if self.places:
            days = [rrule.weekday(self.weekday, place) for place in self.places]
            rule = rrule.rrule(rrule.MONTHLY, earliest, byweekday=days)
        else:
            # rrule walks from its first day, so the weeks gone by are jumped over for it.
            start = coming(self.weekday, self.start or earliest)
            first = earliest + (start - earliest) % (self.weeks * WEEK)
            rule = rrule.rrule(rrule.WEEKLY, first, interval=self.weeks)
        return map(datetime.date, rule)

    def nearest(self, day: date) -> date:
        """Returns the day itself if the club meets then, or else the closest day that it does."""
        after = next(self.days_from(day))
        if after == day:
            return day
        return next(self.days_from(day - (after - day)))

    def __str__(self) -> str:
        day = WEEKDAYS[self.weekday]
        if self.places:
            places = listing(name for name, place in _PLACES.items() if place in self.places)
            return f"the {places} {day} of the month"
        usual = {1: f"every {day}", 2: f"every other {day}"}
        return usual.get(self.weeks, f"every {self.weeks} weeks on {day}")


def take_rhythm(phrase: Phrase) -> Rhythm | None:
    """Takes the rhythm in the phrase, with no start as yet. A weekday alone is weekly."""
    if found := phrase.take(_IN_MONTH):
        return _by_place(found, phrase)
    weeks = _take_weeks(phrase)
    found = phrase.take(rf"\b{_DAY}")
    if not found:
        return None
    if phrase.peek(rf"{AND}{_DAY}", found.end()):
        raise Refusal("I can follow one club night a week. Name one day, such as every Thursday.")
    return Rhythm(weekday_of(found["weekday"]), weeks or 1)


def _take_weeks(phrase: Phrase) -> int | None:
    every = r"\b(?:(?:every|each)(?: week)?|weekly|once a week)\b"
    if phrase.take(_FORTNIGHTLY):
        phrase.take(every)  # "fortnightly, every Thursday"
        return 2
    if found := phrase.take(r"\bevery (\d{1,3} ?weeks?|[a-z]+ weeks)\b"):
        weeks = read_duration(found[1]) // WEEK
        if not 1 <= weeks <= _MOST_WEEKS:
            raise Refusal(f"Club nights can be from 1 to {_MOST_WEEKS} weeks apart.")
        return weeks
    return 1 if phrase.take(every) else None


def _by_place(found: re.Match[str], phrase: Phrase) -> Rhythm:
    weekday = weekday_of(found["weekday"])
    places = sorted(
        {_SPELLINGS[word] for word in compiled(_PLACE).findall(found["places"].lower())}
    )
    in_month = Rhythm(weekday, places=tuple(places))
    if phrase.take(_MONTHLY) or places not in ([2], [3], [4]):
        return in_month
    by_weeks = Rhythm(weekday, weeks=places[0])
    if found["every"] and by_weeks.weeks == 2:  # "every second Thursday" is how clubs say it
        return by_weeks
    question = f"Is that every {by_weeks.weeks} weeks, or once a month?"
    raise phrase.ambiguous(question, found.span(), [str(by_weeks), str(in_month)])
