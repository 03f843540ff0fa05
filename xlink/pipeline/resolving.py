"""`resolve`: read one name where it stands, by rules alone, and link the blocks that it changes."""

from collections import defaultdict
from dataclasses import replace
from functools import partial

from xlink.annotating.chaining.chains import Chain, Summary
from xlink.annotating.seeking.query import name_key
from xlink.annotating.seeking.typed import ASIDE, TypedName, block_of_typed, with_typed
from xlink.batching import batched
from xlink.ledger.blocks import Blocks
from xlink.ledger.entities import commonest
from xlink.ledger.log import warn_of_lost
from xlink.ledger.members import MADE, Member, current, made_by, read_members
from xlink.ledger.typed import Bearers, Resolved, typed_names, typed_row
from xlink.linking.settings import Settings, linker_version
from xlink.names.things import is_acronym, thing_agreement
from xlink.pipeline.project import Project
from xlink.pipeline.workers import each
from xlink.stores.documents import read_documents
from xlink.stores.protocol import Row
from xlink.stores.schema import fingerprint

_SHARE, _WORTH_PROCESSES = 200, 5000  # documents
_MOST_HOLDERS = 1000


def take_in(project: Project, name: TypedName, settings: Settings | None = None) -> Bearers:
    """Resolve the name if its documents have changed. Without `settings`, as last time."""
    store = project.store
    if not _is_due(project, bearers := Bearers(store, name), settings):
        return bearers
    if store.read_only:
        project.reporter.warn("The project is read-only, so new results are not kept.")
    with store.caching():
        # Another process may have done it while this one waited for the lock.
        if _is_due(project, bearers := Bearers(store, name), settings):
            reading = Reading(project, bearers, settings)
            with store.transaction():
                reading.blocks.commit()
                store.put("names", [reading.row()])
            warn_of_lost(store, [one.entry for one in reading.blocks.placed], project.reporter)
        return Bearers(store, name)


