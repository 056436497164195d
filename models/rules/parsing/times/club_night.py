"""Deadlines that follow a club's nights: "every second Thursday 19:00 Europe/London"."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from enum import Enum, auto
from functools import lru_cache
from zoneinfo import ZoneInfo

from models.rules.parsing.times import days
from models.rules.parsing.times.clock import spell_time, take_time
from models.rules.parsing.times.days import AND, WEEKDAY, coming, spell_date
from models.rules.parsing.times.durations import DAY, WEEK, read_duration, spell
from models.rules.parsing.times.phrase import Phrase, compiled, read_or_ask
from models.rules.parsing.times.rhythm import Rhythm, take_rhythm
from models.rules.parsing.times.zones import required, take_zone
from models.rules.parsing.words import fold, listing, quote
from models.rules.refusal import Refusal

LENGTH = timedelta(hours=8)
"""How long after its start a club night is taken to be over."""

_EARLIEST_GAME = timedelta(hours=2)  # before a night's start
_LATEST_PAIRING = timedelta(hours=1)  # after it: any later, and it follows a game of that night
_ANY_TIME = datetime(2000, 1, 1, tzinfo=UTC)  # a stored club night reads the same whenever it is
_NAMED = (
    r"(?:(?:at|on|for) )?(?:the )?(?:this |coming |(?P<next>next |following ))*club ?night"
    r"(?P<after> after(?: next| that| this)?)?"
)
_EXAMPLE = "every other Thursday 7pm London, orders close 2 days before, except 24 December"
_MOST_SKIPPED = 20  # keeps the stored text short enough to be read back

_SIGNS = rf"\b(?:{WEEKDAY}s?|club|nights?|(?:fortnight|week|month)ly|alternate|other|the month)\b"
_CLOSING = (
    r"\b(?:(?:bids?|bidding|orders?) (?:are )?)?(?:clos(?:es?|ing)|due|deadline(?: is)?) "
    r"(?:at the start(?: of the night)?|(?P<notice>[^,;]{1,40}?) (?:before(?:hand)?|earlier))\b"
)
_STARTS = r"\b(?:start(?:ing|s)?|begin(?:ning|s)?|from)\b:? "
_STARTING_TIME = rf"{_STARTS}(?:(?:at|from) )?(?=\0)"  # "from 7pm", once the 7pm is read
_STARTING_DAY = rf"{_STARTS}(?:(?:on|from) )?"
_SKIPPING = r"\b(?:skip(?:ping|s)?|except|excluding|(?:but )?not)\b:? (?:(?:on|for) )?"


@dataclass(frozen=True)
class ClubNight:
    """When a club meets, and how long before each night the orders close."""

    rhythm: Rhythm
    at: time
    zone: ZoneInfo
    notice: timedelta = timedelta()
    skipped: frozenset[date] = frozenset()

    def next_night(self, after: datetime) -> datetime:
        """The start of the first night strictly after, in UTC."""
        return next(night for night in self._before_nights(after, timedelta()) if night > after)

    def next_night_to_play(self, now: datetime) -> datetime:
        """The start of the first night at which a new battle could be fought: it may have begun."""
        return self.next_night(now - _LATEST_PAIRING)

    def night_of(self, moment: datetime) -> datetime | None:
        """The start of the night of which a game at that moment is a part, if there is one."""
        start = self.next_night(moment - LENGTH)
        return start if start - _EARLIEST_GAME <= moment else None

    def night_on(self, day: date) -> datetime | None:
        start = self.next_night(datetime.combine(day - DAY, time.max, self.zone))
        return start if self.day_of(start) == day else None

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def next_deadline(self, after: datetime) -> datetime:
        """The first deadline strictly after, in UTC."""
        return next(close for close in self._before_nights(after, self.notice) if close > after)

    def _before_nights(self, since: datetime, notice: timedelta) -> Iterator[datetime]:
        # Whole days go by the calendar, so 19:00 stays 19:00 when the clocks change. Hours don't.
        early, hours = (timedelta(), notice) if notice % DAY else (notice, timedelta())
        for day in self.rhythm.days_from((since + notice).astimezone(self.zone).date() - DAY):
            if day not in self.skipped:
                # Nobody is here to ask: a skipped time runs an hour late, a repeated one is first.
                yield datetime.combine(day - early, self.at, self.zone).astimezone(UTC) - hours

    def in_words(self) -> str:
        """One sentence, with no full stop."""
        return f"Club night is {self.when()}, and {self.closing()}"

    def when(self) -> str:
        return f"{self.rhythm} at {spell_time(self.at)} ({self.zone.key}){self._exceptions()}"

    def __str__(self) -> str:
        """The text to store. It leaves nothing to the day or the zone in which it is read back."""
        start = f", starting {spell_date(self.rhythm.start)}" if self.rhythm.start else ""
        nights = f"{self.rhythm} at {spell_time(self.at)} {self.zone.key}{start}"
        return f"{nights}{self._exceptions()}, {self.closing()}"

    def _exceptions(self) -> str:
        return f", except {listing(map(spell_date, sorted(self.skipped)))}" if self.skipped else ""

    def closing(self) -> str:
        return f"orders close {f'{spell(self.notice)} before' if self.notice else 'at the start'}"


class NightMeant(Enum):
    """Which club night somebody names as a time."""

    COMING = auto()
    NEXT = auto()
    AFTER_NEXT = auto()


def night_meant(text: str) -> NightMeant | None:
    """Reads a text such as “next club night”, or returns None if it is anything else."""
    if not (named := compiled(_NAMED).fullmatch(fold(text))):
        return None
    if named["after"]:
        return NightMeant.AFTER_NEXT
    return NightMeant.NEXT if named["next"] else NightMeant.COMING


@lru_cache(maxsize=256)
def stored_club_night(text: str) -> ClubNight:
    """Reads back a club night's `str`."""
    return read_club_night(text, _ANY_TIME, None)


