"""What xlink needs of a store: keyed tables of JSON rows, and four kinds of search.

`index_mappings/TABLE.json` describes each table for both stores. Every row has a unique string
`key`. Rows come back as they went in; only mapped, indexed fields can be filtered or sorted on.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, Protocol

from xlink.errors import StoreError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from scipy.sparse import csr_array

FORMAT_VERSION = 3

# Any process may write these at any time; each row is whole or absent.
InputTable = Literal[
    "documents",
    "analyses",
    "embeddings",
    "extractions",
    "drafts",
    "summaries",
    "scans",
    "unread",
    "originals",
    "files",
    "decisions",
    "notes",
    "users",
    "settings",
]
# These change only inside a transaction.
ResultTable = Literal[
    "names",
    "blocks",
    "stages",
    "entities",
    "mentions",
    "redirects",
    "judgements",
    "concepts",
    "spots",
    "ties",
]
Table = InputTable | ResultTable

Row = dict[str, Any]


@dataclass(frozen=True)
class Between:
    """A filter on a number, or with both ends on a date as text. The ends are included."""

    low: float | str | None = None
    high: float | str | None = None


# Field to wanted value, all of which must hold. A list, tuple or set of any size means any of them.
Where = Mapping[str, str | int | bool | Between | Collection[str]]


class TooLargeError(StoreError):
    """Rows that a server will never take. In an input table, all the others have been written."""

    REASON = "too large for the search server; split it, or give the server more memory"

    def __init__(self, table: Table, rows: list[Row], cause: str) -> None:
        self.rows = rows
        keys = ", ".join(repr(row.get("key")) for row in rows[:20])
        super().__init__(f"Left out of the {table}: {keys}. Each is {self.REASON} ({cause}).")


class EvidenceIndex(Protocol):
    def count(self, candidates: NDArray[np.bool_]) -> NDArray[np.int64]:
        """For each evidence item, exactly how many of the marked candidates have it."""


class Store(Protocol):
    """One project's tables. Failures are raised as `StoreError`."""

    @property
    def location(self) -> str:
        """The folder or URL, without secrets."""

    @property
    def read_only(self) -> bool:
        """Whether it is known to refuse every write outside `caching`."""

    def format_version(self) -> int:
        """The format of what is stored; during an upgrade, the old one."""

    def upgrading(self) -> AbstractContextManager[None]:
        """Give the tables this release's fields, and run the block as a transaction on them.

        Older releases can open the project until the block has ended well.
        """

    def former_rows(self, table: str) -> Iterator[Row]:
        """A result table's rows with all their fields, also those that this release lacks."""

    def drop_former(self, table: str) -> None:
        """In a transaction, remove a result table that this release no longer has."""

    def index_again(self, table: InputTable) -> None:
        """In an upgrade, index the searched field anew, whichever words it was given before."""

    def put(self, table: Table, rows: Iterable[Row]) -> None:
        """Add rows, replacing those of the same key. `rows` is streamed, never held whole."""

    def delete(self, table: Table, keys: Iterable[str]) -> None: ...

    def get(
        self, table: Table, keys: Iterable[str], fields: Sequence[str] | None = None
    ) -> dict[str, Row]:
        """The rows that exist, by key; with `fields`, only those and `key`."""

    def scan(
        self, table: Table, where: Where | None = None, fields: Sequence[str] | None = None
    ) -> Iterator[Row]:
        """Every matching row, streamed, in no promised order. Writing meanwhile is safe."""

    def page(
        self,
        table: Table,
        where: Where | None = None,
        *,
        search: str = "",
        order: Sequence[str] = (),
        offset: int = 0,
        limit: int = 50,
    ) -> tuple[int, list[Row]]:
        """The exact number of matching rows, and one page of them, at any depth.

        Each folded word of `search` must begin a word of the row's `search` field. `order` names
        fields, "-field" for descending; missing values come last and `key` breaks ties.
        """

    def count(self, table: Table, where: Where | None = None) -> int: ...

    def find(self, *alternatives: Collection[str]) -> dict[str, str]:
        """Key to digest, for the documents whose text has a phrase from each of `alternatives`.

        Phrases and text are compared as `folding.words`; nothing in a phrase is query syntax.
        """

    def rank(
        self, terms: Sequence[str], where: Where | None, offset: int, limit: int
    ) -> tuple[int, list[str]]:
        """The number of documents that have all the terms, and some of their keys, the best first.

        A term is one or more forms with | between them, of which one will do. A form is a phrase as
        in `find`, a word's beginning and *, or a word, ~ and the most edits that it may be off.
        """

    def term_vectors(self, group: str) -> dict[str, dict[str, int]]:
        """The count of each of its `terms`, for each row of `summaries` in the group."""

    def neighbours(
        self, group: str, count: int, like: Mapping[str, Sequence[str]] | None = None
    ) -> dict[str, list[str]]:
        """For each summary of the group, up to `count` others of it that are most like it.

        With `like`, the same for each of those lists of terms instead.
        """

    def evidence(self, items: csr_array) -> AbstractContextManager[EvidenceIndex]:
        """Index a 0/1 matrix of candidates by evidence items for as long as the block runs."""

    def lock(self) -> AbstractContextManager[None]:
        """Be the project's only writer of results. Re-entrant; a killed holder frees it."""

    def caching(self) -> AbstractContextManager[None]:
        """Hold the lock to write results that can be computed again; never a user's own work.

        Where the store is read-only they go to a private copy, which only this object reads.
        """

    def transaction(self) -> AbstractContextManager[None]:
        """Hold the lock, and show the block's writes to result tables all at once or never.

        Do not read back, inside the block, what it has written.
        """

    def snapshot(self) -> AbstractContextManager[None]:
        """Reads of result tables inside the block all see one committed state. Re-entrant."""

    def drop(self) -> None:
        """Remove the project and all that it holds."""

    def close(self) -> None: ...
