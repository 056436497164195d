"""The replies to talk: a kind word, where a player stands, and what to do about an absence."""

from collections.abc import Sequence
from datetime import datetime

from discord import ButtonStyle

from bot.ui.components.controls import Control, Verb, in_rows
from bot.ui.components.markup import bullets, labels, moment, plain, section
from bot.ui.components.menus import Focus, controls
from bot.ui.components.post import Item, Post
from bot.ui.presenter import Lookup
from bot.ui.screens import answers, club_night, guides, meetings
from models.caller import Caller
from models.campaign import Campaign
from models.db.tables import Status
from models.db.tables.delivery import MessageKind, OutboxRow
from models.fixtures import Fixture, foremost, own_fixtures
from models.rules.core.decisions import Decision, Seat
from models.rules.parsing.talk.message import Pleasantry, asks
from models.services.queries import Queries

TO_OTHERS = (*meetings.NEWS, MessageKind.ORDERS_CHANGED, MessageKind.ORDERS_CLEARED)

_KIND_WORDS = {
    Pleasantry.THANKS: "You're welcome!",
    Pleasantry.FAREWELL: "Until next time!",
    Pleasantry.GREETING: "Hello!",
    Pleasantry.PAUSE: "No problem. Nothing has changed.",
    Pleasantry.ASSENT: "👍",
}
_MOST_BATTLES = 5
_WHAT_TO_ASK = "You can ask me: when is the deadline? What do I have? Who are we waiting for?"


def kind_word(said: Pleasantry, campaigns: Sequence[Campaign], reader: Caller) -> Post:
    """Answers a pleasantry, with a line for anything that the member still owes."""
    lines = [_KIND_WORDS[said]]
    for campaign, name in zip(campaigns, labels(campaigns), strict=True):
        owed = [line for line in guides.tasks(campaign, reader) if line.startswith("⏳")]
        lines += section(plain(name), owed) if campaigns[1:] else owed
    if said is not Pleasantry.GREETING:
        return Post(lines=lines)
    how = "" if campaigns else "You are not in a campaign yet. Send “help” to see how to start."
    return Post(lines=lines, footer=how or _WHAT_TO_ASK)


def introduction(reader: Caller) -> Post:
    """Answers somebody who is in no campaign, whatever they have said."""
    post = guides.help_for([], reader)
    post.lines += ["", "You are not in a campaign yet. To join one, tap **Join** in its lobby."]
    return post


def opening(text: str) -> str:
    """Opens the reply to a message that is neither an order nor a question with an answer."""
    if asks(text):
        return "I can't answer that one, and nothing has changed. Here is where you stand."
    return "I haven't taken that as an order, so nothing has changed. Here is where you stand."


async def where_you_stand(queries: Queries, campaigns: Sequence[Campaign], reader: Caller) -> Post:
    """Lists what the member owes and by when, with an example, and what they have sealed."""
    post = guides.todo(campaigns, reader, "")
    post.footer = _WHAT_TO_ASK if campaigns else ""
    post.lines = [] if campaigns else ["", *post.lines]
    for campaign, name in zip(campaigns, labels(campaigns), strict=True):
        own = await answers.secrets(Lookup(queries, campaign, reader))
        lines = guides.owing(campaign, reader)
        lines = [line for line in lines if not (own and line.startswith("✅"))]
        post.lines += section(plain(name), [*lines, *filter(None, own)])
    owed = _owed(campaigns, reader)
    if len(owed) == 1 and owed[0][1].battle:  # it takes one tap, so the buttons come at once
        view = await queries.private_view(*owed[0], reader.member_id)
        post.rows = controls(view, Focus(), [])
    return post


def prompts(campaigns: Sequence[Campaign], reader: Caller) -> list[str]:
    """Repeats what the member has been asked, if there is only one thing."""
    owed = _owed(campaigns, reader)
    return ["", owed[0][1].prompt] if len(owed) == 1 else []


def _owed(campaigns: Sequence[Campaign], reader: Caller) -> list[tuple[Campaign, Decision]]:
    return [(c, d) for c in campaigns for d in c.open_to(reader.member_id) if d in c.owed()]


