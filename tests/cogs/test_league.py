"""Leagues, through the real cogs."""

import csv
import io
import json

import pytest

from bot.ui.images.canvas import Canvas
from models.rules.core.seat_keys import KEY
from models.services.exports.document import read_export, write_export
from models.services.exports.verify import verify
from tests.club import text
from tests.cogs.test_replies_and_forwards import reply

PEOPLE = ["ann", "bob", "cat", "dan", "eve", "fay", "gus"]


@pytest.fixture(autouse=True)
def no_key_is_shown(club, monkeypatch):
    drawn, draw = [], Canvas.text

    def noting(canvas, at, words, *args, **kwargs):
        drawn.append(words)
        return draw(canvas, at, words, *args, **kwargs)

    monkeypatch.setattr(Canvas, "text", noting)
    yield
    messages = list(club.discord.messages.values())
    readable = (".csv", ".html", ".txt", ".ics")
    files = [d.decode() for m in messages for name, d in m.files if name.endswith(readable)]
    shown = "\n".join([text(messages), *files, *drawn])
    assert [line for line in shown.splitlines() if KEY.search(line)] == []


async def start(club, entrants, settings="", name="Winter"):
    """In a round-robin of four the games begin: ann v dan, bob v cat, dan v bob, cat v ann."""
    people = PEOPLE[:entrants] if isinstance(entrants, int) else entrants
    await club.play(f'ann: /campaign new system:league name:{name} settings:"{settings}"')
    for person in people:
        await club.discord.slash(person, "campaign join", {}, club._script.channel)
    return await club.play("ann: /campaign start")


async def points(club):
    return {row["name"]: row["points"] for row in (await club.view())["standings"]}


async def games(club):
    return [(game["attacker"], game["defender"]) for game in (await club.view())["battles"]]


async def exported(club):
    _, export = await club.discord.bot.exports.export(club.discord.onlooker())
    verdict = verify(read_export(data := write_export(export)))
    assert verdict.ok, verdict.mismatch
    return data


async def test_the_public_view_has_names_places_points_and_every_game_with_its_round(club):
    await start(club, 5)
    view = await club.view()
    assert view["standings"] == [{"name": name, "place": 1, "points": 0} for name in PEOPLE[:5]]
    assert [game["year"] for game in view["battles"]] == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]
    assert view["battles"][0] == {"year": 1, "attacker": "bob", "defender": "eve", "winner": None}
    await club.play("ann: /organiser result battle:9 result:draw\nann: /organiser undo")
    await club.play("ann: click Undo 1 step")
    assert await club.view() == view


async def test_a_report_means_the_earliest_open_game_unless_it_names_another(club):
    await start(club, 4)
    await club.play("""
        ann: /battle report result:won score:4-2
        expect ann: ann beat dan 4–2
        ann: /battle report result:lost opponent:bob score:"Bob 4, Ann 1"
        expect ann: bob beat ann 4–1
        bob: /battle confirm
        dan dm: confirm
        expect dan: Battle 3: you attack bob
        ann dm: drew
        expect ann: cat drew with ann
        cat dm: I beat Dan 4-0. Bob was watching
        expect cat: cat beat dan 4–0
        expect channel: bob was watching
        dan: /battle report result:won battle:3
        expect dan: dan beat bob
        ! ann: /battle report result:won opponent:dan
        expect ann: no open battle against dan
        cat dm: battle 4: confirm
    """)
    assert await points(club) == {"ann": 4, "bob": 3, "cat": 1, "dan": 0}


async def test_a_result_against_somebody_already_played_is_not_taken_for_another_game(club):
    await start(club, 4)
    await club.play("ann dm: won\ndan dm: confirm")
    before = (await club.campaign()).last_step
    for words in ("I beat Dan", "won 4-2 against dan", "dan lost 4-0", "thrashed dan 4-0"):
        await club.discord.dm("ann", words)
        assert (await club.campaign()).last_step == before, words


async def test_only_a_name_that_is_a_side_of_the_result_chooses_the_game(club):
    await start(club, 4)
    await club.play("""
        ann dm: won 4-2, then went to the pub with Bob and Cat
        expect ann: ann beat dan 4–2
        ann dm: lost 4G-2 to Bob
        expect ann: bob beat ann 4G–2
        ann dm: Cat and I drew
        expect ann: cat drew with ann
    """)


