"""`/battle`: reporting a battle, and looking battles up."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Umpire
from bot.look.battles import LONGEST_NOTE
from bot.look.post import done
from bot.look.text import moment, plain
from bot.replies import caller, reply
from bot.requests import SHARE, Interaction, give_order, person, read_photo, show
from models.rules.battle.reporting import CONFIRM, DISPUTE, RESULTS, Confirm, Report
from models.rules.battle.score import read_score
from models.sitting import Remark

_FOR = "Only if you act for a guest or stand in: the nation that this is for"


class Battle(commands.GroupCog, name="battle", description="Battles and their reports"):
    @app_commands.command()
    @app_commands.describe(
        result="How it went for you",
        score="Elements destroyed by each side, G for a general, C for a camp: 4G-2",
        note="A few words for the record",
        photo="A photo of the table",
        nation=_FOR,
    )
    @app_commands.choices(result=[app_commands.Choice(name=r.label, value=r.key) for r in RESULTS])
    async def report(
        self,
        interaction: Interaction,
        result: str,
        score: str = "",
        note: app_commands.Range[str, 1, LONGEST_NOTE] = "",
        photo: discord.Attachment | None = None,
        nation: str = "",
    ) -> None:
        """Report your battle. Your opponent then confirms it."""
        if score:
            read_score(score)  # so that a bad one is refused as a score, not as a report
        picture = await read_photo(interaction, photo.url, photo.size) if photo else None
        await give_order(
            interaction, _for(nation, f"{result} {score}"), Report.kind, Remark(note, picture)
        )

    @app_commands.command()
    @app_commands.describe(nation=_FOR)
    async def confirm(self, interaction: Interaction, nation: str = "") -> None:
        """Agree with your opponent's report. The cards then change hands."""
        await give_order(interaction, _for(nation, CONFIRM), Confirm.kind)

    @app_commands.command()
    @app_commands.describe(nation=_FOR)
    async def dispute(self, interaction: Interaction, nation: str = "") -> None:
        """Disagree with your opponent's report, and ask an organiser to settle it."""
        await give_order(interaction, _for(nation, DISPUTE), Confirm.kind)

    @app_commands.command()
    @app_commands.describe(when="Such as: Thursday 19:00, or 14 March 7pm Europe/London")
    async def schedule(self, interaction: Interaction, when: str) -> None:
        """Record when you and your opponent will meet. You will both be reminded."""
        at = await interaction.client.pacing.schedule(caller(interaction), when)
        await reply(interaction, done(f"Your battle is set for {moment(at)}."))

    @app_commands.command()
    @app_commands.describe(member="Who will fight it", nation="As an organiser: for which nation")
    async def standin(
        self, interaction: Interaction, member: discord.User, nation: str | None = None
    ) -> None:
        """Name any member to fight your battle for you, and to report it."""
        seat = await interaction.client.seating.stand_in(
            caller(interaction), nation, person(member)
        )
        await reply(interaction, done(f"{plain(member.display_name)} stands in for {seat}."))

    @app_commands.command(name="show")
    @app_commands.describe(number="Which battle; your own if left out", share=SHARE)
    async def show_(
        self,
        interaction: Interaction,
        number: app_commands.Range[int, 1, 9999] | None = None,
        share: bool = False,
    ) -> None:
        """A battle's stakes, special circumstances and result."""
        await show(interaction, "battle", number, share=share)

    @app_commands.command(name="list")
    @app_commands.describe(share=SHARE)
    async def list_(self, interaction: Interaction, share: bool = False) -> None:
        """This year's battles, and how each stands."""
        await show(interaction, "battles", share=share)


def _for(nation: str, text: str) -> str:
    return f"for {nation}: {text}" if nation else text


async def setup(bot: Umpire) -> None:
    await bot.add_cog(Battle())
