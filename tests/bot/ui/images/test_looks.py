"""Each seat has a look of its own, whatever is chosen."""

import csv
from importlib.resources import files
from itertools import combinations
from random import Random

import pytest

from bot.ui.images.look_samples import draw_samples
from bot.ui.images.looks import Look, seat_looks
from bot.ui.images.nation_emblems import nation_emblem
from bot.ui.images.seat_colours import NAMED, USUAL, distance, seat_colours
from bot.ui.looks import EMOJI
from models.looks import Choice, ColourName, Emblem
from models.rules.games.grand.maps.ready import TITLES, ready_map
from tests.bot.ui.pixels import Picture

NATIONS = ["Rome", "Carthage", "Gaul", "Macedon"]


def test_other_seats_keep_clear_of_a_colour_that_is_named():
    colours = seat_colours(["Rome", "Blue Army", "Gaul", "Blue Guards", "Fred"])
    assert [c.name for c in colours.values()] == ["red", "blue", "green", "purple", "yellow"]


def test_twelve_seats_have_twelve_colours():
    seats = ["Red", "Green", *"ABCDEFGHIJ"]
    assert len(set(seat_colours(seats).values())) == 12
    assert tuple(seat_colours("ABCDEFGHIJKL").values()) == USUAL


def test_a_choice_changes_only_the_seats_that_it_would_resemble():
    before = seat_looks(NATIONS)
    after = seat_looks(NATIONS, {"Macedon": Choice(ColourName.RED, Emblem.EAGLE)})
    assert after["Macedon"] == Look(NAMED["red"], Emblem.EAGLE)
    assert after["Gaul"] == before["Gaul"]
    assert (after["Rome"].colour, after["Carthage"].emblem) == (USUAL[0], Emblem.PALM)
    assert after["Rome"].emblem is not Emblem.EAGLE
    assert distance(after["Carthage"].colour, NAMED["red"]) > 200


def test_a_known_nation_is_given_the_emblem_that_suits_it_and_the_rest_take_others():
    looks = seat_looks(["Atlantis", "Gaul", "Mercia", "ROME"])
    assert [look.emblem for look in looks.values()] == ["horse", "boar", "sun", "eagle"]


def test_every_nation_of_a_ready_scenario_has_an_emblem_of_its_own():
    maps = [ready_map(key).seats for key in TITLES]
    sheets = (files("models.rules.games.bid") / "data").glob("*.csv")
    hands = [
        {r["Nation"] for r in csv.DictReader(s.read_text("utf-8").splitlines())} for s in sheets
    ]
    assert hands
    for seats in (*maps, *hands):
        assert len({nation_emblem(seat) for seat in seats} - {None}) == len(seats), seats


def test_a_seat_that_is_a_colour_keeps_it_whatever_an_export_says():
    chosen = {"Rome": Choice(ColourName.RED), "The Reds": Choice(ColourName.BLUE)}
    looks = seat_looks(["Rome", "Red Sea", "The Reds"], chosen)
    assert [seat for seat in looks if looks[seat].colour.name == "red"] == ["The Reds"]


@pytest.mark.parametrize("count", [2, 6, 12])
def test_no_two_seats_look_alike_whatever_they_choose(count):
    nearest_usual = min(distance(*pair) for pair in combinations(USUAL[:count], 2))
    rng, seats = Random(count), [f"Nation {n}" for n in range(count)]
    for _ in range(60):
        choosers = rng.sample(seats, rng.randint(0, count))
        chosen = {s: Choice(rng.choice([*ColourName]), rng.choice([*Emblem])) for s in choosers}
        for one, other in combinations(seat_looks(seats, chosen).values(), 2):
            assert one.emblem is not other.emblem
            assert distance(one.colour, other.colour) >= min(nearest_usual, 100)


def test_a_league_of_64_has_64_looks():
    seats = [f"Player {n}" for n in range(64)]
    looks = seat_looks(seats, {"Player 40": Choice(ColourName.RED, Emblem.HORSE)})
    assert len(set(looks.values())) == 64


def test_every_emblem_has_an_emoji_of_its_own():
    assert len({EMOJI[emblem] for emblem in Emblem}) == len(Emblem)


def test_the_samples_show_each_colour_and_emblem_above_its_name():
    look, taken = Look(NAMED["teal"], Emblem.WOLF), [ColourName.RED, Emblem.LION]
    samples = Picture.of(draw_samples, "Rome", look, taken)
    assert samples.emblem(96, 84, 54.6) is Emblem.WOLF
    for name in ColourName:
        label = samples.text(name.capitalize())
        assert samples.has(NAMED[name].fill, label.x + 40, label.y - 48) == (name not in taken)
    for emblem in {*Emblem} - {Emblem.LION, Emblem.WOLF}:
        label = samples.text(emblem.capitalize())
        assert samples.emblem(label.x, label.y - 66, 46, reach=0) is emblem
    assert (len(samples.all("taken")), samples.all("Lion")) == (2, [])
    assert samples.smallest_type_on_a_phone() > 12
