"""What a rule set supplies so that the shared screens can show it."""

from dataclasses import dataclass
from typing import Protocol

from models.campaign import Campaign
from models.rules.decisions import Seat
from models.rules.house_rules import HouseRules


@dataclass(frozen=True)
class Topic:
    """A page of `/rules`."""

    title: str
    lines: list[str]
    rulings: tuple[str, ...] = ()
    """The numbers by which refusals cite it."""


class Presenter(Protocol):
    """Its events are told apart from this, by functions registered with `news.tell`."""

    summary: str
    commands: list[str]

    def stage(self, campaign: Campaign) -> str:
        """`Year 2 of 6 · Bidding`."""

    def position(self, campaign: Campaign) -> list[str]:
        """What the status board says of this year's business."""

    def standings(self, campaign: Campaign) -> list[str]: ...

    def holdings(self, campaign: Campaign, seat: Seat, *, in_full: bool) -> list[str]:
        """What a seat has to play with."""

    def introduce(self, campaign: Campaign, seat: Seat) -> str:
        """A few words on a seat, for choosing one."""

    def rulebook(self, rules: HouseRules, campaign: Campaign | None) -> dict[str, Topic]: ...
