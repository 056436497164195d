# mypy: ignore-errors
# ruff: noqa: I001
"""The long campaign's tasks, by the calls that release 0.1.0's commands make. It imports that."""

from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import bot.client  # noqa: F401 - all that a running bot has loaded
from bot.look.chronicle.page import chronicle
from models.campaign import Caller, Campaign
from models.database import Database
from models.exports.document import read_export, write_export
from models.exports.service import Exports
from models.lobby import Lobby, Proposal
from models.office import Office
from models.records import Records
from models.referee import Referee
from models.rules.battle.record import Ruling
from models.rules.decisions import Pace
from models.rules.dice import Dice
from models.rules.systems import SYSTEMS

CALLER = Caller(1, "player 1", guild_id=1, channel_id=1)


async def play(path: Path, nations: int, year: int, settings: str) -> int:
    database, office = _opened(path)
    await database.migrate()
    lobby, referee = Lobby(office), Referee(office)
    setup = (system := SYSTEMS["bid"]).ready(None)
    callers = {
        seat: Caller(number, f"player {number}", guild_id=1, channel_id=1)
        for number, seat in enumerate(setup.seats[:nations], start=1)
    }
    await lobby.open(CALLER, Proposal(system, "The benchmark", setup, settings))
    for seat, caller in callers.items():
        await lobby.join(caller, 1, seat)
    campaign = await lobby.start(CALLER, 1)
    while campaign.state.year < year:
        decision = campaign.owed()[0]
        if decision.pace is Pace.BATTLE:
            await referee.settle(CALLER, 1, decision.battle, Ruling.DRAW)
        else:
            choice = system.computer(campaign.state, decision, Dice("benchmark", ""))
            await referee.answer(callers[decision.seat], 1, decision.address, choice)
        campaign = await Records(database).by_id(1)
    await database.close()
    return campaign.last_step


async def export(path: Path) -> tuple[bytes, bytes]:
    database, office = _opened(path)
    campaign, record = await Exports(office).export(CALLER)
    page = await chronicle(campaign, Records(database))
    await database.close()
    return write_export(record), page


async def importer(path: Path) -> Callable[[bytes], Awaitable[Campaign]]:
    database, office = _opened(path)
    await database.migrate()
    exports = Exports(office)

    async def restore(data: bytes) -> Campaign:
        campaign = await exports.restore(CALLER, read_export(data), {})
        await database.close()
        return campaign

    return restore


def _opened(path: Path) -> tuple[Database, Office]:
    database, rng = Database(f"sqlite+aiosqlite:///{path}"), Random(1)
    return database, Office(
        database, lambda: datetime.now(UTC), lambda: rng.randbytes(32).hex(), lambda: None
    )
