import asyncio
from datetime import timedelta

import pytest

from bot.courier import TRIES_FOR_A_BUG
from bot.offline.simulation import Mishap
from models.outbox import Outbox
from tests.club import BIDS, STAKES, text


def break_channel(club, channel="campaign", **fault):
    path = f"/channels/{club.discord.channels[channel].id}/messages"
    club.discord.env.inject_error("POST", path, **fault)


def titles(club):
    return [message.text.splitlines()[0] for message in club.public()]


REVEAL = ["Year 1: the bids are revealed", "The pairing", "Nile"]


@pytest.mark.parametrize("fault", [{"status": 503}, {"status": 403, "code": 50013}])
async def test_news_waits_out_a_fault_in_order_while_dms_go_on(club, fault):
    await club.start()
    break_channel(club, times=2, **fault)
    await club.play(f"{BIDS}\nexpect bob: choose a stake\nabsent channel: revealed")
    await club.play("wait 1m\nabsent channel: revealed\nwait 1m")
    assert titles(club)[-3:] == REVEAL
    assert (await club.rows())["outbox"] == []


async def test_a_dead_channel_holds_up_no_other_and_is_not_hammered(club):
    club.discord.add_channel("second")
    await club.start()
    break_channel(club, status=404, code=10003, times=None)
    before = len(club.discord.env.http_requests)
    await club.play(BIDS + STAKES)
    await club.start(channel="second")
    assert "Year 1" in text(club.public("second"))
    dead = f"/channels/{club.discord.channels['campaign'].id}/messages"
    assert sum(request.path == dead for request in club.discord.env.http_requests[before:]) == 1


@pytest.mark.parametrize("dies_at_page", [1, 2, 3])
async def test_after_a_crash_between_sending_and_noting_nothing_is_sent_twice(
    club, monkeypatch, dies_at_page
):
    await club.start()
    *first, last = BIDS.strip().splitlines()
    await club.play("\n".join(first))
    page_sent, pages = Outbox.page_sent, []

    async def die(outbox, letter, *progress):
        pages.extend([] if letter.kind.by_dm else [letter])
        if len(pages) == dies_at_page and not letter.kind.by_dm:
            club.discord.bot.courier._on_duty = False
            raise asyncio.CancelledError
        await page_sent(outbox, letter, *progress)

    with monkeypatch.context() as patch:
        patch.setattr(Outbox, "page_sent", die)
        await club.play(last)
    assert (await club.rows())["outbox"]
    await club.discord.env.advance_time(3600)
    await club.discord.restart()
    assert titles(club)[-4:] == ["Year 1", *REVEAL]
    assert (await club.rows())["outbox"] == []


async def test_a_deleted_board_is_posted_again(club):
    await club.start()
    channel = club.discord.bot.get_partial_messageable(club.discord.channels["campaign"].id)
    await channel.get_partial_message(club.board().id).delete()
    await club.play("ann dm: pass")
    assert club.board().shows("Sealed: Egypt")


async def test_a_letter_that_can_never_be_sent_is_logged_and_passed_over(club):
    await club.start()
    break_channel(club, status=400, code=50035, times=TRIES_FOR_A_BUG)
    with pytest.raises(AssertionError, match=r"letter \d+ failed"):
        await club.play(BIDS)
    for _ in range(TRIES_FOR_A_BUG - 1):
        club.discord.errors.clear()
        with pytest.raises(Mishap, match="crashed"):
            await club.discord.wait(timedelta(minutes=1))
    club.discord.errors.clear()
    await club.discord.settle()
    assert club.board().shows("Stakes")
