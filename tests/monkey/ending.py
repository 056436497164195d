"""Plays every campaign that is left to its end by legal answers, and verifies each export.

Answers go to the services, as the computer's choices are not always text that could be typed.
An organiser steps in only where the manual says that one must.
"""

from itertools import count

from models.caller import Caller
from models.db.tables import Status
from models.roster import Role
from models.rules.core.actions import ActionKind
from models.rules.core.decisions import Answer
from models.rules.refusal import Refusal
from models.services.exports.document import read_export, write_export
from models.services.exports.import_checks import admit
from tests.monkey.checks import asked
from tests.monkey.driver import MANAGER
from tests.monkey.monkey import computer_answer

MOST_MOVES = 1500
MOST_MOVES_WITHOUT_A_STEP = 70
"""More than the seats of the largest campaign."""


class Ending:
    def __init__(self, driver, rng):
        self.driver, self.rng, self.discord = driver, rng, driver.discord
        self._newcomers = (f"new{number}" for number in count(1))

    async def run(self):
        if self.driver.news_held:
            await self.driver.release_news()
        for campaign in self.driver.live():
            self.driver.log(f"campaign {campaign.id} is played to its end")
            await self._finish(self.driver.channel_of(campaign))
        for campaign in self.driver.campaigns:
            if campaign.last_step:
                await self._verify(campaign)

    async def _finish(self, channel):
        step = since = 0
        for move in range(MOST_MOVES):
            if not (campaign := self.driver.in_channel(channel)):
                return
            if campaign.last_step != step:
                step, since = campaign.last_step, move
            assert move - since < MOST_MOVES_WITHOUT_A_STEP, f"campaign {campaign.id} stands still"
            await (self._start if campaign.status is Status.LOBBY else self._move)(campaign)
        raise AssertionError(f"the campaign in #{channel} has not ended in {MOST_MOVES} moves")

    async def _start(self, lobby):
        fewest, _ = lobby.rule_set.seat_range(lobby.setup)
        if len(lobby.seats) < fewest or not any(map(lobby.answerers, lobby.seats)):
            await self._command(lobby, "campaign join", by=self._newcomer())
        else:
            await self._command(lobby, "campaign start")

    async def _move(self, campaign):
        state, length = campaign.state, campaign.rule_set.length
        owed = campaign.owed()
        empty = set(campaign.seats_with(Role.VACANT)) - set(state.retired)
        vacant = [d.seat for d in owed if d.seat in empty]
        held = [until for until in map(campaign.held_until, campaign.decisions) if until]
        if campaign.paused_at:
            await self._command(campaign, "organiser resume")
        elif length and length.years(state) > state.year + 1:  # only to save time
            await self._command(campaign, "campaign settings", settings=f"years={state.year + 1}")
        elif await self._answer(campaign):
            pass
        elif vacant:
            await self._substitute(campaign, vacant[0])
        elif battle := _for_an_organiser(campaign):
            await self._command(campaign, "organiser result", battle=battle, result="draw")
        elif held and not owed:
            await self.driver.wait(min(held) - self.discord.bot.now())
        elif campaign.rule_set.rounds and all(d.optional for d in campaign.decisions):
            await self._end_open_play(campaign)
        else:
            keys = [decision.key for decision in owed]
            raise AssertionError(f"campaign {campaign.id} can't go on. It waits for {keys}")

    async def _answer(self, campaign):
        """Gives the first answer that is taken. A guest's may have to wait for their proxy's."""
        for member_id, decision in asked(campaign):
            if decision.battle:
                answer = campaign.rule_set.parse(campaign.state, decision, decision.example)
            else:
                answer, _ = await computer_answer(
                    self.discord, campaign, decision, member_id, self.rng
                )
                assert answer, f"the computer has no legal answer to {decision.key}"
            name, orders = self.driver.name_of(member_id), self.discord.bot.orders
            player = Caller(member_id, name)
            self.driver.log(f"{name} answers {decision.address}: {answer}")
            try:
                with self.discord.env._bot_scope():
                    if decision.adds_up and answer.declines:
                        await orders.edit_draft(
                            player, campaign.id, decision.address, lambda *_: Answer()
                        )
                    await orders.answer(player, campaign.id, decision.address, answer)
            except Refusal as refusal:
                self.driver.log(f"refused: {refusal}")
                continue
            self.driver.tally.other["answers given to finish campaigns, which are not actions"] += 1
            await self.driver.check(await self.discord.settle())
            return True
        return False

    async def _substitute(self, campaign, seat):
        member = self.discord.person(name := self._newcomer(), self.driver.channel_of(campaign))
        options = {"nation": seat, "action": "substitute", "member": member}
        await self._command(campaign, "organiser seat", **options)
        if campaign.imported:  # where a seat has to be accepted
            await self._command(campaign, "campaign join", by=name)

    async def _end_open_play(self, campaign):
        """Its rules end it at a set time, or else when an organiser says."""
        if due := [timing.due_at for timing in campaign.timings.values() if timing.due_at]:
            await self.driver.wait(min(due) - self.discord.bot.now())
            return
        assert campaign.rules.format == "open", "only open play may need an organiser to end it"
        await self._command(campaign, "organiser end")
        (message,) = self.driver.last.messages
        await self.driver.tap(MANAGER, message, message.controls[0])

    async def _verify(self, campaign):
        onlooker = self.discord.onlooker(self.driver.channel_of(campaign))
        _, export = await self.discord.bot.exports.export(onlooker, campaign.id)
        try:
            steps = admit(read_export(write_export(export)))  # which verifies it, and checks more
        except Refusal as refusal:
            raise AssertionError(f"campaign {campaign.id}'s export is refused: {refusal}") from None
        stopped = any(
            not parsed.step.undone_by and parsed.step.action.deed is ActionKind.END
            for parsed in steps
        )
        key, counts = campaign.rule_set.key, self.driver.tally.campaigns
        counts[key, "started"] += 1
        counts[key, "steps"] += campaign.last_step
        counts[key, "ended by an organiser" if stopped else "played to its end"] += 1
        counts[key, "exports verified"] += 1

    async def _command(self, campaign, command, by=MANAGER, **options):
        taken = await self.driver.command(by, self.driver.channel_of(campaign), command, **options)
        assert taken, f"campaign {campaign.id} can't go on: {self.driver.last.messages[0]}"

    def _newcomer(self):
        self.driver.add_person(name := next(self._newcomers), name)
        return name


def _for_an_organiser(campaign):
    """Finds a battle that is disputed, or whose report nobody is in a position to confirm."""
    for battle in campaign.state.battles.values():
        is_reported = battle.result and not battle.authority
        if is_reported and (battle.disputed or not campaign.confirmers(battle.number)):
            return battle.number
    return None
