import asyncio

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from models.database import Database
from models.tables import Base


@pytest.fixture
async def database(tmp_path):
    database = Database(f"sqlite+aiosqlite:///{tmp_path / 'test.db'}")
    await database.migrate()
    yield database
    await database.close()


async def schema(database):
    """What Alembic's comparison leaves out is in here: partial indexes, keys and AUTOINCREMENT."""
    async with database.read() as session:
        query = (
            "SELECT name, sql FROM sqlite_master WHERE sql NOT NULL AND name NOT LIKE 'alembic%'"
        )
        return {
            name: sorted(line.strip(" \t,") for line in sql.replace('"', "").splitlines() if line)
            for name, sql in await session.execute(text(query))
        }


async def test_the_migrations_and_the_tables_agree(database, tmp_path):
    async with database.engine.connect() as connection:
        differences = await connection.run_sync(
            lambda sync: compare_metadata(MigrationContext.configure(sync), Base.metadata)
        )
    assert differences == []
    from_tables = Database(f"sqlite+aiosqlite:///{tmp_path / 'tables.db'}")
    async with from_tables.engine.begin() as connection:
        await connection.run_sync(Base.metadata.create_all)
    expected = await schema(from_tables)
    await from_tables.close()
    assert await schema(database) == expected


async def test_migrating_again_changes_nothing(database):
    before = await schema(database)
    await database.migrate()
    assert await schema(database) == before


async def test_writers_lose_no_update_even_from_two_engines(database):
    other = Database(str(database.engine.url))
    async with database.write() as session:
        await session.execute(text("CREATE TABLE tally AS SELECT 0 AS n"))

    async def count(through):
        async with through.write() as session:
            n = await session.scalar(text("SELECT n FROM tally"))
            await session.execute(text("UPDATE tally SET n = :n"), {"n": n + 1})

    await asyncio.gather(*(count(through) for through in [database, other] * 25))
    await other.close()
    async with database.read() as session:
        assert await session.scalar(text("SELECT n FROM tally")) == 50


async def test_a_reader_does_not_wait_for_a_writer(database):
    async with database.write() as writer, database.read() as reader:
        await writer.execute(text("DELETE FROM alembic_version"))
        assert await reader.scalar(text("SELECT count(*) FROM alembic_version")) == 1
