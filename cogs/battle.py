"""`/battle`: reporting a battle, and looking battles up."""

from dataclasses import replace
from typing import TypeAlias

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Umpire
from bot.interactions.replies import caller, reply
from bot.interactions.requests import (
    SHARE,
    Interaction,
    campaign_here,
    order,
    person,
    read_photo,
    sent_at,
    show,
    suggestions,
)
from bot.ui.components.markup import plain
from bot.ui.components.post import done
from bot.ui.screens import meetings
from models.engine.routing import Typed
from models.engine.steps import LONGEST_NOTE, NO_REMARK, Remark
from models.rules.battle.reporting import CONFIRM, DISPUTE, RESULTS, Confirm, Report
from models.rules.core.decisions import Answer
from models.rules.refusal import Refusal
from models.services.seating import StandIn

Number: TypeAlias = app_commands.Range[int, 1, 9999]

_WHICH = "Only if you have several open: the battle's number"
_FOR = "Only if you act for a guest or stand in: the nation that this is for"
_FOUGHT_BY = "Only in a team: who fought it, if not its captain or a stand-in"
_STANDS_IN = {
    StandIn.FOR_ONE_BATTLE: "{} stands in for {}.",
    StandIn.IN_ADVANCE: "{} stands in for {} from the next reveal, whenever it has no player "
    "there. To end that, send the same command again.",
    StandIn.WITHDRAWN: "{} no longer stands in for {}.",
}


class Battle(commands.GroupCog, name="battle", description="Battles and their reports"):
    @app_commands.command()
    @app_commands.describe(
        result="How it went for you",
        score="If your game is scored. Your battle's prompt has an example",
        note="A few words for the record",
        photo="A photo of the table",
        losses="If your game counts losses instead: lost …; killed …",
        battle=_WHICH,
        opponent="In a league: whom you played, if it was not your earliest open game",
        nation=_FOR,
        fought_by=_FOUGHT_BY,
    )
    @app_commands.choices(result=[app_commands.Choice(name=r.label, value=r.key) for r in RESULTS])
    async def report(
        self,
        interaction: Interaction,
        result: str,
        score: str = "",
        note: app_commands.Range[str, 1, LONGEST_NOTE] = "",
        photo: discord.Attachment | None = None,
        losses: str = "",
        battle: Number | None = None,
        opponent: str = "",
        nation: str = "",
        fought_by: discord.User | None = None,
    ) -> None:
        """Report your battle. Your opponent then confirms it."""
        answer = Answer(picks=(result,), score=score.strip(), losses=losses.strip())
        remark = Remark(note, fought_by=fought_by.id if fought_by else None)
        await _send(interaction, Report.kind, answer, nation, battle, remark, photo, opponent)

    @report.autocomplete("opponent")
    async def _seats(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        campaign = await campaign_here(interaction)
        own = campaign and campaign.seat_of(interaction.user.id)
        seats = campaign.by_name(campaign.seats) if campaign else []
        return suggestions(typed, (seat for seat in seats if seat != own))

    @app_commands.command()
    @app_commands.describe(battle=_WHICH, nation=_FOR, fought_by=_FOUGHT_BY)
    async def confirm(
        self,
        interaction: Interaction,
        battle: Number | None = None,
        nation: str = "",
        fought_by: discord.User | None = None,
    ) -> None:
        """Agree with your opponent's report. It then takes effect."""
        remark = Remark(fought_by=fought_by.id if fought_by else None)
        await _send(interaction, Confirm.kind, Answer((CONFIRM,)), nation, battle, remark)

    @app_commands.command()
    @app_commands.describe(battle=_WHICH, nation=_FOR)
    async def dispute(
        self, interaction: Interaction, battle: Number | None = None, nation: str = ""
    ) -> None:
        """Disagree with your opponent's report, and ask an organiser to settle it."""
        await _send(interaction, Confirm.kind, Answer((DISPUTE,)), nation, battle)

    @app_commands.command()
    @app_commands.describe(
        when="Such as: next club night, Thursday 19:00, or 14 March 7pm Europe/London",
        battle="Its number, if you have several open, or are an organiser arranging another's",
    )
    async def schedule(
        self, interaction: Interaction, when: str, battle: Number | None = None
    ) -> None:
        """Record when you and your opponent will meet, or propose another time."""
        await _require_battles(interaction)
        own = await interaction.client.meetings.schedule(caller(interaction), when, battle)
        await reply(interaction, meetings.receipt(*own))

    @app_commands.command()
    @app_commands.describe(
        member="Who will fight it", nation="For which nation, if it is not your own", battle=_WHICH
    )
    async def standin(
        self,
        interaction: Interaction,
        member: discord.User,
        nation: str | None = None,
        battle: Number | None = None,
    ) -> None:
        """Name a team-mate, or any member, to fight your battle and to report it."""
        await _require_battles(interaction)
        seat, named = await interaction.client.seating.stand_in(
            caller(interaction), nation, person(member), battle
        )
        await reply(interaction, done(_STANDS_IN[named].format(plain(member.display_name), seat)))

    @app_commands.command(name="show")
    @app_commands.describe(number="Which battle; your own if left out", share=SHARE)
    async def show_(
        self, interaction: Interaction, number: Number | None = None, share: bool = False
    ) -> None:
        """A battle's briefing, and how it stands."""
        await show(interaction, "battle", number, share=share)

    @app_commands.command(name="list")
    @app_commands.describe(share=SHARE)
    async def list_(self, interaction: Interaction, share: bool = False) -> None:
        """This year's battles, and how each stands."""
        await show(interaction, "battles", share=share)


async def _require_battles(interaction: Interaction) -> None:
    campaigns = await interaction.client.queries.candidates(caller(interaction))
    if campaigns and not any(campaign.rule_set.battles for campaign in campaigns):
        campaigns[0].rule_set.require_battles()


async def _send(
    interaction: Interaction,
    kind: str,
    answer: Answer,
    seat: str,
    battle: int | None,
    remark: Remark = NO_REMARK,
    photo: discord.Attachment | None = None,
    opponent: str = "",
) -> None:
    if answer.score and answer.losses:
        raise Refusal("A battle has a score or losses, never both. Leave one of them out.")
    typed = Typed(
        answer.score or answer.losses,
        kind,
        sent_at(interaction),
        answer=answer,
        seat=seat,
        battle=battle,
        opponent=opponent,
    )
    bot, member, picture = interaction.client, caller(interaction), None
    if photo:
        await bot.orders.check_order(member, typed)
        picture = await read_photo(interaction, photo.url, photo.size)
    post = await order(bot, member, typed, remark=replace(remark, photo=picture))
    await reply(interaction, post)


async def setup(bot: Umpire) -> None:
    await bot.add_cog(Battle())
