"""The tables, as `index_mappings/` describes them, and the rules that both stores share."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any, get_args

from xlink.batching import by_weight
from xlink.errors import StoreError
from xlink.folding import fold, spelled_out, unspaced, words
from xlink.stores.protocol import FORMAT_VERSION, InputTable, ResultTable, Row

INPUT_TABLES: tuple[InputTable, ...] = get_args(InputTable)
RESULT_TABLES: tuple[ResultTable, ...] = get_args(ResultTable)

WORDS = "xlink_words"  # what a server indexes in place of the searched field

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode

_BATCH_ROWS = 2000
_BATCH_CHARACTERS = 4_000_000
_MARKED = re.compile(r"(.*)(\*|~\d)")
_NON_ASCII = re.compile(r"[^\x00-\x7f]+")
_WORDS_ONLY = bytes(ord(chr(c).lower()) if c < 128 and chr(c).isalnum() else 32 for c in range(256))


@dataclass(frozen=True)
class Schema:
    mapping: dict[str, Any]
    types: dict[str, str]  # of each mapped field that a row can hold
    searched: str | None = None  # the field whose words are indexed
    lists: Collection[str] = ()  # the fields that hold several values
    lookups: Collection[list[str]] = ()  # the orders that SQLite keeps an index for

    def check_filterable(self, field: str) -> None:
        if self.types.get(field, "text") == "text":
            raise ValueError(f"{field!r} is not mapped for filtering or sorting")

    def words_of(self, row: Row) -> str:
        """`folding.words` of the searched field, between spaces, without making a list of them.

        Scripts without spaces come sign by sign, and at the end once more in Latin letters.
        """
        value = row.get(self.searched or "") or ""
        text = value if isinstance(value, str) else " ".join(value)
        if not text.isascii():
            if stretches := unspaced(text):
                text = " ".join([spelled_out(text), *stretches])
            text = _NON_ASCII.sub(lambda run: fold(run[0]), text)
        return text.encode().translate(_WORDS_ONLY).decode()


def read_mapping(name: str) -> dict[str, Any]:
    package = Path(__file__).parents[1]
    # A wheel holds the mappings inside the package; a checkout, beside it.
    home = package if (package / "index_mappings").is_dir() else package.parent
    return dict(json.loads((home / "index_mappings" / f"{name}.json").read_bytes()))


@cache
def schema(table: str) -> Schema:
    mapping = read_mapping(table)
    types = {name: field["type"] for name, field in mapping["properties"].items()}
    types.pop(WORDS, None)
    return Schema(mapping, types, **mapping["_meta"])


def check_format(version: int, location: str) -> None:
    if version > FORMAT_VERSION:
        raise StoreError(
            f"The project in {location} was written by a newer xlink (format {version}; this "
            f"release reads up to {FORMAT_VERSION}). Nothing was changed. Upgrade xlink to open it."
        )


def fingerprint(value: object) -> str:
    return blake2b(to_json(value).encode(errors="replace"), digest_size=12).hexdigest()


def folded_phrases(phrases: Iterable[str]) -> list[str]:
    return sorted({" ".join(words(spelled_out(phrase))) for phrase in phrases} - {""})


def folded_terms(terms: Iterable[str]) -> list[list[str]]:
    """For each term of `Store.rank`, its forms in the words of the index. * and ~N stay."""

    def folded(form: str) -> list[str]:
        written, mark = (m[1], m[2]) if (m := _MARKED.fullmatch(form)) else (form, "")
        return [word + mark for word in words(written)[-1:]] if mark else folded_phrases([form])

    forms = ([one for form in term.split("|") for one in folded(form)] for term in terms)
    return list(filter(None, forms))


def in_batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Batches bounded by size too, so that long documents do not pile up in memory."""
    least = _BATCH_CHARACTERS // _BATCH_ROWS  # what a small row counts for

    def size(row: Row) -> int:
        return max(least, sum(len(value) for value in row.values() if type(value) is str))

    return by_weight(rows, size, _BATCH_CHARACTERS)
