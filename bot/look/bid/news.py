"""The Bid System's events in words."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from bot.look import battles
from bot.look.bid.bid_board import draw_bid_board
from bot.look.news import line, tell
from bot.look.post import Attachment, Post, Tone
from bot.look.text import bullets, plain, played_by, section
from models.campaign import Campaign
from models.roster import Role
from models.rules.bid import events
from models.rules.bid.cards import Cards, named, points
from models.rules.bid.state import Bid, BidState, Clash, Rest, Transfer
from models.rules.decisions import Seat
from models.rules.words import counted, listing


def sudden_victory(state: BidState) -> str:
    if state.sudden_victory_above is not None:
        return f"A score above {state.sudden_victory_above} at the end of any year wins at once."
    if state.rules.sudden_victory == "on":
        return "These are not the standard hands and no figure was set, so nobody wins early."
    return "Nobody wins early."


@tell.register
def _(event: events.Opened, campaign: Campaign) -> list[Post]:
    state: BidState = campaign.state
    lines = [f"**{seat}** · {played_by(campaign, seat)}" for seat in event.scores]
    if event.absent:
        lines.append(f"Not taken, so out of play: {', '.join(event.absent)}.")
    lines += ["", f"Play ends after year {state.rules.years}. {sudden_victory(state)}"]
    return [Post(f"{plain(campaign.name)} begins", lines, Tone.NEWS)]


@tell.register
def _(event: events.YearBegan, campaign: Campaign) -> list[Post]:
    by_cards = any(place.cards is not None for place in event.order)
    lines = ["Bid order, by cards held plus bonus points:" if by_cards else "Bid order:"]
    for number, place in enumerate(event.order, start=1):
        reasons = [] if place.cards is None else [str(place.cards)]
        reasons += [f"rolled {', then '.join(map(str, place.rolls))}"] if place.rolls else []
        why = f" · {', '.join(reasons)}" if reasons else ""
        lines.append(f"{number}. **{place.nation}**{why}")
    return [Post(f"Year {event.year}", lines, Tone.NEWS)]


@tell.register
def _(event: events.SatOut, campaign: Campaign) -> list[Post]:
    why = {
        Rest.VOLUNTEERED: "having volunteered",
        Rest.ROTA: "as it is its turn",
        Rest.AWAY: "being away",
        Rest.UNPAIRED: "with no opponent left that it may fight",
    }[event.why]
    return line(f"💤 **{event.nation}** sits this year out, {why}.")


@tell.register
def _(event: events.CameBack, campaign: Campaign) -> list[Post]:
    return line(f"🙋 **{event.nation}** plays this year after all.")


@tell.register
def _(event: events.AwayNoted, campaign: Campaign) -> list[Post]:
    will = "will be away in" if event.away else "will not miss"
    return line(f"📅 **{event.nation}** {will} year {event.year}.")


@tell.register
def _(event: events.Joined, campaign: Campaign) -> list[Post]:
    words = f"It starts with a score of {event.score}, and is last in this year's bid order."
    return [Post(f"{event.nation} joins", [words + _figure(event.sudden_victory_above)], Tone.NEWS)]


@tell.register
def _(event: events.Retired, campaign: Campaign) -> list[Post]:
    freed = f" Now free: {listing(event.freed)}." if event.freed else ""
    words = f"Its cards are frozen, and it can't be bid on or win.{freed}"
    return [
        Post(f"{event.nation} retires", [words + _figure(event.sudden_victory_above)], Tone.NEWS)
    ]


def _figure(above: int | None) -> str:
    return "" if above is None else f" A sudden victory now takes a score above {above}."


@tell.register
def _(event: events.Adjusted, campaign: Campaign) -> list[Post]:
    moved = event.transfer
    return line(f"🔧 {named(moved.cards)} is moved from {moved.giver} to {moved.taker}.")


@tell.register
def _(event: events.PlacedFaceDown, campaign: Campaign) -> list[Post]:
    return line(face_down(event.nation, event.card_counts))


def face_down(nation: Seat, card_counts: Mapping[Seat, int]) -> str:
    piles = [f"{counted(size, 'card')} on {seat}" for seat, size in card_counts.items()]
    return f"🎴 **{nation}** {f'placed {listing(piles)}, face down' if piles else 'passed'}."


@tell.register
def _(event: events.Revealed, campaign: Campaign) -> list[Post]:
    draw = partial(draw_bid_board, event, list(campaign.state.nations))
    picture = Attachment("bid-board.png", draw, "The bid board. The next message lists every bid.")
    steps = ["Highest bid first; ties go by bid order.", *_weighed(event.verdicts)]
    makers = {verdict.bid.maker for verdict in event.verdicts}
    if passed := [seat for seat in event.bidders if seat not in makers]:
        steps += ["", f"{listing(passed)} passed."]
    return [
        Post(f"Year {event.year}: the bids are revealed", tone=Tone.NEWS, attachment=picture),
        Post("The pairing", steps, Tone.NEWS),
    ]


def _weighed(verdicts: Iterable[events.Verdict]) -> list[str]:
    lines = []
    for verdict in verdicts:
        bid, rival = verdict.bid, verdict.beaten_by
        if verdict.honoured:
            lines += ["", _attack(bid)]
        else:
            fell = f"❌ {bid.maker}, {bid.total} on {bid.target}: {named(bid.cards)}."
            lines += ["", fell, f"*Falls: {_why_it_fell(bid, rival)}.*"]
    return lines


def _attack(bid: Bid) -> str:
    return f"⚔️ **{bid.maker} attacks {bid.target}** for {bid.total}: {named(bid.cards)}."


def _why_it_fell(bid: Bid, rival: Bid | None) -> str:
    if rival is None:
        return f"{bid.target} is not in this year's pairing"
    tie = ", on an equal bid earlier in bid order" if rival.total == bid.total else ""
    if bid.maker == rival.maker:
        return f"its own higher bid on {rival.target} was honoured"
    if bid.target == rival.maker and bid.maker != rival.target:
        return f"{bid.target} is already attacking {rival.target}{tie}"
    return f"{rival.target} is already attacked by {rival.maker}{tie}"


@tell.register
def _(event: events.Rebelled, campaign: Campaign) -> list[Post]:
    return line(f"🔥 **{event.vassal} rebels** by bidding on {event.ruler}, and is free.")


@tell.register
def _(event: events.MovesOpened, campaign: Campaign) -> list[Post]:
    return line(
        f"{listing(event.unpaired)} are unpaired. In bid order, each may move a fallen bid."
    )


@tell.register
def _(event: events.Moved, campaign: Campaign) -> list[Post]:
    bid = event.bid
    return line(f"↪️ {bid.maker} moves its {bid.total} from {event.was_on} to {bid.target}.")


@tell.register
def _(event: events.StoodPat, campaign: Campaign) -> list[Post]:
    return line(f"{event.nation} declines to move a bid.")


@tell.register
def _(event: events.MovesWeighed, campaign: Campaign) -> list[Post]:
    return line(*_weighed(event.verdicts)[1:])


@tell.register
def _(event: events.Forced, campaign: Campaign) -> list[Post]:
    why = "No bid pairs the rest, so the first in bid order attacks with the least it can."
    return line(why, _attack(event.bid))


@tell.register
def _(event: events.Staked, campaign: Campaign) -> list[Post]:
    if event.shortfall:
        short = f"{event.shortfall} short of the bid by {event.attacker}"
        return line(f"❗ **{event.defender} is all in**, {short}, with {_cards(event.cards)}.")
    return line(f"🛡️ Against {event.attacker}, {event.defender} stakes {_cards(event.cards)}.")


@tell.register
def _(event: events.Helped, campaign: Campaign) -> list[Post]:
    role = "is called up by its ruler" if event.called_up else "allies with"
    return line(f"🤝 {event.nation} {role} {event.defender}, adding {_cards(event.cards)}.")


@tell.register
def _(event: events.OfferDropped, campaign: Campaign) -> list[Post]:
    why = "a card is already staked" if event.reused else "it would lift the defence above the bid"
    offer = f"{event.nation} offered {event.defender} {_cards(event.cards)}"
    return line(f"❌ {offer}. *Dropped: {why}.*")


@tell.register
def _(event: events.Targeted, campaign: Campaign) -> list[Post]:
    result = "it stays out"
    if event.succeeded:
        back = f", and takes back {named(event.taken_back)}" if event.taken_back else ""
        result = f"{event.defender} must stake it{back}"
    return line(f"🎯 {event.nation} targets {event.card}, {_roll(event)}: {result}.")


@tell.register
def _(event: events.Shielded, campaign: Campaign) -> list[Post]:
    result = "it stays at stake"
    if event.succeeded:
        instead = (
            f", and in its place it stakes {named(event.replacements)}"
            if event.replacements
            else ""
        )
        result = f"it is safe{instead}"
    return line(f"🛡️ {event.nation} shields {event.card}, {_roll(event)}: {result}.")


def _roll(attempt: events.Attempt) -> str:
    return f"and rolls {attempt.die} against aggression {attempt.aggression}"


@tell.register
def _(event: events.Withdrew, campaign: Campaign) -> list[Post]:
    return line(f"↩️ {event.nation} takes back {named(event.cards)}. Its bid is now {event.bid}.")


@tell.register
def _(event: events.Briefed, campaign: Campaign) -> list[Post]:
    clash, battle = event.clash, event.battle
    terrain = campaign.state.nations[clash.defender].terrain
    players = " against ".join(played_by(campaign, seat) for seat in battle.sides)
    rolled = set(battle.sides) & set(campaign.seats_with(Role.COMPUTER))
    ground = f", on the defender's {terrain} terrain" if terrain else ""
    staked = (*clash.stake, *clash.against)
    specials = [f"{card.name}: {plain(card.special)}" for card in staked if card.special]
    lines = [
        "To be rolled." if rolled else f"{players}. Full armies of 12{ground}.",
        *section("At stake", bullets(_stakes(clash))),
        *section("Special circumstances", bullets(specials)),
        *section(f"If {clash.attacker} wins", _takes(clash.if_attacker_wins)),
        *section(f"If {clash.defender} wins", _takes(clash.if_defender_wins)),
        *section("If it is a draw", ["Every card goes home."]),
    ]
    buttons = battles.report_buttons(campaign, battle.report_topic)
    title = battles.headline(battle)
    return [Post(title, lines, Tone.BATTLE, rows=[buttons], topic=battle.report_topic)]


def _stakes(clash: Clash) -> list[str]:
    return [
        f"{clash.attacker}, {_cards(clash.stake)}",
        f"{clash.defender}, {_cards(clash.defence)}",
        *(
            f"{h.nation}, as {'vassal' if h.called_up else 'ally'}, {_cards(h.cards)}"
            for h in clash.helpers
        ),
    ]


def _takes(transfers: Sequence[Transfer]) -> list[str]:
    lines = [
        f"{t.taker} takes {points(t.cards)} from {t.giver}: {named(t.cards)}." for t in transfers
    ]
    return lines or ["No card changes hands."]


def _cards(cards: Cards) -> str:
    return f"{counted(points(cards), 'point')}: {named(cards)}" if cards else "nothing"


@tell.register
def _(event: events.Paid, campaign: Campaign) -> list[Post]:
    return line(*_takes(event.transfers))


@tell.register
def _(event: events.Subjugated, campaign: Campaign) -> list[Post]:
    lines = [f"{event.vassal} has no cards left, and becomes the vassal of {event.ruler}."]
    if event.instead_of:
        lines.append(f"{event.instead_of} has no card to spare, so the largest hand rules instead.")
    return [Post(f"{event.vassal} has fallen", lines, Tone.BATTLE)]


@tell.register
def _(event: events.Gave, campaign: Campaign) -> list[Post]:
    return line(
        f"🎁 {event.gift.giver} gives its vassal {event.gift.taker} {named(event.gift.cards)}."
    )


@tell.register
def _(event: events.Freed, campaign: Campaign) -> list[Post]:
    why = "it holds more cards" if event.outgrew else "it has conquered one of its own overlords"
    return line(f"🕊️ **{event.vassal} is free** of {event.ruler}: {why}.")


@tell.register
def _(event: events.YearEnded, campaign: Campaign) -> list[Post]:
    ranked = sorted(event.scores.items(), key=lambda score: -score[1])
    scores = ", ".join(f"{seat} **{score}**" for seat, score in ranked)
    return line(f"📊 Scores at the end of year {event.year}: {scores}.")


@tell.register
def _(event: events.Won, campaign: Campaign) -> list[Post]:
    state: BidState = campaign.state
    if event.sudden:
        how = f"A sudden victory, with a score above {state.sudden_victory_above}."
    elif state.rules.victory == "years-led":
        how = (
            f"The lead at the end of {counted(state.nations[event.winners[0]].years_led, 'year')}."
        )
    else:
        how = f"The highest score after year {state.year}: {state.nations[event.winners[0]].score}."
    verb = "wins" if len(event.winners) == 1 else "share the win"
    players = [f"**{seat}** · {played_by(campaign, seat)}" for seat in event.winners]
    title = f"🏆 {listing(event.winners)} {verb}" if len(event.winners) < 5 else "🏆 A shared win"
    return [Post(title, [*players, how], Tone.DONE)]
