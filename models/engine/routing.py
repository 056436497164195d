"""Which campaign and which decision a typed order is meant for."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TypeAlias

from models.answering import one_battle, require_one_side, require_seat, situation
from models.campaign import Campaign, WhichCampaign
from models.db.tables.campaigns import Status
from models.engine.wordings import wordings
from models.rules.battle.addressing import fixtures_meant
from models.rules.core.decisions import Answer, Decision, Seat
from models.rules.core.drafts import mark
from models.rules.core.paraphrases import Paraphrase
from models.rules.core.question import Question
from models.rules.core.receipts import pasted_order
from models.rules.core.state import State
from models.rules.parsing.words import clean, find, listing, matches
from models.rules.refusal import Misaddressed, Refusal, Unclear

LONGEST_ORDER = 2000

_FOR_A_SEAT = re.compile(r"\s*(?:for|as)\s+([^:\n]+):", re.IGNORECASE)


@dataclass(frozen=True)
class Typed:
    """A DM, or the text of a slash command."""

    text: str
    kind: str | None = None
    """The kind of decision, where the command says so."""
    sent_at: datetime | None = None
    """When it was first sent, on the host's clock. It answers no question asked after that."""
    message_id: int | None = None
    """A DM's id. It is noted with the order, so that a restart can't take it a second time."""
    seen_step: int | None = None
    """The campaign's last step when the text was sent, if its sender had to choose a campaign."""
    meant_for: str | None = None
    """The `decision_mark` that the text had at that step. Release 0.1.0's buttons carry none."""
    confirmed: bool = False
    """Whether the sender has confirmed that they meant the text as an order."""
    answer: Answer | None = None
    """The answer, if a command's options gave it instead of the text."""
    seat: str = ""
    battle: int | None = None
    """The seat and the battle that those options name, or the seat whose prompt a DM replies to."""
    opponent: str = ""
    """Another way for a command's options to name the battle."""


@dataclass(frozen=True)
class Reading:
    campaign: Campaign
    decision: Decision
    text: str
    """The text that was read, without its markup or any `for Nubia:`."""
    answer: Answer
    final: bool = True
    """Whether this text seals the order. If not, it is saved as a draft."""
    sure: bool = True
    """Whether the sender can only have meant this, if it is a paraphrase of what they typed."""
    note: str = ""
    """What else was said with a report."""

    @property
    def decision_mark(self) -> str:
        return mark(self.decision.address)


class AmbiguousOrder(WhichCampaign):
    def __init__(self, readings: Sequence[Reading], others: Sequence[Campaign] = ()) -> None:
        """Offers the campaigns that the order fits, then `others` that may be meant instead."""
        super().__init__([*(reading.campaign for reading in readings), *others])
        self.readings = {reading.campaign.id: reading for reading in readings}


class Unread(Refusal):
    """Text that no campaign can read as an order. It may not be one."""

    def __init__(self, refusals: Sequence[tuple[Campaign, Refusal]], reason: str) -> None:
        super().__init__(reason)
        self.refusals = refusals


class TooEarly(Refusal):
    def __init__(self, campaign: Campaign, decision: Decision) -> None:
        super().__init__(
            "You sent that before this question was asked, so I have not used it. "
            + situation(campaign, decision.seat)
        )


Drafts: TypeAlias = Mapping[tuple[int, str], tuple[Decision, Answer]]
"""A member's drafts that typing adds to, with their decisions, by campaign and address."""


def read(campaigns: Sequence[Campaign], member_id: int, typed: Typed, drafts: Drafts) -> Reading:
    """Returns the text's one reading among the campaigns, legal or not, or else refuses."""
    if len(typed.text) > LONGEST_ORDER:
        raise Refusal(f"That is too long for an order: the limit is {LONGEST_ORDER} characters.")
    typed = replace(typed, text=clean(typed.text))
    campaigns = [c for c in campaigns if typed.kind in c.rule_set.questions] or campaigns
    readings: list[Reading] = []
    refusals: list[tuple[Campaign, Refusal]] = []
    for campaign in campaigns:
        try:
            readings.append(_read_in(campaign, member_id, typed, drafts))
        except Refusal as refusal:
            refusals.append((campaign, refusal))
    if not readings:
        raise Unread(refusals, _each_reason(refusals, member_id, typed.text))
    if len(readings) > 1:
        raise AmbiguousOrder(readings)
    return readings[0]


