"""The long campaign's tasks, by the calls that today's commands make."""

from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import bot.client  # noqa: F401 - all that a running bot has loaded
from bot.ui.chronicle.page import chronicle
from models.caller import Caller
from models.campaign import Campaign
from models.db.connection import Database
from models.engine.transactions import Transactions
from models.rules.battle.record import Ruling
from models.rules.core.decisions import Pace
from models.rules.core.dice import Dice
from models.rules.registry import rule_sets
from models.services.exports.document import read_export, write_export
from models.services.exports.service import ExportService
from models.services.lobby import LobbyService, Proposal
from models.services.orders import OrderService
from models.services.queries import Queries
from models.services.rulings import RulingService

CALLER = Caller(1, "player 1", guild_id=1, channel_id=1)


async def play(path: Path, nations: int, year: int, settings: str) -> int:
    """Plays with the computer's choices, and draws every battle. Returns the number of steps."""
    database, transactions = _opened(path)
    await database.migrate()
    lobby, orders = LobbyService(transactions), OrderService(transactions)
    setup = (rule_set := rule_sets()["bid"]).sheets.ready(None)
    callers = {
        seat: Caller(number, f"player {number}", guild_id=1, channel_id=1)
        for number, seat in enumerate(setup.seats[:nations], start=1)
    }
    await lobby.open(CALLER, Proposal(rule_set, "The benchmark", setup, settings))
    for seat, caller in callers.items():
        await lobby.join(caller, 1, seat)
    campaign = await lobby.start(CALLER, 1)
    while campaign.state.year < year:
        decision = campaign.owed()[0]
        if decision.pace is Pace.BATTLE:
            await RulingService(transactions).settle(CALLER, 1, decision.battle, Ruling.DRAW)
        else:
            choice = rule_set.computer_answer(campaign.state, decision, Dice("benchmark", ""))
            await orders.answer(callers[decision.seat], 1, decision.address, choice)
        campaign = await Queries(database).by_id(1)
    await database.close()
    return campaign.last_step


async def export(path: Path) -> tuple[bytes, bytes]:
    database, transactions = _opened(path)
    campaign, record = await ExportService(transactions).export(CALLER)
    page = await chronicle(campaign, Queries(database))
    await database.close()
    return write_export(record), page


async def importer(path: Path) -> Callable[[bytes], Awaitable[Campaign]]:
    database, transactions = _opened(path)
    await database.migrate()
    exports = ExportService(transactions)

    async def restore(data: bytes) -> Campaign:
        campaign = await exports.import_campaign(CALLER, read_export(data), {})
        await database.close()
        return campaign

    return restore


def _opened(path: Path) -> tuple[Database, Transactions]:
    database, rng = Database(f"sqlite+aiosqlite:///{path}"), Random(1)
    return database, Transactions(
        database, lambda: datetime.now(UTC), lambda: rng.randbytes(32).hex(), lambda: None
    )
