"""One transaction on one campaign."""

from collections.abc import Callable
from datetime import datetime

from sqlalchemy.ext.asyncio import AsyncSession

from models import seat_names
from models.caller import Caller
from models.campaign import Campaign
from models.db import loading, locks, quotas
from models.db.dice_secrets import DiceSecrets
from models.db.outbox import MessageQueue
from models.db.sealed_orders import SealedOrders
from models.db.tables.campaigns import Status
from models.db.tables.history import StepRow
from models.engine.records.updating import after_steps
from models.rules.core.decisions import Decision, Seat


class UnitOfWork:
    """The session, campaign, orders, dice and messages of one action, committed together."""

    def __init__(self, session: AsyncSession, now: datetime, new_secret: Callable[[], str]) -> None:
        self.session, self.now, self.new_secret = session, now, new_secret
        self.is_committed = False
        self._advanced_to: int | None = None

    async def load(
        self, caller: Caller, campaign_id: int | None = None, fits: loading.Fits | None = None
    ) -> Campaign:
        """Loads the campaign that a member means."""
        return self.use(await loading.meant(self.session, caller, campaign_id, fits), caller)

    async def load_by_id(self, campaign_id: int) -> Campaign:
        """Loads a campaign for the bot's own work."""
        return self.use(await loading.by_id(self.session, campaign_id))

    def use(self, campaign: Campaign, caller: Caller | None = None) -> Campaign:
        """Sets the campaign to work on, which must already be in the session."""
        self.campaign, self.caller = campaign, caller
        self.before = campaign.snapshot()
        """The campaign as it was before this action."""
        self.last_in_play = self.before
        """The same, unless an undo reopens the campaign: then as it was just before its end."""
        self.orders = SealedOrders(self.session, campaign.id)
        self.dice = DiceSecrets(self.session, campaign)
        self.messages = MessageQueue(self.session, campaign, self.now)
        self.orders_to_recheck: set[tuple[str, Seat]] = set()
        """Keys of newly opened sealed decisions, whose orders may date from another position."""
        self.steps: list[StepRow] = []
        """The steps that this action has recorded."""
        self._prompted = set(campaign.timings)
        self.has_moved = False
        """Whether a move has been made in the game, or one undone."""
        self.renamed = False
        """Whether the caller has changed their name since it was stored."""
        if caller:
            for membership in caller.under_old_name(campaign):
                membership.name, self.renamed = caller.name, True
        return campaign

    def was_prompted(self, decision: Decision) -> bool:
        return decision.key in self._prompted

    def prompt_again(self, *keys: tuple[str, Seat]) -> None:
        """Marks decisions as not yet prompted, so that advancing prompts them again."""
        self._prompted.difference_update(keys)

    def mark_advanced(self) -> None:
        self._advanced_to = self.campaign.last_step

    async def commit(self) -> None:
        await self.write()
        await self.session.commit()
        self.is_committed = True

    async def write(self) -> None:
        """Writes the records and messages. Raises unless `advance` followed the last step."""
        if self._advanced_to != self.campaign.last_step:
            raise RuntimeError("A campaign must be advanced before it is committed.")
        locks.require_campaign(self.session, self.campaign.id)
        if (self.before.status, self.campaign.status) == (Status.ENDED, Status.RUNNING):
            # Only now is it known that an undo, a correction or an adjustment has reopened it.
            locks.require_alone(self.session)
            await quotas.require_room_to_reopen(self.session, self.campaign)
        if self.steps:
            was_over = self.before.status is Status.ENDED
            await after_steps(self.session, self.campaign, self.steps, self.now, was_over=was_over)
        seat_names.collect(self.campaign.seat_names)
        await self.messages.write()
