"""Every name in the corpus: which groups there are, which have changed, and their summaries."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from hashlib import sha256

from xlink.errors import InputError
from xlink.extract import spacy_models
from xlink.extract.chains import ORG, PERSON, PLACE, Summary, person_chains, thing_chain
from xlink.extract.local_names import LocalName, local_names
from xlink.extract.recognition import NAMES, Recognised
from xlink.extract.sentences import Sentences, squeeze
from xlink.ledger.judgements import Anchor, Anchored, Log
from xlink.ledger.settings import Settings
from xlink.ledger.stored_groups import Job, judged_members
from xlink.ledger.writer import Writer
from xlink.linking.name_table import NameTable, entry_key
from xlink.linking.partition import UnionFind
from xlink.model.records import Document, Mention
from xlink.names.people import parse_person
from xlink.names.things import thing_words
from xlink.pipeline.tagging import annotations
from xlink.progress import Reporter
from xlink.stores.documents import read_documents
from xlink.stores.protocol import Row, Store

_CHUNK = 20_000  # pairs of group and document that are held in memory at once
_ALIASES = {"LOCATION": PLACE, "LOC": PLACE, "GPE": PLACE, "ORGANISATION": ORG, "ORGANIZATION": ORG}


class Census:
    def __init__(
        self,
        store: Store,
        model: str,
        spotted: Iterable[Mention],
        settings: Settings,
        reporter: Reporter,
    ) -> None:
        self._store, self._model, self._settings, self._reporter = store, model, settings, reporter
        self._log = Log.read(store)
        self._spotted: defaultdict[str, list[Mention]] = defaultdict(list)
        for mention in sorted(spotted, key=lambda m: (m.start, m.type)):
            if thing_words(mention.text):
                self._spotted[mention.document].append(mention)
        self._old = {row["key"]: row for row in store.scan("groups", {"origin": ["link", "asked"]})}
        present = {row["key"]: row["digest"] for row in store.scan("documents", fields=["digest"])}
        self.digests: dict[str, str] = {}
        self.table = NameTable()
        for document, found in reporter.track(self._recognised(), "Listing names", len(present)):
            if document in present:
                self.digests[document] = present[document]
                self.table.add(document, found.names, found.pairs)
        self.table.close(n for g in self._old.values() if g["type"] == PERSON for n in g["asked"])

    @staticmethod
    def checked_types(store: Store, types: Iterable[str]) -> set[str]:
        wanted = {_ALIASES.get(type.upper(), type.upper()) for type in types}
        concepts = sorted(row["key"].upper() for row in store.scan("concepts", fields=[]))
        known = list(dict.fromkeys([PERSON, ORG, PLACE, *concepts]))
        if unknown := wanted - {*known}:
            raise InputError(f"There is no type {min(unknown)}. Choose from {', '.join(known)}.")
        return wanted

    def link(self, types: set[str], offline: bool) -> int:
        """Relink the groups that have changed, and return their number."""
        rows = self._group_rows()
        tied = self._tied_by_judgements()
        bundles = [
            bundle
            for bundle in self._bundles(rows, tied)
            if any(self._has_changed(key, rows) for key in bundle)
            and (
                not types
                or any((rows.get(key) or self._old[key])["type"] in types for key in bundle)
            )
        ]
        writer = Writer(self._store, self._log, offline, self._reporter)
        for chunk in self._reporter.track(list(self._chunks(bundles)), "Linking names"):
            keys = sorted(key for key in chunk if key in rows)
            summaries = self._summaries(keys)
            jobs = [
                Job(
                    self._settings,
                    {key: rows[key] for key in unit},
                    {key: summaries[key] for key in unit},
                )
                for unit in tied.groups(keys)
            ]
            writer.write(jobs, replaced=[key for key in chunk if key in self._old])
        if not types:
            self._mark_documents()
        return sum(key in rows for bundle in bundles for key in bundle)

    def _recognised(
        self, documents: Iterable[str] | None = None
    ) -> Iterator[tuple[str, Recognised]]:
        for document, payload in annotations(self._store, self._model, NAMES, documents):
            found = Recognised.decode(payload)
            if spotted := self._spotted.get(document):
                found = Recognised(
                    _with_concepts(found.names, spotted), found.sentences, found.pairs
                )
            yield document, found

    def _group_rows(self) -> dict[str, Row]:
        common = json.dumps([spacy_models.identity(self._model), NAMES.version])
        versions = {
            document: f"{document} {digest} {self._spotted.get(document, '')}"
            for document, digest in self.digests.items()
        }
        rows = {}
        for key, group in self.table.groups.items():
            names = sorted(group.names)
            content = [common, group.type, *names, *(versions[d] for d in sorted(group.documents))]
            asked = self._old.get(key, {}).get("asked", {}) if group.type == PERSON else {}
            rows[key] = {
                "key": key,
                "origin": "link",
                "type": group.type,
                "names": names,
                "asked": {name: search | {"seen": ""} for name, search in asked.items()},
                "signature": sha256("\n".join(content).encode()).hexdigest()[:32],
            }
        return rows

    def _has_changed(self, key: str, rows: dict[str, Row]) -> bool:
        old = self._old.get(key)
        if key not in rows:  # a name that only `resolve` knows stays as it is
            return old is not None and old["origin"] == "link"
        wanted = rows[key]["signature"], asdict(self._settings)
        return old is None or (old["signature"], old["settings"]) != wanted

    def _tied_by_judgements(self) -> UnionFind[str]:
        sames = [entry for entry in self._log.active if entry.kind == "same"]
        documents = {anchor.document for entry in sames for anchor in entry.anchors()}
        group_of = Anchored(
            (
                Anchor(document, local.spans[0][0], local.name, local.type),
                self.table.group_of(local.name, local.type),
            )
            for document, found in self._recognised(sorted(documents))
            for local in found.names
        )
        tied: UnionFind[str] = UnionFind()
        for entry in sames:
            keys = [
                group_of.locate(a) or self.table.group_of(a.name, a.type) for a in entry.anchors()
            ]
            keys = [key for key in keys if key in self.table.groups]
            for key in keys[1:]:
                tied.union(keys[0], key)
        return tied

    def _bundles(self, rows: dict[str, Row], tied: UnionFind[str]) -> list[list[str]]:
        """Groups, new and old, that share a name or a judgement, and so may pass ids around."""
        bundles: UnionFind[str] = UnionFind()
        for key in rows:
            bundles.union(tied.find(key), key)
        holder = {
            entry_key(name, row["type"]): key for key, row in rows.items() for name in row["names"]
        }
        for key, old in self._old.items():
            if old["signature"] != rows.get(key, {}).get("signature"):
                for name in old["names"]:
                    bundles.union(holder.get(entry_key(name, old["type"]), key), key)
        for keys in self._shared_entities():
            for key in keys[1:]:
                bundles.union(keys[0], key)
        return bundles.groups(sorted({*rows, *self._old}))

    def _shared_entities(self) -> Iterator[list[str]]:
        """Stored groups that a judgement tied, whether or not it still finds both."""
        group_of = judged_members(self._store, self._log, "group")
        for entry in self._log.active:
            if entry.kind == "same":
                yield [group for side in entry.located(group_of) for group in side]

    def _chunks(self, bundles: list[list[str]]) -> Iterator[list[str]]:
        chunk: list[str] = []
        size = 0
        for bundle in bundles:
            chunk += bundle
            size += sum(
                len(self.table.groups[k].documents) for k in bundle if k in self.table.groups
            )
            if size >= _CHUNK:
                yield chunk
                chunk, size = [], 0
        if chunk:
            yield chunk

    def _summaries(self, keys: list[str]) -> dict[str, list[Summary]]:
        groups_in: defaultdict[str, list[str]] = defaultdict(list)
        for key in keys:
            for document in self.table.groups[key].documents:
                groups_in[document].append(key)
        documents = read_documents(self._store, groups_in)
        summaries: dict[str, list[Summary]] = {key: [] for key in keys}
        for key, found in self._recognised(documents):
            if documents[key].digest == self.digests[key]:  # else it changed a moment ago
                for group, summary in self._read(documents[key], found, groups_in[key]):
                    summaries[group].append(summary)
        return summaries

    def _read(
        self, document: Document, found: Recognised, keys: list[str]
    ) -> Iterator[tuple[str, Summary]]:
        sentences = Sentences(document.text, found.sentences)
        homes = [self.table.group_of(local.name, local.type) for local in found.names]
        for key in keys:
            group = self.table.groups[key]
            own = [local for local, home in zip(found.names, homes, strict=True) if home == key]
            if group.type == PERSON:
                tagged = {end for local in own for _, end in local.spans}
                chains = person_chains(
                    document, set(map(parse_person, group.names)), sentences, tagged
                )
            else:
                others = [
                    s
                    for local in found.names
                    if local.type != PLACE and local not in own
                    for s in local.spans
                ]
                chains = [thing_chain(sentences, group.type, n.name, n.spans, others) for n in own]
            yield from ((key, Summary(document, chain)) for chain in chains)

    def _mark_documents(self) -> None:
        """Record which versions were linked, so that `resolve` and `status` know what is new."""
        old = {
            row["key"]: row["digest"] for row in self._store.scan("groups", {"origin": "document"})
        }
        new = {f"document {key}": digest for key, digest in self.digests.items()}
        self._store.delete("groups", old.keys() - new.keys())
        changed = new.items() - old.items()
        self._store.put(
            "groups", ({"key": k, "origin": "document", "digest": d} for k, d in changed)
        )


def _with_concepts(names: list[LocalName], spotted: list[Mention]) -> list[LocalName]:
    """What the user taught outranks the tagger, where the two overlap."""
    kept = []
    for local in names:
        spans = [
            (a, b) for a, b in local.spans if not any(a < m.end and m.start < b for m in spotted)
        ]
        if spans:
            kept.append(local._replace(spans=spans))
    by_type: defaultdict[str, list[Mention]] = defaultdict(list)
    for mention in spotted:
        by_type[mention.type].append(mention)
    for type, mentions in by_type.items():
        kept += local_names(
            (squeeze(m.text), _ALIASES.get(type, type), (m.start, m.end)) for m in mentions
        )
    return kept
