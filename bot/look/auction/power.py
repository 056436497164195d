"""`/auction power`: what a player sets the board game up from."""

from functools import partial

from bot.look.auction.page import printable
from bot.look.controls import Control, Verb
from bot.look.post import Attachment, Post, Tone
from bot.look.presenter import Lookup
from bot.look.text import bullets, plain, played_by, section
from models.campaign import Campaign
from models.rules.auction.corps import Corps
from models.rules.auction.power import CAVALRY_SHARE, Forces, forces_of, holdings
from models.rules.auction.state import AuctionState, Phase
from models.rules.decisions import Option, Seat
from models.rules.words import counted, listing


async def power(lookup: Lookup) -> list[Post]:
    campaign = lookup.campaign
    own = campaign.seat_of(lookup.reader.member_id) or campaign.state.order[0]
    post = power_post(campaign, campaign.find_seat(lookup.detail) if lookup.detail else own)
    others = [Option(seat, seat) for seat in campaign.state.order]
    post.rows = [[Control.of(Verb.TURN, campaign, "power").menu("See another", others)]]
    post.campaign = campaign.name
    return [post]


def power_post(campaign: Campaign, seat: Seat) -> Post:
    title = f"The power of {seat}{'' if campaign.state.phase is Phase.DONE else ', so far'}"
    lines = [f"Played by {played_by(campaign, seat)}", "", *power_lines(campaign.state, seat)]
    page = partial(printable, title, campaign.name, list(lines))
    return Post(title, lines, Tone.DONE, attachment=Attachment(f"{seat.lower()}-power.html", page))


def power_lines(state: AuctionState, seat: Seat) -> list[str]:
    forces, has = forces_of(state, seat), holdings(state, seat)
    held = [f"**{heading}:** {'; '.join(words)}" for heading, words in has.items() if words]
    if state.phase is Phase.DONE and (others := [h for h, words in has.items() if not words]):
        held.append(f"**Nothing under:** {', '.join(others)}")
    to_win = ", ".join(state.box(box).short for box in state.open_boxes(seat))
    lacking = f"{listing(forces.lacking)}. They are on the board game's national cards."
    return [
        *held,
        *_corps(forces),
        *section("To start with", bullets([*_factors(forces), *_ships(forces)])),
        *section("Figures that I have not been given", [lacking] if forces.lacking else []),
        *section("Victory target", [plain(state.figures.written or "To be agreed.")]),
        *section("Still to be won", [to_win] if to_win else []),
    ]


def _corps(forces: Forces) -> list[str]:
    if forces.corps is None:
        steps = [f"{n}. {step[0].upper()}{step[1:]}" for n, step in enumerate(forces.formula, 1)]
        return section("Corps, rounding against you", steps)
    key = "*I infantry, C cavalry, G guard, A artillery*"
    heading = f"{len(forces.corps)} corps, with room for {counted(forces.capacity, 'factor')}"
    return section(heading, [key, *bullets(map(_one_corps, forces.corps))])


def _one_corps(corps: Corps) -> str:
    return f"{corps.name}: **{corps.strength}**" + (f" ({corps.role})" if corps.role else "")


def _factors(forces: Forces) -> list[str]:
    if not (share := forces.army_share):
        return []
    if not (start := forces.factors):
        return [
            f"Army: {share}, not counting artillery. Guard is filled first; {CAVALRY_SHARE}% of "
            "the rest is cavalry, and the remainder infantry. Round down."
        ]
    return [
        f"Army: **{counted(start.capacity, 'factor')}** ({share.percent}% of {forces.capacity}): "
        f"{start.guard} guard, {start.cavalry} cavalry, {start.infantry} infantry"
    ]


def _ships(forces: Forces) -> list[str]:
    if not (share := forces.navy_share):
        return []
    if forces.ships is None:
        return [f"Navy: {share}, rounded down"]
    fleets = "" if forces.fleets is None else f", with {counted(forces.fleets, 'fleet marker')}"
    return [f"Navy: **{counted(forces.ships, 'ship')}**{fleets}"]
