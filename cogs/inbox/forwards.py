"""Asks what to do with a forwarded message. Discord doesn't say who wrote it, so it never acts."""

from dataclasses import replace

from bot.client import Umpire
from bot.ui.components.post import Post
from bot.ui.screens.forwarded import Attempt, whose_order
from models.caller import Caller
from models.campaign import Campaign
from models.engine.routing import Typed, seats_answered_for
from models.roster import Role
from models.rules.core.decisions import Seat
from models.rules.refusal import Refusal


async def ask_about(bot: Umpire, sender: Caller, typed: Typed) -> Post:
    """Tries the text for each seat that the member answers for, and offers those that take it."""
    if not typed.text.strip():
        raise Refusal("What you forwarded has no words that I can read. Type the order instead.")
    attempts = []
    for campaign in await bot.queries.candidates(sender):
        for seat in _guests_first(campaign, sender.member_id):
            for_seat = replace(typed, seat=seat, confirmed=True)
            try:
                receipt = await bot.orders.preview(sender, for_seat, campaign.id)
            except Refusal as refusal:
                attempts.append(Attempt(campaign, seat, refusal))
            else:
                if receipt.decision.seat == seat:  # the text itself may name another
                    attempts.append(Attempt(campaign, seat, receipt))
    return whose_order(attempts, typed.text)


def _guests_first(campaign: Campaign, member_id: int) -> list[Seat]:
    guests = campaign.seats_with(Role.PROXY)
    return sorted(seats_answered_for(campaign, member_id), key=lambda seat: seat not in guests)
