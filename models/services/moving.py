"""Moving a campaign to another channel of its server."""

from sqlalchemy.ext.asyncio import AsyncSession

from models.caller import Caller
from models.campaign import Campaign
from models.db import loading
from models.db.tables.campaigns import Status
from models.db.tables.delivery import MessageKind
from models.engine import steps
from models.engine.advancing import advance
from models.rules.core.notices import Moved
from models.rules.parsing.words import find, listing, told_apart
from models.rules.refusal import Refusal
from models.services.base import Service


class MoveService(Service):
    async def choices(self, caller: Caller) -> dict[str, Campaign]:
        async with self._database.read() as session:
            return await _movable(session, caller)

    async def move_here(self, caller: Caller, name: str | None, reason: str = "") -> Campaign:
        """Moves a campaign to the channel that this is asked in, as the old one may be gone."""
        async with self._begin() as work:
            campaign = work.use(await _meant(work.session, caller, name), caller)
            assert caller.channel_id
            campaign.channel_id, campaign.viewed_through = caller.channel_id, None
            await work.messages.move_from(work.before.channel_id)
            if campaign.status is Status.LOBBY:
                work.messages.add(MessageKind.LOBBY)
            else:
                await steps.notice(work, Moved(), remark=steps.authorise(campaign, caller, reason))
                work.messages.add(MessageKind.NEW_BOARD)
            await advance(work)
            await work.commit()
        return campaign


async def _movable(session: AsyncSession, caller: Caller) -> dict[str, Campaign]:
    """Returns the caller's live campaigns by name, numbered where two have the same."""
    live = await loading.shown_to(session, caller, loading.LIVE)
    own = [campaign for campaign in live if caller.organises(campaign)]
    return dict(zip(told_apart([campaign.name for campaign in own]), own, strict=True))


async def _meant(session: AsyncSession, caller: Caller, name: str | None) -> Campaign:
    movable = await _movable(session, caller)
    if not movable:
        raise Refusal("Only an organiser can move a campaign, and you have none in this server.")
    if any(campaign.channel_id == caller.channel_id for campaign in movable.values()):
        raise Refusal(
            "A campaign of yours is in this channel already. Use /organiser move in the free "
            "channel or thread that you want to move to."
        )
    await loading.require_free_channel(session, caller)
    if name:
        return movable[find(name, list(movable), "campaign of yours")]
    if len(movable) > 1:
        raise Refusal(f"Say which, with the campaign option: {listing(movable, 'or')}.")
    return next(iter(movable.values()))
