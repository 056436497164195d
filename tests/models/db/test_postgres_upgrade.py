"""What release 0.1.0 stored is migrated whole on PostgreSQL too."""

import json
import shutil
from pathlib import Path

import pytest
from alembic import command
from sqlalchemy import Engine, MetaData, create_engine, event, text
from sqlalchemy.exc import DBAPIError

from bot.simulator.simulation import simulation
from models.db.connection import Database
from models.db.storage.revisions import alembic_config, latest_revision
from models.services.exports.verify import verify
from tests.club import Club
from tests.records import games

pytestmark = [pytest.mark.postgres, pytest.mark.usefixtures("no_pictures")]

STORED = Path(__file__).parents[2] / "stored" / "0.1.0"


def copy_into(connection, file):
    """Makes that release's tables, and fills them from one of its SQLite files."""
    command.upgrade(alembic_config(connection), "0001")
    (old := MetaData()).reflect(engine := create_engine(f"sqlite:///{file}"))
    (new := MetaData()).reflect(connection)
    with engine.connect() as source:
        for table in (table for table in new.sorted_tables if table.name != "alembic_version"):
            for row in source.execute(old.tables[table.name].select()).mappings():
                connection.execute(table.insert(), dict(row))
            if "id" in table.c:
                ids = f"pg_get_serial_sequence('{table.name}', 'id')"
                connection.execute(text(f"SELECT setval({ids}, max(id)) FROM {table.name}"))
        place = source.execute(text("SELECT guild_id FROM campaigns")).scalar_one()
    engine.dispose()
    return place


@pytest.mark.parametrize("system", ["bid", "auction", "grand", "dba", "dyo"])
async def test_a_stored_game_opens_as_it_stood(database_url, tmp_path, system):
    database = Database(database_url)
    async with database.engine.begin() as connection:
        guild_id = await connection.run_sync(
            copy_into, shutil.copy(STORED / f"{system}.db", tmp_path)
        )
    await database.close()
    stored = json.loads((STORED / f"{system}.view").read_text())
    async with simulation(seed=2, url=database_url) as discord:
        here = discord.onlooker()
        await discord.restart()
        if system == "bid":
            assert await games(Club(discord), guild_id=guild_id) == [
                "ann (Rome) 4G beat bob (Carthage) 2",
                "Gus (Gaul) lost to cat (Macedon)",
            ]
        move = text("UPDATE campaigns SET guild_id = :guild, channel_id = :channel")
        await discord.database.execute(
            move.bindparams(guild=here.guild_id, channel=here.channel_id)
        )
        view = await Club(discord).view()
        assert {key: view[key] for key in stored} == stored
        _, export = await discord.bot.exports.export(here)
        assert verify(export).ok


async def test_an_upgrade_that_is_cut_off_changes_nothing_and_can_be_run_again(
    database_url, tmp_path
):
    def contents(connection):
        (tables := MetaData()).reflect(connection)
        return {name: connection.execute(t.select()).all() for name, t in tables.tables.items()}

    def cut_off(connection, _cursor, statement, *_):
        # To the server, a bot that is killed is a connection that ends without a commit.
        if f"SET version_num='{latest_revision()}'" in statement:
            connection.execute(text("SELECT pg_terminate_backend(pg_backend_pid())"))

    database = Database(database_url)
    async with database.engine.begin() as connection:
        await connection.run_sync(copy_into, shutil.copy(STORED / "bid.db", tmp_path))
        before = await connection.run_sync(contents)
    event.listen(Engine, "before_cursor_execute", cut_off)
    try:
        with pytest.raises(DBAPIError):
            await database.migrate()
    finally:
        event.remove(Engine, "before_cursor_execute", cut_off)
    async with database.engine.connect() as connection:
        assert await connection.run_sync(contents) == before
    await database.migrate()
    assert await database.revision() == latest_revision()
    await database.close()
