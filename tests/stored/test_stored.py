"""What each release stored must open, whole, and play on. The files here are never changed."""

import json
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing
from importlib.metadata import version
from pathlib import Path

import pytest

from bot.cli.main import main
from bot.simulator.simulation import simulation
from models.looks import Emblem
from models.rules.core.dice import Dice
from models.rules.registry import rule_sets
from models.rules.simulation import Computers
from tests.club import Club
from tests.records import games, ratings

HERE = Path(__file__).parent
RELEASES = pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
GAMES = [(path.parent.name, path.stem) for path in sorted(HERE.glob("*/*.view"))]
EVERY_GAME = pytest.mark.parametrize(("release", "system"), GAMES)
SCORES = {"Rome": 25, "Carthage": 10, "Macedon": 20, "Gaul": 14, "Iberia": 18}


async def move_in(club):
    """Give the stored campaign this simulation's ids, as if it had always been played here."""
    here = club.discord.onlooker()
    async with club.discord.database.write() as session:
        run = (await session.connection()).exec_driver_sql
        await run(
            "UPDATE campaigns SET guild_id = ?, channel_id = ?", (here.guild_id, here.channel_id)
        )
        people = await run("SELECT DISTINCT name, member_id FROM members WHERE member_id NOT NULL")
        for name, old in people.all():
            for table in ("members", "preferences"):
                new = -club.discord.person(name).id
                await run(f"UPDATE {table} SET member_id = ? WHERE member_id = ?", (new, old))
        for table in ("members", "preferences"):
            await run(f"UPDATE {table} SET member_id = -member_id")
    await club.play("restart")


@asynccontextmanager
async def opened(release, system, folder):
    copy = shutil.copy(HERE / release / f"{system}.db", folder)
    for key in (HERE / release).glob(f"{system}.key"):  # 0.1.0 had none
        shutil.copy(key, folder)
    async with simulation(seed=2, url=f"sqlite+aiosqlite:///{copy}") as discord:
        club = Club(discord)
        await move_in(club)
        yield club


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
    async with opened(release, "bid", tmp_path) as club:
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
    await club.play(f"ann: /organiser import file:@../stored/{release}/bid.json")
    await check_history(club)
    await club.play("ann: /organiser advance\nexpect channel: Year 2: the bids are revealed")


@EVERY_GAME
async def test_a_stored_game_opens_as_it_stood_and_can_be_played_out(release, system, tmp_path):
    stored = json.loads((HERE / release / f"{system}.view").read_text())
    async with opened(release, system, tmp_path) as club:
        view = await club.view()
        assert ({key: view[key] for key in stored}, view["status"]) == (stored, "running")
        await club.play("ann: /status\nann: /history year:1")
        campaign = await club.campaign()
        await club.play("ann: /organiser end\nann: click End the campaign")
        await club.play("expect channel: poster.png\nann: click Check the dice")
    rules, state = campaign.rule_set, campaign.state
    computers = Computers(rules)
    for _ in range(2000):
        if not state.over:
            state = computers.play(state, Dice("stored", "")).state
    assert state.over


@EVERY_GAME
async def test_a_stored_export_is_verified_and_imported(club, release, system, capsys):
    path = HERE / release / f"{system}.json"
    name = json.loads(path.with_suffix(".view").read_text())["name"]
    assert main(["verify", str(path)]) == 0
    assert name in capsys.readouterr().out
    await club.play(f"ann: /organiser import file:@../stored/{release}/{system}.json")
    await club.play("ann: /history year:1\nexpect ann: The story")


async def test_the_games_that_0_1_0_stored_are_taken_into_the_records_once(tmp_path):
    copy = shutil.copy(HERE / "0.1.0" / "bid.db", tmp_path)
    with closing(sqlite3.connect(copy)) as old:
        (guild_id,) = old.execute("SELECT guild_id FROM campaigns").fetchone()
    async with simulation(seed=2, url=f"sqlite+aiosqlite:///{copy}") as discord:
        await discord.restart()
        assert await games(Club(discord), guild_id=guild_id) == [
            "ann (Rome) 4G beat bob (Carthage) 2",
            "Gus (Gaul) lost to cat (Macedon)",
        ]
        rated = await ratings(Club(discord), guild_id=guild_id)
        assert {name: round(row[0]) for (_, name), row in rated.items()} == {
            "ann": 1662,
            "bob": 1338,
        }


async def test_a_report_of_0_1_0_counts_as_told_unless_its_message_was_still_waiting(tmp_path):
    copy = shutil.copy(HERE / "0.1.0" / "bid.db", tmp_path)
    with closing(sqlite3.connect(copy)) as old:
        old.executescript("""
            INSERT INTO decisions (campaign_id, topic, seat, opened_at, reminders, graced, locked)
            VALUES (1, 'b3.confirm1', 'Rome', '2026-01-01 00:00:00', 0, 0, 0),
                (1, 'b4.confirm1', 'Gaul', '2026-01-01 00:00:00', 0, 0, 0);
            INSERT INTO outbox (campaign_id, address, kind, topic, queued_at, pages_sent, failures)
            VALUES (1, 1, 'dms_closed', 'b4.confirm1@Gaul', '2026-01-01 00:00:00', 0, 1);
        """)
    async with simulation(seed=2, url=f"sqlite+aiosqlite:///{copy}") as discord:
        decisions = (await Club(discord).rows())["decisions"]
    assert [row.topic for row in decisions if row.told_at] == ["b3.confirm1"]


def test_every_stored_release_is_listed_above():
    assert sorted(path.parent.name for path in HERE.glob("*/bid.db")) == RELEASES.args[1]


def test_a_release_stores_a_game_of_every_rule_set():
    release = version("campaign-umpire")
    assert "dev" in release or {(release, key) for key in rule_sets()} <= set(GAMES)


async def test_an_army_sealed_under_0_1_0_is_shown_to_its_buyer_and_no_newcomer(tmp_path):
    async with opened("0.1.0", "dyo", tmp_path) as club:
        campaign = await club.campaign()
        seat = next(d.seat for d in campaign.decisions if campaign.is_face_down(d))
        buyer = campaign.captain(seat).name
        await club.play(f"""
            ann: /organiser seat nation:{seat} action:team_mate member:zoe
            zoe: /dyo buy
            expect zoe: sealed before you had the seat
            {buyer}: /dyo buy
            expect {buyer}: Face down for {seat}
        """)


async def test_a_clubs_records_night_and_looks_from_0_2_0_are_kept(tmp_path):
    for kind in ("db", "key"):
        shutil.copy(HERE / "0.2.0" / f"league.{kind}", tmp_path)
    async with simulation(seed=2, url=f"sqlite+aiosqlite:///{tmp_path / 'league.db'}") as discord:
        campaign, rows = await discord.bot.queries.by_id(1), await Club(discord).rows()
        assert await games(Club(discord), guild_id=campaign.guild_id) == [
            "ann (Marian Romans) 4G beat bob (Gauls) 2",
            "eve (Spartans) 4 beat cat 1",
        ]
        rated = await ratings(Club(discord), guild_id=campaign.guild_id)
    points = {name: round(row[0]) for (_, name), row in rated.items()}
    assert points == {"ann": 1662, "bob": 1338, "cat": 1338, "eve": 1662}
    assert str(campaign.server_night).startswith("every Thursday at 19:00 Europe/London")
    assert [look.emblem for look in campaign.chosen_looks.values()] == [Emblem.WOLF]
    assert (len(rows["friendlies"]), len(rows["night_answers"])) == (2, 1)
    assert [row.timezone for row in rows["preferences"]] == ["Europe/London"]
