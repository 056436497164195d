"""Store this release's database and export in tests/stored, for every later release to open."""

import asyncio
import sys
from datetime import timedelta
from importlib.metadata import version
from pathlib import Path

from bot.offline.play import script_lines
from bot.offline.script import Script
from bot.offline.simulation import simulation
from models.backups import Backups

STORED = Path(__file__).resolve().parent.parent / "tests" / "stored"


async def store(database: Path, export: Path) -> None:
    async with simulation(seed=1) as discord:
        script = Script(discord, STORED)
        for _, line in script_lines(STORED / "campaign.script"):
            await script.run(line)
        files = (await discord.slash("ann", "campaign export", {})).shown[-1].files
        live = Path(discord.database.engine.url.database or "")
        backup = Backups(live, live.parent, timedelta.max).take(discord.bot.now())
        for path, data in ((database, backup.read_bytes()), (export, files[0][1])):
            await asyncio.to_thread(path.write_bytes, data)


if __name__ == "__main__":
    release = version("campaign-umpire")
    if (STORED / f"{release}.db").exists():
        sys.exit(f"Release {release} is already stored. Raise the version in pyproject.toml first.")
    asyncio.run(store(STORED / f"{release}.db", STORED / f"{release}.json"))
