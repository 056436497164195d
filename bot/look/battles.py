"""A battle's report on its way to being final, and the controls for each stage."""

from typing import Any

import discord
from discord import ButtonStyle

from bot.look.controls import Control, Verb
from bot.look.news import tell
from bot.look.post import Item, Post, Tone
from bot.look.text import mention, moment
from models.campaign import Campaign
from models.rules.battle.record import Authority, Battle, Decided, Disputed, Reported, Ruling
from models.rules.battle.reporting import CONFIRM, DISPUTE, RESULTS, outcome, undecided
from models.rules.decisions import Decision, Option

LONGEST_NOTE = 500

_AUTHORITY = {
    Authority.CONFIRMED: "Both players agree.",
    Authority.UNDISPUTED: "The report was not disputed in time, so it stands.",
    Authority.SETTLED: "Settled by the organiser.",
    Authority.FORFEIT: "A forfeit, recorded by the organiser.",
    Authority.VOIDED: "Not played, so the organiser has made it a draw.",
    Authority.ROLLED: "A computer player fights with dice:",
}


def headline(battle: Battle) -> str:
    return f"Battle {battle.number}: {battle.attacker} attacks {battle.defender}"


def summary(battle: Battle, campaign: Campaign) -> str:
    """One line on how a battle stands."""
    if battle.result and battle.authority:
        return f"🏁 Battle {battle.number}: {outcome(battle, battle.result)}"
    if campaign.state.over:
        return f"🏳️ {headline(battle)}. Never decided"
    if battle.disputed:
        return f"⚖️ {headline(battle)}. Disputed: an organiser is to settle it"
    if battle.result and battle.reporter:
        waiting = f"Waiting for {battle.opponent(battle.reporter)} to confirm"
        return f"📝 Battle {battle.number}: {outcome(battle, battle.result)}? {waiting}"
    timing = campaign.timings.get((battle.report_topic, battle.attacker))
    meeting = f", on {moment(timing.meeting_at)}" if timing and timing.meeting_at else ""
    return f"⚔️ {headline(battle)}{meeting}"


def results_menu(campaign: Campaign, placeholder: str, *, void: bool = False) -> Item:
    """Every outcome of every open battle, in one menu."""
    options = [
        Option(f"{battle.number} {ruling}", f"{battle.number}: {words}")
        for battle in undecided(campaign.state)
        for ruling, words in {
            Ruling.ATTACKER_WON: f"{battle.attacker} beat {battle.defender}",
            Ruling.DEFENDER_WON: f"{battle.defender} beat {battle.attacker}",
            Ruling.DRAW: f"{battle.attacker} drew with {battle.defender}",
            Ruling.VOID: "Void, as it was not played",
        }.items()
        if void or ruling is not Ruling.VOID
    ]
    return Control.of(Verb.SETTLE, campaign).menu(placeholder, options)


def report_buttons(campaign: Campaign, topic: str) -> list[Item]:
    return [
        Control.of(Verb.REPORT, campaign, topic, result.key).button(result.label)
        for result in RESULTS
    ]


def verdict_buttons(campaign: Campaign, topic: str) -> list[Item]:
    return [
        Control.of(Verb.CHOOSE, campaign, topic, CONFIRM).button("Confirm", ButtonStyle.success),
        Control.of(Verb.CHOOSE, campaign, topic, DISPUTE).button("Dispute", ButtonStyle.danger),
    ]


def report_form(campaign: Campaign, decision: Decision, result: str) -> discord.ui.Modal:
    """Everything on it is optional, so it also serves as the check against a slip of the thumb."""
    label = next(option.label for option in RESULTS if option.key == result)
    control = Control.of(Verb.REPORTED, campaign, decision.address, result)
    form = discord.ui.Modal(title=f"Report your battle: {label}", custom_id=control.id)
    fields: list[tuple[str, str | None, discord.ui.Item[Any]]] = [
        (
            "Score",
            "Optional. Elements destroyed by each side; G for a general, C for a camp.",
            discord.ui.TextInput(
                custom_id="score", placeholder="4G-2", required=False, max_length=20
            ),
        ),
        (
            "Note",
            "Optional. How did it go?",
            discord.ui.TextInput(
                custom_id="note",
                style=discord.TextStyle.paragraph,
                required=False,
                max_length=LONGEST_NOTE,
            ),
        ),
        (
            "Photo",
            "Optional.",
            discord.ui.FileUpload(custom_id="photo", required=False, min_values=0),
        ),
    ]
    for text, description, field in fields:
        form.add_item(discord.ui.Label(text=text, description=description, component=field))
    form.stop()  # as with views, the answer is routed by its id alone
    return form


def for_the_organiser(campaign: Campaign, battle: Battle, title: str, why: str) -> Post:
    def button(ruling: Ruling, label: str) -> Item:
        return Control.of(Verb.SETTLE, campaign, battle.number, ruling).button(label)

    return Post(
        title,
        [why, "An organiser can settle it below. `/organiser result` also has forfeit and void."],
        Tone.ASKING,
        content=" ".join(map(mention, campaign.organisers)),
        pings=campaign.organisers,
        rows=[
            [
                button(Ruling.ATTACKER_WON, f"{battle.attacker} won"),
                button(Ruling.DEFENDER_WON, f"{battle.defender} won"),
                button(Ruling.DRAW, "Drawn"),
            ]
        ],
        topic=battle.report_topic,
    )


def overdue(campaign: Campaign, battle: Battle) -> Post:
    why = f"{battle.attacker} and {battle.defender} have been reminded, and have not reported."
    why = "It is still disputed." if battle.disputed else why
    return for_the_organiser(campaign, battle, f"Battle {battle.number} is overdue", why)


@tell.register
def _(event: Reported, campaign: Campaign) -> list[Post]:
    battle = event.battle
    assert battle.result
    assert battle.reporter
    opponent = battle.opponent(battle.reporter)
    lines = [f"{battle.reporter} reports: **{outcome(battle, battle.result)}**."]
    if warning := battle.result.warning():
        lines.append(f"⚠️ {warning}")
    if (timing := campaign.timings.get((battle.confirm_topic, opponent))) and timing.due_at:
        lines.append(
            f"{opponent}, is that right? Undisputed, it stands at {moment(timing.due_at)}."
        )
    title = f"Battle {battle.number}: {'a new' if battle.reports > 1 else 'the'} report"
    buttons = verdict_buttons(campaign, battle.confirm_topic)
    return [Post(title, lines, Tone.ASKING, rows=[buttons], topic=battle.confirm_topic)]


@tell.register
def _(event: Disputed, campaign: Campaign) -> list[Post]:
    battle = event.battle
    assert battle.result
    why = (
        f"{event.by} disputes the report that {outcome(battle, battle.result)}. "
        "If you two come to agree, whoever was wrong can report again."
    )
    return [for_the_organiser(campaign, battle, f"Battle {battle.number} is disputed", why)]


@tell.register
def _(event: Decided, campaign: Campaign) -> list[Post]:
    battle = event.battle
    assert battle.result
    assert battle.authority
    how = _AUTHORITY[battle.authority]
    if event.dice:
        how += f" {', '.join(f'{seat} rolled {total}' for seat, total in event.dice.items())}."
    return [Post(f"Battle {battle.number}: {outcome(battle, battle.result)}", [how], Tone.DONE)]
