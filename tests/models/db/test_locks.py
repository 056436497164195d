"""Campaigns are written side by side, with results that some order of the writes would give.

Most of these stop one write just before its commit, and start another meanwhile.
"""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest
from sqlalchemy import select, text
from sqlalchemy.ext.asyncio import AsyncSession

from models.caller import Caller
from models.db import locks
from models.db import ratings as stored_ratings
from models.db.connection import Database
from models.db.locks import Scope, Shared
from models.db.storage.engines import MOST_CONNECTIONS
from models.db.tables.delivery import MessageKind, OutboxRow
from models.engine import memberships, undoing
from models.engine.advancing import advance
from models.engine.routing import Typed
from models.engine.steps import NO_REMARK
from models.engine.transactions import Transactions
from models.roster import Role
from models.rules.battle.record import Ruling
from models.rules.refusal import Refusal
from models.services.deadlines import DeadlineService
from tests.club import BIDS, PLAYERS
from tests.records import games, ratings

pytestmark = pytest.mark.usefixtures("no_pictures")

NILE_BIDS = dict(line.strip().split(" dm: ") for line in BIDS.strip().splitlines())
OTHERS = dict(zip(("eve", "fay", "gus", "hal"), PLAYERS.values(), strict=True))
PATIENCE = 30
_WAITING = text("""
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND wait_event_type = 'Lock'
""")


class Race:
    def __init__(self, club, monkeypatch):
        self.club, self.bot, self._stops = club, club.discord.bot, {}
        self.database = club.discord.database
        bot, commit = self.bot, AsyncSession.commit
        self.transactions = Transactions(
            self.database, bot.now, bot.new_secret, bot.dispatcher.wake
        )

        async def stopping(session):
            if stop := self._stops.pop(asyncio.current_task(), None):
                await session.flush()
                stop[0].set_result(None)
                await stop[1].wait()
            await commit(session)

        monkeypatch.setattr(AsyncSession, "commit", stopping)

    @asynccontextmanager
    async def during(self, write):
        """Runs the block while a write has done all but commit."""
        task, go_on = asyncio.create_task(write), asyncio.Event()
        self._stops[task] = (stopped := asyncio.Future()), go_on
        try:
            async with asyncio.timeout(PATIENCE):
                await asyncio.wait([stopped, task], return_when=asyncio.FIRST_COMPLETED)
                assert not task.done(), task.result()
                yield
        finally:
            go_on.set()
            await task

    async def start(self, write):
        """Starts a write. Returns it once it has ended, or waits for a lock of the database's."""
        task = asyncio.create_task(write)
        while not task.done() and await self.database.all(_WAITING) == [0]:
            await asyncio.wait([task], timeout=0.01)
        return task

    def dm(self, name, words):
        return self.bot.orders.order(Caller(self.club.discord.person(name).id, name), Typed(words))

    def command(self, name, words, channel="campaign"):
        return self.bot.orders.order(self.club.caller(name, channel), Typed(words))

    async def second_campaign(self, players):
        self.club.discord.add_channel("second")
        await self.club.start(channel="second", name="Delta", players=players)

    async def duel(self, channel, winner, loser):
        """A battle whose report awaits the loser's confirmation."""
        self.club.discord.add_channel(channel)
        await self.club.play(f"""
            in {channel}
            {winner}: /campaign new system:league name:{channel}
            {winner}: /campaign join
            {loser}: /campaign join
            spare{channel}: /campaign join
            {winner}: /campaign start
            {winner}: /battle report result:won opponent:{loser}
        """)


@pytest.fixture
def race(club, monkeypatch):
    return Race(club, monkeypatch)


@pytest.mark.postgres
async def test_a_campaign_plays_a_round_while_another_of_its_server_is_being_written(club, race):
    await club.start()
    await race.second_campaign(OTHERS)
    async with race.during(race.dm("ann", "pass")):
        for name, bids in zip(OTHERS, NILE_BIDS.values(), strict=True):
            await race.dm(name, bids)
        said = await club.discord.settle()
        assert any(message.shows("the bids are revealed") for message in said.shown)
        assert await club.sealed() == []
    assert await club.sealed() == ["Egypt"]


@pytest.mark.postgres
@pytest.mark.parametrize("where", ["dm", "campaign", "general", "named"])
async def test_the_last_two_seals_at_once_give_one_reveal(club, race, where):
    await club.start()
    await club.play("in general\nann dm: pass\nbob dm: pass")
    dan, typed = club.caller("dan", "general"), Typed(NILE_BIDS["dan"])
    async with race.during(race.dm("cat", NILE_BIDS["cat"])):
        if where == "named":
            last = await race.start(race.bot.orders.order(dan, typed, 1))
        elif where == "dm":
            last = await race.start(race.dm("dan", typed.text))
        else:
            last = await race.start(race.command("dan", typed.text, where))
    await last
    shown = (await club.discord.settle()).shown
    assert sum(message.shows("the bids are revealed") for message in shown) == 1


