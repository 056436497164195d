"""A server's club night, and its post. 1 January 2026 is a Thursday."""

import json
from datetime import date

import discord
import pytest
from simcord.backend.models import Overwrite

from models.db.tables.servers import NightAnswer
from models.engine.unit_of_work import UnitOfWork
from models.rules.refusal import Refusal
from tests.club import BIDS, STAKES, text

no_pictures = pytest.mark.usefixtures("no_pictures")

SET = """
    in general
    ann: /club night when:"every Thursday 7pm Europe/London, from 8 January"
    in campaign
"""


def posts(club, channel="general"):
    return [message for message in club.public(channel) if message.shows("Who is coming?")]


def post(club, channel="general"):
    (only,) = posts(club, channel)
    return only


async def answers(club):
    return [(str(a.day), a.name, a.is_coming) for a in (await club.rows())["night_answers"]]


@no_pictures
async def test_a_manager_sets_it_and_campaigns_take_it_and_follow_it(club):
    await club.play("""
        ann: /club night
        expect ann: has no club night
        ! bob: /club night when:"every Monday 7pm London"
        ! ann: /club night when:"every Thursday 7pm"
        expect ann: time zone
        ! ann: /club night when:soon
    """)
    await club.play(f"{SET}\nbob: /club night\nexpect bob: every Thursday at 19:00 (Europe/London)")
    await club.start()
    club.discord.add_channel("quick")
    await club.start("deadline=48h", "quick", name="Quick")
    assert await club.due() == "2026-01-08 19:00"
    await club.play("""
        in general
        ann: /club night when:"every Wednesday 8pm"
        expect bob: Answer by 2026-01-07 20:00
    """)
    assert (await club.campaign("quick")).rules.deadline == "48h"
    await club.play("wait 5d")
    assert post(club).shows("Wednesday 7 January")
    await club.play("bob: click I'm coming\nann: /club night when:off\nwait 1d")
    assert (posts(club), await answers(club)) == ([], [])
    assert await club.due() == "2026-01-07 20:00"


@no_pictures
async def test_the_post_follows_answers_and_battles_and_battles_follow_answers(club):
    await club.play(f"{SET}\nwait 5d\ndan: click I can't come")
    first = post(club)
    await club.start("deadline=48h")
    await club.play(f"""
        {BIDS}{STAKES}
        expect bob: Pencilled in for 2026-01-08 19:00
        expect channel: Nubia (dan) v Bedouin (cat), on 2026-01-15 19:00
        ann: click I'm coming
        absent channel: both players
        bob: click I'm coming
        expect channel: both players coming - Nile, battle 1: Egypt (ann) v Hittites (bob) Other
        bob: click I can't come
        expect bob: Battle 1 is pencilled in for 2026-01-15 19:00. I have told Egypt (ann)
        expect channel: @ann 📅 Hittites (bob) can't make it
        bob: click I'm coming
        expect channel: can come after all for battle 1 against Egypt
        expect ann: Pencilled in for 2026-01-08 19:00
        ann dm: click Can't make it
        ann dm: click Tell Hittites
        expect channel: Coming (1) bob Can't come (2) ann, dan
        cat dm: this club night
        dan: click Agree
        expect channel: Can't come (1) ann
        dan: /battle standin member:bob
        cat: click I'm coming
        expect channel: both players coming - Nile, battle 2: Nubia (bob) v Bedouin (cat)
        cat dm: won
    """)
    assert (post(club).id, post(club).shows("battle 2")) == (first.id, False)
    await club.play("ann: /organiser delete\nann: click Delete for good")
    assert not post(club).shows("Nile")


@no_pictures
@pytest.mark.parametrize(
    "action",
    [
        'in general\nann: /club night when:"every Friday 8pm"',
        "bob: click I can't come",
        "bob dm: click Can't make it\nbob dm: click Tell Egypt",
    ],
)
async def test_a_change_to_a_night_reaches_all_its_campaigns_or_none(club, monkeypatch, action):
    await club.play(f"{SET}\nwait 5d")
    club.discord.add_channel("second")
    for channel in ("campaign", "second"):
        await club.start("deadline=48h", channel, name=channel.title())
        await club.play(f"{BIDS}{STAKES}")
    before, write, written = await club.rows(), UnitOfWork.write, []

    async def fill_the_disk_at_the_second(work):
        written.append(work.campaign.id)
        if len(set(written)) == 2:
            raise Refusal("The disk is full.")
        await write(work)

    monkeypatch.setattr(UnitOfWork, "write", fill_the_disk_at_the_second)
    *first, last = action.splitlines()
    await club.play("\n".join([*first, f"! {last}"]))
    assert len(set(written)) == 2
    assert await club.rows() == before

    monkeypatch.setattr(UnitOfWork, "write", write)
    await club.play(action.replace("bob dm: click Can't make it\n", ""))
    timings = (await club.rows())["decisions"]
    nights = {t.meeting_at.day for t in timings if t.seat == "Hittites" and t.meeting_at}
    assert nights == {9 if "Friday" in action else 15}


