"""What a tabletop game supplies so that the shared screens can show its battles."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from discord.ui import Label

from bot.ui.components.post import Item, Post
from models.caller import Caller
from models.campaign import Campaign
from models.rules.battle.record import Battle
from models.rules.core.actions import Action
from models.rules.core.decisions import Answer, Decision
from models.rules.core.events import Event
from models.services.privacy import OwnData


@dataclass(frozen=True)
class Progress:
    """How an unreported battle stands at its table."""

    summary: str
    lines: list[str]
    buttons: list[Item]


class TablePresenter(ABC):
    """Shows one tabletop game. A game with no aids, such as a tally, needs only `form_fields`."""

    key: ClassVar[str]
    commands: ClassVar[Mapping[str, str]] = {}
    """The purpose of each of the game's own commands, for `/help`."""
    left_out_of_chronicle: ClassVar[tuple[type[Event], ...]] = ()

    @abstractmethod
    def form_fields(self, campaign: Campaign, decision: Decision, pick: str) -> list[Label[Any]]:
        """Gives the fields of the report's form that come before the note and the photo."""

    def read_form(self, battle: Battle, pick: str, fields: Mapping[str, str]) -> Answer:
        return Answer(picks=(pick,), score=fields.get("score", "").strip())

    def buttons(self, campaign: Campaign, number: int) -> list[Item]:
        """Gives the buttons that lead from a battle's briefing to the aids."""
        return []

    def progress(self, campaign: Campaign, number: int) -> Progress | None:
        return None

    def receipt(self, campaign: Campaign, decision: Decision, reader: Caller) -> Post | None:
        """Replaces the usual receipt for an answer to one of the aids."""
        return None

    def caption(self, action: Action) -> str:
        """Names a use of the aids, for the menu of steps to undo. Any other step gives nothing."""
        return ""

    def own_data(self, data: OwnData) -> list[str]:
        """Lists what the aids keep about a member, for `/me`."""
        return []
