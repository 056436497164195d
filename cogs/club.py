"""`/club`: a server's records."""

from functools import cache, partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import GENERAL, Umpire
from bot.interactions.click import Click
from bot.interactions.replies import caller, reply, think, update
from bot.interactions.requests import SHARE, Interaction, person, tabletop_choices, tabletop_key
from bot.servers.visibility import may_share, may_share_channel, resolve_threads
from bot.ui.components.controls import Verb
from bot.ui.components.post import Post
from bot.ui.screens.records.honours import honours_post
from bot.ui.screens.records.players import Record, player_post, versus_post
from bot.ui.screens.records.ratings import ratings_off, ratings_post
from bot.ui.screens.records.sheet import export_post
from bot.ui.screens.records.wording import Audience
from models.engine.memberships import Person
from models.rules.refusal import Refusal
from models.services.records.lookups import Reader


@app_commands.allowed_contexts(guilds=True, dms=False)
class Club(commands.GroupCog, name="club", description="The club's records and nights"):
    @app_commands.command(extras=GENERAL)
    @app_commands.describe(game="Only this game's", share=SHARE)
    @app_commands.choices(game=tabletop_choices())
    async def ratings(
        self, interaction: Interaction, game: str | None = None, share: bool = False
    ) -> None:
        """Everybody's rating, from all the campaigns, leagues and friendlies here."""
        await reply(interaction, await _ratings(interaction, game, share), share=share)

    @app_commands.command(extras=GENERAL)
    @app_commands.describe(member="Whose; your own if left out", share=SHARE)
    async def player(
        self, interaction: Interaction, member: discord.User | None = None, share: bool = False
    ) -> None:
        """A member's record, rating, form and armies."""
        records, who = interaction.client.records, person(member or interaction.user)
        reader = await _reader(interaction, share, who)
        (who,) = await records.labelled(reader, who)
        games = await records.games(reader, who.member_id)
        won = [h for h in await records.honours(reader) if h.winner.member_id == who.member_id]
        record = Record(who, games, won)
        if await records.shows_ratings(reader.guild_id):
            own = await records.ratings_of(reader.guild_id, who.member_id)
            record = Record(who, games, won, own, await records.ratings(reader.guild_id))
        await reply(
            interaction, player_post(record, await _audience(interaction, share)), share=share
        )

    @app_commands.command(extras=GENERAL)
    @app_commands.describe(member="The opponent", other="Who against; you if left out", share=SHARE)
    async def versus(
        self,
        interaction: Interaction,
        member: discord.User,
        other: discord.User | None = None,
        share: bool = False,
    ) -> None:
        """How you have done against one member."""
        first, second = person(other or interaction.user), person(member)
        if first.member_id == second.member_id:
            raise Refusal("That takes two different members. /club player has one member's record.")
        reader = await _reader(interaction, share, first, second)
        first, second = await interaction.client.records.labelled(reader, first, second)
        games = await interaction.client.records.games(reader, first.member_id, second.member_id)
        post = versus_post(first, second, games, await _audience(interaction, share))
        await reply(interaction, post, share=share)

    @app_commands.command(extras=GENERAL)
    @app_commands.describe(share=SHARE)
    async def honours(self, interaction: Interaction, share: bool = False) -> None:
        """The winners of every finished campaign and league."""
        won = await interaction.client.records.honours(await _reader(interaction, share))
        await reply(
            interaction, honours_post(won, await _audience(interaction, share)), share=share
        )

    @app_commands.command(extras=GENERAL)
    async def export(self, interaction: Interaction) -> None:
        """Every game that has been played here, as a sheet."""
        await think(interaction)
        games = await interaction.client.records.games(await _reader(interaction, share=False))
        await reply(interaction, export_post(games, await _audience(interaction, share=False)))


async def _ratings(interaction: Interaction, game: str | None, share: bool) -> Post:
    records, member = interaction.client.records, caller(interaction)
    guild_id, may_switch = member.guild_id or 0, member.manages_server and not share
    if not await records.shows_ratings(guild_id):
        return ratings_off(may_switch=may_switch)
    only = tabletop_key(game) if game else None
    return ratings_post(await records.ratings(guild_id), only, may_switch=may_switch)


async def _reader(interaction: Interaction, share: bool, *about: Person) -> Reader:
    """Says who reads the answer, or refuses one that is about a member who has hidden from them."""
    reader = Reader(interaction.guild_id or 0, None if share else interaction.user.id)
    for member in (member for member in about if member.member_id != reader.member_id):
        if await interaction.client.records.is_hidden(member.member_id):
            if member.member_id == interaction.user.id:
                raise Refusal("You have hidden your record. Leave out share, or show it with /me.")
            raise Refusal(f"{member.name} has chosen to hide their record.")
    return reader


async def _audience(interaction: Interaction, share: bool) -> Audience:
    campaigns, member = interaction.client.campaign_list, caller(interaction)
    await resolve_threads(interaction, campaigns)
    entries = await campaigns.entries(member)
    names = {e.id: e.name for e in entries if not share or may_share(interaction, e)}
    if share:
        return Audience(names, partial(may_share_channel, interaction))
    return Audience(names, cache(lambda channel_id: member.sees(channel_id, None)))


async def _switch_ratings(click: Click) -> None:
    await click.bot.record_upkeep.show_ratings(click.caller, click.args == ("on",))
    await update(click.interaction, await _ratings(click.interaction, None, share=False))


async def setup(bot: Umpire) -> None:
    bot.add_click_handlers({Verb.RATINGS: _switch_ratings})
    await bot.add_cog(Club())
