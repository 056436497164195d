"""What a receipt warns of."""

import pytest

from tests.rules.grand.war import War


def besieging(units):
    return War({"Ostia": units}, {"Utica": 4}).season("march to Utica")


@pytest.mark.parametrize(
    ("war", "orders", "warning"),
    [
        (War({"Ostia": 8}, season="winter"), "march to Marsh", "It is winter"),
        (War({"Heath": 8}), "march to Thule", "No area of yours is next to Thule"),
        (besieging(3), "march 2 from Utica to Ostia", "Your siege of Utica will lapse"),
        (War({"Ostia": 3}), "march 1 to Marsh", "It takes 2 units to besiege Marsh"),
        (besieging(3), "storm Utica", "would be called off: the garrison is the larger"),
        (War({"Ostia": "Kn king, Pk"}), "march to Marsh", "Your king will be at Marsh"),
        (War({"Ostia": 3}, {"Ostia": 2}), "march to Rome", "must first beat the besiegers"),
        (War({"Rome": 3}, {"Ostia": 2}), "march to Ostia", "must fight to get in"),
        (War(blue={"Utica": 2}).season(blue="march to Ostia"), "pass", "Ostia falls this season"),
        (
            War({"Rome": 6}, talents=2, units_per_talent=1),
            "build walls at Veii",
            "2 talents out of",
        ),
        (War(talents=3), "hire 1 Kn at Veii", "mercenaries want 2 talents next season"),
        (
            War(talents=3, years=1, season="winter"),
            "recruit Ps at Veii",
            "ends before the recruits",
        ),
        (War(talents=3, years=1, season="summer"), "build market at Veii", "ends before the work"),
        (War(talents=3), "build barracks at Rome", "raises any troops without barracks"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_warning_comes_alone(war, orders, warning):
    (given,) = war.warnings(orders)
    assert warning in given


@pytest.mark.parametrize(
    ("war", "orders"),
    [
        (War({"Ostia": 8}, season="winter"), "march to Rome"),
        (besieging(4), "march 2 from Utica to Ostia"),
        (War({"Rome": 6}, talents=2, units_per_talent=1), "pass"),
        (War(talents=2, season="autumn"), "hire 1 Kn at Veii"),
    ],
)
def test_sound_orders_have_none(war, orders):
    assert war.warnings(orders) == []
