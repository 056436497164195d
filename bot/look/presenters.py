"""The presenter of each rule set."""

from importlib import import_module
from pathlib import Path

from bot.look import notices  # noqa: F401 - it registers its tellings
from bot.look.presenter import Presenter
from models.campaign import Campaign
from models.rules.systems import SYSTEMS

PRESENTERS: dict[str, Presenter] = {
    key: getattr(import_module(f"bot.look.{key}.presenter"), f"{key.title()}Presenter")()
    for key in SYSTEMS
    if (Path(__file__).parent / key / "presenter.py").exists()
}


def presenter(campaign: Campaign) -> Presenter:
    return PRESENTERS[campaign.system.key]
