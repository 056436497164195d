"""L9 to L12: the games, ratings and honours that a server's campaigns and friendlies make."""

import codecs
import csv
import io
import json
import re
from dataclasses import replace

import discord
import pytest

from models.services.records.friendlies import Friendly, topic
from tests.club import BIDS, RESULTS, STAKES, text
from tests.records import friendly, games, ratings

pytestmark = pytest.mark.usefixtures("no_pictures")

FIRST, SECOND = "ann (Egypt) 4G beat bob (Hittites) 2", "dan (Nubia) lost to cat (Bedouin)"


async def other_club(club, *results):
    """The ratings of a second server, in which those friendlies are all that was played."""
    club.discord.add_channel("there", "Other club")
    for result in results:
        await friendly(club, *result.split(), channel="there")
    return await ratings(club, "there")


async def pick_up(club, name="Duel", loser="cat"):
    await club.play(f"""
        bob: /campaign new system:dba name:{name} nations:"Sparta, Athens"
        bob: /campaign join
        {loser}: /campaign join
        bob: /campaign start
        advance
        bob: /battle report result:won
        {loser}: /battle confirm
    """)


async def sheet(club, name):
    (answer,) = (await club.play(f"{name}: /club export")).shown
    ((_, data),) = answer.files
    assert data.startswith(codecs.BOM_UTF8)
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


@pytest.fixture
def real_files(no_pictures, monkeypatch):
    async def make(draw, _slow_for):
        return draw()

    monkeypatch.setattr("bot.ui.components.pagination.render", make)


async def test_a_battle_is_a_game_once_it_is_confirmed_and_until_it_is_undone(club):
    await club.to_battles()
    await club.play("dan dm: lost\nann dm: won 4G-2")
    assert await games(club) == []
    await club.play("bob dm: confirm\ncat dm: confirm")
    assert await games(club) == [FIRST, SECOND]
    assert await ratings(club) == await other_club(club, "ann bob won", "dan cat lost")
    await club.play("ann: /organiser undo\nann: click Undo 1 step")
    assert await games(club) == [FIRST]
    assert [name for _, name in await ratings(club)] == ["ann", "bob"]
    assert len(await ratings(club, "there")) == 4


@pytest.mark.parametrize("late", [False, True])
async def test_a_corrected_game_leaves_the_ratings_of_a_club_where_it_was_first_so(club, late):
    await club.to_battles()
    await club.play(RESULTS)
    await friendly(club, "ann", "cat")
    await friendly(club, "bob", "ann", "drawn")
    if late:
        await club.play("advance\nann: /organiser advance")
    await club.play("ann: /organiser result battle:1 result:defender_won")
    assert (await games(club))[0] == "ann (Egypt) lost to bob (Hittites)"
    played = ("ann bob lost", "dan cat lost", "ann cat won", "bob ann drawn")
    assert await ratings(club) == await other_club(club, *played)


async def test_a_corrected_friendly_keeps_its_place_in_the_order(club):
    await club.play("ann: /battle log opponent:bob result:won\nbob: click Confirm\nin lounge")
    await friendly(club, "ann", "cat", channel="lounge")
    await club.play("""
        in campaign
        ann: click Correct…
        ann: fill result:"bob won"
        bob: click Confirm
    """)
    assert await ratings(club) == await other_club(club, "ann bob lost", "ann cat won")


async def test_forfeits_void_battles_and_battles_with_the_computer_are_no_games(club):
    await club.to_battles("computer_battles=reported")
    await club.play("""
        ann: /organiser seat nation:Bedouin action:computer
        dan dm: won
        ann: /organiser result battle:1 result:defender_forfeits
    """)
    assert (await club.winners())[:2] == ["Egypt", "Nubia"]
    assert await games(club) == []
    await club.play("ann: /organiser result battle:1 result:draw")
    assert await games(club) == ["ann (Egypt) drew with bob (Hittites)"]
    await club.play("ann: /organiser result battle:1 result:void")
    assert (await games(club), await ratings(club)) == ([], {})


async def test_practice_makes_no_game_and_no_honour(club):
    await club.play(
        """
        ann: /campaign practice system:dba settings:setup=optional
        ann: /organiser seat nation:Blue action:substitute member:cat
    """
    )
    await club.play("advance\nann: /battle report result:won\ncat: /battle confirm")
    assert (await club.view())["winners"] == ["Red"]
    await club.play("ann: /club honours\nexpect ann: No campaign or league has been won")
    assert await games(club) == []


