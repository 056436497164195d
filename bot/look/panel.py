"""A decision put to its seat: the prompt, the draft so far, and controls for its shape."""

from dataclasses import dataclass, replace
from math import ceil

from discord import ButtonStyle

from bot.look import battles
from bot.look.controls import MENU_LENGTH, Control, Verb, in_rows
from bot.look.post import Item, Post, Tone
from bot.look.presenters import presenter
from bot.look.text import bullets, labels, mention, moment, plain, section
from models.campaign import Caller, Campaign, WhichCampaign
from models.referee import Desk, Receipt
from models.rules.decisions import Answer, Decision, Line, Option, Pace, Shape
from models.rules.refusal import Refusal
from models.rules.seals import SHOWN
from models.rules.words import listing


@dataclass(frozen=True)
class Focus:
    """The part of a panel that is in view: one order line's target, and one page of options."""

    target: int = -1
    page: int = 0

    def options(self, decision: Decision) -> tuple[Option, ...]:
        return decision.options[self.page * MENU_LENGTH :][:MENU_LENGTH]

    def with_picks(self, decision: Decision, draft: Answer, picks: list[str]) -> Answer:
        """The draft after the menu in view was set to `picks`. Other pages keep theirs."""
        if decision.shape is Shape.PICK_ONE:
            return Answer(picks=tuple(picks))
        in_view = {option.key for option in self.options(decision)}
        if decision.shape is Shape.PICK_SEVERAL:
            return Answer(picks=(*(key for key in draft.picks if key not in in_view), *picks))
        target = decision.targets[self.target].key
        lines = {
            line.target: [
                key
                for key in line.picks
                if key not in (in_view if line.target == target else picks)
            ]
            for line in draft.lines
        }
        lines.setdefault(target, []).extend(picks)
        return Answer(lines=tuple(Line(on, tuple(keys)) for on, keys in lines.items() if keys))


def panel(desk: Desk, reader: Caller, focus: Focus | None = None) -> Post:
    campaign, decision = desk.campaign, desk.decision
    focus = focus or Focus(target=0 if len(decision.targets) == 1 else -1)
    lines = [decision.prompt]
    if decision.shape is not Shape.PICK_ONE:
        holdings = presenter(campaign).holdings(campaign, decision.seat, in_full=False)
        lines += section("Your hand", holdings)
    lines += [*_papers(desk), "", *_how(campaign, decision, reader), *_terms(campaign, decision)]
    return Post(
        f"{decision.seat}: {decision.task}",
        lines,
        Tone.ASKING,
        campaign=f"{campaign.name} · Year {campaign.state.year}",
        rows=_buttons(campaign, decision) if _is_one_tap(decision) else _menus(desk, focus),
    )


def receipt(taken: Receipt, reader: Caller) -> Post:
    campaign, decision = taken.campaign, taken.decision
    post = Post(
        f"✅ {'Sealed' if decision.sealed else 'Received'} for {decision.seat}",
        bullets(taken.lines) if len(taken.lines) > 1 else list(taken.lines),
        Tone.DONE,
        campaign=campaign.name,
    )
    if taken.replaceable:
        waiting = listing(d.seat for d in campaign.owed() if d.topic == decision.topic)
        held = campaign.held_until(decision)
        until = f"Waiting for {waiting}" if waiting else "Waiting for play to resume"
        until = f"It is revealed at {moment(held)}" if held else until
        post.lines += ["", f"{until}. Until then you can send another in its place."]
        post.footer = f"Fingerprint {(campaign.timing(decision).fingerprint or '')[:SHOWN]}"
        post.rows = [[Control.of(Verb.OPEN, campaign, decision.address).button("Change")]]
    elif reader.channel_id != campaign.channel_id:
        post.lines += ["", f"Play goes on in <#{campaign.channel_id}>."]
    return post


def to_forward(campaign: Campaign, decision: Decision) -> Post:
    """The prompt for a guest, who answers through a member."""
    holdings = presenter(campaign).holdings(campaign, decision.seat, in_full=False)
    lines = [decision.prompt, *([] if decision.battle else ["Your hand:", *holdings])]
    lines += [f"Answer with something like: {decision.example}", *_terms(campaign, decision)]
    return Post(f"{decision.seat}: {decision.task}", lines)


def dms_closed(campaign: Campaign, decision: Decision, member_id: int) -> Post:
    button = Control.of(Verb.OPEN, campaign, decision.address)
    return Post(
        content=f"{mention(member_id)}, it is up to {decision.seat} to {decision.task}. I can't "
        "send you a DM, so this button opens your panel here, where only you can see it.",
        pings=[member_id],
        rows=[[button.button("Open my panel", ButtonStyle.primary)]],
        topic=decision.topic,
    )


def which_campaign(doubt: WhichCampaign, verb: Verb, *args: object, order: str = "") -> Post:
    """An `order` waits in the footer, where Discord keeps it as typed, until one is chosen."""
    labelled = list(zip(doubt.campaigns, labels(doubt.campaigns), strict=True))
    buttons: list[Item] = [
        Control.of(verb, campaign, *args).button(label, ButtonStyle.primary)
        for campaign, label in labelled
    ]
    lines = [f"**{plain(label)}** in <#{c.channel_id}>" for c, label in labelled]
    return Post(
        "Which campaign is this for?",
        [*lines, "", "Nothing is sent until you choose."] if order else lines,
        Tone.ASKING,
        footer=order,
        personal=True,
        rows=in_rows(buttons),
    )


