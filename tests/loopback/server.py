"""The server, and what its members can do."""

import asyncio
import inspect
import sys
import tempfile
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from datetime import timedelta
from email.utils import format_datetime
from pathlib import Path

from aiohttp import web
from aiohttp.test_utils import TestServer
from discord import Permissions

from bot.simulator.validation.requests import LARGEST_FILE
from tests.loopback import things
from tests.loopback.clock import Clock
from tests.loopback.faults import Faults
from tests.loopback.gateway import Gateway
from tests.loopback.rest import AUTOCOMPLETE, COMMAND, COMPONENT, MODAL_SUBMIT, Rest
from tests.loopback.things import PATIENCE, Channel, Guild, Interaction, Message, User

_USER_OPTION, _FILE_OPTION = 6, 11


@asynccontextmanager
async def loopback(*, shards: int = 1, acknowledge_within: float = 3) -> AsyncIterator["Loopback"]:
    with tempfile.TemporaryDirectory(prefix="loopback-") as folder:
        discord = Loopback(Clock(Path(folder, "clock")), shards, acknowledge_within)
        app = web.Application(client_max_size=sys.maxsize, middlewares=[_unless_cut_short])
        app.on_response_prepare.append(discord.date)
        app.add_routes(Rest(discord).routes())
        app.router.add_get("/gateway", discord.gateway.connect)
        app.router.add_get("/uploads/{id}", discord.download)
        async with TestServer(app, host="127.0.0.1") as server:
            discord.url = f"http://127.0.0.1:{server.port}"
            yield discord
        discord.clock.close()
        assert not discord.malformed, f"Invalid requests were sent: {discord.malformed}"


@web.middleware
async def _unless_cut_short(request, handler):
    """A client that is killed leaves half a request behind."""
    try:
        return await handler(request)
    except ConnectionError:
        return web.Response(status=400)


