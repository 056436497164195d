"""Campaigns played to a given year, of which a benchmark's database holds many copies."""

from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from random import Random

from models.caller import Caller
from models.campaign import Campaign
from models.db.connection import Database
from models.engine.transactions import Transactions
from models.rules.battle.record import Ruling
from models.rules.core.decisions import Decision, Pace
from models.rules.core.dice import Dice
from models.rules.registry import rule_sets
from models.services.lobby import LobbyService, Proposal
from models.services.orders import OrderService
from models.services.queries import Queries
from models.services.rulings import RulingService


@dataclass(frozen=True)
class Pattern:
    """A database of one campaign, with all but the last seat's orders sealed."""

    path: Path
    orders: list[str]
    """A legal one for each seat. The seat's member has its place here as their id, from 1."""


async def play(folder: Path, system_key: str, year: int, settings: str = "") -> Pattern:
    """Every battle is drawn, so that hands are alike at every age, and nobody wins."""
    path, rng = folder / f"{system_key}-{year}.db", Random(1)
    database, transactions = await _new_database(path, rng)
    lobby, orders = LobbyService(transactions), OrderService(transactions)
    rulings, rule_set = RulingService(transactions), rule_sets()[system_key]
    setup = rule_set.sheets.ready(None)
    callers = {
        seat: Caller(number, f"player {number}", guild_id=1, channel_id=1)
        for number, seat in enumerate(setup.seats[: rule_set.seats.usual], start=1)
    }
    organiser = next(iter(callers.values()))
    await lobby.open(organiser, Proposal(rule_set, "The benchmark", setup, settings))
    for seat, caller in callers.items():
        await lobby.join(caller, 1, seat)
    campaign = await lobby.start(organiser, 1)

    async def answer(decision: Decision) -> None:
        choice = rule_set.computer_answer(campaign.state, decision, Dice("benchmark", ""))
        await orders.answer(callers[decision.seat], 1, decision.address, choice)

    while not _at_the_round(campaign, year):
        decision = campaign.owed()[0]
        if decision.pace is Pace.BATTLE:
            await rulings.settle(organiser, 1, decision.battle, Ruling.DRAW)
        else:
            await answer(decision)
        campaign = await Queries(database).by_id(1)
    examples = {decision.seat: decision.example for decision in campaign.owed()}
    last = list(callers)[-1]
    for decision in campaign.owed():
        if decision.seat != last:
            await answer(decision)
    await database.close()
    return Pattern(path, [examples[seat] for seat in callers])


async def swiss(folder: Path, entrants: int, year: int) -> tuple[Pattern, int]:
    """Plays a Swiss league at random, until one game of that round is left. Returns its number."""
    path, rng = folder / "league.db", Random(1)
    database, transactions = await _new_database(path, rng)
    lobby, rulings = LobbyService(transactions), RulingService(transactions)
    rule_set = rule_sets()["league"]
    callers = [Caller(n, f"player {n}", guild_id=1, channel_id=1) for n in range(1, entrants + 1)]
    proposal = Proposal(rule_set, "The benchmark", rule_set.sheets.ready(), "format=swiss")
    await lobby.open(callers[0], proposal)
    for caller in callers:
        await lobby.join(caller, 1, None)
    await lobby.start(callers[0], 1)
    last_game = year * (entrants // 2)
    for number in range(1, last_game):
        ruling = rng.choice([Ruling.ATTACKER_WON, Ruling.DEFENDER_WON] * 2 + [Ruling.DRAW])
        await rulings.settle(callers[0], 1, number, ruling)
    await database.close()
    return Pattern(path, [""] * entrants), last_game


async def _new_database(path: Path, rng: Random) -> tuple[Database, Transactions]:
    database = Database(f"sqlite+aiosqlite:///{path}", path.with_name("patterns.key"))
    await database.migrate()
    transactions = Transactions(
        database, lambda: datetime.now(UTC), lambda: rng.randbytes(32).hex(), lambda: None
    )
    return database, transactions


def _at_the_round(campaign: Campaign, year: int) -> bool:
    rounds = {decision.seat for decision in campaign.owed() if decision.pace is Pace.ROUND}
    return bool(campaign.state.year >= year and rounds == set(campaign.seats))
