"""Which campaign and which decision a typed order is meant for."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from models.campaign import Campaign, WhichCampaign
from models.rules.decisions import Answer, Decision
from models.rules.refusal import Refusal
from models.tables import Status

LONGEST_ORDER = 2000


@dataclass(frozen=True)
class Typed:
    """A DM, or the text of a slash command."""

    text: str
    kind: str | None = None
    """The kind of decision, where the command says so."""
    sent_at: datetime | None = None


@dataclass(frozen=True)
class Reading:
    campaign: Campaign
    decision: Decision
    answer: Answer


def read(campaigns: Sequence[Campaign], member_id: int, typed: Typed) -> Reading:
    """The one reading that fits. It may still break a rule: that is no reason to try another."""
    if len(typed.text) > LONGEST_ORDER:
        raise Refusal(f"That is too long for an order: the limit is {LONGEST_ORDER} characters.")
    readings: list[Reading] = []
    refusals: list[str] = []
    for campaign in campaigns:
        try:
            readings.append(_read_in(campaign, member_id, typed))
        except Refusal as refusal:
            refusals.append(f"{campaign.name}: {refusal}" if len(campaigns) > 1 else str(refusal))
    if not readings:
        raise Refusal("\n".join(refusals))
    if len(readings) > 1:
        raise WhichCampaign([reading.campaign for reading in readings])
    return readings[0]


def _read_in(campaign: Campaign, member_id: int, typed: Typed) -> Reading:
    seat, system = campaign.require_seat(member_id), campaign.system
    campaign.require(Status.RUNNING)
    meant = system.questions.get(typed.kind) if typed.kind else system.resembles(typed.text)
    open_now = [d for d in campaign.open_to(member_id) if typed.kind in (None, d.kind)]
    refusals: dict[str, Refusal] = {}
    for decision in open_now:
        try:
            answer = system.parse(campaign.state, decision, typed.text)
        except Refusal as refusal:
            refusals[decision.kind] = refusal
            continue
        if typed.sent_at and typed.sent_at < campaign.timing(decision).opened_at:
            raise Refusal(
                "You sent that before this question was asked, so I have not used it. "
                + campaign.situation(seat)
            )
        return Reading(campaign, decision, answer)
    if meant:
        raise refusals.get(meant.kind) or Refusal(f"{meant.not_now} {campaign.situation(seat)}")
    nothing = Refusal(f"You have nothing to decide. {campaign.situation(seat)}")
    raise next(iter(refusals.values()), nothing)
