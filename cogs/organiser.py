"""`/organiser`: an organiser's powers. Each use is posted in the channel."""

from discord import ButtonStyle, app_commands
from discord.ext import commands

from bot.client import Umpire
from bot.look import battles
from bot.look.controls import Control, Verb
from bot.look.post import Post, Tone, done
from bot.look.text import plain
from bot.replies import caller, reply
from bot.requests import Interaction, campaign_here
from models.rules.battle.record import Ruling
from models.rules.battle.reporting import undecided
from models.rules.words import fold, listing
from models.tables import Status

_Reason = app_commands.Range[str, 1, battles.LONGEST_NOTE]
_REASON = "Why; it is posted in the channel"
_RULINGS = [
    app_commands.Choice(name=ruling.replace("_", " ").capitalize(), value=ruling.value)
    for ruling in Ruling
]


@app_commands.allowed_contexts(guilds=True)
class Organiser(commands.GroupCog, name="organiser", description="For a campaign's organiser"):
    @app_commands.command()
    @app_commands.describe(battle="Its number", result="A forfeit is a loss", reason=_REASON)
    @app_commands.choices(result=_RULINGS)
    async def result(
        self, interaction: Interaction, battle: int, result: str, reason: _Reason = ""
    ) -> None:
        """Settle a disputed or unreported battle, or record a forfeit."""
        referee = interaction.client.referee
        await referee.settle(caller(interaction), None, battle, Ruling(result), reason)
        await reply(interaction, done(f"Battle {battle} is settled."))

    @result.autocomplete("battle")
    async def _battles(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[int]]:
        campaign = await campaign_here(interaction)
        running = campaign and campaign.status is Status.RUNNING
        return [
            app_commands.Choice(name=battles.headline(battle), value=battle.number)
            for battle in (undecided(campaign.state) if campaign and running else ())
            if fold(str(typed)) in fold(battles.headline(battle))
        ]

    @app_commands.command()
    @app_commands.describe(reason=_REASON)
    async def advance(self, interaction: Interaction, reason: _Reason = "") -> None:
        """Stop waiting: whoever has not answered takes the default. Battles are left alone."""
        late = await interaction.client.referee.advance(caller(interaction), reason)
        await reply(
            interaction, done(f"Play has moved on without {listing(d.seat for d in late)}.")
        )

    @app_commands.command()
    async def end(self, interaction: Interaction) -> None:
        """End the campaign now, with no winner. You are asked to confirm."""
        campaign = await interaction.client.records.campaign(caller(interaction))
        campaign.require_organiser(caller(interaction))
        if campaign.status is not Status.LOBBY:
            campaign.require(Status.RUNNING)
        button = Control.of(Verb.END, campaign.id).button("End the campaign", ButtonStyle.danger)
        warning = "This can't be undone. Its history stays, and the channel is free for another."
        await reply(
            interaction,
            Post(f"End {plain(campaign.name)}?", [warning], Tone.ASKING, rows=[[button]]),
        )


async def setup(bot: Umpire) -> None:
    await bot.add_cog(Organiser())
