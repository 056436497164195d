"""The lobby, and the organiser's menus for the house rules."""

import codecs
from collections.abc import Sequence
from datetime import datetime

from discord import ButtonStyle

from bot.ui.components import proofs
from bot.ui.components.controls import MENU_LENGTH, Control, Verb
from bot.ui.components.markup import bullets, plain, played_by, section
from bot.ui.components.post import Attachment, Item, Post, done
from bot.ui.looks import emblem_marks
from bot.ui.registry import presenter
from bot.ui.screens import club, looks, seats
from bot.ui.screens.club_night import next_nights
from bot.ui.screens.offers import invited
from models.caller import Caller
from models.campaign import Campaign
from models.db.outbox import LOBBY
from models.db.tables import Status
from models.roster import Role
from models.rules.core.decisions import Option, Seat
from models.rules.parsing.sheet_files import FORMATS
from models.rules.parsing.words import listing
from models.rules.refusal import Refusal
from models.rules.setups import Reading


def lobby(campaign: Campaign) -> Post:
    rule_set = campaign.rule_set
    marks = emblem_marks(campaign)
    players = [marks.get(seat, "") + _player(campaign, seat) for seat in campaign.seats]
    organisers = listing(m.name for m in campaign.memberships if m.role is Role.ORGANISER)
    lines = [
        f"{rule_set.title} · {plain(campaign.setup.title)}",
        f"Organised by {plain(organisers)}",
    ]
    post = Post(
        plain(campaign.name), lines, footer=proofs.of_dice(campaign.commitment), topic=LOBBY
    )
    if campaign.status is not Status.LOBBY:
        lines.append("The lobby is closed." if campaign.last_step else "Ended before it started.")
        return post
    sizes = " to ".join(map(str, sorted(set(rule_set.seat_range(campaign.setup)))))
    room = f"{len(players)} joined; {sizes} can play"
    if rule_set.seats.team_size > 1:
        room = f"{sizes} {rule_set.seats.noun}s, each a player or a team"
    lines += ["", presenter(campaign).summary]
    players = [", ".join(players)] if len(players) > MENU_LENGTH else players
    lines += section(f"Players ({room})", players or ["Nobody yet."])
    lines += section("Invited", invited(campaign))
    addition = presenter(campaign).in_lobby(campaign)
    own_rules = (
        ["- The club has rules of its own: tap **Club rules**"] if campaign.club_rules else []
    )
    lines += [*section("House rules", [*house_rules(campaign), *own_rules]), *addition.lines]
    post.rows = [*_controls(campaign), addition.buttons]
    post.attachment = addition.picture
    return post


def _player(campaign: Campaign, seat: Seat) -> str:
    if not campaign.rule_set.seats.anonymous:
        return f"**{seat}** · {played_by(campaign, seat)}"
    army, holder = campaign.army_of(seat), campaign.captain(seat)
    notes = [*filter(None, [army]), *([f"guest of {holder.name}"] if holder.guest else [])]
    return f"**{seat}** ({plain(', '.join(notes))})" if notes else f"**{seat}**"


def opened(campaign: Campaign, member: Caller, now: datetime, notes: Sequence[str] = ()) -> Post:
    """Tells whoever has opened a lobby what to do next."""
    seat = campaign.seat_of(member.member_id)
    own = f"You play **{seat}**." if seat else "Join it yourself if you are playing."
    post = done(
        f"The lobby of {plain(campaign.name)} is open. {own} Tap **Start** when everyone is in."
    )
    post.lines += [*notes, *coming_nights(campaign, now)]
    post.rows = setup_rows(campaign)
    return post


def play_again(campaign: Campaign) -> Item:
    return Control.of(Verb.PLAY_AGAIN, campaign).button("Play again", ButtonStyle.primary)


def house_rules(campaign: Campaign) -> list[str]:
    rules = presenter(campaign).rules_in_force(campaign)
    unused = [rules.menus()[key].meaning(getattr(rules, key)) for key in _unused_settings(campaign)]
    return bullets(plain(words) for words in rules.in_words() if words not in unused)


def _unused_settings(campaign: Campaign) -> list[str]:
    return [] if campaign.rule_set.battles else ["confirm_hours", "computer_battles"]


def coming_nights(campaign: Campaign, now: datetime) -> list[str]:
    return next_nights(night, now) if (night := campaign.rules.night) else []


