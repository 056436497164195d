"""What each control does. A control proves nothing: the referee checks every click afresh."""

from collections.abc import Awaitable, Callable
from typing import Any, cast

from bot import requests
from bot.look import battles, lobby
from bot.look.controls import Control, Verb
from bot.look.panel import Focus, panel, receipt
from bot.look.post import done
from bot.look.text import plain
from bot.replies import caller, reply, update
from bot.requests import Interaction
from models.campaign import Campaign
from models.rules.battle.record import Ruling
from models.rules.decisions import Answer
from models.rules.refusal import Refusal
from models.sitting import Remark
from models.typed_orders import Typed


class Click:
    def __init__(self, interaction: Interaction, control: Control) -> None:
        self.interaction, self.bot, self.caller = (
            interaction,
            interaction.client,
            caller(interaction),
        )
        self.campaign_id, self.args = control.campaign_id, control.args
        self.data = cast(dict[str, Any], interaction.data)
        self.values: list[str] = self.data.get("values", [])
        """What was chosen, if the control is a menu."""

    async def campaign(self) -> Campaign:
        return await self.bot.records.campaign(self.caller, self.campaign_id)

    async def answer(self, answer: Answer | None, remark: Remark | None = None) -> None:
        topic = self.args[0]
        taken = await self.bot.referee.answer(self.caller, self.campaign_id, topic, answer, remark)
        await update(self.interaction, receipt(taken, self.caller))


async def show(click: Click) -> None:
    screen, *detail = (*click.args, *click.values)
    posts = await requests.look_up(click.interaction, screen, "".join(detail), click.campaign_id)
    await reply(click.interaction, *posts)


async def turn(click: Click) -> None:
    screen, detail = (*click.args, *click.values)
    posts = await requests.look_up(click.interaction, screen, detail, click.campaign_id)
    await update(click.interaction, *posts)


async def join(click: Click) -> None:
    await requests.join(click.interaction, click.campaign_id, next(iter(click.values), None))


async def leave(click: Click) -> None:
    await requests.leave(click.interaction, click.campaign_id)


async def start(click: Click) -> None:
    await requests.start(click.interaction, click.campaign_id)


async def setting(click: Click) -> None:
    key = next(iter(click.values), None)
    await update(click.interaction, lobby.settings_for(await click.campaign(), click.caller, key))


async def set_rule(click: Click) -> None:
    (key,), (value,) = click.args, click.values
    campaign = await click.bot.lobby.change(click.caller, click.campaign_id, f"{key}={value}")
    await update(click.interaction, lobby.settings_for(campaign, click.caller))


async def sheet(click: Click) -> None:
    await reply(click.interaction, lobby.sheet_template((await click.campaign()).system))


async def open_panel(click: Click) -> None:
    """Also turns a panel to another target or page."""
    topic, *place = (*click.args, *click.values)
    campaign = await click.campaign()
    decision = campaign.require_decision(click.caller.member_id, topic)
    focus = Focus(*map(int, place)) if place else None
    await update(click.interaction, panel(await click.bot.records.desk(campaign, decision), focus))


async def pick(click: Click) -> None:
    topic, target, page = click.args
    focus = Focus(int(target), int(page))
    desk = await click.bot.referee.edit_draft(
        click.caller,
        click.campaign_id,
        topic,
        lambda decision, draft: focus.with_picks(decision, draft, click.values),
    )
    await update(click.interaction, panel(desk, focus))


async def clear(click: Click) -> None:
    referee, (topic,) = click.bot.referee, click.args
    desk = await referee.edit_draft(click.caller, click.campaign_id, topic, lambda *_: Answer())
    await update(click.interaction, panel(desk))


async def seal(click: Click) -> None:
    await click.answer(None)


async def choose(click: Click) -> None:
    """One tap that answers in full. With nothing after the topic, it declines."""
    await click.answer(Answer(picks=click.args[1:]))


async def order(click: Click) -> None:
    """A typed order that had to wait in its message's footer for a campaign to be chosen."""
    message, (kind,) = click.interaction.message, click.args
    assert message
    typed = Typed(
        message.embeds[0].footer.text or "", kind or None, requests.sent_at(click.bot, message)
    )
    await update(
        click.interaction, await requests.order(click.bot, click.caller, typed, click.campaign_id)
    )


async def report(click: Click) -> None:
    topic, result = click.args
    (await click.campaign()).require_decision(click.caller.member_id, topic)
    await click.interaction.response.send_modal(
        battles.report_form(click.campaign_id, topic, result)
    )


async def reported(click: Click) -> None:
    fields = {row["component"]["custom_id"]: row["component"] for row in click.data["components"]}
    score, note = (fields.get(name, {}).get("value") or "" for name in ("score", "note"))
    photo = None
    try:
        for upload in click.data.get("resolved", {}).get("attachments", {}).values():
            photo = await requests.read_photo(click.interaction, upload["url"], upload["size"])
        await click.answer(Answer(picks=click.args[1:], score=score.strip()), Remark(note, photo))
    except Refusal as refusal:
        # The form is gone, and with it what they wrote.
        raise Refusal(f"{refusal}\n\nYour note, to copy:\n{note}" if note else refusal) from None


async def settle(click: Click) -> None:
    number, ruling = click.args
    await click.bot.referee.settle(click.caller, click.campaign_id, int(number), Ruling(ruling))
    await reply(click.interaction, done(f"Battle {number} is settled."))


async def end(click: Click) -> None:
    campaign = await click.bot.referee.end(click.caller, click.campaign_id)
    await update(click.interaction, done(f"{plain(campaign.name)} has ended."))


HANDLERS: dict[Verb, Callable[[Click], Awaitable[None]]] = {
    Verb.SHOW: show,
    Verb.TURN: turn,
    Verb.JOIN: join,
    Verb.LEAVE: leave,
    Verb.START: start,
    Verb.SETTING: setting,
    Verb.SET: set_rule,
    Verb.SHEET: sheet,
    Verb.OPEN: open_panel,
    Verb.PICK: pick,
    Verb.CLEAR: clear,
    Verb.SEAL: seal,
    Verb.CHOOSE: choose,
    Verb.ORDER: order,
    Verb.REPORT: report,
    Verb.REPORTED: reported,
    Verb.SETTLE: settle,
    Verb.END: end,
}
