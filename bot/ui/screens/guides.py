"""Lookups across campaigns: what a member has to do, the rule sets, and help."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import inf

from discord import ButtonStyle

from bot.ui.components.controls import Control, Verb, in_rows
from bot.ui.components.markup import (
    bullets,
    labels,
    moment,
    plain,
    section,
    with_player,
)
from bot.ui.components.post import Item, Post
from bot.ui.registry import presenter, presenters, table_presenter
from bot.ui.screens import battles, meetings
from bot.ui.screens.policy import policy_buttons
from models.answering import situation
from models.caller import Caller
from models.campaign import Campaign
from models.db.tables import Status
from models.fixtures import own_fixtures
from models.rules.battle.record import Battle
from models.rules.core.decisions import Decision, Pace, Seat
from models.rules.parsing.words import listing
from models.rules.registry import rule_sets

_LOOKUPS = [
    "Ask me by DM: “when is the deadline?”, “what do I have?”",
    "`/todo` what is waiting for you",
    "`/status` where the campaign stands",
    "`/standings`, `/history`, `/club` how it has gone",
    "`/rules` how to play",
    "`/campaign export` the chronicle so far",
]
_BATTLES = [
    "`/battle schedule` when you will meet, or `standin` if you can't",
    "`/battle report` after your game, or `log` a friendly",
    "`/battle confirm` or `dispute` your opponent's report",
]
_MOST_FIXTURES = 8
_PERSONAL = "`/me` your reminders, time zone, quiet hours and data"
_STARTING = [
    "`/rules` the games that I play",
    "`/campaign practice` try one now",
    "`/campaign new` open one, or `list` this server's",
    "`/battle log` a friendly, for the `/club` records",
]
_LOBBY = ["`/campaign join` or `leave`, or use the lobby's buttons", "`/rules` how to play"]


def todo(campaigns: Sequence[Campaign], caller: Caller, title: str = "Your to-do list") -> Post:
    lines: list[str] = []
    buttons: list[Item] = []
    named = zip(campaigns, labels(campaigns), strict=True)
    for campaign, name in sorted(named, key=lambda pair: _most_urgent(pair[0], caller)):
        lines += section(
            heading(campaign, caller, name),
            [*tasks(campaign, caller), *_other_fixtures(campaign, caller)],
        )
        if any(not decision.optional for decision in campaign.open_to(caller.member_id)):
            label = "Open my panel" if len(campaigns) == 1 else name
            buttons.append(
                Control.of(Verb.SHOW, campaign, "panel").button(label, ButtonStyle.primary)
            )
    if any(f.time for c in campaigns for f, _ in own_fixtures(c, caller.member_id)):
        buttons.append(meetings.calendar_button())
    nothing = ["Nothing: you are not in a campaign here. `/help` shows how to start."]
    return Post(title, lines or nothing, rows=in_rows(buttons))


def reminder(campaigns: Sequence[Campaign], reader: Caller) -> list[Post]:
    """Gathers all that a member owes into one post, or none if they owe nothing."""
    awaiting = [c for c in campaigns if _owed_by(c, reader) and not c.paused_at]
    post = todo(awaiting, reader, "A reminder")
    post.footer = "/me sets quiet hours, or turns reminders off."
    return [post] if awaiting else []


def resumed(campaign: Campaign, reader: Caller) -> list[Post]:
    is_awaited = _owed_by(campaign, reader) and not campaign.paused_at
    return [todo([campaign], reader, "▶️ Play resumes")] if is_awaited else []


def rule_set_list() -> Post:
    lines: list[str] = []
    for key, rule_set in rule_sets().items():
        lines += section(rule_set.title, [presenters()[key].summary])
    lines += [
        "",
        "`/rules system:` explains one, and `/campaign practice system:` lets you try it.",
    ]
    return Post("What I can umpire", lines)


def help_for(campaigns: Sequence[Campaign], caller: Caller) -> Post:
    """Lists the commands that this member can use now."""
    live = [campaign for campaign in campaigns if campaign.status is not Status.ENDED]
    has_battles = not live or any(campaign.rule_set.battles for campaign in live)
    lines = [
        "You fight the battles on the table. I take the secret orders, apply the rules between "
        "battles, and keep the books."
        if has_battles
        else "I take your orders, apply the rules, and keep the books."
    ]
    for campaign, name in zip(live, labels(live), strict=True):
        now = owing(campaign, caller)
        lines += section(f"Now, in {plain(name)}", now)
    if running := [campaign for campaign in live if campaign.status is Status.RUNNING]:
        if playing := [campaign for campaign in running if campaign.seat_of(caller.member_id)]:
            lines += _playing(playing)
        lines += section("Looking things up", bullets(_LOOKUPS))
    elif live:
        lines += section("In the lobby", bullets(_LOBBY))
    else:
        lines += section("Getting started, in your club's server", bullets(_STARTING))
    if organised := [campaign for campaign in live if caller.organises(campaign)]:
        powers = dict.fromkeys(line for campaign in organised for line in _organising(campaign))
        lines += section("As organiser", bullets(powers))
    return Post("Campaign Umpire", lines, rows=[policy_buttons()])


def owing(campaign: Campaign, caller: Caller) -> list[str]:
    """Lists what the member has to do, with an order that would do it."""
    return [*tasks(campaign, caller), *_example(campaign, caller)]


def _example(campaign: Campaign, caller: Caller) -> list[str]:
    """Gives an order that the member could send now, if their seat owes one."""
    seat, owed = campaign.seat_of(caller.member_id), campaign.owed()
    own = [d for d in campaign.open_to(caller.member_id) if d.seat == seat]
    return [f"To {d.task}, DM me something like `{d.example}`" for d in own if d in owed][:1]


def _organising(campaign: Campaign) -> Iterator[str]:
    if campaign.status is Status.LOBBY:
        yield "`/campaign settings` house rules, or your own set-up sheet"
        if campaign.rule_set.editing:
            yield f"`/campaign settings nations:` name your own {campaign.rule_set.seats.noun}s"
        yield "`/organiser rules` write the club's own rules"
        yield "`/campaign start` when everyone has joined"
        yield "`/organiser end` close the lobby"
        return
    yield "`/organiser panel` who is holding things up, and what you can do about it"
    if campaign.rule_set.battles:
        yield "`/organiser result` settle or correct a battle"
    yield "`/organiser seat` substitutes, team-mates and guests"
    if campaign.line_up:
        yield "`/organiser seat` also adds a latecomer, or retires a player"
    if campaign.rule_set.rounds:
        yield "`/organiser advance` open the next round, with games still to play"
    if campaign.rule_set.adjustments:
        example = presenter(campaign).adjustment_example(campaign.state)
        yield "`/organiser adjust` for a house rule" + (f": “{example}”" if example else "")
    if campaign.rule_set.awards:
        yield "`/organiser award` add points to a score, or take some away"
    yield "`/organiser announce` news for the history, or `rules` for the club's own"
    yield "`/organiser tonight` play at the club"
    yield "`/organiser undo` take play back"
    yield "`/organiser move` in another channel brings the campaign there"


def _playing(campaigns: Sequence[Campaign]) -> list[str]:
    """Lists each rule set's own commands, and then the commands that all of them share."""
    own = {c.rule_set.title: presenter(c).commands for c in campaigns}
    fighting = [campaign for campaign in campaigns if campaign.rule_set.battles]
    aids = (
        f"`{command}` {purpose}"
        for campaign in fighting
        for command, purpose in table_presenter(campaign).commands.items()
        if not any(command in line for line in presenter(campaign).commands)
    )
    shared = [*(_BATTLES if fighting else []), *dict.fromkeys(aids), _PERSONAL]
    if len(own) == 1:
        return section("Playing", bullets([*presenter(campaigns[0]).commands, *shared]))
    parts = {f"Playing the {title}": commands for title, commands in own.items()}
    parts["Also"] = shared
    return [line for title, commands in parts.items() for line in section(title, bullets(commands))]


