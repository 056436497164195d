"""Where everything in a scene goes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from bot.look.grand.map import symbols
from bot.look.grand.map.courses import plot
from bot.look.grand.map.plate import Stamp, Wash
from bot.look.grand.map.room import Box, Room
from bot.look.grand.map.scene import Place, Scene
from bot.look.grand.map.sheet import Course, Label, Sheet
from models.rules.decisions import Seat


@dataclass
class Arrangement:
    courses: list[tuple[Course, Wash]] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    headcounts: list[Label] = field(default_factory=list)


def arrange(sheet: Sheet, scene: Scene, washes: Mapping[Seat, Wash]) -> Arrangement:
    """What matters most is placed first, and so nearest to its city."""
    em, room = sheet.em, sheet.room.copy()
    arranged = Arrangement(labels=list(sheet.names))

    for march in scene.arrows:
        shared = {march.origin, march.to}
        others = [
            c
            for m, (c, _) in zip(scene.arrows, arranged.courses, strict=False)
            if {m.origin, m.to} == shared
        ]
        course = plot(sheet, march.origin, march.to, room, others)
        room.take(course.head)
        arranged.courses.append((course, washes[march.side]))

    shafts = Room.within(room.bounds)
    for course, _ in arranged.courses:
        for at in course.shaft:
            shafts.take(Box.around(at, (em // 3, em // 3)))

    def put(area: str, stamps: Sequence[Stamp]) -> None:
        if stamps:
            size = (sum(stamp.size[0] for stamp in stamps), stamps[0].size[1])
            arranged.labels.append(Label(area, stamps, sheet.find_room(area, size, room, shafts)))

    for area, place in scene.places.items():
        put(area, _counters(place, washes, em))
    for march, (course, side) in zip(scene.arrows, arranged.courses, strict=True):
        stamp = symbols.headcount(side, march.units, em)
        box = room.first_free(_along(course, stamp.size))
        box = box or sheet.find_room(march.origin, stamp.size, room)
        room.take(box)
        arranged.headcounts.append(Label(march.origin, [stamp], box))
    for area, place in scene.places.items():
        begun = [kind for kind in symbols.BUILDINGS if kind in (*place.buildings, *place.works)]
        put(area, [symbols.building(kind, kind in place.buildings, em) for kind in begun])
    return arranged


def _counters(place: Place, washes: Mapping[Seat, Wash], em: int) -> list[Stamp]:
    """Side by side, with the swords between the two sides."""
    rows = [
        [
            symbols.force(side, force.units, force.garrison, force.king, force.generals, em)
            for force in place.forces
            if force.side == seat
        ]
        for seat, side in washes.items()
    ]
    return [*rows[0], *[symbols.battle(em)] * place.battle, *rows[1]]


def _along(course: Course, size: tuple[int, int]) -> Iterator[Box]:
    """From the middle of the shaft outwards, and then just beside it."""
    middle = len(course.shaft) * 0.55
    steps = sorted(range(len(course.shaft)), key=lambda step: abs(step - middle))
    for shift in (0, 0.35, 0.7):
        for x, y in map(course.shaft.__getitem__, steps):
            for east, south in ((0, -1), (0, 1), (1, 0), (-1, 0)) if shift else ((0, 0),):
                yield Box.around((x + east * shift * size[0], y + south * shift * size[1]), size)
