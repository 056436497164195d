"""An order that comes too late for one campaign costs nothing in another, unless it is meant."""

from tests.club import BIDS, STAKES, text


async def start(club, system, name, settings=""):
    await club.play(f"""
        in {system}
        ann: /campaign new system:{system} name:{name} settings:"{settings}"
        ann: /campaign join
        bob: /campaign join
        ann: /campaign start
        in campaign
    """)


async def test_in_makes_a_channel_and_later_lines_go_to_it(club):
    await club.play("in #north\nann: /campaign new system:bid name:North\nin campaign")
    await club.play("bob: /campaign new system:bid name:South\nin north\ncat: click Join")
    north, south = await club.campaign("north"), await club.campaign()
    assert (north.name, len(north.seats), south.name, south.seats) == ("North", 1, "South", [])


async def test_a_late_pass_asks_before_it_replaces_a_sealed_order(club):
    await club.start()
    await start(club, "auction", "Europe", "first_order=listed deadline=1d")
    await club.play("ann dm: Memphis on Nubia\nwait 1d\nwait 1m")
    before = await club.rows()
    await club.play("""
        ann dm: pass
        expect ann: Nile in #campaign: ⚠️ it would replace your sealed order
        expect ann: Europe in #auction: it can't take that now
        absent ann: [Europe]
    """)
    assert await club.rows() == before
    await club.play("""
        bob dm: pass
        ann dm: click Nile
        expect ann: This replaces
        ann dm: Thebes on Nubia
        expect ann: Sealed for Egypt
    """)


async def test_clear_asks_before_it_wipes_out_limits(club):
    await start(club, "grand", "Asia")
    await start(club, "auction", "Europe", "first_order=listed")
    await club.play("""
        bob dm: keep me ahead in leaders up to 9
        in grand
        ann: /organiser end
        ann: click End the campaign
        wait 1m
        bob dm: clear
        expect bob: it would take away private instructions
        bob dm: remove 1
        expect bob: Which campaign
        bob dm: /auction plan
        expect bob: up to 9
        wait 2h
        bob dm: clear
        expect bob: In force, and private Nothing.
    """)


async def test_a_late_verdict_asks_before_it_decides_another_battle(club):
    club.discord.add_channel("far")
    await club.to_battles()
    await club.play("ann dm: won\nwait 1d")
    await club.start(channel="far", name="Far")
    await club.play(f"""
        {BIDS}{STAKES}
        in far
        ann: /battle report result:lost
        wait 1d
        wait 1m
        bob dm: confirm
        expect bob: Far in #far: ⚠️ it would count at once
        wait 2h
        bob dm: confirm
        expect bob: Confirmed: Hittites beat Egypt
    """)


async def test_a_player_with_nothing_to_decide_is_told_once_what_the_campaign_waits_for(club):
    await club.start()
    await club.play("ann dm: pass\nbob dm: pass\ncat dm: pass\ndan dm: pass")
    (answer,) = (await club.discord.dm("ann", "pass")).shown
    assert text([answer]).count("Nile is waiting for") == 1
