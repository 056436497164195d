"""Turns each message of the outbox into posts, at the time that it is sent."""

from collections.abc import Sequence
from dataclasses import replace

from bot.ui.components import proofs
from bot.ui.components.markup import plain
from bot.ui.components.post import TO_FORWARD, Post
from bot.ui.news import (
    club,  # noqa: F401 - it registers its wordings
    corrections,  # noqa: F401 - it registers its wordings
    narration,
    notices,  # noqa: F401 - it registers its wordings
    reports,
)
from bot.ui.registry import presenter
from bot.ui.screens import (
    battles,
    delivery_problems,
    ending,
    guests,
    guides,
    organiser,
    talk,
    withdrawn,
)
from bot.ui.screens.board import board
from bot.ui.screens.consent import ask_for_consent, dms_closed
from bot.ui.screens.lobby import lobby
from bot.ui.screens.offers import call_to_accept
from bot.ui.screens.panel import panel
from models.caller import Caller
from models.campaign import Campaign
from models.db.tables.delivery import MessageKind, Obstacle, OutboxRow
from models.roster import Role
from models.rules.core.decisions import Decision
from models.rules.parsing.words import fold
from models.services.queries import Queries

_FOR_ORGANISERS = (
    MessageKind.NEEDS_PLAYER,
    MessageKind.STILL_PAUSED,
    MessageKind.OVERDUE,
    MessageKind.REFERRAL,
)


async def render(item: OutboxRow, campaign: Campaign, queries: Queries) -> list[Post]:
    """Builds a message's posts: none, if later events have made the message pointless."""
    match item.kind:
        case MessageKind.NEWS:
            return await _news(item, campaign, queries)
        case MessageKind.LOBBY:
            return [lobby(campaign)]
        case MessageKind.BOARD | MessageKind.NEW_BOARD:
            return [board(campaign)]
        case MessageKind.ENDING:
            return await ending.for_the_channel(campaign, queries)
        case MessageKind.TALLY:
            return await _tally(item, campaign, queries)
        case kind if kind in _FOR_ORGANISERS:
            return _to_the_organisers(item, campaign)
        case MessageKind.BLOCKED:
            return [delivery_problems.blocked(campaign, Obstacle(item.topic or ""), item.address)]
        case kind if kind in talk.TO_OTHERS:
            return talk.to_others(item, campaign)
        case MessageKind.MOVED:
            is_back = item.address == campaign.channel_id
            return [] if is_back else [delivery_problems.moved_notice(campaign)]
    return await _to_a_player(item, campaign, queries)


async def _to_a_player(item: OutboxRow, campaign: Campaign, queries: Queries) -> list[Post]:
    member_id, owed = item.member_id or 0, campaign.owed()
    own = [d for d in campaign.open_to(member_id) if d.address == item.topic and d in owed]
    if item.kind is MessageKind.FORWARD:
        events = await queries.events_in(campaign, item.step or 0)
        return [guests.to_forward(campaign, presenter(campaign).news_for_guests(campaign, events))]
    if item.kind is MessageKind.REMINDER:
        reader = Caller(member_id, "")
        return guides.reminder(await queries.live(reader), reader)
    if item.kind is MessageKind.RESUMED:
        return guides.resumed(campaign, Caller(member_id, ""))
    if item.kind is MessageKind.CONSENT:
        return ask_for_consent(campaign, member_id)
    if item.kind is MessageKind.OFFERS:
        return [call_to_accept(campaign)] if campaign.offers else []
    if item.kind is MessageKind.WITHDRAWN:
        order = (await queries.withdrawn(campaign, member_id)).get(item.topic or "")
        # The prompt for a decision that is owed shows it.
        return [withdrawn.notice(campaign, order, member_id)] if order and not own else []
    if item.kind is MessageKind.DMS_CLOSED:
        return [dms_closed(campaign, decision, member_id) for decision in own]
    if item.kind is MessageKind.HAS_LEFT:
        return [delivery_problems.has_left(campaign, decision, member_id) for decision in own]
    if item.kind is MessageKind.SHUT_OUT:
        return [delivery_problems.shut_out(campaign, decision, member_id) for decision in own]
    return await _prompts(campaign, own, Caller(member_id, ""), queries)


async def _prompts(
    campaign: Campaign, decisions: Sequence[Decision], reader: Caller, queries: Queries
) -> list[Post]:
    posts, member_id = [], reader.member_id
    for decision in decisions:
        view = await queries.private_view(campaign, decision, member_id)
        if campaign.is_for_guest_of(decision, member_id):
            posts += guests.prompt(view, reader)
        else:
            posts.append(panel(view, reader))
    if posts and (others := await queries.other_names(campaign, reader)):
        post, has_namesake = posts[-1], fold(campaign.name) in map(fold, others)
        if not post.body.startswith(TO_FORWARD):
            post.lines.insert(0, _origin(campaign, has_namesake))
            if has_namesake:
                post.footer = "Reply to this message, and I won't ask which you mean."
        elif has_namesake:
            post.lines += ["", _origin(campaign, has_namesake)]
    return posts


def _origin(campaign: Campaign, has_namesake: bool) -> str:
    """Names a prompt's channel and organiser, as anybody can give a campaign any name."""
    organisers = [plain(m.name) for m in campaign.memberships if m.role is Role.ORGANISER]
    where = f"<#{campaign.channel_id}>" + "".join(f", run by {name}" for name in organisers[:1])
    if has_namesake:
        return f"⚠️ You are in another campaign of this name. This one is in {where}."
    return f"From {where}."


def _to_the_organisers(item: OutboxRow, campaign: Campaign) -> list[Post]:
    if item.kind is MessageKind.NEEDS_PLAYER:
        return organiser.needs_player(campaign, item.topic or "")
    if item.kind is MessageKind.STILL_PAUSED:
        return organiser.still_paused(campaign)
    asked = [decision for decision in campaign.decisions if decision.topic == item.topic]
    if asked and asked[0].battle:
        battle = campaign.state.battles[asked[0].battle]
        return [reports.overdue(campaign, battle, by_dm=item.kind.by_dm)]
    owed = [decision for decision in asked if decision in campaign.owed()]
    return [organiser.overdue(campaign, owed, by_dm=item.kind.by_dm)] if owed else []


async def _tally(item: OutboxRow, campaign: Campaign, queries: Queries) -> list[Post]:
    for battle in campaign.state.battles.values() if campaign.decisions else ():
        if battle.post_topic == item.topic and not battle.result:
            entry = await queries.battle(campaign, battle.number)
            assert entry
            return [await battles.as_it_stands(campaign, queries, entry)]
    return []


async def _news(item: OutboxRow, campaign: Campaign, queries: Queries) -> list[Post]:
    first = item.step or 0
    last = item.last_step or first
    events = await queries.events_in(campaign, first, last)
    posts = await presenter(campaign).news(campaign, events, (first, last), queries)
    remarks = await queries.remarks_on_step(campaign, first)
    if not posts and not remarks:
        return []  # the board shows it
    posts = posts or [Post()]
    narration.add_remarks(posts[0], remarks)
    if first == 1:
        posts[0].footer = proofs.of_dice(campaign.commitment, campaign.salt)
    if campaign.state.over and last == campaign.last_step and posts[1:]:
        # The last orders' proof goes above the winner's name, not below it.
        posts[-2].footer = f"{posts[-2].footer}\n{posts[-1].footer}".strip()
        posts[-1].footer = ""
    open_topics = {None, *campaign.open_topics()}
    return [
        post if post.topic in open_topics else replace(post, rows=[], topic=None) for post in posts
    ]
