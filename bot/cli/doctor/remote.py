"""Checks that ask Discord. They use its HTTP API alone, so a running bot is not disturbed."""

from collections.abc import Mapping

import aiohttp
import discord

from bot.cli.doctor import portal, servers, trial_messages
from bot.cli.doctor.report import Report
from bot.connection import connector, explaining_discord_errors, require_token_shape
from bot.discord_clock import CLOCK_SKEW, DiscordClock


async def check(
    report: Report, token: str, channels: Mapping[int, int], channel_id: int | None
) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    clock = DiscordClock(discord.utils.utcnow)
    trace = clock.watching(aiohttp.TraceConfig())
    with report.checking("Discord"), explaining_discord_errors():
        require_token_shape(token)
        intents = discord.Intents(guilds=True)
        async with discord.Client(
            intents=intents, connector=connector(), http_trace=trace
        ) as client:
            await client.login(token)
            assert client.application
            report.ok("Token", f"Discord is reached, and knows me as {client.user}")
            if (drift := abs(clock.host_ahead)) > CLOCK_SKEW:
                minutes = round(drift.total_seconds() / 60)
                report.fail("Clock", f"It is {minutes} minutes out. Have it set automatically.")
            portal.check(report, client.application)
            await servers.check(report, client, channels)
            if channel_id:
                await trial_messages.check(report, client, channel_id)
