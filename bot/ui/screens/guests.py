"""Messages that a member passes on to their guest, who is not on Discord."""

from collections.abc import Sequence
from dataclasses import replace

from bot.ui.components.markup import plain, unmarked
from bot.ui.components.post import TO_FORWARD, Post
from bot.ui.registry import presenter
from bot.ui.screens.panel import panel
from bot.ui.screens.terms import terms
from models.caller import Caller
from models.campaign import Campaign
from models.db.sealed_orders import SeatOrders
from models.rules.core.decisions import Answer
from models.services.orders import PrivateView


def to_forward(campaign: Campaign, posts: Sequence[Post]) -> Post:
    """Strips markup and timestamps, which would not survive being copied out of Discord."""
    lines = [
        unmarked(line, campaign.zone) for post in posts for line in ("", post.title, *post.lines)
    ]
    return Post(lines=[plain(line) for line in (TO_FORWARD + campaign.name, *lines)])


def prompt(view: PrivateView, reader: Caller) -> list[Post]:
    """Builds a guest's prompt, with the controls by which the member gives their answer."""
    campaign, decision = view.campaign, view.decision
    lines = [decision.prompt, *presenter(campaign).on_panel(campaign, decision, Answer()).lines]
    lines += ["", f"Answer with something like: {decision.example}", *terms(campaign, decision)]
    forward = to_forward(campaign, [Post(f"{decision.seat}: {decision.task}", lines)])
    own_panel = panel(view, reader)
    if view.seat_orders != SeatOrders():  # only the panel shows a draft or a withdrawn order
        return [forward, own_panel]
    footer = f"To give their answer, tap below, reply to this, or start with “for {decision.seat}:”"
    if decision.sealed and (own := campaign.seat_of(reader.member_id)):
        footer = f"🔒 Seal for {own} before you ask your guest. Yours is then locked.\n{footer}"
    return [replace(forward, footer=footer, rows=own_panel.rows, attachment=own_panel.attachment)]
