"""Things that happen in the same instant have one outcome, in every rule set and in the club."""

import asyncio
from contextlib import suppress
from datetime import timedelta

import pytest

from bot.ui.components.post import REFUSED
from models.db.tables.records import GameRow
from models.rules.core.decisions import Pace
from models.rules.core.events import Lapsed
from models.rules.refusal import Refusal
from models.rules.registry import rule_sets
from tests.faults.club import Friendly
from tests.faults.everyone import Everyone
from tests.faults.players import Order

pytestmark = pytest.mark.long


def refused(answers):
    return sorted(answer.text.startswith(REFUSED) for answer in answers)


def with_deadlines(campaign):
    """A battle has none of its own, but a round of them may."""
    return [d for d in campaign.owed() if d.pace is not Pace.BATTLE or d.ends_round]


async def test_everyone_plays_at_once_while_the_club_logs_friendlies_and_answers(everyone):
    async def play(game):
        for _ in range(6):
            await game.take_a_turn()
        assert len(game.orders) >= 3

    club = everyone.club
    friendlies = [club.play_a_friendly() for _ in range(6)]
    await asyncio.gather(everyone.each(play), club.say_who_is_coming(), *friendlies)
    assert await everyone.breaches() == []
    shown = (await club.slash(club.regulars[0], "club ratings")).text
    assert all((f.visitor.name in shown) == f.counts for f in club.friendlies)


async def test_an_order_that_is_tapped_twice_counts_once(everyone, venue):
    async def play(game):
        while True:
            plan = await game.next_plan()
            campaign, decision = plan.reading.campaign, plan.reading.decision
            if decision.decline and not decision.adds_up:  # which is sure to have a button
                with suppress(Refusal):
                    plan = await game.plan(campaign, decision, "pass")
            if first := game.tap(plan):
                break
            await game.give(plan)
            await game.told()
        second = game.tap(plan)
        await venue.until(lambda: first.answered_at and second.acknowledged_at)
        assert not first.text.startswith(REFUSED)
        game.note(plan)

    await everyone.each(play)
    assert await everyone.breaches() == []


async def test_an_organisers_double_tap_counts_once_and_so_do_two_organisers_taps(
    everyone, venue, discord
):
    async def tap(game):
        table, campaign = game.table, await game.play_until(with_deadlines)
        first, second = table["player0"], table["player1"]
        await table.slash("player0", "organiser deadline", when="48h")

        async def due():
            return (await table.campaign()).timing(with_deadlines(campaign)[0]).due_at

        before, (panel,) = await due(), (await table.slash("player0", "organiser panel")).answers
        one, both_are_in = discord.click(first, panel, "+24 hours"), asyncio.Event()
        for route in (f"POST /interactions/{one.id}/*", f"PATCH /webhooks/*/{one.token}/*"):
            discord.faults.hold(route, both_are_in)
        other = discord.click(first, panel, "+24 hours")
        await venue.until(lambda: other.acknowledged_at)
        both_are_in.set()
        await one
        assert await due() - before == timedelta(hours=24)

        await table.slash("player0", "organiser add", member=second)
        panels = {}
        for user in (first, second):
            panels[user] = (await table.slash(user.name, "organiser panel")).answers[0]
            await discord.click(user, panels[user], "Advance now")
        game.defaulted.update(decision.key for decision in campaign.owed())
        label = panels[first].controls[0]["label"]
        taps = [discord.click(user, panel, label) for user, panel in panels.items()]
        assert refused(await asyncio.gather(*taps)) == [False, True]

    await everyone.each(tap)
    assert await everyone.breaches() == []


async def test_both_sides_claim_a_battle_at_once_and_it_is_on_record_once_as_disputed(
    everyone, venue
):
    def battles(campaign):
        return [d for d in campaign.owed() if d.pace is Pace.BATTLE]

    async def claim(game):
        campaign = await game.play_until(battles)
        number = battles(campaign)[0].battle
        plans = [await game.plan(campaign, d) for d in battles(campaign) if d.battle == number]
        answers = await asyncio.gather(*(venue.dm(plan.user, plan.text) for plan in plans))
        disputes = ["so it is disputed" in answer.text for answer in answers]
        assert sorted(disputes) == [False, True], [answer.text for answer in answers]
        game.note(plans[disputes.index(False)])
        dispute = (await game.table.steps())[-1].action
        game.orders.append(Order((dispute.topic, dispute.seat), dispute.answer))
        (row,) = await venue.rows(GameRow, campaign_id=campaign.id, battle=number)
        assert not row.counts
        return campaign.rule_set.key

    systems = [system for system in rule_sets().values() if system.battles]
    fought = await asyncio.gather(*[claim(await everyone.open(system)) for system in systems])
    assert set(fought) >= {"bid", "dba", "dyo", "grand", "league"}
    assert await everyone.breaches() == []


