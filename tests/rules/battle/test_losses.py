"""G15: a report that names the units lost. Red attacks Blue."""

import pytest

from models.rules.battle.losses import spell_losses
from models.rules.battle.record import Authority, Ruling
from tests.rules.dba.game import Game
from tests.rules.table import refusal


def reported(text):
    game = Game(forces=("Kn king, 6 Pk, Sp, mercenary Sp", "Cv general, 3 Cv, 4 Ps"))
    return game.say("Red", text, "report")


def losses(game):
    return "; ".join(spell_losses(game.battle.result.losses))


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("won; lost 2 Pk; killed 3 Cv", "Red lost 2 Pk; Blue lost 3 Cv"),
        ("I lost. Blue: 1 Ps. Red: king, 2 pikes", "Red lost Kn king, 2 Pk; Blue lost 1 Ps"),
        ("won, killed their general", "Red lost none; Blue lost Cv general"),
        ("drawn, no losses", "Red lost none; Blue lost none"),
        ("won, lost 1 Sp", "Red lost 1 Sp; Blue lost none"),
        ("won, lost 2 Sp", "Red lost 1 Sp, 1 mercenary Sp; Blue lost none"),
    ],
)
def test_losses_as_players_type_them(text, read):
    assert losses(reported(text)) == read


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("won", "Name the units lost"),
        ("lost 2 Pk", "whose losses “2 Pk” are"),
        ("Blue won, lost 2 Pk", "how it went for you"),
        ("won 4-2", "losses, not a score"),
        ("won, lost 7 Pk", "not that many Pk"),
        ("won, killed 1 Pk", "no Pk fighting for Blue"),
    ],
)
def test_unclear_or_impossible_losses_are_refused(text, cause):
    assert cause in refusal(reported, text)


def test_a_second_report_confirms_only_if_the_losses_agree_too():
    agreed = reported("won, killed 3 Cv").say("Blue", "lost; lost 3 Cv", "report")
    assert agreed.battle.authority is Authority.CONFIRMED
    assert reported("won, killed 3 Cv").say("Blue", "lost; lost 2 Cv", "report").battle.disputed


def test_an_organiser_who_names_the_other_winner_keeps_the_losses_but_a_forfeit_does_not():
    game = reported("won, killed 3 Cv")
    settled, forfeited = (
        game.system.settle(game.state, 1, ruling, game.dice).state.battles[1].result
        for ruling in (Ruling.DEFENDER_WON, Ruling.ATTACKER_FORFEITS)
    )
    assert (settled.winner, settled.losses) == ("Blue", game.battle.result.losses)
    assert forfeited.losses is None
