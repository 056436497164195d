"""Lookups across campaigns: what a member has to do, what there is, and help."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.look import battles
from bot.look.controls import ROW_LENGTH, Control, Verb
from bot.look.post import Item, Post, Tone
from bot.look.presenters import presenter
from bot.look.text import bullets, moment, plain, section
from models.campaign import Caller, Campaign
from models.rules.words import counted
from models.tables import Status

_LOOKUPS = [
    "`/todo` what is waiting for you",
    "`/status` where the campaign stands",
    "`/standings`, `/history` how it has gone",
    "`/rules` how to play, by topic",
]
_BATTLES = [
    "`/battle report` after your game, with a score, note or photo",
    "`/battle confirm` or `dispute` your opponent's report",
]
_STARTING = [
    "`/campaign practice` try it now, against the computer",
    "`/campaign new` open a campaign in a channel",
    "`/campaign list` find this server's campaigns",
]
_LOBBY = ["`/campaign join` or `leave`, or use the lobby's buttons", "`/rules` how to play"]
_ORGANISING = {
    Status.LOBBY: [
        "`/campaign settings` house rules, or your own set-up sheet",
        "`/campaign start` when everyone has joined",
        "`/organiser end` close the lobby",
    ],
    Status.RUNNING: [
        "`/organiser result` settle a battle, or record a forfeit",
        "`/organiser advance` stop waiting for a silent player",
        "`/organiser end` end the campaign early",
    ],
}


def todo(campaigns: Sequence[Campaign], caller: Caller) -> Post:
    lines: list[str] = []
    buttons: list[Item] = []
    for campaign in campaigns:
        tasks = _tasks(campaign, caller)
        lines += section(_heading(campaign, caller), tasks)
        if any(not decision.optional for decision in campaign.open_to(caller.member_id)):
            label = "Open my panel" if len(campaigns) == 1 else campaign.name
            control = Control.of(Verb.SHOW, campaign.id, "panel")
            buttons.append(control.button(label, ButtonStyle.primary))
    rows = [buttons[at : at + ROW_LENGTH] for at in range(0, len(buttons), ROW_LENGTH)]
    nothing = ["Nothing: you are not in a campaign here. `/help` shows how to start."]
    return Post("Your to-do list", lines or nothing, Tone.ASKING, rows=rows[:ROW_LENGTH])


def campaign_list(campaigns: Sequence[Campaign], caller: Caller) -> Post:
    lines = []
    for campaign in campaigns:
        stage = presenter(campaign).stage(campaign) if campaign.last_step else "Open to join"
        players = counted(len(campaign.seats), "player")
        lines += section(
            _heading(campaign, caller), [f"{campaign.system.title} · {players} · {stage}"]
        )
    return Post("Campaigns", lines or ["None is running. `/campaign new` opens one."], Tone.NEWS)


def help_for(campaigns: Sequence[Campaign], caller: Caller) -> Post:
    """Only what this member can use now."""
    lines = [
        "You fight the battles on the table. I take the secret orders, apply the rules between "
        "battles, and keep the books."
    ]
    live = [campaign for campaign in campaigns if campaign.status is not Status.ENDED]
    for campaign in live:
        lines += section(f"Now, in {plain(campaign.name)}", _tasks(campaign, caller))
    if running := [campaign for campaign in live if campaign.status is Status.RUNNING]:
        if playing := [campaign for campaign in running if campaign.seat_of(caller.member_id)]:
            lines += section("Playing", bullets([*presenter(playing[0]).commands, *_BATTLES]))
        lines += section("Looking things up", bullets(_LOOKUPS))
    elif live:
        lines += section("In the lobby", bullets(_LOBBY))
    else:
        lines += section("Getting started", bullets(_STARTING))
    if organised := [campaign for campaign in live if campaign.is_organiser(caller)]:
        lines += section("As organiser", bullets(_ORGANISING[organised[0].status]))
    return Post("Campaign Umpire", lines, Tone.NEWS)


def _heading(campaign: Campaign, caller: Caller) -> str:
    here = campaign.channel_id == caller.channel_id
    return plain(campaign.name) + ("" if here else f" in <#{campaign.channel_id}>")


def _tasks(campaign: Campaign, caller: Caller) -> list[str]:
    seat, organises = campaign.seat_of(caller.member_id), campaign.is_organiser(caller)
    if campaign.status is Status.LOBBY:
        if organises:
            return ["⏳ Start it when everyone has joined: `/campaign start`"]
        return [f"You have joined as {seat}. Waiting for the start."] if seat else []
    tasks = []
    for decision in campaign.open_to(caller.member_id):
        timing = campaign.timing(decision)
        if timing.sealed:
            tasks.append(f"✅ You have sealed for {seat}, and can still change it.")
        elif not decision.optional:
            lapses = campaign.system.default(campaign.state, decision) is not None
            by = f" by {moment(timing.due_at)}" if timing.due_at and lapses else ""
            tasks.append(f"⏳ {seat}: **{decision.task}**{by}")
    if organises:
        disputes = (battle for battle in campaign.state.battles.values() if battle.disputed)
        tasks += [f"{battles.summary(battle)} with `/organiser result`" for battle in disputes]
    if seat and not tasks:
        tasks.append(f"Nothing for you. {plain(campaign.situation(seat))}")
    return tasks
