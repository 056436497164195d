import asyncio

import pytest

from models.caller import Caller
from models.db.locks import NO_CAMPAIGN, Scope
from models.db.storage.write_queue import WriteQueue

ANN, BOB = Caller(1, "ann"), Caller(2, "bob")
ANN_HERE, BOB_HERE = Caller(1, "ann", 10, 11), Caller(2, "bob", 10, 11)
DEADLINE = Scope(1, is_deadline=True)


async def started(scopes, most_at_once=8, cancel=None):
    """Which of the writes have begun while none has ended. Afterwards all must end."""
    queue, begun, end = WriteQueue(most_at_once), [], asyncio.Event()

    async def write(number, scope):
        async with queue.turn(scope):
            begun.append(number)
            await end.wait()

    tasks = [asyncio.create_task(write(*numbered)) for numbered in enumerate(scopes)]
    await asyncio.sleep(0)
    at_once = begun.copy()
    if cancel is not None:
        tasks[cancel].cancel()
    end.set()
    await asyncio.wait(tasks, timeout=10)
    assert sorted(begun) == [number for number in range(len(scopes)) if number != cancel]
    assert queue._last == {}
    return at_once


@pytest.mark.parametrize(
    ("scopes", "at_once"),
    [
        ([Scope(1, ANN), Scope(2, BOB), NO_CAMPAIGN, NO_CAMPAIGN], [0, 1, 2, 3]),
        ([Scope(1, ANN), Scope(1, BOB)], [0]),
        ([Scope(caller=ANN), Scope(2, ANN_HERE), Scope(caller=BOB)], [0, 2]),
        ([Scope(caller=ANN_HERE), Scope(caller=BOB_HERE)], [0]),
        ([NO_CAMPAIGN, None, Scope(2)], [0]),
        ([None, None], [0]),
        ([Scope(caller=ANN), DEADLINE, Scope(1), Scope(2)], [0, 3]),
    ],
)
async def test_a_write_waits_only_for_those_that_it_must_follow(scopes, at_once):
    assert await started(scopes) == at_once


async def test_only_so_many_write_at_once():
    assert await started([Scope(n) for n in range(400)], most_at_once=3) == [0, 1, 2]


async def test_a_cancelled_write_holds_up_no_other():
    assert await started([Scope(1), None, Scope(2)], cancel=1) == [0]
