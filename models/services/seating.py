"""People coming and going: substitutes, guests, latecomers, stand-ins and time away."""

from enum import Enum, auto

from models.answering import one_battle, require_seat
from models.caller import Caller
from models.campaign import Campaign
from models.db.tables.campaigns import Status
from models.db.tables.delivery import MessageKind
from models.engine import entrants, handover, memberships, second_seats, stand_ins, steps
from models.engine.advancing import advance
from models.engine.handover import SeatOrder, record_stand_in
from models.engine.memberships import Person
from models.engine.steps import NO_REMARK, Remark, authorise
from models.engine.unit_of_work import UnitOfWork
from models.roster import Role
from models.rules.battle.record import Battle
from models.rules.core.changes import Change, ChangeKind
from models.rules.core.decisions import Seat
from models.rules.core.notices import OrganiserAdded
from models.rules.refusal import Refusal
from models.services.base import Service


class StandIn(Enum):
    """What naming a stand-in has come to."""

    FOR_ONE_BATTLE = auto()
    IN_ADVANCE = auto()
    WITHDRAWN = auto()


class SeatingService(Service):
    async def arrange(
        self, caller: Caller, campaign_id: int | None, order: SeatOrder, reason: str = ""
    ) -> tuple[Campaign, Seat]:
        async with self._begin() as work:
            campaign = await work.load(caller, campaign_id)
            if campaign.status is Status.LOBBY:
                caller.require_organiser(campaign)
                remark = NO_REMARK
            else:
                remark = authorise(campaign, caller, reason)
            if campaign.rule_set.seats.anonymous:
                seat = await entrants.arrange(work, order, remark)
            else:
                seat = await handover.carry_out(work, order, remark)
            await advance(work)
            await work.commit()
        return campaign, seat

    async def unqueue(self, caller: Caller, campaign_id: int, seat: Seat, battle: int) -> None:
        """Takes back the queued change about a seat, or about a battle."""
        async with self._begin() as work:
            remark = authorise(await work.load(caller, campaign_id), caller)
            await steps.change(work, Change(ChangeKind.UNQUEUE, seat, battle=battle), remark)
            await advance(work)
            await work.commit()

    async def add_organiser(self, caller: Caller, person: Person, reason: str = "") -> None:
        async with self._begin() as work:
            campaign = await work.load(caller)
            in_lobby = campaign.status is Status.LOBBY
            remark = authorise(campaign, caller, reason, None if in_lobby else Status.RUNNING)
            if person.member_id in campaign.organisers:
                raise Refusal(f"{person.name} is already an organiser.")
            organiser = await memberships.give(work, Role.ORGANISER, person)
            if in_lobby:
                work.messages.add(MessageKind.LOBBY)
            else:
                await steps.notice(work, OrganiserAdded(organiser.id), remark=remark)
            await advance(work)
            await work.commit()

    async def note_name(self, caller: Caller, campaign_id: int) -> Campaign:
        """Stores a member's new name, as any other action of theirs in the server would."""
        async with self._begin() as work:
            campaign = await work.load(caller, campaign_id)
            await advance(work)
            await work.commit()
        return campaign

    async def away(
        self, caller: Caller, campaign_id: int | None, wanted: str | None, year: int, *, back: bool
    ) -> tuple[Campaign, Seat]:
        async with self._begin() as work:
            campaign = await work.load(caller, campaign_id)
            seat, remark = _authorise_for_seat(campaign, caller, wanted)
            change = Change(ChangeKind.BACK if back else ChangeKind.AWAY, seat, year)
            await steps.change(work, change, remark)
            await advance(work)
            await work.commit()
        return campaign, seat

    async def invite_to_team(self, caller: Caller, campaign_id: int, eliminated: Seat) -> Seat:
        async with self._begin() as work:
            (await work.load(caller, campaign_id)).require(Status.RUNNING)
            seat = await second_seats.invite_to_team(work, caller.member_id, eliminated)
            await advance(work)
            await work.commit()
        return seat

    async def stand_in(
        self, caller: Caller, wanted: str | None, person: Person, number: int | None = None
    ) -> tuple[Seat, StandIn]:
        """Names a stand-in, who may report and confirm a battle and sees no orders."""
        async with self._begin() as work:
            campaign = await work.load(caller)
            seat, remark = _authorise_stand_in(campaign, caller, wanted, person)
            own = [d for d in campaign.decisions if d.seat == seat and d.battle]
            if own:
                await _stand_in_for_battle(
                    work, seat, person, one_battle(campaign, own, number), remark
                )
                named = StandIn.FOR_ONE_BATTLE
            elif campaign.rule_set.rolls_battles(campaign.state):
                stands = await stand_ins.name_in_advance(work, seat, person, remark)
                named = StandIn.IN_ADVANCE if stands else StandIn.WITHDRAWN
            else:
                raise Refusal(f"{seat} has no battle to fight just now.")
            await advance(work)
            await work.commit()
        return seat, named


def _authorise_stand_in(
    campaign: Campaign, caller: Caller, wanted: str | None, person: Person
) -> tuple[Seat, Remark]:
    """Lets a captain or an organiser name a stand-in, and anybody offer to be the computer's."""
    campaign.require(Status.RUNNING)
    if (
        wanted
        and person.member_id == caller.member_id
        and campaign.rule_set.rolls_battles(campaign.state)
    ):
        seat = campaign.find_seat(wanted)
        named = stand_ins.in_advance(campaign).get(seat)
        is_theirs = named and named.member_id == caller.member_id
        if is_theirs or (not named and seat in campaign.seats_with(Role.COMPUTER)):
            return seat, NO_REMARK
    seat, remark = _authorise_for_seat(campaign, caller, wanted)
    captain = campaign.captain(seat)
    if captain.member_id != caller.member_id and not caller.organises(campaign):
        raise Refusal(f"{seat}'s captain, {captain.name}, names who fights its battles.")
    return seat, remark


async def _stand_in_for_battle(
    work: UnitOfWork, seat: Seat, person: Person, battle: Battle, remark: Remark
) -> None:
    campaign = work.campaign
    assert work.caller
    _require_free_to_fight(campaign, work.caller, person, seat, battle)
    earlier = (m for m in campaign.memberships if m.battle == battle.number)
    await memberships.end(work, (m for m in earlier if seat in (m.seat, m.offered_seat)))
    new = await memberships.give(work, Role.STAND_IN, person, seat, battle=battle.number)
    await record_stand_in(work, seat, battle.number, new, remark)


def _require_free_to_fight(
    campaign: Campaign, caller: Caller, person: Person, seat: Seat, battle: Battle
) -> None:
    """Refuses a stand-in who is in the battle (bar a team-mate), or not named by the captain."""
    team = [occupant.member_id for occupant in campaign.occupants(seat)]
    if caller.member_id in team[1:]:
        raise Refusal(f"It is for {seat}'s captain, {campaign.captain(seat).name}, to name them.")
    for side in battle.sides:
        team_mate = side == seat and len(team) > 1 and person.member_id in team
        if not team_mate and person.member_id in campaign.answerers(side, battle.number):
            raise Refusal(f"{person.name} already answers for {side} in this battle.")


def _authorise_for_seat(
    campaign: Campaign, caller: Caller, wanted: str | None
) -> tuple[Seat, Remark]:
    """Returns the seat meant and the step's remark. Only an organiser may name another's seat."""
    campaign.require(Status.RUNNING)
    seat = campaign.find_seat(wanted) if wanted else require_seat(campaign, caller.member_id)
    is_own = seat in campaign.seats_of(caller.member_id)
    return seat, NO_REMARK if is_own else authorise(campaign, caller)