def require_same_question(reading: Reading, typed: Typed, then: Campaign) -> None:
    """Refuses an order that has waited since `then`, if its question was not open at the time."""
    if typed.meant_for not in (None, reading.decision_mark) or not then.had_open(reading.decision):
        raise TooEarly(reading.campaign, reading.decision)


def _each_reason(refusals: Sequence[tuple[Campaign, Refusal]], member_id: int, text: str) -> str:
    """Words every campaign's refusal of the text, the likeliest campaign first."""
    if len(refusals) == 1:
        return str(refusals[0][1])
    names = [campaign.name for campaign, _ in refusals]
    reasons = []
    for campaign, refusal in sorted(refusals, key=lambda r: not _seems_for(r[0], member_id, text)):
        which = f" ({campaign.rule_set.title})" if names.count(campaign.name) > 1 else ""
        reasons.append(f"{campaign.name}{which}: {refusal}")
    return "\n\n".join(reasons)


def _seems_for(campaign: Campaign, member_id: int, text: str) -> bool:
    if campaign.status is not Status.RUNNING:
        return False
    meant = _likely_question(campaign, text)
    return meant is not None and any(d.kind == meant.kind for d in campaign.open_to(member_id))


def _likely_question(campaign: Campaign, text: str) -> Question[State] | None:
    """Returns the question that the text seems to answer under the campaign's house rules."""
    question = campaign.rule_set.resembles(text)
    return question and campaign.rule_set.questions[question.answered_under(campaign.state)]


def _read_in(campaign: Campaign, member_id: int, typed: Typed, drafts: Drafts) -> Reading:
    seat, rule_set = require_seat(campaign, member_id), campaign.rule_set
    campaign.require(Status.RUNNING)
    if typed.kind and typed.kind not in rule_set.questions:
        raise campaign.other_rule_set()
    open_now = campaign.open_to(member_id)
    if typed.answer:
        decision, answer = _read_options(campaign, member_id, seat, typed, typed.answer)
        return Reading(campaign, decision, "", answer)
    typed = replace(typed, text=campaign.keyed(pasted_order(typed.text, campaign.name)))
    seat, text = _addressee(campaign, member_id, seat, typed)
    meant = rule_set.questions[typed.kind] if typed.kind else _likely_question(campaign, text)
    refusals: dict[str, Refusal] = {}
    own = [d for d in open_now if d.seat == seat and typed.kind in (None, d.kind)]
    if campaign.state.has_fixtures:
        marked = (d.battle for d in own if mark(d.address) == typed.meant_for)
        own = fixtures_meant(campaign.state, own, text, next(marked, typed.battle))
    own.sort(key=lambda d: (rule_set.questions[d.kind] is not meant, d.optional))
    # What is face down takes no answer, so stray words can't be for it.
    own = [d for d in own if not campaign.is_face_down(d) or rule_set.questions[d.kind] is meant]
    illegal = None
    for decision, said in wordings(campaign, own, text):
        try:
            reading = _read_as(campaign, decision, said, drafts)
        except Refusal as refusal:
            if _says_more(refusal, refusals.get(decision.kind), said.text != text and said.sure):
                refusals[decision.kind] = refusal
            continue
        _require_in_time(campaign, decision, typed)
        # A report's losses run to the end of the text, so any chat has been read as more of them.
        if not reading.answer.losses or campaign.allows(decision, reading.answer):
            return reading
        illegal = reading
    if illegal:
        return illegal
    if meant is None:
        nothing = Refusal(f"You have nothing to decide. {situation(campaign, seat)}")
        raise next(iter(refusals.values()), nothing)
    _require_not_own_report(campaign, member_id, meant.kind)
    raise refusals.get(meant.kind) or Refusal(f"{meant.not_now} {situation(campaign, seat)}")


def _says_more(new: Refusal, old: Refusal | None, is_plainer: bool) -> bool:
    """Whether to give the new refusal. That of a plainer wording doesn't complain of padding."""
    if old is None or isinstance(old, Misaddressed):
        return True
    return is_plainer and not isinstance(new, Misaddressed) and not isinstance(old, Unclear)


