"""Stopping, starting twice, and a member who will not stop."""

import asyncio

import pytest

from bot.client import BUSY_REQUESTS
from bot.interactions.throttle import MOST_A_MINUTE
from bot.ui.components.post import REFUSED
from tests.faults.venue import NILE_BIDS, REVEALED
from tests.loopback.process import umpire

pytestmark = pytest.mark.long


async def test_sigterm_finishes_what_is_running_and_leaves_the_rest_for_later(venue, discord):
    table = await venue.nile()
    await table.bid("ann", "bob", "cat")
    await venue.quiet()
    slow = discord.faults.hold("POST /channels/*/messages", let_through := asyncio.Event())
    last = discord.dm(table["dan"], NILE_BIDS["dan"])
    await venue.until(lambda: slow.struck >= 4)  # the receipt, the reveal and two prompts
    stopping = asyncio.create_task(venue.bot.stop())
    await venue.until(lambda: "Stopping" in venue.bot.log)
    let_through.set()
    assert await stopping == 0
    assert venue.bot.log.endswith("Stopped.\n")
    assert "Sealed for Nubia" in discord.replies_to(last)[0].text
    assert table.times_said("The pairing") == 1
    assert not await table.has_no_mail()

    await venue.bot.start()
    await venue.quiet()
    assert (table.times_said(REVEALED), len(table.boards)) == (1, 1)
    assert "Stakes" in table.boards[0].text
    assert not any(word in venue.bot.log for word in ("Traceback", "ERROR"))


async def test_a_second_copy_refuses_to_start(venue, discord, tmp_path, database_url):
    second = umpire(discord, tmp_path, database_url)
    await second.spawn()
    assert await second.wait() == 1
    assert second.log.startswith("Another copy of Campaign Umpire is running")
    assert discord.gateway.identified == 1


async def test_a_flood_is_refused_while_others_are_served(venue, discord):
    guild = discord.add_guild()
    channel, loud, calm = discord.add_channel(guild), *(discord.add_user(n, guild) for n in "ab")
    flood = [discord.slash(loud, channel, "todo") for _ in range(MOST_A_MINUTE + 1)]
    dm, served = venue.dm(loud, "todo"), discord.slash(calm, channel, "todo")
    answers = await asyncio.gather(*flood, dm, served)
    refused = [answer.text.startswith(REFUSED) for answer in answers]
    assert refused == [False] * MOST_A_MINUTE + [True, True, False]


async def test_in_a_rush_the_news_waits_for_the_answers(venue, discord):
    table = await venue.nile()
    await table.bid("ann", "bob", "cat")
    await venue.quiet()
    rush_is_over = asyncio.Event()
    onlookers = [discord.add_user(f"onlooker{n}", table.guild) for n in range(BUSY_REQUESTS + 1)]
    lookups = [discord.slash(user, table.channel, "status") for user in onlookers]
    for lookup in lookups:
        discord.faults.hold(f"POST /interactions/{lookup.id}/*", rush_is_over, after=True)
    await asyncio.gather(*lookups)

    await table.bid("dan")
    await asyncio.sleep(1)
    assert table.times_said(REVEALED) == 0
    rush_is_over.set()
    await venue.until(lambda: table.times_said(REVEALED))
