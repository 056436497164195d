"""The click handlers of the controls that every rule set shares, one for each `Verb`."""

from collections.abc import Callable

from bot.interactions import archive, requests
from bot.interactions.click import Click, ClickHandler
from bot.interactions.replies import open_form, reply, think, update
from bot.ui.components.controls import Control, Verb
from bot.ui.components.forms import refilled, refused_form
from bot.ui.components.markup import plain
from bot.ui.components.menus import Focus, chosen_indexes, menu_at
from bot.ui.components.post import done
from bot.ui.registry import table_presenter
from bot.ui.screens import lobby
from bot.ui.screens.doubts import really_decline
from bot.ui.screens.panel import panel, receipt
from bot.ui.screens.report_form import report_form
from cogs.inbox import absences, looks, me, meetings, organiser, stale
from cogs.inbox.follow_ups import held_order
from models.answering import require_decision
from models.engine.steps import Remark
from models.rules.battle.claims import DRAWN, LOST, WON
from models.rules.battle.record import Ruling
from models.rules.core.decisions import Answer
from models.rules.core.drafts import Drafting, MenuChanged, mark, without
from models.rules.refusal import Refusal
from models.services.orders import PrivateView


async def _answer(click: Click, answer: Answer | None, remark: Remark | None = None) -> None:
    orders, address = click.bot.orders, click.args[0]
    taken = await orders.answer(click.caller, click.campaign_id, address, answer, remark)
    await update(click.interaction, receipt(taken, click.caller))


async def _private_view(click: Click) -> PrivateView:
    campaign, member_id = await click.campaign(), click.caller.member_id
    decision = require_decision(campaign, member_id, click.args[0])
    return await click.bot.queries.private_view(campaign, decision, member_id)


async def _edit_draft(
    click: Click, edit: Callable[[Drafting, Answer], Answer], focus: Focus | None = None
) -> None:
    view = await click.bot.orders.edit_draft(click.caller, click.campaign_id, click.args[0], edit)
    await update(click.interaction, panel(view, click.caller, focus))


async def show(click: Click) -> None:
    screen, *detail = (*click.args, *click.values)
    posts = await requests.look_up(click.interaction, screen, "".join(detail), click.campaign_id)
    await reply(click.interaction, *posts)


async def show_in_place(click: Click) -> None:
    screen, *_, detail = (*click.args, *click.values)
    posts = await requests.look_up(click.interaction, screen, detail, click.campaign_id)
    await update(click.interaction, *posts)


async def list_page(click: Click) -> None:
    page = await archive.campaign_list(click.interaction, int(click.args[0]))
    await update(click.interaction, page)


async def export(click: Click) -> None:
    await think(click.interaction)
    _, posts = await archive.exported(click.interaction, click.campaign_id)
    await reply(click.interaction, *posts)


async def join(click: Click) -> None:
    await requests.join(click.interaction, click.campaign_id, next(iter(click.values), None))


async def accept(click: Click) -> None:
    campaign = await click.campaign()
    if not campaign.offers_to(click.caller.member_id):
        raise Refusal(f"No part in {campaign.name} is waiting for you to accept it.")
    await join(click)


async def leave(click: Click) -> None:
    stale.require_lobby(await click.campaign())
    await requests.leave(click.interaction, click.campaign_id)


async def consent(click: Click) -> None:
    """Confirms consent to DMs, which `before_interaction` has already recorded for this click."""
    campaign = await click.campaign()
    if not campaign.takes_dms(click.caller.member_id):
        raise Refusal(f"You have no part in {campaign.name}, so I have nothing to DM you about.")
    await reply(click.interaction, done(f"I will DM you when {plain(campaign.name)} needs you."))


async def start(click: Click) -> None:
    await requests.start(click.interaction, click.campaign_id)


async def setting(click: Click) -> None:
    key = next(iter(click.values), None)
    await update(click.interaction, lobby.settings_for(await click.campaign(), click.caller, key))


async def set_rule(click: Click) -> None:
    (key,), (value,) = click.args, click.values
    before = await click.campaign()
    campaign = await requests.change_rules(click.bot, click.caller, before, f"{key}={value}")
    await update(click.interaction, lobby.settings_for(campaign, click.caller))


async def sheet(click: Click) -> None:
    await reply(click.interaction, lobby.setup_sheet(await click.campaign()))


async def open_panel(click: Click) -> None:
    """Opens a decision's panel, or turns it to another target or page."""
    place = [int(number) for number in (*click.args[1:], *click.values)]
    focus = Focus(place[0], place[1] if place[1:] else 0) if place else None
    view = await _private_view(click)
    if focus:
        focus.require_target(view.decision)
    await update(click.interaction, panel(view, click.caller, focus))


async def pick(click: Click) -> None:
    _, target, page, *shown_as = click.args  # 0.1.0's menus have no mark
    focus = Focus(int(target), int(page))

    def edit(drafting: Drafting, old: Answer) -> Answer:
        focus.require_target(drafting.decision, *shown_as)
        return focus.with_picks(drafting.decision, old, click.values)

    await _edit_draft(click, edit, focus)


async def compose(click: Click) -> None:
    """Takes one choice in a question's nested menus. The last choice adds a line to the draft."""
    _, dotted, page, check = click.args
    before = tuple(map(int, filter(None, dotted.split("."))))
    path = (*before, *chosen_indexes(click.values))
    view = await _private_view(click)
    if check and check != mark(*menu_at(view, before)):
        raise MenuChanged
    seen = view.seat_orders.working
    _, reached = view.campaign.drafting(view.decision).follow_menus(seen, path)
    if not isinstance(reached, Answer):
        focus = Focus(page=0 if click.values else int(page), path=path)
        await update(click.interaction, panel(view, click.caller, focus))
        return

    def finish(_: Drafting, draft: Answer) -> Answer:
        if draft != seen:  # a team-mate was quicker
            raise MenuChanged
        return reached

    await _edit_draft(click, finish)


