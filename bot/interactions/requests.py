"""The requests that both a slash command and a control can make, such as joining or ordering."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import TypeAlias, TypeVar

import discord
from discord import app_commands

from bot.client import Umpire
from bot.interactions.replies import caller, reply, think
from bot.servers.permissions import require_permissions
from bot.servers.visibility import may_share
from bot.ui.components.controls import MENU_LENGTH, shortened
from bot.ui.components.markup import plain
from bot.ui.components.post import Post, done
from bot.ui.images import photo
from bot.ui.images.render_thread import render
from bot.ui.presenter import Lookup
from bot.ui.registry import presenter
from bot.ui.screens import doubts, looks, panel
from bot.ui.screens.lookups import SCREENS
from models.caller import Caller
from models.campaign import Campaign, WhichCampaign
from models.db.tables import Status
from models.engine.doubtful_orders import DoubtfulOrder
from models.engine.memberships import Person
from models.engine.routing import AmbiguousOrder, Typed
from models.engine.steps import Remark
from models.rules.battle.tabletop_games import tabletop_games
from models.rules.core.rule_set import AnyRuleSet
from models.rules.core.setups import Setup
from models.rules.parsing.words import fold, listing
from models.rules.refusal import Refusal
from models.rules.registry import rule_sets
from models.seat_names import named
from models.services.orders import PrivateView, Receipt

Interaction: TypeAlias = discord.Interaction[Umpire]
Value = TypeVar("Value", str, int)

SHARE = "Show it to the whole channel"


def rule_set_choices() -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=r.title, value=key) for key, r in rule_sets().items()]


def tabletop_choices() -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=g.title, value=g.option) for g in tabletop_games().values()]


def tabletop_key(chosen: str | None) -> str:
    """Gives the key of one of the `tabletop_choices`, or else of the first."""
    return next(key for key, game in tabletop_games().items() if chosen in (None, game.option))


async def look_up(
    interaction: Interaction, screen: str, detail: str = "", campaign_id: int | None = None
) -> list[Post]:
    return (await _look_up(interaction, screen, detail, campaign_id))[1]


async def _look_up(
    interaction: Interaction, screen: str, detail: str, campaign_id: int | None = None
) -> tuple[list[Campaign], list[Post]]:
    """Gives the campaign meant and its screen; or no campaign, and a post that asks which."""
    queries = interaction.client.queries
    try:
        campaign = await queries.campaign(
            caller(interaction), campaign_id, fits=lambda c: _has_screen(c, screen, detail)
        )
    except WhichCampaign as doubt:
        return [], [panel.which_campaign(doubt, screen, fold(detail)[:40])]
    if not (shown := SCREENS.get(screen) or presenter(campaign).screens.get(screen)):
        raise campaign.other_rule_set()
    if caller(interaction).under_old_name(campaign):
        campaign = await interaction.client.seating.note_name(caller(interaction), campaign.id)
    return [campaign], await shown(Lookup(queries, campaign, caller(interaction), detail))


def _has_screen(campaign: Campaign, screen: str, detail: str) -> bool:
    """Whether the campaign's rule set has the screen, or for a panel the kind of decision."""
    if screen == "panel" and detail:
        return detail in campaign.rule_set.questions
    if screen in ("battle", "battles"):
        return campaign.rule_set.battles is not None
    return screen in SCREENS or screen in presenter(campaign).screens


async def show(
    interaction: Interaction, screen: str, detail: object = None, *, share: bool = False
) -> None:
    about, posts = await _look_up(interaction, screen, "" if detail is None else str(detail))
    personal = any(post.personal for post in posts)
    await reply_about(interaction, about, *posts, share=share and not personal)


async def reply_about(
    interaction: Interaction, campaigns: Iterable[Campaign], *posts: Post, share: bool
) -> None:
    """Replies, in public only if asked to and all who read this channel may see the campaigns."""
    if share and (hidden := [c.name for c in campaigns if not may_share(interaction, c)]):
        why = f"🔒 Only you see this, as not everyone here may see {listing(hidden, 'or')}."
        posts[-1].footer, share = f"{posts[-1].footer}\n{why}".strip(), False
    await reply(interaction, *posts, share=share)


def sent_at(interaction: Interaction) -> datetime:
    return interaction.client.discord_clock.on_host(interaction.created_at)


async def order(
    bot: Umpire,
    sender: Caller,
    typed: Typed,
    campaign_id: int | None = None,
    remark: Remark | None = None,
) -> Post:
    """Sends a typed order, and gives its receipt, its draft or a question about it."""
    try:
        taken = await bot.orders.order(sender, typed, campaign_id, remark)
    except AmbiguousOrder as doubt:
        if remark and remark != Remark():
            raise  # a button can't carry the note or the photo
        return await _which_campaign_for(bot, sender, typed, doubt)
    except DoubtfulOrder as doubt:
        return doubts.is_it_an_order(doubt, typed)
    return as_taken(taken, sender)


