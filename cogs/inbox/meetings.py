"""Arranging a battle by its buttons or by a DM, and fetching the calendar file."""

from collections.abc import Sequence

from bot.client import Umpire
from bot.interactions.click import Click
from bot.interactions.replies import open_form, reply
from bot.ui.components.forms import refilled, refused_form
from bot.ui.components.post import Post
from bot.ui.screens import calendar_file, meetings, talk
from models.caller import Caller
from models.campaign import Campaign
from models.engine.routing import Typed
from models.fixtures import foremost, own_fixtures, require_fixture
from models.rules.parsing.talk.proposals import proposal_in
from models.rules.refusal import Refusal


async def clicked(click: Click) -> None:
    """Does what the control asks. It replies, so that a prompt keeps its buttons for the result."""
    member, service = click.caller, click.bot.meetings
    match click.args:
        case (address, meetings.ASK):
            fixture, seat = require_fixture(await click.campaign(), member.member_id, address)
            form = refilled(meetings.form(fixture, seat), click.held_text)
            await open_form(click.interaction, form)
        case (address, meetings.PROPOSE):
            await reply(click.interaction, await _propose(click, address))
        case (address, meetings.AGREE | meetings.DECLINE as verdict, mark):
            agrees = verdict == meetings.AGREE
            own = await service.answer_proposal(
                member, click.campaign_id, address, mark, agrees=agrees
            )
            await reply(click.interaction, (meetings.receipt if agrees else meetings.told)(*own))
        case (address, meetings.ABSENT):
            own = require_fixture(await click.campaign(), member.member_id, address)
            await reply(click.interaction, talk.absence_from_battle(*own))


async def _propose(click: Click, address: str) -> Post:
    """Proposes the time in a form, or the one that “Which battle?” holds."""
    form = click.form if "components" in click.data else {meetings.WHEN: click.held_text}
    when = form[meetings.WHEN]
    try:
        own = await click.bot.meetings.propose(click.caller, click.campaign_id, address, when)
    except Refusal as refusal:
        return refused_form(refusal, form, meetings.opener(click.control))
    return meetings.receipt(*own)


async def proposed(
    bot: Umpire, sender: Caller, typed: Typed, campaigns: Sequence[Campaign], text: str
) -> Post | None:
    """Takes a DM as a time for the sender's battle, if it is one and they have one."""
    if not (proposal := proposal_in(text)):
        return None
    if not any(each := [own_fixtures(campaign, sender.member_id) for campaign in campaigns]):
        return None
    if number := proposal.battle or typed.battle:
        own = [pair for pairs in each for pair in pairs if pair[0].battle.number == number]
    else:
        own = [pair for pairs in each for pair in foremost(pairs)]
    if not own:
        raise Refusal(f"You have no battle {number} waiting to be fought. See /todo.")
    own = [pair for pair in own if pair[1] == typed.seat] or own
    if own[1:]:
        return meetings.which_battle(own, proposal.when)
    fixture, seat = own[0]
    place = fixture.campaign.id, fixture.address(seat)
    fixture, seat = await bot.meetings.propose(sender, *place, proposal.when, typed.sent_at)
    post = meetings.receipt(fixture, seat)
    if proposal.with_absence and fixture.proposal_of(seat) and fixture.time:
        post.rows = [[meetings.absent_button(fixture.campaign, fixture.address(seat))]]
    return post


async def calendar(bot: Umpire, member: Caller) -> Post:
    return calendar_file.calendar(await bot.queries.concerning(member), member.member_id, bot.now())


async def calendar_clicked(click: Click) -> None:
    await reply(click.interaction, await calendar(click.bot, click.caller))