def heading(campaign: Campaign, caller: Caller, name: str) -> str:
    here = campaign.channel_id == caller.channel_id
    return plain(name) + ("" if here else f" in <#{campaign.channel_id}>")


def _owed_by(campaign: Campaign, member: Caller) -> list[Decision]:
    owed = campaign.owed()
    return [decision for decision in campaign.open_to(member.member_id) if decision in owed]


def _urgency(campaign: Campaign, decision: Decision) -> tuple[bool, float]:
    """Sorts by deadline or meeting, then what has neither, and last what is not awaited."""
    timing = campaign.timing(decision)
    is_awaited = not (timing.sealed or decision.optional or campaign.paused_at)
    at = timing.due_at or timing.meeting_at
    return not is_awaited, at.timestamp() if at and is_awaited else inf


def _most_urgent(campaign: Campaign, member: Caller) -> tuple[bool, float]:
    return min((_urgency(campaign, d) for d in _owed_by(campaign, member)), default=(True, inf))


def _opponent(campaign: Campaign, battle: Battle, seat: Seat) -> str:
    other = battle.opponent(seat)
    stand_ins = [
        m.name for m in campaign.memberships if (m.seat, m.battle) == (other, battle.number)
    ]
    return f"{other} ({plain(stand_ins[0])})" if stand_ins else with_player(campaign, other)


