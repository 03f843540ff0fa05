"""Looking at what is stored. Nothing here links or writes."""

from collections import Counter

from xlink.corpus.project import Project
from xlink.errors import InputError, NotFoundError
from xlink.folding import words
from xlink.ledger import rows
from xlink.ledger.identity import find_entity
from xlink.ledger.judgements import Log
from xlink.model.records import Document
from xlink.model.results import Companion, Entity, Page, Status
from xlink.stores.documents import read_documents
from xlink.stores.protocol import FORMAT_VERSION, Between

_MOST_READ = 5000  # an entity's documents in which its companions are counted


class Browsing(Project):
    def entities(
        self,
        query: str = "",
        *,
        type: str | None = None,
        min_documents: int = 1,
        limit: int = 50,
        offset: int = 0,
    ) -> Page[Entity]:
        """Entities whose names or labels have words that begin like the query's, largest first."""
        if limit < 0 or offset < 0:
            raise InputError("A limit and an offset cannot be negative.")
        if query.strip() and not words(query):
            return Page(0, ())
        where: dict[str, str | Between] = {"type": type.upper()} if type else {}
        if min_documents > 1:
            where["documents"] = Between(low=min_documents)
        total, found = self._store.page(
            "entities", where, search=query, order=["-documents"], offset=offset, limit=limit
        )
        return Page(total, tuple(map(rows.entity, found)))

    def show(self, entity_id: str) -> Entity:
        """An entity with its documents in date order. A retired id leads to its successor."""
        with self._store.snapshot():
            row = find_entity(self._store, entity_id)
            members = list(self._store.scan("mentions", {"entity": row["key"]}))
        current = rows.current(self._store, members)
        if stale := len(members) - len(current):
            self._reporter.warn(
                f"{stale:,} of its documents have changed or gone, and are left out. "
                "Run link or resolve again."
            )
        return rows.entity(row, current)

    def companions(self, entity_id: str, *, limit: int = 10) -> list[Companion]:
        """The entities that occur in most of the same documents."""
        store = self._store
        with store.snapshot():
            key = find_entity(store, entity_id)["key"]
            documents = {
                row["document"] for row in store.scan("mentions", {"entity": key}, ["document"])
            }
            others = store.scan(
                "mentions", {"document": sorted(documents)[-_MOST_READ:]}, ["entity", "document"]
            )
            counts = Counter(
                e
                for e, _ in {(row.get("entity"), row["document"]) for row in others}
                if e and e != key
            )
            best = sorted(counts, key=lambda other: (-counts[other], other))[:limit]
            found = store.get("entities", best)
        return [Companion(rows.entity(found[other]), counts[other]) for other in best]

    def document(self, document_id: str) -> Document:
        if found := read_documents(self._store, [document_id]):
            return found[document_id]
        raise NotFoundError(f"There is no document {document_id}.")

    def status(self) -> Status:
        store = self._store
        with store.snapshot():
            marks = store.scan("groups", {"origin": "document"})
            linked = {(row["key"].removeprefix("document "), row["digest"]) for row in marks}
            present = (
                {(row["key"], row["digest"]) for row in store.scan("documents", fields=["digest"])}
                if linked
                else set()
            )
            return Status(
                store=store.location,
                project=self.project,
                format_version=FORMAT_VERSION,
                documents=store.count("documents"),
                entities=store.count("entities"),
                concepts=store.count("concepts"),
                judgements=len(Log.read(store).active),
                unlinked_documents=len({key for key, _ in linked ^ present}) if linked else None,
            )
