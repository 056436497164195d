"""`/organiser`: an organiser's powers. Each use is posted in the channel, with its reason."""

import asyncio
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import GENERAL, Umpire
from bot.errors import NO_SUCH_MEMBER, suppress_codes
from bot.interactions import archive
from bot.interactions.replies import caller, reply, think
from bot.interactions.requests import Interaction, campaign_here, choices, person, suggestions
from bot.servers.permissions import require_permissions
from bot.servers.visibility import resolve_threads
from bot.ui.components.markup import moment, plain
from bot.ui.components.post import done
from bot.ui.screens import battles, confirmations, line_up, making_good, organiser
from models.campaign import Campaign
from models.db.tables import Status
from models.engine.handover import SeatOrder
from models.engine.steps import LONGEST_NOTE
from models.engine.undoing import to_take_back
from models.rules.battle.record import Ruling
from models.rules.core.notices import Handover
from models.rules.core.rule_set import LARGEST_TEAM
from models.rules.parsing.words import listing
from models.rules.refusal import Refusal
from models.services.exports.document import read_export, require_small_file

_Reason = app_commands.Range[str, 1, LONGEST_NOTE]
_REASON = "Why; it is posted in the channel"
_RULINGS = [
    app_commands.Choice(name=ruling.replace("_", " ").capitalize(), value=ruling.value)
    for ruling in Ruling
]
_HANDOVERS = [
    app_commands.Choice(name=words, value=how.value)
    for how, words in {
        Handover.SUBSTITUTE: "Substitute: a member takes it over",
        Handover.TEAM_MATE: "Team-mate: a member shares it",
        Handover.GUEST: "Guest: somebody off Discord plays it, and a member acts for them",
        Handover.COMPUTER: "Computer: it plays by itself",
        Handover.LATECOMER: "Latecomer: a new nation joins",
        Handover.RETIRE: "Retire: it leaves the game",
    }.items()
]
Choices = list[app_commands.Choice[int]]


