"""A lobby's seats in full, and the organiser's forms for naming and changing them."""

from collections.abc import Sequence

import discord

from bot.ui.components.controls import MENU_LENGTH, Control, Verb
from bot.ui.components.forms import text_field, text_form
from bot.ui.components.markup import bullets, plain, section
from bot.ui.components.post import Item, Post
from bot.ui.registry import presenter
from models.caller import Caller
from models.campaign import Campaign
from models.rules.core.decisions import Option, Seat
from models.rules.core.editing import LONGEST_NAMES, NAME
from models.rules.parsing.sheets import LONGEST_NAME

# Sent messages hold these words.
LIST, ONE, NAMES, NAMED, CHANGE, CHANGED = "list", "one", "names", "named", "change", "changed"


def control(campaign: Campaign, *args: str) -> Control:
    return Control.of(Verb.SEATS, campaign, *args)


def buttons(campaign: Campaign) -> list[Item]:
    """Gives the lobby's buttons: none if the rule set's seats are fixed."""
    if not (editing := campaign.rule_set.editing):
        return []
    has_details = editing.details(campaign.setup, campaign.setup.seats[0])
    see = control(campaign, LIST).button(f"{campaign.rule_set.seats.noun.capitalize()}s")
    return [see, _name_them(campaign)] if has_details else [_name_them(campaign)]


def seat_list(campaign: Campaign, member: Caller, news: Sequence[str] = ()) -> Post:
    noun, game = campaign.rule_set.seats.noun, presenter(campaign)
    lines = [
        " · ".join(filter(None, (f"**{seat}**", plain(game.introduce(campaign, seat)))))
        for seat in campaign.setup.seats
    ]
    options = [Option(seat, seat) for seat in campaign.setup.seats[:MENU_LENGTH]]
    rows: list[list[Item]] = [[control(campaign, ONE).menu(f"See a {noun} in full", options)]]
    if member.organises(campaign):
        menu = control(campaign, CHANGE).menu(f"Rename or change a {noun}", options)
        rows = [[menu], [_name_them(campaign)]]
    return Post(f"The {noun}s", [*news, "", *lines], campaign=campaign.name, rows=rows)


def seat_in_full(campaign: Campaign, member: Caller, seat: Seat, *, saved: bool = False) -> Post:
    post = seat_list(campaign, member)
    post.title, post.lines = f"✅ Saved: {seat}" if saved else seat, []
    details = campaign.rule_set.require_editing().details(campaign.setup, seat)
    for detail in (detail for detail in details if detail.several_lines and detail.value):
        post.lines += section(detail.label, [plain(", ".join(detail.value.splitlines()))])
    short = (f"{d.label}: {plain(d.value)}" for d in details if d.value and not d.several_lines)
    post.lines += ["", *bullets(short)]
    return post


def names_form(campaign: Campaign) -> discord.ui.Modal:
    rule_set, setup = campaign.rule_set, campaign.setup
    noun, hint = rule_set.seats.noun, f"{len(setup.seats)} names, with commas or one to a line."
    names = "\n".join(setup.seats)
    if rule_set.require_editing().relist:
        hint = f"{rule_set.seats.fewest} or more, with commas or one to a line."
        # A ready scenario's would all have to be deleted first, which is slow on a phone.
        names = "" if setup.title in rule_set.sheets.scenarios.values() else names
    label = f"{noun.capitalize()}s"
    field = text_field(NAMES, label, hint, names, LONGEST_NAMES, several_lines=True, required=True)
    return text_form(f"Name the {noun}s", control(campaign, NAMED), field)


def seat_form(campaign: Campaign, seat: Seat) -> discord.ui.Modal:
    fields = (
        text_field(d.key, d.label, d.hint, d.value, d.longest, several_lines=d.several_lines)
        for d in campaign.rule_set.require_editing().details(campaign.setup, seat)
    )
    hint = "Whoever has joined as it keeps the seat."
    name = text_field(NAME, "Name", hint, seat, LONGEST_NAME, required=True)
    return text_form(seat, control(campaign, CHANGED, seat), name, *fields)


def _name_them(campaign: Campaign) -> Item:
    return control(campaign, NAMES).button(f"Name the {campaign.rule_set.seats.noun}s")
