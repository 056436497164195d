"""A league's events in words."""

from collections.abc import Iterable, Sequence

from bot.ui.components.markup import bullets, plain, section
from bot.ui.components.post import Post
from bot.ui.games.league import LeagueCampaign, table
from bot.ui.games.wording import briefing_post
from bot.ui.news.endings import victory
from bot.ui.news.narration import line, tell, told
from models.rules.battle.record import Authority, Decided, Reported
from models.rules.core.decisions import Seat
from models.rules.core.events import Event
from models.rules.games.league import events, standings
from models.rules.games.league.events import Listed
from models.rules.games.league.house_rules import OPEN, ROUND_ROBIN, SWISS
from models.rules.parsing.words import counted, listing


def for_the_channel(campaign: LeagueCampaign, news: Sequence[Event]) -> list[Post]:
    """Leaves out the games' own posts where one post lists them, or counts them."""
    if any(
        isinstance(event, events.RoundOpened | events.TablesSet | events.Entered) for event in news
    ):
        news = [event for event in news if not isinstance(event, events.Paired)]
    if any(isinstance(event, events.DroppedOut | events.Entered) for event in news):
        news = [event for event in news if not _is_unplayed(event)]
    if campaign.rules.format == OPEN and any(map(_is_report, news)):
        news = [event for event in news if not isinstance(event, events.Paired)]
    return told((event for event in news if not _is_empty_round(event)), campaign)


def _is_unplayed(event: Event) -> bool:
    unplayed = (Authority.FORFEIT, Authority.VOIDED)
    is_forfeit = isinstance(event, Decided) and event.battle.authority in unplayed
    return is_forfeit or isinstance(event, events.Reopened)


def _is_report(event: Event) -> bool:
    return isinstance(event, Reported)


def _is_empty_round(event: Event) -> bool:
    return isinstance(event, events.RoundOpened) and not event.games


def _games(games: Iterable[Listed], bye: Seat | None = None) -> list[str]:
    lines = [
        f"Table {game.table}: **{game.attacker}** v **{game.defender}** (battle {game.number})"
        if game.table
        else f"Battle {game.number}: **{game.attacker}** v **{game.defender}**"
        for game in games
    ]
    return [*lines, *([f"**{bye}** has the bye, which counts as a win."] if bye else [])]


def _idle(heading: str, seats: Sequence[Seat]) -> list[str]:
    return [f"{heading}: {listing(seats)}."] if seats else []


@tell.register
def _(event: events.Opened, campaign: LeagueCampaign) -> list[Post]:
    rules, rounds = campaign.rules, counted(event.rounds, "round")
    how = {
        SWISS: f"play {rounds}. Each is paired when the one before is complete.",
        ROUND_ROBIN: f"meet in {rounds}. You may play your games in any order: `/todo` has them.",
        OPEN: "play whom they like. After a game, DM me “I beat” and your opponent's name, or "
        "use `/battle report`.",
    }
    lines = [f"{event.entrants} entrants {how[rules.format]}", f"{rules.meaning('points')}."]
    return [Post(f"{plain(campaign.name)} begins", lines)]


@tell.register
def _(event: events.RoundOpened, campaign: LeagueCampaign) -> list[Post]:
    if campaign.rules.format == OPEN:
        return []
    idle = _idle("Not paired" if campaign.rules.format == SWISS else "Resting", event.idle)
    return [Post(f"Round {event.year}", [*_games(event.games, event.bye), *idle])]


@tell.register
def _(event: events.TablesSet, campaign: LeagueCampaign) -> list[Post]:
    is_swiss = campaign.rules.format == SWISS
    title = "The round is paired again, for those who are here" if is_swiss else "To the tables"
    idle = [] if is_swiss else _idle("Waiting for the next", event.idle)
    return [Post(title, [*_games(event.games, event.bye), *idle])]


@tell.register
def _(event: events.Paired, campaign: LeagueCampaign) -> list[Post]:
    game = event.battle
    if campaign.state.round_of.get(game.number) == event.year:  # it may have been swapped since
        game = campaign.state.battles[game.number]
    when = "" if campaign.rules.format == OPEN else f"Round {event.year}. "
    armies = [f"{side}: {plain(army)}" for side in game.sides if (army := campaign.army_of(side))]
    lines = [f"{when}Either of you reports the result.", *section("Armies", bullets(armies))]
    return [briefing_post(campaign, game, lines)]


@tell.register
def _(event: events.SidesChanged, campaign: LeagueCampaign) -> list[Post]:
    return []  # the swap lists the games


@tell.register
def _(event: events.Reopened, campaign: LeagueCampaign) -> list[Post]:
    return line(f"Battle {event.battle.number} is no longer a forfeit.")


@tell.register
def _(event: events.Swapped, campaign: LeagueCampaign) -> list[Post]:
    return [Post(f"{listing(event.entrants)} change places", _games(event.games, event.bye))]


@tell.register
def _(event: events.MovedOn, campaign: LeagueCampaign) -> list[Post]:
    cause = "⏰ Time ran out for" if event.by_deadline else "⏭️ The organiser moves on from"
    words = f"{cause} round {event.year}."
    if event.still_open:
        words += f" Its {counted(event.still_open, 'open game')} can still be reported."
        if campaign.rules.format == SWISS:
            words += " For pairing, an open game counts as a draw."
    return line(words)


@tell.register
def _(event: events.Entered, campaign: LeagueCampaign) -> list[Post]:
    words = "is back, with their results" if event.returning else "joins, with no points"
    if event.games:
        words += f", and has {counted(event.games, 'game')} to play"
    elif campaign.rules.format == SWISS:
        words += ", for any rounds still to be paired"
    return line(f"🪑 **{event.seat}** {words}.")


@tell.register
def _(event: events.DroppedOut, campaign: LeagueCampaign) -> list[Post]:
    forfeits = f", and forfeits {counted(event.forfeits, 'game')}" if event.forfeits else ""
    return line(f"🪑 **{event.seat}** drops out{forfeits}. Their results stand.")


@tell.register
def _(event: events.Finished, campaign: LeagueCampaign) -> list[Post]:
    rows = standings.table(campaign.state)
    level = [row for row in rows if row.points == rows[0].points]
    lines = table.ties(level) or [f"With {counted(rows[0].points, 'point')}."]
    if set(event.winners) != set(campaign.state.winners) or not event.winners:
        lines = []  # the table has changed since
    if event.not_counted:
        lines += ["", f"Not counted, being still open: {counted(event.not_counted, 'game')}."]
    title = f"🏆 {victory(event.winners)}" if event.winners else "The league is over"
    return [
        Post(title, lines or ([] if event.winners else ["No game was played, so nobody wins."]))
    ]