def tasks(campaign: Campaign, caller: Caller) -> list[str]:
    seat, organises = campaign.seat_of(caller.member_id), caller.organises(campaign)
    if campaign.status is Status.LOBBY:
        if organises:
            return ["⏳ Start it when everyone has joined: `/campaign start`"]
        return [f"You have joined as {seat}. Waiting for the start."] if seat else []
    lines = []
    awaited = {decision.seat for decision in campaign.owed()}
    for decision in sorted(campaign.open_to(caller.member_id), key=partial(_urgency, campaign)):
        timing = campaign.timing(decision)
        if campaign.is_face_down(decision) or (timing.sealed and decision.seat in awaited):
            continue
        if timing.sealed:
            lines.append(f"✅ You have sealed for {decision.seat}.")
        elif not decision.optional:
            by = f" by {moment(timing.due_at)}" if timing.due_at and not campaign.paused_at else ""
            meeting = f". {when}" if (when := meetings.arrangement_for(campaign, decision)) else ""
            battle = campaign.state.battles.get(decision.battle)
            against = f" against {_opponent(campaign, battle, decision.seat)}" if battle else ""
            lines.append(f"⏳ {decision.seat}: **{decision.task}**{against}{by}{meeting}")
    lines += _arranged_fixtures(campaign, caller)
    if organises:
        fights = campaign.state.battles.values()
        disputes = (battle for battle in fights if battles.needs_organiser(campaign, battle))
        lines += [
            f"{battles.summary(battle, campaign)} with `/organiser result`" for battle in disputes
        ]
    if seat and not lines:
        lines.append(f"Nothing for you. {plain(situation(campaign, seat))}")
    return list(dict.fromkeys(lines))


def _arranged_fixtures(campaign: Campaign, caller: Caller) -> list[str]:
    """Lists the member's games that nothing waits for, but that have a time or a proposal."""
    awaited = {decision.battle for decision in _owed_by(campaign, caller)}
    return [
        f"📅 Battle {f.battle.number} against {meetings.side(f, f.battle.opponent(seat))}. {when}"
        for f, seat in own_fixtures(campaign, caller.member_id)
        if f.battle.number not in awaited and (when := meetings.arrangement(f))
    ]


def _other_fixtures(campaign: Campaign, caller: Caller) -> list[str]:
    """Lists the first of the member's games that can be played, though nothing waits for them."""
    own = campaign.open_to(caller.member_id)
    battles = campaign.state.battles if own else {}
    spare = [
        f"{battles[d.battle].opponent(d.seat)} ({d.battle})"
        for d in own
        if d.pace is Pace.BATTLE and d.optional and not battles[d.battle].result
    ]
    more = [f"{len(spare) - _MOST_FIXTURES} more"] if spare[_MOST_FIXTURES:] else []
    listed = listing([*spare[:_MOST_FIXTURES], *more])
    return [f"Also open, by battle number: {listed}"] if spare else []