@pytest.mark.parametrize("is_delayed", [False, True])
async def test_an_order_that_races_its_deadline_is_counted_or_refused_and_never_both(
    everyone, venue, discord, is_delayed
):
    """It is sent just before the tick that finds the deadline passed, and may arrive after it."""

    async def prepare(game):
        campaign = await game.play_until(with_deadlines)
        while not (plan := await game.plan(campaign, with_deadlines(campaign)[0])).reading.final:
            await game.give(plan)
        game.defaulted.update(d.key for d in campaign.owed() if d != plan.reading.decision)
        return plan

    async def set_deadline(game):
        assert "✅" in (await game.table.slash("player0", "organiser deadline", when="1m")).text
        return len(await game.table.steps())

    plans, steps = await everyone.each(prepare), await everyone.each(set_deadline)
    games = everyone.games

    async def have_moved_on():
        return all([(await games[key].table.steps())[steps[key] :] for key in games])

    with discord.gateway.delaying("MESSAGE_CREATE"):
        sent = {key: discord.dm(plan.user, plan.text) for key, plan in plans.items()}
        discord.leap(timedelta(seconds=65))
        if is_delayed:  # one tick, as many would look like a sleep, after which DMs are fetched
            await venue.tick()
            await venue.until(have_moved_on)
    await venue.until(lambda: all(map(discord.replies_to, sent.values())))
    await venue.tick_until(have_moved_on)

    for key, game in games.items():
        answer, decision = discord.replies_to(sent[key])[0], plans[key].reading.decision
        events = (event for step in await game.table.steps() for event in step.events)
        lapses = [event for event in events if isinstance(event, Lapsed)]
        has_lapsed = any(decision.seat in e.seats and e.task == decision.task for e in lapses)
        assert answer.text.startswith(REFUSED) == has_lapsed, (key, answer.text)
        if is_delayed:  # the end of a round leaves its battles open
            assert has_lapsed != decision.ends_round, key
        if has_lapsed:
            game.defaulted.add(decision.key)
        else:
            game.note(plans[key])
    assert await everyone.breaches() == []


@pytest.mark.parametrize("seconds_ahead", [0, 300, -300])
@pytest.mark.parametrize("by_dm", [True, False])
async def test_an_order_that_arrives_after_its_round_is_not_used_for_the_next(
    venue, discord, by_dm, seconds_ahead
):
    """One season follows another at once. The host's clock is wrong by more than the delay."""
    await venue.awake()
    game = await Everyone(venue).open(rule_sets()["grand"])
    table = game.table
    discord.move_hosts_clock(timedelta(seconds=seconds_ahead))

    def send(name, by_dm):
        if by_dm:
            return asyncio.ensure_future(venue.dm(table[name], "pass"))
        return table.slash(name, "orders give", orders="pass")

    await game.play_until(lambda campaign: campaign.owed()[0].topic == "y1.sp.orders")
    await send("player0", by_dm)
    with discord.gateway.delaying("MESSAGE_CREATE" if by_dm else "INTERACTION_CREATE"):
        late = send("player0", by_dm)
        await asyncio.sleep(0)
        discord.leap(timedelta(seconds=3))
        await send("player1", not by_dm)
    assert "You sent that before this question was asked" in (await late).text
    assert await table.sealed() == []
    assert "Sealed for" in (await send("player0", by_dm)).text


async def test_a_friendly_that_both_log_or_both_answer_at_once_has_one_outcome(everyone, discord):
    club = everyone.club
    for _ in range(3):
        both = club.new_friendly()
        both.result = "drawn"
        logs = club.log(both), club.log(Friendly(both.opponent, both.visitor, "drawn"))
        said = sorted("is confirmed" in log.text for log in await asyncio.gather(*logs))
        assert said == [False, True]
        both.counts = True

        torn = club.new_friendly()
        await club.log(torn)
        (post,) = await club.venue.until(lambda: club.posts_of(torn))  # noqa: B023
        taps = [(torn.opponent, "Confirm"), (torn.visitor, "Dispute")]
        confirm, take_back = await asyncio.gather(*(discord.click(u, post, b) for u, b in taps))
        assert refused([confirm, take_back]) == [False, True]
        torn.counts = "Confirmed" in confirm.text
    assert await everyone.breaches() == []
