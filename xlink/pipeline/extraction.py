"""The first stage of `link`: each version of a document is read for its chains, once."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator

from xlink.batching import batched
from xlink.extract import document as reading
from xlink.extract.chains import Chain
from xlink.extract.recognition import Recognised
from xlink.extract.taggers import Choice
from xlink.ledger.members import Mark
from xlink.ledger.placing import Marked, Placer
from xlink.linking.name_table import Spelling, entry_key
from xlink.model.records import Document, Mention
from xlink.pipeline.project import Project
from xlink.pipeline.tagging import NAMES, annotations
from xlink.stores.documents import read_documents
from xlink.stores.protocol import Row, Store, Where
from xlink.stores.schema import fingerprint, to_json

_BATCH = 200


def extract(project: Project, taggers: Choice, spotted: Iterable[Mention], placer: Placer) -> None:
    """Bring the extractions up to date with the tagger's output, concepts and judgements."""
    store = project.store
    spots = defaultdict(list)
    for mention in sorted(spotted, key=lambda m: (m.start, m.type)):
        spots[mention.document].append(mention)
    reader = [NAMES.name_with(taggers), reading.VERSION]

    def version(key: str, digest: str) -> str:
        taught = [(m.start, m.end, m.type) for m in spots.get(key, ())]
        return fingerprint([reader, digest, taught, placer.numbers(key)])

    done = {row["key"]: row["version"] for row in store.scan("extractions", fields=["version"])}
    rows = store.scan("documents", fields=["digest"])
    due = sorted(r["key"] for r in rows if done.pop(r["key"], "") != version(r["key"], r["digest"]))
    store.delete("extractions", done)
    for keys in batched(project.reporter.track(due, "Reading names"), _BATCH):
        documents = read_documents(store, keys)
        found = []
        for key, payload in annotations(store, taggers, NAMES, documents):
            document = documents[key]
            chains = reading.read_chains(document, Recognised.decode(payload), spots.get(key, ()))
            marked = placer.place(document, chains, pin=True)
            found.append(_row(document, marked) | {"version": version(key, document.digest)})
        store.put("extractions", found)


def spellings(row: Row) -> Iterator[tuple[Spelling, int, list[int]]]:
    """Of each chain in an extraction: its spelling, a hash of it, and the judgements on it."""
    for name, type, sound, short_forms, addresses, content, numbers in row["names"]:
        spelling = Spelling(name, type, sound, tuple(short_forms), tuple(addresses))
        yield spelling, int(content, 16), numbers


def extracted(store: Store, where: Where) -> Iterator[tuple[str, str, list[Marked]]]:
    """Each document's id, digest and chains; when chosen by `spellings`, only their chains."""
    keys = where.get("spellings")
    for row in store.scan("extractions", where, ["digest", "chains"]):
        marked = [
            (Chain.from_json(chain), [Mark(*mark) for mark in marks])
            for chain, marks in json.loads(row["chains"])
            if not isinstance(keys, set) or entry_key(chain["name"], chain["type"]) in keys
        ]
        yield row["key"], row["digest"], marked


def _row(document: Document, marked: list[Marked]) -> Row:
    written = [(chain.to_json(), marks) for chain, marks in marked]
    contents = (fingerprint([document.id, document.digest, chain]) for chain, _ in written)
    return {
        "key": document.id,
        "digest": document.digest,
        "spellings": sorted({entry_key(chain.name, chain.type) for chain, _ in marked}),
        "names": [
            [*Spelling.of(c), content, [mark.number for mark in marks]]
            for (c, marks), content in zip(marked, contents, strict=True)
        ],
        "chains": to_json(written),
    }
