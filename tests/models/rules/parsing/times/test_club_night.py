from datetime import UTC, datetime
from zoneinfo import ZoneInfo, available_timezones

import pytest

from models.rules.parsing.times.club_night import is_club_night, read_club_night
from models.rules.parsing.times.phrase import Ambiguous
from models.rules.refusal import Refusal

LONDON = ZoneInfo("Europe/London")
MONDAY_NOON = datetime(2026, 1, 5, 12, tzinfo=UTC)


def read(text, now=MONDAY_NOON):
    assert is_club_night(text)
    night = read_club_night(text, now, LONDON)
    assert read_club_night(str(night), datetime(2040, 6, 1, tzinfo=UTC), None) == night
    return night


def following(step, after=MONDAY_NOON, form="%d %b"):
    return ", ".join(f"{(after := step(after)):{form}}" for _ in range(3))


@pytest.mark.parametrize(
    ("text", "nights"),
    [
        ("every Thursday 7pm London", "08 Jan, 15 Jan, 22 Jan"),
        ("Thursdays at 19:00", "08 Jan, 15 Jan, 22 Jan"),
        ("Thursday 19:00", "08 Jan, 15 Jan, 22 Jan"),
        ("7pm Thu, once a week", "08 Jan, 15 Jan, 22 Jan"),
        ("Thursday evenings 7-10pm, from 15 January", "15 Jan, 22 Jan, 29 Jan"),
        ("we meet on Thursday’s at 7pm", "08 Jan, 15 Jan, 22 Jan"),
        ("Thursday nights weekly, starting at 7", "08 Jan, 15 Jan, 22 Jan"),
        ("every Thursday from 7pm from 22 January", "22 Jan, 29 Jan, 05 Feb"),
        ("every second Thursday 19:00", "08 Jan, 22 Jan, 05 Feb"),
        ("alternate Thursdays 7pm", "08 Jan, 22 Jan, 05 Feb"),
        ("fortnightly on Thursday 7pm starting Thu 15 January", "15 Jan, 29 Jan, 12 Feb"),
        ("every other Thursday 7pm from 18 December", "15 Jan, 29 Jan, 12 Feb"),
        ("every other Thursday 7pm from 2000-01-06", "15 Jan, 29 Jan, 12 Feb"),
        ("every 3 weeks on Monday 7pm", "05 Jan, 26 Jan, 16 Feb"),
        ("every three weeks on Monday 10am", "12 Jan, 02 Feb, 23 Feb"),
        ("first Thursday of the month 7pm", "05 Feb, 05 Mar, 02 Apr"),
        ("every second Thursday of the month 7pm", "08 Jan, 12 Feb, 12 Mar"),
        ("last Thursday of each month 7pm", "29 Jan, 26 Feb, 26 Mar"),
        ("1st & 3rd Thursdays 7pm", "15 Jan, 05 Feb, 19 Feb"),
        ("fourth and last Thursday of the month 7pm", "22 Jan, 29 Jan, 26 Feb"),
        ("Thursdays 7pm skip 8 January, Jan 22 and 2026-01-29", "15 Jan, 05 Feb, 12 Feb"),
        ("Thursdays 7pm except 8, 15 and 29 January", "22 Jan, 05 Feb, 12 Feb"),
        ("Thursdays 7pm except January 8, 22 January", "15 Jan, 29 Jan, 05 Feb"),
        ("every other Thursday 7pm, not 22/1, not 19/2", "08 Jan, 05 Feb, 05 Mar"),
    ],
)
def test_the_nights_fall_as_typed(text, nights):
    night = read(text)
    assert following(night.next_night) == following(night.next_deadline) == nights


@pytest.mark.parametrize(
    ("text", "after", "deadlines"),
    [
        # The clocks change between the middle deadline and its night.
        ("London, bids close two days before", "03-20", "21 19:00, 28 19:00, 04 18:00"),
        ("London, bids close two days before", "10-16", "17 18:00, 24 18:00, 31 19:00"),
        ("New York, orders close 2 days before", "02-27", "01 00:00, 08 00:00, 14 23:00"),
        ("New York, orders close 2 days before", "10-23", "24 23:00, 31 23:00, 08 00:00"),
        ("Sydney, orders close 2 days before", "03-27", "28 08:00, 04 08:00, 11 09:00"),
        ("Sydney, orders close 2 days before", "09-25", "26 09:00, 03 09:00, 10 08:00"),
        ("orders close 47 hours before", "03-20", "21 20:00, 28 19:00, 04 19:00"),
        ("orders due the night before, not 30 March", "03-20", "22 19:00, 05 18:00, 12 18:00"),
        ("orders close 10 days before", "03-21", "27 19:00, 03 18:00, 10 18:00"),
    ],
)
def test_deadlines_keep_to_the_clubs_clock(text, after, deadlines):
    night = read(f"every Monday 7pm {text}")
    start = datetime.fromisoformat(f"2026-{after}T00:00Z")
    assert following(night.next_deadline, start, "%d %H:%M") == deadlines


