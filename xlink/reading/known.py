"""A user's list of people and organisations: a table with a `name` column."""

import os
from collections.abc import Iterable
from pathlib import Path

from xlink.errors import InputError
from xlink.model.records import Known
from xlink.reading import table
from xlink.reading.formats import format_of
from xlink.reading.records import Record
from xlink.reading.source import Options, Skipped, Source, UnreadableError, label, system_cause
from xlink.reading.text import normalised

_NAMES = ("name", "full name", "full_name")


def read_known(path: str | os.PathLike[str]) -> list[Known]:
    """A row that cannot be read fails the whole list: it would pass for someone not found."""
    name = label(path)
    try:
        with Path(path).open("rb") as stream:
            source = Source(stream, name, name, name, Options())
            if format_of(source) not in ("table", "plain"):
                raise UnreadableError("not a table; save it as CSV")
            found = [_known(record) for record in table.records(source, _missing_name)()]
    except OSError as error:
        raise InputError(f"Cannot read {name}: {system_cause(error)}.") from None
    except UnreadableError as error:
        raise InputError(f"Cannot read {name}: {error}.") from None
    if not found:
        raise InputError(f"{name} has a header, but no rows under it.")
    return found


def _missing_name(columns: Iterable[str]) -> str | None:
    if any(column.casefold() in _NAMES for column in columns):
        return None
    return "it has no 'name' column; begin it with the line: id,name,description"


def _known(record: Record | Skipped) -> Known:
    if isinstance(record, Skipped):
        raise UnreadableError(f"{record.place}: {record.cause}")
    place, values = record
    cells = {
        key.casefold(): " ".join(normalised(cell or "").split()) for key, cell in values.items()
    }
    names = [cells.pop(column, "") for column in _NAMES]
    if not (name := next(filter(None, names), "")):
        raise UnreadableError(f"{place} has no name")
    key, kind = cells.pop("id", ""), cells.pop("type", "")
    description = cells.get("description", "; ".join(filter(None, cells.values())))
    return Known(key or place, name, description, kind or None)
