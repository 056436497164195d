"""People coming and going: substitutes, guests, latecomers, stand-ins and time away."""

from dataclasses import dataclass

from models import parts
from models.campaign import Caller, Campaign
from models.notices import Handover, OrganiserAdded, SeatChanged, StoodIn
from models.office import Office
from models.outbox import Mail
from models.parts import Person
from models.roster import Role
from models.rules.battle.record import Battle
from models.rules.changes import Alteration, Change
from models.rules.decisions import Seat
from models.rules.refusal import Refusal
from models.rules.words import find
from models.sitting import Sitting
from models.tables import MemberRow, Status


@dataclass(frozen=True)
class SeatOrder:
    """What an organiser wants done with a seat."""

    seat: str
    how: Handover
    person: Person | None = None
    guest: str = ""
    """A guest's name. `person` then acts for them."""


class Seating:
    def __init__(self, office: Office) -> None:
        self._office = office

    async def arrange(
        self, caller: Caller, campaign_id: int | None, order: SeatOrder, reason: str = ""
    ) -> Seat:
        async with self._office.sit(caller, campaign_id) as sitting:
            in_lobby = sitting.campaign.status is Status.LOBBY
            sitting.use_power(reason, needs=None if in_lobby else Status.RUNNING)
            return await (_seat_in_lobby if in_lobby else _seat_in_play)(sitting, order)

    async def add_organiser(self, caller: Caller, person: Person, reason: str = "") -> None:
        async with self._office.sit(caller, None) as sitting:
            in_lobby = sitting.campaign.status is Status.LOBBY
            sitting.use_power(reason, needs=None if in_lobby else Status.RUNNING)
            if person.member_id in sitting.campaign.organisers:
                raise Refusal(f"{person.name} is already an organiser.")
            part = await parts.give(sitting, Role.ORGANISER, person)
            await (sitting.queue(Mail.LOBBY) if in_lobby else sitting.notice(OrganiserAdded(part)))

    async def away(
        self, caller: Caller, campaign_id: int | None, wanted: str | None, year: int, *, back: bool
    ) -> Seat:
        async with self._office.sit(caller, campaign_id) as sitting:
            seat = _own_or_organised(sitting, caller, wanted)
            await sitting.change(Change(Alteration.BACK if back else Alteration.AWAY, seat, year))
        return seat

    async def stand_in(
        self, caller: Caller, wanted: str | None, person: Person, number: int | None = None
    ) -> Seat:
        """They may report and confirm that one battle, and see nothing else of the seat's."""
        async with self._office.sit(caller, None) as sitting:
            seat, campaign = _own_or_organised(sitting, caller, wanted), sitting.campaign
            captain = campaign.captain(seat)
            if captain.member_id != caller.member_id and not campaign.is_organiser(caller):
                raise Refusal(f"{seat}'s captain, {captain.name}, names who fights its battles.")
            own = [d for d in campaign.decisions if d.seat == seat and d.battle]
            if not own:
                raise Refusal(f"{seat} has no battle to fight just now.")
            battle = campaign.one_battle(own, number)
            _require_free_to_fight(campaign, caller, person, seat, battle)
            await parts.end(sitting, MemberRow.seat == seat, MemberRow.battle == battle.number)
            part = await parts.give(sitting, Role.STAND_IN, person, seat, battle=battle.number)
            await sitting.notice(StoodIn(battle.number, seat, part))
            for decision in (d for d in own if d.battle == battle.number and not d.optional):
                await sitting.queue(Mail.PROMPT, topic=decision.address, member_id=person.member_id)
        return seat


async def claim(sitting: Sitting, person: Person, wanted: str | None) -> None:
    """A member takes a seat that has been left empty."""
    campaign = sitting.campaign
    vacant = [s for s in campaign.seats_with(Role.VACANT) if s not in campaign.state.retired]
    if not vacant:
        raise Refusal(
            f"{campaign.name} has already started. Its organiser can bring you in with "
            "/organiser seat."
        )
    seat = find(wanted, vacant, "empty seat") if wanted else vacant[0]
    await _seat_in_play(sitting, SeatOrder(seat, Handover.SUBSTITUTE, person))


