"""`/organiser rules`, `announce` and `award`: what a club adds to a campaign."""

from discord import app_commands

from bot.client import Umpire
from bot.interactions.click import Click
from bot.interactions.replies import caller, open_form, reply
from bot.interactions.requests import Interaction, campaign_here, suggestions
from bot.ui.components.controls import Verb
from bot.ui.components.forms import refilled, refused_form
from bot.ui.components.post import done
from bot.ui.screens import club
from models.caller import Caller
from models.campaign import Campaign
from models.db.tables import Status
from models.rules.core.awards import LONGEST_REASON, MOST_POINTS
from models.rules.core.notices import LONGEST_ANNOUNCEMENT
from models.rules.refusal import Refusal

_POSTED = "Posted, and kept in the history."


@app_commands.command()
async def rules(interaction: Interaction) -> None:
    """Write the club's own rules, which players read in /rules."""
    campaign = await interaction.client.queries.campaign(caller(interaction))
    caller(interaction).require_organiser(campaign)
    if campaign.status is not Status.LOBBY:
        campaign.require(Status.RUNNING)
    await open_form(interaction, club.rules_form(campaign))


@app_commands.command()
@app_commands.describe(text="What to say; leave it out for a form that takes several lines")
async def announce(
    interaction: Interaction, text: app_commands.Range[str, 1, LONGEST_ANNOUNCEMENT] = ""
) -> None:
    """Post news or an event. It stays in the history and the chronicle."""
    member = caller(interaction)
    if text:
        await interaction.client.club.announce(member, None, text)
        await reply(interaction, done(_POSTED))
    else:
        await _open_announcement(
            interaction, member, await interaction.client.queries.campaign(member)
        )


@app_commands.command()
@app_commands.describe(
    nation="Who gets them",
    points="How many; with a minus sign, they are taken away",
    reason="Why; it stays in the history",
)
async def award(
    interaction: Interaction,
    nation: str,
    points: app_commands.Range[int, -MOST_POINTS, MOST_POINTS],
    reason: app_commands.Range[str, 1, LONGEST_REASON],
) -> None:
    """Add points to a score, in a game that keeps one. They count for victory."""
    seat = await interaction.client.club.award(caller(interaction), nation, points, reason)
    await reply(interaction, done(f"{points:+} for {seat}. `/organiser undo` takes it back."))


@award.autocomplete("nation")
async def _playing(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    campaign = await campaign_here(interaction)
    can_award = campaign and campaign.last_step and campaign.rule_set.awards
    return suggestions(typed, campaign.state.playing() if campaign and can_award else ())


async def _open_announcement(
    interaction: Interaction, member: Caller, campaign: Campaign, held: str = ""
) -> None:
    member.require_organiser(campaign)
    campaign.require(Status.RUNNING)
    await open_form(interaction, refilled(club.announcement_form(campaign), held))


async def _clicked(click: Click) -> None:
    if click.args[0] in (club.WRITTEN, club.ANNOUNCED):
        await _submit(click)
        return
    campaign, member = await click.campaign(), click.caller
    is_open_here = campaign.status is not Status.ENDED and campaign.channel_id == member.channel_id
    if click.args[0] == club.ANNOUNCE:
        await _open_announcement(click.interaction, member, campaign, click.held_text)
    elif is_open_here and member.organises(campaign):
        await open_form(click.interaction, refilled(club.rules_form(campaign), click.held_text))
    else:
        await reply(click.interaction, club.rules_post(campaign))


async def _submit(click: Click) -> None:
    # An undo while the form was open changes nothing that the text depends on.
    member, text = caller(click.interaction), click.form[club.TEXT]
    campaign = await click.bot.queries.campaign(member, click.campaign_id)
    is_news = click.args[0] == club.ANNOUNCED
    try:
        if is_news:
            await click.bot.club.announce(member, campaign.id, text)
            post = done(_POSTED)
        else:
            kept = (await click.bot.club.write_rules(member, campaign.id, text)).club_rules
            post = done("Saved. `/rules` shows them." if kept else "There are no club rules.")
    except Refusal as refusal:
        opener = club.control(campaign, club.ANNOUNCE if is_news else club.RULES)
        post = refused_form(refusal, click.form, opener)
    await reply(click.interaction, post)


async def setup(bot: Umpire) -> None:
    group = bot.tree.get_command("organiser")  # cogs are loaded in the order of their names
    assert isinstance(group, app_commands.Group)
    group.add_command(rules)
    group.add_command(announce)
    group.add_command(award)
    bot.add_click_handlers({Verb.CLUB: _clicked})
