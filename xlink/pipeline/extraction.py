"""The first stage of `link`: each version of a document is read for its chains, once."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from xlink.annotating.chaining.chains import Chain
from xlink.annotating.document import read_chains
from xlink.annotating.seeking.typed import TypedName, with_typed
from xlink.annotating.tagging.recognition import Recognised
from xlink.annotating.tagging.taggers import Choice
from xlink.linking.name_table import Spelling, entry_key
from xlink.model.records import Document, Mention
from xlink.pipeline.project import Project
from xlink.pipeline.tagging import NAMES, annotations
from xlink.pipeline.workers import each_share
from xlink.stores.documents import read_documents
from xlink.stores.protocol import Row, Store
from xlink.stores.schema import fingerprint, to_json
from xlink.versions import version_of

_LITTLE = 600_000  # less text than this, in characters, is not worth starting processes


class _Sources(NamedTuple):
    """What a document has besides the taggers' names."""

    spotted: list[Mention]
    typed: list[TypedName]


def extract(
    project: Project, taggers: Choice, spotted: Iterable[Mention], typed: Iterable[TypedName]
) -> None:
    """Bring the extractions up to date with the taggers' output, concepts and typed names."""
    store, layer = project.store, NAMES.name_with(taggers)
    sources: defaultdict[str, _Sources] = defaultdict(lambda: _Sources([], []))
    for mention in sorted(spotted, key=lambda m: (m.start, m.type)):
        sources[mention.document].spotted.append(mention)
    for name in typed:
        for key in store.find(*name.search()):
            sources[key].typed.append(name)

    def version(row: Row) -> str:
        return _version(layer, row["digest"], sources.get(row["key"], _Sources([], [])))

    def share(keys: list[str]) -> dict[str, _Sources]:
        return {key: sources[key] for key in keys}

    done = {row["key"]: row["version"] for row in store.scan("extractions", fields=["version"])}
    rows = store.scan("documents", fields=["digest"])
    due = sorted(row["key"] for row in rows if done.pop(row["key"], "") != version(row))
    store.delete("extractions", done)
    each_share(project, partial(_extract_share, taggers), due, "Reading names", _LITTLE, share)


def spellings(row: Row) -> Iterator[tuple[Spelling, int]]:
    """Of each chain in an extraction: its spelling, and a hash of all of it."""
    for content, name, type, sound, short_forms, addresses, *typed in row["names"]:
        spelling = Spelling(name, type, sound, tuple(short_forms), tuple(addresses), *typed)
        yield spelling, int(content, 16)


def extracted(store: Store, keys: Collection[str]) -> Iterator[tuple[str, str, list[Chain]]]:
    """The id, digest and chains of each document that has chains with these `entry_key`s."""
    for row in store.scan("extractions", {"spellings": keys}, ["digest", "chains"]):
        lines = (line.partition("\t") for line in row["chains"].split("\n") if line)
        chains = [Chain.from_json(json.loads(rest)) for key, _, rest in lines if key in keys]
        yield row["key"], row["digest"], chains


def _extract_share(taggers: Choice, project: Project, share: dict[str, _Sources]) -> None:
    store, layer = project.store, NAMES.name_with(taggers)
    documents, rows = read_documents(store, share), []
    for key, payload in annotations(store, taggers, NAMES, documents):
        document, (spotted, typed) = documents[key], share[key]
        chains = read_chains(document, Recognised.decode(payload), spotted)
        if read := [(name, chain) for name in typed for chain in name.chains(document)]:
            chains = with_typed(document, chains, read)
        version = _version(layer, document.digest, share[key])
        rows.append(_row(document, chains) | {"version": version})
    store.put("extractions", rows)


def _version(layer: str, digest: str, sources: _Sources) -> str:
    taught = [(mention.start, mention.end, mention.type) for mention in sources.spotted]
    code = version_of("annotating.document", "annotating.seeking.typed", "linking.name_table")
    return fingerprint([layer, code, digest, taught, repr(sources.typed)])


def _row(document: Document, chains: list[Chain]) -> Row:
    keys = [entry_key(chain.name, chain.type) for chain in chains]
    written = [to_json(chain.to_json()) for chain in chains]
    contents = (fingerprint([document.id, document.digest, chain]) for chain in written)
    return {
        "key": document.id,
        "digest": document.digest,
        "spellings": sorted(set(keys)),
        "names": [[c, *Spelling.of(chain)] for c, chain in zip(contents, chains, strict=True)],
        # One line for each entry, so that a batch can decode only those that it needs.
        "chains": "\n".join(map("\t".join, zip(keys, written, strict=True))),
    }