def _is_one_tap(decision: Decision) -> bool:
    return decision.shape is Shape.PICK_ONE and not decision.decline


def _papers(desk: Desk) -> list[str]:
    system, state, decision = desk.campaign.system, desk.campaign.state, desk.decision
    draft, sealed = desk.papers.draft, desk.papers.seal
    lines = []
    if sealed:
        lines += section("✅ Sealed", bullets(sealed.words.split("; ")))
    if draft and not draft.declines:
        lines += section("✏️ Draft", bullets(system.describe(state, decision, draft)))
        try:
            system.check(state, decision, draft)
        except Refusal as problem:
            lines += ["", f"⚠️ {plain(str(problem))}"]
        else:
            instead = " instead" if sealed else ""
            lines += ["", f"Tap **{decision.submit}** to send this{instead}."]
    return lines


def _how(campaign: Campaign, decision: Decision, reader: Caller) -> list[str]:
    own, guests = campaign.seat_of(reader.member_id), campaign.is_guests(decision, reader.member_id)
    prefix = "" if decision.seat == own else f"for {decision.seat}: "
    lines = ["Tap below, or DM me something like:", f"`{prefix}{decision.example}`"]
    if guests and own and decision.sealed:
        lines.insert(0, f"🔒 Seal for {own} before you ask your guest. Yours is then locked.")
    # In a channel the panel may be all that they have, and typing there would be public.
    return lines if reader.guild_id is None else lines[:-2]


def _terms(campaign: Campaign, decision: Decision) -> list[str]:
    """By when, what happens otherwise, and when it is shown."""
    timing = campaign.timing(decision)
    default = campaign.system.default(campaign.state, decision)
    lines = []
    if default is not None and not timing.sealed:
        otherwise = "; ".join(campaign.system.describe(campaign.state, decision, default))
        when = f"Answer by {moment(timing.due_at)}" if timing.due_at else "There is no deadline"
        lines.append(f"{'Play is paused' if campaign.paused_at else when}. Default: *{otherwise}*.")
    if decision.pace is Pace.ROUND:
        early = not campaign.held_until(decision)
        lines.append(
            f"Revealed {'as soon as all are in' if early else 'at the deadline, not before'}."
        )
    return lines


def _buttons(campaign: Campaign, decision: Decision) -> list[list[Item]]:
    if decision.pace is Pace.BATTLE:
        return [battles.report_buttons(campaign, decision.address)]
    if decision.pace is Pace.CONFIRMATION:
        return [battles.verdict_buttons(campaign, decision.address)]
    return [
        [
            Control.of(Verb.CHOOSE, campaign, decision.address, option.key).button(option.label)
            for option in decision.options
        ]
    ]


def _menus(desk: Desk, focus: Focus) -> list[list[Item]]:
    decision, draft = desk.decision, desk.papers.working

    def control(verb: Verb, *args: object) -> Control:
        return Control.of(verb, desk.campaign, decision.address, *args)

    rows: list[list[Item]] = []
    if decision.targets:
        targets = [replace(t, key=str(index)) for index, t in enumerate(decision.targets)]
        placeholder = f"Choose a {desk.campaign.system.seat_noun}"
        rows.append([control(Verb.OPEN).menu(placeholder, targets, [str(focus.target)])])
    if not decision.targets or focus.target >= 0:
        rows.append([_options_menu(control(Verb.PICK, focus.target, focus.page), desk, focus)])
        pages = ceil(len(decision.options) / MENU_LENGTH)
        if pages > 1:
            turn = control(Verb.OPEN, focus.target, (focus.page + 1) % pages)
            rows.append([turn.button(f"More choices (page {focus.page + 1} of {pages})")])
    actions: list[Item] = [control(Verb.SEAL).button(decision.submit, ButtonStyle.success)]
    if decision.decline:
        actions.append(control(Verb.CHOOSE).button(decision.decline))
    if draft.lines:
        actions.append(control(Verb.CLEAR).button("Clear"))
    return [*rows, actions]


def _options_menu(control: Control, desk: Desk, focus: Focus) -> Item:
    decision, draft = desk.decision, desk.papers.working
    options = focus.options(decision)
    if decision.shape is Shape.PICK_ONE:
        return control.menu("Choose one", options, draft.picks)
    if decision.shape is Shape.PICK_SEVERAL:
        return control.menu("Choose cards", options, draft.picks, several=True)
    target = decision.targets[focus.target]
    used = {key: line.target for line in draft.lines for key in line.picks}
    marked = [
        replace(option, detail=f"Now on {used[option.key]}")
        if used.get(option.key, target.key) != target.key
        else option
        for option in options
    ]
    chosen = [key for key, on in used.items() if on == target.key]
    return control.menu(f"Choose cards for {target.label}", marked, chosen, several=True)
