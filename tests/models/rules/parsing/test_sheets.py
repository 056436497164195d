"""CSV as different programs save it."""

import codecs

import pytest

from models.rules.parsing.sheets import Row, decode, read_rows
from tests.models.rules.table import refusal

TEXT = "Nation,Card\r\nSéleucie,King’s Road\r\n"


def read(data):
    return read_rows(data, ["Nation", "Card"], ["Bonus for"])


@pytest.mark.parametrize("delimiter", [",", ", ", ";", "\t", "|"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_delimiters_and_encodings(delimiter, encoding):
    (row,) = read(TEXT.replace(",", delimiter).encode(encoding))
    assert (row.number, row["Nation"], row["Card"]) == (2, "Séleucie", "King’s Road")


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.replace("\r\n", "\r").encode(),
        TEXT.replace("é", "e\u0301").encode(),
        "card , NATION,,\nRoad,\u00a0Séleucie\u200b ,,\n".encode(),
    ],
    ids=["big-endian", "old Mac lines", "combining accent", "untidy"],
)
def test_other_habits_of_spreadsheets(data):
    assert [row["Nation"] for row in read(data)] == ["Séleucie"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["", "é", "CONTACT=Zoë\n", "Side\r\n€3;½;Gaul\r\nKöln\r\n"])
def test_short_files_are_decoded_exactly(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("cell", ["4", "+4", "4.0", "4,00", "4E+00", "4.00E+00"])
def test_a_whole_number_in_any_cell_format(cell):
    assert Row(2, {"Value": cell}).whole_number("Value", 1, 9) == 4


def test_utf_8_is_not_taken_for_windows_1252():
    assert decode("Side\r\n✓;Gaul;;;;;;;;\r\n".encode()) == "Side\r\n✓;Gaul;;;;;;;;\r\n"


def test_only_the_caller_knows_other_spellings_of_a_heading():
    sheet = b"Nation,Cards\nRome,Salt"
    assert read_rows(sheet, ["Nation", "Card"], [], {"Cards": "Card"})[0]["Card"] == "Salt"
    assert "header" in refusal(read, sheet)


def test_a_column_of_the_clubs_own_notes_is_left_alone():
    assert [row["Card"] for row in read(b"Nation,Notes,Card\nRome,ask Ann,Salt")] == ["Salt"]


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    rows = read(b'Our club, spring, 2026\n\nNation;Card\nRome;"Two\nlines"\n;\nGaul;Iron\n')
    assert [(row.number, row["Card"]) for row in rows] == [(4, "Two lines"), (6, "Iron")]


@pytest.mark.parametrize(
    ("data", "row", "reason"),
    [
        (b"", "", "can't find the sheet's header"),
        (b"Nation,Value\nRome,4", "", "Nation and Card"),
        (b"Nation,Card\n\x81\x8d\x8f", "", "is not text"),
        (b'Nation,Card\nRome,"' + b"a" * 200_000, "Line 2", "not readable"),
        (b"Title\nNation,Card,Bonus fro", "Row 2", "Did you mean Bonus for?"),
        (b"Nation,Card,card", "Row 1", "there twice"),
        (b"Nation,Card\nRome,Salt,Pepper", "Row 2", "no heading"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(data, row, reason):
    words = refusal(read, data)
    assert words.startswith(row)
    assert reason in words


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_sheet_full_of_accents_is_read_in_its_own_encoding(encoding):
    text = "Nation,Card,Value,Bonus\n" + f"{'Ä' * 32},{'Ä' * 32} Port,1,\r\n" * 8
    assert decode(text.encode(encoding)) == text
