"""The host's clock is measured against Discord's, and never read as earlier than it was."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from bot.discord_clock import DiscordClock

SECOND = timedelta(seconds=1)


class Clocks:
    def __init__(self, seconds_ahead):
        self.true, self.ahead = datetime(2026, 1, 1, tzinfo=UTC), seconds_ahead * SECOND
        self.measured, self.rng = DiscordClock(lambda: self.true + self.ahead), Random(1)

    def request(self, seconds=0.1):
        self.true += self.rng.random() * SECOND
        asked_at, date = self.true + self.ahead, self.true + seconds / 2 * SECOND
        self.true += seconds * SECOND
        self.measured.measure(asked_at, date.replace(microsecond=0))

    def error(self):
        """Seconds by which a message of a minute ago is read as later than it was."""
        written = self.true - 60 * SECOND
        return (self.measured.on_host(written) - written - self.ahead) / SECOND


@pytest.mark.parametrize("seconds_ahead", [0, 0.4, 90, -90, 3600, -3600])
def test_one_response_places_a_message_to_about_a_second_and_more_do_better(seconds_ahead):
    clocks = Clocks(seconds_ahead)
    clocks.request()
    assert 0 <= clocks.error() < 1.1
    for _ in range(30):
        clocks.request()
        assert clocks.error() >= 0
    assert clocks.error() < 0.2


def test_a_slow_response_changes_nothing():
    clocks = Clocks(0)
    clocks.request()
    before = clocks.error()
    clocks.request(seconds=30)
    assert clocks.error() == before


@pytest.mark.parametrize("seconds", [20, -20])
def test_the_next_response_shows_that_the_hosts_clock_has_been_set(seconds):
    clocks = Clocks(0)
    clocks.request()
    clocks.ahead += seconds * SECOND
    clocks.request()
    assert 0 <= clocks.error() < 1.1


def test_nothing_is_placed_in_the_future():
    clocks = Clocks(5)
    clocks.request(seconds=30)
    assert clocks.measured.on_host(clocks.true) == clocks.true + clocks.ahead
