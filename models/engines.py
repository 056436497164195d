"""What differs between SQLite and PostgreSQL: their settings, and how a second copy is kept out."""

from contextlib import AbstractContextManager, ExitStack
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import Connection, event
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.ext.asyncio import create_async_engine

from models.rules.refusal import Refusal

_ADVISORY_LOCK = int.from_bytes(b"umpire")
# The server then notices within a minute that a host has lost power, and frees its lock.
_KEEPALIVE = {"tcp_keepalives_idle": "30", "tcp_keepalives_interval": "5"}


class InUse(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "Another copy of Campaign Umpire is running on this database. Stop that one first: "
            "two would answer everything twice."
        )


class Sqlite:
    def __init__(self, url: str) -> None:
        # Parameters are hidden so that no error message can quote a sealed order.
        self.reader = create_async_engine(url, hide_parameters=True)
        self.writer = self.reader.execution_options(begin="BEGIN IMMEDIATE")
        event.listen(self.reader.sync_engine, "connect", _configure_sqlite)
        event.listen(self.reader.sync_engine, "begin", _begin_sqlite)
        self._held = ExitStack()

    async def claim(self) -> None:
        self._held.enter_context(sole_use(Path(self.reader.url.database or "")))

    async def close(self) -> None:
        await self.reader.dispose()
        self._held.close()


class Postgres:
    def __init__(self, url: str) -> None:
        shared = {"hide_parameters": True, "pool_pre_ping": True}
        self.reader = create_async_engine(url, isolation_level="REPEATABLE READ", **shared)
        self.writer = create_async_engine(
            url, pool_size=1, max_overflow=0, connect_args={"server_settings": _KEEPALIVE}, **shared
        )

    async def claim(self) -> None:
        # The one connection that writes holds the lock, so it is taken again after a server's
        # restart, and nothing is ever written without it.
        await self.writer.dispose()
        event.listen(self.writer.sync_engine, "connect", _lock_postgres)
        async with self.writer.connect():
            pass

    async def close(self) -> None:
        await self.reader.dispose()
        await self.writer.dispose()


def sole_use(database: Path) -> AbstractContextManager[object]:
    """A lock that the system frees when the process dies, however that happens."""
    if not database.parent.is_dir():  # the lock would make it, and a typo start an empty database
        raise Refusal(f"I can't open the database: there is no folder {database.parent}.")
    if database.is_dir():
        raise Refusal(f"I can't open the database: {database} is a folder. Name a file in it.")
    try:
        return FileLock(f"{database.resolve()}.lock", thread_local=False).acquire(blocking=False)
    except Timeout:
        raise InUse from None


def _configure_sqlite(connection: DBAPIConnection, _record: object) -> None:
    # The driver's own transactions begin at the first write, which loses read-then-write races.
    connection.isolation_level = None
    cursor = connection.cursor()
    cursor.execute("PRAGMA journal_mode=WAL")
    cursor.execute("PRAGMA foreign_keys=ON")
    cursor.execute("PRAGMA secure_delete=ON")  # what a member removes must leave the file too
    cursor.close()


def _begin_sqlite(connection: Connection) -> None:
    connection.exec_driver_sql(connection.get_execution_options().get("begin", "BEGIN"))


def _lock_postgres(connection: DBAPIConnection, _record: object) -> None:
    cursor = connection.cursor()
    cursor.execute(f"SELECT pg_try_advisory_lock({_ADVISORY_LOCK})")
    taken = cursor.fetchall()[0][0]
    connection.commit()
    if not taken:
        raise InUse
