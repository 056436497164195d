import pytest
from discord.http import Route

from bot.offline.simulation import simulation
from tests.club import Club


@pytest.fixture(autouse=True)
def never_the_real_discord(monkeypatch):
    monkeypatch.setattr(Route, "BASE", "http://127.0.0.1:9/api/v10")


@pytest.fixture
async def club():
    async with simulation(seed=1) as discord:
        yield Club(discord)
