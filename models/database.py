"""Connections, transactions and migrations."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from importlib.resources import files

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, event
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.ext.asyncio import AsyncSession, create_async_engine

from models.rules.refusal import Refusal


class Database:
    def __init__(self, url: str) -> None:
        # Parameters are hidden so that no error message can quote a sealed order.
        self.engine = create_async_engine(url, hide_parameters=True)
        self._writer = self.engine.execution_options(begin="BEGIN IMMEDIATE")
        self._turn: AbstractAsyncContextManager[None] = nullcontext()
        if self.engine.dialect.name == "sqlite":
            # SQLite has one writer. Queueing here is fair; its own busy handler sleeps and polls.
            self._turn = asyncio.Lock()
            event.listen(self.engine.sync_engine, "connect", _configure_sqlite)
            event.listen(self.engine.sync_engine, "begin", _begin_sqlite)

    def read(self) -> AsyncSession:
        """A session that sees one moment, and never waits for a writer."""
        return AsyncSession(self.engine)

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncSession]:
        """A transaction that is committed if the block ends well, and otherwise leaves no trace."""
        async with self._turn, AsyncSession(self._writer) as session, session.begin():
            yield session

    async def migrate(self, back_up: Callable[[], object] | None = None) -> None:
        """`back_up` is called first, if there are tables and they are about to change."""
        async with self.engine.connect() as connection:
            revision = await connection.run_sync(
                lambda sync: MigrationContext.configure(sync).get_current_revision()
            )
        require_known(revision)
        if revision == _migrations().get_current_head():
            return
        if revision and back_up:
            await asyncio.to_thread(back_up)
        async with self._writer.begin() as connection:
            await connection.run_sync(lambda c: command.upgrade(alembic_config(c), "head"))

    async def close(self) -> None:
        await self.engine.dispose()


async def upsert(
    session: AsyncSession, table: type, key: Mapping[str, object], **values: object
) -> None:
    """Insert a row, or update the one with that primary key, in one statement."""
    dialect = postgresql if session.get_bind().dialect.name == "postgresql" else sqlite
    row = dialect.insert(table).values({**key, **values})
    await session.execute(row.on_conflict_do_update(index_elements=list(key), set_=values))


def require_known(revision: str | None) -> None:
    if revision and revision not in {known.revision for known in _migrations().walk_revisions()}:
        raise Refusal(
            "That database was written by a newer release of Campaign Umpire, so I have left it "
            "untouched. Upgrade, or restore a backup from before the newer release was run."
        )


def _migrations() -> ScriptDirectory:
    return ScriptDirectory.from_config(alembic_config(None))


def alembic_config(connection: Connection | None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    return config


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
