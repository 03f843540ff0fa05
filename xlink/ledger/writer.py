"""Linking groups and writing what changed. Call it inside the store's transaction."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict

from xlink.ledger.drafting import Draft, draft
from xlink.ledger.identity import assign_ids
from xlink.ledger.judgements import Anchored, Log
from xlink.ledger.rows import anchor_in
from xlink.ledger.stored_groups import Job
from xlink.ledger.unit import Unit
from xlink.ledger.vector_cache import VectorCache
from xlink.progress import Reporter
from xlink.stores.protocol import Row, Store, Table


class Writer:
    def __init__(self, store: Store, log: Log, offline: bool, reporter: Reporter) -> None:
        self._store = store
        self._log = log
        self._reporter = reporter
        self._cache = VectorCache(store, offline, reporter)

    def write(self, jobs: Sequence[Job], replaced: Collection[str] = ()) -> None:
        """Link each job. The groups in `replaced` go, and hand their ids to their successors."""
        store = self._store
        groups = {
            key: row | {"settings": asdict(job.settings)}
            for job in jobs
            for key, row in job.rows.items()
        }
        old = {row["key"]: row for row in store.scan("mentions", {"group": [*groups, *replaced]})}
        before = Anchored(
            (anchor_in(row), row["entity"]) for row in old.values() if row.get("entity")
        )
        drafts: list[Draft] = []
        members: list[Row] = []
        try:
            for job in jobs:
                unit = Unit(job.summaries, job.settings, self._log)
                outcome = unit.link(store, self._cache, self._reporter, before)
                entities, loose = draft(unit, outcome, job.is_listed)
                drafts += entities
                members += loose
        finally:
            self._cache.save()
        ids, successors = assign_ids(store, [entity.anchors for entity in drafts], before)
        entities_before = store.get(
            "entities", {row["entity"] for row in old.values() if row.get("entity")}
        )
        revived = store.get("redirects", set(ids) - entities_before.keys(), [])
        for key, entity in zip(ids, drafts, strict=True):
            entity.row["key"] = key
            members += [member | {"entity": key} for member in entity.members]
        self._replace("mentions", old, members)
        self._replace("entities", entities_before, [entity.row for entity in drafts])
        store.delete("redirects", revived)
        store.put("redirects", [{"key": key, "entity": heir} for key, heir in successors.items()])
        store.delete("groups", set(replaced) - groups.keys())
        store.put("groups", groups.values())

    def _replace(self, table: Table, old: Mapping[str, Row], new: Iterable[Row]) -> None:
        rows = {row["key"]: row for row in new}
        self._store.delete(table, old.keys() - rows.keys())
        self._store.put(table, (row for key, row in rows.items() if row != old.get(key)))
