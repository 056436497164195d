from tests.club import text


async def test_a_rule_sets_own_lookup_finds_the_only_campaign_that_has_it(club):
    for system in ("bid", "dyo", "grand"):
        club.discord.add_channel(system)
        await club.discord.slash("ann", "campaign practice", {"system": system}, system)
    await club.play("""
        ann dm: /treasury
        expect ann: The treasury of Macedon
        ann dm: /bid show
        expect ann: Rome: bid
        ann dm: /status
        expect ann: Which campaign
    """)
    assert await club.discord.suggest("ann", "armies", "side", "p") == ["Persia"]


async def test_orders_by_command_find_a_paper_maps_entries_among_several_campaigns(club):
    await club.start()
    club.discord.add_channel("paper")
    books = {"system": "grand", "name": "Paper", "scenario": "books"}
    await club.discord.slash("ann", "campaign new", books, "paper")
    for player in ("ann", "bob"):
        await club.discord.slash(player, "campaign join", {}, "paper")
    await club.discord.slash("ann", "campaign start", {}, "paper")
    outcome = await club.play('ann dm: /orders give orders:"capital Pella"')
    assert "Pella" in text(outcome.shown)