async def test_a_reply_to_a_prompt_is_for_its_game_and_todo_lists_the_others(club):
    await start(club, 4)
    await club.play("ann: /organiser advance")
    prompts = (m for m in club.discord.messages.values() if m.reader == "ann")
    prompt = next(m for m in prompts if m.shows("battle 4: won"))
    assert "ann beat cat" in await reply(club, "ann", prompt, "won")
    await club.play("""
        ann: /todo
        expect ann: Also open, by battle number: dan (1) and bob (6)
        ann: /help
        absent ann: Also open
    """)


@pytest.mark.long
async def test_an_evening_does_not_come_with_an_import(club):
    await start(club, 4, "format=swiss")
    await club.play("ann: /organiser tonight\nann: click Everyone is here")
    club.discord.add_channel("copy")
    file = ("w.json", await exported(club))
    await club.discord.slash("ann", "organiser import", {"file": file}, "copy")
    assert not (await club.campaign("copy")).state.at_club


async def test_open_play_takes_a_result_with_its_opponent_and_ends_on_its_date(club):
    await start(club, 3, "format=open game=other meetings=1 until=10 January")
    await club.play("""
        ! ann: /battle report result:won
        expect ann: Play whom you like
        ann: /battle report result:won opponent:bob score:120-85
        expect channel: ann beat bob 120–85
        bob: click Confirm
        ! bob dm: I beat Ann
        expect bob: the 1 game that a pair may play
        cat dm: lost to Bob 3-9
        bob dm: yes
        cat: click Open my panel
        cat: choose ann
        cat: click Start the game
        expect ann: Battle 3
        ! ann: /organiser advance
        wait 11d
        expect channel: ann wins
        expect channel: Not counted, being still open: 1 game
    """)
    assert await points(club) == {"ann": 3, "bob": 3, "cat": 0}
    await exported(club)


async def test_a_deadline_moves_the_round_on_and_each_round_has_its_own(club):
    await start(club, 4, "format=swiss deadline=7d")
    await club.play("""
        wait 3d
        ann: /organiser result battle:1 result:draw
        ann: /organiser deadline when:+24h
        wait 100h
        absent channel: Time ran out
        wait 24h
        expect channel: Time ran out for round 1. Its 1 open game can still be reported
        expect channel: The round ends at 2026-01-16
        ann: /organiser result battle:2 result:draw
        wait 30d
        expect channel: Round 3 of 3
    """)
    assert (await club.view())["undecided_battles"] == [3, 4, 5, 6]


async def test_the_chronicle_tells_each_game_in_its_own_round(club):
    await start(club, 4)
    await club.play("""
        ann: /battle report result:won opponent:bob note:"Played early"
        bob dm: confirm
    """)
    for number in range(1, 6):
        await club.play(f"ann: /organiser result battle:{number} result:draw")
    files = [file for m in (await club.play("ann: /campaign export")).shown for file in m.files]
    page = next(data.decode() for name, data in files if name.endswith(".html"))
    rounds = page.split('<section id="year-')[1:]
    assert [part.count('<article class="battle">') for part in rounds] == [2, 2, 2]
    assert "Played early" in rounds[2]
    assert "Not decided" not in page


async def test_dropping_out_returning_and_joining_late(club):
    await start(club, 4)
    await club.play("""
        dan: /campaign leave
        expect channel: dan drops out, and forfeits 3 games
        ! dan: /campaign leave
        eve: /campaign join nation:Huns
        expect channel: eve joins, with no points, and has 3 games to play
        expect eve: fight and report
        dan: /campaign join
        expect channel: dan is back, with their results, and has 4 games to play
        ! dan: /campaign join
        ann: /organiser seat nation:eve action:retire
        ann: /organiser seat nation:eve action:latecomer
        expect channel: eve is back
        ann: /organiser seat nation:Zed action:guest member:@bob
        bob dm: for Zed: I beat Cat
        expect channel: Zed beat cat
    """)
    assert await points(club) == dict.fromkeys([*PEOPLE[:5], "Zed"], 0)
    assert len(await games(club)) == 15
    await exported(club)


