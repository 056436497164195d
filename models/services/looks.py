"""Choosing a seat's colour and emblem."""

from dataclasses import replace

from models.caller import Caller
from models.campaign import Campaign
from models.db.tables.campaigns import Status
from models.db.tables.delivery import MessageKind
from models.engine.advancing import advance
from models.looks import Choice, ColourName, Emblem, fixed_colour, taken
from models.rules.core.decisions import Seat
from models.rules.refusal import Refusal
from models.services.base import Service


class LookService(Service):
    async def choose(
        self, caller: Caller, campaign_id: int, seat: Seat, wanted: ColourName | Emblem
    ) -> Campaign:
        """Gives the seat a colour or an emblem, unless another has chosen it first."""
        async with self._begin() as work:
            campaign = await work.load(caller, campaign_id)
            require_chooser(campaign, caller, seat)
            seats, chosen = campaign.seats_shown(), campaign.chosen_looks
            if isinstance(wanted, ColourName) and (own := fixed_colour(seat)):
                raise Refusal(f"{seat} is always drawn in {own}. Its emblem can be changed.")
            if (holder := taken(seats, chosen).get(wanted, seat)) != seat:
                raise Refusal(f"{holder} already has that. Choose another.")
            # A seat that has left may come back, and must not then take this from its new holder.
            others = {other: choice.without(wanted) for other, choice in chosen.items()}
            choice = chosen.get(seat, Choice())
            if isinstance(wanted, ColourName):
                campaign.chosen_looks = others | {seat: replace(choice, colour=wanted)}
            else:
                campaign.chosen_looks = others | {seat: replace(choice, emblem=wanted)}
            work.messages.add(MessageKind.BOARD if campaign.last_step else MessageKind.LOBBY)
            await advance(work)
            await work.commit()
        return campaign


def may_choose(campaign: Campaign, caller: Caller, seat: Seat) -> bool:
    """Whether they play the seat, act for its guest, or organise the campaign."""
    is_theirs = seat in campaign.seats_of(caller.member_id) or caller.organises(campaign)
    return is_theirs and campaign.status is not Status.ENDED


def require_chooser(campaign: Campaign, caller: Caller, seat: Seat) -> None:
    if campaign.status is Status.ENDED:
        raise Refusal(f"{campaign.name} has ended.")
    if seat not in campaign.seats_shown():
        raise Refusal(f"Nobody plays {seat} in {campaign.name} now.")
    if not may_choose(campaign, caller, seat):
        raise Refusal(f"That is for whoever plays {seat}, or an organiser.")
