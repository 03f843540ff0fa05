"""A user's list of people and organisations, in the forms in which lists are published."""

import csv
import os
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO, StringIO
from pathlib import Path

from xlink.errors import InputError
from xlink.model.records import Known
from xlink.reading.formats import format_of
from xlink.reading.known import bare, columns, followthemoney, treasury
from xlink.reading.source import Options, Source, UnreadableError, label, system_cause


def read_known(path: str | os.PathLike[str]) -> list[Known]:
    """A row that cannot be read fails the whole list: it would pass for someone not found."""
    name = label(path)
    try:
        with Path(path).open("rb") as stream:
            found = list(_entries(Source(stream, name, name, name, Options())))
    except OSError as error:
        raise InputError(f"Cannot read {name}: {system_cause(error)}.") from None
    except (UnreadableError, csv.Error) as error:
        raise InputError(f"Cannot read {name}: {error}.") from None
    if not found:
        raise InputError(f"{name} has a header, but no rows under it.")
    return found


def _entries(source: Source) -> Iterator[Known]:
    format = format_of(source)
    if format in ("table", "plain"):
        return _table(source)
    if format == "jsonl":
        return followthemoney.entries(source)
    if format in ("archives.zip", "office.compound"):
        return _workbook(source)
    raise UnreadableError("not a table; save it as CSV, XLSX or FollowTheMoney JSON")


def _table(source: Source) -> Iterator[Known]:
    if delimiter := treasury.delimiter_of(source):
        return treasury.entries(source, delimiter)
    try:
        return columns.entries(source)
    except UnreadableError:
        if names := bare.entries(source):
            return iter(names)
        raise


def _workbook(source: Source) -> Iterator[Known]:
    from xlink.reading.office.workbook import sheets

    try:
        filled = [(name, rows) for name, rows in sheets(source) if any(map(any, rows))]
    except UnreadableError as error:
        raise UnreadableError(f"not a readable spreadsheet ({error})") from None
    for name, rows in filled:
        csv.writer(saved := StringIO()).writerows(rows)
        try:
            for known in _table(replace(source, stream=BytesIO(saved.getvalue().encode()))):
                by_line = len(filled) > 1 and known.id.startswith("line ")
                yield replace(known, id=f"{name}, {known.id}") if by_line else known
        except UnreadableError as error:
            raise UnreadableError(f"sheet '{name}': {error}") from None
