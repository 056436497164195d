"""Players' orders and drafts, whether typed or given with controls."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from sqlalchemy.ext.asyncio import AsyncSession

from models.answering import require_decision
from models.caller import Caller
from models.campaign import Campaign
from models.db import loading
from models.db.connection import upsert
from models.db.locks import Scope
from models.db.sealed_orders import SealedOrders, SeatOrders
from models.db.tables.delivery import DeliveryCursor, MessageKind
from models.engine import advancing, routing, withdrawal
from models.engine.advancing import advance
from models.engine.campaign_names import split_off_name
from models.engine.doubtful_orders import LATELY, Doubts, IllegalIdea
from models.engine.routing import Reading, Typed
from models.engine.steps import LONGEST_NOTE, NO_REMARK, Remark
from models.engine.unit_of_work import UnitOfWork
from models.roster import Role
from models.rules.core.decisions import Answer, Decision
from models.rules.core.drafts import Drafting
from models.rules.core.notices import FoughtBy
from models.rules.refusal import Refusal
from models.services.base import Service


@dataclass(frozen=True)
class Receipt:
    """How an answer was read. It is for its sender alone."""

    campaign: Campaign
    decision: Decision
    answer: Answer
    lines: list[str]
    note: str = ""
    """What was said beside a typed report, and has gone on the record with it."""

    @property
    def replaceable(self) -> bool:
        decision = self.campaign.open_decision(self.decision.key)
        return bool(decision and decision.sealed and not self.campaign.is_face_down(decision))


@dataclass(frozen=True)
class PrivateView:
    """A decision with one seat's draft and sealed order. It is for that seat alone."""

    campaign: Campaign
    decision: Decision
    seat_orders: SeatOrders


class OrderService(Service):
    async def order(
        self,
        caller: Caller,
        typed: Typed,
        campaign_id: int | None = None,
        remark: Remark | None = None,
    ) -> Receipt | PrivateView:
        """Reads a typed order, and seals or plays it; or where lines add up, saves a draft."""
        async with self._begin(Scope(campaign_id, caller)) as work:
            taken = await _take(work, caller, typed, campaign_id, remark or NO_REMARK)
            if typed.message_id:
                cursor = DeliveryCursor(caller.member_id, last_taken=typed.message_id)
                await upsert(work.session, cursor)
            await advance(work)
            await work.commit()
        return taken

    async def check_order(self, caller: Caller, typed: Typed) -> None:
        """Refuses what `order` would refuse, and changes nothing."""
        async with self._trial(Scope(caller=caller)) as work:
            await _take(work, caller, typed, None)

    async def preview(self, caller: Caller, typed: Typed, campaign_id: int) -> Receipt:
        """Returns how an order would be read, with the campaign as it is, and changes nothing."""
        async with self._trial(Scope(campaign_id, caller)) as work:
            return _as_receipt(work, await _take(work, caller, typed, campaign_id))

    async def check_answer(
        self, caller: Caller, campaign_id: int, address: str, answer: Answer
    ) -> None:
        """Refuses what `answer` would refuse, and changes nothing."""
        async with self._trial(Scope(campaign_id, caller)) as work:
            await work.load(caller, campaign_id)
            await _submit(work, caller, await _own_decision(work, caller, address), answer)

    async def answer(
        self,
        caller: Caller,
        campaign_id: int,
        address: str,
        answer: Answer | None,
        remark: Remark | None = None,
    ) -> Receipt:
        """Takes an answer that was given with controls. None seals the seat's draft."""
        async with self._begin(Scope(campaign_id, caller)) as work:
            await work.load(caller, campaign_id)
            decision = await _own_decision(work, caller, address)
            if answer is None:
                answer = (await work.orders.seat_orders(decision, [caller.member_id])).working
                if answer.declines:
                    otherwise = f", or tap {decision.decline}" if decision.decline else ""
                    raise Refusal(f"You haven't chosen anything yet. Use the menu{otherwise}.")
            receipt = await _submit(work, caller, decision, answer, remark or NO_REMARK)
            await advance(work)
            await work.commit()
        return receipt

    async def edit_draft(
        self,
        caller: Caller,
        campaign_id: int,
        address: str,
        edit: Callable[[Drafting, Answer], Answer],
    ) -> PrivateView:
        async with self._begin(Scope(campaign_id, caller)) as work:
            campaign = await work.load(caller, campaign_id)
            decision = await _own_decision(work, caller, address)
            draft = (await work.orders.seat_orders(decision, [caller.member_id])).working
            draft = edit(campaign.drafting(decision), draft)
            view = await _keep_draft(work, caller, decision, draft)
            await advance(work)
            await work.commit()
        return view

    async def send_again(
        self, caller: Caller, campaign_id: int, address: str
    ) -> Receipt | PrivateView:
        """Puts a withdrawn order back as it was: sealed, or in the draft."""
        async with self._begin(Scope(campaign_id, caller)) as work:
            campaign = await work.load(caller, campaign_id)
            decision = await _own_decision(work, caller, address)
            withdrawn = (await work.orders.returned_to(caller.member_id)).get(decision.address)
            if withdrawn is None:
                raise Refusal("That has been sent again already, or replaced. See /todo.")
            answer = withdrawn.answer
            if decision.amended:
                answer = withdrawn.under((await work.orders.seat_orders(decision)).working)
            answer = withdrawal.renewed(campaign, decision, answer)
            captain = campaign.captain(decision.seat).member_id == caller.member_id
            # Lines that a team-mate has added since are for the captain to read first.
            unchanged = captain and answer == withdrawn.answer
            seals = withdrawn.was_sealed and (unchanged or not decision.adds_up)
            await work.orders.forget(withdrawn)
            taken = await (_submit if seals else _keep_draft)(work, caller, decision, answer)
            await advance(work)
            await work.commit()
        return taken


