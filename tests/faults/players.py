"""The players of a campaign of any rule set. They mostly give each question's example answer.

They note each order, and whether it was acknowledged, for the audit.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from bot.ui.components.controls import Control, Verb
from bot.ui.components.post import REFUSED
from models.campaign import Campaign
from models.db.tables import Status
from models.db.tables.campaigns import CampaignRow
from models.engine import routing
from models.rules.core.decisions import Answer, Decision
from models.rules.core.rule_set import AnyRuleSet
from models.rules.refusal import Refusal
from tests.faults.venue import Table, Venue
from tests.loopback.things import TEXT, Guild, Interaction, User

NOT_TAKEN = (REFUSED, "💥")
_TO_A_BATTLE = {
    ("Macedon", "y1.sp.orders"): "march all from Sardis to Halicarnassus",
    ("Persia", "y1.sp.orders"): "march all from Arbela to Thapsacus",
    ("Macedon", "y1.su.orders"): "march to Tarsus",
    ("Persia", "y1.su.orders"): "march to Tarsus",
}
"""Orders by seat and topic on the Grand Campaign's small map, as its examples avoid a battle."""


@dataclass
class Order:
    key: tuple[str, str]
    answer: Answer
    acknowledged: bool = False


@dataclass(frozen=True)
class Plan:
    """What a member is about to type, and how the bot will read it."""

    user: User
    text: str
    reading: routing.Reading


class Game:
    def __init__(self, venue: Venue, system: AnyRuleSet, rng: Random, guild: Guild, kind=TEXT):
        self._venue, self._discord, self.system, self._rng = venue, venue.discord, system, rng
        seats = min(system.seats.in_practice, len(system.sheets.ready().seats), 4)
        users = [self._discord.add_user(f"player{number}", guild) for number in range(seats)]
        channel = self._discord.add_channel(guild, kind=kind)
        self.table = Table(venue, guild, channel, {user.name: user for user in users})
        self.orders: list[Order] = []
        self.defaulted: set[tuple[str, str]] = set()
        """Decisions that the organiser stopped waiting for."""
        self.rebuffs: list[str] = []
        """Answers that were not what a legal order should get."""
        self._drafts: dict[tuple[str, str], Answer] = {}

    async def start(self):
        """Returns once its first prompts have been sent."""
        await self.take_a_turn()
        while not (await self.table.campaign()).last_step:
            await self.take_a_turn()
        await self.told()

    async def told(self):
        await self._venue.sent(campaign_id=(await self.table.campaign()).id)

    async def play_until(self, fits: Callable[[Campaign], object]) -> Campaign | None:
        """Plays on until the campaign is as wanted, and has been told so. None if it ends first."""
        while not fits(campaign := await self.table.campaign()):
            if not await self.take_a_turn():
                return None
        await self.told()
        return campaign

    async def next_plan(self) -> Plan:
        return (await self.plans(await self.table.campaign()))[0]

    async def take_a_turn(self) -> bool:
        """Does what the database says is next, as a command may have died with the bot.

        Returns whether the campaign goes on.
        """
        table = self.table
        if not (rows := await self._venue.rows(CampaignRow, channel_id=table.channel.id)):
            settings = f"{self.system.practice_settings} club_night=none"
            small = {"scenario": "small"} if self.system.key == "grand" else {}
            await self._command(
                "campaign new", name="Soak", system=self.system.key, settings=settings, **small
            )
            return True
        if rows[0].status is Status.RUNNING and self._rng.random() < 0.5:
            await self._venue.sent(campaign_id=rows[0].id)  # otherwise they are ahead of the news
        campaign = await table.campaign()
        if campaign.status is Status.LOBBY:
            absent = [name for name, user in table.players.items() if not campaign.seat_of(user.id)]
            await self._command(*(("campaign join", absent[0]) if absent else ("campaign start",)))
        elif campaign.status is Status.RUNNING:
            try:
                plans = await self.plans(campaign)
            except Refusal:  # the example, as it stands, is not a legal order
                await self._stop_waiting(campaign)
            else:
                await asyncio.gather(*map(self.give, plans))
        return campaign.status is not Status.ENDED

    async def plans(self, campaign: Campaign) -> list[Plan]:
        """Orders that can be given in the same instant: a sealed round's, or else any one."""
        first = self._rng.choice(campaign.owed())
        together = [d for d in campaign.owed() if d.sealed and d.topic == first.topic]
        return [await self.plan(campaign, decision) for decision in together or [first]]

    async def plan(self, campaign: Campaign, decision: Decision, text: str = "") -> Plan:
        user = self._discord.users[campaign.answerers(decision.seat)[0]]
        usual = _TO_A_BATTLE.get((decision.seat, decision.topic), decision.example)
        text = text or ("seal" if decision.key in self._drafts else campaign.named(usual))
        drafts = {
            (campaign.id, d.address): (d, self._drafts.get(d.key, Answer()))
            for d in campaign.open_to(user.id)
        }
        reading = routing.read([campaign], user.id, routing.Typed(text), drafts)
        view = await self._venue.queries.private_view(campaign, reading.decision, user.id)
        campaign.rule_set.check(campaign.state, view.decision, reading.answer)
        if reading.decision.key != decision.key:
            raise Refusal("It would be taken for another decision.")
        return Plan(user, text, reading)

    async def give(self, plan: Plan):
        """By DM; or half of the time, if the prompt has a button for that answer, by that."""
        if self._rng.random() < 0.5 and (tap := self.tap(plan)):
            said = await self._venue.outcome(tap)
        else:
            said = (await self._venue.dm(plan.user, plan.text)).text
        if said and said.startswith(NOT_TAKEN):
            self.rebuffs.append(f"“{plan.text}” got: {said}")
            await self._stop_waiting(plan.reading.campaign)
        else:
            self.note(plan, acknowledged=bool(said))

    def note(self, plan: Plan, *, acknowledged: bool = True):
        key, answer = plan.reading.decision.key, plan.reading.answer
        if plan.reading.final:
            self.orders.append(Order(key, answer, acknowledged))
            if acknowledged:  # a tap that died with the bot leaves the draft, to be sealed again
                self._drafts.pop(key, None)
        else:
            self._drafts[key] = answer

    def tap(self, plan: Plan) -> Interaction | None:
        """Taps the button that gives the same order, if a recent DM has one."""
        reading, picks = plan.reading, plan.reading.answer.picks
        if plan.text == "seal":
            verb, picks = Verb.SEAL, ()
        elif reading.answer == Answer(picks) and reading.final:
            verb = Verb.CHOOSE
        else:
            return None
        wanted = Control.of(verb, reading.campaign, reading.decision.address, *picks).id
        for message in plan.user.dm.messages[:-4:-1]:
            for control in message.controls:
                if control["custom_id"].startswith(wanted):
                    return self._discord.click(plan.user, message, control["label"])
        return None

    async def _stop_waiting(self, campaign: Campaign):
        self.defaulted.update(decision.key for decision in campaign.owed())
        await self._command("organiser advance")

    async def _command(self, command: str, player: str = "player0", /, **options):
        said = await self._venue.outcome(self.table.slash(player, command, **options))
        if said and said.startswith(NOT_TAKEN):
            self.rebuffs.append(f"/{command} got: {said}")
            assert len(self.rebuffs) < 20, self.rebuffs
