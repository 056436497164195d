"""The league on the shared screens."""

from collections.abc import Sequence
from functools import partial

from bot.ui.components.markup import moment, plain, section
from bot.ui.components.post import Attachment, Post
from bot.ui.enquiries import Enquiry
from bot.ui.games.league import LeagueCampaign, news, rulebook, table
from bot.ui.games.league.picture import draw_table
from bot.ui.looks import looks_of
from bot.ui.news.endings import victory
from bot.ui.placings import Placing
from bot.ui.presenter import Addition, Presenter, Topic
from bot.ui.screens import battles
from models.engine.undoing import Move
from models.rules.battle.reporting import undecided
from models.rules.core.decisions import Answer, Decision, Pace, Seat
from models.rules.core.events import Event
from models.rules.core.house_rules import NONE
from models.rules.core.past_battle import ScoresByYear
from models.rules.games.league import events, standings, swaps
from models.rules.games.league.house_rules import OPEN, SWISS, LeagueRules
from models.rules.games.league.rule_set import RULE_SET
from models.rules.games.league.sheet import LeagueSetup
from models.rules.games.league.state import LeagueState
from models.services.queries import Queries

_ON_THE_BOARD = 10


class LeaguePresenter(Presenter[LeagueState, LeagueSetup, LeagueRules]):
    rule_set = RULE_SET
    summary = (
        "A round-robin, Swiss or open league, or a one-day tournament, at any game. I pair the "
        "entrants, take the results and keep the table."
    )
    holdings_title = "The games of {}"
    headline_without_winner = "No winner"
    standings_button = "Table"
    episode_starts = (events.Entered, events.DroppedOut, events.TablesSet, events.Finished)

    def stage(self, campaign: LeagueCampaign) -> str:
        state = campaign.state
        if state.over:
            return "The league is over"
        is_open_play = state.rules.format == OPEN
        return "Open play" if is_open_play else f"Round {state.year} of {state.last_round}"

    def position(self, campaign: LeagueCampaign) -> list[str]:
        state, lines = campaign.state, []
        for decision in campaign.ending_round()[:1]:
            if (due_at := campaign.timing(decision).due_at) and not campaign.paused_at:
                what = "league" if state.rules.format == OPEN else "round"
                lines.append(f"⏳ The {what} ends at {moment(due_at)}")
        if state.rules.format == OPEN:
            lines.append("Play whom you like, and report it with `/battle report`.")
        elif state.rules.format == SWISS and (state.moved_on or not undecided(state)):
            lines.append(f"⏳ Round {state.year + 1} is paired once two entrants are available")
        elif bye := state.byes.get(state.year):
            lines.append(f"{bye} has the bye")
        return lines

    def standings(self, campaign: LeagueCampaign) -> list[str]:
        rows = standings.table(campaign.state)
        return [*table.lines(campaign, rows), *section("Tie-breaks", table.ties(rows))]

    def on_board(self, campaign: LeagueCampaign) -> Addition:
        winners = campaign.state.winners
        return Addition([f"🏆 {victory(winners)}"] if winners else [])

    def leading(self, campaign: LeagueCampaign) -> list[str]:
        if campaign.state.over:
            return []  # the poster has the table
        rows = standings.table(campaign.state)
        rest = [f"… and {len(rows) - _ON_THE_BOARD} more: `/standings`"]
        lines = table.lines(campaign, rows[:_ON_THE_BOARD], in_full=False)
        return [*lines, *(rest if rows[_ON_THE_BOARD:] else [])]

    def placings(self, campaign: LeagueCampaign) -> list[Placing]:
        names = campaign.seat_names
        return [
            Placing(
                row.seat,
                names[row.seat],
                place=row.place,
                score=row.points,
                facts=[*filter(None, [campaign.army_of(row.seat)]), table.record(row)],
            )
            for row in standings.table(campaign.state)
        ]

    def charted(self, campaign: LeagueCampaign, recorded: ScoresByYear) -> ScoresByYear:
        state = campaign.state
        return {} if state.rules.format == OPEN else standings.points_by_round(state)

    def has_set_end(self, campaign: LeagueCampaign) -> bool:
        return campaign.rules.format != OPEN or campaign.rules.until != NONE

    def standings_files(self, campaign: LeagueCampaign) -> list[Attachment]:
        rows, state = standings.table(campaign.state), campaign.state
        drawing = (campaign.name, self.stage(campaign), rows, campaign.seat_names, state.retired)
        alt = "The league table. The message has the same places and points."
        return [
            Attachment("standings.png", partial(draw_table, *drawing, looks_of(campaign)), alt),
            Attachment("standings.csv", partial(table.sheet, campaign, rows)),
        ]

    def holdings(self, campaign: LeagueCampaign, seat: Seat, *, in_full: bool) -> list[str]:
        state = campaign.state
        own = table.lines(campaign, [row for row in standings.table(state) if row.seat == seat])
        games = [battles.summary(g, campaign) for g in state.battles.values() if seat in g.sides]
        games += [f"Round {year}: the bye" for year, had in state.byes.items() if had == seat]
        return [*own, *section("Games", games)]

    def enquiries(self, campaign: LeagueCampaign) -> list[Enquiry]:
        return [
            Enquiry("hand", ["(?:my|our) (?:games|fixtures|results)"]),
            Enquiry("standings", ["league table|the table$"]),
        ]

    def caption(self, move: Move) -> str:
        match move.events[:1]:  # or the step is named for a game that it forfeits or pairs
            case [events.DroppedOut(seat=seat)]:
                return f"{seat} drops out"
            case [events.Entered(seat=seat, returning=returning)]:
                return f"{seat} {'is back' if returning else 'joins'}"
            case [events.MovedOn()]:
                return "the league moves on"
        return ""

    def adjustment_example(self, state: LeagueState) -> str:
        return swaps.example(state)

    def rulebook(self, rules: LeagueRules, campaign: LeagueCampaign | None) -> dict[str, Topic]:
        return rulebook.topics(rules)

    async def news(
        self,
        campaign: LeagueCampaign,
        events: Sequence[Event],
        steps: tuple[int, int],
        queries: Queries,
    ) -> list[Post]:
        return news.for_the_channel(campaign, events)

    def news_for_guests(self, campaign: LeagueCampaign, events: Sequence[Event]) -> list[Post]:
        return news.for_the_channel(campaign, events)

    def on_panel(self, campaign: LeagueCampaign, decision: Decision, draft: Answer) -> Addition:
        if decision.pace is not Pace.BATTLE:
            return Addition()
        opponent = campaign.state.battles[decision.battle].opponent(decision.seat)
        army, due_at = campaign.army_of(opponent), campaign.timing(decision).due_at
        lines = [f"{opponent}'s army: {plain(army)}."] if army else []
        return Addition([*lines, *([f"The round ends at {moment(due_at)}."] if due_at else [])])


PRESENTER = LeaguePresenter()
