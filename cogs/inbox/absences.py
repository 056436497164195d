"""What a player who can't come is offered, and the buttons that take it up."""

from collections.abc import Sequence
from datetime import datetime

from bot.interactions.click import Click
from bot.interactions.replies import update
from bot.ui.components.post import Post, done
from bot.ui.screens import meetings, talk
from models.caller import Caller
from models.campaign import Campaign

_MOST_OFFERS = 3


def offers(member: Caller, campaigns: Sequence[Campaign], now: datetime) -> list[Post]:
    """Offers a way out of each of the member's battles, or if they have none, of each campaign."""
    fighting = [c for c in campaigns if any(d.battle for d in c.open_to(member.member_id))]
    return [
        talk.absence(campaign, member, now) for campaign in (fighting or campaigns)[:_MOST_OFFERS]
    ]


async def cannot_meet(click: Click) -> None:
    own, *others = await click.bot.meetings.cannot_meet(
        click.caller, click.campaign_id, *click.args
    )
    post = meetings.told(*own)
    post.lines += meetings.moved(others)
    await update(click.interaction, post)


async def away(click: Click) -> None:
    year = int(click.args[0])
    campaign, seat = await click.bot.seating.away(
        click.caller, click.campaign_id, None, year, back=False
    )
    when = campaign.rule_set.date(year).lower()
    await update(
        click.interaction,
        done(f"{seat} sits out {when}. `/campaign away back:True` takes it back."),
    )