def settings_for(campaign: Campaign, member: Caller, key: str | None = None) -> Post:
    """Shows the house rules, with menus for a rule and its value if the member may change them."""
    if campaign.status is Status.ENDED or not member.organises(campaign):
        lines = [*house_rules(campaign), "", "An organiser sets these."]
        return Post("House rules", lines, campaign=campaign.name)
    menus = campaign.rules.menus()
    if campaign.status is Status.RUNNING:
        menus = {name: menus[name] for name in campaign.settings_open_in_play}
    if key and key not in menus:
        raise Refusal(
            f"That menu is from before {campaign.name} started, and {key} can't change now. "
            "/campaign settings has the rules that can."
        )
    unused = {*_unused_settings(campaign), *campaign.rules.unused()} - {key}
    menus = {name: menu for name, menu in menus.items() if name not in unused}
    values = {name: str(getattr(campaign.rules, name)) for name in menus}
    names = [Option(name, menu.label, campaign.rules.meaning(name)) for name, menu in menus.items()]
    rows: list[list[Item]] = [
        [Control.of(Verb.SETTING, campaign).menu("Choose a rule to change", names, [key or ""])]
    ]
    typed = (
        "Or type any values, such as a club night: `/campaign settings settings:club_night=every "
        "other Thursday 19:00 Europe/London, orders close two days before`"
    )
    if key:
        menu = menus[key]
        choices = [
            Option(value, value[0].upper() + value[1:], words)
            for value, words in menu.choices.items()
        ]
        control = Control.of(Verb.SET, campaign, key)
        rows.append([control.menu(f"{menu.label}: choose", choices, [values[key]])])
        if key != "club_night":
            typed = f"Or type it: `/campaign settings settings:{key}={values[key]}`"
    lines = [*house_rules(campaign), "", typed]
    rows.append([club.rules_button(campaign)])
    return Post("House rules", lines, campaign=campaign.name, rows=rows)


def sheet_notes(reading: Reading) -> list[str]:
    notes = [f"⚠️ {plain(note)}" for note in reading.notes]
    if reading.completed:
        notes[-1] += (
            " Check the lobby. To change anything, correct this sheet and give it to "
            "`/campaign settings setup:`."
        )
    return notes


def completed_sheet(campaign: Campaign, reading: Reading | None) -> Attachment | None:
    """Gives back a sheet of which parts were worked out, with those filled in."""
    return setup_sheet(campaign).attachment if reading and reading.completed else None


def unseated(before: Campaign, after: Campaign) -> list[str]:
    """Says which seats a change of set-up has taken from their players."""
    staying = {m.id for m in after.memberships}
    gone = dict.fromkeys(m.seat for m in before.memberships if m.seat and m.id not in staying)
    words = f"It has no {listing(gone, 'or')}, so whoever had that must join again."
    return [words] if gone else []


def setup_sheet(campaign: Campaign) -> Post:
    """Gives the lobby's own set-up as a sheet, or if it can't be written, the template."""
    rule_set, sheets = campaign.rule_set, campaign.rule_set.sheets

    def sheet() -> bytes:
        text = sheets.write(campaign.setup) if sheets.write else sheets.template()
        return codecs.BOM_UTF8 + text  # so that Excel saves accents as UTF-8

    return Post(
        "A set-up sheet to make your own",
        [
            f"Open this in any spreadsheet, change it, and save it as {FORMATS}. Then give it to "
            "`/campaign settings setup:` in the lobby, or to `/campaign new setup:`.",
            "",
            "The columns are explained under `/rules topic:sheet`.",
        ],
        attachment=Attachment(f"{rule_set.key}-setup.csv", sheet),
    )


def _controls(campaign: Campaign) -> list[list[Item]]:
    shown = campaign.joinable_seats()[:MENU_LENGTH]  # /campaign join reaches any others
    free = [Option(seat, seat, presenter(campaign).introduce(campaign, seat)) for seat in shown]
    free = [] if campaign.rule_set.seats.anonymous else free
    placeholder = f"Join as the {campaign.rule_set.seats.noun} of your choice"
    rules, setup = setup_rows(campaign)
    return [
        [Control.of(Verb.JOIN, campaign, "as").menu(placeholder, free)] if free else [],
        [
            Control.of(Verb.JOIN, campaign).button("Join", ButtonStyle.primary),
            Control.of(Verb.LEAVE, campaign).button("Leave"),
            Control.of(Verb.START, campaign).button("Start", ButtonStyle.success),
        ],
        [Control.of(Verb.SHOW, campaign, "rules").button("How to play"), *rules],
        [looks.button(campaign), *setup],
    ]


def setup_rows(campaign: Campaign) -> list[list[Item]]:
    """Gives a row of buttons for the rules, and one for the set-up."""
    return [
        [Control.of(Verb.SETTING, campaign).button("House rules"), club.rules_button(campaign)],
        [*seats.buttons(campaign), Control.of(Verb.SHEET, campaign).button("Set-up sheet")],
    ]
