"""A campaign before its first step: opening it, taking seats, house rules, and the start."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from models.caller import Caller
from models.campaign import Campaign
from models.db import loading, preferences, quotas, serialisation, servers
from models.db.tables.campaigns import Status
from models.db.tables.delivery import MessageKind
from models.engine import entrants, invitations, joining, memberships, seat_conflicts, steps
from models.engine.advancing import advance
from models.engine.memberships import Person
from models.engine.unit_of_work import UnitOfWork
from models.roster import Role
from models.rules import setups
from models.rules.core.actions import Action, ActionKind
from models.rules.core.decisions import Seat
from models.rules.core.dice import salt_from
from models.rules.core.editing import Edit
from models.rules.core.house_rules import NONE, HouseRules
from models.rules.core.rule_set import AnyRuleSet
from models.rules.core.seat_keys import new_keys
from models.rules.core.setups import Setup
from models.rules.parsing.letters import is_visible
from models.rules.parsing.words import counted, find
from models.rules.refusal import Refusal, in_context
from models.rules.registry import rule_sets
from models.services.base import Service

LONGEST_NAME = 60


@dataclass(frozen=True)
class Proposal:
    """A campaign as its organiser asks for it."""

    rule_set: AnyRuleSet
    name: str
    setup: Setup
    settings: str = ""
    names: str = ""
    """The club's own names for the seats, as typed."""


class LobbyService(Service):
    async def open(self, caller: Caller, proposal: Proposal) -> Campaign:
        async with self._begin() as work:
            server = await servers.of(work.session, caller.guild_id or 0)
            defaults = proposal.rule_set.rules_type(club_night=server.club_night or NONE)
            campaign = await _create(work, caller, proposal, defaults)
            work.messages.add(MessageKind.LOBBY)
            await advance(work)
            await work.commit()
        return campaign

    async def open_again(self, caller: Caller, finished_id: int) -> Campaign:
        """Opens a lobby with a finished campaign's set-up and rules, and invites its members."""
        async with self._begin() as work:
            old = await loading.meant(work.session, caller, finished_id)
            if old.status is not Status.ENDED:
                raise Refusal(f"{old.name} has not finished.")
            if not (caller.organises(old) or old.seats_of(caller.member_id)):
                raise Refusal(f"That is for the players and organisers of {old.name}.")
            setup = old.rule_set.play.setup_after(old.setup, old.state)
            name = _sequel(old.given_name)
            campaign = await _open(work, caller, name, old.rule_set.key, old.rules, setup)
            campaign.club_rules, campaign.chosen_looks = old.club_rules, old.chosen_looks
            await invitations.invite_again(work, old, _person(caller))
            work.messages.add(MessageKind.LOBBY)
            if campaign.offers:
                work.messages.add(MessageKind.OFFERS)
            await advance(work)
            await work.commit()
        return campaign

    async def practise(
        self, caller: Caller, proposal: Proposal, seats: int, wanted: str | None
    ) -> Campaign:
        """Opens and starts a campaign, with the member in one seat and computers in the rest."""
        rule_set, setup = proposal.rule_set, proposal.setup
        rule_set.check_seats(setup, seats)
        rules = rule_set.rules_type().changed(rule_set.practice_settings)
        async with self._begin() as work:
            campaign = await _create(work, caller, proposal, rules)
            campaign.is_practice = True
            own, *_ = every = campaign.setup.seats
            if wanted and not rule_set.seats.anonymous:
                own = find(wanted, every, rule_set.seats.noun)
            await memberships.give(work, Role.PLAYER, _person(caller), own)
            if wanted and rule_set.seats.anonymous:
                entrants.name_army(work, own, wanted)
            for seat in [seat for seat in every if seat != own][: seats - 1]:
                await memberships.give(work, Role.COMPUTER, None, seat)
            await _start(work)
            await advance(work)
            await work.commit()
        return campaign

    async def join(self, caller: Caller, campaign_id: int | None, wanted: str | None) -> Campaign:
        """Takes the seat named or the first that is free. A member who has one changes seats."""
        async with self._begin() as work:
            campaign = await work.load(caller, campaign_id)
            await joining.join(work, _person(caller), wanted)
            await advance(work)
            await work.commit()
        return campaign

    async def leave(self, caller: Caller, campaign_id: int | None) -> Campaign:
        async with self._begin() as work:
            campaign = await work.load(caller, campaign_id)
            await joining.leave(work, caller.member_id)
            await advance(work)
            await work.commit()
        return campaign

    async def change(
        self,
        caller: Caller,
        campaign_id: int | None,
        settings: str,
        setup: Setup | None = None,
        names: str = "",
    ) -> Campaign:
        """Changes house rules or the set-up. Members whose seats are gone have to join again."""
        async with self._begin() as work:
            campaign = await work.load(caller, campaign_id)
            steps.authorise(campaign, caller, needs=Status.LOBBY)
            preset = campaign.rules.changed(campaign.rule_set.sheets.preset(setup) if setup else "")
            own_zone = await preferences.zone_of(work.session, caller.member_id)
            rules, setup = preset.changed(settings, work.now, own_zone), setup or campaign.setup
            await _store(work, rules, setups.named(campaign.rule_set, setup, names))
            await advance(work)
            await work.commit()
        return campaign

    async def change_seat(
        self, caller: Caller, campaign_id: int, seat: Seat, typed: Mapping[str, str]
    ) -> Campaign:
        """Changes one seat's name or details. Whoever has joined as it keeps it."""
        async with self._begin() as work:
            campaign = await work.load(caller, campaign_id)
            steps.authorise(campaign, caller, needs=Status.LOBBY)
            campaign.require_listed(seat)
            edit = setups.amended(campaign.rule_set, campaign.setup, seat, typed)
            await _store(work, campaign.rules, edit)
            await advance(work)
            await work.commit()
        return campaign

    async def start(self, caller: Caller, campaign_id: int | None) -> Campaign:
        async with self._begin() as work:
            campaign = await work.load(caller, campaign_id)
            steps.authorise(campaign, caller, needs=Status.LOBBY)
            title, seats = campaign.rule_set.title, campaign.rule_set.seats
            fewest, _ = campaign.rule_set.seat_range(campaign.setup)
            if (missing := fewest - len(campaign.seats)) > 0:
                raise Refusal(
                    f"The {title} needs {fewest} {seats.noun}s, so it waits for "
                    f"{counted(missing, 'more player')}. To try it alone, use /campaign practice "
                    "in another channel."
                )
            if set(campaign.seats) == set(campaign.seats_with(Role.COMPUTER)):
                raise Refusal("Every seat is a computer's. Join one first.")
            seat_conflicts.require_none_at_the_start(campaign)
            work.messages.add(MessageKind.LOBBY)
            await _start(work)
            await advance(work)
            await work.commit()
        return campaign


