"""What each release stored must open, whole, and play on. The files here are never changed."""

import shutil
from pathlib import Path

import pytest

from bot.cli import main
from bot.offline.simulation import simulation
from tests.club import Club

HERE = Path(__file__).parent
RELEASES = pytest.mark.parametrize("release", ["0.1.0"])
SCORES = {"Rome": 25, "Carthage": 10, "Macedon": 20, "Gaul": 14, "Iberia": 18}


async def move_in(club):
    """Give the stored campaign this simulation's ids, as if it had always been played here."""
    here = club.discord.onlooker()
    async with club.discord.database.write() as session:
        run = (await session.connection()).exec_driver_sql
        await run(
            "UPDATE campaigns SET guild_id = ?, channel_id = ?", (here.guild_id, here.channel_id)
        )
        for name in ("ann", "bob", "cat", "dan"):
            ((old,),) = await run("SELECT DISTINCT member_id FROM members WHERE name = ?", (name,))
            for table in ("members", "preferences"):
                new = -club.discord.person(name).id
                await run(f"UPDATE {table} SET member_id = ? WHERE member_id = ?", (new, old))
        for table in ("members", "preferences"):
            await run(f"UPDATE {table} SET member_id = -member_id")
    await club.play("restart")


async def check_history(club):
    assert (await club.scores(), await club.winners()) == (SCORES, ["Rome", "Macedon"])
    await club.play("""
        ann: /battle show number:1
        expect ann: The river held
        ann: /history year:1
        expect ann: Rome beat Carthage 4G–2
        absent ann: disputed
        ann: /standings
        ann: /rules topic:house
        expect ann: Club night is every Thursday
    """)


@RELEASES
async def test_a_stored_database_opens_and_plays_on(release, tmp_path):
    copy = shutil.copy(HERE / f"{release}.db", tmp_path)
    async with simulation(seed=2, url=f"sqlite+aiosqlite:///{copy}") as discord:
        club = Club(discord)
        await move_in(club)
        await check_history(club)
        assert (await club.sealed(), await club.due()) == (["Rome"], "2026-01-08 19:00")
        await club.play("""
            bob: /me
            expect bob: Stake the least
            wait 8d
            ann: /history year:2
            expect ann: Rome attacks Iberia for 7: Latium (4), Etruria (3)
            expect ann: Carthage attacks Macedon for 1: Tin (1)
        """)


@RELEASES
async def test_a_stored_export_is_imported_and_plays_on(club, release):
    await club.play(f"ann: /organiser import file:@../stored/{release}.json")
    await check_history(club)
    await club.play("ann: /organiser advance\nexpect channel: Year 2: the bids are revealed")


@RELEASES
def test_a_stored_export_is_verified(release, capsys):
    assert main(["verify", str(HERE / f"{release}.json")]) == 0
    assert "Stored War" in capsys.readouterr().out


def test_every_stored_release_is_listed_above():
    assert sorted(path.stem for path in HERE.glob("*.db")) == RELEASES.args[1]
