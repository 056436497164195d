"""Whatever is typed gives a sound value or a Refusal, and whatever is stored reads back."""

from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.rules.parsing.times.club_night import ClubNight, is_club_night, read_club_night
from models.rules.parsing.times.durations import read_duration
from models.rules.parsing.times.moments import read_moment
from models.rules.parsing.times.rhythm import Rhythm
from models.rules.parsing.times.zones import read_zone
from models.rules.refusal import Refusal

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

PIECES = (
    "every other|every 99 weeks|third|last|of the month|next|this|thu|Sundays|ſun|tonight|tomorrow|"
    "night|midnight|noon|at|7|٧|0|12am|7pm|01:30|24:00|3/4|0/0|29/2|31st|99th|March|14 March|"
    "24 and 31 Dec|0000-00-00|9999-12-31|2199-12-26|in|half|2 days|9999999w|from|except|and|,|"
    "bids close|before|London|IST|UTC+1|<t:0>|<t:99999999999:R>|\0"
)
jumbles = st.lists(st.sampled_from(PIECES.split("|")) | st.text(max_size=3), max_size=5)
openings = st.sampled_from(["", "7pm ", "Thursdays 7pm ", "every other Sunday 01:30 except "])
texts = st.text() | st.builds(lambda start, rest: start + " ".join(rest), openings, jumbles)
nows = st.integers(0, 10**9).map(lambda s: datetime(2020, 1, 1, tzinfo=UTC) + timedelta(seconds=s))
zones = st.sampled_from(["Europe/London", "America/New_York", "Australia/Lord_Howe"]).map(ZoneInfo)


@st.composite
def club_nights(draw):
    weekday = draw(st.integers(0, 6))
    places = tuple(sorted(draw(st.sets(st.sampled_from([-1, 1, 2, 3, 4])))))
    weeks = 1 if places else draw(st.integers(1, 12))
    earliest = draw(st.dates(date(2000, 1, 1), date(2050, 1, 1)))
    start = next(Rhythm(weekday, places=places).days_from(earliest))
    rhythm = Rhythm(weekday, weeks, places, start)
    skipped = draw(st.frozensets(st.sampled_from(list(islice(rhythm.days_from(start), 20)))))
    at = time(draw(st.integers(0, 23)), draw(st.integers(0, 59)))
    minutes = draw(st.integers(0, 525600) | st.integers(0, 9).map(lambda days: days * 1440))
    return ClubNight(rhythm, at, draw(zones), timedelta(minutes=minutes), skipped)


@seeded
@given(texts, nows, zones | st.none())
def test_any_text_gives_a_value_or_a_refusal(text, now, zone):
    is_club_night(text)
    with suppress(Refusal):
        assert timedelta(minutes=1) <= read_duration(text) <= timedelta(days=365)
    with suppress(Refusal):
        read_zone(text)
    with suppress(Refusal):
        assert now < read_moment(text, now, zone) <= now + timedelta(days=367)
    with suppress(Refusal):
        assert read_club_night(text, now, zone).next_deadline(now) > now


@seeded
@given(club_nights(), nows, zones | st.none())
def test_a_stored_club_night_reads_back(night, now, zone):
    assert "=" not in str(night)
    assert read_club_night(str(night), now, zone) == night


@seeded
@given(club_nights(), nows)
def test_no_deadline_is_missed_or_met_twice(night, now):
    deadline = night.next_deadline(now)
    assert night.next_deadline(deadline - timedelta(seconds=1)) == deadline
    assert now < deadline < night.next_deadline(deadline)


@pytest.mark.parametrize("quoted", ['"{}"', "“{}”", "'{}'", "„{}“", '" {} "'])
def test_quotation_marks_around_a_time_make_no_difference(quoted):
    now, zone = datetime(2026, 1, 1, tzinfo=UTC), ZoneInfo("Europe/London")
    night = "every Thursday 7pm Europe/London"
    assert read_club_night(quoted.format(night), now, None) == read_club_night(night, now, None)
    assert read_moment(quoted.format("Friday 6pm"), now, zone) == now + timedelta(days=1, hours=18)
    assert read_duration(quoted.format("48h")) == timedelta(hours=48)
    assert read_zone(quoted.format("Europe/London")) == zone
