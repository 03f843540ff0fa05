"""A file that was renamed or moved keeps its id, and with that its links and judgements."""

from collections import defaultdict
from functools import lru_cache
from pathlib import PurePath

from xlink.reading.folders import is_gone
from xlink.stores.protocol import Row, Store

# Of a document whose id no longer shows its file: the id that its reader gives it today.
READ_AS = "read_as"
_MOST_TWINS = 1000  # gone copies of one text


class Moves:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._moved: dict[str, dict[str, Row]] = {}  # by source, and then by READ_AS
        # A source with an escaped byte in its name cannot be looked up on disk.
        self._is_gone = lru_cache(4096)(lambda source: "\\x" not in source and is_gone(source))

    def former(self, rows: list[Row]) -> dict[tuple[str, str], dict[str, Row]]:
        """By each row's source and key, the stored documents that it may be, likeliest first."""
        if not rows:
            return {}
        self._recall({row["source"] for row in rows})
        twins: defaultdict[str, list[Row]] = defaultdict(list)
        digests = {row["digest"] for row in rows}
        for old in self._store.scan("documents", {"digest": digests}, ["digest", "source"]):
            if len(twins[old["digest"]]) < _MOST_TWINS and self._is_gone(old["source"]):
                twins[old["digest"]].append(old)
        found = {}
        for row in rows:
            known = self._moved[row["source"]].get(row["key"])
            olds = [known] if known else _likeliest(row, twins[row["digest"]])
            found[row["source"], row["key"]] = {old["key"]: old for old in olds}
        return found

    def _recall(self, sources: set[str]) -> None:
        """A long file spans many batches, and is looked up for the first only."""
        new = sources - self._moved.keys()
        self._moved = {source: self._moved.get(source, {}) for source in sources}
        fields = ["digest", "source", READ_AS]
        for old in self._store.scan("documents", {"source": new}, fields) if new else ():
            if READ_AS in old:
                self._moved[old["source"]][old[READ_AS]] = old


def follow(store: Store, sources: dict[str, str]) -> None:
    """Give the mentions of these documents the files in which they now are."""
    if sources and store.count("mentions", {"document": list(sources)}):
        with store.transaction():
            rows = list(store.scan("mentions", {"document": list(sources)}))
            store.put("mentions", (row | {"source": sources[row["document"]]} for row in rows))


def _likeliest(row: Row, twins: list[Row]) -> list[Row]:
    """A member must have the same place within its file. A file of the same name comes first."""
    name, slash, inner = row["key"].partition("/")
    fitting = (old for old in twins if old["key"].endswith(slash + inner))
    return sorted(fitting, key=lambda old: (PurePath(old["source"]).name != name, old["key"]))
