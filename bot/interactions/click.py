"""A member's use of a button, menu or form. The models check each one afresh, trusting no id."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any, TypeAlias, cast

from bot.interactions.replies import caller
from bot.interactions.requests import Interaction
from bot.ui.components.controls import Control, held_text_of
from models.campaign import Campaign


class Click:
    def __init__(self, interaction: Interaction, control: Control) -> None:
        self.interaction, self.bot = interaction, interaction.client
        self.caller = replace(caller(interaction), undos_seen=control.undos)
        self.campaign_id, self.args = control.campaign_id, control.args
        self.control = control
        self.data = cast(dict[str, Any], interaction.data)
        self.values: list[str] = self.data.get("values", [])
        """What was chosen, if the control is a menu."""

    async def campaign(self) -> Campaign:
        return await self.bot.queries.campaign(self.caller, self.campaign_id)

    async def step_seen(self) -> int:
        """Gives the campaign's last step at the time that the control was shown."""
        if self.control.step is not None:
            return self.control.step
        # A control sent by release 0.1.0 has no step, so its message's time is used.
        message = self.interaction.message
        assert message
        shown_at = self.bot.discord_clock.on_host(message.edited_at or message.created_at)
        return await self.bot.queries.step_at(self.campaign_id, shown_at)

    @property
    def held_text(self) -> str:
        """The typed order or reason that the clicked message holds in its embed's footer."""
        return held_text_of(self.interaction.message)

    @property
    def form(self) -> dict[str, str]:
        """A submitted form's values by field id. A menu's value is its keys, joined by spaces."""
        fields = (row["component"] for row in self.data["components"])
        return {f["custom_id"]: f.get("value") or " ".join(f.get("values") or ()) for f in fields}


ClickHandler: TypeAlias = Callable[[Click], Awaitable[None]]
