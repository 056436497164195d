"""Steps and set-ups are stored compressed, and those of release 0.1.0 are converted."""

import shutil
from datetime import UTC, datetime

import pytest
from alembic import command
from sqlalchemy import select, text

from models.caller import Caller
from models.campaign import Campaign
from models.db import loading
from models.db.connection import Database
from models.db.storage.revisions import alembic_config
from models.db.tables.history import StepRow
from models.db.tables.people import Preferences
from tests.models.files import STORED, sql

CAMPAIGN = """
    INSERT INTO campaigns (guild_id, channel_id, name, system, status, last_step, undos, secret,
        salt, old_dice, created_at, rules, setup)
    VALUES (1, 1, 'Old', 'bid', 'running', 1, 0, 'ab', '', '[]', '2026-01-01 00:00:00', '{}', '{}')
"""
STEP = """
    INSERT INTO steps (campaign_id, number, year, format, taken_at, dice_seal, action, rolls,
        events, state)
    VALUES (1, :number, 1, 1, '2026-01-01 00:00:00', '', '{}', '{}', '[]', :state)
"""
PREFERENCES = "INSERT INTO preferences VALUES (1, true, '', NULL), (2, true, 'stake prize', NULL)"


async def test_the_migration_converts_each_row_and_keeps_a_damaged_one(database_url):
    database = Database(database_url)
    old = ['{"cut short\\', '{"elements": 4, "general": true, "camp": false}']
    async with database.engine.connect() as connection:
        if connection.dialect.name == "sqlite":
            raw = await connection.get_raw_connection()
            await raw.driver_connection.execute("PRAGMA foreign_keys=OFF")
        await connection.run_sync(lambda sync: command.upgrade(alembic_config(sync), "0001"))
        await connection.execute(text(CAMPAIGN))
        await connection.execute(text(STEP), [{"number": n, "state": s} for n, s in enumerate(old)])
        await connection.execute(text(PREFERENCES))
        await connection.execute(text("UPDATE campaigns SET paused_at = created_at"))
        await connection.commit()
    await database.migrate()
    assert await database.all(select(Campaign.pause_reminder_at)) == [
        datetime(2026, 1, 15, tzinfo=UTC)
    ]
    states = await database.all(select(StepRow.state).order_by(StepRow.number))
    chosen = await database.all(select(Preferences.standing_orders).order_by(Preferences.member_id))
    await database.close()
    assert states == [old[0], '{"count":4,"marks":"G"}']
    assert chosen == [(), ("stake", "prize")]


@pytest.mark.sqlite
async def test_it_gets_past_bytes_that_are_not_text_and_reuses_no_deleted_id(tmp_path):
    path = shutil.copy(STORED / "bid.db", tmp_path)
    sql(path, "UPDATE steps SET state = CAST(x'ff00fe' AS TEXT) WHERE number = 1")
    sql(path, "UPDATE sqlite_sequence SET seq = 7 WHERE name = 'campaigns'")
    database = Database(f"sqlite+aiosqlite:///{path}")
    await database.migrate()
    async with database.read() as session:
        assert (await loading.by_id(session, 1)).state.year == 2
    await database.close()
    assert sql(path, "SELECT seq FROM sqlite_sequence WHERE name = 'campaigns'") == [(7,)]


async def test_a_state_that_does_not_decompress_hides_no_other_campaign(club):
    club.discord.add_channel("second")
    await club.start()
    await club.start(channel="second", name="Sound")
    await club.discord.database.execute(text("UPDATE steps SET state = 'x' WHERE campaign_id = 1"))
    live = await club.discord.bot.queries.live(Caller(club.discord.person("ann").id, "ann"))
    assert [campaign.name for campaign in live] == ["Sound"]
