"""CSV and TSV as spreadsheets save them: one document a row."""

import csv
from collections.abc import Iterator
from itertools import islice

from xlink.reading import limits
from xlink.reading.records import Record, documents, missing_column
from xlink.reading.source import Skipped, Source, UnreadableError
from xlink.reading.text import normalised
from xlink.records import Document

_DELIMITERS = ",\t;|"
_LINES_BEFORE_HEADER = 30


def read(source: Source) -> Iterator[Document | Skipped]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.MARKUP_BYTES))
    header_line, delimiter, names = _header(source)
    return documents(source, lambda: _records(source, header_line, delimiter, names))


def _header(source: Source) -> tuple[int, str, list[str]]:
    """The first line that names the text column, with the delimiter that makes it do so."""
    tried = []
    for number, line in enumerate(islice(source.lines(), _LINES_BEFORE_HEADER), 1):
        splits = {
            d: next(csv.reader([line], delimiter=d, skipinitialspace=True), []) for d in _DELIMITERS
        }
        for delimiter, cells in sorted(splits.items(), key=lambda split: -len(split[1])):
            names = [normalised(cell).strip() for cell in cells]
            if not missing_column(names, source.options):
                return number, delimiter, names
            if any(names):
                tried.append(names)
    likeliest = next((names for names in tried if len(list(filter(None, names))) > 1), None)
    cause = missing_column(likeliest or (tried[0] if tried else []), source.options)
    raise UnreadableError(cause)


def _records(
    source: Source, header_line: int, delimiter: str, names: list[str]
) -> Iterator[Record | Skipped]:
    lines = islice(source.lines(), header_line, None)
    # Strict, because an unclosed quote would otherwise swallow the rows after it unseen.
    rows = csv.reader(lines, delimiter=delimiter, strict=True)
    keys = [
        name if name and name not in names[:n] else f"column {n + 1}"
        for n, name in enumerate(names)
    ]
    while True:
        place = f"line {header_line + rows.line_num + 1}"
        try:
            cells = next(rows)
        except StopIteration:
            return
        except csv.Error as error:
            cause = f"a quote is out of place ({error}); quote the cell and double those inside it"
            yield source.skipped(cause, place)
            continue
        stripped = [cell.strip() for cell in cells]
        if any(stripped[len(keys) :]):
            cause = f"more cells than the header has; put quotes around text with {delimiter!r}"
            yield source.skipped(cause, place)
        elif any(stripped) and stripped != names:
            values = {key: cell for key, cell in zip(keys, cells, strict=False) if cell}
            yield place, {**dict.fromkeys(filter(None, names)), **values}
