"""One name that the user asks about: what is stored of it, and bringing that up to date."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256

from xlink.batching import batched
from xlink.extract.chains import PERSON, Summary
from xlink.extract.query import OTHER, Wanted, WantedPerson, WantedThing, guess, name_key
from xlink.ledger import rows
from xlink.ledger.judgements import Log
from xlink.ledger.settings import Settings
from xlink.ledger.stored_groups import Job, stored_jobs
from xlink.names.things import is_acronym, thing_agreement
from xlink.progress import Reporter
from xlink.stores.documents import read_documents
from xlink.stores.protocol import Row, Store

_SAMPLE = 40  # documents that are read to tell a person's name from a thing's


@dataclass
class Stored:
    """The groups that hold a name, and all their members."""

    wanted: Wanted
    groups: dict[str, Row]
    members: list[Row]
    matching: list[Row]  # the members that have the name

    def bearers(self) -> list[Row]:
        """The members that have the name, with the other members of their entities."""
        keys = {row["key"] for row in self.matching}
        entities = {row.get("entity") for row in self.matching} - {None}
        return [row for row in self.members if row["key"] in keys or row.get("entity") in entities]

    def asked(self) -> Row | None:
        """How the name was searched for last time, and a fingerprint of what was found."""
        found = (group["asked"].get(self.wanted.written) for group in self.groups.values())
        return next(filter(None, found), None)


@dataclass
class _Plan:
    stored: Stored
    settings: Settings
    asked: Row
    unread: set[str]


class Inquiry:
    def __init__(self, store: Store, name: str, type: str | None, reporter: Reporter) -> None:
        self._store, self._name, self._reporter = store, name, reporter
        self._type = type and type.upper()

    def stored(self) -> Stored:
        person, thing = WantedPerson(self._name), WantedThing(self._name, self._type or OTHER)
        kinds: list[Wanted] = [person, thing]
        if self._type:
            kinds = [person if self._type == PERSON else thing]
        return max(map(self._look_up, kinds), key=lambda s: (bool(s.asked()), len(s.matching)))

    def update(self, settings: Settings | None, default: Settings, offline: bool) -> None:
        """Relink if documents or `settings` have changed. None means as it was last linked."""
        if self._plan(settings, default):
            with self._store.lock():
                if plan := self._plan(settings, default):  # another writer may have been first
                    self._carry_out(plan, offline)

    def _look_up(self, wanted: Wanted) -> Stored:
        store, keys = self._store, wanted.keys()
        entities = store.scan("entities", {"names": keys}, ["group"])
        groups = store.get("groups", {*keys, *(row["group"] for row in entities)})
        members = list(store.scan("mentions", {"group": list(groups)})) if groups else []
        matching = [row for row in members if wanted.matches(rows.name_of(row))]
        holding = {keys[0], *(row["group"] for row in matching)}
        groups = {key: groups[key] for key in sorted(holding & groups.keys())}
        return Stored(wanted, groups, [row for row in members if row["group"] in groups], matching)

    def _plan(self, settings: Settings | None, default: Settings) -> _Plan | None:
        stored = self.stored()
        if not stored.matching and not self._type:
            stored = self._look_up(guess(self._name, self._sample()))
        used = [Settings(**group["settings"]) for group in stored.groups.values()]
        outdated = any(older.version != default.version for older in used)
        settings = settings or (used[0] if used and not outdated else default)
        asked = stored.asked() or {"search": stored.wanted.search(), "seen": ""}
        hits = self._store.find(*asked["search"])
        seen = _fingerprint(hits)
        unread = self._unlinked(stored, hits) if asked["seen"] != seen or outdated else set()
        is_current = len(rows.current(self._store, stored.members)) == len(stored.members)
        if not unread and is_current and all(older == settings for older in used):
            return None
        return _Plan(stored, settings, asked | {"seen": seen}, unread)

    def _sample(self) -> Iterator[str]:
        keys = sorted(self._store.find([self._name]))[:_SAMPLE]
        yield from (row["text"] for row in self._store.get("documents", keys, ["text"]).values())

    def _unlinked(self, stored: Stored, hits: dict[str, str]) -> set[str]:
        """Where `link` found the name, its reading of the documents that it saw stands."""
        if not stored.matching or all(g["origin"] != "link" for g in stored.groups.values()):
            return set(hits)
        linked = self._store.get("groups", [f"document {key}" for key in hits])
        return {k for k in hits if linked.get(f"document {k}", {}).get("digest") != hits[k]}

    def _carry_out(self, plan: _Plan, offline: bool) -> None:
        from xlink.ledger.writer import Writer

        groups, wanted = plan.stored.groups, plan.stored.wanted
        log = Log.read(self._store)
        jobs = stored_jobs(self._store, log, groups)
        sizes = {key: len(summaries) for job in jobs for key, summaries in job.summaries.items()}
        home = max(groups, key=sizes.__getitem__, default=wanted.keys()[0])
        if not jobs:
            new = {"key": home, "origin": "asked", "asked": {}, "names": [], "type": wanted.type}
            jobs = [Job(plan.settings, {home: new}, {home: []})]
        home_job = next(job for job in jobs if home in job.rows)
        group = home_job.rows[home]
        if isinstance(wanted, WantedThing):
            wanted = WantedThing(wanted.written, group["type"])
        found = self._read(wanted, group["names"], plan.unread)
        found += self._long_forms(wanted, found, plan)
        if not found and not groups:
            return
        for job in jobs:
            job.settings = plan.settings
            for key in job.summaries.keys() & groups.keys():
                job.summaries[key] = [s for s in job.summaries[key] if not _is_reread(s, plan)]
        held = {summary.key for job in jobs for some in job.summaries.values() for summary in some}
        home_job.summaries[home] += [summary for summary in found if summary.key not in held]
        home_job.rows[home] = group | {
            "signature": "",
            "asked": group["asked"] | {wanted.written: plan.asked},
            "names": sorted({*group["names"], wanted.written}),
        }
        with self._store.transaction():
            Writer(self._store, log, offline, self._reporter).write(jobs)

    def _read(self, wanted: Wanted, others: list[str], keys: set[str]) -> list[Summary]:
        batches = (read_documents(self._store, some) for some in batched(sorted(keys), 200))
        documents = (document for batch in batches for document in batch.values())
        return [
            Summary(document, chain)
            for document in self._reporter.track(documents, "Reading", len(keys))
            for chain in wanted.chains(document, others)
        ]

    def _long_forms(self, wanted: Wanted, found: list[Summary], plan: _Plan) -> list[Summary]:
        """Having learned that GM is General Motors, read the documents that never say GM."""
        names = {name_key(s.chain.name): s.chain.name for s in found if not s.chain.person}
        longs = [
            WantedThing(name, wanted.type)
            for name in sorted(names.values())
            if not is_acronym(name) and thing_agreement(wanted.written, name)
        ]
        if not longs or not is_acronym(wanted.written):
            return []
        phrases = {*plan.asked["search"][0], *(p for long in longs for p in long.search()[0])}
        hits = self._store.find(phrases)
        plan.asked = {"search": [sorted(phrases)], "seen": _fingerprint(hits)}
        more: list[Summary] = []
        for long in longs:
            more += self._read(long, [], hits.keys() - {s.document.id for s in found + more})
        return more


def _is_reread(summary: Summary, plan: _Plan) -> bool:
    chain = summary.chain
    covered = bool(chain.person) or plan.stored.wanted.matches(chain.name)
    return covered and summary.document.id in plan.unread


def _fingerprint(hits: dict[str, str]) -> str:
    return sha256(json.dumps(hits, sort_keys=True).encode()).hexdigest()[:32]