async def test_a_game_is_credited_to_who_is_named_or_the_stand_in_or_the_captain(club):
    await club.to_battles()
    await club.play("""
        ann: /organiser seat nation:Egypt action:team_mate member:eve
        ann: /organiser seat nation:Nubia action:team_mate member:gus
        bob: /battle standin member:fay
        ! ann: /battle report result:won fought_by:dan
        ann: /battle report result:won fought_by:eve
        expect channel: eve fought battle 1 for Egypt
        bob: /battle confirm
        gus: /battle report result:won
        ann: /organiser seat nation:Nubia action:substitute member:hal
        cat: /battle confirm
    """)
    assert await games(club) == [
        "eve (Egypt) beat fay (Hittites)",
        "dan (Nubia) beat cat (Bedouin)",
    ]


async def test_undoing_a_confirmation_takes_back_whom_it_named_and_no_other(club):
    await club.to_battles()
    await club.play("""
        ann: /organiser seat nation:Egypt action:team_mate member:eve
        ann: /organiser seat nation:Hittites action:team_mate member:fay
        ann: /battle report result:won fought_by:eve
        bob: /battle confirm fought_by:fay
        ann: /organiser undo
        ann: click Undo 1 step
        bob: /battle confirm
    """)
    assert await games(club) == ["eve (Egypt) beat bob (Hittites)"]


async def test_a_league_armys_name_is_not_kept_with_a_stand_in_who_outlasts_its_player(club):
    await club.play("""
        ann: /campaign new system:league name:Winter settings:format=open
        ann: /campaign join nation:Gauls
        bob: /campaign join nation:"Bob's Own"
        cat: /campaign join
        ann: /campaign start
        bob dm: play ann
        bob: /battle standin member:sam
        sam: /battle report result:won
        ann: /battle confirm
    """)
    await club.discord.bot.privacy.erase(club.caller("bob").member_id)
    assert await games(club) == ["sam beat ann (Gauls)"]


async def test_a_game_with_a_guest_is_on_the_record_and_moves_no_rating(club):
    await club.to_battles()
    await club.play("""
        ann: /organiser seat nation:Hittites action:guest guest:Gus member:eve
        ann: /organiser result battle:1 result:attacker_won
        eve: /club player
        expect eve: No games yet
    """)
    assert (await games(club), await ratings(club)) == (["ann (Egypt) beat Gus (Hittites)"], {})
    await club.discord.bot.privacy.erase(club.caller("eve").member_id)
    assert "Gus" not in str((await club.rows())["fighters"])


async def test_deleting_a_campaign_takes_its_games_and_honours_with_it(club):
    await pick_up(club)
    await friendly(club, "bob", "cat", "lost")
    await club.play("""
        cat: /club honours
        expect cat: Duel: bob (Sparta)
        bob: /organiser delete
        bob: click Delete for good
        cat: /club honours
        absent cat: Duel
    """)
    assert await ratings(club) == await other_club(club, "bob cat lost")


async def test_honours_follow_a_correction_and_an_undo(club):
    await pick_up(club)
    attacker = (await club.view())["battles"][0]["attacker"]
    athens = "defender" if attacker == "Sparta" else "attacker"
    await club.play(f"""
        bob: /organiser result battle:1 result:{athens}_won
        bob: /club player member:cat
        expect bob: 🏆 Duel
        bob: /club honours
        expect bob: 2026 - Duel: cat (Athens)
        bob: /organiser undo
        bob: click Undo 1 step
        bob: /club honours
        absent bob: Duel
    """)


@pytest.mark.usefixtures("real_files")
async def test_an_import_brings_no_games_but_those_fought_after_it_count(club):
    await club.to_battles()
    await club.play("ann dm: won 4G-2\nbob dm: confirm")
    shown = (await club.play("ann: /campaign export")).shown
    (file,) = [file for message in shown for file in message.files if file[0].endswith(".json")]
    club.discord.add_channel("there", "Other club")
    for name in ("ann", "bob", "cat", "dan"):
        club.discord.person(name, "there")
    await club.discord.slash("ann", "organiser import", {"file": file}, "there")
    await club.play("""
        in there
        bob: /campaign join
        cat: /campaign join
        dan: /campaign join
        ann: /organiser result battle:1 result:defender_won
        dan: /battle report result:lost
        cat: /battle confirm
    """)
    assert (await games(club), await games(club, "there")) == ([FIRST], [SECOND])