async def step_down(sitting: Sitting, member_id: int) -> None:
    """A member gives up their seats. One that has no team-mate is left empty."""
    seats = sitting.campaign.seats_of(member_id)
    await parts.end(sitting, MemberRow.member_id == member_id, MemberRow.seat.is_not(None))
    for seat in seats:
        if not sitting.campaign.sitters(seat):
            await parts.give(sitting, Role.VACANT, None, seat)
            await sitting.queue(Mail.NEEDS_PLAYER, topic=seat)
        await sitting.notice(SeatChanged(seat, Handover.LEFT, None))


def _require_free_to_fight(
    campaign: Campaign, caller: Caller, person: Person, seat: Seat, battle: Battle
) -> None:
    """In a team it is for the captain to name who fights, who may be a team-mate."""
    team = [part.member_id for part in campaign.sitters(seat)]
    if caller.member_id in team[1:]:
        raise Refusal(f"It is for {seat}'s captain, {campaign.captain(seat).name}, to name them.")
    for side in battle.sides:
        team_mate = side == seat and len(team) > 1 and person.member_id in team
        if not team_mate and person.member_id in campaign.answerers(side, battle.number):
            raise Refusal(f"{person.name} already answers for {side} in this battle.")


def _own_or_organised(sitting: Sitting, caller: Caller, wanted: str | None) -> Seat:
    campaign = sitting.campaign
    campaign.require(Status.RUNNING)
    seat = campaign.find_seat(wanted) if wanted else campaign.require_seat(caller.member_id)
    if seat not in campaign.seats_of(caller.member_id):
        sitting.use_power()
    return seat


async def _seat_in_lobby(sitting: Sitting, order: SeatOrder) -> Seat:
    campaign = sitting.campaign
    if order.how is Handover.RETIRE:
        await parts.vacate(sitting, seat := campaign.find_seat(order.seat))
    else:
        seat = find(order.seat, campaign.setup.seats, campaign.system.seat_noun)
        if seat not in campaign.seats and len(campaign.seats) >= campaign.system.most_seats:
            raise Refusal(f"{campaign.name} is full.")
        await _hand_over(sitting, seat, order)
    await sitting.queue(Mail.LOBBY)
    return seat


async def _seat_in_play(sitting: Sitting, order: SeatOrder) -> Seat:
    campaign = sitting.campaign
    if order.how is Handover.LATECOMER:
        await sitting.change(Change(Alteration.JOIN, order.seat))
        seat: Seat = campaign.system.seats(sitting.campaign.state)[-1]
    else:
        seat = campaign.find_seat(order.seat)
    if order.how is Handover.RETIRE:
        await sitting.change(Change(Alteration.RETIRE, seat))
        return seat
    if seat in campaign.state.retired:
        raise Refusal(f"{seat} has retired.")
    part = await _hand_over(sitting, seat, order)
    # Otherwise an organiser could read a seat's orders by seating a friend in it.
    for decision in sitting.campaign.decisions:
        if decision.seat == seat and not sitting.campaign.is_face_down(decision):
            await sitting.ask_again(decision)
    await sitting.notice(SeatChanged(seat, order.how, part))
    return seat


async def _hand_over(sitting: Sitting, seat: Seat, order: SeatOrder) -> int:
    role = _role_for(sitting.campaign, seat, order)
    sitters = sitting.campaign.sitters(seat)
    if order.how is not Handover.TEAM_MATE or any(p.role is not Role.PLAYER for p in sitters):
        await parts.vacate(sitting, seat)
    person = None if role is Role.COMPUTER else order.person
    return await parts.give(sitting, role, person, seat, guest=order.guest)


def _role_for(campaign: Campaign, seat: Seat, order: SeatOrder) -> Role:
    if order.how is Handover.COMPUTER:
        people = [
            s for s in campaign.seats if s != seat and s not in campaign.seats_with(Role.COMPUTER)
        ]
        if campaign.last_step and not people:
            raise Refusal("That would leave only computers. End the campaign with /organiser end.")
        return Role.COMPUTER
    if order.person is None:
        who = (
            "acts for the guest" if order.guest or order.how is Handover.GUEST else "takes the seat"
        )
        raise Refusal(f"Say which member {who}, with the member option.")
    if order.how is Handover.GUEST and not order.guest:
        raise Refusal("Give the guest's name, with the guest option.")
    if order.guest and order.how is Handover.TEAM_MATE:
        raise Refusal("A guest needs a seat of their own.")
    if order.guest:
        return Role.PROXY
    if own := campaign.seat_of(order.person.member_id):
        raise Refusal(f"{order.person.name} already plays {own}, and nobody plays two seats.")
    return Role.PLAYER
