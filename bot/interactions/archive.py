"""Lists, exports and deletes a server's campaigns, including those that are finished."""

from collections.abc import Callable

from discord import app_commands

from bot.interactions.replies import caller, reply, think, update
from bot.interactions.requests import Interaction, reply_about
from bot.servers.visibility import may_share, resolve_threads
from bot.ui.chronicle.page import chronicle
from bot.ui.components.controls import MENU_LENGTH, Verb
from bot.ui.components.markup import plain
from bot.ui.components.post import Attachment, Post, done
from bot.ui.screens import campaigns, organiser
from models.campaign import Campaign
from models.rules.parsing.words import fold
from models.services.campaign_list import Entry, by_label, named
from models.services.exports.document import write_export


async def campaign_list(interaction: Interaction, page: int = 0, *, share: bool = False) -> Post:
    """Lists the server's campaigns; if it is to be shared, only those that all here may see."""
    member = caller(interaction)
    shown = [e for e in await _entries(interaction) if not share or may_share(interaction, e)]
    ids = {entry.id for entry in shown}
    live = [c for c in await interaction.client.queries.live(member) if c.id in ids]
    return campaigns.campaign_list(live, by_label(shown), member, page)


async def suggestions(
    interaction: Interaction, typed: str, fits: Callable[[Entry], bool]
) -> list[app_commands.Choice[str]]:
    choices = [
        app_commands.Choice(name=f"{label} · opened {entry.created_at:%d %b %Y}", value=label)
        for label, entry in by_label(await _entries(interaction)).items()
        if fits(entry) and fold(typed) in fold(label)
    ]
    return choices[:MENU_LENGTH]


async def export(interaction: Interaction, name: str | None, *, share: bool) -> None:
    """Exports the campaign named, or else the last that has been played in this channel."""
    await think(interaction)
    entries = by_label(await _entries(interaction))
    here = {label: e for label, e in _in_this_channel(interaction, entries).items() if e.played}
    meant = named(name, entries) if name else max(here.values(), key=_recency, default=None)
    campaign, posts = await exported(interaction, meant.id if meant else None)
    if share and may_share(interaction, campaign):
        # The first answer is private, whatever it holds, as a refusal has to be.
        await reply(interaction, done("Here it is, for the channel."))
    elif not name:
        earlier = {label: entry for label, entry in here.items() if entry != meant}
        campaigns.offer_earlier(posts[-1], earlier, Verb.EXPORT)
    await reply_about(interaction, [campaign], *posts, share=share)


async def exported(
    interaction: Interaction, campaign_id: int | None
) -> tuple[Campaign, list[Post]]:
    bot = interaction.client
    campaign, record = await bot.exports.export(caller(interaction), campaign_id)
    page, name = await chronicle(campaign, bot.queries), fold(campaign.name).replace(" ", "-")
    stem = name.encode("ascii", "ignore").decode().strip("-") or "campaign"
    chronicle_file = Attachment(f"{stem}.html", lambda: page)
    record_file = Attachment(f"{stem}.json", lambda: write_export(record))
    uses = "`umpire verify` checks it, and `/organiser import` restores it."
    return campaign, [
        Post("The chronicle", ["Open it in a browser."], campaign.name, attachment=chronicle_file),
        Post("The record", [uses], campaign.name, attachment=record_file),
    ]


async def ask_to_delete(interaction: Interaction, name: str | None, reason: str) -> None:
    """Asks to confirm deleting the campaign named, or else this channel's latest."""
    member, entries = caller(interaction), by_label(await _entries(interaction))
    here = _in_this_channel(interaction, entries)
    own = {label: entry for label, entry in here.items() if may_delete(interaction, entry)}
    meant = named(name, entries) if name else max(own.values(), key=_recency, default=None)
    campaign = await interaction.client.queries.campaign(member, meant.id if meant else None)
    member.require_right_to_delete(campaign)
    post = organiser.confirm_delete(campaign, reason)
    if not name:
        earlier = {label: entry for label, entry in own.items() if entry != meant}
        campaigns.offer_earlier(post, earlier, Verb.POWER, "delete")
    await reply(interaction, post)


async def delete(interaction: Interaction, campaign_id: int, reason: str) -> None:
    member = caller(interaction)
    campaign = await interaction.client.rulings.delete(member, campaign_id)
    await interaction.client.club_nights.refresh(campaign.guild_id)
    await update(interaction, done(f"{plain(campaign.name)} is deleted."))
    if may_share(interaction, campaign):  # there is no outbox left to tell the channel
        why = f": “{plain(reason)}”" if reason else "."
        words = f"🗑️ {plain(campaign.name)} was deleted by {plain(member.name)}, as organiser{why}"
        await reply(interaction, Post(lines=[words]), share=True)


def may_delete(interaction: Interaction, entry: Entry) -> bool:
    member = caller(interaction)
    within_reach = not entry.live or entry.channel_id == member.channel_id
    return within_reach and (entry.organises or member.manages_server)


async def _entries(interaction: Interaction) -> list[Entry]:
    await resolve_threads(interaction, interaction.client.campaign_list)
    return await interaction.client.campaign_list.entries(caller(interaction))


def _in_this_channel(interaction: Interaction, entries: dict[str, Entry]) -> dict[str, Entry]:
    return {label: e for label, e in entries.items() if e.channel_id == interaction.channel_id}


def _recency(entry: Entry) -> tuple[bool, int]:
    """Sorts campaigns by age, but a live one as newest: it may have moved in after others ended."""
    return entry.live, entry.id