@pytest.mark.postgres
async def test_a_dm_is_routed_by_what_all_its_campaigns_ask_once_they_are_written(club, race):
    await club.start()
    await race.second_campaign(PLAYERS)
    for name in ("ann", "bob", "cat"):
        await race.command(name, NILE_BIDS[name], "second")
    async with race.during(race.command("dan", NILE_BIDS["dan"], "second")):
        stake = await race.start(race.dm("cat", "stake Midian"))
    assert (await stake).campaign.name == "Delta"


@pytest.mark.postgres
async def test_an_order_that_is_being_written_is_seen_by_its_deadline(club, race):
    await club.start("deadline=1h")
    await club.play("bob dm: pass")
    later = race.bot.now() + timedelta(hours=2)
    deadlines = DeadlineService(replace(race.transactions, now=lambda: later))
    async with race.during(race.dm("ann", NILE_BIDS["ann"])):
        fired = asyncio.create_task(deadlines.fire(1))
        await asyncio.wait([fired], timeout=0.3)
    await fired
    shown = "\n".join(map(str, (await club.discord.settle()).shown))
    assert "Egypt attacks Hittites" in shown
    assert "Time ran out for Bedouin and Nubia" in shown


@pytest.mark.postgres
async def test_a_servers_first_two_games_may_be_reported_at_once(club, race):
    await club.to_battles()
    await race.second_campaign(PLAYERS)
    for name, order in (
        *NILE_BIDS.items(),
        ("bob", "stake Kanesh, Aleppo"),
        ("cat", "stake Midian"),
    ):
        await race.command(name, order, "second")
    async with race.during(race.command("ann", "won")):
        second = await race.start(race.command("dan", "lost", "second"))
    await second
    assert len((await club.rows())["games"]) == 2


@pytest.mark.postgres
@pytest.mark.parametrize("has_records", [False, True])
async def test_games_confirmed_at_once_are_rated_one_after_the_other(club, race, has_records):
    await race.duel("one", "ann", "bob")
    await race.duel("two", "ann", "cat")
    first = race.command("bob", "confirm", "one")
    if has_records:
        await first
        await race.duel("three", "ann", "dan")
        first = race.command("dan", "confirm", "three")
    async with race.during(first):
        second = await race.start(race.command("cat", "confirm", "two"))
    await second
    assert (await games(club))[-1] == "ann beat cat"
    await require_ratings_of_the_games(club, won_by_ann=2 + has_records)


async def require_ratings_of_the_games(club, won_by_ann):
    stored = await ratings(club)
    tabletops = {tabletop for tabletop, _ in stored}
    assert [row[3] for (_, name), row in stored.items() if name == "ann"] == [won_by_ann]
    async with club.discord.database.write() as session:
        await stored_ratings.rebuild(session, club.discord.onlooker().guild_id, tabletops)
    assert stored == await ratings(club)


@pytest.mark.postgres
async def test_an_erasure_takes_in_the_game_that_was_being_confirmed(club, race):
    await race.duel("one", "zebedee", "bob")
    member_id = club.caller("zebedee").member_id
    async with race.during(race.command("bob", "confirm", "one")):
        erasure = asyncio.create_task(race.bot.privacy.erase(member_id))
        await asyncio.wait([erasure], timeout=0.3)
    await erasure
    assert await games(club) == ["a former member beat bob"]
    await club.discord.settle()
    stored = str(await club.rows())
    assert "zebedee" not in stored
    assert str(member_id) not in stored


@pytest.mark.postgres
@pytest.mark.parametrize("scopes", [(None, Scope(1)), (Scope(1), None), (Scope(1), Scope(1))])
async def test_the_database_keeps_writes_apart_without_the_bots_queue(
    club, race, database_url, scopes
):
    await club.start()
    other = Database(database_url)
    async with asyncio.timeout(PATIENCE), club.discord.database.write(scopes[0]):
        second = await race.start(other.execute(select(1), scopes[1]))
        assert not second.done()
    await second
    await other.close()


