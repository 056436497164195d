"""Offers the things that an unreadable order may have meant."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.client import Umpire
from bot.ui.components.controls import ROW_LENGTH
from bot.ui.components.post import Post, refusal
from bot.ui.screens.doubts import Meaning, with_meanings
from models.caller import Caller
from models.campaign import Campaign
from models.engine import guessing
from models.engine.campaign_names import split_off_name
from models.engine.routing import Typed, Unread
from models.engine.wordings import names_in
from models.rules.parsing.talk.spelling import respelt
from models.rules.parsing.words import clean
from models.rules.refusal import Refusal, Unclear

_MOST_TRIED = 10


async def offered(
    bot: Umpire, sender: Caller, typed: Typed, why: Refusal, campaigns: Sequence[Campaign]
) -> Post:
    """Words the refusal, with a button for each meaning that would be accepted."""
    refusals = why.refusals if isinstance(why, Unread) else [(c, why) for c in campaigns]
    _, text = split_off_name(campaigns, typed.text)
    wordings = [(c, guess) for c, reason in refusals for guess in _reworded(c, reason, text)]
    meanings = await _accepted(bot, sender, typed, wordings)
    meanings = meanings or await guessed(bot, sender, typed, campaigns)
    return with_meanings(refusal(str(why)), meanings)


async def guessed(
    bot: Umpire, sender: Caller, typed: Typed, campaigns: Sequence[Campaign]
) -> list[Meaning]:
    """Finds the orders that a part of the text makes, or that it makes of the order so far."""
    campaigns, text = split_off_name(campaigns, clean(typed.text))
    wordings = []
    for campaign in campaigns:
        seat = campaign.seat_of(sender.member_id)
        for decision in campaign.open_to(sender.member_id):
            if decision.seat == seat and not (decision.standing or campaign.is_face_down(decision)):
                view = await bot.queries.private_view(campaign, decision, sender.member_id)
                found = guessing.guesses(campaign, decision, view.seat_orders.working, text)
                wordings += [(campaign, guess) for guess in found]
    return await _accepted(bot, sender, typed, wordings)


async def _accepted(
    bot: Umpire, sender: Caller, typed: Typed, wordings: Sequence[tuple[Campaign, str]]
) -> list[Meaning]:
    meanings = []
    for campaign, text in wordings[:_MOST_TRIED]:
        with suppress(Refusal):
            meant = replace(typed, text=text, confirmed=True)
            meanings.append(Meaning(text, await bot.orders.preview(sender, meant, campaign.id)))
    return meanings[:ROW_LENGTH]


def _reworded(campaign: Campaign, reason: Refusal, text: str) -> list[str]:
    if isinstance(reason, Unclear):
        return reason.wordings(text)
    guess = respelt(text, names_in(campaign).in_play)
    return [guess] if guess != text else []
