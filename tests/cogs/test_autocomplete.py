"""No secret reaches an autocomplete."""

import pytest
from discord import app_commands

SECRETS = {
    "bid": "4 3 on Carthage",
    "auction": "keep me ahead in Leaders up to 18",
    "grand": "march from Sardis to Gordion; seal",
    "dyo": "8 infantry, 2 artillery, 2 generals",
}


async def all_suggested_to(club, name):
    return {
        (command.qualified_name, option.display_name): await club.discord.suggest(
            name, command.qualified_name, option.display_name, ""
        )
        for command in club.discord.bot.tree.walk_commands()
        if isinstance(command, app_commands.Command)
        for option in command.parameters
        if option.autocomplete
    }


@pytest.mark.parametrize("system", SECRETS)
async def test_a_secret_order_changes_nothing_that_is_suggested_to_the_organiser(club, system):
    settings = "settings:first_order=listed" if system == "auction" else ""
    others = ["bob", "cat", "dan"] if system == "bid" else ["bob"]
    # In the auction ann goes first, so that bob's limit waits instead of bidding.
    players = ["ann", *others] if system == "auction" else [*others, "ann"]
    await club.play(f"ann: /campaign new system:{system} name:Quiet {settings}")
    await club.play("\n".join(f"{player}: /campaign join" for player in players))
    await club.play("ann: /campaign start")
    before = await all_suggested_to(club, "ann")
    await club.play(f"bob dm: {SECRETS[system]}")
    assert any(before.values())
    assert (await club.rows())["orders"]
    assert await all_suggested_to(club, "ann") == before