async def test_erasing_a_member_leaves_ratings_as_if_nobody_knew_who_played(club):
    await pick_up(club)
    await club.play('bob: /battle log opponent:ann result:won note:"A rout"\nann: click Confirm')
    await club.play("ann: /battle log opponent:bob result:won")
    await friendly(club, "ann", "cat")
    await club.play("""
        bob: /me
        expect bob: The results of 2 games, and ratings from them: DBA
        expect bob: A rout
        bob: click Remove my data…
        bob: click Remove my data
        cat: /club player
        expect cat: 2 games: won 0, lost 2
        expect cat: a former member (Sparta) beat cat
        cat: /club honours
        expect cat: Duel: a former member
    """)
    stored = str(await club.rows())
    assert not any(word in stored for word in ("bob", "A rout", str(club.caller("bob").member_id)))
    assert await ratings(club) == await other_club(club, "ann cat won")


@pytest.mark.usefixtures("real_files")
async def test_a_hidden_member_is_named_to_nobody_else_and_still_counts_for_opponents(club):
    await pick_up(club)
    before = await ratings(club)
    await club.play("""
        bob: /me
        bob: click Hide my record
        ! cat: /club player member:bob
        ! cat: /club versus member:bob
        ! bob: /club player share:true
        bob: /club player
        expect bob: Rating 1662
    """)
    for command in ("ratings", "player", "honours"):
        assert "bob" not in text((await club.play(f"cat: /club {command}")).shown)
    assert "bob" not in str(await sheet(club, "cat"))
    assert await ratings(club) == before
    await club.play("bob: /me\nbob: click Show my record\ncat: /club ratings\nexpect cat: bob 1662")


@pytest.mark.usefixtures("real_files")
async def test_a_members_download_has_their_games_and_in_a_server_only_that_servers(club):
    await friendly(club, "ann", "bob")
    await other_club(club, "cat bob drawn")
    for where, opponents in (("bob", ["ann"]), ("bob dm", ["ann", "cat"])):
        (answer,) = (await club.play(f"{where}: /me\n{where}: click Download my data")).shown
        data = json.loads(answer.files[0][1])
        assert sorted(game["Opponent"] for game in data["games"]) == opponents
        assert {"DBA": [1338]} in data["ratings"]
        assert len(data["ratings"]) == len(opponents)


async def test_a_rating_has_a_place_from_its_fifth_game_and_a_manager_can_turn_them_off(club):
    club.discord.person("ann")  # the first has Manage Server
    for opponent in ("bob", "bob", "bob", "bob", "cat"):
        await friendly(club, "ann", opponent)
    await friendly(club, "bob", "ann", tabletop="other")
    (table,) = (await club.play("cat: /club ratings game:dba")).shown
    ranked, provisional = table.text.split("Provisional")
    assert ("1. ann" in ranked, "bob" in ranked, "bob" in provisional) == (True, False, True)
    assert not table.controls
    assert not table.shows("Other games")
    await club.play("""
        cat: /club player member:ann
        expect cat: 1st of 1
        expect cat: Form, latest last: W W W W W
        expect cat: rating.png
        bob: /club versus member:ann
        expect bob: ann leads 4–1
        expect bob: Other games: bob won 1, lost 0
        ann: /club ratings
        ann: click Turn ratings off
        cat: /club ratings
        absent cat: ann
        cat: /club player member:ann
        expect cat: 5 games: won 5, lost 0
        absent cat: rating
        cat: /me
        absent cat: ratings
    """)


@pytest.mark.usefixtures("real_files")
async def test_the_sheet_has_every_game_and_no_formula(club):
    await club.start()
    await club.play(BIDS + STAKES + RESULTS)
    await club.play("""
        ann: /battle log opponent:cat result:drawn score:3-3 army:=1+1 note:"@SUM(1, 2)"
        cat: click Confirm
    """)
    rows = [list(row.values())[1:] for row in await sheet(club, "dan")]
    assert rows == [
        ["DBA", "Nile", "ann", "Egypt", "4G", "beat", "bob", "Hittites", "2", ""],
        ["DBA", "Nile", "dan", "Nubia", "", "lost to", "cat", "Bedouin", "", ""],
        ["DBA", "Friendly", "ann", "'=1+1", "3", "drew with", "cat", "", "3", "'@SUM(1, 2)"],
    ]


