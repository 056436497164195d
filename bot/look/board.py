"""The status board: where the campaign stands, and whom it is waiting for."""

from discord import ButtonStyle

from bot.look import battles
from bot.look.controls import Control, Verb
from bot.look.post import Item, Post, Tone
from bot.look.presenters import presenter
from bot.look.text import moment, section
from models.campaign import Campaign
from models.rules.decisions import Pace
from models.rules.words import listing
from models.tables import Status

BOARD = "board"


def board(campaign: Campaign) -> Post:
    look = presenter(campaign)
    fights = [battles.summary(battle) for battle in campaign.state.battles.values()]
    running = campaign.status is Status.RUNNING
    lines = [*_waiting(campaign), *look.position(campaign), *fights] if running else []

    def show(screen: str, label: str, style: ButtonStyle = ButtonStyle.secondary) -> Item:
        return Control.of(Verb.SHOW, campaign.id, screen).button(label, style)

    buttons = [show("panel", "Open my panel", ButtonStyle.primary)] if running else []
    return Post(
        look.stage(campaign),
        [*lines, *section("Standings", look.standings(campaign))],
        Tone.PLAIN,
        campaign=campaign.name,
        rows=[[*buttons, show("standings", "Chart"), show("rules", "Rules")]],
        topic=BOARD,
    )


def _waiting(campaign: Campaign) -> list[str]:
    lines = []
    for task, decisions in campaign.owed_by_task().items():
        if decisions[0].pace in (Pace.ROUND, Pace.SMALL):
            due = min(filter(None, (campaign.timing(d).due_at for d in decisions)), default=None)
            by = f" by {moment(due)}" if due else ""
            lines.append(f"⏳ Waiting for **{listing(d.seat for d in decisions)}** to {task}{by}")
    if sealed := [d.seat for d in campaign.decisions if campaign.timing(d).sealed]:
        lines.append(f"✅ Sealed: {', '.join(sealed)}")
    return lines
