"""A simulated server with the bot in it, and all that people and time can do there."""

import logging
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any

import discord
import simcord

from bot.client import Umpire
from bot.scheduler.scheduler import TICK
from bot.simulator.messages import (
    Outcome,
    ScriptError,
    ShownControl,
    ShownMessage,
)
from bot.simulator.simulation.transcript import Transcript
from bot.simulator.validation.requests import InvalidRequest, Validator
from models.caller import Caller
from models.db.connection import Database
from models.rules.parsing.words import matches
from models.rules.refusal import Refusal

CHANNEL = "campaign"


class Simulation:
    def __init__(
        self,
        env: simcord.Env,
        database: Database,
        new_bot: Callable[[], Umpire],
        errors: list[logging.LogRecord],
    ) -> None:
        self.env, self.database, self.errors, self._new_bot = env, database, errors, new_bot
        self.people: dict[str, simcord.UserHandle] = {}
        self._members: dict[tuple[int, str], simcord.MemberActor] = {}
        self._servers: dict[str, simcord.GuildHandle] = {}
        self._forms: dict[str, tuple[simcord.InteractionResult, str | None]] = {}
        self._asleep: list[Any] = []
        self._validator, self._checked = Validator(), 0
        self.channels: dict[str, simcord.ChannelHandle] = {}
        self.transcript = Transcript(env, self.people, self.channels)
        self.add_channel(CHANNEL)

    @property
    def messages(self) -> dict[int, ShownMessage]:
        return self.transcript.messages

    @property
    def bot(self) -> Umpire:
        assert isinstance(self.env.bot, Umpire)
        return self.env.bot

    def add_channel(self, name: str, server: str = "Club", *, denied: Sequence[str] = ()) -> None:
        """Adds a channel, in which the bot lacks the permissions named in `denied`."""
        if server not in self._servers:
            self._servers[server] = self.env.create_guild(server)
        guild = self._servers[server]
        assert self.bot.user
        overwrite = discord.PermissionOverwrite(**dict.fromkeys(denied, False))
        self.channels[name] = guild.create_text_channel(name, overwrites={self.bot.user: overwrite})

    def person(self, name: str, channel: str | None = CHANNEL) -> Any:  # noqa: ANN401
        """Finds or makes a member, or with no channel a user. A server's first is its manager."""
        if name not in self.people:
            self.people[name] = self.env.create_user(name)
        if channel is None:
            return self.people[name]
        guild = self.channels[channel].guild
        assert guild
        if (guild.id, name) not in self._members:
            first = all(guild_id != guild.id for guild_id, _ in self._members)
            manage = discord.Permissions(manage_guild=True)
            roles = [guild.create_role("Managers", permissions=manage)] if first else []
            self._members[guild.id, name] = guild.add_member(self.people[name], roles=roles)
        return self._members[guild.id, name]

    def close_dms(self, name: str) -> None:
        path = f"/channels/{self.person(name, None).dm_channel.id}/messages"
        self.env.inject_error("POST", path, status=403, code=50007, times=None)

    async def slash(
        self, name: str, command: str, options: Mapping[str, object], channel: str | None = CHANNEL
    ) -> Outcome:
        where = [self.channels[channel]] if channel else []
        action = self.person(name, channel).slash(*where, command, **options)
        return await self._interact(name, channel, action, command)

    def commands(self, name: str, channel: str | None) -> Sequence[str]:
        """Names the slash commands that Discord offers a person there."""
        where = [self.channels[channel]] if channel else []
        return list(self.person(name, channel).available_commands(*where))

    async def suggest(
        self, name: str, command: str, option: str, typed: str, channel: str = CHANNEL
    ) -> list[str]:
        return [
            label for label, _ in await self.autocomplete(name, command, option, typed, channel)
        ]

    async def autocomplete(
        self, name: str, command: str, option: str, typed: str, channel: str | None
    ) -> list[tuple[str, str]]:
        """Gives the label and value of each choice that the bot offers for an option."""
        where = [self.channels[channel]] if channel else []
        choices = await self.person(name, channel).autocomplete(*where, command, option, typed)
        self._outcome()
        return [(choice["name"], str(choice["value"])) for choice in choices]

    async def say(self, name: str, text: str, channel: str = CHANNEL) -> Outcome:
        """Posts an ordinary message in a channel."""
        await self.person(name, channel).send(self.channels[channel], text)
        return self._outcome()

    async def dm(self, name: str, text: str) -> Outcome:
        await self.person(name, None).send_dm(text)
        outcome = self._outcome()
        if not outcome.seen_by(name) and not self._asleep:
            raise ScriptError("the bot did not answer")
        return outcome

    async def click(
        self, name: str, label: str, among: Sequence[ShownMessage] | None = None
    ) -> Outcome:
        """Clicks the newest button with the label that the person sees, or is `among` messages."""
        for message, control in self._controls(name, among):
            if control.options is None and control.label.casefold() == label.casefold():
                return await self.use(name, message, control)
        raise ScriptError(f"{name} can see no button called {label}")

    async def choose(
        self, name: str, labels: Sequence[str], among: Sequence[ShownMessage] | None = None
    ) -> Outcome:
        """Chooses from the newest menu that has all the labels. The start of a label will do."""
        for message, control in self._controls(name, among):
            found = [matches(label, control.options or ()) for label in labels]
            values = []
            if control.options and all(len(names) == 1 for names in found):
                values = [control.options[label] for (label,) in found]
            elif control.options == {} and all(label.startswith("@") for label in labels):
                values = [label[1:] for label in labels]
            if values:
                return await self.use(name, message, control, values)
        raise ScriptError(f"{name} can see no menu with {', '.join(labels)}")

    async def use(
        self, name: str, message: ShownMessage, control: ShownControl, values: Sequence[str] = ()
    ) -> Outcome:
        """Clicks a button, or chooses from a menu. In a menu of members the values are names."""
        person, handle = self.person(name, message.channel), self.transcript.handle(message.id)
        if control.options is None:
            action = person.click(handle, custom_id=control.id)
        else:
            chosen = (
                values if control.options else [self.person(v, message.channel) for v in values]
            )
            action = person.select(handle, chosen, custom_id=control.id)
        return await self._interact(name, message.channel, action)

    async def fill(self, name: str, values: Mapping[str, object]) -> Outcome:
        if name not in self._forms:
            raise ScriptError(f"{name} has no form open")
        form, channel = self._forms.pop(name)
        filled = dict(values)
        for field in (row.get("component", {}) for row in (form.modal or {})["components"]):
            if "options" in field and isinstance(typed := filled.get(field["custom_id"]), str):
                options = {option["label"]: option["value"] for option in field["options"]}
                filled[field["custom_id"]] = [options[n] for n in matches(typed, options)] or [
                    typed
                ]
        action = self.person(name, channel).submit_modal(form, filled)
        return await self._interact(name, channel, action)

    async def wait(self, duration: timedelta) -> Outcome:
        """Moves the clock on, stopping to fire each deadline on the way."""
        end = self.env.now() + duration
        if self._asleep:
            await self.env.advance_time(duration.total_seconds())
            return self._outcome()
        while True:
            due = await self.bot.deadlines.next_due()
            # Something overdue could not be done at the last tick, so it waits for the next.
            due = due if due is None or due > self.env.now() else self.env.now() + TICK
            stop = min(due, end) if due else end
            await self.env.advance_time(max((stop - self.env.now()).total_seconds(), 0))
            self.bot.scheduler.stayed_awake()
            await self.bot.tick()
            await self.bot.dispatcher.idle()
            if stop == end or self.errors:
                return await self.settle()

    async def advance(self) -> Outcome:
        """Makes every open small decision in the first server take its default."""
        for campaign in await self.bot.queries.live(self.onlooker()):
            await self.bot.deadlines.default_small_decisions(campaign.id)
        return await self.settle()

    def sleep(self) -> Outcome:
        """Simulates the host's computer sleeping: the bot gets no events, and no ticks."""
        subscribers = self.env.backend.subscribers
        self._asleep, subscribers[:] = self._asleep or list(subscribers), []
        return Outcome([])

    async def wake(self) -> Outcome:
        self.env.backend.subscribers += self._asleep
        self._asleep = []
        await self.bot.tick()
        return await self.settle()

    async def restart(self) -> Outcome:
        self._asleep = []
        await self.env.restart_bot(self._new_bot())
        return await self.settle()

    async def settle(self) -> Outcome:
        await self.bot.dispatcher.idle()
        await self.env.settle()
        return self._outcome()

    def check_requests(self) -> None:
        """Checks the bot's new requests against Discord's rules, as simcord knows only some."""
        for request in self.env.http_requests[self._checked :]:
            self._checked += 1
            try:
                self._validator.check(request.method, request.path, request.params, request.json)
            except InvalidRequest as invalid:
                raise ScriptError(f"the bot sent an invalid request: {invalid}") from None

    def onlooker(self, channel: str = CHANNEL) -> Caller:
        guild = self.channels[channel].guild
        assert guild
        return Caller(0, "onlooker", guild.id, self.channels[channel].id, can_view=lambda _: True)

    def _controls(
        self, name: str, among: Sequence[ShownMessage] | None
    ) -> Iterator[tuple[ShownMessage, ShownControl]]:
        for message in reversed(self.messages.values() if among is None else among):
            if message.reader in (None, name):
                # Last first, as a panel's cards come below the nations that they may be named for.
                yield from ((message, control) for control in reversed(message.controls))

    async def _interact(
        self,
        name: str,
        channel: str | None,
        action: Awaitable[simcord.InteractionResult],
        command: str = "",
    ) -> Outcome:
        try:
            result = await action
        except (simcord.SetupError, simcord.BackendError) as error:
            raise ScriptError(f"Discord would not allow that: {error}") from error
        outcome = self._outcome()
        if not result.acknowledged or (result.response and result.response.flags.loading):
            raise ScriptError("the bot did not answer")
        if command and result.response:
            self.transcript.commands[result.response.id] = (name, command)
        if result.modal:
            self._forms[name] = (result, channel)
        return replace(outcome, form=result.modal)

    def _outcome(self) -> Outcome:
        self.check_requests()
        # simcord notes whatever a command raises, refusals too.
        raised = [getattr(error, "original", error) for error in self.env.errors]
        crashes = [error for error in raised if not isinstance(error, Refusal)]
        if self.errors or crashes:
            logged = [logging.Formatter().format(record) for record in self.errors]
            raise ScriptError("the bot crashed:\n" + "\n".join(logged or map(repr, crashes)))
        return Outcome(self.transcript.refresh())
