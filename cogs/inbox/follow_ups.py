"""Answers to the bot's own questions about an order, whether tapped or typed."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeAlias

from discord import Message

from bot.client import Umpire
from bot.interactions import requests
from bot.ui.components.controls import Control, Verb, controls_of, held_text_of
from bot.ui.components.post import Post
from bot.ui.presenter import Lookup
from bot.ui.screens.doubts import BETWEEN_MEANINGS
from bot.ui.screens.panel import CONFIRMED, SCORE, WHICH_CAMPAIGN
from cogs.inbox.questions import look_up
from models.caller import Caller
from models.engine.campaign_names import called
from models.engine.routing import Typed
from models.rules.core.decisions import Answer
from models.rules.parsing.talk.message import pleasantry, verdict
from models.rules.parsing.words import clean, fold

LastWord: TypeAlias = Callable[[], Awaitable[Message | None]]
"""Fetches the bot's message that a DM follows, or replies to."""


def held_order(control: Control, held: str, seen_step: int | None) -> Typed:
    """Rebuilds the order that a button sends, from its id and the text that its message holds."""
    if control.verb == Verb.MEANING:
        meant_for, place = control.args
        text = held.split(BETWEEN_MEANINGS)[int(place)]
        return Typed(text, seen_step=seen_step, meant_for=meant_for, confirmed=True)
    kind, *marks = control.args
    answer = None
    if marks[2:]:
        picks, is_score = (marks[1],), marks[2] == SCORE
        answer = Answer(picks, score=held) if is_score else Answer(picks, losses=held)
    return Typed(
        held,
        kind or None,
        seen_step=seen_step,
        meant_for=next(iter(marks), None),
        confirmed=marks[1:] == [CONFIRMED],
        answer=answer,
    )


async def as_a_follow_up(
    bot: Umpire, sender: Caller, typed: Typed, last_word: LastWord
) -> list[Post]:
    """Takes a yes, a no or a campaign's name as the tap that it stands for, if there is one."""
    text = clean(typed.text)
    agrees, is_assent = verdict(text), bool(pleasantry(text))
    named = [] if agrees is not None or is_assent else called(await bot.queries.live(sender), text)
    if not (agrees is not None or is_assent or named) or not (question := await last_word()):
        return []
    asks_which = WHICH_CAMPAIGN in question.content
    verbs = (Verb.ORDER, Verb.MEANING, *([Verb.SHOW] if asks_which else []))
    offers = [control for control in controls_of(question) if control.verb in verbs]
    is_sent_again = asks_which and fold(text) == fold(held_text_of(question))
    if not offers or is_sent_again or (named and not asks_which):
        return []
    if agrees is False:
        return [Post(lines=["Very well. Nothing has changed."])]
    chosen = [c for c in offers if not named or c.campaign_id in (n.id for n in named)]
    if len(chosen) != 1 or not (named or (agrees and not asks_which)):
        return [
            Post(lines=["Nothing has changed yet. Tap a button above, or send the order again."])
        ]
    return await _tap(bot, replace(sender, undos_seen=chosen[0].undos), chosen[0], question, typed)


async def _tap(
    bot: Umpire, sender: Caller, control: Control, on: Message, typed: Typed
) -> list[Post]:
    if control.verb == Verb.SHOW:
        campaign, (name, detail) = (
            await bot.queries.campaign(sender, control.campaign_id),
            control.args,
        )
        return await look_up(Lookup(bot.queries, campaign, sender, detail), name)
    order = replace(
        held_order(control, held_text_of(on), control.step),
        message_id=typed.message_id,
        sent_at=typed.sent_at,
    )
    return [await requests.order(bot, sender, order, control.campaign_id)]