async def test_an_undo_names_a_dropout_and_an_undone_latecomer_is_not_their_own_namesake(club):
    await start(club, 4)
    await club.play("""
        dan: /campaign leave
        ann: /organiser undo
        expect ann: would be taken back - Step 2. Round 1: dan drops out
        eve: /campaign join
        ann: /organiser undo
        expect ann: Round 1: eve joins
        ann: click Undo 1 step
        eve: /campaign join
    """)
    assert sorted(await points(club)) == PEOPLE[:5]
    await exported(club)


@pytest.mark.long
async def test_a_correction_pairs_nothing_again_and_after_the_end_changes_the_honours(club):
    await start(club, 4, "format=swiss rounds=2")
    for number in (1, 2):
        await club.play(f"ann: /organiser result battle:{number} result:attacker_won")
    posted = await games(club)
    await club.play(
        "ann: /organiser result battle:2 result:defender_won\nabsent channel: Round 2 of 3"
    )
    assert await games(club) == posted
    await club.play("ann: /organiser result battle:2 result:attacker_won")
    for number in (3, 4):
        await club.play(f"ann: /organiser result battle:{number} result:attacker_won")
    first, second = posted[2]
    assert (await club.view())["winners"] == [first]
    await club.play(f"""
        ann: /organiser result battle:3 result:defender_won
        expect channel: {second} wins. Until now it was {first}
        ann: /club honours
        expect ann: {second}
        absent ann: {first}
        ann: /campaign export
    """)
    assert ((await club.view())["winners"], await games(club)) == ([second], posted)
    await exported(club)


async def test_a_swap_is_told_and_prompts_the_four_and_stores_no_name(club):
    await start(club, 4, "format=swiss")
    (a, b), (c, d) = await games(club)
    (panel,) = (await club.play("ann: /organiser panel")).shown
    await club.play(f"""
        ! ann: /organiser adjust change:"swap {b} and {d} as they share a car"
        ann: /organiser adjust change:"Swap {b.title()} with {d}"
        expect channel: {b} and {d} change places
        expect {a}: you attack {d}
        expect {b}: you defend against {c}
    """)
    assert await games(club) == [(a, d), (c, b)]
    stale = await club.discord.choose("ann", [f"1: {b} beat {a}"], [panel])
    assert "has other players now" in text(stale.shown)
    steps = json.dumps([step["action"] for step in json.loads(await exported(club))["steps"]])
    assert b not in steps.lower()


async def test_a_tournament_of_guests_runs_from_one_phone(club):
    await club.play('ann: /campaign new system:league name:Cup settings:"format=swiss rounds=2"')
    for guest in ("Uma", "Vic", "Wil", "Xan", "Yul", "Zed"):
        await club.play(f"ann: /organiser seat nation:{guest} action:guest member:@ann")
    await club.play("""
        ann: /campaign start
        ann: /organiser tonight
        ann: choose Uma, Vic, Wil, Xan
        expect channel: The round is paired again
        absent channel: Table 3
    """)
    for number in (1, 2, 3, 4):
        winner, loser = (await games(club))[number - 1]
        shown = await club.play(
            f"ann: choose {number}: {winner} beat {loser} (table {2 - number % 2})"
        )
        assert ("Round 2\nTable 1" in text(shown.shown)) == (number == 2)
        assert "fight and report" not in text(shown.shown)
    view = await club.view()
    assert [row["points"] for row in view["standings"]] == [6, 3, 3, 0, 0, 0]
    assert (view["status"], len(view["battles"])) == ("ended", 4)
    club.discord.add_channel("copy")
    copy = await club.discord.slash(
        "ann", "organiser import", {"file": ("cup.json", await exported(club))}, "copy"
    )
    assert not copy.refused, text(copy.shown)
    assert await club.view("copy") == view


