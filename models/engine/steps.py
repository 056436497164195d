"""Records a step, with all that follows from it directly: projections, timings and news."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from models.caller import Caller
from models.campaign import Campaign
from models.db import projections, serialisation, states
from models.db.sealed_orders import PENDING
from models.db.tables.campaigns import Status
from models.db.tables.delivery import MessageKind
from models.db.tables.history import RemarkRow, StepRow
from models.db.tables.orders import OrderRow
from models.engine import due_dates
from models.engine.unit_of_work import UnitOfWork
from models.roster import Role
from models.rules.battle.record import BattleCalled, BattleNews, Ruling
from models.rules.core import length
from models.rules.core.actions import Action, ActionKind
from models.rules.core.changes import Change
from models.rules.core.dice import salt_from
from models.rules.core.events import Eliminated, Event, Scores, Stalled
from models.rules.core.notices import Announced, NewDice
from models.rules.core.seals import SealsOpened
from models.rules.core.state import State, Step


@dataclass(frozen=True)
class Remark:
    """What goes with a step besides its move: a member's note or photo, and who caused it."""

    note: str = ""
    photo: bytes | None = None
    by_organiser: bool = False
    preface: tuple[Event, ...] = ()
    """Events that are told before the step's own."""
    fought_by: int | None = None
    """The member that a report or a confirmation names as having fought for its seat."""

    @property
    def names_its_author(self) -> bool:
        return bool(self.note or self.photo or self.by_organiser)


NO_REMARK = Remark()
LONGEST_NOTE = 500


def authorise(
    campaign: Campaign, caller: Caller, reason: str = "", needs: Status | None = Status.RUNNING
) -> Remark:
    """Checks the use of an organiser's power. Returns the remark that shows it in the channel."""
    caller.require_organiser(campaign)
    if needs:
        campaign.require(needs)
    return Remark(reason, by_organiser=True)


async def record(
    work: UnitOfWork, step: Step[Any], action: Action, remark: Remark, *, tell: bool = True
) -> None:
    """Stores a step, and updates the campaign's state, timings and news from it."""
    campaign, events = work.campaign, [*remark.preface, *step.events]
    row = StepRow(
        campaign_id=campaign.id,
        number=campaign.last_step + 1,
        year=(campaign.state if campaign.last_step else step.state).year,
        format=serialisation.FORMAT,
        taken_at=work.now,
        dice_seal=campaign.commitment,
        action=action,
        rolls=step.dice.rolls,
        events=events,
        state=serialisation.dump(step.state),
    )
    await states.append(work.session, row, campaign.stored_state)
    work.steps.append(row)
    await projections.add(work.session, campaign.id, row.number, step.state.year, events)
    campaign.share_parsed(work.before)
    campaign.last_step, campaign.stored_state = row.number, row.state
    work.has_moved |= action.deed is not ActionKind.NOTICE
    campaign.status = Status.ENDED if step.state.over else Status.RUNNING
    if step.state.over:
        # People's orders are kept for an undo. A computer's follow from the dice, now opened.
        await work.orders.discard(PENDING, OrderRow.seat.in_(campaign.seats_with(Role.COMPUTER)))
        campaign.opened_secret = (await work.dice.current()).secret
        campaign.tonight_until = None
        due_dates.end_pause(campaign)
    elif not campaign.paused_at and _stalls(campaign, events):
        due_dates.pause(work)
    _follow_length(campaign, step.state)
    await _update_timings(work)
    _keep_remark(work, remark, events)
    if not tell:
        work.messages.end_news()
    elif events:
        _queue_news(work, remark, events)
    await work.session.flush()


def _stalls(campaign: Campaign, events: Sequence[Event]) -> bool:
    """Whether play must pause. With only computers left, it would run to its end at once."""
    if any(isinstance(event, Eliminated) for event in events) and not campaign.people_playing():
        return any(
            e.side not in campaign.seats_with(Role.COMPUTER)
            for e in events
            if isinstance(e, Eliminated)
        )
    return any(isinstance(event, Stalled) for event in events)


