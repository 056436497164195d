"""Finds and loads campaigns, in three queries however many there are."""

import logging
from collections import defaultdict
from collections.abc import Callable
from datetime import datetime
from typing import Any, TypeAlias

from sqlalchemy import ColumnElement, Select, bindparam, exists, or_, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm.attributes import set_committed_value

from models import seat_names
from models.caller import Caller
from models.campaign import Campaign, WhichCampaign
from models.db import states
from models.db.tables.campaigns import Status, Timing
from models.db.tables.history import StepRow
from models.roster import Membership, Role
from models.rules.refusal import Refusal

log = logging.getLogger(__name__)

Fits: TypeAlias = Callable[[Campaign], object]

LIVE = Campaign.status != Status.ENDED

# Building a statement costs more than running it, so those of every request are built once.
_CAMPAIGNS = select(Campaign).order_by(Campaign.id)
_BY_ID = select(Campaign).filter_by(id=bindparam("id"))
_IN_CHANNEL = select(Campaign).filter_by(channel_id=bindparam("channel"))
_IN_CHANNEL = _IN_CHANNEL.order_by(LIVE.desc(), Campaign.id.desc()).limit(1)  # old ones move in
_MEMBERS = select(Membership).where(Membership.campaign_id.in_(bindparam("ids")))
_TIMINGS = select(Timing).where(Timing.campaign_id.in_(bindparam("ids")))
_COLLECTIONS: dict[str, Select[Any]] = {
    "memberships": _MEMBERS.order_by(Membership.id),
    "timings": _TIMINGS,
}


class Gone(Refusal):
    """The campaign was deleted while something was still to be done for it."""


async def load(session: AsyncSession, *where: ColumnElement[bool]) -> list[Campaign]:
    return await _load(session, _CAMPAIGNS.where(*where))


async def _load(session: AsyncSession, query: Select[Campaign], **values: object) -> list[Campaign]:
    """Loads campaigns with their memberships and timings, by statements that are built once."""
    campaigns = list(await session.scalars(query, values))
    for name, rows in _COLLECTIONS.items() if campaigns else ():
        by_campaign = defaultdict(list)
        for row in await session.scalars(rows, {"ids": [campaign.id for campaign in campaigns]}):
            by_campaign[row.campaign_id].append(row)
        for campaign in campaigns:
            set_committed_value(campaign, name, by_campaign[campaign.id])
    for campaign in campaigns:
        seat_names.collect(campaign.seat_names)
    return campaigns


async def by_id(session: AsyncSession, campaign_id: int) -> Campaign:
    """Loads a campaign for the bot's own use. A member's request goes through `candidates`."""
    for campaign in await _load(session, _BY_ID, id=campaign_id):
        return campaign
    raise Gone("That campaign has been deleted.")


async def as_of(session: AsyncSession, campaign: Campaign, step: int) -> Campaign:
    """Returns a copy with the state and decisions that it had after a step, and no timings."""
    then = campaign.snapshot()
    if step < campaign.last_step:
        stored = await states.after(session, campaign.id, step)
        then.last_step, then.stored_state, then.timings = step, stored, {}
        then.status = Status.LOBBY if then.stored_state is None else Status.RUNNING
    return then


def played_since(since: datetime) -> ColumnElement[bool]:
    last = (StepRow.campaign_id == Campaign.id, StepRow.number == Campaign.last_step)
    return exists().where(*last, StepRow.taken_at >= since).correlate_except(StepRow)


def in_scope(caller: Caller) -> ColumnElement[bool]:
    """Selects a server's own campaigns, hidden ones too; or in a DM, the member's."""
    if caller.guild_id is not None:
        return Campaign.guild_id == caller.guild_id
    return is_member(caller)


async def shown_to(
    session: AsyncSession, caller: Caller, *where: ColumnElement[bool]
) -> list[Campaign]:
    found = await load(session, in_scope(caller), *where)
    return [campaign for campaign in found if caller.may_see(campaign)]


async def candidates(
    session: AsyncSession,
    caller: Caller,
    campaign_id: int | None = None,
    ended_since: datetime | None = None,
) -> list[Campaign]:
    """Finds the campaigns that a member may mean: the one named, this channel's, or their own."""
    if campaign_id is not None:
        if named := await shown_to(session, caller, Campaign.id == campaign_id):
            if caller.undos_seen not in (None, named[0].undos):
                raise Refusal(
                    "That is from before an undo, a correction or a restored backup. /todo has the "
                    "current controls."
                )
            return named
        raise Refusal("That campaign is not here any more, or you have no part in it.")
    if caller.guild_id and (here := await _load(session, _IN_CHANNEL, channel=caller.channel_id)):
        return here
    current = or_(LIVE, played_since(ended_since)) if ended_since else LIVE
    own = await load(session, is_member(caller), in_scope(caller), current)
    if caller.guild_id is None and all(campaign.status is Status.ENDED for campaign in own):
        await _require_no_offer(session, caller)
    if own:
        return (readable(own) if len(own) > 1 else own) or own
    if caller.guild_id is not None:
        raise Refusal(
            "There is no campaign in this channel. /campaign list shows this server's, and "
            "/campaign new opens one."
        )
    last = _campaigns_of(caller).order_by(Membership.campaign_id.desc()).limit(1)
    if ended := await load(session, Campaign.id == last.scalar_subquery()):
        return ended
    raise Refusal("You are not a player in any campaign. Join one in your club's server first.")


async def _require_no_offer(session: AsyncSession, caller: Caller) -> None:
    """Refuses a DM from a member who has yet to accept their role in a campaign."""
    offers = select(Membership.campaign_id).filter_by(member_id=caller.member_id)
    offered = Campaign.id.in_(offers.where(Membership.offered_role.is_not(None)))
    if copies := await load(session, offered, LIVE):
        raise Refusal(
            f"You have not accepted your part in {copies[0].name}, so I take nothing for it. "
            "To accept, use /campaign join in its channel."
        )


def readable(campaigns: list[Campaign]) -> list[Campaign]:
    """Returns the campaigns that can be parsed, and logs the damaged ones."""
    sound = []
    for campaign in campaigns:
        try:
            _ = campaign.rules, campaign.owed()
        except Exception:
            log.exception("Campaign %s can't be read, and is left out", campaign.id)
        else:
            sound.append(campaign)
    return sound


async def meant(
    session: AsyncSession, caller: Caller, campaign_id: int | None = None, fits: Fits | None = None
) -> Campaign:
    """Finds the one campaign that a member means, preferring those that the request `fits`."""
    found = await candidates(session, caller, campaign_id)
    if fits and len(found) > 1:
        found = list(filter(fits, found)) or found
    if len(found) > 1:
        raise WhichCampaign(found)
    return found[0]


async def require_free_channel(session: AsyncSession, caller: Caller) -> None:
    if live := await load(session, Campaign.channel_id == caller.channel_id, LIVE):
        raise Refusal(
            f"{live[0].name} is already in this channel. Use another channel or a thread, or "
            "have its organiser close it with /organiser end."
        )


def is_member(caller: Caller) -> ColumnElement[bool]:
    return Campaign.id.in_(_campaigns_of(caller))


def _campaigns_of(caller: Caller) -> Select[int]:
    theirs = select(Membership.campaign_id).where(Membership.member_id == caller.member_id)
    return theirs.where(Membership.role != Role.FORMER)
