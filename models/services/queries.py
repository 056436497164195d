"""Lookups. They never write, and never wait for a writer."""

from dataclasses import fields, replace
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, func, or_, select

from models import seat_names
from models.caller import Caller
from models.campaign import Campaign
from models.db import loading
from models.db.connection import Database
from models.db.dice_secrets import DiceSecrets
from models.db.sealed_orders import PENDING, SealedOrders, SeatOrders, is_for
from models.db.tables.campaigns import EarlierDice, Status
from models.db.tables.history import BattleRow, LedgerRow, RemarkRow, ScoreRow, StepRow
from models.db.tables.orders import OrderRow, Withdrawn
from models.engine.linked_campaigns import LinkedCampaigns, linked_groups
from models.roster import Membership
from models.rules.battle.record import Battle, Cancelled, Decided, Fixed
from models.rules.core.actions import Action, ActionKind
from models.rules.core.awards import Awarded
from models.rules.core.decisions import Decision, Seat
from models.rules.core.events import Event, LedgerLine, NewYear, Scores
from models.rules.core.notices import Announced
from models.rules.core.past_battle import ScoresByYear
from models.rules.core.seals import Seal
from models.services.orders import PrivateView


class Queries:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def campaign(
        self, caller: Caller, campaign_id: int | None = None, fits: loading.Fits | None = None
    ) -> Campaign:
        async with self._database.read() as session:
            return await loading.meant(session, caller, campaign_id, fits)

    async def candidates(self, caller: Caller) -> list[Campaign]:
        async with self._database.read() as session:
            return await loading.candidates(session, caller)

    async def by_id(self, campaign_id: int) -> Campaign:
        async with self._database.read() as session:
            return await loading.by_id(session, campaign_id)

    async def as_of(self, campaign: Campaign, step: int) -> Campaign:
        async with self._database.read() as session:
            return await loading.as_of(session, campaign, step)

    async def step_at(self, campaign_id: int, moment: datetime) -> int:
        """Returns the number of the last step that had been taken by then."""
        last = select(func.max(StepRow.number)).filter_by(campaign_id=campaign_id)
        return (await self._database.all(last.where(StepRow.taken_at <= moment)))[0] or 0

    async def live(self, caller: Caller, *which: ColumnElement[bool]) -> list[Campaign]:
        """Returns the server's live campaigns that the member may see, or in a DM their own."""
        async with self._database.read() as session:
            return loading.readable(await loading.shown_to(session, caller, loading.LIVE, *which))

    async def concerning(self, caller: Caller) -> list[Campaign]:
        """Returns the live campaigns in which something can be up to the member."""
        theirs = [] if caller.manages_server else [loading.is_member(caller)]
        return await self.live(caller, *theirs)

    async def other_names(self, campaign: Campaign, reader: Caller) -> list[str]:
        """Returns the names of the member's other live campaigns, as their organisers gave them."""
        others = (Campaign.id != campaign.id, loading.is_member(reader), loading.LIVE)
        return await self._database.all(select(Campaign.given_name).where(*others))

    async def linked_groups(self, since: datetime) -> list[LinkedCampaigns]:
        """Groups the campaigns that have run since then with all who may have sent an order."""
        # The DM that ended a campaign, or its sender's time in one, may still be owed its answer.
        ran = or_(Campaign.status == Status.RUNNING, loading.played_since(since))
        pairs = select(Membership.campaign_id, Membership.member_id).join(Campaign)
        query = pairs.where(ran, Campaign.removed_at.is_(None)).order_by(Membership.id)
        async with self._database.read() as session:
            rows = await session.execute(query)
            return linked_groups((campaign, member) for campaign, member in rows if member)

    async def face_down(self, campaign: Campaign, member_id: int) -> list[Seal]:
        """Returns the orders that were placed for the member's seats while they held them."""
        theirs = OrderRow.seat.in_(campaign.seats_of(member_id))
        async with self._database.read() as session:
            placed = await SealedOrders(session, campaign.id).rows(theirs, ~PENDING)
        known = (row for row in placed if campaign.knows(member_id, row.seat, row.face_down_in))
        return [row.seal for row in known if row.seal]

    async def private_view(
        self, campaign: Campaign, decision: Decision, member_id: int
    ) -> PrivateView:
        """Returns a seat's draft and sealed order. The decision must be the member's own."""
        async with self._database.read() as session:
            orders = SealedOrders(session, campaign.id)
            if campaign.is_face_down(decision):
                for row in await orders.rows(is_for(*decision.key)):
                    if not campaign.knows(member_id, row.seat, row.face_down_in):
                        return PrivateView(campaign, decision, SeatOrders())
            own = await orders.seat_orders(decision, [member_id])
            return PrivateView(campaign, await orders.as_its_seat_sees(decision), own)

    async def withdrawn(self, campaign: Campaign, member_id: int) -> dict[str, Withdrawn]:
        """Returns the orders that have gone back to the member, by address."""
        async with self._database.read() as session:
            return await SealedOrders(session, campaign.id).returned_to(member_id)

    async def battles(
        self, campaign: Campaign, first_year: int = 0, last_year: int | None = None
    ) -> list[BattleRow]:
        query = select(BattleRow).filter_by(campaign_id=campaign.id).order_by(BattleRow.number)
        query = query if last_year is None else query.where(BattleRow.year <= last_year)
        return await self._database.all(query.where(BattleRow.year >= first_year))

    async def battle(self, campaign: Campaign, number: int) -> BattleRow | None:
        async with self._database.read() as session:
            return await session.get(BattleRow, (campaign.id, number))

    async def scores(self, campaign: Campaign) -> dict[int, dict[Seat, int]]:
        """Returns the scores by year. The first entry is the start of play."""
        query = select(ScoreRow).filter_by(campaign_id=campaign.id).order_by(ScoreRow.year)
        return {row.year: row.scores for row in await self._database.all(query)}

    async def ledger(self, campaign: Campaign, since: int = 0) -> list[LedgerLine]:
        """Returns every movement of money from that year on, in order."""
        columns = (getattr(LedgerRow, field.name) for field in fields(LedgerLine))
        query = select(*columns).filter_by(campaign_id=campaign.id).where(LedgerRow.year >= since)
        async with self._database.read() as session:
            rows = await session.execute(query.order_by(LedgerRow.step, LedgerRow.line))
            return [LedgerLine(*row) for row in rows]

    async def events_in(
        self, campaign: Campaign, step: int, last: int | None = None
    ) -> list[Event]:
        return await self._events(campaign, StepRow.number.between(step, last or step))

    async def steps_of(self, campaign: Campaign, year: int) -> list[tuple[int, list[Event]]]:
        """Returns the number and the events of each step that was taken in a year, and stands."""
        query = select(StepRow.number, StepRow.events).order_by(StepRow.number)
        own = query.filter_by(campaign_id=campaign.id, year=year, undone_by=None)
        async with self._database.read() as session:
            return [(number, events) for number, events in await session.execute(own)]

    async def last_move(self, campaign: Campaign) -> tuple[Action, datetime]:
        """Returns the last action of play, and when it was taken. A late correction is none."""
        query = select(StepRow.action, StepRow.taken_at).order_by(StepRow.number.desc())
        async with self._database.read() as session:
            steps = await session.execute(query.filter_by(campaign_id=campaign.id, undone_by=None))
        moves = ((action, at) for action, at in steps if action.deed is not ActionKind.NOTICE)
        return next((action, at) for action, at in moves if not action.deed.looks_back)

    async def dice(self, campaign: Campaign) -> list[EarlierDice]:
        """Returns all the dice that the campaign has had, with the secrets that are given out."""
        async with self._database.read() as session:
            earlier = await DiceSecrets(session, campaign).earlier()
        return [*earlier, EarlierDice(campaign.commitment, campaign.salt, campaign.opened_secret)]

    async def events_of(self, campaign: Campaign, year: int) -> list[Event]:
        """Returns a year's events, which begin inside the last step of the year before.

        Its results and scores are as the record now has them, after any late correction.
        """
        events, current = [], None if campaign.rule_set.period else 1
        # One step may open several years, if they have nothing left to play.
        earlier = select(func.max(StepRow.year)).filter_by(campaign_id=campaign.id, undone_by=None)
        (first,) = await self._database.all(earlier.where(StepRow.year < year))
        steps = StepRow.year.between(first or year - 1, year) & StepRow.undone_by.is_(None)
        for event in await self._events(campaign, steps):
            current = event.year if isinstance(event, NewYear) else current
            # An announcement outlasts an undo that takes back the start of its year.
            if (event.year if isinstance(event, Announced) else current) == year:
                events.append(event)
        rows = await self.battles(campaign, year, year)
        if events and campaign.state.has_fixtures:
            events = await self._with_own_fixtures(campaign, events, rows)
        battles = {row.number: row.battle for row in rows}
        scores = await self.scores(campaign)
        return [_as_recorded(event, battles, scores) for event in events]

    async def _with_own_fixtures(
        self, campaign: Campaign, events: list[Event], rows: list[BattleRow]
    ) -> list[Event]:
        """Gives a year its own battles and results, whenever they came, and no others."""
        called = await self._events(campaign, StepRow.number.in_({row.step for row in rows}))
        calls = {event.battle.number: event for event in called if isinstance(event, Fixed)}
        opening, *rest = (event for event in events if not isinstance(event, Fixed | Cancelled))
        decided = {row.number: row.battle for row in rows if row.battle.authority}
        rest = [e for e in rest if not isinstance(e, Decided) or e.battle.number in decided]
        told = {event.battle.number for event in rest if isinstance(event, Decided)}
        in_other_years = (Decided(battle) for n, battle in decided.items() if n not in told)
        return [opening, *(calls[row.number] for row in rows), *in_other_years, *rest]

    async def organisers_news(
        self, campaign: Campaign, first_year: int, last_year: int
    ) -> list[Announced | Awarded]:
        steps = StepRow.year.between(first_year, last_year) & StepRow.undone_by.is_(None)
        return [
            e for e in await self._events(campaign, steps) if isinstance(e, Announced | Awarded)
        ]

    async def remarks_on_step(self, campaign: Campaign, step: int) -> list[RemarkRow]:
        return await self._remarks(campaign, RemarkRow.step == step)

    async def remarks_on_battles(self, campaign: Campaign, *numbers: int) -> list[RemarkRow]:
        return await self._remarks(campaign, RemarkRow.battle.in_(numbers))

    async def _remarks(self, campaign: Campaign, which: ColumnElement[bool]) -> list[RemarkRow]:
        query = select(RemarkRow).filter_by(campaign_id=campaign.id).where(which)
        return await self._database.all(query.order_by(RemarkRow.step))

    async def public_view(self, campaign: Campaign) -> dict[str, Any]:
        """Returns the position and every battle so far, as JSON data."""
        return dict(seat_names.json_with_names(await self._view(campaign), campaign.seat_names))

    async def _view(self, campaign: Campaign) -> dict[str, Any]:
        system = campaign.rule_set
        view = {"name": campaign.given_name, "system": system.key, "status": campaign.status.value}
        if not campaign.last_step:
            return view | {"seats": campaign.seats}
        state = campaign.state
        battles = [
            {
                "year": entry.year,
                "attacker": entry.battle.attacker,
                "defender": entry.battle.defender,
                **({worth: entry.worth} if (worth := system.require_battles().worth_noun) else {}),
                "winner": entry.battle.winner,
            }
            for entry in await self.battles(campaign)
        ]
        return view | {
            "year": state.year,
            "winners": list(state.winners),
            **system.verification.view(state),
            "battles": battles,
            "undecided_battles": [b.number for b in state.battles.values() if not b.authority],
        }

    async def _events(self, campaign: Campaign, steps: ColumnElement[bool]) -> list[Event]:
        query = select(StepRow.events).filter_by(campaign_id=campaign.id).where(steps)
        by_step = await self._database.all(query.order_by(StepRow.number))
        return [event for events in by_step for event in events]


def _as_recorded(event: Event, battles: dict[int, Battle], scores: ScoresByYear) -> Event:
    if isinstance(event, Scores):
        return replace(event, scores=scores.get(event.year, event.scores))
    if isinstance(event, Decided):
        battle = battles.get(event.battle.number, event.battle)
        return Decided(battle) if battle.played_on_from else event
    return event
