"""`link`: extract every document, sort the spellings into blocks, and link those that changed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict

from xlink.errors import InputError
from xlink.extract.chains import ORG, PERSON, PLACE, Summary, remade
from xlink.extract.document import TYPE_ALIASES
from xlink.extract.query import name_key
from xlink.extract.taggers import Choice
from xlink.ledger.log import read_log, warn_of_lost
from xlink.ledger.members import Member, read_members
from xlink.ledger.placing import Placer
from xlink.linking.name_table import NameTable, Spelling
from xlink.linking.partition import UnionFind
from xlink.linking.settings import Settings
from xlink.model.records import Span
from xlink.model.results import LinkReport
from xlink.pipeline.blocks import Blocks
from xlink.pipeline.clustering import Clusterer
from xlink.pipeline.extraction import extract, extracted, spellings
from xlink.pipeline.project import Project
from xlink.pipeline.tagging import NAMES, annotate
from xlink.pipeline.taught import taught_mentions
from xlink.stores.documents import read_documents
from xlink.stores.protocol import Row, Store
from xlink.stores.schema import fingerprint

_CHUNK = 20_000  # members that are held in memory at once


def tag(project: Project, part: tuple[int, int] | None, quick: bool) -> Choice:
    number, total = part or (1, 1)
    if not 1 <= number <= total:
        raise InputError("A part is one of 1/N to N/N, such as 1/2.")
    taggers = Choice(project.named_model, quick)
    annotate(project.store, taggers, NAMES, project.reporter, (number - 1, total))
    if advice := taggers.advice():
        project.reporter.warn(advice)
    return taggers


def link(project: Project, types: Iterable[str], quick: bool) -> LinkReport:
    store = project.store
    wanted = {checked_type(store, type) for type in types}
    if not store.count("documents") and not store.count("groups"):
        return LinkReport(0, 0, 0, 0)
    taggers = tag(project, None, quick)
    spotted = taught_mentions(project, taggers)
    log = read_log(store)
    extract(project, taggers, spotted, Placer(log))
    with store.transaction():
        if store.count("judgements") != len(log):
            extract(project, taggers, spotted, Placer(log := read_log(store)))
        run = _Run(project, Placer(log))
        recomputed = run.link(wanted)
    warn_of_lost(store, log, project.reporter)
    entities = store.count("entities", {"listed": True})
    return LinkReport(len(run.documents), len(run.table.blocks), recomputed, entities)


def checked_type(store: Store, type: str, *more: str) -> str:
    concepts = sorted(row["key"].upper() for row in store.scan("concepts", fields=[]))
    known = list(dict.fromkeys([PERSON, ORG, PLACE, *concepts, *more]))
    if (chosen := TYPE_ALIASES.get(type.upper(), type.upper())) not in known:
        raise InputError(f"There is no type {chosen}. Choose from {', '.join(known)}.")
    return chosen


class _Run:
    def __init__(self, project: Project, placer: Placer) -> None:
        self._project, self._store, self._placer = project, project.store, placer
        self._settings = Settings.of("auto", None, project.embedding)
        self._old = {row["key"]: row for row in self._store.scan("groups", {"origin": "block"})}
        self.documents: dict[str, Row] = {}  # each one's digest, and its extraction's version
        self.table = NameTable()
        contents: defaultdict[Spelling, int] = defaultdict(int)
        judged = defaultdict(set)
        rows = self._store.scan("extractions", fields=["digest", "version", "names"])
        for row in project.reporter.track(rows, "Listing names", self._store.count("extractions")):
            self.documents[row["key"]] = {"digest": row["digest"], "version": row["version"]}
            for spelling, content, numbers in spellings(row):
                self.table.add(spelling)
                contents[spelling] += content
                for number in numbers:
                    judged[str(number)].add(spelling)
        self.table.close()
        self._judged = {n: {self.table.place(s).block for s in some} for n, some in judged.items()}
        self._contents = {
            key: fingerprint(
                [[*s, *self.table.place(s), contents[s]] for s in sorted(block.spellings)]
            )
            for key, block in self.table.blocks.items()
        }

    def link(self, types: set[str]) -> int:
        """Link the blocks that have changed, and return their number."""
        blocks = self.table.blocks
        bundles = [
            bundle
            for bundle in self._bundles()
            if not types or any(self._type(key) in types for key in bundle)
        ]
        due = {key for bundle in bundles for key in bundle}
        with Clusterer(self._project) as clusterer:
            for keys in self._project.reporter.track(list(self._chunks(bundles)), "Linking names"):
                self._link_chunk(keys, clusterer, due if types else None)
        if due:  # so that `resolve` asks again who holds which mention
            self._store.put("groups", [{"key": "run", "origin": "run", "of": self._run_id()}])
        if not types:
            self._mark_documents()
        return len(due & blocks.keys())

    def _run_id(self) -> str:
        return fingerprint(list(self._store.get("groups", ["run"]).values()))

    def _type(self, key: str) -> str | None:
        return block.type if (block := self.table.blocks.get(key)) else self._old[key].get("type")

    def _signature(self, key: str, strays: list[str]) -> str:
        """It covers the documents of provisional members too, whose mentions others may take."""
        versions = [self.documents.get(document) for document in strays]
        return fingerprint([self._contents.get(key), asdict(self._settings), versions])

    def _bundles(self) -> list[list[str]]:
        """The changed blocks, with any that share a name or judgement and so may pass on ids."""
        keys = sorted({*self.table.blocks, *self._old})
        changed = {
            key
            for key in keys
            if not (old := self._old.get(key))
            or old["signature"] != self._signature(key, old.get("strays", []))
        }
        sharing = defaultdict(list, {number: list(some) for number, some in self._judged.items()})
        for key, old in self._old.items():
            for shared in old["judged"] + (old["names"] if key in changed else []):
                sharing[shared].append(key)
        for key in changed & self.table.blocks.keys():
            for spelling in self.table.blocks[key].spellings:
                sharing[name_key(spelling.name)].append(key)
        bundles: UnionFind[str] = UnionFind()
        for first, *others in sharing.values():
            for other in others:
                bundles.union(first, other)
        return [bundle for bundle in bundles.groups(keys) if not changed.isdisjoint(bundle)]

    def _chunks(self, bundles: list[list[str]]) -> Iterator[list[str]]:
        chunk: list[str] = []
        size = 0
        for bundle in bundles:
            chunk += bundle
            size += sum(self.table.blocks[key].size for key in bundle if key in self.table.blocks)
            if size >= _CHUNK:
                yield chunk
                chunk, size = [], 0
        if chunk:
            yield chunk

    def _link_chunk(self, keys: list[str], clusterer: Clusterer, only: set[str] | None) -> None:
        blocks = Blocks(self._store, keys)
        found = self._members(blocks, set(keys))
        members = found if only is None else self._on_free_spans(found, only)
        blocks.members = members + self._leftovers(blocks)
        by_block = blocks.by_block()
        for key in keys:
            strays = sorted({member.document for member in by_block[key] if not member.firm})
            blocks.open(key, self._settings).update(
                type=self._type(key),
                settings=asdict(self._settings),
                asked={},
                strays=strays,
                signature=self._signature(key, strays) if len(members) == len(found) else "",
            )
            clusterer.cluster(blocks.read(by_block[key]), self._settings)
        blocks.settle(reread=True)
        blocks.commit()

    def _members(self, blocks: Blocks, keys: set[str]) -> list[Member]:
        entries = {
            entry
            for key in keys & self.table.blocks.keys()
            for entry in self.table.blocks[key].keys
        }
        rows = list(extracted(self._store, {"spellings": entries}))
        blocks.documents = read_documents(self._store, [document for document, *_ in rows])
        members = []
        for key, digest, marked in rows:
            document = blocks.documents.get(key)
            if not document or document.digest != digest:  # it changed a moment ago
                continue
            for chain, marks in marked:
                place = self.table.place(Spelling.of(chain))
                if (block := place.block) in keys:
                    voted = place.applied(remade(document, chain, place.type, chain.mentions))
                    dismissed = self._placer.with_dismissal(chain, marks)
                    members.append(Member.of(Summary(document, voted), block, "link", dismissed))
        return members

    def _leftovers(self, blocks: Blocks) -> list[Member]:
        """What only `resolve` found leaves the list of entities, but its ids still lead to it."""
        asked = list(blocks.read(member for member in blocks.members if member.origin != "link"))
        documents = {member.document for member in asked}
        taken = {
            key: [span for chain, _ in marked for span in chain.mentions]
            for key, _, marked in extracted(self._store, {"key": documents})
        }
        kept = [member for member in asked if not member.overlaps(taken.get(member.document, ()))]
        for member in kept:
            member.origin = "look"
        return kept

    def _on_free_spans(self, members: list[Member], due: set[str]) -> list[Member]:
        """When only some types are linked, the others keep the mentions that they hold."""
        held: defaultdict[tuple[str, str], list[Span]] = defaultdict(list)
        for other in read_members(self._store, {"document": {m.document for m in members}}):
            if other.block not in due:
                held[other.document, other.digest] += other.chain.mentions
        return [m for m in members if not m.overlaps(held[m.document, m.digest])]

    def _mark_documents(self) -> None:
        """Record which versions were linked, so that `resolve` and `status` know what is new."""
        marks = self._store.scan("groups", {"origin": "document"})
        old = {row["key"]: row["digest"] for row in marks}
        new = {f"document {key}": row["digest"] for key, row in self.documents.items()}
        self._store.delete("groups", old.keys() - new.keys())
        changed = new.items() - old.items()
        self._store.put(
            "groups", ({"key": k, "origin": "document", "digest": d} for k, d in changed)
        )