async def notice(
    work: UnitOfWork, *events: Event, remark: Remark = NO_REMARK, state: State | None = None
) -> None:
    """Records a step that makes no move in the game. An undo passes the `state` it restores."""
    step = Step(state or work.campaign.state, await work.dice.current(), list(events))
    await record(work, step, Action(ActionKind.NOTICE), remark)


async def change(work: UnitOfWork, change: Change, remark: Remark = NO_REMARK) -> None:
    """Has the rules make a change from outside play, such as a latecomer's, and records it."""
    campaign, dice = work.campaign, await work.dice.current()
    step = campaign.rule_set.change(campaign.state, campaign.setup, change, dice)
    await record(work, step, Action(ActionKind.CHANGE, change=change), remark)


async def settle(work: UnitOfWork, number: int, ruling: Ruling, remark: Remark = NO_REMARK) -> None:
    """Has the rules decide a battle by an organiser's ruling, and records it."""
    campaign, dice = work.campaign, await work.dice.current()
    step = campaign.rule_set.settle(campaign.state, number, ruling, dice)
    await record(work, step, Action(ActionKind.SETTLE, battle=number, ruling=ruling), remark)


async def new_dice(work: UnitOfWork, *preface: Event) -> None:
    """Commits to a new dice secret, and announces the commitment in a step."""
    campaign = work.campaign
    await work.dice.replace(work.new_secret(), salt_from([campaign.salt, str(work.now)]))
    await notice(work, *preface, NewDice(campaign.commitment, campaign.salt))


def _follow_length(campaign: Campaign, state: State) -> None:
    """Keeps the house rules' length that of the state, where it is changed, and undone."""
    if role := campaign.rule_set.length:
        rules = campaign.rules.model_copy(update={length.SETTING: role.years(state)})
        if rules != campaign.rules:
            campaign.stored_rules = serialisation.dump(rules)


async def _update_timings(work: UnitOfWork) -> None:
    """Deletes the timings of closed decisions, and adds those of newly opened ones."""
    campaign, timings = work.campaign, work.campaign.timings
    for closed in timings.keys() - {decision.key for decision in campaign.decisions}:
        del timings[closed]
    opened = [decision for decision in campaign.decisions if decision.key not in timings]
    for decision in opened:
        if work.was_prompted(decision):  # a correction closed it and opened it again
            timings[decision.key] = replace(work.before.timing(decision), fingerprint=None)
        else:
            due_dates.start_clock(work, decision)
    sealed = {decision.key for decision in opened if decision.sealed}
    work.orders_to_recheck.update(sealed)
    for row in await work.orders.rows(PENDING) if sealed else ():
        if row.seal and row.key in sealed:
            timings[row.key].fingerprint = row.seal.fingerprint()
    for decision in (d for d in campaign.decisions if due_dates.is_untimed(campaign, d)):
        if timings[decision.key].due_at or timings[decision.key].remind_at:
            due_dates.set_deadline(work, decision, None)


def _keep_remark(work: UnitOfWork, remark: Remark, events: Sequence[Event]) -> None:
    if (caller := work.caller) and remark.names_its_author:
        battle = next((e.battle.number for e in events if isinstance(e, BattleNews)), None)
        place = work.campaign.id, work.campaign.last_step, battle
        author = caller.member_id, caller.name, remark.by_organiser
        work.session.add(RemarkRow(*place, *author, remark.note, remark.photo))


def _queue_news(work: UnitOfWork, remark: Remark, events: Sequence[Event]) -> None:
    campaign = work.campaign
    work.messages.add_news(campaign.last_step, alone=remark.names_its_author)
    if any(isinstance(event, SealsOpened | BattleCalled | Scores | Announced) for event in events):
        proxies = {m.member_id for m in campaign.memberships if m.role is Role.PROXY}
        for member_id in sorted(filter(None, proxies)):
            work.messages.add(MessageKind.FORWARD, member_id=member_id, step=campaign.last_step)
