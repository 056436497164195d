"""Connections, transactions and migrations."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from importlib.resources import files

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection, event
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.ext.asyncio import AsyncSession, create_async_engine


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

    async def migrate(self) -> None:
        async with self._writer.begin() as connection:
            await connection.run_sync(lambda c: command.upgrade(alembic_config(c), "head"))

    async def close(self) -> None:
        await self.engine.dispose()


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    return config


def _configure_sqlite(connection: DBAPIConnection, _record: object) -> None:
    # The driver's own transactions begin at the first write, which loses read-then-write races.
    connection.isolation_level = None
    cursor = connection.cursor()
    cursor.execute("PRAGMA journal_mode=WAL")
    cursor.execute("PRAGMA foreign_keys=ON")
    cursor.close()


def _begin_sqlite(connection: Connection) -> None:
    connection.exec_driver_sql(connection.get_execution_options().get("begin", "BEGIN"))
