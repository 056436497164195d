"""The presenter of each rule set."""

from bot.look import notices  # noqa: F401 - it registers its tellings
from bot.look.bid.presenter import BidPresenter
from bot.look.presenter import Presenter
from models.campaign import Campaign

PRESENTERS: dict[str, Presenter] = {"bid": BidPresenter()}


def presenter(campaign: Campaign) -> Presenter:
    return PRESENTERS[campaign.system.key]
