"""What a rule set supplies so that the shared screens can show it."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Generic, TypeAlias

from typing_extensions import TypeVar

from bot.ui.components.post import Attachment, Item, Post
from bot.ui.enquiries import Enquiry
from bot.ui.images.seat_colours import USUAL, Colour
from bot.ui.news.narration import told
from bot.ui.placings import Placing, by_score, from_standings
from models.caller import Caller
from models.campaign import Campaign
from models.engine.undoing import Move
from models.rules.battle.record import BattleCalled
from models.rules.core.decisions import Answer, Decision, Seat
from models.rules.core.events import Event, Scores
from models.rules.core.house_rules import R
from models.rules.core.past_battle import ScoresByYear
from models.rules.core.rule_set import RuleSet
from models.rules.core.setups import U
from models.rules.core.state import S
from models.rules.refusal import Refusal
from models.services.queries import Queries

C_co = TypeVar("C_co", bound=Campaign, default=Campaign, covariant=True)


@dataclass(frozen=True)
class Topic:
    """A page of `/rules`."""

    title: str
    lines: list[str]
    rulings: tuple[str, ...] = ()
    """The numbers of the rulings that the page explains, by which refusals cite them."""
    menu: str = "Choose a topic"
    """The placeholder of the menu that lists the page. Pages with the same one share a menu."""
    also_called: tuple[str, ...] = ()
    at_the_table: bool = False
    """Whether it is about the tabletop game, and so answers questions mostly during a battle."""


@dataclass(frozen=True)
class Lookup(Generic[C_co]):
    """A member's request for a screen."""

    queries: Queries
    campaign: C_co
    reader: Caller
    detail: str = ""
    """What the member asked to see on the screen, such as a year, a nation or a topic."""


Screen: TypeAlias = Callable[[Lookup[C_co]], Awaitable[list[Post]]]


@dataclass(frozen=True)
class Addition:
    """What a rule set adds to a shared screen."""

    lines: list[str] = field(default_factory=list)
    picture: Attachment | None = None
    buttons: list[Item] = field(default_factory=list)
    """Extra buttons, one row at most."""


@dataclass(frozen=True)
class MapView:
    """A position on the map, for the poster or for one frame of the replay."""

    date: str
    """When it is, such as `Spring, year 2`."""
    draw: Callable[[], bytes]
    """Makes a PNG of the map alone, with no title or key."""


