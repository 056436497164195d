"""Connections, transactions and migrations."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from functools import cache
from importlib.resources import files

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Insert, insert, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncSession

from models.engines import Postgres, Sqlite
from models.rules.refusal import Refusal
from models.tables import Base


class Database:
    def __init__(self, url: str) -> None:
        is_file = make_url(url).get_backend_name() == "sqlite"
        self._engines = Sqlite(url) if is_file else Postgres(url)
        self.engine, self._writer = self._engines.reader, self._engines.writer
        # One writer at a time, in the order that they came: so no action sees half of another,
        # and the outbox's ids are committed in order.
        self._turn = asyncio.Lock()

    async def claim(self) -> None:
        """Be the only copy of the bot on this database until `close`, or refuse."""
        await self._engines.claim()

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
        await self._engines.close()


async def add_row(session: AsyncSession, table: type[Base], **values: object) -> None:
    await session.execute(_insertion(table), values)


async def upsert(
    session: AsyncSession, table: type[Base], key: Mapping[str, object], **values: object
) -> None:
    """Insert a row, or update the one with that primary key, in one statement."""
    statement = _upsertion(session.get_bind().dialect.name, table, tuple(values))
    await session.execute(statement, {**key, **values})


# Building a statement costs more than running it, so those of every request are built once.
@cache
def _insertion(table: type[Base]) -> Insert:
    return insert(table.__table__)


@cache
def _upsertion(dialect: str, table: type[Base], columns: tuple[str, ...]) -> Insert:
    row = (postgresql if dialect == "postgresql" else sqlite).insert(table.__table__)
    key = table.__table__.primary_key
    changes = {column: row.excluded[column] for column in columns}
    statement: Insert = row.on_conflict_do_update(index_elements=key, set_=changes)
    return statement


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
