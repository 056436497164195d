"""The emblems that suit the nations of the ready scenarios and maps, until they choose others."""

from models.looks import Emblem
from models.rules.core.decisions import Seat
from models.rules.parsing.words import fold

# No two nations of one scenario are on the same line.
_NATIONS = {
    Emblem.EAGLE: ("Rome", "Phrygia", "Ayyubids", "Danes"),
    Emblem.HORSE: ("Numidia", "Media", "Templars", "Kent"),
    Emblem.SUN: ("Macedon", "Georgians", "Northumbria"),
    Emblem.ANCHOR: ("Seleucids", "Syria", "Byzantines", "Strathclyde"),
    Emblem.LION: ("Pergamon", "Persia", "Babylonia", "Armenians", "Scots"),
    Emblem.PALM: ("Carthage", "Zengids"),
    Emblem.ELEPHANT: ("Epirus",),
    Emblem.LILY: ("Franks", "Wessex"),
    Emblem.THUNDERBOLT: ("Ptolemies", "Danishmends"),
    Emblem.SCORPION: ("Egypt", "Assassins"),
    Emblem.DRAGON: ("Parthia", "Artuqids", "Welsh"),
    Emblem.SHAMROCK: ("Irish",),
    Emblem.WOLF: ("Iberia", "Seljuks", "East Anglia"),
    Emblem.DOLPHIN: ("Syracuse", "Pontus", "Picts"),
    Emblem.BOAR: ("Gaul", "Mercia"),
    Emblem.AXE: ("Thrace", "Normans", "Norse"),
}
_EMBLEMS = {fold(name): emblem for emblem, names in _NATIONS.items() for name in names}


def nation_emblem(seat: Seat) -> Emblem | None:
    return _EMBLEMS.get(fold(seat))
