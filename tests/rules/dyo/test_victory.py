"""D9, and the battle."""

import pytest

from models.rules.dyo.state import Phase, Victory
from tests.rules.dyo.table import REBELS, SYSTEM, UNION, Table


@pytest.fixture
def table():
    return Table().buy().until(Phase.VICTORY)


def test_without_agreement_it_is_six_flags(table):
    table.say(UNION, "3 flags").say(REBELS, "refuse").until(Phase.BATTLE)
    assert (table.state.victory, table.state.battles[1].flags) == (Victory(6), 6)


@pytest.mark.parametrize(
    ("text", "victory"),
    [
        ("first to five flags wins", Victory(5)),
        ("flags=7", Victory(7)),
        ("2 objectives: G5 H5", Victory(6, ("G5", "H5"))),
        ("flags 4 objectives G5-I5", Victory(4, ("G5", "H5", "I5"))),
        ("Victory conditions: 5 flags; objective G5", Victory(5, ("G5",))),
        (
            "conditions: hold G5; 5 flags; first to take wins",
            Victory(5, (), "hold G5; first to take wins"),
        ),
        ("objectives: g7 and C3, c3", Victory(6, ("C3", "G7"))),
        (
            "4 flags; objective G5; conditions: 2 flags for A1!",
            Victory(4, ("G5",), "2 flags for A1!"),
        ),
        ("Condition “Lee’s men hold\nthe ford”", Victory(6, (), "Lee’s men hold the ford")),
    ],
)
def test_what_is_agreed_goes_into_the_battle(table, text, victory):
    table.say(REBELS, text).say(UNION, "agree")
    battle = table.state.battles[1]
    assert (table.state.victory, battle.flags) == (victory, victory.flags)
    assert battle.sides == (UNION, REBELS)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("0 flags", "1 to 25 flags, not 0"),
        ("26 flags", "1 to 25 flags, not 26"),
        ("-3 flags", "“-3” is not a number of flags"),
        ("5.5 flags", "“5.5” is not a number of flags"),
        ("take G5 to win", "Send “objective G5”"),
        ("4 flags 5 flags", "one number of flags"),
        ("objective M2", "M2 is off the board"),
        ("objective " + " ".join(f"{letter}1" for letter in "ABCDEFGHIJK"), "at most 10"),
        ("whoever holds the hill", "I can't read “whoever”"),
        ("conditions:", "Say what you propose"),
        ("conditions: " + "a" * 301, "to 300 characters"),
        ("conditions: @everyone", "can't hold “@”"),
        ("conditions: see example.com/x", "can't hold “/”"),
        ("conditions: **bold**", "can't hold “*”"),
    ],
)
def test_a_bad_proposal_names_its_cause(table, text, why):
    assert why in table.refuses(UNION, text)


def test_flags_and_objectives_can_be_tapped_together(table):
    decision = table.decision(UNION)
    draft = table.menu(decision, "objective", "5", "G5", draft=table.menu(decision, "flags", "3"))
    table.answer(decision, table.menu(decision, "flags", "4", draft=draft)).say(REBELS, "yes")
    assert table.state.victory == Victory(4, ("G5",))


@pytest.mark.parametrize(
    ("report", "winners"), [("won 6-3", (UNION,)), ("lost 2-6", (REBELS,)), ("drawn", ())]
)
def test_the_confirmed_result_ends_it(table, report, winners):
    table.until(Phase.BATTLE).say(UNION, report, "report")
    assert not table.state.over
    table.say(REBELS, "confirm", "confirm")
    assert (table.state.over, table.state.winners) == (True, winners)


def test_a_win_over_a_side_with_no_unit_left_needs_fewer_flags(table):
    answer = table.until(Phase.BATTLE).read(UNION, "won 5-0", "report")
    receipt = SYSTEM.describe(table.state, table.decision(UNION, "report"), answer)
    assert receipt[0] == "Union beat Confederacy 5–0"
    assert "or won another way" in receipt[-1]
