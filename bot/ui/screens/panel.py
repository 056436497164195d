"""A decision's panel (its prompt, draft and controls), and the replies to an order."""

from collections.abc import Mapping, Sequence

from discord import ButtonStyle

from bot.ui.components import proofs
from bot.ui.components.controls import Control, Verb, in_rows
from bot.ui.components.markup import bullets, labels, moment, plain, section
from bot.ui.components.menus import Focus, controls, menu_at
from bot.ui.components.post import Item, Post
from bot.ui.registry import presenter, table_presenter
from bot.ui.screens import withdrawn
from bot.ui.screens.terms import terms
from models.caller import Caller
from models.campaign import Campaign, WhichCampaign
from models.db.tables import Status
from models.engine.doubtful_orders import Cost, CostlyOrder
from models.engine.routing import AmbiguousOrder, Typed
from models.rules.core.decisions import Decision
from models.rules.core.seals import Seal
from models.rules.parsing.words import listing
from models.rules.refusal import Refusal
from models.services.orders import PrivateView, Receipt

CONFIRMED = "yes"
"""The last argument in the id of the button that confirms a doubtful order."""
SCORE, LOSSES = "score", "losses"
"""The last argument in the id of a button that sends a report: which of them the held text is."""
WHICH_CAMPAIGN = "Which campaign is this for?"

COSTS = {
    Cost.SEAL: "⚠️ it would replace your sealed order",
    Cost.DRAFT: "⚠️ it would take orders out of your draft",
    Cost.INSTRUCTIONS: "⚠️ it would take away private instructions",
    Cost.FINAL: "⚠️ it would count at once",
}


def panel(view: PrivateView, reader: Caller, focus: Focus | None = None) -> Post:
    campaign, decision = view.campaign, view.decision
    if decision.key not in campaign.timings:  # standing instructions have played it to its end
        words = f"All of that has been played. See <#{campaign.channel_id}>."
        return Post("✅ Done", [words], campaign.name, receipt_for=(campaign.id, decision.seat))
    if campaign.is_face_down(decision):
        return face_down(view.seat_orders.seal) if view.seat_orders.seal else _not_shown(decision)
    focus = focus or Focus(target=0 if len(decision.targets) == 1 else -1)
    addition = presenter(campaign).on_panel(campaign, decision, view.seat_orders.working)
    seat_orders = [*_seat_orders(view), *withdrawn.on_panel(view)]
    parts = (seat_orders, addition.lines) if decision.amended else (addition.lines, seat_orders)
    lines, buttons = [decision.prompt, *parts[0], *parts[1]], addition.buttons
    if back := view.seat_orders.withdrawn:
        buttons = [withdrawn.button(campaign, back), *buttons]
    lines += _team_mates(campaign, decision, reader)
    lines += ["", *_how_to_answer(campaign, decision, reader), *terms(campaign, decision)]
    if focus.path:
        lines += ["", f"▶️ **{' › '.join(menu_at(view, focus.path)[0])} › …**"]
    return Post(
        f"{decision.seat}: {decision.task}",
        lines,
        campaign=campaign.dated(campaign.name),
        attachment=addition.picture,
        rows=controls(view, focus, buttons),
    )


def face_down(seal: Seal) -> Post:
    return Post(f"Face down for {seal.seat}", bullets(seal.words.split("; ")))


def _not_shown(decision: Decision) -> Post:
    words = (
        "This was sealed before you had the seat, so you will see it only when it is your turn to "
        "use it. Whoever sealed it may tell you sooner."
    )
    return Post(f"{decision.seat}'s order is face down", [words])


def receipt(taken: Receipt, reader: Caller) -> Post:
    campaign, decision = taken.campaign, taken.decision
    aids = table_presenter(campaign) if campaign.rule_set.battles else None
    if aids and (own_receipt := aids.receipt(campaign, decision, reader)):
        return own_receipt
    post = Post(
        f"✅ {'Sealed' if decision.sealed else 'Received'} for {decision.seat}",
        bullets(taken.lines) if len(taken.lines) > 1 else list(taken.lines),
        campaign=campaign.name,
    )
    post.lines += [f"Your note, for all to read: “{plain(taken.note)}”"] if taken.note else []
    if taken.replaceable:
        addition = presenter(campaign).on_receipt(campaign, decision, taken.answer)
        post.lines, post.attachment = [*post.lines, *addition.lines], addition.picture
        owed = [d for d in campaign.owed() if d.sealed]
        own = [d for d in owed if d.seat == decision.seat]
        waiting = listing(dict.fromkeys(d.seat for d in owed))
        waiting = f"you to **{listing(d.task for d in own)}**" if own else waiting
        held = campaign.held_until(decision)
        until = f"Waiting for {waiting}" if waiting else "Waiting for play to resume"
        closes = "The round closes" if decision.kept_sealed else "It is revealed"
        until = f"{closes} at {moment(held)}" if held else until
        change = "change it, and seal again" if decision.adds_up else "send another in its place"
        post.lines += ["", f"{until}. {'Meanwhile' if own else 'Until then'} you can {change}."]
        post.footer = proofs.of_order(campaign.timing(decision).fingerprint or "")
        opens = [*((d, d.task.capitalize()) for d in own), (decision, "Change")]
        post.rows = [[Control.of(Verb.OPEN, campaign, d.address).button(s) for d, s in opens]]
    elif reader.channel_id != campaign.channel_id:
        news = "The game is over. See" if campaign.status is Status.ENDED else "Play goes on in"
        post.lines += ["", f"{news} <#{campaign.channel_id}>."]
        post.receipt_for = campaign.id, decision.seat
    return post


