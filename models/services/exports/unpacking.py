"""Stores an export that has been admitted as a new campaign."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from models.caller import Caller
from models.campaign import Campaign
from models.db import erasures, projections, states
from models.db.dice_secrets import DiceSecrets
from models.db.erasures import Erasures
from models.db.tables.campaigns import EarlierDice, Status
from models.db.tables.history import RemarkRow, StepRow
from models.engine.memberships import NAMELESS
from models.engine.unit_of_work import UnitOfWork
from models.roster import SEATED, Membership, Role
from models.rules.core.dice import salt_from
from models.rules.core.events import Event
from models.rules.core.notices import OrganiserAdded, SeatChanged, StoodIn
from models.rules.core.rule_set import LARGEST_TEAM
from models.services.exports.document import Export, ParsedStep
from models.services.exports.entries import MembershipEntry
from models.services.lobby import add_campaign


async def store(
    work: UnitOfWork,
    caller: Caller,
    export: Export,
    record: Sequence[ParsedStep],
    present: Mapping[int, str],
) -> Campaign:
    """Stores an export as a new campaign. Its next step opens decisions and queues messages."""
    session, key, last = work.session, export.system_key, record[-1]
    campaign = await add_campaign(work, caller, export.name, key, export.rules, export.setup)
    campaign.imported, campaign.last_step = True, len(record)
    campaign.club_rules, campaign.in_records = export.club_rules, False
    campaign.chosen_looks = export.looks
    campaign.stored_state = last.position.text
    campaign.status = Status.ENDED if last.state.over else Status.RUNNING
    _add_dice(work, campaign, export)
    erased = await erasures.look_up(session, _people(export))
    members = {e.id: _membership(e, caller, present, erased) for e in export.memberships}
    campaign.memberships.extend(members.values())
    for entry in export.memberships if export.rule_set.seats.anonymous else ():
        if entry.role in SEATED:  # the seat keeps its name, though its member may not come
            members[entry.id].former_seat = entry.seat
    _trim_teams(campaign)
    _fill_gaps(campaign, caller, work.now)
    await session.flush()
    new_ids = {old: membership.id for old, membership in members.items()}
    await states.add_all(session, (_step(campaign, parsed, new_ids) for parsed in record))
    session.add_all(_remarks(campaign, export, erased))
    for parsed in (parsed for parsed in record if not parsed.step.undone_by):
        step = parsed.step
        await projections.add(session, campaign.id, step.number, step.year, parsed.events)
    return work.use(campaign, caller)


def _add_dice(work: UnitOfWork, campaign: Campaign, export: Export) -> None:
    """Stores an import's dice. An ended campaign keeps its last, and any other gets new ones."""
    earlier, last = [EarlierDice(**dict(dice)) for dice in export.dice], export.dice[-1]
    if campaign.status is Status.ENDED:
        campaign.opened_secret, campaign.salt, earlier = last.secret, last.salt, earlier[:-1]
    else:
        campaign.salt = salt_from([last.salt, str(work.now)])
    DiceSecrets(work.session, campaign).create(campaign.opened_secret or work.new_secret(), earlier)


def _people(export: Export) -> set[int]:
    remarks = (step.remark for step in export.steps if step.remark)
    ids = [*(m.member_id for m in export.memberships), *(remark.member_id for remark in remarks)]
    return set(filter(None, ids))


def _membership(
    entry: MembershipEntry, caller: Caller, present: Mapping[int, str], erased: Erasures
) -> Membership:
    """Builds an imported membership: held by the importer, offered to others who are present."""
    # Somebody who is not in the server keeps their id, so that they can still erase their data.
    is_importer, name = entry.member_id == caller.member_id, present.get(entry.member_id or 0)
    row = Membership(
        role=Role.FORMER,
        member_id=entry.member_id,
        name=name or entry.name,
        guest=entry.guest,
        army=entry.army,
        joined_at=entry.joined_at,
        takes_dms=is_importer,
        queued_seat=entry.queued_seat if name or is_importer else None,
    )
    if erased.covers(entry.member_id, entry.joined_at):
        erasures.anonymise(row)
    elif entry.role is not Role.FORMER and (name or is_importer or entry.role in NAMELESS):
        row.role, row.seat, row.battle = entry.role, entry.seat, entry.battle
        if name and not is_importer:
            row.make_an_offer()
    return row


def _trim_teams(campaign: Campaign) -> None:
    """Invites no more than a team has room for. Release 0.1.0 let an organiser seat more."""
    for seat in campaign.state.seats:
        room = LARGEST_TEAM - len(campaign.occupants(seat))
        for offer in campaign.offers_of(seat)[room:]:
            offer.offered_role = offer.offered_seat = None


def _fill_gaps(campaign: Campaign, caller: Caller, now: datetime) -> None:
    """Marks the seats that nobody holds as vacant, and makes the importer an organiser."""
    add, name = campaign.memberships.append, NAMELESS[Role.VACANT]
    for seat in campaign.state.seats:
        if not campaign.occupants(seat):
            add(Membership(role=Role.VACANT, name=name, seat=seat, joined_at=now))
    if (member_id := caller.member_id) not in campaign.organisers:
        add(Membership(role=Role.ORGANISER, member_id=member_id, name=caller.name, joined_at=now))


def _remarks(campaign: Campaign, export: Export, erased: Erasures) -> Iterator[RemarkRow]:
    for step in export.steps:
        if remark := step.remark:
            row = RemarkRow(campaign.id, step.number, **dict(remark))
            if erased.covers(remark.member_id, step.taken_at):
                erasures.anonymise(row)
            yield row


def _step(campaign: Campaign, parsed: ParsedStep, new_ids: Mapping[int, int]) -> StepRow:
    columns = {name: value for name, value in parsed.step if name != "remark"}
    columns["events"] = [_renumbered(event, new_ids) for event in parsed.events]
    columns["patch"], columns["state"] = parsed.step.state, None
    return StepRow(campaign_id=campaign.id, **columns)


def _renumbered(event: Event, new_ids: Mapping[int, int]) -> Event:
    if isinstance(event, SeatChanged | StoodIn | OrganiserAdded) and event.part is not None:
        return replace(event, part=new_ids[event.part])
    return event
