"""A row of JSON Lines or CSV becomes a Document."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple

from xlink.dates import is_ambiguous, iso_date, order_shown_by, serial_date
from xlink.model.records import Document
from xlink.reading.fields import with_fields
from xlink.reading.source import DateOrder, Options, Skipped, Source

Record = tuple[str, dict[str, Any]]  # its place in the file, and its values


class Columns(NamedTuple):
    id: str | None
    text: str | None
    date: str | None
    title: str | None
    url: str | None


@lru_cache(maxsize=256)
def columns_among(names: tuple[str, ...], options: Options) -> Columns:
    spelled = {name.strip().casefold(): name for name in reversed(names)}

    def find(chosen: str | None, *usual: str) -> str | None:
        if chosen in names:
            return chosen
        wanted = (chosen.strip().casefold(),) if chosen else usual
        return next((spelled[name] for name in wanted if name in spelled), None)

    return Columns(
        find(options.id_column, "id"),
        find(options.text_column, "text", "body", "content"),
        find(options.date_column, "date"),
        find(None, "title", "headline"),
        find(None, "url"),
    )


def missing_column(names: Iterable[str], options: Options) -> str | None:
    """Why records with these columns cannot be read, if they cannot."""
    names = tuple(names)
    columns = columns_among(names, options)
    if columns.text is None:
        role, wanted = "text", options.text_column or "text"
    elif options.id_column and columns.id is None:
        role, wanted = "id", options.id_column
    else:
        return None
    present = ", ".join(name[:40] for name in names[:20])
    return f"no '{wanted}' among its columns ({present}); name the right one with --{role}-column"


def documents(
    source: Source, records: Callable[[], Iterator[Record | Skipped]]
) -> Iterator[Document | Skipped]:
    """`records` reads the file from its start; an unclear date column takes a second reading."""
    dates = _DateColumn(source, records)
    for record in records():
        yield record if isinstance(record, Skipped) else _document(source, *record, dates)
    dates.warn()


def _document(
    source: Source, place: str, values: dict[str, Any], dates: "_DateColumn"
) -> Document | Skipped:
    columns = columns_among(tuple(values), source.options)
    if columns.text is None or (source.options.id_column and columns.id is None):
        return source.skipped(missing_column(values, source.options) or "", place)
    text = values.pop(columns.text)
    if not isinstance(text, str):
        text, values = "", {columns.text: text, **values}
    key = _take(values, columns.id)
    spelled = {columns.id or "": key} if key and " " in key else {}  # it may be a name
    if not key:
        # From the content, so that sorting the file or adding a row leaves ids as they were.
        content = json.dumps([text, values], sort_keys=True).encode()
        key = f"{source.id}/{blake2b(content, digest_size=6).hexdigest()}"
    elif source.options.prefix_ids:
        key = f"{source.id}/{key}"
    written = _take(values, columns.date)
    date = dates.read(written, place) if written else None
    if written and written != date and columns.date:
        values[columns.date] = written
    title, url = _take(values, columns.title), _take(values, columns.url)
    document = Document(key, text, title, date or source.date, url, source.path, (), values)
    others = {name: value for name, value in values.items() if name != columns.date}
    titled = {columns.title or "": title} if title else {}
    document = with_fields(document, titled | spelled | others)
    if not document.text or document.text.isspace():
        return source.skipped(f"its '{columns.text}' holds no text", place, False, lost=False)
    return document


def _take(values: dict[str, Any], column: str | None) -> str | None:
    value = values.pop(column) if column is not None else None
    return None if value is None else str(value).strip() or None


class _DateColumn:
    def __init__(self, source: Source, records: Callable[[], Iterator[Record | Skipped]]) -> None:
        self._source, self._records = source, records
        self._order = source.options.date_order
        self._surveyed = False
        self._read = self._unread = 0
        self._example = ""

    def read(self, written: str, place: str) -> str | None:
        date = iso_date(written, self._order) or serial_date(written)
        if date is None and not self._surveyed and is_ambiguous(written):
            self._surveyed, self._order = True, self._survey()
            date = iso_date(written, self._order)
        self._read += 1
        if date is None:
            self._unread += 1
            why = "is not a date; write dates as 2024-02-01"
            if written.replace(".", "", 1).isdigit():
                why = "is a number; in a spreadsheet, format the column as dates and save it again"
            if is_ambiguous(written):
                why = "could be day or month first; say which with --date-order dmy or mdy"
            self._example = self._example or f"{place}: '{written[:40]}' {why}"
        return date

    def _survey(self) -> DateOrder | None:
        stream, options = self._source.stream, self._source.options
        position = stream.tell()
        rows = (record[1] for record in self._records() if not isinstance(record, Skipped))
        cells = (_take(row, columns_among(tuple(row), options).date) for row in rows)
        orders = {order_shown_by(cell) for cell in cells if cell} - {None}
        stream.seek(position)
        return orders.pop() if len(orders) == 1 else None

    def warn(self) -> None:
        path, options = self._source.path, self._source.options
        if self._unread:
            options.warn(f"{path}, {self._example}. Records left undated: {self._unread:,}.")
        elif options.date_column and not self._read:
            options.warn(f"{path} has no dates under '{options.date_column}'; check --date-column.")