class Presenter(ABC, Generic[S, U, R]):
    """Shows one rule set. Its events are worded by functions registered with `narration.tell`."""

    rule_set: RuleSet[S, U, R]
    summary: ClassVar[str]
    commands: ClassVar[Sequence[str]] = ()
    """The lines of `/help` that describe the rule set's own commands. Decisions give examples."""
    demo_settings: ClassVar[str] = ""
    """House rules for `umpire demo`, on top of those of a practice game."""
    pieces: ClassVar[str] = "any"
    """The noun in the placeholder of a menu that takes several options, as in `Choose cards`."""
    holdings_title: ClassVar[str] = "{}"
    standings_title: ClassVar[str] = "Standings"
    placings_title: ClassVar[str] = "Final standings"
    headline_without_winner: ClassVar[str] = "A draw"
    """The poster's headline, when play has run its course and nobody has won."""
    standings_button: ClassVar[str] = "Chart"
    screens: Mapping[str, Screen[Campaign[S, U, R]]] = {}
    """The rule set's own screens, by the names that commands and controls carry."""
    usual_colours: ClassVar[Sequence[Colour]] = USUAL
    """The colours of seats that have chosen none, in order."""
    episode_starts: ClassVar[tuple[type[Event], ...]] = ()
    """The rule set's events that begin a new passage of the chronicle."""
    turn_ends: ClassVar[tuple[type[Event], ...]] = (Scores,)
    """The events after which the replay has a frame."""

    @abstractmethod
    def standings(self, campaign: Campaign[S, U, R]) -> list[str]:
        """Gives a line for each seat, for the status board and `/standings`."""

    @abstractmethod
    def rulebook(self, rules: R, campaign: Campaign[S, U, R] | None) -> dict[str, Topic]:
        """Gives the pages of `/rules`, by key. One is `sheet`, which explains the set-up sheet."""

    def stage(self, campaign: Campaign[S, U, R]) -> str:
        """Gives the status board's title, such as `Year 2 of 6 · Bidding`."""
        state = campaign.state
        return "The game is over" if state.over else self.rule_set.date(state.year) or "In play"

    def leading(self, campaign: Campaign[S, U, R]) -> list[str]:
        """Gives the standings for the status board, where there may be too many to show."""
        return self.standings(campaign)

    def standings_files(self, campaign: Campaign[S, U, R]) -> list[Attachment]:
        """Gives `/standings` a picture in place of the chart, and any other files."""
        return []

    def position(self, campaign: Campaign[S, U, R]) -> list[str]:
        """Describes the current phase, for the status board."""
        return []

    def holdings(self, campaign: Campaign[S, U, R], seat: Seat, *, in_full: bool) -> list[str]:
        """Lists what a seat has to play with, for `/hand`."""
        raise Refusal(f"In the {self.rule_set.title}, nobody has a hand. See /standings.")

    def enquiries(self, campaign: Campaign[S, U, R]) -> Sequence[Enquiry]:
        """Lists what players may ask by DM that the rule set's own screens or rules answer."""
        return ()

    def introduce(self, campaign: Campaign[S, U, R], seat: Seat) -> str:
        """Describes a seat in a few words, for the lobby's menu."""
        return ""

    def adjustment_example(self, state: S) -> str:
        """Words an `/organiser adjust` that would be accepted now, if any, for `/help`."""
        return ""

    def rules_in_force(self, campaign: Campaign[S, U, R]) -> R:
        """Gives the house rules to show, where a game lets its players turn some down."""
        return campaign.rules

    async def news(
        self,
        campaign: Campaign[S, U, R],
        events: Sequence[Event],
        steps: tuple[int, int],
        queries: Queries,
    ) -> list[Post]:
        """Words the events of the first to the last step for the channel, in full or abridged."""
        return told(events, campaign)

    def placings(self, campaign: Campaign[S, U, R]) -> list[Placing]:
        """Gives every seat's row on the poster, best first. The replay shows their scores."""
        if length := self.rule_set.length:
            return by_score(campaign, length.scores(campaign.state))
        return from_standings(campaign, self.standings(campaign))

    def charted(self, campaign: Campaign[S, U, R], recorded: ScoresByYear) -> ScoresByYear:
        """Gives the scores for the poster's chart. `recorded` are those of its `Scores` events."""
        return recorded

    def has_set_end(self, campaign: Campaign[S, U, R]) -> bool:
        """Whether play would end by itself, so that an organiser who ends it does so early."""
        return True

    def battlefield(self, call: BattleCalled) -> str:
        """Says where a battle was fought, such as `at Sardis`, for the poster."""
        return ""

    def news_for_guests(self, campaign: Campaign[S, U, R], events: Sequence[Event]) -> list[Post]:
        """Words one step's events to be passed on as plain text."""
        return told(events, campaign)

    async def episode(
        self, campaign: Campaign[S, U, R], events: Sequence[Event], queries: Queries
    ) -> list[Post]:
        """Words a passage of the chronicle."""
        return told(events, campaign)

    def map_view(self, campaign: Campaign[S, U, R], turn: Sequence[Event]) -> MapView | None:
        """Shows the campaign's state on its map, if it has one, with the moves in `turn`.

        For a frame of the replay, `campaign` is an earlier copy, from just after the step that
        ended the turn, and `turn` is the turn's events, up to one of `turn_ends`. The same step
        may have begun the next turn. For the start and for the poster, `turn` is empty.
        """
        return None

    def caption(self, move: Move) -> str:
        """Names a step that the channel isn't told of, for the menu of steps to undo."""
        return ""

    def on_panel(self, campaign: Campaign[S, U, R], decision: Decision, draft: Answer) -> Addition:
        """Adds to a decision's prompt, for its seat alone. The draft may be empty, or illegal."""
        return Addition()

    def on_receipt(
        self, campaign: Campaign[S, U, R], decision: Decision, answer: Answer
    ) -> Addition:
        """Adds to the receipt for a sealed order that has not been revealed yet."""
        return Addition()

    def on_board(self, campaign: Campaign[S, U, R]) -> Addition:
        """Adds to the status board. `/status` leaves the picture out, so as to answer at once."""
        return Addition()

    def in_lobby(self, campaign: Campaign[S, U, R]) -> Addition:
        return Addition()
