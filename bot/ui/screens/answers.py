"""Chooses the screen that answers a question, and has the two that only questions ask for."""

import re
from dataclasses import replace
from functools import partial

from bot.ui import enquiries
from bot.ui.components.controls import Control, Verb
from bot.ui.components.markup import bullets, moment, section
from bot.ui.components.post import Item, Post
from bot.ui.enquiries import Enquiry, first_fitting
from bot.ui.presenter import Lookup
from bot.ui.registry import presenter
from bot.ui.screens import guides, rule_search
from bot.ui.screens.board import waiting
from bot.ui.screens.terms import terms
from models.answering import require_seat
from models.campaign import Campaign
from models.db.tables import Status
from models.engine.wordings import names_in
from models.rules.core.decisions import Decision
from models.rules.parsing.talk.message import mentions
from models.services.orders import PrivateView


def enquiry_for(campaign: Campaign, asked: str) -> Enquiry | None:
    """Finds what is asked of this campaign, with the seat that it is about filled in."""
    game = presenter(campaign)
    own = game.enquiries(campaign) if campaign.last_step else ()
    in_rules = _in_the_rules(campaign, asked)
    first = first_fitting(enquiries.ASKED_FIRST, asked)
    if first and first.screen in ("orders", "revealed"):  # open bids are on a public screen
        first = first_fitting((e for e in own if e.before_orders), asked) or first
    if not first and enquiries.ABOUT_THE_RULES.pattern.search(asked):
        first = first_fitting((e for e in own if e.screen == "rules"), asked) or in_rules
    if first and first.screen == "status" and re.match("what (happens )?if", asked):
        first = in_rules or first
    if first and first.screen == "search" and not rule_search.best_passages(campaign, first.detail):
        first = in_rules
    found = first or first_fitting([*own, *enquiries.ASKED_LAST], asked) or in_rules
    if not found and _seat(campaign, asked):
        found = Enquiry("hand", (), "{seat}")
    if found and found.screen in ("battle", "battles") and not campaign.rule_set.battles:
        return Enquiry("status", ())
    return found and replace(found, detail=found.detail.replace("{seat}", _seat(campaign, asked)))


def _seat(campaign: Campaign, asked: str) -> str:
    called = {seat: seat for seat in campaign.seats} | dict(names_in(campaign).players)
    peoples = {f"{seat}{ending}": seat for seat in campaign.seats for ending in ("n", "ian")}
    return next((seat for name, seat in (called | peoples).items() if mentions(asked, [name])), "")


def _in_the_rules(campaign: Campaign, asked: str) -> Enquiry | None:
    """Finds the page of the rules that the question names, or else the lines that answer it."""
    if "house rules" in asked:
        return Enquiry("rules", (), "house")
    if key := rule_search.page_named(campaign, asked):
        return Enquiry("rules", (), key)
    words = rule_search.key_words(campaign, asked)
    return Enquiry("search", (), words) if rule_search.best_passages(campaign, words) else None


async def deadline(lookup: Lookup) -> list[Post]:
    """Says when the member's decisions are due, or else when everybody else's are."""
    campaign, reader = lookup.campaign, lookup.reader
    campaign.require(Status.RUNNING)
    lines = []
    for decision in (d for d in campaign.open_to(reader.member_id) if d in campaign.owed()):
        timing = campaign.timing(decision)
        when = terms(campaign, decision)
        if decision.battle and not when:
            due = (
                f"It is due by {moment(timing.due_at)}."
                if timing.due_at
                else "There is no deadline."
            )
            when = [f"{due} `/battle schedule` records when you will meet."]
        lines += section(f"{decision.seat}: {decision.task}", when)
    if not lines:
        timed = any(campaign.timing(d).due_at for d in campaign.timed_decisions())
        lines = ["Nothing is due from you.", *waiting(campaign)]
        lines += [] if timed else ["There is no deadline just now."]
        for decision in filter(
            partial(_can_be_changed, campaign), campaign.open_to(reader.member_id)
        ):
            lines += [*terms(campaign, decision), "Until then you can change your order."]
    return [Post("The deadline", lines, campaign.name, rows=[_panel_button(lookup)])]


async def own_orders(lookup: Lookup) -> list[Post]:
    """Shows what the member has sealed or drafted, and what they still owe."""
    campaign = lookup.campaign
    require_seat(campaign, lookup.reader.member_id)
    campaign.require(Status.RUNNING)
    lines = await secrets(lookup) or ["You have nothing sealed or in a draft just now."]
    lines += ["", *(line for line in guides.owing(campaign, lookup.reader) if "✅" not in line)]
    if any(_can_be_changed(campaign, d) for d in campaign.open_to(lookup.reader.member_id)):
        lines.append("You can still change it: send another, or open your panel.")
        lines += waiting(campaign)[:1]
    return [Post("Your orders", lines, campaign.name, personal=True, rows=[_panel_button(lookup)])]


async def secrets(lookup: Lookup) -> list[str]:
    """Lists the sealed orders, drafts and instructions that the member may read."""
    campaign, member_id = lookup.campaign, lookup.reader.member_id
    lines = []
    for decision in campaign.open_to(member_id):
        if not (decision.battle or campaign.is_face_down(decision)):
            lines += _in_words(await lookup.queries.private_view(campaign, decision, member_id))
    for seal in await lookup.queries.face_down(campaign, member_id):
        lines += section(f"Face down for {seal.seat}", bullets(seal.words.split("; ")))
    return lines


def _can_be_changed(campaign: Campaign, decision: Decision) -> bool:
    return campaign.timing(decision).sealed and not campaign.is_face_down(decision)


def _in_words(view: PrivateView) -> list[str]:
    decision, own = view.decision, view.seat_orders
    if own.seal:
        return section(f"✅ Sealed for {decision.seat}", bullets(own.seal.words.split("; ")))
    heading = "🔒 In force, and private" if decision.standing else "✏️ Draft, not yet sealed"
    return section(heading, bullets(view.campaign.drafting(decision).items(own.working)))


def _panel_button(lookup: Lookup) -> list[Item]:
    is_asked = lookup.campaign.open_to(lookup.reader.member_id)
    button = Control.of(Verb.SHOW, lookup.campaign, "panel").button("Open my panel")
    return [button] if is_asked else []
