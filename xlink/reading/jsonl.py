"""JSON Lines, streamed; also a JSON file that holds one record or a list of them."""

import json
from collections.abc import Iterator
from typing import Any

from xlink.model.records import Document
from xlink.reading.records import Record, documents
from xlink.reading.source import Skipped, Source

# NaN is not JSON, but pandas writes it for an empty cell.
_decode = json.JSONDecoder(parse_constant=lambda _: None, strict=False).decode


def read(source: Source) -> Iterator[Document | Skipped]:
    return documents(source, lambda: records(source))


def records(source: Source) -> Iterator[Record | Skipped]:
    return _whole(source) or _lines(source)


def _whole(source: Source) -> Iterator[Record | Skipped] | None:
    first = next((line.strip() for line in source.lines() if line.strip()), "")
    if not first.startswith("[") and (first.endswith("}") or not first.startswith("{")):
        return None
    try:
        value = _decode(source.text())
    except (ValueError, RecursionError) as error:
        if first in ("[", "{") and isinstance(error, json.JSONDecodeError):
            return iter([_invalid(source, f"line {error.lineno}", error)])
        return None  # reading by lines says where it goes wrong
    values = value if isinstance(value, list) else [value]
    return (_record(source, f"record {n}", value) for n, value in enumerate(values, 1))


def _lines(source: Source) -> Iterator[Record | Skipped]:
    for number, line in enumerate(source.lines(), 1):
        if not line.strip():
            continue
        place = f"line {number}"
        try:
            yield _record(source, place, _decode(line))
        except json.JSONDecodeError as error:
            yield _invalid(source, place, error)
        except (ValueError, RecursionError):
            yield source.skipped("JSON that nests too deeply or holds an endless number", place)


def _invalid(source: Source, place: str, error: json.JSONDecodeError) -> Skipped:
    return source.skipped(f"not valid JSON ({error.msg}, column {error.colno})", place)


def _record(source: Source, place: str, value: Any) -> Record | Skipped:
    if isinstance(value, dict):
        return place, value
    return source.skipped('not an object such as {"id": "1", "text": "..."}', place)
