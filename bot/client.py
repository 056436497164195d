"""The Discord client, and the services that its cogs use."""

import asyncio
import secrets
from collections.abc import Callable
from datetime import datetime
from importlib.resources import files
from pkgutil import iter_modules

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot import replies
from bot.courier import Courier
from bot.watch import TICK, Watch
from models.armies import Armies
from models.backups import Backups
from models.database import Database
from models.exports.service import Exports
from models.lobby import Lobby
from models.office import Office
from models.outbox import Outbox
from models.pacing import Pacing
from models.privacy import Privacy
from models.records import Records
from models.referee import Referee
from models.rewind import Rewind
from models.seating import Seating
from models.timekeeper import Timekeeper

# Loaded by name, since imports run from the cogs to here and never back.
COGS = [module.name for module in iter_modules([str(files("cogs"))])]


class Umpire(commands.Bot):
    def __init__(
        self,
        database: Database,
        backups: Backups | None = None,
        *,
        new_secret: Callable[[], str] = secrets.token_hex,
        now: Callable[[], datetime] | None = None,
    ) -> None:
        """Given a `now`, it runs no clock of its own: whoever moves time on calls `tick`."""
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            max_messages=None,
        )
        self.now = now or discord.utils.utcnow
        self.records = Records(database)
        self.courier = Courier(self, Outbox(database, self.now), self.records)
        office = Office(database, self.now, new_secret, self.courier.wake)
        self.lobby, self.referee = Lobby(office), Referee(office)
        self.pacing, self.seating, self.rewind = Pacing(office), Seating(office), Rewind(office)
        self.privacy, self.exports = Privacy(office), Exports(office)
        self.armies, self.new_secret = Armies(office), new_secret
        self.timekeeper = Timekeeper(office)
        self.watch = Watch(self.timekeeper, self.now, self._chores)
        self._backups = backups
        self._clock = None if now else tasks.loop(seconds=TICK.total_seconds())(self.tick)

    async def setup_hook(self) -> None:
        for cog in COGS:
            await self.load_extension(f"cogs.{cog}")
        await self.tree.sync()
        await self.courier.start()
        if self._clock:
            self._clock.start()

    async def tick(self) -> None:
        """Fire the deadlines that are due, and retry any mail that is."""
        await self.watch.tick()
        self.courier.wake()

    async def on_ready(self) -> None:
        self.watch.new_session()
        await self._note_servers()
        await self.tick()

    async def on_resumed(self) -> None:
        self.watch.connected()

    async def on_disconnect(self) -> None:
        self.watch.disconnected()

    async def on_guild_join(self, _guild: discord.Guild) -> None:
        await self._note_servers()

    async def on_guild_remove(self, _guild: discord.Guild) -> None:
        await self._note_servers()

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands; the inbox cog reads DMs."""

    async def close(self) -> None:
        if self._clock:
            self._clock.cancel()
        await self.courier.stop()
        await super().close()

    async def _note_servers(self) -> None:
        await self.privacy.note_servers({guild.id for guild in self.guilds})

    async def _chores(self) -> None:
        await self.privacy.purge()
        if self._backups:
            await asyncio.to_thread(self._backups.keep_up, self.now())


class _Tree(app_commands.CommandTree[Umpire]):
    async def on_error(
        self, interaction: discord.Interaction[Umpire], error: app_commands.AppCommandError, /
    ) -> None:
        cause = error.original if isinstance(error, app_commands.CommandInvokeError) else error
        await replies.reply(interaction, replies.explain(cause))
