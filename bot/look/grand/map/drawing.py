"""A picture of a theatre of war."""

from bot.look.grand.map.scene import Scene
from bot.look.pictures.canvas import FAINT, Canvas, colour
from models.rules.grand.maps.theatre import Theatre

_COLUMNS = 4


def draw_map(theatre: Theatre, scene: Scene) -> bytes:
    """A PNG that lists each area in its owner's colour."""
    canvas = Canvas(900, 130 + 40 * (len(theatre.areas) // _COLUMNS))
    canvas.text((20, 40), scene.title, 32, bold=True, within=860)
    for index, area in enumerate(theatre.areas):
        owner = scene.places[area.name].owner
        ink = colour(theatre.seats.index(owner)) if owner else FAINT
        at = (20 + 220 * (index % _COLUMNS), 100 + 40 * (index // _COLUMNS))
        canvas.text(at, area.name, 26, ink, within=200)
    return canvas.png()
