"""Nobody takes a default on a question that never reached them."""

import discord
import pytest

from tests.club import text
from tests.cogs.test_reports import shut_the_channel

pytestmark = pytest.mark.usefixtures("no_pictures")


async def start_without_cat(club):
    """Gives what opens the channel again."""
    await club.open("deadline=2d")
    club.discord.close_dms("cat")
    open_again = shut_the_channel(club)
    await club.play("ann: /campaign start\nann dm: pass\nbob dm: pass\ndan dm: pass")
    return open_again


def hide_the_channel_from(club, name):
    member = club.discord.person(name)
    guild = club.discord.channels["campaign"].guild
    hidden = {member: discord.PermissionOverwrite(view_channel=False)}
    club.discord.channels["mess"] = guild.create_text_channel("mess", overwrites=hidden)
    club.discord.close_dms(name)


async def test_a_round_waits_for_a_player_who_was_never_told(club):
    await start_without_cat(club)
    await club.play("restart\nwait 2d\nexpect ann: I could not tell Bedouin to bid\nwait 2d")
    assert await club.sealed() == ["Egypt", "Hittites", "Nubia"]
    await club.play("ann: /organiser advance")
    assert "bids" not in {decision.kind for decision in (await club.campaign()).decisions}


async def test_a_player_who_is_told_late_gets_up_to_a_day(club):
    open_again = await start_without_cat(club)
    await club.play("wait 47h")
    open_again()
    await club.play("ann: /status\nwait 23h\nexpect channel: could not reach Bedouin in time")
    assert len(await club.sealed()) == 3
    await club.play("wait 1h\nexpect channel: the bids are revealed")


async def test_a_call_in_the_channel_is_enough_for_the_deadline_to_run(club):
    club.discord.close_dms("cat")
    await club.start("deadline=2d")
    await club.play("wait 2d\nexpect channel: the bids are revealed")


async def test_a_call_that_its_member_cannot_see_tells_them_nothing(club):
    await club.to_battles()
    hide_the_channel_from(club, "cat")
    outcome = await club.play("""
        in mess
        ann: /organiser move
        dan dm: won
        expect channel: cat gets no DM from me, can't see this channel
        wait 48h
    """)
    assert "I could not reach Bedouin" in text(outcome.seen_by(None))
    assert (await club.view("mess"))["undecided_battles"] == [1, 2]


@pytest.mark.parametrize(
    "change", ["/organiser deadline when:45m", "/campaign settings settings:deadline=45m"]
)
async def test_a_deadline_that_is_brought_forward_is_sent_to_those_who_owe(club, change):
    await club.start("deadline=7d")
    await club.play(f"cat dm: pass\nann: {change}")
    prompts = [m for m in club.discord.messages.values() if m.shows("Answer by 2026-01-01 00:45")]
    readers = [prompt.reader for prompt in prompts]
    assert (readers.count("bob"), readers.count("cat")) == (2, 1), "cat's is only corrected"


async def buy_with_only_anns_units_sealed(club, cut_off=lambda _: None, deadline="24h"):
    """Battle Cry asks for units and terrain in one round, under two topics."""
    await club.play(f"""
        ann: /campaign new system:dyo name:Ford settings:deadline={deadline}
        ann: /campaign join
        bob: /campaign join
    """)
    open_again = cut_off(club)
    await club.play("ann: /campaign start\nann dm: 2 infantry")
    return open_again


def cut_off_bob(club):
    """Gives what opens the channel again."""
    club.discord.close_dms("bob")
    return shut_the_channel(club)


async def deadlines(club):
    campaign = await club.campaign()
    assert {decision.kind for decision in campaign.decisions} == {"units", "terrain"}
    due = {campaign.timing(decision).due_at for decision in campaign.decisions}
    return {at and f"{at:%Y-%m-%d %H:%M}" for at in due}


async def test_the_grace_after_an_outage_is_for_all_of_a_rounds_questions(club):
    await buy_with_only_anns_units_sealed(club)
    await club.play("bob dm: 1 cavalry\nsleep\nwait 3d\nwake\nexpect channel: I am back")
    assert await deadlines(club) == {"2026-01-05 00:00"}


async def test_all_of_a_rounds_questions_wait_for_a_player_who_was_never_told(club):
    await buy_with_only_anns_units_sealed(club, cut_off_bob)
    await club.play('bob: /dyo buy purchase:"1 cavalry"\nrestart\nwait 1d')
    assert await deadlines(club) == {None}


async def test_a_short_round_is_extended_once_however_many_questions_came_late(club):
    open_again = await buy_with_only_anns_units_sealed(club, cut_off_bob, deadline="4h")
    await club.play("wait 3h")
    open_again()
    await club.play("ann: /status\nwait 1h")
    assert await deadlines(club) == {"2026-01-01 07:00"}
    await club.play("wait 3h")
    assert "terrain" not in {decision.kind for decision in (await club.campaign()).decisions}
