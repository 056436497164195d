"""Rows of a spreadsheet saved as CSV, whichever program saved it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from math import inf

import charset_normalizer

from models.rules.parsing.letters import is_visible
from models.rules.parsing.tokens import clauses, longest_name
from models.rules.parsing.words import fold, listing, plain, quote, suggestion
from models.rules.refusal import Refusal, in_context

MOST_ROWS = 2000
LONGEST_NAME = 32
LONGEST_LIST = 1000

_FORMULA = "(?=[=+@-])"
_OWN_NOTES = ("note", "remark", "comment")
# Names are printed as they stand, so they may hold no markup, and nothing that splits an order.
_NAME_PUNCTUATION = " '’‘.&()/-–!?"


class NoHeader(Refusal):
    """The file is not this kind of sheet at all, though it may be another rule set's."""


@dataclass(frozen=True)
class Row:
    number: int
    cells: Mapping[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def refuse(self, problem: str) -> Refusal:
        return Refusal(f"Row {self.number} of the sheet: {problem}")

    def refuse_cell(self, column: str, wanted: str) -> Refusal:
        was = quote(self[column]) if self[column] else "empty"
        return self.refuse(f"{column} is {was}; it must be {wanted}.")

    def name(self, column: str) -> str:
        text = self[column]
        if not text:
            raise self.refuse(f"{column} is empty.")
        if fault := name_fault(text):
            raise self.refuse(f"{column} {fault}")
        return text

    def whole_number(self, column: str, least: int, most: int) -> int:
        found = re.fullmatch(r"\+?([0-9]{1,6})(?:[.,]0{1,2})?(?:E\+00)?", plain(self[column]))
        if not found or not least <= int(found[1]) <= most:
            raise self.refuse_cell(column, f"a whole number, {least} to {most}")
        return int(found[1])

    def one_of(self, column: str, names: Sequence[str]) -> str:
        for name in names:
            if fold(name) == fold(self[column]):
                return name
        hint = suggestion(self[column], names)
        raise self.refuse(f"{column} is {quote(self[column])}, which I don't know. {hint}")

    def some_of(self, column: str, names: Sequence[str], what: str, hint: str) -> tuple[str, ...]:
        """Reads a list of names, each once. The `hint` is for a name that is near none."""
        with self.reading(column) as text:
            pieces = clauses(text, "[,|+]")
            found = [name for piece in pieces for name in _run_of_names(piece, names, what, hint)]
        return tuple(dict.fromkeys(found))

    @contextmanager
    def reading(self, column: str) -> Iterator[str]:
        """Gives a cell that holds a list, and adds its row and column to any refusal."""
        with in_context(f"Row {self.number} of the sheet, under {column}: "):
            if len(self[column]) > LONGEST_LIST:
                raise Refusal(f"That is over {LONGEST_LIST} characters.")
            yield self[column]


def _run_of_names(piece: str, names: Sequence[str], what: str, hint: str) -> Iterator[str]:
    """Reads names with no comma between them: on separate lines, or joined by “and” or “or”."""
    known, words = {fold(name): name for name in names}, fold(piece).split()
    while words:
        if end := longest_name(words, known.get):
            yield known[" ".join(words[:end])]
        elif words[0] not in ("and", "or"):
            raise Refusal(
                f"There is no {what} called {quote(piece)}. {suggestion(piece, names, hint)}"
            )
        words = words[end or 1 :]


def grouped(rows: Iterable[Row], column: str) -> dict[str, list[Row]]:
    """Groups rows by the name in a column, under the first of its spellings."""
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(fold(row.name(column)), []).append(row)
    return {own[0][column]: own for own in groups.values()}


def filled_once(column: str, rows: Sequence[Row], blanks: Sequence[str] = ("",)) -> Row | None:
    """Returns the first row that fills the column, and refuses a later one that disagrees."""
    filled = [row for row in rows if row[column] not in blanks]
    for row in filled[1:]:
        if fold(row[column]) != fold(filled[0][column]):
            raise row.refuse(f"{column} is not the same as on row {filled[0].number}.")
    return filled[0] if filled else None


def name_fault(text: str) -> str:
    """Returns what is wrong with a new name for a nation or a card, if anything."""
    return stored_name_fault(text) if is_visible(text) else "is blank, or has nothing that shows."


def stored_name_fault(text: str) -> str:
    """Returns what is wrong with a name in an export, where one that doesn't show is allowed."""
    if len(text) > LONGEST_NAME:
        return f"{quote(text)} is over {LONGEST_NAME} characters."
    for mark in text:
        if unicodedata.category(mark)[0] not in "LMN" and mark not in _NAME_PUNCTUATION:
            return f"{quote(text)} has “{mark}”, which a name can't hold."
    if not any(letter.isalpha() for letter in text):
        return f"{quote(text)} needs a letter, or it reads as a number."
    return ""


def decode(data: bytes, name: str = "That file") -> str:
    """Returns a file's text, as Excel, Notepad and their like save it."""
    # Judged by its content, a sheet with many accents is taken for noise, and so for UTF-16.
    text = charset_normalizer.from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        threshold=inf,
        steps=1,
        chunk_size=1,
        preemptive_behaviour=False,
    ).best()
    if text is None:
        raise Refusal(f"{name} is not text in UTF-8, UTF-16 or Windows-1252.")
    return str(text)