@no_pictures
async def test_the_evening_starts_from_the_answers(club):
    await club.play(SET)
    await club.start()
    await club.play("""
        wait 5d
        ann: click I'm coming
        bob: click I'm coming
        dan dm: I'm away next week
        dan dm: click I can't come
        ann: /organiser tonight
        absent ann: As they answered
        wait 66h
        ann: /organiser tonight
        expect ann: Coming: Egypt and Hittites - Can't come: Nubia - No answer: Bedouin
        cat: click I'm coming
        ann: click Start with those coming
        expect ann: The answers have changed
        ann: click Start with those coming
    """)
    assert (await club.campaign()).state.absent == ("Nubia",)


@no_pictures
async def test_each_night_has_one_post_whatever_happens_to_the_bot(club):
    await club.play(f"{SET}\nwait 114h\nrestart")
    assert posts(club) == []
    await club.play("wait 1h\nbob: click I'm coming")
    first = post(club)
    await club.play("""
        restart
        in general
        ann: /club night when:"every Thursday 7.30pm"
        expect channel: 2026-01-08 19:30. Who is coming? Coming (1) bob
    """)
    assert post(club).id == first.id
    await club.play('in hall\nann: /club night when:"every Thursday 7.30pm"')
    assert (posts(club), post(club, "hall").shows("bob")) == ([], True)
    await club.play("sleep\nwait 17d\nwait 1h\nwake")  # into the night of 22 January
    assert (posts(club, "hall"), await answers(club)) == ([], [])
    await club.play("sleep\nwait 69d\nwake")
    assert post(club, "hall").shows("Thursday 2 April 2026-04-02 18:30")


@no_pictures
async def test_a_deleted_channel_holds_nothing_up_and_the_setting_says_so(club):
    await club.play(f"{SET}\nwait 5d")
    club.discord.env.backend.delete_channel(club.discord.channels.pop("general").id)
    await club.to_battles()
    await club.play("wait 7d\nbob: /club night\nexpect bob: I can't post in its channel")
    assert (await club.rows())["outbox"] == []
    await club.play('ann: /club night when:"Thursday 19:00"')
    assert post(club, "campaign").shows("15 January")


@no_pictures
async def test_the_post_names_no_campaign_that_some_of_its_readers_cant_see(club):
    await club.play(f"{SET}\nwait 5d")
    await club.to_battles()
    assert post(club).shows("Nile, battle 1")
    guild = club.discord.bot.get_guild(club.discord.onlooker().guild_id)
    channel = club.discord.channels["campaign"]
    everyone = Overwrite(guild.id, 0, allow=0, deny=discord.Permissions(view_channel=True).value)
    own = Overwrite(guild.me.id, 1, allow=discord.Permissions(view_channel=True).value, deny=0)
    for overwrite in (own, everyone):
        club.discord.env.backend.set_overwrite(channel.id, overwrite)
    await club.discord.settle()
    await club.play("""
        in general
        ann: click I'm coming
        bob: click I'm coming
        eve: click Full list
        expect eve: Coming (2)
        absent eve: battle
        bob: click Full list
        expect bob: Nile, battle 1
    """)
    assert not any(word in text(club.public("general")).lower() for word in ("nile", "battle"))


async def test_a_big_club_fits_one_message(club):
    await club.play(f"{SET}\nwait 5d")
    await club.to_battles()
    guild_id = club.discord.onlooker().guild_id
    async with club.discord.database.write() as session:
        for n in range(300):
            name = f"{n:03} @everyone " + "*_" * 9
            session.add(NightAnswer(guild_id, date(2026, 1, 8), n + 1, name, n % 3 > 0))
    await club.play("ann: click I'm coming")
    (only,) = club.public("general")
    assert all(map(only.shows, ("Coming (201)", "Can't come (100)", "more", "Nile, battle 2")))
    assert not only.pinged
    start, _ = (await club.play("ann: click Full list")).shown
    assert start.files[0][1].count(b"@everyone") == 300


async def test_answers_are_downloaded_and_erased_and_go_with_their_night_and_server(club):
    await club.play(f"""
        {SET}
        wait 5d
        bob: click I'm coming
        cat: click I can't come
        bob: /me
        expect bob: That you are coming to the club night of 8 January 2026
    """)
    (download,) = (await club.play("bob: click Download my data")).shown
    (kept,) = json.loads(download.files[0][1])["club_nights"]
    assert (kept["night"], kept["name"], kept["coming"]) == ("2026-01-08", "bob", True)
    await club.play("bob: click Remove my data…\nbob: click Remove my data")
    assert await answers(club) == [("2026-01-08", "cat", False)]
    assert not post(club).shows("bob")
    await club.play("wait 75h")
    assert (posts(club), await answers(club)) == ([], [])
    await club.play("wait 4d\ncat: click I'm coming")
    await club.discord.bot.get_guild(club.discord.onlooker().guild_id).leave()
    await club.discord.settle()
    await club.play("wait 31d")
    rows = await club.rows()
    assert [rows[table] for table in ("servers", "night_answers", "posts", "outbox")] == [[]] * 4