async def _which_campaign_for(
    bot: Umpire, sender: Caller, typed: Typed, doubt: AmbiguousOrder
) -> Post:
    """Offers the campaigns that would accept the order, or refuses it if none would."""
    refused = {}
    for campaign_id in doubt.readings:
        try:
            await bot.orders.preview(sender, replace(typed, confirmed=True), campaign_id)
        except Refusal as refusal:
            refused[campaign_id] = str(refusal)
    if len(refused) == len(doubt.readings):
        reasons = (f"{r.campaign.name}: {refused[key]}" for key, r in doubt.readings.items())
        raise Refusal("\n\n".join(reasons))
    return panel.which_campaign_for(doubt, typed, sender, refused)


def as_taken(taken: PrivateView | Receipt, sender: Caller) -> Post:
    if isinstance(taken, PrivateView):
        return panel.panel(taken, sender)
    return panel.receipt(taken, sender)


async def give_order(interaction: Interaction, text: str, kind: str) -> None:
    typed = Typed(text, kind, sent_at(interaction))
    await reply(interaction, await order(interaction.client, caller(interaction), typed))


async def change_rules(
    bot: Umpire,
    member: Caller,
    campaign: Campaign,
    settings: str,
    setup: Setup | None = None,
    names: str = "",
) -> Campaign:
    if campaign.status is Status.RUNNING and not (setup or names):
        return await bot.clock.change_times(member, campaign.id, settings)
    setup = setup and campaign.rule_set.sheets.carry_over(campaign.setup, setup)
    return await bot.lobby.change(member, campaign.id, settings, setup, names)


async def join(interaction: Interaction, campaign_id: int | None, seat: str | None) -> None:
    campaign = await interaction.client.lobby.join(caller(interaction), campaign_id, seat)
    own = campaign.seat_of(interaction.user.id)
    if awaited := campaign.seats_awaiting(interaction.user.id):
        when = f"as the next {campaign.rule_set.turn_noun} opens"
        await reply(interaction, done(f"You will play **{awaited[0]}** {when}."))
        return
    does = f"play{' as' * campaign.rule_set.seats.anonymous} **{own}**"
    does += f", with {plain(army)}," if own and (army := campaign.army_of(own)) else ""
    words = (
        f"You {does if own else 'have your part'} in {plain(campaign.name)}. "
        "I will DM you whenever you have something to decide. If your DMs are closed, a "
        "button in this channel does the same."
    )
    post = done(words)
    post.rows = [[looks.button(campaign)]] if own in campaign.seats_shown() else []
    await reply(interaction, post)


async def leave(interaction: Interaction, campaign_id: int | None) -> None:
    campaign = await interaction.client.lobby.leave(caller(interaction), campaign_id)
    words = f"You have left {plain(campaign.name)}."
    retired = campaign.state.retired if campaign.last_step else []
    if campaign.seat_of(interaction.user.id) in retired:
        words += " Your results stand, and `/campaign join` brings you back."
    if guests := [seat for seat in campaign.seats_of(interaction.user.id) if seat not in retired]:
        words += f" You still act for {listing(guests)}; to give that up too, leave again."
    await reply(interaction, done(words))


async def start(interaction: Interaction, campaign_id: int | None) -> None:
    await require_permissions(interaction)
    campaign = await interaction.client.lobby.start(caller(interaction), campaign_id)
    await reply(interaction, done(f"{plain(campaign.name)} has started."))


async def read_photo(interaction: Interaction, url: str, size: int) -> bytes:
    """Fetches and shrinks a photo. That is costly, so its report should be checked first."""
    photo.require_small_upload(size)
    await think(interaction)
    shrink = partial(photo.shrink, await interaction.client.http.get_from_cdn(url))
    return await render(shrink, slow_for="photos")  # one at a time, as each may take 150 MB


def person(user: discord.User | discord.Member) -> Person:
    if user.bot:
        raise Refusal("That is a bot. Choose a person.")
    return Person(user.id, user.display_name)


async def campaign_here(
    interaction: Interaction, rule_set: AnyRuleSet | None = None
) -> Campaign | None:
    """Finds the member's campaign, or None: an autocomplete can't show a refusal."""
    try:
        return await interaction.client.queries.campaign(
            caller(interaction), fits=lambda campaign: campaign.rule_set is rule_set
        )
    except Refusal:
        return None


async def campaigns_of(interaction: Interaction) -> list[Campaign]:
    """Lists the campaigns that may be meant, for a command that also works without one."""
    try:
        return await interaction.client.queries.candidates(caller(interaction))
    except Refusal:
        return []


def suggestions(typed: str, names: Iterable[str]) -> list[app_commands.Choice[str]]:
    return choices(typed, {name: name for name in names})


def choices(typed: str, names: Mapping[Value, str]) -> list[app_commands.Choice[Value]]:
    """Offers an autocomplete the values whose names contain what has been typed."""
    shown = ((value, shortened(named(name))) for value, name in names.items())
    fitting = [(value, name) for value, name in shown if fold(typed) in fold(name)]
    return [app_commands.Choice(name=name, value=value) for value, name in fitting[:MENU_LENGTH]]
