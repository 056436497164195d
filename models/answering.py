"""Finds the seat, decision or battle that a member answers for, or words why there is none."""

from collections.abc import Sequence

from models.campaign import Campaign
from models.db.tables.campaigns import Status
from models.rules.battle.record import Battle
from models.rules.core.decisions import Decision, Seat
from models.rules.parsing.words import listing
from models.rules.refusal import Refusal


def require_seat(campaign: Campaign, member_id: int) -> Seat:
    """Returns the member's own seat, or else one that they act for."""
    open_to = (decision.seat for decision in campaign.open_to(member_id))
    if seat := next(iter(campaign.seats_of(member_id) or open_to), None):
        return seat
    is_open = campaign.status is Status.RUNNING and campaign.rule_set.seats.anonymous
    may_join = campaign.status is Status.LOBBY or is_open or campaign.offers_to(member_id)
    hint = " Join it with /campaign join." if may_join else ""
    raise Refusal(f"You are not a player in {campaign.name}.{hint}")


def require_decision(campaign: Campaign, member_id: int, address: str) -> Decision:
    """Finds the member's open decision by address or topic, or refuses with the reason."""
    seat = require_seat(campaign, member_id)
    campaign.require(Status.RUNNING)
    asked = [d for d in campaign.decisions if address in (d.topic, d.address)]
    if own := next((d for d in campaign.open_to(member_id) if d in asked), None):
        return own
    if asked:
        require_one_side(campaign, member_id, asked[0])
        raise Refusal(f"That is for {listing(d.seat for d in asked)} to answer, not {seat}.")
    raise Refusal(f"That question is closed, so nothing has changed. {situation(campaign, seat)}")


def one_battle(campaign: Campaign, own: Sequence[Decision], number: int | None) -> Battle:
    """Picks from the battles that some decisions are about: the one named, or the only one."""
    numbers = sorted({decision.battle for decision in own}, key=campaign.state.precedence)
    is_one_seats = campaign.state.has_fixtures and len({decision.seat for decision in own}) == 1
    if number not in numbers and (number or (len(numbers) > 1 and not is_one_seats)):
        raise Refusal(f"Say which, with the battle option: {listing(numbers, 'or')}.")
    return campaign.state.battles[number or numbers[0]]


def require_one_side(campaign: Campaign, member_id: int, decision: Decision) -> None:
    if decision.battle and campaign.is_on_both_sides(member_id, decision.battle):
        raise Refusal(
            "You act for both sides of this battle, so you can't confirm it. An organiser "
            "settles it, with /organiser result."
        )


def situation(campaign: Campaign, seat: Seat) -> str:
    """Says what is wanted now, in a sentence to follow a refusal."""
    for decision in campaign.owed():
        if decision.seat == seat:
            return f"It is up to you to {decision.task}: send “{decision.example}”, or use /todo."
    if campaign.paused_at:
        return f"{campaign.name} is paused."
    if rounds := campaign.rule_set.rounds:
        return rounds.when_idle(campaign.state, seat)
    waits = [
        f"{listing(d.seat for d in decisions)} to {task}"
        for task, decisions in campaign.owed_by_task().items()
    ]
    held = any(decision.sealed for decision in campaign.timed_decisions())
    rest = "the deadline" if held else "an organiser to settle a battle"
    return f"{campaign.name} is waiting for {'; and '.join(waits) or rest}."
