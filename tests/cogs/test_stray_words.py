async def test_a_bare_no_does_not_throw_a_draft_away_and_seal(club):
    await club.play("""
        ann: /campaign practice system:grand scenario:short
        ann dm: build market at Pella
        ! ann dm: no
        ann dm: seal
        expect channel: marketplace at Pella
    """)