@pytest.mark.long
async def test_the_dba_aids_are_for_the_earliest_game_and_other_games_have_none(club):
    await start(club, 4)
    await club.play("""
        dan: /dba setup
        dan: choose Arable
        ann: /dba pips
        expect channel: ann
        ann dm: click At the table
        ann: /battle show number:4
        expect ann: At the table
        in other
    """)
    assert list((await club.campaign()).state.tables) == [1]
    shown = await start(club, 3, "game=battle-cry", "Spring")
    assert "At the table" not in text(shown.shown)
    await club.play("""
        ! bob: /battle report result:won score:4G-2
        bob: /battle report result:lost score:7-3
        expect bob: cat took 7 flags
        bob dm: /todo
        expect bob: Spring
        expect bob: against cat
    """)


async def test_standings_come_as_text_a_picture_and_a_sheet_and_names_stay_text(club):
    names = ["ann", "=SUM(A1)", "**@everyone** `x`", "Won"]
    await start(club, names)
    await club.discord.slash("Won", "campaign join", {"nation": "+cmd|[a](http://b.c)"})
    assert "Won beat ann 4–1" in text((await club.discord.dm("Won", "won 4-1")).shown)
    await club.play("ann dm: confirm\nann: /organiser result battle:2 result:attacker_won")
    table, sheet = (await club.play("ann: /standings")).shown
    assert "1 Won (+cmd|[a](http" in table.text
    assert table.shows("On 3, by score difference: Won +3, =SUM(A1) 0")
    assert "3 **@everyone** `x` · 0" in table.text  # as Discord renders it
    assert [name for name, _ in table.files] == ["standings.png"]
    rows = list(csv.DictReader(io.StringIO(sheet.files[0][1].decode("utf-8-sig"))))
    assert [(r["Place"], r["Name"], r["Army"], r["Score difference"]) for r in rows] == [
        ("1", "Won", "'+cmd|[a](http://b.c)", "3"),
        ("2", "'=SUM(A1)", "", "0"),
        ("3", "**@everyone** `x`", "", "0"),
        ("4", "ann", "", "-3"),
    ]
    assert {row["Decided by"] for row in rows} == {"score difference"}


async def test_erasing_a_member_leaves_their_name_nowhere(club):
    await start(club, ["ann", "bob", "cat", "Quentin"], "format=swiss")
    opponent = next(a if b == "Quentin" else b for a, b in await games(club) if "Quentin" in (a, b))
    await club.play(f"""
        Quentin: /campaign join nation:"Quentin's Own"
        {opponent} dm: I lost, Quentin 4, me 2
        Quentin dm: confirm
        ann: /organiser advance
        Quentin dm: /me
        Quentin dm: click Remove my data…
        Quentin dm: click Remove my data
        expect channel: a former member drops out
    """)
    assert (await points(club))["a former member"] == 3
    assert b"Quentin" not in await exported(club)
    for table, rows in (await club.rows()).items():
        assert "quentin" not in repr(rows).lower(), table
    await club.play("ann: /history year:1\nabsent ann: Quentin\nexpect ann: a former member beat")


@pytest.mark.long
async def test_playing_again_invites_the_entrants_under_new_keys(club):
    await start(club, 3, "format=open")
    await club.play("bob dm: I beat cat\ncat dm: confirm\nann: /organiser end")
    await club.play("ann: click End the campaign\nexpect channel: bob wins\nabsent channel: early")
    old = await club.campaign()
    await club.play("ann: click Play again\nbob: click Accept\ncat: /campaign join nation:Huns")
    await club.play("ann: /campaign start")
    assert await points(club) == {"ann": 0, "bob": 0, "cat": 0}
    assert not set(old.seats) & set((await club.campaign()).seats)


@pytest.mark.long
async def test_an_import_keeps_the_names_of_entrants_who_have_not_come(club):
    await start(club, 4)
    await club.play("bob: /campaign join nation:Huns\nann dm: won\ndan dm: confirm")
    club.discord.add_channel("copy")
    await club.discord.slash(
        "ann", "organiser import", {"file": ("w.json", await exported(club))}, "copy"
    )
    await club.play("""
        in copy
        cat: /campaign leave
        bob: /campaign join
        expect bob: with Huns
        eve: /campaign join
        cat: /campaign join
    """)
    names = [row["name"] for row in (await club.view("copy"))["standings"]]
    assert sorted(names) == PEOPLE[:5]


