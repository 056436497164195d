"""A seat's look, which is its colour and its emblem, and the badge that shows both."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple, TypeAlias

from PIL import Image

from bot.ui.images.canvas import CARD, Canvas, Point
from bot.ui.images.nation_emblems import nation_emblem
from bot.ui.images.seat_colours import USUAL, Colour, seat_colours
from models.looks import Choice, Emblem
from models.rules.core.decisions import Seat


class Look(NamedTuple):
    colour: Colour
    emblem: Emblem

    @property
    def words(self) -> str:
        """Such as `red eagle`, for alt text."""
        return f"{self.colour.name} {self.emblem}"


Looks: TypeAlias = Mapping[Seat, Look]


def seat_looks(
    seats: Sequence[Seat],
    chosen: Mapping[Seat, Choice] | None = None,
    usual: Sequence[Colour] = USUAL,
) -> dict[Seat, Look]:
    """Gives each seat a look of its own. For a campaign's seats, call `bot.ui.looks.looks_of`."""
    choices = {seat: (chosen or {}).get(seat, Choice()) for seat in seats}
    colours = seat_colours(seats, usual, {seat: choice.colour for seat, choice in choices.items()})
    emblems: dict[Seat, Emblem] = {}
    wishes = [(seat, choice.emblem) for seat, choice in choices.items()]
    for seat, emblem in (*wishes, *_given_emblems(seats).items()):
        if emblem and seat not in emblems and emblem not in emblems.values():
            emblems[seat] = emblem
    for seat in (seat for seat in seats if seat not in emblems):
        # With more seats than emblems, one is shared, but never by seats of one colour.
        same_colour = {emblem for s, emblem in emblems.items() if colours[s] == colours[seat]}
        uses = list(emblems.values())
        emblems[seat] = min(Emblem, key=lambda emblem: (emblem in same_colour, uses.count(emblem)))
    return {seat: Look(colours[seat], emblems[seat]) for seat in seats}


def _given_emblems(seats: Sequence[Seat]) -> dict[Seat, Emblem]:
    """Gives a known nation the emblem that suits it. The rest take the others, while they last."""
    suited = {emblem: seat for seat in reversed(seats) if (emblem := nation_emblem(seat))}
    rest = (seat for seat in seats if seat not in suited.values())
    spare = (emblem for emblem in Emblem if emblem not in suited)
    return {seat: emblem for emblem, seat in suited.items()} | dict(zip(rest, spare, strict=False))


def draw_badge(canvas: Canvas, centre: Point, look: Look, radius: float) -> None:
    """Draws the emblem on a disc of the colour. A pale rim sets it off from any ground."""
    canvas.circle(centre, radius, CARD)
    canvas.circle(centre, radius * 0.94, look.colour.line)
    canvas.circle(centre, radius * 0.87, look.colour.fill)
    draw_emblem(canvas, centre, look.emblem, radius * 0.78, look.colour.ink)


def draw_emblem(canvas: Canvas, centre: Point, emblem: Emblem, radius: float, fill: str) -> None:
    """Draws the emblem alone, as on a heading that already has the seat's colour."""
    canvas.stencil(centre, emblem_mask(emblem), 2 * radius, fill)


@cache
def emblem_mask(emblem: Emblem) -> Image.Image:
    """Returns a square mask, which the emblem fills as far as the inscribed circle."""
    with (files(__package__) / "emblems" / f"{emblem}.png").open("rb") as file:
        return Image.open(file).convert("L")
