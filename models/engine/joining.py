"""Joining a lobby or a running campaign, in a free seat or by invitation, and leaving either."""

from models.answering import require_seat
from models.campaign import Campaign
from models.db.tables.campaigns import Status
from models.db.tables.delivery import MessageKind
from models.engine import (
    entrants,
    invitations,
    memberships,
    queued_changes,
    seat_conflicts,
    second_seats,
    steps,
)
from models.engine.handover import (
    SeatOrder,
    leave_eliminated_seat,
    record_seating,
    record_stand_in,
    seat_in_play,
)
from models.engine.memberships import Person
from models.engine.unit_of_work import UnitOfWork
from models.roster import SEATED, Membership, Role
from models.rules.core.decisions import Seat
from models.rules.core.notices import Handover, OrganiserAdded, SeatChanged
from models.rules.parsing.words import counted, find
from models.rules.refusal import Refusal


async def join(work: UnitOfWork, person: Person, wanted: str | None) -> None:
    """Takes the seat named or the first that is free. An anonymous seat's name is its army's."""
    campaign, is_anonymous = work.campaign, work.campaign.rule_set.seats.anonymous
    if campaign.status is not Status.RUNNING:
        campaign.require(Status.LOBBY)
    if is_anonymous and not campaign.offers_to(person.member_id):
        await entrants.join(work, person, wanted)
        return
    enter = claim if campaign.last_step else enter_lobby
    await enter(work, person, None if is_anonymous else wanted)
    if is_anonymous and wanted and (own := campaign.seat_of(person.member_id)):
        entrants.name_army(work, own, wanted)


async def enter_lobby(work: UnitOfWork, person: Person, wanted: str | None) -> None:
    """Gives a member the seat named, offered or first free, and any other part that is offered."""
    campaign, member_id = work.campaign, person.member_id
    if wanted or not invitations.has_other_part_only(campaign, member_id):
        seat = _seat_for(campaign, member_id, wanted)
        await seat_conflicts.require_none(work, person, seat, Role.PLAYER)
        own = campaign.memberships_of(member_id)
        await memberships.end(work, (m for m in own if m.role is Role.PLAYER))
        await memberships.give(work, Role.PLAYER, person, seat)
    await invitations.accept_other_parts(work, person)
    work.messages.add(MessageKind.LOBBY)


async def claim(work: UnitOfWork, person: Person, wanted: str | None) -> None:
    """Accepts a member's offers, or gives them a seat that has been left empty."""
    campaign = work.campaign
    free, offers = campaign.free_seats(), campaign.offers_to(person.member_id)
    offered = [offer.offered_seat for offer in offers if offer.offered_role in SEATED]
    if (
        not offers
        and wanted not in free
        and (order := second_seats.order_for(campaign, person, wanted))
    ):
        await seat_in_play(work, order)
        return
    if not (free or offers):
        kept = ", and its empty seats are kept for those who are invited"
        raise Refusal(
            f"{campaign.name} has already started{kept if campaign.offers else ''}. Its organiser "
            "can bring you in with /organiser seat."
        )
    seat = find(wanted, [*free, *filter(None, offered)], "empty seat") if wanted else None
    if seat in free or not offers:
        await seat_in_play(work, SeatOrder(seat or free[0], Handover.SUBSTITUTE, person))
    offers = campaign.offers_to(person.member_id)
    for offer in sorted(offers, key=lambda offer: offer.offered_role is not Role.PLAYER):
        await _accept(work, person, offer)


async def leave(work: UnitOfWork, member_id: int) -> None:
    """Declines a member's offers; or else gives up their own seat; or else their guests'."""
    campaign = work.campaign
    if campaign.offers_to(member_id):
        await decline(work, member_id)
        return
    if await queued_changes.withdraw_latecomer(work, member_id):
        return
    require_seat(campaign, member_id)
    if campaign.status is not Status.RUNNING:
        campaign.require(Status.LOBBY)
    elif campaign.rule_set.seats.anonymous and campaign.seats_of(member_id):
        await entrants.drop_out(work, member_id)
        return
    held, plays = campaign.memberships_of(member_id), campaign.seat_of(member_id)
    await step_down(work, [m for m in held if m.seat and not (plays and m.role is Role.PROXY)])


async def step_down(work: UnitOfWork, held: list[Membership]) -> None:
    """Ends a member's memberships. In play, a seat that has no team-mate is left empty."""
    by_role = sorted(held, key=lambda m: m.role is Role.PROXY)
    seats = [m.seat for m in by_role if m.seat and m.role in SEATED]
    if work.campaign.rule_set.seats.anonymous:
        await entrants.retire(work, [s for s in seats if len(work.campaign.occupants(s)) == 1])
    await memberships.end(work, held)
    if work.campaign.status is Status.LOBBY:
        work.messages.add(MessageKind.LOBBY)
        return
    for seat in seats:
        await memberships.mark_if_empty(work, seat)
        await steps.notice(work, SeatChanged(seat, Handover.LEFT, None))


async def decline(work: UnitOfWork, member_id: int) -> None:
    """Ends a member's offers. The seats that were kept for them are free for anybody."""
    campaign, offers = work.campaign, work.campaign.offers_to(member_id)
    seats = [offer.offered_seat for offer in offers if offer.offered_role in SEATED]
    await memberships.end(work, offers)
    if campaign.status is Status.LOBBY:
        work.messages.add(MessageKind.LOBBY)
    for seat in seats:
        if seat in campaign.free_seats() and campaign.status is Status.RUNNING:
            work.messages.add(MessageKind.NEEDS_PLAYER, seat)
            work.messages.add(MessageKind.BOARD)


def _seat_for(campaign: Campaign, member_id: int, wanted: str | None) -> Seat:
    seats, own, free = (
        campaign.rule_set.seats,
        campaign.seat_of(member_id),
        campaign.joinable_seats(),
    )
    noun, full = seats.noun, len(campaign.seats) >= seats.most and seats.team_size == 1
    if not own and (not free or full):
        raise Refusal(f"{campaign.name} is full, with {counted(len(campaign.seats), noun)}.")
    if wanted:
        seat = find(wanted, campaign.setup.seats, noun)
    else:
        offered = invitations.seat_offered(campaign, member_id)
        seat = own or offered or min(free, key=lambda seat: bool(campaign.offers_of(seat)))
    if seat == own:
        raise Refusal(f"You have already joined, as {own}. To change, choose another {noun}.")
    if seat not in free:
        raise Refusal(f"{seat} is taken. Still free: {', '.join(free) or 'none'}.")
    return seat


async def _accept(work: UnitOfWork, person: Person, offer: Membership) -> None:
    role, seat, campaign = offer.offered_role, offer.offered_seat, work.campaign
    if not seat:
        memberships.accept(work, offer)
        await steps.notice(work, OrganiserAdded(offer.id))
    elif offer.battle is not None:
        memberships.accept(work, offer)
        await record_stand_in(work, seat, offer.battle, offer)
    else:
        assert role
        try:
            await seat_conflicts.require_none(work, person, seat, role)
        except Refusal:
            if not campaign.seat_of(person.member_id):
                raise
            # Their guest must not keep them from their own seat.
            await memberships.end(work, [offer])
            work.messages.add(MessageKind.NEEDS_PLAYER, seat)
            return
        await leave_eliminated_seat(work, person, role)
        alone = seat in campaign.seats_with(Role.VACANT)
        how = Handover.SUBSTITUTE if alone else Handover.TEAM_MATE
        await memberships.end_vacancy(work, seat)
        memberships.accept(work, offer)
        await record_seating(work, seat, how, offer)
