"""A chart made ready to print on: framed, with a key, and with its cities named."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from math import cos, dist, pi, sin
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.look.grand.map import key, symbols
from bot.look.grand.map.chart import MARGIN, WATER, WILD, Chart
from bot.look.grand.map.lettering import city_name
from bot.look.grand.map.plate import INK, TINT, Stamp
from bot.look.grand.map.room import Box, Room
from bot.look.pictures.canvas import Point

_WAYS = [(sin(turn * pi / 12), -cos(turn * pi / 12)) for turn in range(24)]
_NEAR = (0, 0.4, 0.8, 1.2, 1.7, 2.3, 3)  # ems from the city
_FAR = range(4, 40)
_REMEMBERED, _AS_GOOD = 48, 14  # of the best spots
# What it costs a label, in ems of distance, to lie wholly on such ground.
_ON_FOREIGN, _ON_UNCLAIMED, _ON_ROUTE, _ON_PORT = 4.0, 0.7, 0.6, 1.6
# How far from its city a label on such ground may be without a line to it.
_AT_HOME, _AT_SEA, _ABROAD = 3.2, 1.2, 0


@dataclass(frozen=True)
class Label:
    """Stamps in a row, about one area or one march."""

    about: str
    stamps: Sequence[Stamp]
    box: Box


class Course(NamedTuple):
    """Where an arrow runs."""

    shaft: Sequence[Point]
    tip: Point
    head: Box


class Sheet:
    """Shared between threads, which only read it or add to its memory of good spots."""

    def __init__(self, chart: Chart) -> None:
        self.em = chart.em
        self.frame = key.Frame(chart)
        left, top = self.frame.map.left, self.frame.map.top
        self.cities = {name: (x + left, y + top) for name, (x, y) in chart.cities.items()}
        self._numbers = {name: number for number, name in enumerate(chart.cities)}
        self._areas: dict[object, str] = dict(enumerate(chart.cities))

        self.tone = Image.new("L", self.frame.size, TINT)
        self.regions = Image.new("L", self.frame.size, MARGIN)
        self.tone.paste(chart.tone, (left, top))
        self.regions.paste(chart.regions, (left, top))
        ImageDraw.Draw(self.tone).rectangle(self.frame.map, outline=INK, width=3)

        self.routes = {
            (route.origin, route.to): [(x + left, y + top) for x, y in route.points]
            for route in chart.routes
        }
        self._routes = Room.within(self.frame.map)
        for at in chain(*self.routes.values()):
            self._routes.take(Box.around(at, (4, 4)))
        self._ports = Room.within(self.frame.map)
        for points in self.routes.values():
            for at in (points[0], points[-1]):
                self._ports.take(Box.around(at, (self.em // 3, self.em // 3)))
        self.room = Room.within(self.frame.inside)
        self._city = round(symbols.CITY * self.em)
        for at in self.cities.values():
            self.room.take(Box.around(at, (self._city, self._city)))
        self._spots: dict[tuple[str, tuple[int, int]], list[Box]] = {}
        self.names = [self._name(area) for area in sorted(self.cities, key=self._elbow_room)]
        self._spots.clear()
        self.courses: dict[tuple[str, str], list[Course]] = {}

    def find_room(
        self, area: str, size: tuple[int, int], room: Room, spare: Room | None = None
    ) -> Box:
        """Take the best free spot by a city; one that is free in `spare` too, if it is as good."""
        if (area, size) not in self._spots:
            near = filter(self.room.is_free, self._around(area, size, _NEAR))
            ranked = sorted(near, key=lambda box: self._cost(area, box))
            self._spots[area, size] = ranked[:_REMEMBERED]
        spots = self._spots[area, size]
        box = (
            (spare and room.first_free(filter(spare.is_free, spots[:_AS_GOOD])))
            or room.first_free(spots)
            or room.first_free(self._around(area, size, [*_NEAR, *_FAR]))
            or next(self._around(area, size, _NEAR))
        )
        room.take(box)
        return box

    def area_at(self, at: Point) -> str | None:
        x, y = self.frame.inside.nearest(at)
        return self._areas.get(self.regions.getpixel((round(x), round(y))))

    def is_astray(self, label: Label) -> bool:
        """Whether it could be taken for another city's."""
        city, box = self.cities[label.about], label.box
        gap = dist(city, box.nearest(city)) / self.em
        ground = self.area_at(box.middle)
        return gap > (_AT_HOME if ground == label.about else _AT_SEA if not ground else _ABROAD)

    def _name(self, area: str) -> Label:
        stamp = city_name(area, self.em)
        return Label(area, [stamp], self.find_room(area, stamp.size, self.room))

    def _elbow_room(self, area: str) -> float:
        return sum(sorted(dist(self.cities[area], at) for at in self.cities.values())[:4])

    def _around(self, area: str, size: tuple[int, int], gaps: Sequence[float]) -> Iterator[Box]:
        x, y = self.cities[area]
        for gap in gaps:
            across, down = ((side + self._city) / 2 + 2 + gap * self.em for side in size)
            for east, south in _WAYS:
                reach = 1 / max(abs(east), abs(south))
                yield Box.around((x + east * reach * across, y + south * reach * down), size)

    def _cost(self, area: str, box: Box) -> float:
        city = self.cities[area]
        gap = dist(city, box.nearest(city))
        askew = min(abs(box.middle[0] - city[0]), abs(box.middle[1] - city[1]))
        ground = self.regions.crop(box).histogram()
        unclaimed, whole = ground[WATER] + ground[WILD], sum(ground)
        foreign = whole - unclaimed - ground[self._numbers[area]]
        return (
            (gap + askew / 3) / self.em
            + (foreign * _ON_FOREIGN + unclaimed * _ON_UNCLAIMED) / whole
            + (not self._routes.is_free(box)) * _ON_ROUTE
            + (not self._ports.is_free(box)) * _ON_PORT
        )