@pytest.mark.long
@pytest.mark.parametrize("league_format", ["swiss", "round-robin", "open"])
async def test_sixty_four_entrants_fit_discord(club, league_format):
    names = ["ann", *(f"{number:02}{'W' * 30}" for number in range(63))]
    await start(club, names, f"format={league_format}")
    await club.play("! zoe: /campaign join\nexpect zoe: is full, with 64 entrants")
    for command in ("status", "todo", "help", "hand", "history", "battle list", "organiser panel"):
        assert not (await club.discord.slash("ann", command, {})).refused
    assert len((await club.play("ann: /status")).shown) == 1
    await club.play(f"""
        ann: /standings
        ann: /organiser tonight
        ann: choose {", ".join(names[1:21])}
        ann: choose {", ".join(names[27:51])}
        ann: choose ann
        ann: click Play with these 45
        expect channel: Table 22
        absent channel: Table 23
    """)
    campaign = await club.campaign()
    (number,) = (n for n, table in campaign.state.table_of.items() if table == 22)
    winner = campaign.named(campaign.state.battles[number].attacker)
    await club.play(f"ann: choose {number}: {winner} v\nann: choose {number}: {winner} beat")
    assert (await club.view())["battles"][number - 1]["winner"] == winner
    await club.play("ann: /organiser end\nann: click End the campaign\nann: /campaign export")


async def test_names_that_differ_only_in_capitals_are_numbered_and_never_guessed(club):
    await start(club, ["ann", "Dave", "dave"], "format=open")
    await club.play("ann dm: I beat Dave (1) 4-2")
    await club.discord.dm("ann", "I beat Dave 4-1")
    assert [set(sides) for sides in await games(club)] == [{"ann", "Dave (1)"}]


async def test_an_entrant_called_drew_can_be_named_and_a_draw_is_still_a_draw(club):
    await start(club, ["ann", "Drew", "cat", "dan"])
    await club.play("""
        ann dm: I beat Drew 4-2
        expect channel: ann beat Drew 4–2
        cat dm: Drew won
        expect channel: Drew beat cat
        dan dm: drew with Drew
        expect channel: dan drew with Drew
        ann dm: drew
        expect channel: ann drew with dan
    """)


async def test_a_swap_takes_mentions_and_an_entrant_called_drew(club):
    await start(club, ["ann", "bob", "cat", "Drew"], "format=swiss")
    before = await games(club)
    other = next(sides for sides in before if "Drew" not in sides)[0]
    await club.play(f'ann: /organiser adjust change:"swap {other} and Drew"')
    assert await games(club) != before
    mentions = " ".join(f"<@{club.caller(name).member_id}>" for name in (other, "Drew"))
    await club.play(f'ann: /organiser adjust change:"swap {mentions}"')
    assert await games(club) == before


async def test_open_play_points_out_a_result_that_may_have_been_told_twice(club):
    await start(club, 3, "format=open meetings=3")
    await club.play("""
        ann dm: I beat bob 4-0
        absent ann: This is a new game
        wait 3d
        bob dm: lost to ann
        expect bob: If you meant battle 1, which has that result already
        ann: /organiser result battle:2 result:void
        bob dm: I beat ann
        absent bob: This is a new game
    """)


@pytest.mark.parametrize(
    ("scores", "how"),
    [(["4-0", "4-3", "4-2"], "ann wins On 3, by score"), (["4-0"], "ann wins With 3 points.")],
)
async def test_the_end_leaves_the_standings_in_the_channel_once(club, scores, how):
    await start(club, 3, "format=open game=dba")
    for winner, loser, score in zip(PEOPLE, ["bob", "cat", "ann"], scores, strict=False):
        await club.play(f"{winner} dm: I beat {loser} {score}\n{loser} dm: confirm")
    assert club.board().shows("1W 0D")
    await club.play("ann: /organiser end\nann: click End the campaign")
    (poster,) = [message for message in club.public() if message.shows("1W 0D")]
    assert poster.shows("Final standings")
    assert club.board().shows("🏆 ann wins")
    assert any(message.shows(how) for message in club.public())
