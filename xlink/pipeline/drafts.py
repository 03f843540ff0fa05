"""A batch of blocks is linked into a draft, without the lock; `link` then commits all the drafts.

A draft is named after everything that went into it, so an interrupted run's are used again.
"""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass

from xlink.batching import batched
from xlink.extract.chains import Summary, remade
from xlink.ledger.members import Member, read_members
from xlink.ledger.placing import Dismissals
from xlink.linking.name_table import Place, Spelling, entry_key
from xlink.linking.settings import Settings
from xlink.model.records import Span
from xlink.pipeline.blocks import Blocks, write
from xlink.pipeline.clustering import Clusterer
from xlink.pipeline.extraction import Judged, OutdatedError, extracted
from xlink.pipeline.project import Project
from xlink.stores.documents import read_documents
from xlink.stores.protocol import Store
from xlink.stores.schema import fingerprint, to_json

_PIECE = 200  # changes in one row


@dataclass(frozen=True)
class Batch:
    name: str
    blocks: dict[str, tuple[str | None, str]]  # each one's type, and a hash of its chains
    revisions: dict[str, str | None]  # of those that are stored
    places: dict[Spelling, Place]
    settings: Settings
    dismissals: Dismissals
    judged: Judged
    only: frozenset[str] | None  # where just some types are linked, all the blocks that are


def signature(content: str, settings: Settings, stray_versions: Iterable[object]) -> str:
    """It covers the documents of provisional members too, whose mentions others may take."""
    return fingerprint([content, asdict(settings), list(stray_versions)])


def draft(project: Project, batch: Batch) -> None:
    store, settings = project.store, batch.settings
    with store.snapshot():
        blocks = Blocks(store, batch.blocks)
    if {key: row.get("revision") for key, row in blocks.rows.items()} != batch.revisions:
        return  # somebody has changed them since; the batch is planned again
    try:
        found, leftovers = _members(store, blocks, batch), _leftovers(store, blocks, batch.judged)
    except OutdatedError:
        return
    members = found if batch.only is None else _on_free_spans(store, found, batch.only)
    blocks.members = members + leftovers
    by_block = blocks.by_block()
    strayed = {member.document for member in blocks.members if not member.firm}
    versions = store.get("extractions", strayed, ["version"])
    with Clusterer(project) as clusterer:
        for key, (type, content) in batch.blocks.items():
            strays = sorted({member.document for member in by_block[key] if not member.firm})
            signed = signature(
                content, settings, (versions.get(d, {}).get("version") for d in strays)
            )
            row = blocks.open(key, settings)
            row.update(type=type, settings=asdict(settings), asked={}, strays=strays)
            row["signature"] = signed if len(members) == len(found) else ""
            clusterer.cluster(blocks.read(by_block[key]), settings)
    blocks.settle(reread=True)
    pieces = list(batched(blocks.changes(), _PIECE)) or [[]]
    store.put(
        "drafts",
        (
            {
                "key": f"{batch.name} {n}",
                "draft": batch.name,
                "of": len(pieces),
                "changes": to_json(p),
            }
            for n, p in enumerate(pieces)
        ),
    )


def finished(store: Store) -> set[str]:
    pieces = defaultdict(list)
    for row in store.scan("drafts", fields=["draft", "of"]):
        pieces[row["draft"]].append(row["of"])
    return {name for name, counts in pieces.items() if set(counts) == {len(counts)}}


def commit(store: Store, name: str) -> None:
    rows = store.scan("drafts", {"draft": name}, ["changes"])
    write(store, (change for row in rows for change in json.loads(row["changes"])))


def discard(store: Store) -> None:
    store.delete("drafts", [row["key"] for row in store.scan("drafts", fields=[])])


def _members(store: Store, blocks: Blocks, batch: Batch) -> list[Member]:
    keys = {entry_key(spelling.name, spelling.type) for spelling in batch.places}
    rows = list(extracted(store, {"spellings": keys}, batch.judged))
    blocks.documents = read_documents(store, [document for document, *_ in rows])
    members = []
    for key, digest, marked in rows:
        document = blocks.documents.get(key)
        if not document or document.digest != digest:  # it changed a moment ago
            continue
        for chain, marks in marked:
            if place := batch.places.get(Spelling.of(chain)):
                voted = place.applied(remade(document, chain, place.type, chain.mentions))
                judged = batch.dismissals.added(chain, marks)
                members.append(Member.of(Summary(document, voted), place.block, "link", judged))
    return members


def _leftovers(store: Store, blocks: Blocks, judged: Judged) -> list[Member]:
    """What only `resolve` found leaves the list of entities, but its ids still lead to it."""
    asked = list(blocks.read(member for member in blocks.members if member.origin != "link"))
    taken = {
        key: [span for chain, _ in marked for span in chain.mentions]
        for key, _, marked in extracted(store, {"key": {m.document for m in asked}}, judged)
    }
    kept = [member for member in asked if not member.overlaps(taken.get(member.document, ()))]
    for member in kept:
        member.origin = "look"
    return kept


def _on_free_spans(store: Store, members: list[Member], due: frozenset[str]) -> list[Member]:
    """When only some types are linked, the others keep the mentions that they hold."""
    held: defaultdict[tuple[str, str], list[Span]] = defaultdict(list)
    for other in read_members(store, {"document": {member.document for member in members}}):
        if other.block not in due:
            held[other.document, other.digest] += other.chain.mentions
    return [m for m in members if not m.overlaps(held[m.document, m.digest])]
