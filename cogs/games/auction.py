"""`/auction`: the commands of the Equality in Arms auction."""

from dataclasses import replace
from typing import TypeAlias

from discord import app_commands
from discord.ext import commands

from bot.client import Umpire
from bot.interactions.click import Click
from bot.interactions.replies import caller, open_form, reply, update
from bot.interactions.requests import SHARE, Interaction, show, suggestions
from bot.ui.components.controls import Control
from bot.ui.components.forms import refilled, refused_form
from bot.ui.components.post import Post
from bot.ui.games.auction import VERB, AuctionCampaign, figures_form, whole_table
from bot.ui.games.auction.presenter import ALL_BACK, BIDDING
from bot.ui.screens import lobby
from bot.ui.screens.panel import receipt
from cogs.games import answer, playing
from models.answering import require_decision
from models.caller import Caller
from models.campaign import Campaign
from models.db.tables import Status
from models.rules.games.auction import figures
from models.rules.games.auction.bidding import Bids
from models.rules.games.auction.choices import Choose, pool_of
from models.rules.games.auction.plan.question import Instructions
from models.rules.games.auction.rule_set import RULE_SET
from models.rules.games.auction.taking_back import TakeBack
from models.rules.refusal import Refusal

Suggestions: TypeAlias = list[app_commands.Choice[str]]


class Auction(commands.GroupCog, name="auction", description="The Equality in Arms auction"):
    @app_commands.command()
    @app_commands.describe(points="Such as: 10 on leaders, 5 on home. Leave it out to use menus")
    async def bid(self, interaction: Interaction, points: str | None = None) -> None:
        """Add points from your hand to any boxes."""
        await answer(interaction, Bids.kind, points)

    @app_commands.command(name="pass")
    @app_commands.describe(until_outbid="Go on passing for me until somebody outbids me")
    async def pass_(self, interaction: Interaction, until_outbid: bool = False) -> None:
        """Make no bid this turn."""
        if until_outbid:
            await answer(interaction, Instructions.kind, "pass until outbid")
        else:
            await answer(interaction, Bids.kind, "pass")

    @app_commands.command()
    @app_commands.describe(
        box="The box to stay ahead in, such as Leaders. Leave both out to see your limits",
        points="The most to have there; 0 ends the limit",
    )
    async def limit(
        self, interaction: Interaction, box: str | None = None, points: int | None = None
    ) -> None:
        """Have me keep you ahead in a box, as cheaply as I can. Nobody else sees it."""
        words = f"{box or ''} {'' if points is None else points}".strip()
        await answer(interaction, Instructions.kind, f"limit {words}" if words else None)

    @app_commands.command()
    @app_commands.describe(instructions="Such as: always take back; rank Leaders: France, Russia")
    async def plan(self, interaction: Interaction, instructions: str | None = None) -> None:
        """See or add to your private instructions: limits, passes, take-backs and choices."""
        await answer(interaction, Instructions.kind, instructions)

    @app_commands.command()
    @app_commands.describe(points="Such as: all, or 5 from leaders. Leave it out to use menus")
    async def back(self, interaction: Interaction, points: str | None = None) -> None:
        """Take points back from a box that somebody else has just won."""
        campaign = await playing(interaction, RULE_SET)
        if campaign and campaign.last_step and campaign.state.sealed:
            raise Refusal(
                "In sealed bidding that is part of your bid: /auction bid points:take back 5 "
                "from leaders, 3 on guards."
            )
        await answer(interaction, TakeBack.kind, f"take back {points}" if points else None)

    @app_commands.command()
    @app_commands.describe(choice="Such as: France for Leaders. Leave it out to see the options")
    async def choose(self, interaction: Interaction, choice: str | None = None) -> None:
        """Choose the prize for a place that you have won."""
        await answer(interaction, Choose.kind, choice)

    @app_commands.command()
    @app_commands.describe(colour="Whose next turn to foresee; yours if left out", share=SHARE)
    async def sheet(
        self, interaction: Interaction, colour: str | None = None, share: bool = False
    ) -> None:
        """All the bids, places and hands, and what you win next if nothing changes."""
        await show(interaction, "sheet", colour, share=share)

    @app_commands.command()
    @app_commands.describe(colour="Whose, or the whole table; yours if left out", share=SHARE)
    async def power(
        self, interaction: Interaction, colour: str | None = None, share: bool = False
    ) -> None:
        """A power as it has been won, corps by corps, with a page to print."""
        await show(interaction, "power", colour, share=share)

    @app_commands.command(name="figures")
    async def figures_(self, interaction: Interaction) -> None:
        """Organisers: enter the board game's marker counts, and the victory target."""
        member = caller(interaction)
        await _open_form(interaction, member, await interaction.client.queries.campaign(member))

    @limit.autocomplete("box")
    async def _boxes(self, interaction: Interaction, typed: str) -> Suggestions:
        if not (campaign := await playing(interaction, RULE_SET)) or not campaign.last_step:
            return []
        return suggestions(typed, campaign.state.open_boxes(campaign.seat_of(interaction.user.id)))

    @choose.autocomplete("choice")
    async def _options(self, interaction: Interaction, typed: str) -> Suggestions:
        if not (campaign := await playing(interaction, RULE_SET)):
            return []
        own = (d for d in campaign.open_to(interaction.user.id) if d.kind == Choose.kind)
        return suggestions(
            typed, (f"{o.label} for {pool_of(campaign.state, d)}" for d in own for o in d.options)
        )

    @sheet.autocomplete("colour")
    async def _colours(self, interaction: Interaction, typed: str) -> Suggestions:
        campaign = await playing(interaction, RULE_SET)
        return suggestions(typed, campaign.seats if campaign else ())

    @power.autocomplete("colour")
    async def _powers(self, interaction: Interaction, typed: str) -> Suggestions:
        campaign = await playing(interaction, RULE_SET)
        return suggestions(typed, [*campaign.seats, whole_table.TITLE] if campaign else ())


