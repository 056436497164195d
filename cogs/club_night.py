"""`/club night`, and the post that asks who is coming."""

from dataclasses import replace
from datetime import date
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import GENERAL, Umpire
from bot.interactions.click import Click
from bot.interactions.replies import caller, reply
from bot.interactions.requests import Interaction
from bot.servers.permissions import missing_permissions, require_permissions
from bot.servers.visibility import may_name_in, resolve_threads
from bot.ui.components.controls import Verb
from bot.ui.components.post import Post
from bot.ui.screens import club_night
from models.db.tables.delivery import MessageKind, OutboxRow
from models.db.tables.servers import ServerRow
from models.rules.refusal import Refusal
from models.services.club_nights import is_off


@app_commands.command(extras=GENERAL)
@app_commands.describe(when="Such as: every Thursday 7pm Europe/London. Or: off")
async def night(interaction: Interaction, when: str = "") -> None:
    """When the club meets. Somebody who manages the server can set it."""
    bot, member = interaction.client, caller(interaction)
    assert member.guild_id
    if not when:
        server = await bot.club_nights.settings(member.guild_id)
        post = club_night.setting(server, bot.now(), has_channel=_can_post(interaction, server))
    else:
        if not member.manages_server:
            raise Refusal("Only a member with Manage Server can set the club night.")
        if not is_off(when):
            if isinstance(interaction.channel, discord.Thread):
                raise Refusal(
                    "Set it in the channel where I should ask who is coming, not a thread."
                )
            await require_permissions(interaction, "ask who is coming")
        server = await bot.club_nights.set(member, when)
        post = club_night.setting(server, bot.now(), has_channel=True)
        post = post if server.night else club_night.turned_off()
    await reply(interaction, post)


class ClubNightPosts(commands.Cog):
    """Words the post, and has it edited when who can see which channel may have changed."""

    def __init__(self, bot: Umpire) -> None:
        self.bot = bot

    async def render(self, item: OutboxRow) -> list[Post]:
        assert item.guild_id
        server = await self.bot.club_nights.settings(item.guild_id)
        if server.night_post != (item.topic, item.address):
            return []
        if not (turnout := await self.bot.club_nights.turnout(item.guild_id)):
            return []
        may_name = partial(may_name_in, self.bot.get_guild(item.guild_id), item.address)
        return [club_night.asking(turnout, may_name)]

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self.bot.club_nights.refresh(guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        if before.overwrites != after.overwrites:
            await self.bot.club_nights.refresh(after.guild.id)

    @commands.Cog.listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions != after.permissions:
            await self.bot.club_nights.refresh(after.guild.id)


def _can_post(interaction: Interaction, server: ServerRow) -> bool:
    guild = interaction.guild
    channel = guild and guild.get_channel(server.night_channel_id or 0)
    return bool(
        guild and channel and not missing_permissions(channel.permissions_for(guild.me), channel)
    )


async def _clicked(click: Click) -> None:
    bot, member, guild_id = click.bot, click.caller, click.caller.guild_id
    if click.campaign_id:
        campaign = await click.campaign()
        guild_id = campaign.guild_id
        names = [m.name for m in campaign.memberships_of(member.member_id)]
        member = replace(member, name=names[-1]) if names else member
    assert guild_id
    await resolve_threads(click.interaction, bot.campaign_list)  # or the post leaves theirs out
    if click.args[0] == club_night.IN_FULL:
        if not (turnout := await bot.club_nights.turnout(guild_id)):
            raise Refusal("That club night is over. /club night has the next.")
        await reply(click.interaction, club_night.in_full(turnout, lambda c: member.may_see(c)))
        return
    is_coming, day = click.args[0] == club_night.YES, date.fromisoformat(click.args[1])
    start, moved = await bot.club_nights.answer(member, guild_id, day, is_coming=is_coming)
    await reply(click.interaction, club_night.answered(start, moved, is_coming=is_coming))


async def setup(bot: Umpire) -> None:
    group = bot.tree.get_command("club")  # cogs are loaded in the order of their names
    assert isinstance(group, app_commands.Group)
    group.add_command(night)
    await bot.add_cog(posts := ClubNightPosts(bot))
    bot.dispatcher.server_posts[MessageKind.CLUB_NIGHT] = posts.render
    bot.add_click_handlers({Verb.CLUB_NIGHT: _clicked})