async def add_campaign(
    work: UnitOfWork, caller: Caller, name: str, key: str, rules: HouseRules, setup: Setup
) -> Campaign:
    """Stores a lobby in the caller's channel, if there is room. It has no dice or members yet."""
    assert caller.guild_id
    assert caller.channel_id
    await loading.require_free_channel(work.session, caller)
    await quotas.require_room_to_open(work.session, caller.guild_id)
    campaign = Campaign(
        guild_id=caller.guild_id,
        channel_id=caller.channel_id,
        given_name=name,
        rule_set_key=key,
        created_at=work.now,
        stored_rules=serialisation.dump(rules),
        stored_setup=serialisation.dump(setup),
    )
    work.session.add(campaign)
    await work.session.flush()
    return await loading.by_id(work.session, campaign.id)


async def _create(
    work: UnitOfWork, caller: Caller, proposal: Proposal, defaults: HouseRules
) -> Campaign:
    rule_set, setup, name = proposal.rule_set, proposal.setup, " ".join(proposal.name.split())
    if not is_visible(name) or len(name) > LONGEST_NAME:
        raise Refusal(f"Give the campaign a name that shows, of up to {LONGEST_NAME} characters.")
    own_zone = await preferences.zone_of(work.session, caller.member_id)
    preset = defaults.changed(rule_set.sheets.preset(setup))
    rules = preset.changed(proposal.settings, work.now, own_zone)
    setup = setups.named(rule_set, setup, proposal.names).setup
    rule_set.play.check_rules(setup, rules)
    return await _open(work, caller, name, rule_set.key, rules, setup)


async def _open(
    work: UnitOfWork, caller: Caller, name: str, key: str, rules: HouseRules, setup: Setup
) -> Campaign:
    if rule_sets()[key].seats.anonymous:
        setup = replace(setup, seats=new_keys(len(setup.seats), work.new_secret()))
    campaign = work.use(await add_campaign(work, caller, name, key, rules, setup), caller)
    work.dice.create(work.new_secret())
    await memberships.give(work, Role.ORGANISER, _person(caller))
    return campaign


async def _store(work: UnitOfWork, rules: HouseRules, edit: Edit[Setup]) -> None:
    """Gives a lobby its house rules and set-up, and moves or unseats members to fit."""
    campaign, setup = work.campaign, edit.setup
    with in_context("A house rule doesn't fit that change. " if edit.successors else ""):
        campaign.rule_set.play.check_rules(setup, rules)
    campaign.stored_rules, campaign.stored_setup = map(serialisation.dump, (rules, setup))
    for m in campaign.memberships:
        m.seat = m.seat and edit.successors.get(m.seat, m.seat)
        offered = m.offered_seat and edit.successors.get(m.offered_seat, m.offered_seat)
        m.offered_seat = offered if offered in setup.seats else None
    looks = {edit.successors.get(s, s): choice for s, choice in campaign.chosen_looks.items()}
    campaign.chosen_looks = {seat: looks[seat] for seat in setup.seats if seat in looks}
    await memberships.vacate(work, *(s for s in campaign.seats if s not in setup.seats))
    work.messages.add(MessageKind.LOBBY)


def _sequel(name: str) -> str:
    """Gives `Nile 2` after `Nile`, and `Nile 3` after that. `Britain 865` keeps its year."""
    numbered = re.fullmatch("(.+) ([1-9][0-9]?)", name)
    stem, number = (numbered[1], int(numbered[2]) + 1) if numbered else (name, 2)
    return f"{stem[: LONGEST_NAME - 4].rstrip()} {number}"


def _person(caller: Caller) -> Person:
    return Person(caller.member_id, caller.name)


async def _start(work: UnitOfWork) -> None:
    campaign = work.campaign
    await memberships.end(work, campaign.offers)
    campaign.salt = salt_from(f"{m.seat} {m.joined_at}" for m in campaign.memberships)
    dice = await work.dice.current()
    step = campaign.rule_set.start(campaign.setup, campaign.rules, campaign.seats, dice)
    await steps.record(work, step, Action(ActionKind.START), steps.NO_REMARK)