@app_commands.allowed_contexts(guilds=True, dms=False)
class Organiser(commands.GroupCog, name="organiser", description="For a campaign's organiser"):
    @app_commands.command()
    async def panel(self, interaction: Interaction) -> None:
        """Who is holding things up, with buttons to get play moving."""
        await reply(interaction, organiser.panel(await _organised(interaction)))

    @app_commands.command()
    @app_commands.describe(when="Friday 19:00, or 2 days, or +24h, or none", reason=_REASON)
    async def deadline(self, interaction: Interaction, when: str, reason: _Reason = "") -> None:
        """Move the deadline of whatever is open now."""
        at = await interaction.client.clock.move_deadline(caller(interaction), None, when, reason)
        await reply(interaction, done(f"The deadline is {moment(at) if at else 'lifted'}."))

    @app_commands.command()
    @app_commands.describe(reason=_REASON)
    async def advance(self, interaction: Interaction, reason: _Reason = "") -> None:
        """Stop waiting: whoever has not answered takes the default. Battles are left alone."""
        late = await interaction.client.clock.advance(caller(interaction), None, reason)
        without = f", without waiting for {listing(late)}" if late else ""
        await reply(interaction, done(f"Play has moved on{without}."))

    @app_commands.command()
    @app_commands.describe(reason=_REASON)
    async def pause(self, interaction: Interaction, reason: _Reason = "") -> None:
        """Stop the clocks. Orders are still taken, but nothing is revealed."""
        await interaction.client.clock.pause(caller(interaction), None, reason)
        await reply(interaction, done("Paused. `/organiser resume` starts the clocks again."))

    @app_commands.command()
    @app_commands.describe(reason=_REASON)
    async def resume(self, interaction: Interaction, reason: _Reason = "") -> None:
        """Start the clocks again after a pause."""
        await interaction.client.clock.resume(caller(interaction), None, reason)
        await reply(interaction, done("Play resumes."))

    @app_commands.command()
    async def tonight(self, interaction: Interaction) -> None:
        """Play at the club: quick decisions among those who are there, until morning."""
        campaign = await _organised(interaction)
        campaign.require(Status.RUNNING)
        expected = await interaction.client.club_nights.expected(campaign)
        await reply(interaction, organiser.who_is_here(campaign, expected))

    @app_commands.command()
    @app_commands.describe(
        battle="Its number",
        result="A forfeit is a loss; a void battle has no winner",
        reason=_REASON,
    )
    @app_commands.choices(result=_RULINGS)
    async def result(
        self, interaction: Interaction, battle: int, result: str, reason: _Reason = ""
    ) -> None:
        """Settle a battle, or correct its result, however long ago it was."""
        rulings, member = interaction.client.rulings, caller(interaction)
        post = done(f"Battle {battle} is settled.")
        if await rulings.settle_or_correct(member, battle, Ruling(result), reason):
            post = making_good.offer(battle, *await rulings.remedy(member, None, battle))
        await reply(interaction, post)

    @result.autocomplete("battle")
    async def _battles(self, interaction: Interaction, typed: str) -> Choices:
        campaign = await campaign_here(interaction)
        if not campaign or not campaign.last_step:
            return []
        entries = await interaction.client.queries.battles(campaign)
        names = {e.battle.number: battles.dated_headline(campaign, e) for e in reversed(entries)}
        return choices(str(typed), names)

    @app_commands.command()
    @app_commands.describe(step="The first step to take back; the last if left out", reason=_REASON)
    async def undo(
        self, interaction: Interaction, step: int | None = None, reason: _Reason = ""
    ) -> None:
        """Take play back to an earlier step. You see a preview first."""
        campaign, moves = await interaction.client.undo.history(caller(interaction), None)
        taken = to_take_back(moves, step)
        await reply(interaction, organiser.undo_preview(campaign, moves, taken, reason))

    @undo.autocomplete("step")
    async def _steps(self, interaction: Interaction, typed: str) -> Choices:
        try:
            campaign, moves = await interaction.client.undo.history(caller(interaction), None)
        except Refusal:
            return []
        names = dict(reversed(organiser.headlines(campaign, moves[1:]).items()))
        return choices(str(typed), names)

    @app_commands.command()
    @app_commands.describe(change="What to change, in words; /help has an example", reason=_REASON)
    async def adjust(self, interaction: Interaction, change: str, reason: _Reason = "") -> None:
        """Do what a house rule calls for, in a rule set that takes adjustments."""
        await interaction.client.rulings.adjust(caller(interaction), change, reason)
        await reply(interaction, done("Adjusted."))

    @app_commands.command()
    @app_commands.describe(
        nation="Whose seat; for a latecomer or a league's guest, a free nation or a new name",
        action="What to do with it",
        member="Who takes the seat, or acts for the guest",
        guest="The name of a player who is not on Discord",
        reason=_REASON,
    )
    @app_commands.choices(action=_HANDOVERS)
    async def seat(
        self,
        interaction: Interaction,
        nation: str,
        action: str,
        member: discord.User | None = None,
        guest: app_commands.Range[str, 1, 32] = "",
        reason: _Reason = "",
    ) -> None:
        """Change who plays a nation, bring in a latecomer, or retire one."""
        player = person(member) if member else None
        order = SeatOrder(nation, Handover(action), player, guest.strip())
        seating = interaction.client.seating
        campaign, seat = await seating.arrange(caller(interaction), None, order, reason)
        await reply(interaction, line_up.arranged(campaign, seat, order.how))

    @seat.autocomplete("nation")
    async def _seats(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        if not (campaign := await campaign_here(interaction)):
            return []
        takes_newcomers = campaign.status is Status.LOBBY or campaign.line_up
        has_free_names = takes_newcomers and not campaign.rule_set.seats.anonymous
        seats = [*campaign.seats, *(campaign.joinable_seats() if has_free_names else ())]
        return suggestions(typed, dict.fromkeys(seats))

    @app_commands.command()
    @app_commands.describe(member="The new organiser", reason=_REASON)
    async def add(
        self, interaction: Interaction, member: discord.User, reason: _Reason = ""
    ) -> None:
        """Make another member an organiser of this campaign."""
        await interaction.client.seating.add_organiser(caller(interaction), person(member), reason)
        await reply(interaction, done(f"{plain(member.display_name)} is now an organiser."))

    @app_commands.command()
    @app_commands.describe(campaign="Which one, if you organise several", reason=_REASON)
    async def move(
        self, interaction: Interaction, campaign: str | None = None, reason: _Reason = ""
    ) -> None:
        """Bring a campaign into this channel from another, even from one that was deleted."""
        await require_permissions(interaction)
        await resolve_threads(interaction, interaction.client.campaign_list)
        moved = await interaction.client.moving.move_here(caller(interaction), campaign, reason)
        await reply(interaction, done(f"{plain(moved.name)} is now played here."))

    @move.autocomplete("campaign")
    async def _own(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        await resolve_threads(interaction, interaction.client.campaign_list)
        return suggestions(typed, await interaction.client.moving.choices(caller(interaction)))

    @app_commands.command(name="import", extras=GENERAL)
    @app_commands.describe(file="The JSON file from /campaign export")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Restore an exported campaign in this channel. You will be its organiser."""
        await require_permissions(interaction)
        require_small_file(file.size)
        await think(interaction)
        export = await asyncio.to_thread(read_export, await file.read())
        present = await _still_in_server(interaction, export.member_ids())
        campaign = await interaction.client.exports.import_campaign(
            caller(interaction), export, present
        )
        words = f"{plain(campaign.given_name)} is restored."
        if crowded := export.crowded_seats():
            words += (
                f" The limit for a team is {LARGEST_TEAM} members, so no more than that are "
                f"invited to {listing(crowded)}, in the order that they joined."
            )
        await reply(interaction, done(words))

    @app_commands.command()
    @app_commands.describe(reason=_REASON)
    async def end(self, interaction: Interaction, reason: _Reason = "") -> None:
        """End the campaign now, with or without a winner. You are asked to confirm."""
        campaign = await _organised(interaction)
        if campaign.status is not Status.LOBBY:
            campaign.require(Status.RUNNING)
        await reply(interaction, confirmations.confirm_end(campaign, reason))

    @app_commands.command()
    @app_commands.describe(reason=_REASON, campaign="One that is over; this channel's if left out")
    async def delete(
        self, interaction: Interaction, reason: _Reason = "", campaign: str | None = None
    ) -> None:
        """Delete a campaign and all its records. You are asked to confirm."""
        await archive.ask_to_delete(interaction, campaign, reason)

    @delete.autocomplete("campaign")
    async def _over(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        fits = partial(archive.may_delete, interaction)
        return await archive.suggestions(interaction, typed, fits)


async def _organised(interaction: Interaction) -> Campaign:
    campaign = await interaction.client.queries.campaign(caller(interaction))
    caller(interaction).require_organiser(campaign)
    return campaign


async def _still_in_server(interaction: Interaction, member_ids: list[int]) -> dict[int, str]:
    """Returns those of an export's members who are in this server, with their names here."""
    assert interaction.guild
    present = {}
    for member_id in member_ids:
        with suppress_codes(*NO_SUCH_MEMBER):
            member = await interaction.guild.fetch_member(member_id)
            if not member.bot:
                present[member_id] = member.display_name
    return present


async def setup(bot: Umpire) -> None:
    await bot.add_cog(Organiser())