async def _take(
    work: UnitOfWork,
    caller: Caller,
    typed: Typed,
    campaign_id: int | None,
    remark: Remark = NO_REMARK,
) -> Receipt | PrivateView:
    """Finds the campaign and the decision that a typed order is for, and takes it there."""
    campaigns = await loading.candidates(work.session, caller, campaign_id, work.now - LATELY)
    named, text = (campaigns, typed.text) if typed.answer else split_off_name(campaigns, typed.text)
    typed = replace(typed, text=text)
    reading = await _read(work.session, named, caller.member_id, typed)
    work.use(reading.campaign, caller)
    doubts = Doubts(work, caller.member_id, typed, reading)
    # Anybody can seat a member in a campaign, and call it something that their orders begin with.
    is_theirs = reading.campaign.has_used(caller.member_id)
    await doubts.require_clear_campaign(named if is_theirs else campaigns)
    doubt = await doubts.check_for_chat()
    await doubts.require_whole_order()
    try:
        taken = await _take_as_read(work, caller, reading, remark)
    except Refusal as refusal:
        raise IllegalIdea(refusal) if doubt and doubt.is_question else refusal from None
    if doubt:  # raised only now, so that nobody is offered what would be refused
        doubt.lines = _as_receipt(work, taken).lines
        raise doubt
    return taken


async def _take_as_read(
    work: UnitOfWork, caller: Caller, reading: Reading, remark: Remark
) -> Receipt | PrivateView:
    decision = await work.orders.as_its_seat_sees(reading.decision)
    if not reading.final:
        return await _keep_draft(work, caller, decision, reading.answer)
    if not (note := reading.note) or remark.note:
        return await _submit(work, caller, decision, reading.answer, remark)
    if len(note) > LONGEST_NOTE:
        raise Refusal(f"Keep the note after your result to {LONGEST_NOTE} characters.")
    receipt = await _submit(work, caller, decision, reading.answer, replace(remark, note=note))
    return replace(receipt, note=note)


def _as_receipt(work: UnitOfWork, taken: Receipt | PrivateView) -> Receipt:
    """Words what a trial has taken, with the campaign as it was before."""
    if isinstance(taken, Receipt):
        return replace(taken, campaign=work.before)
    draft = taken.seat_orders.working
    lines = work.before.drafting(taken.decision).items(draft)
    return Receipt(work.before, taken.decision, draft, list(lines))


async def _read(
    session: AsyncSession, campaigns: list[Campaign], member_id: int, typed: Typed
) -> Reading:
    drafts = {}
    for campaign in campaigns:
        orders = SealedOrders(session, campaign.id)
        for decision in (d for d in campaign.open_to(member_id) if d.amended):
            draft = (await orders.seat_orders(decision, [member_id])).working
            drafts[campaign.id, decision.address] = await orders.as_its_seat_sees(decision), draft
    reading = routing.read(campaigns, member_id, typed, drafts)
    if typed.seen_step is not None:
        then = await loading.as_of(session, reading.campaign, typed.seen_step)
        routing.require_same_question(reading, typed, then)
    return reading


async def _own_decision(work: UnitOfWork, caller: Caller, address: str) -> Decision:
    decision = require_decision(work.campaign, caller.member_id, address)
    return await work.orders.as_its_seat_sees(decision)


