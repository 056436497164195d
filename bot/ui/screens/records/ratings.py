"""`/club ratings`."""

from collections.abc import Sequence

from bot.ui.components.controls import Control, Verb
from bot.ui.components.markup import bullets, plain, section
from bot.ui.components.post import Item, Post
from bot.ui.screens.records.wording import title_of, won_drawn_lost
from models.db.tables.records import RatingRow
from models.rules.battle.tabletop_games import tabletop_games
from models.rules.ratings import PROVISIONAL_GAMES
from models.services.records.namesakes import Namesakes

TITLE = "Club ratings"


def is_provisional(row: RatingRow) -> bool:
    return row.won + row.drawn + row.lost < PROVISIONAL_GAMES


def places(rows: Sequence[RatingRow], tabletop: str) -> list[RatingRow]:
    """Returns the ratings of one game that have a place, in order."""
    return [row for row in rows if row.tabletop == tabletop and not is_provisional(row)]


def ratings_post(rows: Sequence[RatingRow], only: str | None, *, may_switch: bool) -> Post:
    names = Namesakes((row.member_id, row.name) for row in rows)

    def line(row: RatingRow) -> str:
        name, record = names.label(row.member_id, row.name), (row.won, row.drawn, row.lost)
        return f"{plain(name)} **{round(row.rating)}** · {won_drawn_lost(*record)}"

    lines: list[str] = []
    for key in [only] if only else tabletop_games():
        ranked = [f"{n}. {line(row)}" for n, row in enumerate(places(rows, key), start=1)]
        new = bullets(line(row) for row in rows if row.tabletop == key and is_provisional(row))
        heading = [f"*Provisional, until {PROVISIONAL_GAMES} games*"] if new else []
        gap = [""] if ranked and new else []
        lines += section(title_of(key), [*ranked, *gap, *heading, *new])
    none = (
        "Nobody has a rating yet. Any confirmed game gives one: `/battle log` records a friendly."
    )
    footer = "Everybody starts at 1500. A win against a higher rating gains more." if lines else ""
    return Post(TITLE, lines or [none], footer=footer, rows=[_switch("off", may_switch)])


def ratings_off(*, may_switch: bool) -> Post:
    words = "This server has turned ratings off. `/club player` still has each member's record."
    return Post(TITLE, [words], rows=[_switch("on", may_switch)])


def _switch(to: str, may_switch: bool) -> list[Item]:
    return [Control.of_server(Verb.RATINGS, to).button(f"Turn ratings {to}")] if may_switch else []
