"""A server's list of campaigns, and the buttons that lead to finished ones."""

from collections.abc import Mapping, Sequence
from itertools import islice

from bot.ui.components.controls import ROW_LENGTH, Control, Verb, in_rows
from bot.ui.components.markup import section
from bot.ui.components.post import Item, Post
from bot.ui.registry import presenter
from bot.ui.screens.guides import heading
from models.caller import Caller
from models.campaign import Campaign
from models.rules.parsing.words import counted
from models.services.campaign_list import Entry

ENDED_A_PAGE = 4 * ROW_LENGTH


def campaign_list(
    live: Sequence[Campaign], entries: Mapping[str, Entry], caller: Caller, page: int
) -> Post:
    """Lists a page of finished campaigns. The first page also has the `live` ones."""
    ended = [(label, entry) for label, entry in entries.items() if entry.played and not entry.live]
    last = max(len(ended) - 1, 0) // ENDED_A_PAGE
    page = min(page, last)
    lines = [] if page else _live(live, caller)
    if ended:
        where = f" (page {page + 1} of {last + 1})" if last else ""
        lines += ["", f"Those that are over{where}. Tap one for its history, or to export it:"]
    buttons = [
        _button(label, entry, Verb.SHOW, "history")
        for label, entry in ended[page * ENDED_A_PAGE :][:ENDED_A_PAGE]
    ]
    turns: list[Item] = [
        Control(Verb.LIST, 0, 0, (str(to),)).button(label)
        for to, label in ((page - 1, "Newer"), (page + 1, "Older"))
        if 0 <= to <= last
    ]
    return Post("Campaigns", lines, rows=[*in_rows(buttons), turns])


def offer_earlier(post: Post, earlier: Mapping[str, Entry], verb: Verb, *args: str) -> None:
    """Adds buttons that repeat the request for each of the channel's earlier campaigns."""
    if earlier:
        more = " `/campaign list` has the rest." if len(earlier) > ROW_LENGTH else ""
        post.lines += ["", f"Did you mean an earlier campaign of this channel? Tap its name.{more}"]
        latest = islice(earlier.items(), ROW_LENGTH)
        post.rows.append([_button(label, entry, verb, *args) for label, entry in latest])


def _live(campaigns: Sequence[Campaign], caller: Caller) -> list[str]:
    lines = []
    for campaign in campaigns:
        stage = presenter(campaign).stage(campaign) if campaign.last_step else "Open to join"
        players = counted(len(campaign.seats), "player")
        lines += section(
            heading(campaign, caller, campaign.name),
            [f"{campaign.rule_set.title} · {players} · {stage}"],
        )
    return lines or ["None is running. `/campaign new` opens one."]


def _button(label: str, entry: Entry, verb: Verb, *args: str) -> Item:
    return Control(verb, entry.id, entry.undos, args).button(label)