class Loopback:
    token = "loopback.bot-token.0123456789"

    def __init__(self, clock: Clock, shards: int, acknowledge_within: float):
        self.clock, self.acknowledge_within, self.url = clock, acknowledge_within, ""
        self.gateway, self.faults = Gateway(self, shards), Faults()
        self.bot = User(clock.snowflake(), "Umpire", bot=True)
        self.guilds: dict[int, Guild] = {}
        self.channels: dict[int, Channel] = {}
        self.users: dict[int, User] = {}
        self.host = self.add_user("host")
        """The owner of the application."""
        self.portal: dict = {}
        """The application's settings, where they are not the usual ones."""
        self.commands: dict[str, dict] = {}
        self.interactions: dict[str, Interaction] = {}
        self.requests: list[tuple[str, int]] = []
        """Each route that was called, with the status that it got."""
        self.malformed: list[str] = []
        """Why each request that broke one of Discord's limits was refused."""
        self.changed, self.patience = asyncio.Event(), PATIENCE
        self._uploads: dict[str, bytes] = {}

    def add_guild(self, name: str = "Club", guild_id: int | None = None) -> Guild:
        guild = Guild(guild_id or self.clock.snowflake(), name)
        self.guilds[guild.id] = guild
        self.gateway.dispatch(guild, "GUILD_CREATE", guild.json() | {"unavailable": None})
        return guild

    def remove_guild(self, guild: Guild):
        """The bot is removed from it."""
        del self.guilds[guild.id]
        self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild.id)})

    def add_channel(
        self, guild: Guild, channel_id: int | None = None, *, kind=things.TEXT
    ) -> Channel:
        channel = Channel(channel_id or self.clock.snowflake(), kind, guild)
        self.channels[channel.id] = channel
        guild.channels.append(channel)
        if kind not in things.THREADS:
            self.gateway.dispatch(guild, "CHANNEL_CREATE", channel.json())
        return channel

    def add_user(self, name: str, *guilds: Guild, user_id: int | None = None) -> User:
        user = User(user_id or self.clock.snowflake(), name)
        user.dm = Channel(self.clock.snowflake(), things.DM, recipient=user)
        self.users[user.id], self.channels[user.dm.id] = user, user.dm
        for guild in guilds:
            guild.members.append(user)
        return user

    def dm(self, user: User, text: str) -> Message:
        user.dm.log.append(message := Message(self.clock.snowflake(), user.dm, user, text))
        self.gateway.dispatch(None, "MESSAGE_CREATE", message.json())
        return message

    def edit_dm(self, message: Message, text: str):
        message.content, message.edited_at = text, self.clock.now()
        self.gateway.dispatch(None, "MESSAGE_UPDATE", message.json())

    def replies_to(self, message: Message) -> list[Message]:
        return [m for m in message.channel.log if str(m.reply_to) == str(message.id)]

    def slash(self, user: User, channel: Channel, command: str, /, **options) -> Interaction:
        """An option may be a `User`, or a file as its name and bytes."""
        return self._interact(COMMAND, user, channel, self._command(channel, command, options))

    def suggest(self, user: User, channel: Channel, command: str, /, **typed) -> Interaction:
        """Autocomplete for the last option given."""
        data = self._command(channel, command, typed, focused=list(typed)[-1])
        return self._interact(AUTOCOMPLETE, user, channel, data)

    def click(self, user: User, message: Message, label: str, *values: str) -> Interaction:
        """A button by its label; or a menu by its placeholder, with the values chosen."""
        (control,) = [
            c for c in message.controls if label in (c.get("label"), c.get("placeholder"))
        ]
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        data |= {"values": list(values)} if "label" not in control else {}
        return self._interact(COMPONENT, user, message.channel, data, message)

    def submit(self, opened: Interaction, **texts: str) -> Interaction:
        """The modal that an interaction opened, with its text boxes by their ids."""
        boxes = [{"type": 4, "custom_id": name, "value": text} for name, text in texts.items()]
        rows = [{"type": 18, "component": box} for box in boxes]
        data = {"custom_id": opened.modal["custom_id"], "components": rows}
        return self._interact(MODAL_SUBMIT, opened.user, opened.channel, data, opened.clicked)

    def leap(self, duration: timedelta):
        """Time passes at once, here and in each client: timers fire, and nonces expire."""
        self.clock.leap(duration.total_seconds())
        self.gateway.stir()

    def move_hosts_clock(self, by: timedelta):
        """Puts the clients' clock that far ahead of this one. Neither ever goes back."""
        self.clock.error -= by
        self.leap(max(by, timedelta()))

    async def until(self, condition: Callable, patience: float | None = None):
        """Wait for a function, which may be async, to return something true, and return that."""
        pause = 0.005
        async with asyncio.timeout(patience or self.patience):
            while True:
                self.changed.clear()
                result = condition()
                if result := await result if inspect.isawaitable(result) else result:
                    return result
                try:  # what a database holds changes without a request, but soon after one
                    async with asyncio.timeout(pause):
                        await self.changed.wait()
                    pause = 0.005
                except TimeoutError:
                    pause = min(pause * 2, 0.2)

    async def date(self, _request: web.Request, response: web.StreamResponse):
        response.headers["Date"] = format_datetime(self.clock.now(), usegmt=True)

    async def download(self, request: web.Request) -> web.Response:
        return web.Response(body=self._uploads[request.match_info["id"]])

    def _command(self, channel: Channel, command: str, options: dict, focused: str = "") -> dict:
        top, *below = command.split()
        spec = self.commands[top]
        data = level = {"id": "1", "type": 1, "name": top, "resolved": {}}
        for name in below:
            spec = _named(name, spec["options"])
            level["options"] = [{"name": name, "type": spec["type"]}]
            level = level["options"][0]
        level["options"] = []
        for name, value in options.items():
            kind = _named(name, spec["options"])["type"]
            value = self._resolve(kind, value, channel, data["resolved"])
            option = {"name": name, "type": kind, "value": value, "focused": name == focused}
            level["options"].append(option)
        return data

    def _resolve(self, kind: int, value, channel: Channel, resolved: dict):
        if kind == _USER_OPTION:
            resolved.setdefault("users", {})[str(value.id)] = value.json()
            if channel.guild and value in channel.guild.members:
                member = value.as_member() | {"permissions": str(channel.guild.permissions)}
                resolved.setdefault("members", {})[str(value.id)] = member
            return str(value.id)
        if kind == _FILE_OPTION:
            key, (name, data) = str(self.clock.snowflake()), value
            self._uploads[key], url = data, f"{self.url}/uploads/{key}"
            upload = {"id": key, "filename": name, "size": len(data), "url": url, "proxy_url": url}
            resolved.setdefault("attachments", {})[key] = upload
            return key
        return value

    def _interact(self, kind, user, channel, data, clicked=None) -> Interaction:
        interaction = Interaction(self.clock.snowflake(), kind, user, channel, clicked)
        self.interactions[interaction.token] = interaction
        event = {
            "id": str(interaction.id),
            "application_id": str(self.bot.id),
            "type": kind,
            "token": interaction.token,
            "version": 1,
            "data": data,
            "channel": channel.json(),
            "app_permissions": str(channel.permissions),
            "attachment_size_limit": LARGEST_FILE,
        }
        if guild := channel.guild:
            manages = Permissions(manage_guild=user is guild.members[0])
            member = user.as_member() | {"permissions": str(manages.value)}
            event |= {"guild_id": str(guild.id), "member": member}
        else:
            event["user"] = user.json()
        if clicked:
            event["message"] = clicked.json()
        self.gateway.dispatch(guild, "INTERACTION_CREATE", event)
        return interaction


def _named(name: str, options: Sequence[dict]) -> dict:
    (option,) = [option for option in options if option["name"] == name]
    return option
