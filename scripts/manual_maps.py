"""Redraws the manual's maps: python -m scripts.manual_maps."""

import asyncio
from pathlib import Path

from bot.simulator.simulation import simulation
from bot.ui.games.bid.pictures import attached, fights_in, scene_of
from bot.ui.games.grand.pictures import map_of
from bot.ui.images.looks import seat_looks
from models.rules.games.bid.events import YearEnded
from models.rules.games.bid.house_rules import BidRules
from models.rules.games.bid.places import on_the_map
from models.rules.games.bid.rule_set import RULE_SET as BID
from models.rules.games.grand.events import Revealed
from models.rules.games.grand.rule_set import RULE_SET as GRAND
from models.rules.simulation import play_out

DOCS = Path(__file__).parents[1] / "docs"


async def grand_map(scenario: str, sides: int) -> bytes:
    """Has computers play two years, and draws the reveal of the second with most marches."""
    async with simulation(seed=1) as discord:
        options = {"scenario": scenario, "players": sides, "settings": "years=2"}
        await discord.slash("ann", "campaign practice", options)
        campaign = (await discord.bot.queries.campaign(discord.onlooker())).of(GRAND)
    steps = play_out(GRAND, campaign.setup, campaign.rules, campaign.seats, "manual")
    reveals = [event for step in steps for event in step.events if isinstance(event, Revealed)]
    shown = max(reveals[-4:], key=lambda reveal: len(reveal.marches))
    picture = map_of(campaign, shown.survey, f"{shown.survey.date}: the orders", shown.marches)
    assert picture
    return picture.make()


def bid_map(year: int) -> bytes:
    """Has computers play the ancient world, and draws it at the end of a year."""
    setup, events = BID.sheets.ready("ancient"), []
    for step in play_out(BID, setup, BidRules(), setup.seats, "manual"):
        events += step.events
        if ended := [event.year for event in step.events if isinstance(event, YearEnded)]:
            if year in ended:
                break
            events.clear()
    places, looks = on_the_map(setup, setup.seats), seat_looks(setup.seats)
    title = f"The end of year {year}"
    return attached(scene_of(setup, step.state, places, looks, title, fights_in(events)), 0).make()


if __name__ == "__main__":
    pictures = {
        "map.png": asyncio.run(grand_map("large", sides=2)),
        "map-powers.png": asyncio.run(grand_map("mediterranean", sides=8)),
        "bid-map.png": bid_map(year=4),
    }
    for name, picture in pictures.items():
        (DOCS / name).write_bytes(picture)