@pytest.mark.postgres
async def test_no_message_comes_in_ahead_of_one_that_could_already_be_sent(club, race):
    await club.start()
    await race.second_campaign(PLAYERS)
    await race.bot.dispatcher.stop()
    for channel in ("campaign", "second"):
        for name in ("ann", "bob") + (("cat",) if channel == "campaign" else ("dan",)):
            await race.command(name, NILE_BIDS[name], channel)
    bobs = select(OutboxRow.id).filter_by(address=club.caller("bob").member_id)
    async with race.during(race.command("dan", NILE_BIDS["dan"])):
        second = await race.start(race.command("cat", NILE_BIDS["cat"], "second"))
        early = await club.discord.database.all(bobs.order_by(OutboxRow.id))
    await second
    late = await club.discord.database.all(bobs.order_by(OutboxRow.id))
    assert len(late) == len(early) + 2
    assert late[: len(early)] == early


@pytest.mark.postgres
async def test_two_campaigns_remind_a_member_once(club, race):
    await club.start()
    await race.second_campaign(
        {"bob": "Hittites"} | {n: s for n, s in OTHERS.items() if n != "fay"}
    )
    await race.bot.dispatcher.stop()
    async with race.during(race.bot.clock.nudge(club.caller("ann"), 1)):
        second = await race.start(race.bot.clock.nudge(club.caller("bob", "second"), 2))
    await second
    reminded = select(OutboxRow.address).filter_by(kind=MessageKind.REMINDER)
    assert (await club.discord.database.all(reminded)).count(club.caller("bob").member_id) == 1


@pytest.mark.postgres
async def test_a_rush_on_one_campaign_leaves_connections_for_another(club, race):
    await club.start()
    await race.second_campaign(OTHERS)
    async with race.during(race.command("ann", "pass")):
        names = [*PLAYERS][1:3] * MOST_CONNECTIONS
        rush = asyncio.gather(*(race.command(name, "pass") for name in names))
        await race.dm("eve", "pass")
    await rush
    assert await club.sealed() == ["Egypt", "Hittites", "Bedouin"]


async def test_a_rush_of_everything_ends_without_a_deadlock_or_a_lost_game(club, race):
    losers = {"one": "bob", "two": "cat", "three": "dan", "four": "bob", "five": "cat"}
    for channel, loser in losers.items():
        await race.duel(channel, "ann", loser)
    writes = [race.command(loser, "confirm", channel) for channel, loser in losers.items()]
    for number, channel in enumerate(losers, start=1):
        writes += [race.bot.clock.nudge(club.caller("ann", channel), None)]
        writes += [race.bot.deadlines.fire(number), race.dm(f"spare{channel}", "what now")]
    writes += [race.dm(name, "what now") for name in ("ann", "bob", "cat")]
    writes += [race.bot.privacy.erase(club.caller("spareone").member_id)]
    Random(1).shuffle(writes)
    outcomes = await asyncio.gather(*writes, return_exceptions=True)
    assert [o for o in outcomes if isinstance(o, Exception) and not isinstance(o, Refusal)] == []
    await club.discord.settle()
    assert (await club.rows())["outbox"] == []
    await require_ratings_of_the_games(club, won_by_ann=5)


@pytest.mark.parametrize(
    "taken",
    [[(Shared.ADDRESS, 1), (Shared.SERVER, 1)], [(Shared.ADDRESS, 2), (Shared.ADDRESS, 1)]],
)
async def test_locks_that_are_taken_out_of_order_are_an_error(club, taken):
    async with club.discord.database.write(locks.NO_CAMPAIGN) as session:
        await locks.take(session, *taken[0])
        with pytest.raises(RuntimeError, match="out of order"):
            await locks.take(session, *taken[1])


async def test_a_write_with_a_scope_can_bring_in_no_member_and_reopen_no_campaign(club, race):
    await club.to_battles()
    begin, ann = race.transactions.begin, club.caller("ann")

    async def seat():
        async with begin(Scope(1)) as work:
            await work.load_by_id(1)
            await memberships.give(work, Role.ORGANISER, memberships.Person(7, "eve"))

    async def reopen():
        async with begin(Scope(1)) as work:
            await work.load(ann, 1)
            moves = await undoing.standing_moves(work.session, 1)
            await undoing.take_back(work, moves, moves[-1:], NO_REMARK)
            await advance(work)
            await work.commit()

    await race.bot.rulings.settle(ann, 1, 1, Ruling.DRAW)
    await race.bot.rulings.end(ann, 1)
    for write in (seat, reopen):
        with pytest.raises(RuntimeError, match="without a scope"):
            await write()


@pytest.mark.postgres
async def test_a_campaign_outside_the_scope_is_not_written(club, race):
    await club.start()

    async def stray():
        async with race.transactions.begin(Scope(2)) as work:
            await work.load_by_id(1)
            await advance(work)
            await work.commit()

    with pytest.raises(RuntimeError, match="outside"):
        await stray()
