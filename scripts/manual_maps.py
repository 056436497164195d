"""Redraws the manual's maps, poster and replay: python -m scripts.manual_maps."""

import asyncio
import io
from pathlib import Path

from PIL import Image, ImageOps

from bot.simulator.simulation import simulation
from bot.ui.games.bid.pictures import attached, fights_in, scene_of
from bot.ui.games.grand.pictures import map_of
from bot.ui.images.looks import seat_looks
from models.caller import Caller
from models.rules.core.dice import Dice
from models.rules.games.bid.events import YearEnded
from models.rules.games.bid.house_rules import BidRules
from models.rules.games.bid.places import on_the_map
from models.rules.games.bid.rule_set import RULE_SET as BID
from models.rules.games.grand.events import Revealed
from models.rules.games.grand.rule_set import RULE_SET as GRAND
from models.rules.simulation import play_out

DOCS = Path(__file__).parents[1] / "docs"
POSTER_SIZE = (780, 3000)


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


async def poster_and_replay() -> dict[str, bytes]:
    """Has computers play the Successors for four years, and takes the pictures of its end."""
    async with simulation(seed=1) as discord:
        settings = "years=4 computer_battles=rolled"
        options = {"scenario": "successors", "players": 5, "settings": settings}
        await discord.slash("ann", "campaign practice", options)
        bot, ann = discord.bot, Caller(discord.person("ann").id, "ann")
        # One seat has to be a member's, so the computer's choices are sent in her name.
        while owed := (campaign := await bot.queries.campaign(discord.onlooker())).owed():
            answer = GRAND.computer_answer(campaign.of(GRAND).state, owed[0], Dice("", "manual"))
            await bot.orders.answer(ann, campaign.id, owed[0].address, answer)
        await discord.settle()
        files = dict(file for message in discord.messages.values() for file in message.files)
    poster = io.BytesIO()
    with Image.open(io.BytesIO(files["poster.png"])) as drawn:
        ImageOps.contain(drawn.convert("RGB"), POSTER_SIZE).save(poster, "WEBP", quality=85)
    return {"poster.webp": poster.getvalue(), "replay.gif": files["replay.gif"]}


if __name__ == "__main__":
    pictures = asyncio.run(poster_and_replay()) | {
        "map.png": asyncio.run(grand_map("large", sides=2)),
        "map-powers.png": asyncio.run(grand_map("mediterranean", sides=8)),
        "bid-map.png": bid_map(year=4),
    }
    for name, picture in pictures.items():
        (DOCS / name).write_bytes(picture)
