"""Refuses a stale control: one that was shown before a change which its id can't reveal."""

from bot.interactions.click import Click
from models.answering import require_decision
from models.campaign import Campaign
from models.db.tables import Status
from models.rules.battle.record import Reported
from models.rules.core.decisions import Pace, Seat
from models.rules.core.events import Event
from models.rules.core.notices import SeatChanged
from models.rules.refusal import Refusal


def require_lobby(campaign: Campaign) -> None:
    if campaign.status is Status.RUNNING:
        raise Refusal(
            f"That button is from before {campaign.name} started. To give up your seat now, use "
            "/campaign leave."
        )


async def require_same_report(click: Click, campaign: Campaign, number: int) -> None:
    """Refuses a ruling if the battle has a newer report than the organiser was shown."""
    is_open = any(decision.battle == number for decision in campaign.decisions)
    events = await _events_since(click, campaign) if is_open else []
    if any(isinstance(e, Reported) and e.battle.number == number for e in events):
        raise Refusal(
            f"Battle {number} has a newer report than that, so nothing has changed. /battle show "
            f"number:{number} has it, and /organiser result settles it."
        )


async def require_same_sides(click: Click, campaign: Campaign, number: int) -> None:
    """Refuses a result for a fixture that has been paired again since it was shown."""
    if campaign.last_step and campaign.state.has_fixtures:
        then, now = (
            c.state.battles.get(number) for c in (await _as_shown(click, campaign), campaign)
        )
        if then and now and then.sides != now.sides:
            raise Refusal(
                f"Battle {number} has other players now, so nothing has changed. See /status."
            )


async def require_same_players(click: Click, campaign: Campaign, seat: Seat) -> None:
    events = await _events_since(click, campaign)
    if any(isinstance(event, SeatChanged) and event.seat == seat for event in events):
        raise Refusal(
            f"{seat} has changed hands since then, so nothing has changed. Look again: "
            "/organiser panel."
        )


async def require_same_deadline(click: Click, campaign: Campaign) -> None:
    then = await _as_shown(click, campaign)
    timed = [
        decision for decision in campaign.timed_decisions() if decision.pace is not Pace.BATTLE
    ]
    if timed and not any(then.had_open(decision) for decision in timed):
        raise Refusal("Play has moved on since that panel. Look again: /organiser panel.")


async def require_same_options(click: Click, campaign: Campaign, address: str) -> None:
    """Refuses to decline an optional decision that has gained options since it was shown."""
    decision = require_decision(campaign, click.caller.member_id, address)
    if decision.optional and not (await _as_shown(click, campaign)).had_open(decision):
        raise Refusal(
            "There is more to decide now than that showed, so I have not used it. /todo has it all."
        )


async def _as_shown(click: Click, campaign: Campaign) -> Campaign:
    return await click.bot.queries.as_of(campaign, await click.step_seen())


async def _events_since(click: Click, campaign: Campaign) -> list[Event]:
    first = await click.step_seen() + 1
    if first > campaign.last_step:
        return []
    return await click.bot.queries.events_in(campaign, first, campaign.last_step)
