"""Finds the table that a command or a click is for, and acts at it."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeAlias

from bot.client import Umpire
from bot.interactions.click import Click
from bot.ui.tabletop.dba.table_view import TableView, find_view, require_view, table_views
from models.caller import Caller
from models.campaign import Campaign, WhichCampaign
from models.rules.core.decisions import Answer, Seat
from models.rules.parsing.words import listing
from models.rules.refusal import Refusal
from models.rules.tabletop.dba.fight import DbaState

Handler: TypeAlias = Callable[..., Awaitable[None]]
"""A DBA control's handler. It takes the click, the arguments in the id, then any values chosen."""


def own_view(campaigns: list[Campaign], member_id: int, number: int | None) -> TableView | None:
    views = (view for campaign in campaigns for view in table_views(campaign, member_id))
    meant = [view for view in views if view.seats and number in (None, view.number)]
    if number and not meant:
        raise Refusal(f"You have no battle {number} to fight here. /battle list shows those open.")
    if len(among := {view.campaign.id: view.campaign for view in meant}) > 1:
        raise WhichCampaign(list(among.values()))
    if meant and (state := meant[0].campaign.state).has_fixtures:
        own = meant[0].campaign.seat_of(member_id)
        return min(meant, key=lambda v: (own not in v.seats, state.precedence(v.number)))
    if len(meant) > 1:
        numbers = listing((view.number for view in meant), "or")
        raise Refusal(f"Say which, with the battle option: {numbers}.")
    return meant[0] if meant else None


async def clicked_view(click: Click, number: str) -> TableView:
    return require_view(await click.campaign(), click.caller.member_id, int(number))


async def act(
    bot: Umpire, member: Caller, view: TableView, answer: Answer, seat: Seat = "", topic: str = ""
) -> TableView:
    """Gives an answer at a table or in its setting up, and returns the table as it then is."""
    topic = topic or view.fight.topic
    address = f"{topic}@{seat}" if seat else topic
    campaign = (await bot.orders.answer(member, view.campaign.id, address, answer)).campaign
    if after := find_view(campaign, view.number, member.member_id):
        return after
    # A computer player has fought the battle as soon as its table was set.
    assert isinstance(campaign.state, DbaState)
    table = campaign.state.tables[view.number]
    return TableView(campaign, replace(view.fight, table=table), member.member_id)
