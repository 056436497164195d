"""The screen on which a seat's colour and emblem are chosen."""

from functools import partial

from bot.ui.components.controls import Control, Verb
from bot.ui.components.post import Attachment, Item, Post
from bot.ui.images.look_samples import draw_samples
from bot.ui.looks import EMOJI, looks_of
from models.caller import Caller
from models.campaign import Campaign
from models.looks import ColourName, Emblem, fixed_colour, taken
from models.rules.core.decisions import Option, Seat
from models.services.looks import require_chooser

# Sent messages hold these words.
SCREEN, COLOUR, EMBLEM = "look", "colour", "emblem"


def button(campaign: Campaign, seat: Seat = "") -> Item:
    """Opens the screen for that seat, or else for the seat of whoever taps it."""
    return Control.of(Verb.SHOW, campaign, SCREEN, seat).button("Colour and emblem")


def chooser(campaign: Campaign, member: Caller, seat: Seat) -> Post:
    require_chooser(campaign, member, seat)
    looks = looks_of(campaign)
    look, others = looks[seat], {s: other for s, other in looks.items() if s != seat}
    holders = taken(list(looks), campaign.chosen_looks)
    held = [wanted for wanted, holder in holders.items() if holder != seat]
    colours = {name: [s for s in others if others[s].colour.name == name] for name in ColourName}
    emblems = {emblem: [s for s in others if others[s].emblem is emblem] for emblem in Emblem}

    def menu(kind: str, placeholder: str, options: list[Option]) -> list[Item]:
        free = [option for option in options if option.key not in held]
        control = Control.of(Verb.LOOK, campaign, kind, seat)
        # What was only given is not shown as chosen, or it could not be picked to keep it.
        return [control.menu(placeholder, free, list(holders))] if free else []

    colour_options = [Option(n, n.capitalize(), _who_has_it(s)) for n, s in colours.items()]
    emblem_options = [
        Option(emblem, f"{EMOJI[emblem]} {emblem.capitalize()}", _who_has_it(seats))
        for emblem, seats in emblems.items()
    ]
    rows = [
        [] if fixed_colour(seat) else menu(COLOUR, "Choose a colour", colour_options),
        menu(EMBLEM, "Choose an emblem", emblem_options),
    ]
    lines = [
        f"{EMOJI[look.emblem]} **{seat}** has the **{look.words}**, on boards, charts and maps.",
        "What you choose is yours alone, and you can change it at any time.",
    ]
    alt = f"The {look.words} of {seat}, and the colours and emblems that the menus list."
    picture = Attachment(
        "emblems.png", partial(draw_samples, campaign.named(seat), look, held), alt
    )
    return Post("Colour and emblem", lines, campaign.name, attachment=picture, rows=rows)


def _who_has_it(seats: list[Seat]) -> str:
    return f"{seats[0]} has it for now, and would be given another" if seats else ""
