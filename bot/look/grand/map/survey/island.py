"""A club's map as an imagined land, whose territories touch only if they are neighbours."""

from collections.abc import Mapping
from itertools import chain
from math import dist, sqrt
from typing import TypeAlias

import numpy as np
import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from bot.look.grand.map.chart import Chart
from bot.look.grand.map.curves import bowed
from bot.look.grand.map.survey.engraving import Ground, engrave
from bot.look.grand.map.survey.layout import lay_out
from bot.look.grand.map.survey.scenery import peaks, scenery
from bot.look.grand.map.survey.shapes import contacts, lines, paces, polygons, roughened
from bot.look.pictures.canvas import Point
from models.rules.grand.maps.theatre import Theatre

Pair: TypeAlias = tuple[str, str]

_MARCH = 6.1  # ems
_NARROWEST = 1200  # pixels, for the key's sake
_LARGEST_EM, _SMALLEST_EM = 44, 18
_SHORTEST_BORDER = 1.2  # ems; any less is easily missed, so it gets a road as well
_RIDGE, _STRAIT = 0.42, 0.8  # half their widths, in ems


def survey(theatre: Theatre) -> Chart:
    size, em, cities = _cities(theatre)
    borders = theatre.borders()
    marches = _uncrossed([pair for pair, by_sea in borders.items() if not by_sea], cities, em)
    land = roughened(_land(cities, marches, em), em, 1.3)
    claims = _claims(cities, marches, size, em)
    territories = {area: _around(cities[area], claims[area] & land) for area in cities}

    # Where two that share no border would touch, mountains or the sea come between.
    shores = _landmasses(theatre)
    ridges: list[BaseGeometry] = []
    straits: list[BaseGeometry] = []
    for (one, other), line in contacts(territories).items():
        by_sea = borders.get((one, other), shores[one] != shores[other] or None)
        if by_sea is not False:
            (straits if by_sea else ridges).append(
                shapely.line_merge(shapely.MultiLineString(list(lines(line))))
            )
    towns = shapely.MultiPoint(list(cities.values())).buffer(0.8 * em)
    water = shapely.union_all([line.buffer(_STRAIT * em) for line in straits]) - towns
    wilds = shapely.union_all([line.buffer(_RIDGE * em) for line in ridges]) - towns
    land = (land - water).buffer(-em / 4).buffer(em / 4)
    passable = land - wilds
    territories = {area: _around(cities[area], territories[area] & passable) for area in cities}

    shared = {
        pair for pair, line in contacts(territories).items() if line.length > _SHORTEST_BORDER * em
    }
    routes = {pair: _route(pair, cities, territories, em) for pair in borders if pair not in shared}
    hills, country = list(peaks(ridges, land, em)), list(scenery(theatre, territories, cities, em))
    return engrave(
        Ground(size, em, land, territories, cities, routes, borders, peaks=hills, scenery=country)
    )


def _cities(theatre: Theatre) -> tuple[tuple[int, int], int, dict[str, Point]]:
    """The picture's size, its em, and where the cities stand on it."""
    points = lay_out(theatre)
    span = (points.max(axis=0) + 1.75) * _MARCH
    em = round(min(max(1350 / sqrt(span[0] * span[1]), _SMALLEST_EM), _LARGEST_EM))
    size = (max(round(span[0] * em), _NARROWEST), round(span[1] * em))
    pixels = ((points - points.max(axis=0) / 2) * _MARCH * em + np.array(size) / 2).round().tolist()
    return size, em, {area.name: (x, y) for area, (x, y) in zip(theatre.areas, pixels, strict=True)}


def _uncrossed(pairs: list[Pair], cities: Mapping[str, Point], em: int) -> dict[Pair, LineString]:
    """Those that can be borders, shortest first: they cross no other and pass no third city."""
    towns = shapely.STRtree([shapely.Point(at) for at in cities.values()])
    kept: dict[Pair, LineString] = {}
    for one, other in sorted(pairs, key=lambda pair: dist(*map(cities.__getitem__, pair))):
        line = LineString([cities[one], cities[other]])
        passed = towns.query(line, predicate="dwithin", distance=0.45 * _MARCH * em)
        if len(passed) == 2 and not shapely.crosses(line, list(kept.values())).any():
            kept[one, other] = line
    return kept


def _land(cities: Mapping[str, Point], marches: Mapping[Pair, LineString], em: int) -> BaseGeometry:
    march = _MARCH * em
    homes = (shapely.Point(at).buffer(0.64 * march, quad_segs=6) for at in cities.values())
    ways = (line.buffer(0.42 * march, quad_segs=2) for line in marches.values())
    return shapely.union_all([*homes, *ways]).buffer(0.3 * march).buffer(-0.3 * march)


def _claims(
    cities: Mapping[str, Point], marches: Mapping[Pair, LineString], size: tuple[int, int], em: int
) -> dict[str, BaseGeometry]:
    """An area gets all that is nearest to its city, or to its half of a march from there."""
    posts = {at: area for area, at in cities.items()}
    for (one, other), line in marches.items():
        steps = 2 * max(round(line.length / (_MARCH * em) * 1.6 - 0.5), 1) + 1
        for step, at in enumerate(paces(line, line.length / steps)):
            posts.setdefault(at, one if step < steps / 2 else other)
    frame = shapely.box(0, 0, *size)
    cells = shapely.voronoi_polygons(shapely.MultiPoint(list(posts)), extend_to=frame, ordered=True)
    owned: dict[str, list[BaseGeometry]] = {area: [] for area in cities}
    for area, cell in zip(posts.values(), polygons(cells), strict=True):
        owned[area].append(cell)
    return {area: roughened(shapely.union_all(own) & frame, em, 1.3) for area, own in owned.items()}


def _around(city: Point, shape: BaseGeometry) -> BaseGeometry:
    """The one piece that the city is in."""
    return min(polygons(shape), key=shapely.Point(city).distance)


def _landmasses(theatre: Theatre) -> dict[str, frozenset[str]]:
    """For each area, all that can be reached from it without a ship."""
    masses = {area.name: frozenset([area.name]) for area in theatre.areas}
    for (one, other), by_sea in theatre.borders().items():
        if not by_sea and other not in masses[one]:
            joined = masses[one] | masses[other]
            masses |= dict.fromkeys(joined, joined)
    return masses


def _route(
    pair: Pair, cities: Mapping[str, Point], territories: Mapping[str, BaseGeometry], em: int
) -> LineString:
    """From just inside one area to just inside the other, clear of other cities if it can be."""
    start, end = (cities[area] for area in pair)
    others = shapely.MultiPoint([at for area, at in cities.items() if area not in pair])
    bows = (0.06, -0.06, 0.14, -0.14, 0.24, -0.24)
    curves = (
        LineString(bowed(start, end, min(dist(start, end), 3 * _MARCH * em) * bow, 24))
        for bow in bows
    )
    curve = max(curves, key=lambda line: min(2.5 * em, line.distance(others)))

    def inside(area: str) -> list[float]:
        within = curve & territories[area].buffer(-0.55 * em, quad_segs=2)
        ends = chain([cities[area]], shapely.get_coordinates(within).tolist())
        return [curve.project(shapely.Point(at)) for at in ends]

    return LineString(substring(curve, max(inside(pair[0])), min(inside(pair[1]))).coords)