def read_rows(
    data: bytes,
    required: Sequence[str],
    optional: Sequence[str],
    other_headings: Mapping[str, str] | None = None,
) -> list[Row]:
    """Reads the filled rows below the header. `other_headings` maps spellings to columns."""
    spellings = {column: column for column in (*required, *optional)} | dict(other_headings or {})
    known = {_bare(spelling): column for spelling, column in spellings.items()}
    text = decode(data)
    # The header shows which delimiter is right, where a title row misleads csv.Sniffer.
    for delimiter in ",;\t|":
        rows = _records(text, delimiter)
        for number, cells in rows:
            if set(required) <= {known.get(_bare(cell)) for cell in cells}:
                columns = _columns(Row(number, {}), cells, known)
                filled = [(number, cells) for number, cells in rows if any(cells)]
                if len(filled) > MOST_ROWS:
                    raise Refusal(f"That sheet has {len(filled)} rows: the limit is {MOST_ROWS}.")
                return [_row(number, cells, columns) for number, cells in filled]
    raise NoHeader(f"I can't find the sheet's header: a row with the columns {listing(required)}.")


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, start=1):
            yield number, [cell and _tidy(cell) for cell in cells]
    except csv.Error:
        raise Refusal(f"Line {reader.line_num} of the sheet is not readable CSV.") from None


def write_rows(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> bytes:
    """Writes CSV for `read_rows`. An apostrophe keeps a spreadsheet from running text."""
    writer = csv.writer(text := io.StringIO())
    writer.writerow(columns)
    for row in rows:
        cells = (row.get(column) for column in columns)
        writer.writerow(re.sub(f"^{_FORMULA}", "'", c) if isinstance(c, str) else c for c in cells)
    return text.getvalue().encode(errors="replace")


def _tidy(cell: str) -> str:
    cell = re.sub(f"^'{_FORMULA}", "", cell)
    return " ".join(unicodedata.normalize("NFC", cell).replace("\u200b", "").split())


def _bare(heading: str) -> str:
    return fold(heading).replace(" ", "")


def _columns(header: Row, cells: Sequence[str], known: Mapping[str, str]) -> list[str]:
    """Names each cell's column. A misspelt heading is refused, or its column would be lost."""
    columns: list[str] = []
    for cell in cells:
        column = known.get(_bare(cell), "")
        if _bare(cell).removesuffix("s") in _OWN_NOTES:
            column = f"notes {len(columns)}"
        elif cell and not column:
            hint = suggestion(cell, list(dict.fromkeys(known.values())))
            raise header.refuse(
                f"there is no column {quote(cell)}. {hint} A column called Notes is left alone."
            )
        if column and column in columns:
            raise header.refuse(f"the column {column} is there twice.")
        columns.append(column)
    return columns


def _row(number: int, cells: Sequence[str], columns: Sequence[str]) -> Row:
    row = Row(number, dict(zip(columns, cells, strict=False)))
    for index, cell in enumerate(cells):
        if cell and (index >= len(columns) or not columns[index]):
            raise row.refuse(f"{quote(cell)} is in a column that has no heading.")
    return row
