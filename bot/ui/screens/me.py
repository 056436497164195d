"""`/me`: a member's choices, and all that is kept about them."""

import json
from dataclasses import replace

from discord import ButtonStyle

from bot.ui.components.controls import Control, Verb
from bot.ui.components.markup import bullets, plain, section, unmarked
from bot.ui.components.post import Attachment, Item, Post
from bot.ui.registry import table_presenters
from bot.ui.screens import own_times
from bot.ui.screens.policy import policy_buttons
from bot.ui.screens.records.sheet import as_row
from bot.ui.screens.records.wording import Audience, title_of
from models.caller import Caller
from models.campaign import Campaign
from models.db.tables import Status
from models.db.tables.records import RatingRow
from models.db.tables.servers import NightAnswer
from models.roster import Membership, Role
from models.rules.core.decisions import Option
from models.rules.parsing.times.days import spell_date
from models.rules.parsing.words import counted, listing
from models.rules.registry import rule_sets
from models.services.privacy import OwnData
from models.services.records.lookups import Game


def me(data: OwnData, member: Caller) -> Post:
    chosen, offered = data.preferences, _standing_orders(data)
    standing = bullets(option.label for option in offered if option.key in chosen.standing_orders)
    nothing = ["None: I ask you about every decision."] if offered else []
    from_aids = [line for aids in table_presenters().values() for line in aids.own_data(data)]
    known = data.campaigns or data.games or from_aids or data.night_answers
    kept = [f"Your Discord id, {member.member_id}" if known else "Only the choices above"]
    lines = [
        f"Reminders are **{'on' if chosen.reminders else 'off'}**.",
        *own_times.lines(chosen),
        f"Your record in `/club` is **{'hidden' if chosen.hides_record else 'shown'}**.",
        *section("Answers that I give for you", standing or nothing),
        *section("What I keep about you", bullets([*kept, *_kept(data, member)])),
        *from_aids,
    ]
    menu = _control("standing").menu(
        "Choose answers that I give for you", offered, chosen.standing_orders, several=True
    )
    switch = "off" if chosen.reminders else "on"
    buttons: list[Item] = [
        _control("reminders", switch).button(f"Turn reminders {switch}"),
        own_times.OPEN_FORM.button("Time zone and quiet hours…"),
    ]
    record = "show" if chosen.hides_record else "hide"
    own_data: list[Item] = [
        _control("record", record).button(f"{record.capitalize()} my record"),
        _control("download").button("Download my data"),
        _control("erase").button("Remove my data…"),
    ]
    return Post("You", lines, rows=[[menu] if offered else [], buttons, own_data, policy_buttons()])


def download(data: OwnData, member: Caller) -> Post:
    """Gives what `/me` shows as a file. In a server it too leaves out what is from elsewhere."""
    chosen, here = data.preferences, _shown(data, member)
    is_whole = not _has_more_elsewhere(data, member)
    audience = Audience({c.id: c.name for c in here}, lambda _: True)
    games = (audience.shown(g.seen_from(member.member_id)) for g in _games(data, member))
    record = {
        "discord_id": str(member.member_id),
        "reminders": chosen.reminders,
        "timezone": chosen.timezone,
        "quiet_hours": chosen.quiet_hours and str(chosen.quiet_hours),
        "standing_orders": chosen.standing_orders,
        "record_hidden": chosen.hides_record,
        "games": [as_row(replace(game, note=""), audience.event(game)) for game in games],
        "ratings": [{title_of(r.tabletop): r.history} for r in _ratings(data, member)],
        "campaigns": [c.named(unmarked(_roles_in(c, member.member_id))) for c in here],
        "notes": data.notes if is_whole else [],
        "photos": data.photos,
        "club_nights": [
            {"server": str(a.guild_id), "night": str(a.day), "name": a.name, "coming": a.is_coming}
            for a in _night_answers(data, member)
        ],
        "army_lists": {name: json.loads(army) for name, army in data.army_lists.stored.items()},
    }
    lines = ["Your orders and photos are in each campaign's `/campaign export`."]
    if not is_whole:
        lines.append("For your notes, and your campaigns and games elsewhere, use `/me` in a DM.")
    file = Attachment("my-data.json", json.dumps(record, indent=2, ensure_ascii=False).encode)
    return Post("Your data", lines, attachment=file)