async def _keep_draft(
    work: UnitOfWork, caller: Caller, decision: Decision, draft: Answer
) -> PrivateView:
    """Saves a seat's draft. Unless it counts without a seal, it need not be legal yet."""
    campaign = work.campaign
    _enforce_locks(campaign, decision)
    if decision.standing and not draft.declines:
        _require_private(campaign, caller, decision)
    decision.check_choices(draft)
    if decision.amended and not draft.declines:
        campaign.rule_set.questions[decision.kind].check_draft(campaign.state, decision, draft)
    before = await work.orders.seat_orders(decision, [caller.member_id])
    # Menus change a draft at every tap, and it counts only once it is sealed or added up.
    if draft != before.working and (decision.amended or draft.declines):
        _tell_the_captain(work, caller, decision, cleared=draft.declines)
    withdrawn = before.withdrawn
    if withdrawn and (withdrawn.stands or draft.declines):  # it is in this draft, or is cleared
        await work.orders.forget(withdrawn)
    await work.orders.save_draft(decision, draft)
    if decision.standing:  # they may be followed at once, and the answer shows what is left
        await advancing.play_on(work)
        if still_open := campaign.open_decision(decision.key):
            decision = await work.orders.as_its_seat_sees(still_open)
    own = await work.orders.seat_orders(decision)
    if decision.adds_up and own.seal and own.draft:
        # Otherwise the old seal would count at the deadline, and the change be lost.
        await work.orders.unseal(decision)
        campaign.timing(decision).fingerprint, own = None, SeatOrders(draft)
        if (captain := campaign.captain(decision.seat).member_id) != caller.member_id:
            work.messages.add(MessageKind.PROMPT, decision.address, captain)
    return PrivateView(campaign, decision, own)


async def _submit(
    work: UnitOfWork, caller: Caller, decision: Decision, answer: Answer, remark: Remark = NO_REMARK
) -> Receipt:
    """Checks a final answer, and seals or plays it."""
    campaign = work.campaign
    if decision.standing:
        raise Refusal("Private instructions count as they are, and need no seal.")
    if decision.adds_up:
        _require_captain(campaign, caller, decision)
        own = await work.orders.seat_orders(decision, [caller.member_id])
        if answer.declines and not own.working.declines:
            raise Refusal("The draft has orders in it. Send “seal” to give them, or “clear” first.")
        if own.withdrawn:
            await work.orders.forget(own.withdrawn)
    _enforce_locks(campaign, decision)
    answer = replace(answer, score=answer.score and campaign.keyed(answer.score))
    campaign.check(decision, answer)
    lines = campaign.rule_set.describe(campaign.state, decision, answer)
    if campaign.timing(decision).sealed:
        earlier = (await work.orders.seat_orders(decision)).seal
        if earlier and earlier.answer != answer:
            lines.append(f"This replaces: {earlier.words}")
            _tell_the_captain(work, caller, decision, cleared=answer.declines)
    advancing.note_attendance(work, decision, missed=False)
    if remark.fought_by:
        remark = replace(remark, preface=(_fought_by(campaign, decision, remark.fought_by),))
    await advancing.answer(work, decision, answer, remark)
    return Receipt(campaign, decision, answer, lines)


def _fought_by(campaign: Campaign, decision: Decision, member_id: int) -> FoughtBy:
    seat, battle = decision.seat, decision.battle
    for m in campaign.memberships_of(member_id):
        if m.seat == seat and (m.role is Role.PLAYER or m.battle == battle):
            return FoughtBy(battle, seat, m.id)
    raise Refusal(
        "That member is not on your team. For somebody else who fought, use /battle standin first."
    )


def _tell_the_captain(
    work: UnitOfWork, caller: Caller, decision: Decision, *, cleared: bool
) -> None:
    captain, *team = work.campaign.occupants(decision.seat)
    for editor in (member for member in team if member.member_id == caller.member_id):
        kind = MessageKind.ORDERS_CLEARED if cleared else MessageKind.ORDERS_CHANGED
        work.messages.add(kind, f"{editor.id}:{decision.address}", captain.member_id)


def _require_captain(campaign: Campaign, caller: Caller, decision: Decision) -> None:
    if (captain := campaign.captain(decision.seat)).member_id != caller.member_id:
        raise Refusal(
            f"Only {decision.seat}'s captain, {captain.name}, can seal. Send your lines without "
            "that: the draft counts at the deadline, sealed or not."
        )


def _require_private(campaign: Campaign, caller: Caller, decision: Decision) -> None:
    """Refuses a guest's standing instructions from a member who also plays."""
    # Locking the member's order would not help: they could outbid the guest's limit by hand.
    if campaign.is_for_guest_of(decision, caller.member_id) and campaign.seat_of(caller.member_id):
        raise Refusal(
            f"You play too, so {decision.seat} can't leave private instructions with you. Send "
            "your guest's turns one at a time, or have a member who doesn't play act for them."
        )


def _enforce_locks(campaign: Campaign, decision: Decision) -> None:
    """Refuses to change a locked or face-down order. A guest's order locks their proxy's own."""
    if campaign.is_face_down(decision):
        raise Refusal("That order is face down on the table now, and can't be changed.")
    if campaign.timing(decision).locked:
        raise Refusal(f"{decision.seat}'s order is locked, as its player has since seen a guest's.")
    for guests, own in campaign.guests_and_own():
        if guests.key == decision.key:
            if not campaign.timing(own).sealed:
                raise Refusal(
                    f"Seal your own order for {own.seat} first. It is locked when you give one "
                    f"for {decision.seat}."
                )
            campaign.timing(own).locked = True
