"""What differs between SQLite and PostgreSQL: their settings, and how a second copy is kept out."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import (
    AbstractAsyncContextManager,
    AbstractContextManager,
    ExitStack,
    asynccontextmanager,
)
from functools import partial
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, event
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from models.db.locks import LOCK_CLASS, Scope
from models.db.storage import sqlite_file
from models.db.storage.files import make_private, match_owner
from models.db.storage.postgres_url import connect_arguments
from models.db.storage.write_queue import WriteQueue
from models.rules.refusal import Refusal

MOST_CONNECTIONS = 14
"""To PostgreSQL. A small hosted server, or a pooler in session mode, may allow only a few more."""
MOST_WRITERS = 10

_RUNNING = int.from_bytes(b"umpire")
"""The advisory lock that release 0.1.0 holds while it runs, and that later ones share."""
_COPIES = LOCK_CLASS - 1
_MARKED_AS_COPIES = f"""
    SELECT pid FROM pg_locks JOIN pg_database ON pg_database.oid = database
    WHERE datname = current_database() AND locktype = 'advisory' AND classid = {_COPIES}
"""
_QUICK_TO_REWRITE = 32 * 1024 * 1024
_PRIVATE_TABLES = "campaigns, dice, orders, members, remarks, armies"
_MARK = """
    SELECT oid::text, obj_description(oid, 'pg_class') FROM pg_class
    WHERE oid = 'alembic_version'::regclass AND pg_has_role(relowner, 'USAGE')
"""
"""Selects the migration table's object id and comment, if this role may write the comment."""


class InUse(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "Another copy of Campaign Umpire is running on this database. Stop that one first: "
            "two would answer everything twice."
        )


class Sqlite:
    SKIP_CAMPAIGN_IDS: tuple[str, ...] = (
        "INSERT INTO sqlite_sequence SELECT 'campaigns', 0 "
        "WHERE 'campaigns' NOT IN (SELECT name FROM sqlite_sequence)",
        "UPDATE sqlite_sequence SET seq = seq + :count WHERE name = 'campaigns'",
    )

    def __init__(self, url: URL) -> None:
        sqlite_file.require_recent_sqlite()
        self.path = Path(url.database or "")
        self.reader = create_async_engine(
            url,
            hide_parameters=True,  # so that no error message can quote a sealed order
            pool_size=5,  # each is a thread, and more would slow the event loop in a rush
            max_overflow=0,
            pool_timeout=300,
        )
        self.writer = self.reader.execution_options(begin="BEGIN IMMEDIATE")
        event.listen(self.reader.sync_engine, "connect", _configure_sqlite)
        event.listen(self.reader.sync_engine, "begin", _begin_sqlite)
        self._held, self._write_lock = ExitStack(), asyncio.Lock()

    def turn(self, _scope: Scope | None) -> AbstractAsyncContextManager[None]:
        """Admits one writer at a time, in the order that they came."""
        return self._write_lock

    async def claim(self) -> None:
        self._held.enter_context(sole_use(self.path))
        sqlite_file.require_own_log(self.path)

    def was_cut_off(self) -> bool:
        """Whether the last process left the database unclosed. Call this before opening it."""
        return sqlite_file.has_log(self.path)

    async def prepare(self) -> None:
        if self.path.is_file():
            with sqlite_file.reading(self.path):
                pass  # it refuses one that is empty or cut short
        await self._outside_a_transaction("SELECT 1")
        make_private(*sqlite_file.with_journals(self.path))

    @asynccontextmanager
    async def migrating(self) -> AsyncIterator[AsyncConnection]:
        """Opens a migration's transaction, with foreign keys checked only at its end."""
        # SQLite alters a table by dropping it for a copy, and the drop must not cascade.
        async with self.writer.connect() as connection:
            try:
                await _execute(connection, "PRAGMA foreign_keys=OFF")  # ignored after BEGIN
                async with connection.begin():
                    yield connection
                    if orphan := (await _execute(connection, "PRAGMA foreign_key_check"))[:1]:
                        raise RuntimeError(f"it would leave orphaned rows in {orphan[0][0]}")
            finally:
                # Closing it instead would end the log, by which `was_cut_off` knows to scrub.
                await _execute(connection, "PRAGMA foreign_keys=ON")

    async def scrub(self, *, quickly: bool) -> bool:
        """Rewrites the file and empties its log of deleted text. Returns whether both were done."""
        rewrites = not quickly or self.path.stat().st_size <= _QUICK_TO_REWRITE
        try:
            if rewrites:
                await self._outside_a_transaction("VACUUM")
        finally:  # the disk may have no room for the rewrite
            ((busy, *_),) = await self._outside_a_transaction("PRAGMA wal_checkpoint(TRUNCATE)")
        return rewrites and not busy

    async def is_restored(self) -> bool:
        ((mark,),) = await self._outside_a_transaction("PRAGMA user_version")
        return bool(mark == sqlite_file.IS_A_BACKUP)

    async def forget_restore(self) -> None:
        await self._outside_a_transaction("PRAGMA user_version=0")

    async def close(self) -> None:
        await self.reader.dispose()
        self._held.close()

    async def _outside_a_transaction(self, statement: str) -> list[Any]:
        async with self.reader.connect() as connection:
            return await _execute(connection, statement)


