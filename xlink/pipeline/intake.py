"""One run of indexing: give each document its id, and write those that are new or changed."""

import re
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import PurePath
from tempfile import gettempdir

from xlink.batching import by_weight
from xlink.errors import StoreError
from xlink.model.records import Document
from xlink.pipeline.moves import READ_AS, Moves, follow
from xlink.reading import Skipped, limits
from xlink.reading.english import looks_foreign
from xlink.reading.folders import is_gone
from xlink.stores.documents import document_row
from xlink.stores.protocol import Row, Store, TooLargeError

_BATCH, _ROW = 8_000_000, 4000  # characters in a batch, and what a row counts for besides its text
_HOME = re.compile(r"(?:[A-Z]:)?/(?:home|Users)/[^/]+")  # named after the user's account


class Intake:
    def __init__(self, store: Store) -> None:
        self.counts: Counter[str] = Counter()
        self.skipped: list[Skipped] = []
        self.first_foreign = ""
        self.sources: set[str] = set()  # those that gave a document
        self.blocked: set[str] = set()  # those with a record whose id another file holds
        self._store, self._moves = store, Moves(store)
        self._moved: dict[str, str] = {}  # each document's new file
        # The ids seen in this run. A nameless database spills to disk, so memory stays flat.
        self._seen = sqlite3.connect("")
        self._seen.execute("CREATE TABLE seen (id TEXT PRIMARY KEY, source TEXT) WITHOUT ROWID")

    def take(self, items: Iterable[Document | Skipped]) -> None:
        batches = by_weight(self._rows(items), lambda row: len(row["text"]) + _ROW, _BATCH)
        try:
            self._store.put("documents", (row for some in batches for row in self._to_write(some)))
        except TooLargeError as error:
            self._leave_out(error)
        # From our temporary database; the stores explain their own errors.
        except sqlite3.OperationalError as error:
            raise StoreError(
                f"Cannot write to the folder for temporary files, {gettempdir()}: {error}. Free "
                "some space there, or name another in TMPDIR, and run the command again."
            ) from error
        follow(self._store, self._moved)

    def seen_in(self, key: str) -> str | None:
        """The source from which this run took the id."""
        found = self._seen.execute("SELECT source FROM seen WHERE id = ?", (key,)).fetchone()
        return found[0] if found else None

    def close(self) -> None:
        self._seen.close()

    def _rows(self, items: Iterable[Document | Skipped]) -> Iterator[Row]:
        for item in items:
            if isinstance(item, Skipped):
                self.skipped.append(item)
            elif fault := _fault(item):
                self.skipped.append(Skipped(item.source, fault, f"id {item.id[:60]!r}"))
            else:
                self.sources.add(item.source)
                yield document_row(item)

    def _to_write(self, batch: list[Row]) -> Iterator[Row]:
        choices = [_possible_ids(row["key"], row["source"]) for row in batch]
        keys = {key for ids in choices for key in ids}
        stored = self._store.get("documents", keys, ("digest", "source"))
        strangers = [
            row
            for row, ids in zip(batch, choices, strict=True)
            if ids != [row["key"]]
            and not any(stored[key]["source"] == row["source"] for key in ids if key in stored)
        ]
        former = self._moves.former(strangers)
        for row, ids in zip(batch, choices, strict=True):
            name = row["key"]
            earlier = former.get((row["source"], name), {})
            if not self._claim_id(row, ids, stored, earlier):
                continue
            if row["key"] not in ids:
                row[READ_AS] = name
            old = stored.get(row["key"]) or earlier.get(row["key"])
            if old is None or old["digest"] != row["digest"]:
                self._count_new(row, "changed" if old else "added")
                yield row
            else:
                self.counts["unchanged"] += 1
                if old["source"] != row["source"]:
                    self._moved[row["key"]] = row["source"]
                    yield row

    def _claim_id(
        self, row: Row, ids: list[str], stored: dict[str, Row], earlier: dict[str, Row]
    ) -> bool:
        """Set the row's key: the id that it had before, or else the shortest that is free."""
        source = row["source"]
        held = [stored[key] for key in ids if key in stored]
        own = [old["key"] for old in held if old["source"] == source] or [
            *(key for key, old in earlier.items() if old["source"] == source),
            *(o["key"] for o in held if o["digest"] == row["digest"] and is_gone(o["source"])),
            *earlier,
        ]
        holder = held[0]["source"] if held else None
        for key in own + [key for key in ids if key not in stored]:
            if self._seen.execute(
                "INSERT OR IGNORE INTO seen VALUES (?, ?)", (key, source)
            ).rowcount:
                row["key"] = key
                return True
            holder = self.seen_in(key)
            if holder == source and key not in earlier:
                break
        if holder != source:
            self.blocked.add(source)
        is_copy = any(old["digest"] == row["digest"] for old in held)
        place = f"id {row['key']!r}"
        self.skipped.append(Skipped(source, _clash(source, holder), place, False, not is_copy))
        return False

    def _leave_out(self, error: TooLargeError) -> None:
        stored = self._store.get("documents", [row["key"] for row in error.rows], ["digest"])
        for row in error.rows:
            old = stored.get(row["key"])
            if not old or old["digest"] != row["digest"]:
                self.counts["changed" if old else "added"] -= 1
            self.skipped.append(Skipped(row["source"], error.REASON, f"id {row['key']!r}"))

    def _count_new(self, row: Row, outcome: str) -> None:
        self.counts[outcome] += 1
        if looks_foreign(row["text"]):
            self.counts["foreign"] += 1
            self.first_foreign = self.first_foreign or row["key"]


def _fault(document: Document) -> str | None:
    if not document.text or document.text.isspace():
        return "holds no text"
    if len(document.text) > limits.CHARACTERS:
        return limits.TOO_MANY_CHARACTERS
    if not 0 < len(document.id.encode(errors="replace")) <= limits.ID_BYTES:
        return f"an id must be 1 to {limits.ID_BYTES} bytes long"
    return None


def _possible_ids(key: str, source: str) -> list[str]:
    """A record's own id is the only choice. One made from a file's name takes on its folders."""
    name, prefixes = _name_and_prefixes(source)
    if not name or key.partition("/")[0] != name:
        return [key]
    ids = (prefix + key for prefix in prefixes)
    return [id_ for id_ in ids if len(id_.encode()) <= limits.ID_BYTES] or [key]


@lru_cache(maxsize=64)
def _name_and_prefixes(source: str) -> tuple[str, list[str]]:
    path = PurePath(source)
    if not path.is_absolute():
        return "", []
    folder = path.parent.as_posix()
    # Ids get shared, so one that holds the user's account name is the last resort.
    ways = [f"~{folder[home.end() :]}", folder] if (home := _HOME.match(folder)) else [folder]
    ends = ("/".join(way.split("/")[-n - 1 :]) for way in ways for n in range(way.count("/") + 1))
    return path.name, [f"{end}/" for end in dict.fromkeys(ends)]


def _clash(source: str, holder: str | None) -> str:
    if holder == source:
        return "this id came earlier in the same input, and the first was kept"
    if holder and is_gone(holder):
        return (
            f"this id came from {holder}, which is gone; to replace its documents,"
            " name that path too and add --prune"
        )
    return f"this id already came from {holder or 'Python'}; --prefix-ids keeps both"
