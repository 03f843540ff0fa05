"""Sorting the corpus's spellings into blocks, and the blocks that have changed into batches."""

from collections import defaultdict
from zlib import crc32

from xlink.extract.query import name_key
from xlink.ledger.placing import Placer
from xlink.linking.name_table import NameTable, Spelling
from xlink.linking.partition import UnionFind
from xlink.linking.settings import Settings
from xlink.pipeline.drafts import Batch, signature
from xlink.pipeline.extraction import is_current, spellings
from xlink.pipeline.project import Project
from xlink.stores.protocol import Row, Store
from xlink.stores.schema import fingerprint

_BATCH = 5000  # members; a batch has up to about this many, unless one block has more
_PLANNED_FIELDS = ("type", "signature", "strays", "names", "judged", "revision")


class Plan:
    def __init__(self, project: Project, placer: Placer, types: set[str]) -> None:
        store = project.store
        self._dismissals, self._judged, self._is_current = placer.dismissals, placer.judged(), True
        self._settings = Settings.of("auto", None, project.embedding)
        self._old = _stored_blocks(store)
        self._versions: dict[str, str | None] = {
            document: None for row in self._old.values() for document in row.get("strays", ())
        }
        self.table = NameTable()
        self._contents: defaultdict[Spelling, int] = defaultdict(int)
        self._marks: defaultdict[Spelling, set[int]] = defaultdict(set)
        self.documents = store.count("extractions")
        rows = store.scan("extractions", fields=["version", "judged", "names"])
        for row in project.reporter.track(rows, "Listing names", self.documents):
            self._is_current &= is_current(row, self._judged)
            if row["key"] in self._versions:
                self._versions[row["key"]] = row["version"]
            for spelling, content, numbers in spellings(row):
                self.table.add(spelling)
                self._contents[spelling] += content
                if numbers:
                    self._marks[spelling].update(numbers)
        self.table.close()
        bundles = [b for b in self._bundles() if not types or types & {*map(self._type, b)}]
        self.due = frozenset(key for bundle in bundles for key in bundle)
        self.batches = [
            self._batch(keys, self.due if types else None) for keys in self._shares(bundles)
        ]

    def stands(self, store: Store) -> bool:
        """Whether it was made with every judgement, and nobody has changed a block since."""
        return self._is_current and _stored_blocks(store) == self._old

    def _spellings(self, key: str) -> list[Spelling]:
        return sorted(block.spellings) if (block := self.table.blocks.get(key)) else []

    def _type(self, key: str) -> str | None:
        return block.type if (block := self.table.blocks.get(key)) else self._old[key].get("type")

    def _content(self, key: str) -> str:
        place, contents = self.table.place, self._contents
        return fingerprint([[*s, *place(s), contents[s]] for s in self._spellings(key)])

    def _has_changed(self, key: str) -> bool:
        old = self._old.get(key, {})
        strays = (self._versions[document] for document in old.get("strays", ()))
        return not old or old["signature"] != signature(self._content(key), self._settings, strays)

    def _bundles(self) -> list[list[str]]:
        """The changed blocks, with any that share a name or judgement and so may pass on ids."""
        keys = sorted({*self.table.blocks, *self._old})
        changed = set(filter(self._has_changed, keys))
        sharing = defaultdict(list)
        for spelling, numbers in self._marks.items():
            for number in numbers:
                sharing[str(number)].append(self.table.place(spelling).block)
        for key, old in self._old.items():
            for shared in old["judged"] + (old["names"] if key in changed else []):
                sharing[shared].append(key)
        for key in changed:
            for spelling in self._spellings(key):
                sharing[name_key(spelling.name)].append(key)
        bundles: UnionFind[str] = UnionFind()
        for first, *others in sharing.values():
            for other in others:
                bundles.union(first, other)
        return [bundle for bundle in bundles.groups(keys) if not changed.isdisjoint(bundle)]

    def _shares(self, bundles: list[list[str]]) -> list[list[str]]:
        """By hash, so that a judgement made meanwhile spoils only one. The largest come first."""

        def size(keys: list[str]) -> int:
            return sum(block.size if (block := self.table.blocks.get(k)) else 1 for k in keys)

        count = 1 << (sum(map(size, bundles)) // _BATCH).bit_length()
        shares: defaultdict[int, list[str]] = defaultdict(list)
        for bundle in bundles:
            shares[crc32(ascii(bundle[0]).encode()) % count] += bundle
        return sorted(shares.values(), key=size, reverse=True)

    def _batch(self, keys: list[str], only: frozenset[str] | None) -> Batch:
        dismissals = self._dismissals
        blocks = {key: (self._type(key), self._content(key)) for key in keys}
        places = {s: self.table.place(s) for key in keys for s in self._spellings(key)}
        olds = [
            sorted(self._old.get(key, {}).items()) for key in (sorted(self._old) if only else keys)
        ]
        strays = [
            self._versions[d] for key in keys for d in self._old.get(key, {}).get("strays", ())
        ]
        marks = [sorted(self._marks.get(spelling, ())) for spelling in places]
        given = signature("", self._settings, [blocks, olds, strays, marks, dismissals, not only])
        revisions = {key: self._old[key].get("revision") for key in keys if key in self._old}
        return Batch(
            given, blocks, revisions, places, self._settings, dismissals, self._judged, only
        )


def _stored_blocks(store: Store) -> dict[str, Row]:
    return {row["key"]: row for row in store.scan("groups", {"origin": "block"}, _PLANNED_FIELDS)}
