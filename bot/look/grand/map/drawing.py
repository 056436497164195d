"""A picture of a theatre of war."""

from collections.abc import Mapping

from bot.look.grand.map import symbols
from bot.look.grand.map.arranging import arrange
from bot.look.grand.map.arrows import arrow
from bot.look.grand.map.atlas import sheet_for
from bot.look.grand.map.chart import WATER, WILD
from bot.look.grand.map.curves import extent
from bot.look.grand.map.pen import Pen
from bot.look.grand.map.plate import INK, SIDES, Plate, Wash
from bot.look.grand.map.room import Box
from bot.look.grand.map.scene import Scene
from bot.look.grand.map.sheet import Label, Sheet
from models.rules.decisions import Seat
from models.rules.grand.maps.theatre import Theatre


def draw_map(theatre: Theatre, scene: Scene) -> bytes:
    """A PNG. Call it in a worker thread: a club's map is laid out when it is first drawn."""
    sheet = sheet_for(theatre)
    washes = dict(zip(theatre.seats, SIDES, strict=True))
    arranged = arrange(sheet, scene, washes)

    plate = _tinted(sheet, scene, washes)
    sheet.frame.head(plate, scene, theatre.seats)
    for label in filter(sheet.is_astray, arranged.labels):
        _tie(plate, sheet, label)
    for course, side in arranged.courses:
        plate.print(*arrow(course.shaft, course.tip, side, sheet.em))
    for area, place in scene.places.items():
        owner = washes[place.owner] if place.owner else Wash.NEUTRAL
        besieger = washes[place.besieged_by] if place.besieged_by else None
        city = symbols.city(owner, place.capital, besieger, sheet.em)
        plate.print(city, Box.around(sheet.cities[area], city.size)[:2])
    for label in (*arranged.labels, *arranged.headcounts):
        left = label.box.left
        for stamp in label.stamps:
            plate.print(stamp, (left, label.box.top))
            left += stamp.size[0]
    return plate.png()


def _tinted(sheet: Sheet, scene: Scene, washes: Mapping[Seat, Wash]) -> Plate:
    by_region = [Wash.PAPER] * 256
    by_region[WATER], by_region[WILD] = Wash.SEA, Wash.WILD
    for number, area in enumerate(sheet.cities):
        owner = scene.places[area].owner
        by_region[number] = washes[owner] if owner else Wash.NEUTRAL
    return Plate(sheet.tone.copy(), sheet.regions.point(by_region))


def _tie(plate: Plate, sheet: Sheet, label: Label) -> None:
    em, city = sheet.em, sheet.cities[label.about]
    ends = [city, label.box.nearest(city, inset=label.stamps[0].size[1] * 0.4)]
    left, top, right, bottom = extent(ends, em / 4)
    pen = Pen((right - left) / em, (bottom - top) / em, em, INK, zoom=2)
    pen.line([((x - left) / em, (y - top) / em) for x, y in ends], 0.1, INK, Wash.PAPER)
    plate.print(pen.stamp(), (left, top))
