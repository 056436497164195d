"""`/dba setup`, and the controls of a table's two pages."""

from bot.interactions.click import Click
from bot.interactions.replies import caller, open_form, reply, update
from bot.interactions.requests import Interaction, campaigns_of, look_up
from bot.ui.components.post import refusal
from bot.ui.screens.panel import receipt
from bot.ui.screens.report_form import report_form
from bot.ui.tabletop.dba import setup
from bot.ui.tabletop.dba.setup import setup_page
from bot.ui.tabletop.dba.tally import tally_page
from cogs.games.dba.table_lookup import Handler, act, clicked_view, own_view
from models.answering import require_decision
from models.db.tables import Status
from models.rules.battle.claims import LOST, WON
from models.rules.core.decisions import Answer
from models.rules.games.pickup import muster
from models.rules.refusal import Refusal
from models.rules.tabletop.dba.at_table import TableAction, TallyChanged
from models.rules.tabletop.dba.setting_up import choice_of
from models.rules.tabletop.dba.table import Stage
from models.rules.tabletop.dba.tabletop import Dba
from models.rules.tabletop.dba.tally import tally


async def command(interaction: Interaction, number: int | None) -> None:
    member, campaigns = caller(interaction), await campaigns_of(interaction)
    if view := own_view(campaigns, member.member_id, number):
        if not view.fight.table.layout:
            view = await act(interaction.client, member, view, TableAction.BEGIN.answer())
        await reply(interaction, setup_page(view))
        return
    for campaign in campaigns:
        tabletops = campaign.rule_set.battles.tabletops if campaign.rule_set.battles else ()
        if campaign.status is Status.LOBBY and any(isinstance(t, Dba) for t in tabletops):
            raise Refusal(
                f"{campaign.name} hasn't started yet. Its organiser starts it in the lobby."
            )
        if asked := [d for d in campaign.owed() if d.kind == muster.Muster.kind]:
            if not set(asked) & set(campaign.open_to(member.member_id)):
                raise Refusal(f"{campaign.name} is waiting for {asked[0].seat} to name an army.")
            await reply(interaction, *await look_up(interaction, "panel", "", campaign.id))
            return
    raise Refusal(
        "You have no DBA battle to set up here. For a game outside a campaign, use /campaign new "
        "system:dba in a channel or a thread."
    )


async def _open(click: Click, number: str) -> None:
    view = await clicked_view(click, number)
    table = view.fight.table
    in_play = table.entries or table.bounds or table.combat
    setting_up = table.layout and table.layout.stage is not Stage.READY and not in_play
    await reply(click.interaction, setup_page(view) if setting_up else tally_page(view))


async def _show_tally(click: Click, number: str) -> None:
    await update(click.interaction, tally_page(await clicked_view(click, number)))


async def _add(click: Click, number: str, *letters: str) -> None:
    """Shows the features picked so far, which the controls hold until they are rolled for."""
    picked = setup.unpacked("".join(letters))
    await update(click.interaction, setup_page(await clicked_view(click, number), picked))


async def _begin(click: Click, number: str) -> None:
    view = await clicked_view(click, number)
    if not view.fight.table.layout:
        view = await act(click.bot, click.caller, view, TableAction.BEGIN.answer())
    await update(click.interaction, setup_page(view))


async def _set_up_step(click: Click, number: str, answer: Answer, topic: str = "") -> None:
    view = await clicked_view(click, number)
    after = await act(click.bot, click.caller, view, answer, topic=topic)
    await update(click.interaction, setup_page(after))


async def _features(click: Click, number: str, topic: str, letters: str) -> None:
    await _set_up_step(click, number, choice_of(setup.unpacked(letters)), topic)


async def _choose(click: Click, number: str, topic: str, key: str) -> None:
    await _set_up_step(click, number, Answer(picks=(key,)), topic)


async def _drop(click: Click, number: str, choice: str) -> None:
    await _set_up_step(click, number, TableAction.DROP.answer(*choice.split()))


async def _lose(
    click: Click,
    number: str,
    entries: str,
    side: str,
    loss: str,
    deed: TableAction = TableAction.LOSE,
) -> None:
    view = await clicked_view(click, number)
    answer = deed.answer(entries, view.fight.battle.sides[int(side)], loss)
    try:
        posts = [tally_page(await act(click.bot, click.caller, view, answer))]
    except TallyChanged as changed:
        posts = [tally_page(await clicked_view(click, number)), refusal(str(changed))]
    await update(click.interaction, *posts)


async def _restore(click: Click, number: str, entries: str, choice: str) -> None:
    side, loss = choice.split(" ", 1)
    await _lose(click, number, entries, side, loss, TableAction.RESTORE)


async def _report(click: Click, number: str, entries: str) -> None:
    """Reports the tally's result. If the tally has changed since, a form first shows it."""
    view = await clicked_view(click, number)
    topic, count = view.fight.battle.report_topic, tally(view.fight)
    decision = require_decision(view.campaign, click.caller.member_id, topic)
    if not count.winner:
        changed = refusal("The tally has been corrected, and by it nobody has won yet.")
        await update(click.interaction, tally_page(view), changed)
    elif int(entries) == view.fight.table.entries:
        await _submit(click, decision.address, count.report(decision.seat))
    else:
        result = WON if count.winner == decision.seat else LOST
        await open_form(click.interaction, report_form(view.campaign, decision, result))


async def _claim(click: Click, address: str, role: str) -> None:
    await _submit(click, address, muster.claiming(role))


async def _submit(click: Click, address: str, answer: Answer) -> None:
    taken = await click.bot.orders.answer(click.caller, click.campaign_id, address, answer)
    await update(click.interaction, receipt(taken, click.caller))


# Controls carry these names, so none may be changed.
HANDLERS: dict[str, Handler] = {
    "table": _open,
    "tally": _show_tally,
    "setup": _add,
    "add": _add,
    "begin": _begin,
    "features": _features,
    "choose": _choose,
    "drop": _drop,
    "lose": _lose,
    "restore": _restore,
    "report": _report,
    "claim": _claim,
}
