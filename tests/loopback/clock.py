"""The time that the server and its clients share. It runs as usual, and a test can make it leap."""

import mmap
from datetime import UTC, datetime, timedelta
from pathlib import Path

from discord.utils import time_snowflake


class Clock:
    """How far it is ahead is kept in a mapped file, so that every process leaps at once."""

    def __init__(self, path: Path):
        self.path = path
        if not path.exists():
            path.write_bytes(bytes(8))
        with path.open("r+b") as file:
            self._ahead = memoryview(mmap.mmap(file.fileno(), 8)).cast("d")
        self._last_id = 0
        self.error = timedelta()
        """How far it is ahead in this process alone."""

    @property
    def ahead(self) -> float:
        return self._ahead[0]

    def leap(self, seconds: float):
        self._ahead[0] += seconds

    def now(self) -> datetime:
        return datetime.now(UTC) + timedelta(seconds=self.ahead) + self.error

    def snowflake(self) -> int:
        self._last_id = max(self._last_id + 1, time_snowflake(self.now()))
        return self._last_id

    def close(self):
        mapped = self._ahead.obj
        self._ahead.release()
        mapped.close()