def is_club_night(text: str) -> bool:
    """Whether the text is meant as a club night, however badly, and not as a duration."""
    return bool(compiled(rf"{_SIGNS}|\d ?[ap]m\b|^every .*\d:\d\d").search(text.strip()))


def read_club_night(text: str, now: datetime, zone: ZoneInfo | None) -> ClubNight:
    """The club night meant. A zone named in the text wins over the one given."""
    return read_or_ask(text, lambda phrase: _club_night(phrase, now, zone))


def _club_night(phrase: Phrase, now: datetime, zone: ZoneInfo | None) -> ClubNight:
    notice = _take_notice(phrase)
    phrase.take(r"\b(?:club nights?|we meet)\b:?")
    at, rhythm = take_time(phrase), take_rhythm(phrase)
    if at is None or not rhythm:
        lack = "what time it starts" if rhythm else "which day of the week it is"
        raise Refusal(f"{quote(phrase.text)} doesn't say {lack}. Write it like “{_EXAMPLE}”.")
    phrase.take(_STARTING_TIME)
    starting = phrase.take(_STARTING_DAY)
    skipping = list(iter(lambda: phrase.take(_SKIPPING), None))
    zone = required(take_zone(days.without_days(phrase), _EXAMPLE) or zone)
    today = now.astimezone(zone).date()

    if starting:
        start = _take_start(phrase, today, starting.end())
        _check_meets(replace(rhythm, weeks=1), start)  # the weeks can count from any Thursday
        rhythm = replace(rhythm, start=start)
    elif rhythm.weeks > 1:
        start = coming(rhythm.weekday, today)
        over = datetime.combine(start, at, zone).astimezone(UTC) <= now
        rhythm = replace(rhythm, start=start + WEEK if over else start)
    skipped = [day for word in skipping for day in _take_skipped(phrase, today, word.end())]
    take_zone(phrase, _EXAMPLE)  # refuses a date that is neither a start nor a skip
    if len(skipped) > _MOST_SKIPPED:
        raise Refusal(f"I can skip up to {_MOST_SKIPPED} nights. Add the later ones another time.")
    for day in skipped:
        _check_meets(rhythm, day)
    return ClubNight(rhythm, at, zone, notice, frozenset(skipped))


def _take_notice(phrase: Phrase) -> timedelta:
    closing = phrase.take(_CLOSING)
    if not closing or not closing["notice"]:
        return timedelta()
    notice = closing["notice"].lower().removeprefix("the ")
    return DAY if notice in {"night", "evening"} else read_duration(notice)


def _take_start(phrase: Phrase, today: date, at: int) -> date:
    dated = days.take_date(phrase, today, at)
    if start := dated[0] if dated else days.take_named_day(phrase, today, at):
        return start
    raise Refusal("Give the first night as a date, such as “starting 15 January”.")


def _take_skipped(phrase: Phrase, today: date, at: int) -> list[date]:
    dates = []
    while dated := days.take_date(phrase, today, at):
        day, end = dated
        dates.append(day)
        joint = phrase.take(f"{AND}| ", end)
        at = joint.end() if joint else end
    if not dates:
        raise Refusal("Give the nights to skip as dates, such as “except 24 and 31 December”.")
    return dates


def _check_meets(rhythm: Rhythm, day: date) -> None:
    nearest = rhythm.nearest(day)
    if nearest != day:
        raise Refusal(
            f"{spell_date(day)} isn't a club night. The nearest is {spell_date(nearest)}."
        )
