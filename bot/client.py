"""The Discord client, and the services that its cogs use."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Mapping
from datetime import datetime
from importlib import import_module
from importlib.resources import files
from pkgutil import iter_modules
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.connection import connector, no_blind_retries
from bot.delivery.alerts import KEY_LOST, Alerts, host_of, key_lost
from bot.delivery.dispatcher import Dispatcher
from bot.discord_clock import DiscordClock
from bot.interactions import replies
from bot.interactions.throttle import Throttle
from bot.scheduler.maintenance import Maintenance
from bot.scheduler.scheduler import TICK, Scheduler
from bot.servers.permissions import missing_permissions
from bot.servers.presence import Servers
from bot.ui.components.controls import Control
from bot.ui.registry import presenters, table_presenters
from bot.ui.screens.policy import Operator
from models import seat_names
from models.db.connection import Database
from models.db.delivery_cursors import DeliveryCursors
from models.db.outbox import Outbox
from models.db.storage.backups import Backups
from models.engine.transactions import Transactions
from models.rules.plugins import unique
from models.services.army_lists import ArmyListService
from models.services.campaign_list import CampaignList
from models.services.clock import ClockService
from models.services.club import ClubService
from models.services.club_nights import ClubNightService
from models.services.consent import ConsentService
from models.services.deadlines import DeadlineService
from models.services.exports.service import ExportService
from models.services.lobby import LobbyService
from models.services.looks import LookService
from models.services.meetings import MeetingService
from models.services.moving import MoveService
from models.services.orders import OrderService
from models.services.privacy import PrivacyService
from models.services.queries import Queries
from models.services.records.friendlies import FriendlyService
from models.services.records.lookups import RecordLookups
from models.services.records.upkeep import RecordUpkeep
from models.services.recovery import RecoveryService
from models.services.removed_servers import RemovedServers
from models.services.rulings import RulingService
from models.services.seating import SeatingService
from models.services.undo import UndoService

# Loaded by name, since imports run from the cogs to here and never back.
COGS = [module.name for module in iter_modules([str(files("cogs"))])]

GENERAL = {"general": True}
"""The `extras` of a command that is about no campaign that the member is already in."""

SHUTDOWN_GRACE = 8
"""Seconds that running requests are given to finish when the bot is stopped. Docker waits 10."""
BUSY_REQUESTS = 4
"""The number of running requests above which there is a rush."""
DELIVERY_DELAY, DELIVERY_DELAY_IN_A_RUSH = 0.02, 5
"""Seconds that the outbox waits for running requests, at most."""


class Umpire(commands.AutoShardedBot):
    def __init__(
        self,
        database: Database,
        backups: Backups | None = None,
        *,
        contact: str = "",
        new_secret: Callable[[], str] = secrets.token_hex,
        now: Callable[[], datetime] | None = None,
    ) -> None:
        """Builds the services. With `now` the bot is simulated, and its driver calls `tick`."""
        self.now = now or discord.utils.utcnow
        self.discord_clock = DiscordClock(self.now)
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            max_messages=None,
            connector=None if now else connector(),
            http_trace=self.discord_clock.watching(no_blind_retries()),
            shard_count=1 if now else None,  # otherwise as many as Discord recommends
        )
        self.queries, self.cursors = Queries(database), DeliveryCursors(database)
        self.campaign_list = CampaignList(database)
        outbox = Outbox(database, self.now)
        self.dispatcher = Dispatcher(self, outbox, self.queries, self.cursors, self._wait_if_busy)
        transactions = Transactions(database, self.now, new_secret, self.dispatcher.wake)
        self.lobby, self.orders = LobbyService(transactions), OrderService(transactions)
        self.clock, self.seating = ClockService(transactions), SeatingService(transactions)
        self.privacy, self.exports = PrivacyService(transactions), ExportService(transactions)
        self.undo, self.consent = UndoService(transactions), ConsentService(transactions)
        self.rulings, self.looks = RulingService(transactions), LookService(transactions)
        self.club = ClubService(transactions)
        self.club_nights, self.meetings = (
            ClubNightService(transactions),
            MeetingService(transactions),
        )
        self._recovery = RecoveryService(transactions, backups)
        self.armies, self.new_secret = ArmyListService(transactions), new_secret
        self.deadlines, self.moving = DeadlineService(transactions), MoveService(transactions)
        self.alerts, self._servers, self._contact = Alerts(self, self.now), Servers(self), contact
        self.records, self.friendlies = RecordLookups(database), FriendlyService(transactions)
        self.record_upkeep = RecordUpkeep(transactions)
        self.removed_servers = removed = RemovedServers(transactions)
        self.maintenance = Maintenance(
            database, removed, self._servers, self.alerts, backups, self.now
        )
        self.maintenance.prunings += [self.friendlies.prune, self.cursors.prune]
        self.scheduler = Scheduler(
            self.deadlines, self.club_nights, self.queries, self.now, self.maintenance.run
        )
        self._simulated, self._throttle = bool(now), None if now else Throttle(self.now)
        self._clock: asyncio.Task[None] | None = None
        self.click_handlers: dict[str, Callable[[Any], Awaitable[None]]] = {}
        self._shards_up: set[int] = set()
        self._requests: set[asyncio.Task[object]] = set()
        self._unacknowledged: set[discord.Interaction] = set()

    async def setup_hook(self) -> None:
        # Found now, so that a plug-in which doesn't fit stops the start and not a game.
        presenters()
        table_presenters()
        for cog in COGS:
            await import_module(f"cogs.{cog}").setup(self)
        await self.tree.sync()
        await self.dispatcher.load()
        await self.record_upkeep.catch_up()
        if lost := await self._recovery.run():
            key_file = self.maintenance.database.keyring.path
            await self.alerts.report(KEY_LOST, key_lost(len(lost), key_file))
            self.alerts.clear(KEY_LOST)
        await self.consent.load()
        self.dispatcher.start()
        if not self._simulated:
            self._clock = asyncio.create_task(self._run_clock())

    def add_click_handlers(self, handlers: Mapping[str, Callable[[Any], Awaitable[None]]]) -> None:
        """Registers a cog's click handlers, by verb. Each verb may have only one handler."""
        both = (*self.click_handlers.items(), *handlers.items())
        self.click_handlers = unique("control verb", both)

    @property
    def operator(self) -> Operator:
        assert self.application
        host, backups = host_of(self.application), self.maintenance.backups
        days = backups.kept_for.days if backups else None
        return Operator(
            host.id, host.name, self._contact, self.application.privacy_policy_url, days
        )

    async def before_interaction(self, interaction: discord.Interaction) -> None:
        """Admits a command or a click, notes consent to DMs, and retries a blocked channel."""
        if not self._simulated:
            replies.defer_if_slow(interaction, self._unacknowledged)
        await self.admit(interaction.user.id)
        seat_names.start_collecting()
        await self._note_consent(interaction)
        missing = missing_permissions(interaction.app_permissions, interaction.channel)
        if interaction.channel_id and not missing:
            await self.dispatcher.try_again(interaction.channel_id)

    async def admit(self, member_id: int) -> bool:
        """Throttles a member's request, and reads their missed DMs. False if some stay unread."""
        self._track_request()
        if self._throttle:
            self._throttle.admit(member_id)
        return await self.scheduler.caught_up_with(member_id)

    async def tick(self) -> None:
        """Fires the deadlines that are due, and retries any messages that are."""
        self._track_request()
        await self.scheduler.tick()
        self.dispatcher.wake()

    async def on_shard_connect(self, shard_id: int) -> None:
        self._servers.session_began(shard_id)
        if shard_id == 0:  # which gets all the DMs
            self.scheduler.new_session()
        await self.on_shard_resumed(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._shards_up.add(shard_id)
        self.scheduler.connected = len(self._shards_up) == self.shard_count
        await self.tick()

    async def on_shard_disconnect(self, shard_id: int) -> None:
        """Stops deadlines from firing until the shard is back."""
        # Discord replays what a short drop missed, and the scheduler notices a long gap by itself.
        self._shards_up.discard(shard_id)
        self.scheduler.connected = False

    async def on_shard_ready(self, shard_id: int) -> None:
        self._servers.shard_ready(shard_id)
        await self._note_servers()

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._servers.announced(guild)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._servers.announced(guild)
        await self._note_servers()

    async def on_guild_remove(self, _guild: discord.Guild) -> None:
        await self._note_servers()

    async def on_message(self, message: discord.Message, /) -> None:
        """Turns off discord.py's prefix commands. The inbox cog reads DMs."""

    async def close(self) -> None:
        """Lets running requests finish, and disconnects. Other work resumes at the next start."""
        self.scheduler.connected = False
        readings = self.scheduler.missed_dms.abandon() if self.scheduler.missed_dms else []
        last = {asyncio.create_task(self.dispatcher.stop()), *readings, *self._requests}
        await asyncio.wait(last - {asyncio.current_task()}, timeout=SHUTDOWN_GRACE)
        await super().close()
        timed = filter(None, [self._clock, self.maintenance.backing_up])
        late = {*last, *self._requests, *self.dispatcher.tasks(), *timed}
        for task in (late := late - {asyncio.current_task()}):
            task.cancel()
        await asyncio.wait(late)

    async def _note_consent(self, interaction: discord.Interaction) -> None:
        """Records the use of a campaign's command or control as consent to that campaign's DMs."""
        control, command = Control.read(interaction.custom_id or ""), interaction.command
        general = not control.campaign_id if control else command and command.extras == GENERAL
        if not (general and interaction.guild_id):
            campaign_id = control.campaign_id if control else None
            await self.consent.note(replies.caller(interaction), campaign_id)

    def _track_request(self) -> None:
        if (task := asyncio.current_task()) and not self._simulated:
            self._requests.add(task)
            task.add_done_callback(self._requests.discard)

    async def _wait_if_busy(self) -> None:
        """Delays the outbox while requests run, so that members get their answers first."""
        if self._requests:
            await asyncio.wait(set(self._requests), timeout=DELIVERY_DELAY)
        if len(self._requests) > BUSY_REQUESTS:
            await asyncio.wait(set(self._requests), timeout=DELIVERY_DELAY_IN_A_RUSH)

    async def _run_clock(self) -> None:
        # Not a `tasks.loop`, which after a laptop's sleep would run every tick that it missed.
        while True:
            await asyncio.sleep(TICK.total_seconds())
            await asyncio.wait([asyncio.create_task(self.tick())])

    async def _note_servers(self) -> None:
        present = await self._servers.present()
        if present is not None and await self.removed_servers.note(present):
            self.scheduler.new_session()  # deadlines that passed while it was out get their grace
            await self.tick()


class _Tree(app_commands.CommandTree[Umpire]):
    async def interaction_check(self, interaction: discord.Interaction[Umpire], /) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            seat_names.start_collecting()
            return True
        try:
            await self.client.before_interaction(interaction)
        except Exception as error:
            await replies.reply(interaction, replies.explain(error))
            return False
        return True

    async def on_error(
        self, interaction: discord.Interaction[Umpire], error: app_commands.AppCommandError, /
    ) -> None:
        cause = error.original if isinstance(error, app_commands.CommandInvokeError) else error
        await replies.reply(interaction, replies.explain(cause))
