"""The results of format 2, as today's. A row of format 1 is first given the shape of format 2."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from xlink.annotating.seeking.query import name_key
from xlink.annotating.seeking.typed import ASIDE, TypedName
from xlink.batching import batched
from xlink.errors import StoreError
from xlink.ledger import stages
from xlink.ledger.anchors import Texts
from xlink.ledger.entities import entity, share, version
from xlink.ledger.log import Entry, touches
from xlink.ledger.members import Member
from xlink.ledger.typed import typed_row
from xlink.linking.settings import linker_version
from xlink.migrations import format1, format2_log
from xlink.progress import Reporter
from xlink.stores.documents import read_documents
from xlink.stores.protocol import Row, Store

_BATCH = 500


class Conversion:
    def __init__(self, store: Store, reporter: Reporter) -> None:
        self._store, self._reporter, self._texts = store, reporter, Texts(store)
        # This one table held the blocks, the versions that were linked, and marks for the ties.
        self._groups = list(store.former_rows("groups"))
        self._log = list(store.former_rows("judgements"))
        self._blocks: dict[str, Row] = {}
        self._typed: dict[str, TypedName] = {}
        self._names: defaultdict[str, set[str]] = defaultdict(set)  # by block
        self._shares: Counter[str | None] = Counter()  # these two by entity
        self._spanned: defaultdict[str | None, set[str]] = defaultdict(set)
        self._judged: defaultdict[str, list[Member]] = defaultdict(list)  # by document
        self._sizes: Counter[str | None] = Counter()  # of the listed entities, in mentions
        self._renamed: set[str | None] = set()
        self._unrecorded: set[str] = set()

    def run(self) -> None:
        """Call it in a transaction, which is given up if anything would be lost."""
        store = self._store
        for row in (row for row in self._groups if row["origin"] in ("block", "link", "asked")):
            row = row if row["origin"] == "block" else format1.block(row)
            self._blocks.setdefault(row["key"], row)
            for name in (name for name, asked in row["asked"].items() if asked["firm"]):
                self._type(TypedName(name, row["type"]))
        store.put("mentions", (member.row() for member in self._members()))
        store.put("judgements", [entry.row() for entry in self._entries()])
        store.put("entities", self._entities())
        store.put("blocks", map(self._block, self._names))
        store.put("names", map(typed_row, self._typed.values()))
        marks = (row for row in self._groups if row["origin"] == "document")
        linked = {row["key"].removeprefix("document "): row["digest"] for row in marks}
        stages.record(store, "linked", linked)
        tied = (r for t in ("mentions", "ties") for r in store.former_rows(t))
        stages.record(store, "ties", {row["document"]: stages.DUE for row in tied})
        store.drop_former("groups")

    def _members(self) -> Iterator[Member]:
        store, dropped = self._store, []
        firm: set[str | None] = {None}
        for row in store.former_rows("mentions"):
            if row.get("origin") != "look":
                firm.add(row.get("entity"))
                self._sizes[row.get("entity")] += len(row["texts"])
        judged = {anchor[0] for row in self._log for side in row["sides"] for anchor in side}
        rows = self._reporter.track(store.former_rows("mentions"), "Upgrading the project")
        for batch in batched(rows, _BATCH):
            documents = read_documents(store, {r["document"] for r in batch if "machine" not in r})
            for row in batch:
                row = (
                    row if "machine" in row else format1.member(row, documents.get(row["document"]))
                )
                # A look had hung these on an entity without changing it. The next finds them again.
                if row["origin"] == "look" and row.get("entity") in firm:
                    dropped.append(row["key"])
                    continue
                yield (member := self._member(row))
                if member.document in judged:
                    self._judged[member.document].append(member)
        store.delete("mentions", dropped)

    def _member(self, row: Row) -> Member:
        flags = {"listed": bool(row["listed"]), "rejected": bool(row["rejected"])}
        member = Member.from_row(row | flags | {"block": row["group"]})
        chain = member.chain
        if row["origin"] == "look":
            member.block = ASIDE + member.block
            member.chain = replace(chain, sound=False, typed=chain.name, aside=True)
            self._type(TypedName(chain.name, chain.type, aside=True))
        elif row["origin"] == "resolve" and chain.sound and not self._blocks[member.block]["asked"]:
            self._type(TypedName(chain.name, chain.type))
        self._names[member.block] |= {name_key(member.name), name_key(chain.name)}
        self._shares[member.entity] += share(member)
        self._spanned[member.entity].add(member.block)
        if row["origin"] != "look":
            self._sizes[member.entity] -= len(member.texts)
        return member

    def _entries(self) -> list[Entry]:
        undone = {row["undoes"] for row in self._log}
        rows = [
            row if "action" in row else format1.judgement(row, undone, self._judged, self._texts)
            for row in self._log
        ]
        entries = format2_log.entries(rows, self._judged, self._texts)
        for entry, row in zip(entries, sorted(rows, key=lambda r: r["number"]), strict=True):
            pairs = (
                (a, m) for a in entry.anchors for m in self._judged[a.document] if entry.stands
            )
            for member in (m for a, m in pairs if touches(self._texts, a, m)):
                if "entities" not in row and member.entity:
                    entry.entities[member.entity] = member.label or ""
                if entry.kind == "rename":
                    self._renamed.add(member.entity)
                elif row.get("held") is None:  # format 1 kept no record of the linker's own links
                    self._unrecorded.add(member.block)
        return entries

    def _entities(self) -> Iterator[Row]:
        for row in self._store.former_rows("entities"):
            key = row["key"]
            row = row if "listed" in row else format1.entity(row, key in self._renamed)
            blocks = sorted(self._spanned.pop(key, ()))
            row |= {
                "listed": bool(row["listed"]),
                "block": old if (old := row.pop("group")) in blocks or not blocks else blocks[0],
                "blocks": blocks if blocks[1:] else [],
                "version": version(key, row["label"], row["type"], self._shares[key]),
            }
            entity(row)  # which fails on a row that today's code could not show
            yield row
        if lost := sorted(
            filter(None, {*self._spanned, *(k for k, n in self._sizes.items() if n)})
        ):
            raise StoreError(
                f"The project was not upgraded, because the entity {lost[0]} would not come "
                "through whole. Nothing was changed, and the earlier xlink still opens it."
            )

    def _block(self, key: str) -> Row:
        old = self._blocks[key.removeprefix(ASIDE)]
        return {
            "key": key,
            "type": old["type"],
            "settings": {
                name: value for name, value in old["settings"].items() if name != "version"
            },
            # Its links stand until documents change or `link` runs.
            "linker": linker_version(),
            "lacks_proposals": key in self._unrecorded,
            "signature": "",
            "names": sorted(self._names[key]),
            "revision": "",
        }

    def _type(self, name: TypedName) -> None:
        self._typed.setdefault(name.key, name)
