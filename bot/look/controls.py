"""Buttons and menus. An id holds all that a click needs, so every control outlives a restart."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, Self

import discord
from discord import ButtonStyle

from models.rules.decisions import Option

MENU_LENGTH = 25
ROW_LENGTH = 5

_PREFIX = "u"


class Verb(StrEnum):
    """What a control does. These sit in messages already sent, so none may be renamed."""

    SHOW = auto()
    TURN = auto()
    JOIN = auto()
    LEAVE = auto()
    START = auto()
    SETTING = auto()
    SET = auto()
    SHEET = auto()
    OPEN = auto()
    PICK = auto()
    CLEAR = auto()
    SEAL = auto()
    CHOOSE = auto()
    ORDER = auto()
    REPORT = auto()
    REPORTED = auto()
    SETTLE = auto()
    END = auto()


@dataclass(frozen=True)
class Control:
    verb: Verb
    campaign_id: int
    args: tuple[str, ...] = ()

    @classmethod
    def of(cls, verb: Verb, campaign_id: int, *args: object) -> Self:
        return cls(verb, campaign_id, tuple(str(arg) for arg in args))

    @classmethod
    def read(cls, custom_id: str) -> Self | None:
        try:
            prefix, verb, campaign_id, *args = custom_id.split(":")
            return cls(Verb(verb), int(campaign_id), tuple(args)) if prefix == _PREFIX else None
        except ValueError:
            return None

    @property
    def id(self) -> str:
        return ":".join((_PREFIX, self.verb, str(self.campaign_id), *self.args))

    def button(
        self, label: str, style: ButtonStyle = ButtonStyle.secondary
    ) -> discord.ui.Button[Any]:
        return discord.ui.Button(label=label, style=style, custom_id=self.id)

    def menu(
        self,
        placeholder: str,
        options: Sequence[Option],
        chosen: Collection[str] = (),
        *,
        several: bool = False,
    ) -> discord.ui.Select[Any]:
        return discord.ui.Select(
            custom_id=self.id,
            placeholder=placeholder,
            min_values=0 if several else 1,
            max_values=len(options) if several else 1,
            options=[
                discord.SelectOption(
                    label=option.label,
                    value=option.key,
                    description=_hint(option.detail) or None,
                    default=option.key in chosen,
                )
                for option in options
            ],
        )


def _hint(detail: str) -> str:
    """A menu has room for 100 characters; the whole text is under /hand and on the battle."""
    return detail if len(detail) <= 100 else f"{detail[:99]}…"
