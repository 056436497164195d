"""`/dba pips`, `combat` and `morale`. In a battle they use its dice, and elsewhere fresh ones."""

from bot.interactions.click import Click
from bot.interactions.replies import caller, open_form, reply, update
from bot.interactions.requests import Interaction, campaigns_of
from bot.ui.components.forms import refilled, refused_form
from bot.ui.components.post import Post
from bot.ui.tabletop.dba import rolls
from bot.ui.tabletop.dba.table_view import TableView
from bot.ui.tabletop.dba.tally import combat_form, pips_button, stand_button, tally_page
from cogs.games.dba.table_lookup import Handler, act, clicked_view, own_view
from models.answering import require_decision
from models.rules.core.dice import Dice
from models.rules.refusal import Refusal
from models.rules.tabletop.dba.at_table import TableAction
from models.rules.tabletop.dba.combat import Combat, read_fighter
from models.rules.tabletop.dba.rolls import bound_of, next_combat
from models.rules.tabletop.dba.table import Stand
from models.rules.tabletop.dba.tally import Units

_AGAIN = "That is the roll already made for this bound."


async def pips(interaction: Interaction, number: int | None) -> Post:
    if not (view := await _view_here(interaction, number)):
        return Post(lines=[rolls.pips(_unrecorded_dice(interaction)[0])])
    seat = min(view.seats, key=lambda seat: seat == view.fight.table.mover)
    bound = bound_of(view.fight, seat)
    if bound.pips:
        lines = [rolls.pips_of(view.fight, seat), _AGAIN]
        return Post(lines=lines, rows=[[pips_button(view, seat)]])
    answer = TableAction.PIPS.answer(bound.number)
    after = await act(interaction.client, caller(interaction), view, answer, seat)
    return Post(lines=[rolls.pips_of(after.fight, seat)])


async def combat(interaction: Interaction, pair: Combat, number: int | None, *, roll: bool) -> Post:
    if not roll:
        return rolls.combat_post(pair, ())
    if not (view := await _view_here(interaction, number)):
        return rolls.combat_post(pair, _unrecorded_dice(interaction, 2))
    answer = TableAction.COMBAT.answer(next_combat(view.fight), pair.first, pair.second)
    after = await act(interaction.client, caller(interaction), view, answer)
    return rolls.last_combat(after.fight)


async def morale(
    interaction: Interaction, lost: int | None, enemy_lost: int | None, number: int | None
) -> Post:
    view = await _view_here(interaction, number)
    if not view or not view.fight.battle.forces:
        if lost is None or enemy_lost is None:
            raise Refusal(
                "The roll to stand is for the Grand Campaign's battles, and you have none here. "
                "To roll it anyway, give both lost and enemy_lost."
            )
        roll = Stand(lost, enemy_lost, _unrecorded_dice(interaction)[0])
        return Post("The roll to stand", rolls.stand(roll))
    count = Units(view.fight)
    seat = max(view.seats, key=lambda seat: (count.is_shaken(seat), count.stand(seat).needs))
    bound, from_tally = bound_of(view.fight, seat), count.stand(seat)
    lost = from_tally.lost if lost is None else lost
    enemy_lost = from_tally.enemy_lost if enemy_lost is None else enemy_lost
    if bound.stand:
        again = [] if count.winner else [stand_button(view, seat, lost, enemy_lost)]
        return Post(lines=[*rolls.stand_of(view.fight, seat), _AGAIN], rows=[again])
    answer = TableAction.STAND.answer(bound.number, lost, enemy_lost)
    after = await act(interaction.client, caller(interaction), view, answer, seat)
    return Post(lines=rolls.stand_of(after.fight, seat))


async def _view_here(interaction: Interaction, number: int | None) -> TableView | None:
    """Finds the member's table in this channel. A roll in another channel is not for that table."""
    here = caller(interaction).channel_id
    campaigns = [c for c in await campaigns_of(interaction) if here in (None, c.channel_id)]
    return own_view(campaigns, interaction.user.id, number)


def _unrecorded_dice(interaction: Interaction, count: int = 1) -> tuple[int, ...]:
    return Dice(interaction.client.new_secret(), "").roll("loose", count)


async def _roll(click: Click, number: str, side: str, *arguments: str) -> None:
    """Shows the roll in place on a private page, and to the channel under a public one."""
    view, deed = await clicked_view(click, number), TableAction(click.args[0])
    seat = view.fight.battle.sides[int(side)]
    after = await act(click.bot, click.caller, view, deed.answer(*arguments), seat)
    message = click.interaction.message
    if message and not message.flags.ephemeral and click.caller.guild_id:
        fight = after.fight
        lines = (
            [rolls.pips_of(fight, seat)]
            if deed is TableAction.PIPS
            else rolls.stand_of(fight, seat)
        )
        await reply(click.interaction, Post(lines=lines), share=True)
    else:
        await update(click.interaction, tally_page(after))


async def _ask_combat(click: Click, number: str) -> None:
    view = await clicked_view(click, number)
    require_decision(view.campaign, click.caller.member_id, view.fight.topic)
    await open_form(click.interaction, refilled(combat_form(view), click.held_text))


async def _submit_combat(click: Click, number: str, combat_number: str) -> None:
    fields, view = click.form, await clicked_view(click, number)
    try:
        pair = Combat(read_fighter(fields["mine"]), read_fighter(fields["theirs"]))
    except Refusal as refusal:
        await reply(click.interaction, refused_form(refusal, fields, view.control("combat")))
        return
    answer = TableAction.COMBAT.answer(combat_number, pair.first, pair.second)
    await update(click.interaction, tally_page(await act(click.bot, click.caller, view, answer)))


HANDLERS: dict[str, Handler] = {
    TableAction.PIPS: _roll,
    TableAction.STAND: _roll,
    "combat": _ask_combat,
    "fought": _submit_combat,
}
