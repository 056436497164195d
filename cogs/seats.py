"""The lobby's controls for seeing, naming and changing its seats."""

from bot.client import Umpire
from bot.interactions.click import Click
from bot.interactions.replies import open_form, reply, update
from bot.ui.components.controls import Verb
from bot.ui.components.forms import refilled, refused_form
from bot.ui.screens import lobby, seats
from models.campaign import Campaign
from models.db.tables import Status
from models.rules.core.decisions import Seat
from models.rules.core.editing import NAME
from models.rules.refusal import Refusal


async def _clicked(click: Click) -> None:
    campaign, member = await click.campaign(), click.caller
    campaign.require(Status.LOBBY)
    match (*click.args, *click.values):
        case (seats.LIST,):
            await update(click.interaction, seats.seat_list(campaign, member))
        case (seats.ONE, seat):
            campaign.require_listed(seat)
            await update(click.interaction, seats.seat_in_full(campaign, member, seat))
        case (seats.NAMES,):
            member.require_organiser(campaign)
            form = seats.names_form(campaign)
            await open_form(click.interaction, refilled(form, click.held_text))
        case (seats.CHANGE, seat):
            member.require_organiser(campaign)
            campaign.require_listed(seat)
            form = seats.seat_form(campaign, seat)
            await open_form(click.interaction, refilled(form, click.held_text))
        case (seats.NAMED,):
            await _name_seats(click, campaign)
        case (seats.CHANGED, seat):
            await _change_seat(click, campaign, seat)


async def _name_seats(click: Click, before: Campaign) -> None:
    names = click.form[seats.NAMES]
    try:
        campaign = await click.bot.lobby.change(click.caller, before.id, "", names=names)
    except Refusal as refusal:
        opener = seats.control(before, seats.NAMES)
        await reply(click.interaction, refused_form(refusal, click.form, opener))
    else:
        news = ["✅ Saved.", *lobby.unseated(before, campaign)]
        await update(click.interaction, seats.seat_list(campaign, click.caller, news))


async def _change_seat(click: Click, before: Campaign, seat: Seat) -> None:
    try:
        campaign = await click.bot.lobby.change_seat(click.caller, before.id, seat, click.form)
    except Refusal as refusal:
        opener = seats.control(before, seats.CHANGE, seat)
        await reply(click.interaction, refused_form(refusal, click.form, opener))
    else:
        name = " ".join(click.form[NAME].split())
        post = seats.seat_in_full(campaign, click.caller, name, saved=True)
        await update(click.interaction, post)


async def setup(bot: Umpire) -> None:
    bot.add_click_handlers({Verb.SEATS: _clicked})
