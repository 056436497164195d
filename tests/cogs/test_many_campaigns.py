from sqlalchemy import update

from models.caller import Caller
from models.db.tables.history import StepRow
from models.engine.routing import Typed
from tests.club import PLAYERS, text


async def two_servers(club):
    club.discord.add_channel("far", server="Another club")
    await club.start(name="Near")
    await club.start(name="Far", channel="far")


async def test_a_dm_that_fits_two_campaigns_waits_for_the_answer_to_which(club):
    await two_servers(club)
    await club.play("bob dm: Hattusa, Iron on Egypt\nexpect bob: Which campaign")
    assert (await club.sealed("campaign"), await club.sealed("far")) == ([], [])
    await club.discord.restart()
    await club.play("bob dm: click Far\nexpect bob: 5 on Egypt: Hattusa (4), Iron (1)")
    assert (await club.sealed("campaign"), await club.sealed("far")) == ([], ["Hittites"])


async def test_a_dm_that_fits_one_goes_straight_there(club):
    club.discord.add_channel("second")
    await club.start()
    await club.discord.slash("bob", "campaign practice", {}, "second")
    await club.play("""
        bob dm: Iron on Egypt
        expect bob: Sealed for Hittites
        ! bob dm: 4 on Atlantis
        expect bob: Nile: There is no nation
        expect bob: Practice campaign: There is no nation
    """)
    assert await club.sealed("campaign") == ["Hittites"]


async def test_a_command_goes_to_its_channels_campaign(club):
    club.discord.add_channel("second")
    await club.start(name="First")
    await club.start(name="Second", channel="second")
    await club.discord.slash("bob", "bid pass", {}, "second")
    assert (await club.sealed("campaign"), await club.sealed("second")) == ([], ["Hittites"])
    await club.play("eve: /campaign list\nexpect eve: First\nexpect eve: Second in #second")


async def test_a_dm_lookup_asks_which_and_todo_gathers_both(club):
    await two_servers(club)
    await club.play("""
        bob dm: /todo
        expect bob: Near in #campaign
        expect bob: Far in #far
        bob dm: /hand nation:Egypt
        bob dm: click Far
        expect bob: Far The hand of Egypt
    """)


async def test_a_server_never_sees_anothers_campaign(club):
    club.discord.add_channel("far", server="Another club")
    await club.start(name="Hidden")
    for player in PLAYERS:
        club.discord.person(player, "far")
    before = await club.rows()
    for command in ("status", "todo", "hand", "help", "campaign list", "bid pass", "organiser end"):
        answer = text((await club.discord.slash("ann", command, {}, "far")).shown)
        assert answer
        assert "Hidden" not in answer
        assert "Egypt" not in answer
    assert await club.discord.suggest("ann", "hand", "nation", "", "far") == []
    assert await club.rows() == before


async def test_a_damaged_campaign_keeps_nobody_from_their_others(club):
    club.discord.add_channel("second")
    await club.start()
    await club.start(channel="second", name="Sound")
    async with club.discord.database.write() as session:
        await session.execute(update(StepRow).filter_by(campaign_id=1).values(state="{}"))
    bot, ann = club.discord.bot, Caller(club.discord.person("ann").id, "ann")
    assert [campaign.name for campaign in await bot.queries.live(ann)] == ["Sound"]
    receipt = await bot.orders.order(ann, Typed("4 3 on Hittites"))
    assert (receipt.campaign.name, await club.sealed("second")) == ("Sound", ["Egypt"])
    assert "Campaign 1 can't be read" in club.discord.errors[0].getMessage()


async def test_todo_covers_a_members_own_campaigns_and_all_of_a_managers(club):
    club.discord.add_channel("second")
    await club.start()
    await club.open(channel="second", name="Other", players={"eve": "Egypt"})
    await club.play("""
        bob: /todo
        absent bob: Other
        eve: /todo
        expect eve: Start it when everyone has joined
        absent eve: Nile
        ann: /todo
        expect ann: Other in #second
    """)
