"""Measures how far the host's clock is from Discord's, by the `Date` of each HTTP response."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import aiohttp

CLOCK_SKEW = timedelta(minutes=2)
"""How far a host's clock may be from Discord's, for messages to be found again after a crash."""

_DATE_PRECISION = timedelta(seconds=1)
_ID_PRECISION = timedelta(milliseconds=1)


class DiscordClock:
    def __init__(self, now: Callable[[], datetime]) -> None:
        self._now = now
        self.host_ahead = timedelta()
        """The most by which the host's clock can be ahead. It is negative if that is behind."""
        self._is_measured = False

    def on_host(self, written: datetime) -> datetime:
        """Converts a time on Discord's clock to the latest that it can have been on the host's."""
        return min(self._now(), written + self.host_ahead + _ID_PRECISION)

    def measure(self, asked_at: datetime, date: datetime) -> None:
        """Takes the date of a response that has just come, to a request made at `asked_at`."""
        least, most = asked_at - date - _DATE_PRECISION, self._now() - date
        # A slow response tells less than is known, unless the host's clock has since been set.
        if not (self._is_measured and least <= self.host_ahead <= most):
            self.host_ahead, self._is_measured = most, True

    def watching(self, trace: aiohttp.TraceConfig) -> aiohttp.TraceConfig:
        """Makes the trace measure every response, and returns it."""

        async def start(_session: object, request: SimpleNamespace, _params: object) -> None:
            request.asked_at = self._now()

        async def end(
            _session: object, request: SimpleNamespace, params: aiohttp.TraceRequestEndParams
        ) -> None:
            with suppress(ValueError):  # a proxy's error page may have no date
                date = parsedate_to_datetime(params.response.headers.get("Date", ""))
                self.measure(request.asked_at, date.replace(tzinfo=UTC))

        trace.on_request_start.append(start)
        trace.on_request_end.append(end)
        return trace
