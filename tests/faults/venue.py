"""The real bot in its own process, the loopback Discord, and a window on the database."""

import asyncio
import math
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from sqlalchemy import select

from bot.scheduler.scheduler import TICK
from models.caller import Caller
from models.campaign import Campaign
from models.db.connection import Database
from models.db.tables.delivery import HostRow, OutboxRow
from models.db.tables.history import StepRow
from models.services.queries import Queries
from tests.club import BIDS, GAMES, PLAYERS
from tests.loopback.forked import ForkedProcess
from tests.loopback.process import Process
from tests.loopback.server import Loopback, loopback
from tests.loopback.things import (
    PATIENCE,
    SILENT,
    THREAD,
    Channel,
    Guild,
    Interaction,
    Message,
    User,
)

NILE_BIDS = dict(line.strip().split(" dm: ") for line in BIDS.strip().splitlines())
REVEALED = "Year 1: the bids are revealed"


@asynccontextmanager
async def open_venue(folder: Path, database_url: str, shards: int = 1):
    # However late an answer is, it is taken: a busy machine must not fail a test.
    async with loopback(shards=shards, acknowledge_within=math.inf) as discord:
        database = Database(database_url, folder / "umpire.key")
        settings = {"DATABASE_URL": database_url, "LOG_LEVEL": "DEBUG"}
        venue = Venue(discord, ForkedProcess(discord, folder, "bot", "run", **settings), database)
        try:
            async with venue.bot:
                yield venue
        finally:
            await database.close()


class Venue:
    def __init__(self, discord: Loopback, bot: Process, database: Database):
        self.discord, self.bot, self.database = discord, bot, database
        self.queries, self.until = Queries(database), discord.until
        self._bystander = discord.add_user("bystander")

    @property
    def errors(self) -> list[str]:
        """The bot's log of errors, but for waits for a connection that a leap has cut short."""
        lines = self.bot.log.splitlines()
        return [line for line in lines if " ERROR " in line and "QueuePool" not in line]

    async def rows(self, table, **which):
        async with self.database.read() as session:
            query = select(table.__table__).filter_by(**which)
            return (await session.execute(query.order_by(*table.__table__.primary_key))).all()

    async def awake(self):
        """Wait for the first tick of its clock."""
        await self.until(lambda: self.rows(HostRow))

    async def outbox_is_empty(self) -> bool:
        return not await self.rows(OutboxRow)

    async def quiet(self):
        await self.until(self.outbox_is_empty)

    async def tick(self):
        """Leap to the clock's next tick. The answer shows that the bot has seen the leap."""
        self.discord.leap(TICK + timedelta(seconds=1))
        await self.discord.suggest(self._bystander, self._bystander.dm, "hand", nation="")

    async def tick_until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while True:
                await self.tick()
                try:
                    return await self.until(condition, patience=0.3)
                except TimeoutError:
                    continue

    async def dm(self, user: User, text: str) -> Message:
        """Returns the answer."""
        message = self.discord.dm(user, text)
        try:
            return (await self.until(lambda: self.discord.replies_to(message)))[0]
        except TimeoutError:
            raise AssertionError(f"The DM “{text}” was never answered") from None

    async def outcome(self, interaction: Interaction) -> str | None:
        """Returns the answer, or None if the bot was down, or died before it answered."""
        gateway, life = self.discord.gateway, self.discord.gateway.identified
        await self.until(lambda: interaction.answered_at or gateway.identified != life)
        return interaction.text or None

    async def sent(self, **which):
        """Wait until the outbox has no such rows. Polled slowly, as the bot needs the processor."""
        async with asyncio.timeout(self.discord.patience):
            while await self.rows(OutboxRow, **which):  # noqa: ASYNC110
                await asyncio.sleep(0.15)

    async def nile(self, settings="", *, name="Nile", guild=None, thread=False) -> "Table":
        """The Nile campaign at its first bids, by default in a server of its own."""
        discord = self.discord
        guild = guild or discord.add_guild()
        players = {player: discord.add_user(player, guild) for player in PLAYERS}
        channel = discord.add_channel(guild)
        channel = discord.add_channel(guild, kind=THREAD) if thread else channel
        sheet = ("nile.csv", (GAMES / "nile.csv").read_bytes())
        options = {"name": name, "setup": sheet, "settings": f"first_order=listed {settings}"}
        await discord.slash(players["ann"], channel, "campaign new", system="bid", **options)
        for player, nation in PLAYERS.items():
            await discord.slash(players[player], channel, "campaign join", nation=nation)
        assert "started" in (await discord.slash(players["ann"], channel, "campaign start")).text
        table = Table(self, guild, channel, players)
        await self.until(table.has_no_mail)
        return table


@dataclass
class Table:
    """One campaign and its people. The first of them organises."""

    venue: Venue
    guild: Guild
    channel: Channel
    players: dict[str, User]

    def __getitem__(self, name: str) -> User:
        return self.players[name]

    @property
    def onlooker(self) -> Caller:
        return Caller(0, "onlooker", self.guild.id, self.channel.id)

    @property
    def boards(self) -> list[Message]:
        return [message for message in self.channel.messages if message.flags & SILENT]

    def times_said(self, text: str) -> int:
        return sum(text in message.text for message in self.channel.messages)

    def slash(self, name: str, command: str, /, **options):
        return self.venue.discord.slash(self[name], self.channel, command, **options)

    async def bid(self, *names: str):
        for name in names or PLAYERS:
            assert "Sealed for" in (await self.slash(name, "bid place", bids=NILE_BIDS[name])).text

    async def campaign(self) -> Campaign:
        return await self.venue.queries.campaign(self.onlooker)

    async def steps(self):
        return await self.venue.rows(StepRow, campaign_id=(await self.campaign()).id)

    async def sealed(self) -> list[str]:
        campaign = await self.campaign()
        return sorted(d.seat for d in campaign.decisions if campaign.timing(d).sealed)

    async def has_no_mail(self) -> bool:
        return not await self.venue.rows(OutboxRow, campaign_id=(await self.campaign()).id)