@pytest.mark.usefixtures("real_files")
async def test_a_private_channels_names_armies_and_notes_stay_with_those_who_see_it(club):
    guild, shut = club.discord.channels["campaign"].guild, {"view_channel": False}
    overwrites = {club.discord.person("eve"): discord.PermissionOverwrite(**shut)}
    club.discord.channels["mess"] = guild.create_text_channel("mess", overwrites=overwrites)
    await club.play("in mess")
    await pick_up(club, "Coup")
    await club.play("""
        bob: /battle log opponent:cat result:won army:Plotters note:Hush
        cat: click Confirm
        in campaign
    """)
    asked = ("honours", "player member:bob", "versus member:cat other:bob")
    inside = text([(await club.play(f"dan: /club {one}")).shown[0] for one in asked])
    inside += str(await sheet(club, "dan"))
    outside = text([(await club.play(f"eve: /club {one}")).shown[0] for one in asked])
    outside += text([(await club.play(f"bob: /club {one} share:true")).shown[-1] for one in asked])
    outside += str(await sheet(club, "eve"))
    for secret in ("Coup", "Sparta", "Plotters", "Hush"):
        assert (secret in inside, secret in outside) == (True, False)
    assert "bob leads 2–0" in outside


async def test_honours_outlast_a_deleted_channel_without_its_campaigns_name(club):
    await club.play("in old")
    await pick_up(club)
    club.discord.env.backend.delete_channel(club.discord.channels.pop("old").id)
    await club.play("""
        in campaign
        dan: /club honours
        expect dan: A private campaign: bob
        absent dan: Sparta
        dan: /club player member:bob
        expect dan: 🏆 A private campaign
    """)


async def test_namesakes_are_told_apart_in_the_games(club):
    service = club.discord.bot.friendlies
    first, second = (replace(club.caller(name), name="Dave") for name in ("ann", "bob"))
    logged = await service.log(first, Friendly(second, "dba", "lost"))
    await club.discord.settle()
    (post,) = club.public()
    assert post.shows("Dave (2) beat Dave (1) Dave (2), is that right?")
    await service.answer(second, topic(logged), agrees=True)
    await friendly(club, "cat", "dan")
    assert await games(club) == ["Dave (1) lost to Dave (2)", "cat beat dan"]


async def test_a_namesake_has_one_number_on_every_screen_until_the_other_hides(club, real_files):
    await friendly(club, "cat", "eve")
    for name in ("ann", "bob"):
        member, guild = club.discord.person(name), club.discord.channels["campaign"].guild
        club.discord.env.backend.edit_member(guild.id, member.id, {"nick": "Dave"})
    await pick_up(club)
    await club.play("""
        ann: /battle log opponent:cat result:lost
        cat: click Confirm
        eve: /club honours
        expect eve: Duel: Dave (2)
        eve: /club player member:cat
        expect eve: Dave (2) (Sparta) beat cat
        expect eve: cat beat Dave (1)
        eve: /club versus member:bob other:cat
        expect eve: Dave (2) leads 1–0
    """)
    table, own = [
        text((await club.play(f"eve: /club {command}")).shown)
        for command in ("ratings", "player member:bob")
    ]
    assert re.search(r"Dave \(2\) \d+ · won 1, lost 0.*Dave \(1\) \d+ · won 0, lost 1", table, re.S)
    assert (own.count("Dave"), own.count("Dave (2)")) == (2, 2)
    assert [row["Player"] for row in await sheet(club, "eve")] == ["cat", "Dave (2)", "Dave (1)"]

    await club.discord.bot.privacy.choose(club.caller("ann").member_id, hides_record=True)
    for command in ("ratings", "honours", "player member:bob"):
        shown = text((await club.play(f"eve: /club {command}")).shown)
        assert ("Dave" in shown, "Dave (2)" in shown, "Dave (1)" in shown) == (True, False, False)


async def test_a_server_that_removed_the_bot_loses_its_records_and_no_other_does(club):
    await friendly(club, "ann", "bob")
    kept = await other_club(club, "bob cat won")
    bot = club.discord.bot
    for name in ("ann", "bob"):
        await bot.privacy.choose(club.caller(name).member_id, hides_record=True)
    await bot.removed_servers.note({club.discord.onlooker("there").guild_id})
    await club.play("sleep\nwait 31d")
    (expired,) = await bot.removed_servers.expired()
    await bot.removed_servers.purge(expired)
    assert (await games(club), await ratings(club), await ratings(club, "there")) == ([], {}, kept)
    assert [row.member_id for row in (await club.rows())["preferences"]] == [
        club.caller("bob").member_id
    ]