class Postgres:
    SKIP_CAMPAIGN_IDS: tuple[str, ...] = (
        "SELECT setval(ids, nextval(ids) + :count) "
        "FROM pg_get_serial_sequence('campaigns', 'id') ids",
    )

    def __init__(self, url: URL) -> None:
        pool = create_async_engine(
            URL.create("postgresql+asyncpg"),
            connect_args=connect_arguments(url),
            hide_parameters=True,
            isolation_level="AUTOCOMMIT",  # so that a ping takes one round trip, and not three
            pool_pre_ping=True,
            pool_size=MOST_CONNECTIONS,
            max_overflow=0,
        )
        self.reader = pool.execution_options(isolation_level="REPEATABLE READ")
        # A writer must see all that was committed while it waited for a lock.
        self.writer = pool.execution_options(isolation_level="READ COMMITTED")
        self.turn = WriteQueue(MOST_WRITERS).turn

    async def claim(self) -> None:
        await self.prepare()
        # Every connection holds the lock, so it is taken again after a server's restart, and
        # nothing is ever written without it.
        await self.reader.dispose()
        copy = secrets.randbits(31)
        event.listen(self.reader.sync_engine, "connect", partial(_lock_postgres, copy))
        async with self.writer.connect():
            pass

    def was_cut_off(self) -> bool:
        return False

    async def prepare(self) -> None:
        """Refuses a pooler in transaction mode, known by two connections sharing a process."""
        async with self.reader.connect() as one, self.reader.connect() as other:
            process = "SELECT pg_backend_pid()"
            if await _execute(one, process) == await _execute(other, process):
                raise Refusal(
                    "DATABASE_URL names a pooler in transaction mode, which can't hold the lock "
                    "that keeps a second copy of me out. Use the direct connection's URL (on Neon, "
                    "without “-pooler”), or a session pooler's (on Supabase, port 5432)."
                )

    def migrating(self) -> AbstractAsyncContextManager[AsyncConnection]:
        return self.writer.begin()

    async def scrub(self, *, quickly: bool) -> bool:
        """Rewrites the private tables without their deleted rows. Returns whether it did.

        That stops its readers, so it is never quick.
        """
        if not quickly:
            async with self.writer.connect() as connection:
                await _execute(connection, f"VACUUM (FULL, ANALYZE) {_PRIVATE_TABLES}")
        return not quickly

    async def is_restored(self) -> bool:
        """Whether the database was restored from a dump since the last `forget_restore`."""
        # A table that is restored from a dump keeps its comment, and gets a new object id.
        async with self.reader.connect() as connection:
            return any(mark not in (None, oid) for oid, mark in await _execute(connection, _MARK))

    async def forget_restore(self) -> None:
        async with self.writer.connect() as connection:
            for oid, _ in await _execute(connection, _MARK):
                await _execute(connection, f"COMMENT ON TABLE alembic_version IS '{oid}'")

    async def close(self) -> None:
        await self.reader.dispose()


def sole_use(database: Path) -> AbstractContextManager[object]:
    """Takes a lock that the system frees when the process dies, however that happens."""
    require_a_place_for(database)
    file = Path(f"{database.resolve()}.lock")
    try:
        held = FileLock(file, thread_local=False).acquire(blocking=False)
    except Timeout:
        raise InUse from None
    match_owner(file.parent, file)
    return held


def require_a_place_for(database: Path) -> None:
    if not database.parent.is_dir():  # the lock would make it, and a typo start an empty database
        raise Refusal(f"I can't open the database: there is no folder {database.parent}.")
    if database.is_dir():
        raise Refusal(f"I can't open the database: {database} is a folder. Name a file in it.")


async def _execute(connection: AsyncConnection, statement: str) -> list[Any]:
    """Runs a statement on the driver's connection, so that SQLAlchemy begins no transaction."""
    driver: Any = (await connection.get_raw_connection()).driver_connection
    sqlite = connection.dialect.name == "sqlite"
    return list(await (driver.execute_fetchall if sqlite else driver.fetch)(statement))


def _configure_sqlite(connection: DBAPIConnection, _record: object) -> None:
    # The driver's own transactions begin at the first write, which loses read-then-write races.
    connection.isolation_level = None
    cursor = connection.cursor()
    # A step is just over half of SQLite's usual page. This has effect only on a new file.
    cursor.execute("PRAGMA page_size=8192")
    cursor.execute("PRAGMA journal_mode=WAL")
    cursor.execute("PRAGMA cache_size=-512")  # KB; another connection's commit empties it anyway
    cursor.execute("PRAGMA foreign_keys=ON")
    cursor.execute("PRAGMA secure_delete=ON")  # what a member removes must leave the file too
    cursor.close()


def _begin_sqlite(connection: Connection) -> None:
    connection.exec_driver_sql(connection.get_execution_options().get("begin", "BEGIN"))


def _lock_postgres(copy: int, connection: DBAPIConnection, _record: object) -> None:
    """Marks a connection as one of this copy's, and then refuses it if another copy has any."""
    cursor = connection.cursor()
    # The server then notices within a minute that a host has lost power, and frees its locks.
    # A pooler refuses these as start-up parameters.
    cursor.execute(
        "SELECT set_config('tcp_keepalives_idle', '30', false), "
        "set_config('tcp_keepalives_interval', '5', false), "
        f"pg_try_advisory_lock_shared({_RUNNING}), pg_advisory_lock_shared({_COPIES}, {copy})"
    )
    is_free = cursor.fetchall()[0][2]
    cursor.execute(f"{_MARKED_AS_COPIES} AND objid != {copy}")
    if is_in_use := bool(cursor.fetchall()) or not is_free:
        cursor.execute("SELECT pg_advisory_unlock_all()")  # or the other would be refused too
    connection.commit()
    if is_in_use:
        connection.close()
        raise InUse
