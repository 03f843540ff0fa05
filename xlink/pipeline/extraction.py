"""The first stage of `link`: each version of a document is read for its chains, once."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial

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
from xlink.pipeline.workers import each_share
from xlink.stores.documents import read_documents
from xlink.stores.protocol import Row, Store, Where
from xlink.stores.schema import fingerprint, to_json

_LITTLE = 600_000  # characters; fewer are read sooner than processes could be started

Share = tuple[dict[str, list[Mention]], Placer]  # documents, with their concepts' mentions
Judged = dict[str, list[int]]  # documents, with the numbers of the judgements on them


def extract(project: Project, taggers: Choice, spotted: Iterable[Mention], placer: Placer) -> None:
    """Bring the extractions up to date with the taggers' output, concepts and judgements."""
    store, layer = project.store, NAMES.name_with(taggers)
    spots = defaultdict(list)
    for mention in sorted(spotted, key=lambda m: (m.start, m.type)):
        spots[mention.document].append(mention)

    def version(row: Row) -> str:
        return _version(layer, row["digest"], spots.get(row["key"], []), placer.numbers(row["key"]))

    def share(keys: list[str]) -> Share:
        return {key: spots.get(key, []) for key in keys}, placer.about(keys)

    done = {row["key"]: row["version"] for row in store.scan("extractions", fields=["version"])}
    rows = store.scan("documents", fields=["digest"])
    due = sorted(row["key"] for row in rows if done.pop(row["key"], "") != version(row))
    store.delete("extractions", done)
    each_share(project, partial(_extract_share, taggers), due, "Reading names", _LITTLE, share)


def _extract_share(taggers: Choice, project: Project, share: Share) -> None:
    (spots, placer), store, layer = share, project.store, NAMES.name_with(taggers)
    documents, rows = read_documents(store, spots), []
    for key, payload in annotations(store, taggers, NAMES, documents):
        document = documents[key]
        chains = reading.read_chains(document, Recognised.decode(payload), spots[key])
        version = _version(layer, document.digest, spots[key], numbers := placer.numbers(key))
        row = _row(document, placer.place(document, chains, pin=True))
        rows.append(row | {"version": version, "judged": numbers})
    store.put("extractions", rows)


def _version(layer: str, digest: str, spots: list[Mention], judgements: list[int]) -> str:
    taught = [(mention.start, mention.end, mention.type) for mention in spots]
    return fingerprint([layer, reading.VERSION, digest, taught, judgements])


def spellings(row: Row) -> Iterator[tuple[Spelling, int, list[int]]]:
    """Of each chain in an extraction: its spelling, a hash of it, and the judgements on it."""
    for name, type, sound, short_forms, addresses, content, numbers in row["names"]:
        spelling = Spelling(name, type, sound, tuple(short_forms), tuple(addresses))
        yield spelling, int(content, 16), numbers


class OutdatedError(Exception):
    """Another `link`, which has read the log at another time, has written this extraction."""


def is_current(row: Row, judged: Judged) -> bool:
    return bool(row["judged"] == judged.get(row["key"], []))


def extracted(
    store: Store, where: Where, judged: Judged
) -> Iterator[tuple[str, str, list[Marked]]]:
    """Each document's id, digest and chains; when chosen by `spellings`, only their chains."""
    keys = where.get("spellings")
    for row in store.scan("extractions", where, ["digest", "judged", "chains"]):
        if not is_current(row, judged):
            raise OutdatedError
        lines = (line.partition("\t") for line in row["chains"].split("\n") if line)
        wanted = (rest for key, _, rest in lines if not isinstance(keys, set) or key in keys)
        marked = [
            (Chain.from_json(chain), [Mark(*mark) for mark in marks])
            for chain, marks in map(json.loads, wanted)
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
        # A line each, so that a batch decodes only its own.
        "chains": "\n".join(
            f"{entry_key(c['name'], c['type'])}\t{to_json([c, m])}" for c, m in written
        ),
    }
