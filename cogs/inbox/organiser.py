"""Handles the controls on the organiser's screens."""

from collections.abc import Collection

from bot.interactions import archive
from bot.interactions.click import Click
from bot.interactions.replies import update
from bot.ui.components.markup import plain
from bot.ui.components.post import Post, done
from bot.ui.screens import confirmations, line_up, making_good, organiser, roll_call
from cogs.inbox import stale
from models.campaign import Campaign
from models.engine.handover import SeatOrder
from models.engine.memberships import Person
from models.engine.undoing import to_take_back
from models.rules.core.decisions import Seat
from models.rules.core.drafts import mark
from models.rules.core.notices import Handover
from models.rules.refusal import Refusal


async def clicked(click: Click) -> None:
    """Does what the control asks. Sent messages hold the names matched here."""
    campaign, name = await click.campaign(), click.args[0]
    if name == "delete!":
        await archive.delete(click.interaction, campaign.id, click.held_text)
        return
    if name == "delete":
        click.caller.require_right_to_delete(campaign)
        post = organiser.confirm_delete(campaign, click.held_text)
    elif name == "back":  # a player's own button too, so the service checks who may use it
        _, seat, year = click.args
        await click.bot.seating.away(click.caller, campaign.id, seat, int(year), back=True)
        post = done(f"{seat} is not away after all.")
    else:
        click.caller.require_organiser(campaign)
        post = (
            await _change_play(click, campaign)
            or await _change_people(click, campaign)
            or await _change_clock(click, campaign)
        )
    await update(click.interaction, post)


async def _change_people(click: Click, campaign: Campaign) -> Post | None:
    bot, member = click.bot, click.caller
    match click.args:
        case ("seat", *_):
            return organiser.seat_panel(campaign, click.values[0])
        case ("substitute" | "computer" | "retire" | "away" as how, seat):
            return await _change_seat(click, campaign, seat, how)
        case ("unqueue", *subject):
            battle, _, seat = (subject or click.values)[0].partition(" ")
            await bot.seating.unqueue(member, campaign.id, seat, int(battle))
            return done("It is no longer queued.")
        case ("here" | "everyone" as who,):
            here = campaign.seats if who == "everyone" else click.values
            return await _begin_evening(click, here)
        case ("coming", shown):
            expected = await bot.club_nights.expected(campaign)
            coming = [seat for seat, is_coming in expected.items() if is_coming]
            if mark(coming) == shown:
                return await _begin_evening(click, coming)
            post = organiser.who_is_here(campaign, expected)
            post.lines.insert(0, "⚠️ The answers have changed, so I have not begun.")
            return post
        case (roll_call.TICK, bits, menu):
            ticked = roll_call.changed(campaign, bits, int(menu), click.values)
            return organiser.who_is_here(campaign, {}, ticked)
        case (roll_call.BEGIN, bits):
            return await _begin_evening(click, list(roll_call.ticked(campaign, bits)))
        case ("morning",):
            await bot.clock.finish_tonight(member, campaign.id)
            return done("The evening is over.")
    return None


async def _begin_evening(click: Click, here: Collection[Seat]) -> Post:
    await click.bot.clock.begin_tonight(click.caller, click.campaign_id, here)
    return done("Enjoy the evening. Use `/organiser tonight` again to change or end it.")


async def _change_play(click: Click, campaign: Campaign) -> Post | None:
    bot, member, reason = click.bot, click.caller, click.held_text
    match click.args:
        case ("undo",):
            campaign, moves = await bot.undo.history(member, campaign.id)
            taken = to_take_back(moves, int(click.values[0]) if click.values else None)
            return organiser.undo_preview(campaign, moves, taken, reason)
        case ("undo!", first, last_seen):
            await bot.undo.undo(member, campaign.id, int(first), int(last_seen), reason)
            return done("Taken back.")
        case ("mend", number):
            remedy = await bot.rulings.remedy(member, campaign.id, int(number))
            return making_good.offer(int(number), *remedy)
        case ("mend!", number, shown):
            return await _make_good(click, int(number), shown)
        case ("end",):
            return confirmations.confirm_end(campaign)
        case ("end!" | "win!" as how,):
            winners = await _leaders_shown(click, campaign) if how == "win!" else ()
            await bot.rulings.end(member, campaign.id, reason, winners)
            return done(f"{plain(campaign.name)} has ended.")
    return None


async def _make_good(click: Click, number: int, shown: str) -> Post:
    rulings = click.bot.rulings
    campaign, remedy = await rulings.remedy(click.caller, click.campaign_id, number)
    if making_good.digest(campaign, remedy) != shown:
        post = making_good.offer(number, campaign, remedy)
        post.lines[:1] = ["⚠️ Play has moved on, so I have done nothing. It now comes to this:"]
        return post
    campaign = await rulings.make_good(click.caller, campaign.id, number, campaign.last_step)
    for change in campaign.state.queued:
        if change.battle == number:
            return line_up.queued(campaign, change)
    return done(f"Battle {number} is made good.")


async def _change_seat(click: Click, campaign: Campaign, seat: str, how: str) -> Post:
    await stale.require_same_players(click, campaign, seat)
    seating = click.bot.seating
    if how == "away":
        return line_up.away(*await seating.away(click.caller, campaign.id, seat, 0, back=False))
    order = SeatOrder(seat, Handover(how), _chosen_member(click) if click.values else None)
    return line_up.arranged(*await seating.arrange(click.caller, campaign.id, order), order.how)


async def _change_clock(click: Click, campaign: Campaign) -> Post:
    """Reminds, extends, pauses, resumes or advances. Any other button only shows the panel."""
    clock, member = click.bot.clock, click.caller
    match click.args:
        case ("nudge",):
            await clock.nudge(member, campaign.id)
        case ("extend",):
            await stale.require_same_deadline(click, campaign)
            await clock.move_deadline(member, campaign.id, "+24h")
        case ("pause",):
            await clock.pause(member, campaign.id)
        case ("resume",):
            await clock.resume(member, campaign.id)
        case ("advance", last_seen):
            campaign.require_unpaused()
            if int(last_seen) != campaign.last_step:
                raise Refusal("Play has moved on since that panel. Look again: /organiser panel.")
            return confirmations.confirm_advance(campaign)
        case ("advance!", last_seen):
            await clock.advance(member, campaign.id, last_seen=int(last_seen))
    return organiser.panel(await click.campaign())


async def _leaders_shown(click: Click, campaign: Campaign) -> tuple[Seat, ...]:
    then = await click.bot.queries.as_of(campaign, await click.step_seen())
    return campaign.rule_set.leaders(then.state)


def _chosen_member(click: Click) -> Person:
    (member_id,), resolved = click.values, click.data["resolved"]
    user = resolved["users"][member_id]
    if user.get("bot"):
        raise Refusal("That is a bot. Choose a person.")
    nick = resolved.get("members", {}).get(member_id, {}).get("nick")
    return Person(int(member_id), nick or user.get("global_name") or user["username"])
