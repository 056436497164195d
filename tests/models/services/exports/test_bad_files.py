"""A file that can't be trusted is refused whole, with its cause."""

import json
from unittest.mock import Mock

import pytest

from models.db import patches
from models.rules.refusal import Refusal
from models.services.exports import document, import_checks, positions, verify
from models.services.exports.document import LARGEST_EXPORT, read_export, write_export
from tests.club import text
from tests.models.services.exports.files import as_bytes, event, imported, verdict_on


def changed(record, path, value):
    *parents, last = path
    holder = record = json.loads(json.dumps(record))
    for key in parents:
        holder = holder[key]
    holder[last] = value
    return record


def renamed(record, old, new):
    return json.dumps(record).replace(old, new).encode()


def with_notice(record, kind, **data):
    step, _ = event(record, "organiser_added")
    return changed(record, ("steps", step["number"] - 1, "events"), [{"kind": kind, "data": data}])


def bad_files(record):
    card = ("setup", "nations", 0, "hand", 0)
    with_photo = next(i for i, s in enumerate(record["steps"]) if "photo" in s.get("remark", ()))
    return [
        (b"", "not JSON"),
        (as_bytes(record)[:5000], "cut short"),
        (b"[" * 100_000, "not JSON"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(50), "not JSON"),
        (b"<!doctype html>", "such as the chronicle"),
        ({"name": "Nile"}, "not a campaign's export"),
        ({"kind": record["kind"], "format": 3}, "format 3, from a newer release"),
        (changed(record, ("system",), "chess"), "rule set that I don't have"),
        (changed(record, ("steps",), []), "damaged at “steps”"),
        (changed(record, ("steps",), record["steps"][::2]), "step 2 is missing"),
        (changed(record, ("steps", 1, "format"), 99), "from a newer release"),
        (changed(record, ("steps", 1, "events", 0, "kind"), "x"), "event that I don't know"),
        (changed(record, ("steps", 1, "state"), {"no/such": 1}), "step 2 has no “no/such”"),
        (changed(record, ("steps", 1, "state", "year"), "soon"), "in the state of step 2"),
        (changed(record, ("steps", 1, "state", "retired"), ["Egypt"]), "Step 2 (year 1)"),
        (changed(record, ("rules", "deadline"), "soon"), "house rules can't be played"),
        (changed(record, ("rules", "timezone"), "Nowhere/Land"), "time zone"),
        (changed(record, (*card, "value"), 0), "not one that a sheet gives"),
        (changed(record, ("setup", "nations", 0, "ruler"), "Egypt"), "not one that a sheet gives"),
        (renamed(record, "Natron", "[x](y)"), "which a name can't hold"),
        (renamed(record, "Nubia", "@everyone"), "which a name can't hold"),
        (changed(record, ("parts", 1, "seat"), "Atlantis"), "doesn't fit the campaign"),
        (changed(record, ("parts", 1, "member"), "9" * 19), "damaged at “parts/1/member”"),
        (changed(record, ("parts", 1, "member"), record["parts"][2]["member"]), "two seats"),
        (changed(record, ("steps", with_photo, "remark", "photo"), "AAAA"), "photo can't be read"),
        (with_notice(record, "organiser_added", part=999), "somebody who is not in the file"),
        (with_notice(record, "nudged", seats=["[x](y)"]), "not something that I would have"),
        (with_notice(record, "tonight", until="0001-01-01T00:00:00"), "time that can't be right"),
    ]


async def test_each_is_refused_and_leaves_nothing_behind(club, ended):
    before = await club.rows()
    for data, cause in bad_files(ended):
        (answer,) = (await imported(club, data)).shown
        assert answer.refuses
        assert answer.shows(cause), f"{cause}: {answer}"
    assert await club.rows() == before


@pytest.mark.parametrize("release", ["0.0.1", "99.0"])
async def test_naming_another_release_lets_no_forgery_in(club, running, release):
    running["steps"][-1]["state"]["nations/Egypt/years_led"] = 50
    assert "is not what the rules" in text(
        (await imported(club, running | {"release": release})).shown
    )


@pytest.mark.parametrize(
    ("patch", "cause"),
    [
        ({"nations/Egypt/years_led": 2}, "is restored"),
        ({"nations/Egypt/hand/0/value": 12}, "cards were made or lost"),
        ({"agenda/to_ask": ["Atlantis"]}, "the rules can't play on from it"),
    ],
)
async def test_an_earlier_releases_rules_are_trusted_if_play_can_go_on(
    club, running, monkeypatch, patch, cause
):
    for module in (import_checks, verify):
        monkeypatch.setattr(module, "RELEASE", "99.0")
    running["steps"][-1]["state"] |= patch
    assert cause in text((await imported(club, running)).shown)


def test_a_file_too_big_or_too_long(ended):
    with pytest.raises(Refusal, match="the limit for an export is 25 MiB"):
        read_export(b" " * (LARGEST_EXPORT + 1))
    with pytest.raises(Refusal, match="has 20,001 steps, and the limit is 20,000"):
        read_export(as_bytes(ended | {"steps": [{}] * 20_001}))


@pytest.mark.parametrize("release", [document.RELEASE, "0.1.0"])
def test_a_padded_position_is_refused_after_a_few_steps(ended, monkeypatch, release):
    monkeypatch.setattr(positions, "MOST_UNEXPLAINED", 350_000)
    monkeypatch.setattr(patches, "apply", read := Mock(wraps=patches.apply))
    padded = changed(ended, ("steps", 0, "state", "padding"), "x" * 100_000)
    with pytest.raises(Refusal, match="too large: the limit"):
        verdict_on(padded | {"release": release})
    assert read.call_count == 4 < len(ended["steps"])


def test_what_another_release_is_said_to_have_added_counts_towards_the_limit(ended, monkeypatch):
    monkeypatch.setattr(positions, "MOST_UNEXPLAINED", 350_000)
    swollen = changed(ended, ("steps", 0, "state", "away"), {"Egypt": [999] * 25_000})
    with pytest.raises(Refusal, match="too large: the limit"):
        verdict_on(swollen | {"release": "0.1.0"})


def test_a_position_that_patches_nest_ever_deeper(ended):
    deep = json.loads('{"a":' * 150 + "0" + "}" * 150)
    ended["steps"][0]["state"]["a"] = deep
    ended["steps"][1]["state"]["a" + "/a" * 150] = deep
    with pytest.raises(Refusal, match="the state of step 2 is nested too deeply"):
        verdict_on(ended)


async def test_an_upload_that_is_too_big_is_told_the_limit(club, monkeypatch):
    monkeypatch.setattr(document, "LARGEST_EXPORT", document.MIB)
    outcome = await imported(club, b" " * (document.MIB + 1))
    assert "the limit for an export is 1 MiB" in text(outcome.shown)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("state", {"no/such": 1}),
        ("year", 7),
        ("remark", {"author": "ann", "photo": "AAAA"}),
    ],
)
def test_no_step_after_a_fault_is_read(ended, monkeypatch, field, value):
    monkeypatch.setattr(patches, "apply", read := Mock(wraps=patches.apply))
    with pytest.raises(Refusal, match=r"[Ss]tep 3"):
        import_checks.admit(read_export(as_bytes(changed(ended, ("steps", 2, field), value))))
    assert read.call_count == 3 < len(ended["steps"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_as_notepad_saves_it(ended, encoding):
    written = write_export(read_export(as_bytes(ended)))
    saved = written.decode().replace("\n", "\r\n").encode(encoding)
    assert write_export(read_export(saved)) == written
