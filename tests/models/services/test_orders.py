import asyncio
import hashlib
import hmac
import re
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import event

from models.caller import Caller
from models.engine.routing import Typed
from models.rules.core.decisions import Answer, Line
from models.rules.refusal import Refusal
from tests.club import BIDS, PLAYERS, RESULTS, STAKES, text


def caller(club, name):
    return Caller(club.discord.person(name).id, name)


@contextmanager
def queries(club):
    made = []

    def note(_connection, _cursor, statement, parameters, *_):
        if not statement.startswith("BEGIN"):
            made.append((statement, parameters))

    engine = club.discord.database.engine.sync_engine
    event.listen(engine, "before_cursor_execute", note)
    yield made
    event.remove(engine, "before_cursor_execute", note)


async def cost_of_a_lookup_and_a_seal(club):
    await club.discord.bot.dispatcher.stop()
    with queries(club) as lookup:
        await club.play("ann: /status")
    with queries(club) as seal:
        await club.play("ann dm: pass")
    await club.discord.restart()
    return lookup, seal


@pytest.mark.sqlite
async def test_a_lookup_and_a_seal_take_a_handful_of_indexed_queries_at_any_age(club):
    await club.start("years=20")
    young = await cost_of_a_lookup_and_a_seal(club)
    for _ in range(5):
        await club.play("ann dm: pass\nann: /organiser advance\nadvance")
        for number in (await club.view())["undecided_battles"]:
            await club.play(f"ann: /organiser result battle:{number} result:draw")
    old = await cost_of_a_lookup_and_a_seal(club)
    assert (await club.view())["year"] == 6
    assert [len(made) for made in young] == [len(made) for made in old] == [3, 7]
    async with club.discord.database.engine.connect() as connection:
        for statement, parameters in (*old[0], *old[1]):
            plan = await connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {statement}", parameters)
            assert not [row for row in plan if row.detail.startswith("SCAN")], statement


async def test_sealing_writes_no_step_and_no_secret_outside_the_orders(club):
    await club.start("placement=in-turn")
    await club.play("ann dm: Memphis on Nubia")
    rows = await club.rows()
    assert "picks=" in str(rows.pop("orders"))
    assert "picks" not in str(rows)
    assert (await club.campaign()).state.agenda.bids == []


async def test_everyone_sealing_in_the_same_instant_gives_one_reveal(club):
    await club.start()
    bids = [line.strip().split(" dm: ") for line in BIDS.strip().splitlines()]
    orders = club.discord.bot.orders
    await asyncio.gather(*(orders.order(caller(club, who), Typed(bid)) for who, bid in bids))
    assert text((await club.discord.settle()).shown).count("the bids are revealed") == 1


async def test_a_second_click_in_the_same_instant_is_refused(club):
    await club.to_battles()
    await club.play("ann dm: won")
    click = (caller(club, "bob"), 1, "b1.confirm1", Answer(picks=("confirm",)))
    answers = [club.discord.bot.orders.answer(*click) for _ in range(2)]
    _, second = await asyncio.gather(*answers, return_exceptions=True)
    assert isinstance(second, Refusal)
    assert (await club.view())["nations"]["Egypt"]["score"] == 24


async def test_a_dm_older_than_the_decision_is_not_used(club):
    await club.start()
    written = club.discord.env.now() + timedelta(hours=1)
    await club.play(f"wait 2h{BIDS}{STAKES}{RESULTS}")
    with pytest.raises(Refusal, match="before this question was asked"):
        await club.discord.bot.orders.order(caller(club, "ann"), Typed("pass", sent_at=written))


async def test_a_command_older_than_a_report_does_not_confirm_it(club):
    await club.to_battles()
    written = club.discord.env.now()
    await club.play("wait 1m\nann dm: won")
    confirm = Typed("", "confirm", written, answer=Answer(("confirm",)), battle=1)
    with pytest.raises(Refusal, match="before this question was asked"):
        await club.discord.bot.orders.order(caller(club, "bob"), confirm)
    assert await club.winners() == [None, None]


async def test_a_control_is_no_use_in_another_server_or_to_a_stranger(club):
    await club.start()
    elsewhere = replace(caller(club, "ann"), guild_id=1, channel_id=2, manages_server=True)
    for outsider in (elsewhere, caller(club, "eve")):
        with pytest.raises(Refusal, match="no part in it"):
            await club.discord.bot.orders.answer(outsider, 1, "y1.bids", Answer())


async def test_a_choice_that_was_not_offered_is_refused(club):
    await club.start()
    hattusa = Answer(lines=(Line("Nubia", ("0", "8")),))
    with pytest.raises(Refusal, match="not among the choices"):
        await club.discord.bot.orders.answer(caller(club, "ann"), 1, "y1.bids", hattusa)


async def test_the_secret_given_at_the_end_fits_the_seal_and_gives_the_rolls(club):
    joins = "\n".join(f"{player}: click Join" for player in PLAYERS)
    await club.play(f"ann: /campaign new system:bid name:X\n{joins}\nann: click Start")
    assert "Dice secret" not in text(club.public())
    await club.play("ann: /organiser end\nann: click End the campaign")
    assert "Dice secret" not in text(club.public())
    checking = await club.play("bob: click Check the dice")
    posted = text([*club.public(), *checking.shown])
    seal, salt, secret = (
        re.search(rf"{name} ([0-9a-f ]+)", posted)[1].replace(" ", "")
        for name in ("fair dice:", r"[0-9a-f]{16} \+", "checking the rolls:")
    )
    assert hashlib.sha256(secret.encode()).hexdigest() == seal
    rolls = (await club.rows())["steps"][0].rolls
    assert len(rolls) >= 4
    for name, faces in rolls.items():
        digests = [
            hmac.digest(secret.encode(), f"{salt}/{name}/{die}".encode(), "sha256")
            for die in (0, 1)
        ]
        assert [int.from_bytes(digest) % 6 + 1 for digest in digests] == list(faces)
