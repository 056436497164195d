"""Choosing a colour and an emblem."""

import json

import pytest

from bot.ui.images.seat_colours import NAMED
from bot.ui.looks import looks_of
from bot.ui.registry import presenter
from models.looks import ColourName, Emblem
from models.rules.refusal import Refusal
from models.rules.registry import rule_sets
from models.services.exports.document import read_export, write_export
from tests.bot.ui.pixels import Picture
from tests.club import BIDS, text

PINK_WOLF = """
    bob: click Colour and emblem
    bob: choose Pink
    bob: choose 🐺 Wolf
"""


async def look(club, seat, channel="campaign"):
    return looks_of(await club.campaign(channel))[seat].words


async def test_a_choice_in_the_lobby_shows_there_and_on_the_board_and_the_chart(club):
    await club.open()
    await club.play(f"""
        {PINK_WOLF}
        expect bob: Hittites has the pink wolf
        expect channel: 🐺 Hittites · bob
        ann: /campaign start
        expect channel: 🐺 Hittites
        expect channel: 🦂 Egypt
    """)
    (standings,) = (await club.play("cat: /standings")).shown
    assert Picture(standings.files[0][1]).extent(NAMED["pink"].fill)


async def test_what_one_seat_has_chosen_no_other_can_have(club, no_pictures):
    await club.open()
    await club.play(PINK_WOLF)
    offered = text((await club.play("cat: click Colour and emblem")).shown)
    assert ("Teal" in offered, "Pink" in offered, "Wolf" in offered) == (True, False, False)
    campaign, choose = await club.campaign(), club.discord.bot.looks.choose
    for wanted in (ColourName.PINK, Emblem.WOLF):  # as from a menu that was opened earlier
        with pytest.raises(Refusal, match="Hittites already has that"):
            await choose(club.caller("cat"), campaign.id, "Bedouin", wanted)
    with pytest.raises(Refusal, match="whoever plays Hittites, or an organiser"):
        await choose(club.caller("cat"), campaign.id, "Hittites", Emblem.AXE)
    await club.play("! eve: click Colour and emblem\nexpect eve: not a player")
    assert await look(club, "Hittites") == "pink wolf"


async def test_a_choice_in_play_outlasts_an_undo_a_restart_and_a_substitute(club, no_pictures):
    await club.start()
    await club.play(f"""
        {BIDS}
        bob: /hand nation:Egypt
        absent bob: Colour and emblem
        bob: /hand
        {PINK_WOLF}
        expect channel: 🐺 Hittites
        ann: /organiser undo
        ann: click Undo 1 step
        restart
        ann: /organiser seat nation:Hittites action:substitute member:eve
        eve: /hand nation:Hittites
        expect eve: 🐺 The hand of Hittites
    """)
    assert (await club.campaign()).undos == 1
    assert await look(club, "Hittites") == "pink wolf"


async def test_a_choice_follows_a_rename_and_is_kept_for_playing_again(club, no_pictures):
    await club.open()
    await club.play(PINK_WOLF)
    lobby = await club.campaign()
    await club.discord.bot.lobby.change_seat(
        club.caller("ann"), lobby.id, "Hittites", {"name": "Hatti"}
    )
    assert await look(club, "Hatti") == "pink wolf"
    await club.play("ann: /campaign start")
    await club.discord.bot.rulings.end(club.caller("ann"), lobby.id)
    with pytest.raises(Refusal, match="has ended"):
        await club.discord.bot.looks.choose(club.caller("bob"), lobby.id, "Hatti", Emblem.AXE)
    await club.discord.bot.lobby.open_again(club.caller("bob"), lobby.id)
    assert await look(club, "Hatti") == "pink wolf"


async def test_a_seat_that_is_left_empty_holds_nothing_back(club, no_pictures):
    await club.open()
    await club.play(f"""
        {PINK_WOLF}
        bob: /campaign leave
        cat: click Colour and emblem
        cat: choose 🐺 Wolf
        bob: /campaign join nation:Hittites
    """)
    assert await look(club, "Hittites") == "pink eagle"
    assert (await look(club, "Bedouin")).endswith("wolf")


async def test_an_export_carries_the_choices(club, no_pictures):
    await club.open()
    await club.play(f"{PINK_WOLF}\nann: /campaign start")
    _, export = await club.discord.bot.exports.export(club.caller("ann"))
    data = write_export(export)
    assert json.loads(data)["looks"] == {"Hittites": {"colour": "pink", "emblem": "wolf"}}
    await club.play("in north")
    importer = club.caller("ann", "north")
    await club.discord.bot.exports.import_campaign(importer, read_export(data), {})
    assert await look(club, "Hittites", "north") == "pink wolf"
    with pytest.raises(Refusal, match="looks/Hittites/emblem"):
        read_export(data.replace(b'"wolf"', b'"../wolf"'))


@pytest.mark.parametrize("system", rule_sets())
async def test_every_rule_set_shows_a_chosen_emblem_on_its_board(club, no_pictures, system):
    await club.play(f"""
        ann: /campaign practice system:{system}
        ann: /hand
        ann: click Colour and emblem
        ann: choose 🐺 Wolf
        expect channel: 🐺
    """)


async def test_asking_by_dm_leads_to_the_menus(club, no_pictures):
    await club.start()
    for question in ("can I change my colour?", "how do i pick an emblem"):
        await club.play(f"bob dm: {question}\nexpect bob: Hittites has the red eagle")
    await club.play("bob: choose Teal\nexpect bob: the teal eagle")


async def test_a_seat_that_is_a_colour_chooses_only_its_emblem(club, no_pictures):
    await club.play("ann: /campaign practice system:auction\nann: /hand")
    assert "Teal" not in text((await club.play("ann: click Colour and emblem")).shown)
    campaign = await club.campaign()
    with pytest.raises(Refusal, match="Red is always drawn in red"):
        await club.discord.bot.looks.choose(club.caller("ann"), campaign.id, "Red", ColourName.SKY)


async def test_a_leagues_table_has_each_entrants_badge_beside_their_name(club):
    await club.play("ann: /campaign practice system:league\nann: /hand")
    await club.play("ann: click Colour and emblem\nann: choose 🐺 Wolf")
    campaign = await club.campaign()
    table = Picture.of(presenter(campaign).standings_files(campaign)[0].make)
    for seat, own in looks_of(campaign).items():
        name = table.text(campaign.named(seat))
        assert table.emblem(name.x - 32, name.y, 18) is own.emblem
    assert table.emblem(name.x - 32, table.text("ann").y, 18) is Emblem.WOLF
