"""A server's club night: its setting, and the post that asks who is coming."""

from collections.abc import Callable, Sequence
from datetime import date, datetime

from discord import ButtonStyle

from bot.ui.components.controls import Control, Verb
from bot.ui.components.markup import bullets, moment, plain, section
from bot.ui.components.naming import with_names
from bot.ui.components.pagination import PAGE_LENGTH
from bot.ui.components.post import Item, Post, done
from bot.ui.screens import meetings
from models.campaign import Campaign
from models.db.tables.servers import ServerRow
from models.fixtures import Fixture
from models.rules.core.decisions import Seat
from models.rules.parsing.times.club_night import ClubNight
from models.rules.parsing.times.days import MONTHS, WEEKDAYS
from models.rules.parsing.words import counted
from models.services.club_nights import ASKED_BEFORE, Turnout

YES, NO, IN_FULL = "yes", "no", "list"
"""What a control of `Verb.CLUB_NIGHT` does. The night's date follows."""

_EXAMPLE = "`/club night when:every Thursday 7pm Europe/London`"
_ROOM = PAGE_LENGTH - 100  # less the title
_MOST_SHOWN = (40, 25, 15, 10, 6, 3, 1)
"""The lengths to which the post's lists are cut in turn, until it fits one message."""


def setting(server: ServerRow, now: datetime, *, has_channel: bool) -> Post:
    if not (night := server.night):
        words = f"This server has no club night. Somebody who manages it can set one: {_EXAMPLE}."
        return Post("Club night", [words])
    asking = (
        f"I ask who is coming {counted(ASKED_BEFORE.days, 'day')} before each, in "
        f"<#{server.night_channel_id}>."
        if has_channel
        else "⚠️ I can't post in its channel any more, so nobody is asked who is coming. To fix "
        "that, set the night again in a channel that I can use."
    )
    lines = [
        f"The club meets {plain(night.when())}.",
        *next_nights(night, now),
        "",
        asking,
        "Battles are pencilled in for these nights. In a new campaign, unless it sets a deadline "
        f"of its own, {night.closing()}.",
    ]
    return Post("Club night", lines, footer="/club night when:off turns it off.")


def turned_off() -> Post:
    return done(
        "This server has no club night now. A campaign or league that took the nights keeps "
        "them, until its organiser sets `club_night=none` in `/campaign settings`."
    )


def next_nights(night: ClubNight, now: datetime) -> list[str]:
    """Lists the next three nights, so that whoever set them can see how that was read."""
    starts = [now := night.next_night(now) for _ in range(3)]
    return section("The next club nights", bullets(map(moment, starts)))


def asking(turnout: Turnout, may_name: Callable[[Campaign], bool]) -> Post:
    """Builds the post, which is cut to one message so that it can always be edited."""
    for most in _MOST_SHOWN:
        post = _post(turnout, may_name, most)
        if len(with_names(post).body) <= _ROOM:
            break
    post.rows[0].append(Control.of_server(Verb.CLUB_NIGHT, IN_FULL).button("Full list"))
    return post


def in_full(turnout: Turnout, may_name: Callable[[Campaign], bool]) -> Post:
    return _post(turnout, may_name, len(turnout.answers) + len(turnout.fixtures))


def cannot_come_button(campaign: Campaign, day: date) -> Item:
    """Builds the post's “no” for a DM, in which only a campaign can say which server is meant."""
    return Control.of(Verb.CLUB_NIGHT, campaign, NO, day).button("I can't come")


def answered(start: datetime, moved: Sequence[tuple[Fixture, Seat]], *, is_coming: bool) -> Post:
    post = done(f"You {'are' if is_coming else 'are not'} coming on {moment(start)}.")
    post.lines += meetings.moved(moved)
    return post


def _post(turnout: Turnout, may_name: Callable[[Campaign], bool], most: int) -> Post:
    day, answers = turnout.day, {a.member_id: a.is_coming for a in turnout.answers}
    campaigns = {fixture.campaign.id: fixture.campaign for fixture in turnout.fixtures}
    named = {number for number, campaign in campaigns.items() if may_name(campaign)}
    waiting = [fixture for fixture in turnout.fixtures if fixture.campaign.id in named]
    waiting.sort(key=lambda f: (_is_for_another_time(f, turnout), not f.time, not f.is_next))
    ready: list[Fixture] = []
    others: list[Fixture] = []
    for fixture in waiting:
        both = all(any(map(answers.get, fixture.fighter_ids(s))) for s in fixture.battle.sides)
        if both or fixture.is_next or fixture.time:
            (ready if both else others).append(fixture)

    def people(heading: str, *, is_coming: bool) -> list[str]:
        names = [plain(a.name) for a in turnout.answers if a.is_coming == is_coming]
        rest = f" and {len(names) - 2 * most} more" if names[2 * most :] else ""
        words = [", ".join(names[: 2 * most]) + rest] if names else []
        return section(f"{heading} ({len(names)})", words)

    def battles(heading: str, listed: list[Fixture]) -> list[str]:
        lines = bullets(_battle(fixture, turnout) for fixture in listed[:most])
        return section(
            heading, lines + ([f"…and {len(listed) - most} more"] if listed[most:] else [])
        )

    lines = [
        f"{moment(turnout.start)}. Who is coming?",
        *people("Coming", is_coming=True),
        *people("Can't come", is_coming=False),
        *battles("Battles with both players coming", ready),
        *battles("Other battles waiting" if ready else "Battles waiting", others),
    ]
    buttons: list[Item] = [
        Control.of_server(Verb.CLUB_NIGHT, YES, day).button("I'm coming", ButtonStyle.success),
        Control.of_server(Verb.CLUB_NIGHT, NO, day).button("I can't come"),
    ]
    title = f"Club night: {WEEKDAYS[day.weekday()]} {day.day} {MONTHS[day.month - 1]}"
    return Post(title, lines, rows=[buttons])


def _battle(fixture: Fixture, turnout: Turnout) -> str:
    sides = " v ".join(meetings.side(fixture, seat) for seat in fixture.battle.sides)
    words = f"{plain(fixture.campaign.name)}, battle {fixture.battle.number}: {sides}"
    if (time := fixture.time) and _is_for_another_time(fixture, turnout):
        return f"{words}, on {meetings.spelt(time)}"
    return words


def _is_for_another_time(fixture: Fixture, turnout: Turnout) -> bool:
    time = fixture.time
    return bool(time and turnout.night.night_of(time.at) != turnout.start)