async def remove(click: Click) -> None:
    def remove_lines(drafting: Drafting, draft: Answer) -> Answer:
        if click.args[1] != mark(drafting.items(draft)):
            raise MenuChanged
        return without(draft, *chosen_indexes(click.values))

    await _edit_draft(click, remove_lines)


async def clear(click: Click) -> None:
    await _edit_draft(click, lambda *_: Answer())


async def seal(click: Click) -> None:
    await _answer(click, None)


async def again(click: Click) -> None:
    taken = await click.bot.orders.send_again(click.caller, click.campaign_id, click.args[0])
    await update(click.interaction, requests.as_taken(taken, click.caller))


async def choose(click: Click) -> None:
    """Answers a decision with one tap. A control with nothing after its topic declines."""
    if picks := click.args[1:]:
        await _answer(click, Answer(picks=picks))
    elif (view := await _private_view(click)).seat_orders.working.declines or view.decision.adds_up:
        await decline(click)  # which is refused over a draft that adds up
    else:
        await update(click.interaction, really_decline(view))


async def decline(click: Click) -> None:
    await stale.require_same_options(click, await click.campaign(), click.args[0])
    await _answer(click, Answer())


async def order(click: Click) -> None:
    """Sends the order held in the message, now that its campaign is chosen or it is confirmed."""
    typed = held_order(click.control, click.held_text, await click.step_seen())
    post = await requests.order(click.bot, click.caller, typed, click.campaign_id)
    await update(click.interaction, post)


async def report(click: Click) -> None:
    topic, result = click.args
    campaign = await click.campaign()
    decision = require_decision(campaign, click.caller.member_id, topic)
    form = report_form(campaign, decision, result)
    await open_form(click.interaction, refilled(form, click.held_text))


async def reported(click: Click) -> None:
    note = click.form.get("note", "")
    photo = None
    try:
        campaign = await click.campaign()
        decision = require_decision(campaign, click.caller.member_id, click.args[0])
        battle = campaign.state.battles[decision.battle]
        answer = table_presenter(campaign).read_form(battle, click.args[1], click.form)
        for upload in click.data.get("resolved", {}).get("attachments", {}).values():
            await click.bot.orders.check_answer(click.caller, campaign.id, click.args[0], answer)
            photo = await requests.read_photo(click.interaction, upload["url"], upload["size"])
        await _answer(click, answer, Remark(note, photo))
    except Refusal as refusal:
        typed = {name: value for name, value in click.form.items() if name != "photo"}
        opener = Control(Verb.REPORT, click.campaign_id, click.caller.undos_seen or 0, click.args)
        await reply(click.interaction, refused_form(refusal, typed, opener))


async def settle(click: Click) -> None:
    """Settles a battle for an organiser, or takes a player's choice as their report."""
    number, ruling = click.values[0].split() if click.values else click.args
    campaign = await click.campaign()
    await stale.require_same_sides(click, campaign, int(number))
    own = [d for d in campaign.open_to(click.caller.member_id) if d.battle == int(number)]
    if click.values and own and not click.caller.organises(campaign):
        battle = campaign.state.battles[int(number)]
        winners = {Ruling.ATTACKER_WON: battle.attacker, Ruling.DEFENDER_WON: battle.defender}
        result = {None: DRAWN, own[0].seat: WON}.get(winners.get(Ruling(ruling)), LOST)
        address = f"{battle.report_topic}@{own[0].seat}"
        taken = await click.bot.orders.answer(click.caller, campaign.id, address, Answer((result,)))
        await reply(click.interaction, receipt(taken, click.caller))
    else:
        await stale.require_same_report(click, campaign, int(number))
        await click.bot.rulings.settle(click.caller, campaign.id, int(number), Ruling(ruling))
        await reply(click.interaction, done(f"Battle {number} is settled."))


HANDLERS: dict[str, ClickHandler] = {
    Verb.SHOW: show,
    Verb.SHOW_IN_PLACE: show_in_place,
    Verb.LIST: list_page,
    Verb.EXPORT: export,
    Verb.JOIN: join,
    Verb.ACCEPT: accept,
    Verb.LEAVE: leave,
    Verb.CONSENT: consent,
    Verb.START: start,
    Verb.SETTING: setting,
    Verb.SET: set_rule,
    Verb.SHEET: sheet,
    Verb.OPEN: open_panel,
    Verb.PICK: pick,
    Verb.NESTED_MENU: compose,
    Verb.REMOVE: remove,
    Verb.CLEAR: clear,
    Verb.SEAL: seal,
    Verb.AGAIN: again,
    Verb.CHOOSE: choose,
    Verb.DECLINE: decline,
    Verb.ORDER: order,
    Verb.MEANING: order,
    Verb.CANNOT_MEET: absences.cannot_meet,
    Verb.MEETING: meetings.clicked,
    Verb.CALENDAR: meetings.calendar_clicked,
    Verb.AWAY: absences.away,
    Verb.REPORT: report,
    Verb.REPORTED: reported,
    Verb.SETTLE: settle,
    Verb.POWER: organiser.clicked,
    Verb.LOOK: looks.chosen,
    Verb.ME: me.clicked,
}