def which_campaign(doubt: WhichCampaign, screen: str, detail: str) -> Post:
    """Asks which campaign a lookup is for."""
    return _which(doubt, [Control.of(Verb.SHOW, c, screen, detail) for c in doubt.campaigns], {})


def which_campaign_for(
    doubt: AmbiguousOrder, typed: Typed, sender: Caller, refused: Mapping[int, str]
) -> Post:
    """Asks which campaign an order is for, of those that have not `refused` it, and holds it."""
    marks = {
        key: reading.decision_mark for key, reading in doubt.readings.items() if key not in refused
    }
    given = typed.answer
    options = (*given.picks, LOSSES if given.losses else SCORE) if given else ()
    choices = [
        Control.of(Verb.ORDER, campaign, typed.kind or "", marks[campaign.id], *options)
        for campaign in doubt.campaigns
        if campaign.id in marks
    ]
    notes = {c.id: "it can't take that now" for c in doubt.campaigns if c.id not in marks}
    notes |= {key: plain(reason).removesuffix(".") for key, reason in refused.items()}
    if isinstance(doubt, CostlyOrder):
        notes[doubt.campaigns[0].id] = COSTS[doubt.cost]
    for campaign in doubt.campaigns:
        if campaign.id in marks and not campaign.has_used(sender.member_id):
            notes[campaign.id] = "⚠️ somebody else seated you there, and you have not played in it"
    post = _which(doubt, choices, notes)
    post.lines += ["", "Nothing is sent until you choose: tap one, or send its name."]
    post.held_text = typed.text
    return post


def _which(doubt: WhichCampaign, choices: Sequence[Control], notes: Mapping[int, str]) -> Post:
    lines: list[str] = []
    buttons: list[Item] = []
    for c, label in zip(doubt.campaigns, labels(doubt.campaigns), strict=True):
        note = f": {notes[c.id]}." if c.id in notes else ""
        lines.append(f"**{plain(label)}** in <#{c.channel_id}>{note}")
        buttons += [b.button(label, ButtonStyle.primary) for b in choices if b.campaign_id == c.id]
    return Post(WHICH_CAMPAIGN, lines, personal=True, rows=in_rows(buttons))


def _seat_orders(view: PrivateView) -> list[str]:
    rule_set, state, decision = view.campaign.rule_set, view.campaign.state, view.decision
    draft, sealed = view.seat_orders.draft, view.seat_orders.seal
    if decision.amended:
        items = view.campaign.drafting(decision).items(view.seat_orders.working)
        heading = "🔒 In force, and private" if decision.standing else "✏️ Draft, not yet sealed"
        numbered = [f"{number}. {item}" for number, item in enumerate(items, start=1)]
        empty = ["Nothing."] if draft or sealed else []
        return section("✅ Sealed" if sealed else heading, numbered or empty)
    lines = []
    if sealed:
        lines += section("✅ Sealed", bullets(sealed.words.split("; ")))
    back = view.seat_orders.withdrawn
    if draft and not draft.declines and not (back and back.answer == draft):
        lines += section("✏️ Draft", bullets(rule_set.describe(state, decision, draft)))
        try:
            rule_set.check(state, decision, draft)
        except Refusal as problem:
            lines += ["", f"⚠️ {plain(str(problem))}"]
        else:
            instead = " instead" if sealed else ""
            lines += ["", f"Tap **{decision.submit}** to send this{instead}."]
    return lines


def _team_mates(campaign: Campaign, decision: Decision, reader: Caller) -> list[str]:
    """Names the team-mates who can read a secret, as an organiser can add one unasked."""
    others = [p.name for p in campaign.occupants(decision.seat) if p.member_id != reader.member_id]
    if not (others and (decision.sealed or decision.amended)):
        return []
    return ["", f"👥 {plain(listing(others))} can see and change what you send."]


def _how_to_answer(campaign: Campaign, decision: Decision, reader: Caller) -> list[str]:
    own, guests = (
        campaign.seat_of(reader.member_id),
        campaign.is_for_guest_of(decision, reader.member_id),
    )
    prefix = "" if decision.seat == own else f"for {decision.seat}: "
    lines = ["Tap below, or DM me something like:", f"`{prefix}{decision.example}`"]
    if decision.amended:
        seal = ", `seal`" if decision.adds_up else ""
        lines.append(f"Lines add up. Also: `remove 2`, `change 2 to …`, `clear`{seal}.")
    if reader.guild_id is not None:
        lines = []  # the panel may be all that they have, and typing in a channel would be public
    if guests and own and decision.sealed:
        lines.insert(0, f"🔒 Seal for {own} before you ask your guest. Yours is then locked.")
    return lines
