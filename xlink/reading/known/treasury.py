"""The US Treasury's sdn.csv: twelve columns with no header, and -0- for an empty cell."""

import csv
from collections.abc import Iterator
from itertools import islice

from xlink.model.records import Known
from xlink.reading.known.facts import entry, tidy
from xlink.reading.source import Source, UnreadableError

_EMPTY = "-0-"
_COLUMNS = 12
_END_OF_FILE = "\x1a"


def delimiter_of(source: Source) -> str | None:
    """None if the file is not in this layout."""
    line = next(filter(str.strip, islice(source.lines(), 30)), "")
    for delimiter in ",;\t|":
        cells = [
            *map(tidy, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), []))
        ]
        if len(cells) >= _COLUMNS and cells[0].isdigit() and _EMPTY in cells:
            return delimiter
    return None


def entries(source: Source, delimiter: str) -> Iterator[Known]:
    # An entry is one line, so that a stray quote cannot swallow the entries after it.
    for number, line in enumerate(source.lines(), 1):
        row = csv.reader(
            [line.replace(_END_OF_FILE, "")], delimiter=delimiter, skipinitialspace=True
        )
        cells = ["" if cell == _EMPTY else cell for cell in map(tidy, next(row, []))]
        if not any(cells):
            continue
        if len(cells) < _COLUMNS or any(cells[_COLUMNS:]) or not cells[1]:
            raise UnreadableError(
                f"line {number} is not a name among {_COLUMNS} cells; download the list again"
            )
        key, name, type, _, *details = cells
        yield entry(key, name, "; ".join(filter(None, details)), type or "organisation")