def absence(campaign: Campaign, reader: Caller, now: datetime) -> Post:
    """Offers what can be done for a member who can't come."""
    battles = foremost(own_fixtures(campaign, reader.member_id))[:_MOST_BATTLES]
    ways, buttons = _ways_out(battles)
    if (night := campaign.server_night) and not any(fixture.time for fixture, _ in battles):
        start = night.next_night_to_play(now)
        ways.append(f"If it is the club night of {moment(start)}, I can put you down as away.")
        buttons.append(club_night.cannot_come_button(campaign, night.day_of(start)))
    line_up, seat = campaign.rule_set.line_up, campaign.seat_of(reader.member_id)
    is_running = campaign.status is Status.RUNNING
    if line_up and seat and is_running and (away_in := line_up.year_to_miss(campaign.state, seat)):
        year = campaign.rule_set.date(away_in).lower()
        ways.append(f"If you will be away for a while, you can sit out {year}.")
        buttons.append(Control.of(Verb.AWAY, campaign, away_in).button(f"Sit out {year}"))
    if is_running and not battles:
        ways.append("You can send orders from anywhere, any time before the deadline.")
        ways.append("If you need longer, an organiser can move the deadline, or pause.")
    lines = ["Thanks for saying. Nothing has changed yet.", *bullets(ways)]
    lines += ["", *guides.tasks(campaign, reader)]
    return Post(lines=lines, campaign=campaign.name, rows=in_rows(buttons))


def absence_from_battle(fixture: Fixture, seat: Seat) -> Post:
    ways, buttons = _ways_out([(fixture, seat)])
    lines = ["Nothing has changed yet.", *bullets(ways)]
    return Post(lines=lines, campaign=fixture.campaign.name, rows=[buttons])


def _ways_out(own: Sequence[tuple[Fixture, Seat]]) -> tuple[list[str], list[Item]]:
    """Words the ways out of a member's battles, and gives the buttons that take them."""
    ways: list[str] = []
    buttons: list[Item] = []
    for fixture, seat in (pair for pair in own if pair[0].is_between_people):
        campaign, number, time = fixture.campaign, fixture.battle.number, fixture.time
        opponent = fixture.battle.opponent(seat)
        words = f"I can tell {meetings.side(fixture, opponent)} for you"
        if time:
            then = "move it to a later club night" if campaign.night else "call it off"
            words += f" that you can't make battle {number} on {meetings.spelt(time)}, and {then}"
        ways.append(f"{words}.")
        tell = Control.of(
            Verb.CANNOT_MEET, campaign, fixture.address(seat), time.mark if time else ""
        )
        label = f"Tell {opponent}" + (f", battle {number}" if own[1:] else "")
        buttons.append(tell.button(label, ButtonStyle.primary))
        buttons += [] if own[1:] else [meetings.ask(campaign, fixture.address(seat))]
    if own:
        ways.append("To propose another time, DM it to me: “Tuesday 7pm”.")
        ways.append("`/battle standin` lets somebody else fight it.")
    return ways, buttons


def how_to_leave() -> Post:
    words = (
        "Nothing has changed. To give up your seat, use `/campaign leave` in the campaign's "
        "channel. If it is only for a while, tell me that you will be away."
    )
    return Post(lines=[words])


def how_to_record_a_meeting() -> Post:
    words = "Good to hear. Send me the day and the time, like “Thursday 7pm”, and I will note it."
    return Post(lines=[words])


def to_others(item: OutboxRow, campaign: Campaign) -> list[Post]:
    """Words a message that tells one member what another has said or done."""
    if item.kind in meetings.NEWS:
        return meetings.news(item, campaign)
    cleared = item.kind is MessageKind.ORDERS_CLEARED
    return _team_mates_edit(campaign, item.topic or "", item.address, cleared=cleared)


def _team_mates_edit(
    campaign: Campaign, topic: str, member_id: int, *, cleared: bool
) -> list[Post]:
    """Tells a captain who has changed the team's orders. The topic is `membership:address`."""
    membership, _, address = topic.partition(":")
    editors = [m for m in campaign.memberships if str(m.id) == membership]
    seat = address.partition("@")[2]
    if not editors or seat not in campaign.seats_of(member_id):
        return []
    words = f"✏️ {plain(editors[0].name)} has {'cleared' if cleared else 'changed'} {seat}'s orders."
    is_open = any(decision.address == address for decision in campaign.decisions)
    see: list[Item] = [Control.of(Verb.OPEN, campaign, address).button("See them")]
    return [Post(lines=[words], campaign=campaign.name, rows=[see] if is_open else [])]
