"""The sheets that have been made, kept so that each is made only once."""

from collections import OrderedDict
from dataclasses import replace
from functools import cache
from threading import Lock

from bot.look.grand.map.chart import Chart
from bot.look.grand.map.sheet import Sheet
from models.rules.grand.maps.ready import is_ready
from models.rules.grand.maps.theatre import Theatre

MOST_PIXELS = 12_000_000
"""Of club maps kept, at a little over two bytes each."""

_loading = Lock()
_surveying = Lock()  # one at a time, as a survey needs several times the memory of its result
_shelving = Lock()
_club_sheets: OrderedDict[Theatre, Sheet] = OrderedDict()


def sheet_for(theatre: Theatre) -> Sheet:
    if is_ready(theatre):
        with _loading:
            return _ready_sheet(theatre.chart)
    ground = replace(theatre, title="")
    if sheet := _take_down(ground):
        return sheet
    with _surveying:
        return _take_down(ground) or _shelve(ground, _survey(ground))


@cache
def _ready_sheet(key: str) -> Sheet:
    return Sheet(Chart.load(key))


def _survey(theatre: Theatre) -> Sheet:
    # A host whose clubs use only the ready maps never pays for NumPy and Shapely.
    from bot.look.grand.map.survey.island import survey

    return Sheet(survey(theatre))


def _take_down(theatre: Theatre) -> Sheet | None:
    with _shelving:
        if sheet := _club_sheets.get(theatre):
            _club_sheets.move_to_end(theatre)
        return sheet


def _shelve(theatre: Theatre, sheet: Sheet) -> Sheet:
    with _shelving:
        _club_sheets[theatre] = sheet
        while (
            sum(kept.tone.width * kept.tone.height for kept in _club_sheets.values()) > MOST_PIXELS
        ):
            _club_sheets.popitem(last=False)
    return sheet
