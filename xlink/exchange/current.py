"""The results that still hold, streamed in a fixed order. Read them inside a snapshot."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from xlink.batching import batched
from xlink.ledger import rows
from xlink.model.results import Entity, Membership
from xlink.progress import Reporter
from xlink.stores.protocol import Row, Store

_BATCH = 500


class Current:
    def __init__(self, store: Store, reporter: Reporter) -> None:
        self._store = store
        self._reporter = reporter
        self.stale: set[str] = set()  # the documents left out, having changed or gone

    def documents(self) -> Iterator[list[tuple[Membership, str]]]:
        """For each document in order of id, its members with their entities' labels."""
        keys = sorted({row["document"] for row in self._store.scan("mentions", None, ["document"])})
        for members in self._members("document", keys):
            members.sort(key=lambda row: (rows.start_of(row), row["key"]))
            yield [(rows.membership(row), row["label"]) for row in members]

    def entities(self) -> Iterator[Entity]:
        """Each entity with its documents, largest first."""
        sizes = self._store.scan("entities", fields=["documents"])
        keys = [key for _, key in sorted((-row["documents"], row["key"]) for row in sizes)]
        for batch in batched(self._members("entity", keys), _BATCH):
            found = self._store.get("entities", [members[0]["entity"] for members in batch])
            for members in batch:
                yield _recounted(rows.entity(found[members[0]["entity"]], members))

    def _members(self, field: str, keys: list[str]) -> Iterator[list[Row]]:
        for batch in batched(self._reporter.track(keys, "Exporting"), _BATCH):
            found = [r for r in self._store.scan("mentions", {field: batch}) if r.get("entity")]
            fresh = rows.current(self._store, found)
            kept = {row["key"] for row in fresh}
            self.stale.update(row["document"] for row in found if row["key"] not in kept)
            grouped = defaultdict(list)
            for row in fresh:
                grouped[row[field]].append(row)
            yield from (grouped[key] for key in batch if key in grouped)


def _recounted(entity: Entity) -> Entity:
    """Leave no trace of a stale document in the figures and quotes."""
    documents = {member.id for member in entity.documents}
    dates = [member.date for member in entity.documents if member.date]
    return replace(
        entity,
        document_count=len(documents),
        doubtful_count=sum(member.doubtful for member in entity.documents),
        first_date=min(dates, default=None),
        last_date=max(dates, default=None),
        profile=tuple(quote for quote in entity.profile if quote.document in documents),
    )