def _read_options(
    campaign: Campaign, member_id: int, own: Seat, typed: Typed, answer: Answer
) -> tuple[Decision, Answer]:
    """Returns the decision about a battle that a command's options are for, and its answer."""
    assert typed.kind
    asked = [decision for decision in campaign.open_to(member_id) if decision.kind == typed.kind]
    if marked := [decision for decision in asked if mark(decision.address) == typed.meant_for]:
        return marked[0], answer
    seats = seats_answered_for(campaign, member_id)
    named = typed.seat and campaign.find_seat(typed.seat, seats, "seat of yours")
    seat = named or _default_seat(campaign, member_id, own)
    asked = [decision for decision in asked if decision.seat == seat]
    if typed.opponent:
        opponent, battles = campaign.find_seat(typed.opponent), campaign.state.battles
        asked = [d for d in asked if battles[d.battle].opponent(seat) == opponent]
        if not asked:
            return _new_game(campaign, seat, opponent, answer)
    if not asked:
        _require_not_own_report(campaign, member_id, typed.kind)
        not_now = campaign.rule_set.questions[typed.kind].not_now
        raise Refusal(f"{not_now} {situation(campaign, seat)}")
    number = one_battle(campaign, asked, typed.battle).number
    decision = next(decision for decision in asked if decision.battle == number)
    if not typed.opponent:  # who may have logged the same game a moment ago
        _require_in_time(campaign, decision, typed)
    return decision, answer


def _new_game(
    campaign: Campaign, seat: Seat, opponent: Seat, report: Answer
) -> tuple[Decision, Answer]:
    rounds = campaign.rule_set.rounds
    found = rounds and rounds.new_game(campaign.state, opponent, report)
    if found and (decision := campaign.open_decision((found[0], seat))):
        return decision, found[1]
    raise Refusal(f"{seat} has no open battle against {opponent}. /battle list shows them all.")


def _require_not_own_report(campaign: Campaign, member_id: int, kind: str) -> None:
    for decision in campaign.decisions:
        if decision.kind == kind and decision not in campaign.open_to(member_id):
            require_one_side(campaign, member_id, decision)


def _read_as(campaign: Campaign, decision: Decision, said: Paraphrase, drafts: Drafts) -> Reading:
    if decision.amended:
        as_seen, draft = drafts[campaign.id, decision.address]
        answer, final = campaign.drafting(as_seen).typed(draft, said.text)
    else:
        answer, final = campaign.rule_set.parse(campaign.state, decision, said.text), True
    return Reading(
        campaign, decision, said.text, answer, final, said.sure, campaign.named(said.note)
    )


def _addressee(campaign: Campaign, member_id: int, own: Seat, typed: Typed) -> tuple[Seat, str]:
    """Splits off the seat that an order is for, which may be named as in `for Nubia: …`."""
    seats, text = seats_answered_for(campaign, member_id), typed.text
    if (named := _FOR_A_SEAT.match(text)) and (found := matches(named[1], seats)):
        return find(named[1], found, "seat of yours"), text[named.end() :]
    marked = (d.seat for d in campaign.open_to(member_id) if mark(d.address) == typed.meant_for)
    seat = next(marked, typed.seat) if typed.meant_for else typed.seat
    if seat and seat not in seats:
        raise Refusal(f"That is a reply about {seat}, which you no longer answer for.")
    return seat or _default_seat(campaign, member_id, own, text), text


def seats_answered_for(campaign: Campaign, member_id: int) -> list[Seat]:
    asked = (decision.seat for decision in campaign.open_to(member_id))
    return list(dict.fromkeys([*campaign.seats_of(member_id), *asked]))


def _default_seat(campaign: Campaign, member_id: int, own: Seat, text: str = "") -> Seat:
    """Returns the seat that a member means when they name none."""
    seats = seats_answered_for(campaign, member_id)
    if len(seats) > 1 and not campaign.seat_of(member_id):
        raise Unclear(
            f"You answer for {listing(seats)}. Say which: “for {seats[0]}: …”, or with a "
            "command's nation option.",
            (f"for {seat}: {text}" for seat in seats),
        )
    # A player who stands in for another, with no battle of their own, can only mean that one.
    battles = (decision for decision in campaign.open_to(member_id) if decision.battle)
    return next((d.seat for d in battles if not campaign.is_for_guest_of(d, member_id)), own)


def _require_in_time(campaign: Campaign, decision: Decision, typed: Typed) -> None:
    if typed.sent_at and typed.sent_at < campaign.timing(decision).opened_at:
        raise TooEarly(campaign, decision)
