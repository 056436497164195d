"""A campaign's settings, each with the plain words that the lobby and its menus show."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from models.rules.decisions import Pace
from models.rules.refusal import Refusal
from models.rules.words import fold, listing, quote, suggestion

BATTLE_REMINDER = timedelta(days=7)

_UNITS = {"m": "minutes", "h": "hours", "d": "days", "w": "weeks"}
_SYNONYMS = {"yes": "on", "true": "on", "no": "off", "false": "off"}
_ASSIGNMENT = re.compile(r"([\w-]+)\s*[=:]\s*([^\s,;=]+)")


def read_duration(text: str) -> timedelta:
    """`90m`, `48h`, `3d` or `1w`."""
    found = re.fullmatch(r"([1-9][0-9]{0,2})([mhdw])", text)
    if not found:
        raise ValueError(f"{quote(text)} is not a length of time such as 90m, 48h or 3d")
    return timedelta(**{_UNITS[found[2]]: int(found[1])})


def _duration_or_none(text: str) -> str:
    if text in ("none", "off"):
        return "none"
    read_duration(text)
    return text


@dataclass(frozen=True, eq=False)
class Menu:
    """How a setting is offered and explained."""

    label: str
    choices: Mapping[str, str]
    """Values as they are typed, each with its meaning."""
    other: str = ""
    """The meaning of a value that is not on the menu, with `{}` for it."""
    accepts: str = ""

    @classmethod
    def of(cls, label: str, meaning: str, values: str, accepts: str, **special: str) -> Self:
        """A menu of typical values for a setting that takes many."""
        typical = {value: meaning.format(value) for value in values.split()}
        return cls(label, special | typical, meaning, accepts)

    def meaning(self, value: object) -> str:
        return self.choices.get(str(value)) or self.other.format(value)


_A_DURATION = "none, or a length of time such as 90m, 48h or 3d"


class HouseRules(BaseModel):
    """The settings that all systems share. A system adds its own in a subclass."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    deadline: Annotated[
        str,
        AfterValidator(_duration_or_none),
        Menu.of(
            "Deadline",
            "A round of secret orders closes after {}",
            "24h 48h 3d 7d",
            _A_DURATION,
            none="A round of secret orders waits for everyone",
        ),
    ] = "none"
    small_deadline: Annotated[
        str,
        AfterValidator(_duration_or_none),
        Menu.of(
            "Small decisions",
            "A small decision takes its default after {}",
            "1h 12h 24h 48h",
            _A_DURATION,
            none="A small decision waits for its answer",
        ),
    ] = "none"
    confirm_hours: Annotated[
        int,
        Field(ge=1, le=720),
        Menu.of(
            "Battle reports",
            "An undisputed report stands after {}h",
            "12 24 48 96",
            "a number of hours from 1 to 720",
        ),
    ] = 48

    @classmethod
    def menus(cls) -> dict[str, Menu]:
        """Every setting by its key, the system's own first."""
        fields = sorted(cls.model_fields.items(), key=lambda f: f[0] in HouseRules.model_fields)
        return {
            key: note for key, spec in fields for note in spec.metadata if isinstance(note, Menu)
        }

    def in_words(self) -> list[str]:
        return [menu.meaning(getattr(self, key)) for key, menu in self.menus().items()]

    def changed(self, text: str) -> Self:
        """These rules with the changes in text like `years=3 modify=on`: all of them, or none."""
        if stray := _ASSIGNMENT.sub("", text).strip(" \t\n,;\"“”'"):
            raise Refusal(
                f"I can't read {quote(stray)}. Write settings as name=value: deadline=48h."
            )
        changes: dict[str, str] = {}
        for typed, value in _ASSIGNMENT.findall(text):
            key = fold(typed).replace(" ", "_")
            if key not in self.menus():
                hint = suggestion(key, list(self.menus()))
                raise Refusal(f"There is no setting called {quote(typed)}. {hint}")
            if key in changes:
                raise Refusal(f"{key} is set twice. Give it one value.")
            bare = value.lower().replace("_", "-").strip("\"“”'.")
            changes[key] = _SYNONYMS.get(bare, bare)
        try:
            return self.model_validate(self.model_dump() | changes)
        except ValidationError as error:
            key = str(error.errors()[0]["loc"][0])
            menu = self.menus()[key]
            accepts = menu.accepts or listing(menu.choices, "or")
            raise Refusal(f"{key} can't be {quote(changes[key])}. It takes {accepts}.") from None

    def patience(self, pace: Pace) -> timedelta | None:
        """How long a decision waits before its default or a reminder; None is for ever."""
        if pace is Pace.BATTLE:
            return BATTLE_REMINDER
        if pace is Pace.CONFIRMATION:
            return timedelta(hours=self.confirm_hours)
        setting = self.deadline if pace is Pace.ROUND else self.small_deadline
        return None if setting == "none" else read_duration(setting)
