"""What has to be true after every action.

The simulation itself raises when an error is logged, or a request is not valid for Discord.
"""

import re
from collections import defaultdict

from sqlalchemy import select

from models.db.tables import Status
from models.db.tables.orders import OrderRow
from models.roster import Role
from models.rules.core.decisions import Pace
from models.rules.core.seat_keys import KEY

MARKUP = "[x](y)<i>"
"""In members' names and in some of their text. It must never arrive as a link, or as a tag."""

_CODE = re.compile(r"(?<!\\)`[^`\n]*`")
"""Discord shows what is in these as it stands."""
_FAILED = "💥"
_SECRET_MARKS = ("✅ Sealed\n", "✏️ Draft", "This replaces")


class Checks:
    def __init__(self, driver):
        self._driver, self._discord = driver, driver.discord
        self._firsts, self._prompted, self._news = {}, set(), []
        self._orders, self._authors, self._ever_prompted = {}, {}, set()

    def messages(self, shown):
        for message in shown:
            assert not message.text.startswith(_FAILED), f"the bot failed: {message}"
            assert not KEY.search(str(message)), f"a seat's key was shown: {message}"
            if "[x](y)" in message.text:
                content = self._discord.transcript.handle(message.id).content
                is_text = "[x](y)" not in _CODE.sub("", content)
                assert is_text, f"a member's markup got through: {content}"
            pages = [data for name, data in message.files if name.endswith(".html")]
            assert not any(b")<i>" in page for page in pages), "a tag got into the chronicle"

    async def campaigns(self, shown, written):
        running = [c for c in self._driver.campaigns if c.status is Status.RUNNING]
        for campaign in running:
            self._check_deadlines(campaign)
            if written:
                self._check_position(campaign)
        self._news += shown
        if not self._driver.news_held:
            self._check_prompts(running)
        if written:
            await self._note_authors()
        self._check_secrets(shown)

    def _check_position(self, campaign):
        state = campaign.state
        available = [seat for seat in state.playing() if not state.is_away(seat)]
        awaits_entrants = campaign.rule_set.rounds and len(available) < 2
        assert campaign.decisions or awaits_entrants, "nothing is open"
        held = any(map(campaign.held_until, campaign.decisions))
        disputed = any(battle.disputed for battle in state.battles.values())
        may_idle = held or disputed or campaign.paused_at or campaign.rule_set.rounds
        assert campaign.owed() or may_idle, "nobody is waited for"
        assert set(campaign.seats) == set(state.seats), "a side has no seat"
        nobody = (m for m in campaign.memberships if m.role is Role.PLAYER and not m.member_id)
        assert not any(nobody), "a seat is neither played nor free"
        first = self._firsts.setdefault((campaign.id, frozenset(campaign.seats)), state)
        faults = list(campaign.rule_set.verification.faults(first, state))
        assert not faults, f"the rules' invariants are broken: {faults}"

    def _check_deadlines(self, campaign):
        now = self._discord.bot.now()
        for decision in campaign.decisions if not campaign.paused_at else ():
            due_at = campaign.timing(decision).due_at
            assert not due_at or due_at > now, f"{decision.key} is past its deadline"
        rounds = {campaign.timing(d).due_at for d in campaign.decisions if d.pace is Pace.ROUND}
        assert len(rounds) <= 1, "one round has several deadlines"

    def _check_prompts(self, running):
        news, self._news, owing = self._news, [], {}
        for campaign in running:
            for member_id, decision in asked(campaign):
                key = campaign.id, campaign.undos, self._driver.name_of(member_id), decision.key
                owing[key] = campaign.named(f"{decision.seat}: {decision.task}")
                # Sealing again after a change is up to the captain.
                is_team_mate = member_id != campaign.captain(decision.seat).member_id
                was_asked = decision.adds_up and is_team_mate and key in self._ever_prompted
                if was_asked or _is_in_the_room(campaign, decision.seat):
                    self._prompted.add(key)
        for key in sorted(owing.keys() - self._prompted):
            name, title = key[2], owing[key]
            told = any(m.reader == name and title in m.text for m in news)
            told |= any(name in m.pinged for m in news)
            assert told, f"{name} was not asked for {key[3]}"
        self._prompted = set(owing)
        self._ever_prompted |= self._prompted

    async def _note_authors(self):
        """An order may be shown only to those who had the seat when it was last changed."""
        columns = (OrderRow.campaign_id, OrderRow.seat, OrderRow.draft, OrderRow.seal)
        orders = defaultdict(list)
        async with self._discord.database.read() as session:
            for campaign_id, seat, *seat_orders in await session.execute(select(*columns)):
                orders[campaign_id, seat].append(seat_orders)
        for campaign in self._driver.campaigns:
            for key in ((campaign.id, seat) for seat in campaign.seats):
                if key not in orders or orders[key] != self._orders.get(key):
                    self._authors[key] = set(map(self._driver.name_of, campaign.answerers(key[1])))
        self._orders = dict(orders)

    def _check_secrets(self, shown):
        for message in shown:
            is_panel = any(mark in message.text for mark in _SECRET_MARKS)
            authors = [
                names
                for (_, seat), names in self._authors.items()
                if (is_panel and f"{seat}: bid" in message.text)
                or f"Face down for {seat}" in message.text
            ]
            may_read = not authors or any(message.reader in names for names in authors)
            assert may_read, f"{message.reader or 'everybody'} was shown an order: {message}"


def _is_in_the_room(campaign, seat):
    """A guest at a tournament gets no prompt, as the board takes their results."""
    is_tournament = campaign.tonight_until and campaign.rule_set.rounds
    return is_tournament and seat in campaign.seats_with(Role.PROXY)


def asked(campaign, decisions=None):
    """Pairs each decision that is waited for, or each of those given, with who may answer it."""
    return [
        (member_id, decision)
        for decision in (campaign.owed() if decisions is None else decisions)
        for member_id in campaign.answerers(decision.seat, decision.battle)
        if decision in campaign.open_to(member_id)
    ]
