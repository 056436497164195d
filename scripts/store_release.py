"""Store this release's databases and exports in tests/stored, for every later release to open."""

import asyncio
import json
import re
import sqlite3
import sys
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from bot.simulator.play import script_lines
from bot.simulator.script import Script
from bot.simulator.simulation import Simulation, simulation
from models.rules.registry import rule_sets

TESTS = Path(__file__).resolve().parent.parent / "tests"
STORED = TESTS / "stored"
MID_GAME = 0.45
"""The share of a whole game's script after which its database is stored."""
ALSO = {"powers": TESTS / "games" / "grand_powers.script"}
"""Games that store what their rule set's first script doesn't."""


def script_for(key: str) -> Path:
    """Finds the first script that opens a campaign of that rule set, and no other."""
    for path in (*sorted(STORED.glob("*.script")), *sorted(TESTS.glob("games/*.script"))):
        if re.findall(r"/campaign new .*system:(\w+)", path.read_text(encoding="utf-8")) == [key]:
            return path
    sys.exit(f"No script in tests/games plays the rule set {key}.")


async def store(script_file: Path, name: str, share: float) -> dict[str, bytes]:
    """Returns the database and view after that share of the script, and the export at its end."""
    lines = [line for _, line in script_lines(script_file)]
    cut = round(len(lines) * share)
    async with simulation(seed=1) as discord:
        script = Script(discord, script_file.parent)
        for line in lines[:cut]:
            await script.run(line)
        files = {f"{name}.db": _database(discord), f"{name}.view": await _view(discord)}
        files[f"{name}.key"] = discord.database.keyring.path.read_bytes()
        for line in lines[cut:]:
            await script.run(line)
        exported = (await discord.slash("ann", "campaign export", {})).shown[-1]
        return files | {f"{name}.json": exported.files[0][1]}


def _database(discord: Simulation) -> bytes:
    with closing(sqlite3.connect(discord.database.engine.url.database or "")) as live:
        return live.serialize()


async def _view(discord: Simulation) -> bytes:
    queries = discord.bot.queries
    return json.dumps(await queries.public_view(await queries.by_id(1))).encode() + b"\n"


if __name__ == "__main__":
    folder = STORED / version("campaign-umpire")
    if folder.exists():
        sys.exit(f"{folder.name} is already stored. Raise the version in pyproject.toml first.")
    files: dict[str, bytes] = {}
    for game, path in ({key: script_for(key) for key in rule_sets()} | ALSO).items():
        files |= asyncio.run(store(path, game, share=1 if path.parent == STORED else MID_GAME))
    folder.mkdir()
    for name, data in files.items():
        (folder / name).write_bytes(data)
