"""`/battle`: reporting a battle, and looking battles up."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Umpire
from bot.look.battles import LONGEST_NOTE
from bot.requests import SHARE, Interaction, give_order, read_photo, show
from models.rules.battle.reporting import CONFIRM, DISPUTE, RESULTS, Confirm, Report
from models.rules.battle.score import read_score
from models.sitting import Remark


class Battle(commands.GroupCog, name="battle", description="Battles and their reports"):
    @app_commands.command()
    @app_commands.describe(
        result="How it went for you",
        score="Elements destroyed by each side, G for a general, C for a camp: 4G-2",
        note="A few words for the record",
        photo="A photo of the table",
    )
    @app_commands.choices(result=[app_commands.Choice(name=r.label, value=r.key) for r in RESULTS])
    async def report(
        self,
        interaction: Interaction,
        result: str,
        score: str = "",
        note: app_commands.Range[str, 1, LONGEST_NOTE] = "",
        photo: discord.Attachment | None = None,
    ) -> None:
        """Report your battle. Your opponent then confirms it."""
        if score:
            read_score(score)  # so that a bad one is refused as a score, not as a report
        picture = await read_photo(interaction, photo.url, photo.size) if photo else None
        await give_order(interaction, f"{result} {score}", Report.kind, Remark(note, picture))

    @app_commands.command()
    async def confirm(self, interaction: Interaction) -> None:
        """Agree with your opponent's report. The cards then change hands."""
        await give_order(interaction, CONFIRM, Confirm.kind)

    @app_commands.command()
    async def dispute(self, interaction: Interaction) -> None:
        """Disagree with your opponent's report, and ask an organiser to settle it."""
        await give_order(interaction, DISPUTE, Confirm.kind)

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


async def setup(bot: Umpire) -> None:
    await bot.add_cog(Battle())