def _standing_orders(data: OwnData) -> list[Option]:
    """Lists the standing orders of the member's games, or else of all, and any already chosen."""
    playing = {c.rule_set.key for c in data.campaigns if c.status is not Status.ENDED}
    return [
        Option(kind, question.standing_order)
        for key, rule_set in rule_sets().items()
        for kind, question in rule_set.questions.items()
        if question.standing_order
        and (not playing or key in playing or kind in data.preferences.standing_orders)
    ]


def confirm_erase() -> Post:
    words = (
        "Your id, name, notes, photos, army lists, ratings and choices go from every campaign and "
        "record, in every server. Your seats and games stay with no name, and any seat that is "
        "still in play is left empty. "
        "Messages already posted in Discord are not changed. I keep only the time and "
        "a scrambled form of your id, so that importing an old export doesn't bring your data back."
    )
    button = _control("erase!").button("Remove my data", ButtonStyle.danger)
    return Post("Remove your data?", [words], rows=[[button]])


def _control(*args: str) -> Control:
    return Control(Verb.ME, 0, 0, args)


def _kept(data: OwnData, member: Caller) -> list[str]:
    """Lists a member's data. In a server it names no other server's campaign, nor a hidden one."""
    here = _shown(data, member)
    lines = [_roles_in(campaign, member.member_id) for campaign in here]
    if elsewhere := len(data.campaigns) - len(here):
        lines.append(f"{counted(elsewhere, 'campaign')} elsewhere: use `/me` in a DM to see all")
    if games := _games(data, member):
        ratings = (f"{title_of(r.tabletop)} {round(r.rating)}" for r in _ratings(data, member))
        rated = f", and ratings from them: {said}" if (said := listing(ratings)) else ""
        lines.append(f"The results of {counted(len(games), 'game')}{rated}")
    if more := sum(map(len, data.games.values())) - len(games):
        lines.append(f"{counted(more, 'game')} in other servers")
    for answer in _night_answers(data, member):
        said = "are coming to" if answer.is_coming else "can't come to"
        lines.append(f"That you {said} the club night of {spell_date(answer.day)}")
    if data.notes or data.photos:
        lines.append(f"{counted(len(data.notes), 'note')} and {counted(data.photos, 'photo')}")
    notes = [] if _has_more_elsewhere(data, member) else data.notes
    return lines + [f"“{plain(' '.join(note.split()))}”" for note in notes]


def _has_more_elsewhere(data: OwnData, member: Caller) -> bool:
    others = data.games.keys() - {member.guild_id} if member.guild_id else ()
    return bool(others) or len(_shown(data, member)) < len(data.campaigns)


def _games(data: OwnData, member: Caller) -> list[Game]:
    here = (games for guild_id, games in data.games.items() if member.guild_id in (None, guild_id))
    return [game for games in here for game in games]


def _ratings(data: OwnData, member: Caller) -> list[RatingRow]:
    return [row for row in data.ratings if member.guild_id in (None, row.guild_id)]


def _night_answers(data: OwnData, member: Caller) -> list[NightAnswer]:
    return [a for a in data.night_answers if member.guild_id in (None, a.guild_id)]


def _shown(data: OwnData, member: Caller) -> list[Campaign]:
    return [c for c in data.campaigns if member.guild_id is None or _is_here(c, member)]


def _is_here(campaign: Campaign, member: Caller) -> bool:
    return campaign.guild_id == member.guild_id and member.may_see(campaign)


def _roles_in(campaign: Campaign, member_id: int) -> str:
    own = [m for m in campaign.memberships if m.member_id == member_id]
    awaited = campaign.seats_awaiting(member_id)
    held = (_role(m) for m in own if m.role is not Role.FORMER or not (awaited and m.queued_seat))
    roles = listing([*dict.fromkeys(held), *(f"queued to join as {seat}" for seat in awaited)])
    return f"{plain(campaign.name)}, under the name {plain(own[-1].name)}: {roles}"


def _role(membership: Membership) -> str:
    if membership.offered_role:
        return "invited"
    return {
        Role.ORGANISER: "organiser",
        Role.PLAYER: f"player of {membership.seat}",
        Role.PROXY: f"acting for {plain(membership.guest)}",
        Role.STAND_IN: f"stand-in for {membership.seat}",
    }.get(membership.role, "former player")