class Reading:
    """The result of resolving a name, in memory. The caller decides whether to commit it."""

    def __init__(self, project: Project, stored: Bearers, settings: Settings | None) -> None:
        self._project, self._store, self._stored = project, project.store, stored
        self.name = stored.name
        self.blocks = Blocks(project.store, stored.filed_under | stored.blocks)
        # Other names' members that have this name: as a whole mention, or inside a longer one.
        self._exact: list[Member] = []
        self._longer: list[Member] = []
        self._relink(*self._changes(self._read()), settings)
        others = [n for n in typed_names(self._store) if n.key != self.name.key]
        self.blocks.settle(resolved=Resolved([*others, self.name]))
        self.members = self.blocks.members
        self.matching = [m for m in self.members if self.name.wanted.matches(m.name)]
        # If the name occurs only inside longer names, report those, so that it is not "absent".
        holders = self._exact + ([] if self.matching else self._longer)
        self.holders = list({m: 0 for m in holders if not self.name.wanted.matches(m.name)})

    def row(self) -> Row:
        keys = sorted({member.block for member in self.matching})
        filed = set(self.name.wanted.keys())
        rows = self.blocks.rows().items()
        blocks = {key: row for key, row in rows if key in keys or filed.intersection(row["names"])}
        return typed_row(self.name) | {
            "search": self.name.search(),
            "seen": _seen(self._hits, blocks),
            "blocks": keys,
            "holders": [member.key for member in self.holders[:_MOST_HOLDERS]],
        }

    def _read(self) -> list[Summary]:
        self.name = replace(self.name, long_forms=())
        self._hits = self._store.find(*self.name.search())
        found = self._summaries(set(self._hits))
        if long_forms := _long_forms(self.name, found):
            self.name = replace(self.name, long_forms=long_forms)
            self._hits = self._store.find(*self.name.search())
            found += self._summaries(self._hits.keys() - {s.document.id for s in found})
        return found

    def _summaries(self, keys: set[str]) -> list[Summary]:
        project = replace(self._project, scheduler=None)
        project.store = self._store
        shares, work = list(batched(sorted(keys), _SHARE)), partial(_read_share, self.name)
        read = each(project, work, shares, is_small=len(keys) < _WORTH_PROCESSES)
        found = (own for share in read for own in share)
        return [s for own in project.reporter.track(found, "Reading", len(keys)) for s in own]

    def _changes(self, found: list[Summary]) -> tuple[list[Member], list[Member]]:
        """The members that are added, and those that are removed, when these chains come in."""
        name, read, held = self.name, defaultdict(list), defaultdict(list)
        for summary in found:
            self.blocks.texts.documents[summary.document.id] = summary.document
            read[summary.document.id].append(summary.chain)
        stored = read_members(self._store, {"document": list(self._hits)})
        for member in self.blocks.texts.summaries(m.unjudged() for m in stored if not m.made_by):
            held[member.document].append(member)
        homes = self._homes({name_key(s.chain.name) for s in found if not s.chain.person})
        added, removed = list[Member](), list[Member]()
        for key in sorted({*read, *held}):
            document, old = self.blocks.texts.documents[key], {m.chain: m for m in held[key]}
            others = [chain for chain in old if not name.found(chain)]
            members = [
                old.pop(chain)
                if chain in old
                else Member.of(document, chain, block_of_typed(chain, homes[name_key(chain.name)]))
                for chain in with_typed(document, others, ((name, c) for c in read[key]))
            ]
            removed += old.values()
            added += (member for member in members if member not in held[key])
            for chain in read[key]:
                self._note_holders(chain, members)
        return added, removed

    def _homes(self, spellings: set[str]) -> defaultdict[str, str]:
        """The block for each spelling of a thing: the one that has it, or else the name's own."""
        name = self.name
        things = [m.block for m in self._stored.matching if not m.chain.aside and not m.made_by]
        home = commonest(things) if things and not name.aside else name_key(name.written)
        rows = () if name.aside else self._store.scan("blocks", {"names": spellings})
        own = (row for row in rows if row.get("type") == name.type and ASIDE not in row["key"])
        return defaultdict(lambda: home, {key: row["key"] for row in own for key in row["names"]})

    def _note_holders(self, chain: Chain, members: list[Member]) -> None:
        """Record other names' members that overlap the chain, and whether they match it exactly."""
        if chain.person and not self.name.wanted.matches(chain.person):
            return
        for member in (member for member in members if member.overlaps(chain.mentions)):
            shared = zip(member.chain.mentions, member.texts, strict=True)
            words = (text.split() for span, text in shared if span in chain.mentions)
            is_exact = chain.name.split() in words or self.name.wanted.matches(member.name)
            (self._exact if is_exact else self._longer).append(member)

    def _relink(
        self, added: list[Member], removed: list[Member], settings: Settings | None
    ) -> None:
        from xlink.pipeline.clustering import Clusterer, may_grow

        blocks, wanted, coming = self.blocks, self.name.wanted, defaultdict(list)
        for member in added:
            coming[member.block].append(member)
        going = {member.key for member in removed}
        bearing = {m.block for m in self._exact if wanted.matches(m.name)}
        own = {*self._stored.blocks, *bearing, *coming}
        blocks.load(touched := {*own, *(member.block for member in removed)})
        default = Settings.of("auto", None, self._project.embedding)
        with Clusterer(self._project) as clusterer:
            for key in sorted(key for key in touched if not made_by(key)):
                row, old = blocks.row(key) or {}, blocks.found(key)
                is_own = key in own and key.startswith(ASIDE) == self.name.aside
                kept = [member for member in old if member.key not in going]
                members = coming[key] + (current(self._store, kept) if is_own else kept)
                chosen = (is_own and settings) or blocks.settings(key) or default
                is_outdated = chosen != blocks.settings(key) or row["linker"] != linker_version()
                if coming[key] or len(members) != len(old) or (is_own and is_outdated):
                    is_whole = len(members) == len(old) + len(coming[key])
                    linked = old if is_whole and may_grow(row, len(members), chosen) else []
                    clusterer.cluster(key, members, blocks.texts, chosen, linked)
                    type = row.get("type", self.name.type)
                    blocks.put(key, members, type, chosen, is_grown=bool(linked))


def _is_due(project: Project, bearers: Bearers, settings: Settings | None) -> bool:
    row = bearers.row or {}
    hits = project.store.find(*(row["search"] if "seen" in row else bearers.name.search()))
    if not hits and not bearers.matching:
        return False
    own = (b for key, b in bearers.blocks.items() if not key.startswith((ASIDE, MADE)))
    return (
        row.get("seen") != _seen(hits, bearers.filed_under | bearers.blocks)
        or row["type"] != bearers.name.type
        or len(bearers.holders) < len(row["holders"])
        or any(settings not in (None, Settings(**block["settings"])) for block in own)
    )


def _seen(hits: dict[str, str], blocks: dict[str, Row]) -> str:
    revisions = sorted((key, row["revision"]) for key, row in blocks.items())
    return fingerprint([linker_version(), sorted(hits.items()), revisions])


def _read_share(name: TypedName, project: Project, keys: list[str]) -> list[list[Summary]]:
    documents = read_documents(project.store, keys).values()
    return [[Summary(document, c) for c in name.chains(document)] for document in documents]


def _long_forms(name: TypedName, found: list[Summary]) -> tuple[str, ...]:
    """Having learned that GM is General Motors, read the documents that never say GM."""
    names = {name_key(s.chain.name): s.chain.name for s in found if not s.chain.person}
    longs = sorted(names.values()) if is_acronym(name.written) else ()
    return tuple(n for n in longs if not is_acronym(n) and thing_agreement(name.written, n))
