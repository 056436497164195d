"""Sequences that no manual describes, each of which once went wrong. `tests/monkey` finds them."""

from copy import deepcopy

import pytest

from models.services.exports.document import write_export

pytestmark = pytest.mark.usefixtures("no_pictures")

LINK = "[x](y)"


def markup(club, message):
    return club.discord.transcript.handle(message.id).content


async def test_a_lobbys_menu_of_house_rules_offers_no_fixed_one_after_the_start(club):
    await club.open()
    await club.play("""
        ann: /campaign settings
        ann: /campaign start
        ! ann: choose First bid order
        expect ann: first_order can't change now
        ann: choose Deadline
        ann: choose 48h
    """)
    assert (await club.campaign()).rules.deadline == "48h"


async def test_an_undos_preview_keeps_a_members_words_as_text(club):
    await club.start()
    await club.play(f"ann: /organiser award nation:Nubia points:2 reason:{LINK}")
    (preview,) = (await club.play("ann: /organiser undo")).shown
    assert preview.shows(LINK)
    assert LINK not in markup(club, preview)


async def test_so_does_a_guests_prompt_when_a_proposed_time_is_written_into_it(club):
    club.discord.env.backend.get_user(club.discord.person("cat", None).id).global_name = LINK
    await club.play("""
        ann: /campaign new system:league name:Winter
        ann: /campaign join
        ann: /organiser seat nation:Zed action:guest member:@bob
        cat: /campaign join
        bob: /status
        ann: /campaign start
        cat: /battle schedule when:"Friday 19:00 London" battle:1
        cat: /battle schedule when:"Saturday 19:00 London" battle:1
    """)
    proposals = [m for m in club.discord.messages.values() if m.shows(f"{LINK} proposes")]
    assert any(m.shows("To forward") for m in proposals)
    assert not any(LINK in markup(club, message) for message in proposals)


async def test_a_player_whose_opponent_is_laying_the_terrain_is_told_so_by_their_panel(club):
    await club.play("""
        ann: /campaign new system:dba name:Friendly scenario:rivals settings:setup=led
        ann: /campaign join
        bob: /campaign join
        ann: /campaign start
    """)
    campaign = await club.campaign()
    while (owed := campaign.owed()[0]).kind != "dba.features":
        await club.play(f"{campaign.captain(owed.seat).name} dm: {owed.example}")
        campaign = await club.campaign()
    (waiting,) = {"ann", "bob"} - {campaign.captain(owed.seat).name}
    await club.play(f"""
        ! {waiting}: click Open my panel
        expect {waiting}: is waiting for {owed.seat} to {owed.task}
    """)


async def test_the_panel_that_a_doubtful_set_up_offers_leads_to_the_table(club):
    await club.to_battles()
    await club.play("""
        ann dm: set up?
        ann dm: click No, open my panel
        expect ann: play at the table
        ann dm: click At the table
    """)


async def test_a_decision_that_is_no_longer_waited_for_leaves_no_deadline_to_fire_for_ever(club):
    await club.play("""
        ann: /campaign new system:dba name:Friendly settings:small_deadline=12h
        ann: /campaign join
        bob: /campaign join
        ann: /campaign start
        bob dm: aggression 3, arable
        ann: /organiser deadline when:3d
        sleep
        wait 1d
        wake
    """)
    assert [d.seat for d in (await club.campaign()).owed()] == ["Red"]
    assert await club.discord.bot.deadlines.due() == []


async def test_a_prompt_that_was_sent_silently_in_quiet_hours_gets_its_new_deadline(club):
    await club.open("deadline=48h")
    await club.play("""
        bob: /me timezone:UTC quiet_hours:22:00-08:00
        ann: /campaign start
        ann: /organiser deadline when:+24h
        expect bob: Answer by 2026-01-04 00:00
    """)


async def test_a_campaign_in_which_a_report_named_who_fought_can_be_imported(club):
    await club.to_battles()
    await club.play("""
        ann: /organiser seat nation:Egypt action:team_mate member:@eve
        ann: /battle report result:won fought_by:@eve
        bob: /battle confirm fought_by:@bob
    """)
    _, export = await club.discord.bot.exports.export(club.discord.onlooker())
    file = "nile.json", write_export(export)
    club.discord.add_channel("north")
    imported = await club.discord.slash("ann", "organiser import", {"file": file}, "north")
    assert not imported.refused, imported.shown
    assert (await club.campaign("north")).state == (await club.campaign()).state
    await club.play("in north\nann: /history\nann: /campaign export")


@pytest.mark.parametrize(
    "taps",
    [
        pytest.param(["Nubia"], id="a nation past the list's end"),
        pytest.param(["Nubia", "Memphis"], id="cards for one past the end"),
        pytest.param(["Hittites", "Memphis"], id="cards for one whose place another has taken"),
    ],
)
async def test_a_bids_menu_is_refused_once_its_nations_have_changed(club, taps):
    *before, last = taps
    await club.start()
    for label in before:
        await club.play(f"ann dm: choose {label}")
    shown = deepcopy(list(club.discord.messages.values()))
    await club.play("ann: /organiser seat nation:Hittites action:retire")
    outcome = await club.discord.choose("ann", [last], among=shown)
    assert outcome.shown[-1].shows("The choices have changed")
    assert not (await club.rows())["orders"]


async def test_a_latecomer_during_a_pause_keeps_the_rounds_deadline(club):
    await club.start("deadline=48h")
    await club.play("""
        ann: /organiser pause
        wait 5h
        ann: /organiser seat nation:Libya action:latecomer member:eve
        wait 1h
        ann: /organiser resume
    """)
    timings = (await club.campaign()).timings.values()
    assert {timing.seat for timing in timings} > {"Libya"}
    assert {f"{timing.due_at:%Y-%m-%d %H:%M}" for timing in timings} == {"2026-01-03 06:00"}
