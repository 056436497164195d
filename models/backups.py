"""Copies of a SQLite database. SQLite's own backup call is used, so the bot may be running."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from models.database import require_known
from models.engines import sole_use
from models.rules.refusal import Refusal

_STAMP = "%Y%m%dT%H%M%SZ"


@dataclass(frozen=True)
class Backups:
    database: Path
    folder: Path
    kept_for: timedelta

    def take(self, now: datetime, why: str = "backup") -> Path:
        if not self.database.is_file():
            raise Refusal(f"There is no database at {self.database.resolve()} to back up.")
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path = self.folder / f"{self.database.stem}-{now.astimezone(UTC):{_STAMP}}-{why}.db"
        # Named only once it is whole, so that a crash leaves nothing that looks like a backup.
        partial = path.with_suffix(".partial")
        partial.unlink(missing_ok=True)
        _copy(self.database, partial, journal="DELETE")
        partial.replace(path)
        return path

    def keep_up(self, now: datetime) -> None:
        """One a day. Old ones go only once a fresh one stands."""
        if all(now - taken >= timedelta(days=1) for taken in self._taken().values()):
            self.take(now, "daily")
        for path, taken in self._taken().items():
            if now - taken > self.kept_for:
                path.unlink()

    def restore(self, backup: Path, now: datetime) -> Path | None:
        """Returns the backup that was first taken of what it replaced."""
        try:
            with closing(_open(backup, "ro")) as source:
                (sound,) = source.execute("PRAGMA integrity_check").fetchone()
                (revision,) = source.execute("SELECT version_num FROM alembic_version").fetchone()
        except (sqlite3.Error, TypeError):
            sound = revision = None
        if sound != "ok":
            raise Refusal(
                f"{backup} is not a sound backup of Campaign Umpire. Nothing has changed."
            )
        require_known(revision)
        with sole_use(self.database):
            replaced = self._set_aside(now)
            _copy(backup, self.database, journal="WAL")
        return replaced

    def _set_aside(self, now: datetime) -> Path | None:
        if not self.database.is_file():
            return None
        try:
            return self.take(now, "before-restore")
        except sqlite3.DatabaseError:  # the usual reason to restore: it is too damaged to read
            for suffix in ("-wal", "-shm"):
                Path(f"{self.database}{suffix}").unlink(missing_ok=True)
            return self.database.replace(f"{self.database}.damaged")

    def _taken(self) -> dict[Path, datetime]:
        taken = {}
        for path in self.folder.glob("*.db"):
            stamp = path.name.removeprefix(f"{self.database.stem}-").partition("-")[0]
            try:
                taken[path] = datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC)
            except ValueError:
                continue  # somebody else's file
        return taken


def _open(path: Path, mode: str) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode={mode}", uri=True)


def _copy(source: Path, target: Path, journal: str) -> None:
    with closing(_open(source, "ro")) as original, closing(_open(target, "rwc")) as copy:
        original.backup(copy)
        copy.execute(f"PRAGMA journal_mode={journal}")
