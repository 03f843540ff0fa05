"""The results that still hold, streamed in a fixed order. Read them inside a snapshot."""

from collections import defaultdict
from collections.abc import Iterator

from xlink.batching import batched
from xlink.ledger.entities import recounted
from xlink.ledger.members import Member, current, read_members
from xlink.model.records import Document
from xlink.model.results import Entity, Membership
from xlink.progress import Reporter
from xlink.stores.documents import read_documents
from xlink.stores.protocol import Store

_BATCH = 500


class Current:
    def __init__(self, store: Store, reporter: Reporter) -> None:
        self._store = store
        self._reporter = reporter
        self.stale: set[str] = set()  # the documents left out, having changed or gone

    def documents(self) -> Iterator[list[tuple[Membership, str]]]:
        """For each document in order of id, its members with their entities' labels."""
        for _, members in self._by_document():
            yield [(member.membership(), member.label or "") for member in members]

    def texts(self) -> Iterator[tuple[Document, list[Member]]]:
        """Each document in order of id, with its members."""
        for batch in batched(self._by_document(), _BATCH):
            documents = read_documents(self._store, [key for key, _ in batch])
            for key, members in batch:
                if key in documents and documents[key].digest == members[0].digest:
                    yield documents[key], members

    def entities(self) -> Iterator[Entity]:
        """Each entity with its documents, largest first."""
        sizes = self._store.scan("entities", {"listed": True}, ["documents"])
        keys = [key for _, key in sorted((-row["documents"], row["key"]) for row in sizes)]
        for batch in batched(self._members("entity", keys), _BATCH):
            found = self._store.get("entities", [key for key, _ in batch])
            yield from (recounted(found[key], members) for key, members in batch)

    def _by_document(self) -> Iterator[tuple[str, list[Member]]]:
        rows = self._store.scan("mentions", {"listed": True}, ["document"])
        return self._members("document", sorted({row["document"] for row in rows}))

    def _members(self, field: str, keys: list[str]) -> Iterator[tuple[str, list[Member]]]:
        for batch in batched(self._reporter.track(keys, "Exporting"), _BATCH):
            found = read_members(self._store, {field: batch, "listed": True})
            fresh = current(self._store, found)
            self.stale.update(member.document for member in set(found).difference(fresh))
            grouped = defaultdict(list)
            for member in fresh:
                grouped[getattr(member, field)].append(member)
            yield from ((key, grouped[key]) for key in batch if key in grouped)
