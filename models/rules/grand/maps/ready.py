"""G2: Alexander against Darius, on a large map and a small one."""

from dataclasses import replace
from functools import cache
from importlib.resources import files

from models.rules.grand.maps.reading import read_map
from models.rules.grand.maps.theatre import Theatre

TITLES = {"large": "Alexander against Darius", "small": "Alexander against Darius (small map)"}


def ready_sheet(key: str) -> bytes:
    return (files(__package__) / "data" / f"{key}.csv").read_bytes()


@cache
def ready_map(key: str) -> Theatre:
    return replace(read_map(ready_sheet(key), TITLES[key]), chart=key)


def is_ready(theatre: Theatre) -> bool:
    """Whether it has the borders of the ready map whose chart it names."""
    return theatre.chart in TITLES and theatre.borders() == ready_map(theatre.chart).borders()
