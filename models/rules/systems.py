"""The rule sets that the umpire plays."""

from importlib import import_module
from pathlib import Path

from models.rules.system import AnySystem

SYSTEMS: dict[str, AnySystem] = {
    key: getattr(import_module(f"models.rules.{key}.system"), f"{key.title()}System")()
    for key in ("bid", "auction", "grand", "dba", "dyo")
    if (Path(__file__).parent / key / "system.py").exists()
}
