"""Sorting the corpus's spellings into blocks, and the blocks that have changed into batches."""

from collections import defaultdict
from dataclasses import asdict
from zlib import crc32

from xlink.annotating.seeking.query import name_key
from xlink.ledger.members import made_by
from xlink.linking.name_table import NameTable, Spelling
from xlink.linking.partition import UnionFind
from xlink.linking.settings import Settings, linker_version
from xlink.pipeline.clustering import may_grow
from xlink.pipeline.drafts import Batch
from xlink.pipeline.extraction import spellings
from xlink.pipeline.project import Project
from xlink.stores.protocol import Row, Store
from xlink.stores.schema import fingerprint

_BATCH = 5000  # members; a batch has up to about this many, unless one block has more


class Plan:
    def __init__(self, project: Project, types: set[str], again: bool) -> None:
        store = project.store
        self._settings = Settings.of("auto", None, project.embedding)
        self._old, self._again = _stored_blocks(store), again
        self.table = NameTable()
        self.digests: dict[str, str] = {}  # of the documents
        contents: defaultdict[Spelling, int] = defaultdict(int)
        rows = store.scan("extractions", fields=["digest", "names"])
        for row in project.reporter.track(rows, "Listing names", store.count("extractions")):
            self.digests[row["key"]] = row["digest"]
            for spelling, content in spellings(row):
                self.table.add(spelling)
                contents[spelling] += content
        self.table.close()
        how = fingerprint([asdict(self._settings), linker_version()])
        self._signatures = {
            key: fingerprint(
                [how, *([*s, *self.table.place(s), contents[s]] for s in self._in(key))]
            )
            for key in {*self.table.blocks, *self._old}
        }
        bundles = [b for b in self._bundles() if not types or types & {*map(self._type, b)}]
        self.due = frozenset(key for bundle in bundles for key in bundle)
        self.batches = [
            self._batch(share, self.due if types else None) for share in self._shares(bundles)
        ]

    def stands(self, store: Store) -> bool:
        """Whether no other `link` or `resolve` has changed a block since."""
        return _stored_blocks(store) == self._old

    def _in(self, key: str) -> list[Spelling]:
        return sorted(block.spellings) if (block := self.table.blocks.get(key)) else []

    def _type(self, key: str) -> str:
        return block.type if (block := self.table.blocks.get(key)) else self._old[key]["type"]

    def _bundles(self) -> list[list[str]]:
        """The changed blocks, in groups that share a name: an id may move between such blocks."""
        old = self._old
        changed = [
            k
            for k, s in self._signatures.items()
            if self._again or s != old.get(k, {}).get("signature")
        ]
        if changed:  # a new document may show that a number is a switchboard's
            changed = list({*changed, *(key for key in old if old[key].get("by_identifier"))})
        bundles: UnionFind[str] = UnionFind()
        firsts: dict[str, str] = {}
        for key in sorted(changed):
            names = [name_key(spelling.name) for spelling in self._in(key)]
            for name in names + old.get(key, {}).get("names", []):
                bundles.union(firsts.setdefault(name, key), key)
        return bundles.groups(sorted(changed))

    def _shares(self, bundles: list[list[str]]) -> list[list[list[str]]]:
        """Batches, largest first. Cutting by hash lets a change to one block outdate one batch."""

        def size(some: list[list[str]]) -> int:
            blocks = (self.table.blocks.get(key) for bundle in some for key in bundle)
            return sum(block.size if block else 1 for block in blocks)

        count = 1 << (size(bundles) // _BATCH).bit_length()
        shares = defaultdict(list)
        for bundle in bundles:
            shares[crc32(ascii(bundle[0]).encode()) % count].append(bundle)
        return sorted(shares.values(), key=size, reverse=True)

    def _batch(self, bundles: list[list[str]], only: frozenset[str] | None) -> Batch:
        blocks = {k: (self._type(k), self._signatures[k]) for bundle in bundles for k in bundle}
        places = {s: self.table.place(s) for key in blocks for s in self._in(key)}
        growing = {
            key: old["revision"]
            for key in blocks
            if not self._again and (old := self._old.get(key)) and key in self.table.blocks
            if may_grow(old, self.table.blocks[key].size, self._settings)
        }
        name = fingerprint([blocks, growing, sorted(self._old.items()) if only else None])
        return Batch(name, bundles, blocks, places, self._settings, list(growing), only)


def _stored_blocks(store: Store) -> dict[str, Row]:
    return {row["key"]: row for row in store.scan("blocks") if not made_by(row["key"])}
