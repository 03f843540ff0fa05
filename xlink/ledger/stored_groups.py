"""Groups as they stand in the store, ready to be read or linked again."""

from collections.abc import Collection
from dataclasses import dataclass, field

from xlink.extract.chains import Summary
from xlink.extract.query import WantedPerson
from xlink.ledger import rows
from xlink.ledger.judgements import Anchored, Log
from xlink.ledger.settings import Settings
from xlink.linking.partition import UnionFind
from xlink.stores.protocol import Row, Store


@dataclass
class Job:
    """Groups that are linked together: their rows of `groups`, and their summaries."""

    settings: Settings
    rows: dict[str, Row] = field(default_factory=dict)
    summaries: dict[str, list[Summary]] = field(default_factory=dict)

    def is_listed(self, group: str, summary: Summary) -> bool:
        """Asking for John Smith makes no entity of each "Mr. Smith" that was read on the way."""
        row, person = self.rows[group], summary.chain.person
        if row["origin"] == "link" or not person:
            return True
        return any(WantedPerson(name).matches(person) for name in row["asked"])


def judged_members(store: Store, log: Log, column: str, *more: str) -> Anchored[str]:
    """The given column of every member in a judged document, or in one of `more`."""
    documents = {anchor.document for entry in log.active for anchor in entry.anchors()} | {*more}
    found = store.scan("mentions", {"document": documents}) if documents else ()
    return Anchored(
        (rows.anchor_in(row), row[column]) for row in sorted(found, key=lambda r: r["key"])
    )


def stored_jobs(store: Store, log: Log, groups: Collection[str]) -> list[Job]:
    """A job for each of the groups, with those that judgements or shared entities tie to it."""
    group_of = judged_members(store, log, "group")
    ties: UnionFind[str] = UnionFind()
    known = set(groups)
    for entry in log.active:
        tied = [group for side in entry.located(group_of) for group in side]
        if entry.kind == "same":
            known.update(tied)
            for group in tied[1:]:
                ties.union(tied[0], group)
    jobs = []
    for keys in ties.groups(sorted(known)):
        if found := store.get("groups", keys) if not set(groups).isdisjoint(keys) else {}:
            job = Job(Settings(**found[min(found)]["settings"]), found, {key: [] for key in found})
            members = list(store.scan("mentions", {"group": keys}))
            fresh = rows.summaries(store, members)
            for row, summary in fresh:
                job.summaries[row["group"]].append(summary)
            if len(fresh) < len(members):  # so that the next `link` or `resolve` reads them again
                job.rows = {key: row | {"signature": ""} for key, row in found.items()}
            jobs.append(job)
    return jobs