async def _clicked(click: Click) -> None:
    campaign, (what, *address) = await click.campaign(), click.args
    if what == BIDDING:
        await reply(click.interaction, lobby.settings_for(campaign, click.caller, BIDDING))
    elif what == ALL_BACK:
        await _take_all_back(click, campaign, *address)
    elif what == figures_form.OPEN:
        await _open_form(click.interaction, click.caller, campaign, click.held_text)
    else:
        await _submit_form(click, campaign.of(RULE_SET))


async def _take_all_back(click: Click, campaign: Campaign, address: str) -> None:
    decision = require_decision(campaign, click.caller.member_id, address)
    all_back = campaign.rule_set.parse(campaign.state, decision, "take all back")
    taken = await click.bot.orders.answer(click.caller, campaign.id, address, all_back)
    await update(click.interaction, receipt(taken, click.caller))


async def _open_form(
    interaction: Interaction, member: Caller, campaign: Campaign, held: str = ""
) -> None:
    member.require_organiser(campaign)
    if not campaign.last_step:
        campaign.require(Status.LOBBY)
    await open_form(interaction, refilled(figures_form.form(campaign.of(RULE_SET)), held))


async def _submit_form(click: Click, campaign: AuctionCampaign) -> None:
    source, text = figures_form.figures_source(campaign), figures_form.as_typed(click.form)
    try:
        entered = figures.amended(source.catalogue, source.figures, text)
        if campaign.last_step:
            await click.bot.rulings.adjust(click.caller, text, campaign_id=campaign.id)
        else:
            setup = replace(campaign.setup, figures=entered)
            await click.bot.lobby.change(click.caller, campaign.id, "", setup)
    except Refusal as refusal:
        opener = Control.of(VERB, campaign, figures_form.OPEN)
        await reply(click.interaction, refused_form(refusal, click.form, opener))
        return
    lines = figures_form.in_words(source.catalogue, entered)
    await reply(click.interaction, Post("✅ Saved", lines, campaign=campaign.name))


async def setup(bot: Umpire) -> None:
    bot.add_click_handlers({VERB: _clicked})
    await bot.add_cog(Auction())