@pytest.mark.parametrize(
    ("after", "nights"),
    [("03-21", "22 01:30, 29 01:30, 05 00:30"), ("10-17", "18 00:30, 25 00:30, 01 01:30")],
)
def test_a_night_in_the_hour_when_the_clocks_change_happens_once(after, nights):
    start = datetime.fromisoformat(f"2026-{after}T00:00Z")
    assert following(read("Sundays 01:30").next_night, start, "%d %H:%M") == nights


def test_it_is_said_and_stored_in_plain_words():
    night = read(
        "every second Thursday 19:00 Europe/London, bids close two days before, skip 2 Apr"
    )
    assert night.in_words() == (
        "Club night is every other Thursday at 19:00 (Europe/London), except 2 April 2026, "
        "and orders close 2 days before"
    )
    assert str(night) == (
        "every other Thursday at 19:00 Europe/London, starting 8 January 2026, "
        "except 2 April 2026, orders close 2 days before"
    )


def test_every_zone_survives_being_stored():
    for key in ["UTC", *sorted(key for key in available_timezones() if "/" in key)]:
        assert read(f"Thursdays 7pm {key}").zone.key == key


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("Thursdays at 7", ["Thursdays at 7am", "Thursdays at 7pm"]),
        ("Thursdays 7pm not 2/4", ["Thursdays 7pm not 2 April"]),
        (
            "every third Thursday 7pm",
            ["every 3 weeks on Thursday 7pm", "the third Thursday of the month 7pm"],
        ),
        (
            "Thursdays 7pm from 3/12",
            ["Thursdays 7pm from 3 December", "Thursdays 7pm from 12 March"],
        ),
    ],
)
def test_a_doubt_is_asked_about_with_answers_that_work(text, readings):
    with pytest.raises(Ambiguous) as doubt:
        read(text)
    assert list(doubt.value.readings) == readings
    assert all(map(read, readings))


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("every Thursday", "what time"),
        ("Thursday", "what time"),
        ("weekly at 7pm", "which day"),
        ("next Thursday 7pm", "“next”"),
        ("Thursday 15 January 7pm", "“15 January”"),
        ("Thursday 7pm monthly", "“monthly”"),
        ("Tuesday and Thursday 7pm", "one club night a week"),
        ("Tuesdays and Thursdays 7pm", "one club night a week"),
        ("every 13 weeks on Monday 7pm", "1 to 12 weeks"),
        ("Thursdays 7pm except 3 April", "The nearest is 2 April 2026"),
        ("every other Thursday 7pm except 15 January", "The nearest is 8 January 2026"),
        ("every other Thursday 7pm from 14 January", "The nearest is 15 January 2026"),
        ("first Thursday of the month 7pm from 29 January", "The nearest is 5 February 2026"),
        ("Thursdays 7pm except Christmas Eve", "“Christmas Eve”"),
        ("Thursdays 7pm except Thursday", "as dates"),
        ("Thursdays 7pm from Thursday", "as a date"),
        ("Thursdays 7pm, 15 January", "“15 January”"),
        ("Thursdays 7pm, bids close 2 before", "2h or 2d"),
        ("Thursdays 7pm except" + " 15 Jan" * 21, "up to 20"),
    ],
)
def test_a_bad_club_night_is_refused(text, says):
    with pytest.raises(Refusal, match=says):
        read(text)


def test_a_club_night_needs_a_zone():
    with pytest.raises(Refusal, match="Europe/London"):
        read_club_night("Thursdays 7pm", MONDAY_NOON, None)


@pytest.mark.parametrize("text", ["48h", "a fortnight", "every 2 days", "1 month", "48", ""])
def test_a_duration_is_no_club_night(text):
    assert not is_club_night(text)
