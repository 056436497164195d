"""Corrects the times in prompts that have been sent. Their controls say what they are for."""

import discord

from bot.errors import Code, suppress_codes
from bot.ui.components.controls import Verb, controls_of
from bot.ui.components.pagination import paged
from bot.ui.screens.panel import panel
from bot.ui.screens.terms import brought_up_to_date
from models.caller import Caller
from models.campaign import Campaign
from models.db.sealed_orders import SeatOrders
from models.rules.core.decisions import Decision
from models.services.orders import PrivateView

MOST_SEARCHED = 100
"""How far back in a conversation a prompt is looked for: as far as one request reaches."""


async def correct(campaign: Campaign, decision: Decision, dms: discord.abc.Messageable) -> None:
    """Edits the decision's prompts, and the latest answer about it, as a draft gets many."""
    found = [m async for m in dms.history(limit=MOST_SEARCHED) if _is_for(m, campaign, decision)]
    prompts, answers = [m for m in found if not m.reference], [m for m in found if m.reference]
    # The first answer may be the receipt that the prompt was added to.
    for message in dict.fromkeys((*prompts, *answers[:1], *answers[-1:])):
        if (text := brought_up_to_date(message.content, campaign, decision)) != message.content:
            with suppress_codes(Code.UNKNOWN_MESSAGE):
                await _edit(message, text, campaign, decision)


async def _edit(
    message: discord.Message, text: str, campaign: Campaign, decision: Decision
) -> None:
    """Corrects a prompt's text, and a battle's buttons too, as a proposal adds to them."""
    own = [control for control in controls_of(message) if control.verb == Verb.REPORT]
    if own and own[0].undos == campaign.undos:
        *_, page = paged([panel(PrivateView(campaign, decision, SeatOrders()), Caller(0, ""))])
        await message.edit(content=text, view=page.view())
    else:
        await message.edit(content=text)


def _is_for(message: discord.Message, campaign: Campaign, decision: Decision) -> bool:
    # The answer to a slash command is the interaction's to edit, and that soon expires.
    return not message.interaction_metadata and any(
        (control.campaign_id, control.address) == (campaign.id, decision.address)
        for control in controls_of(message)
    )
