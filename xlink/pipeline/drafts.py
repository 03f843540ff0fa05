"""A batch of blocks is linked into a draft, without the lock; `link` then commits all the drafts.

A draft is named after everything that went into it, so an interrupted run's are used again. It
holds only the linker's links, so a judgement that is made meanwhile does not outdate it.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import astuple, dataclass
from typing import Any

from xlink.annotating.chaining.chains import remade
from xlink.batching import batched
from xlink.ledger.blocks import Blocks, extent
from xlink.ledger.members import Member, read_members, summaries
from xlink.ledger.settling import settle
from xlink.linking.name_table import Place, Spelling, entry_key
from xlink.linking.profile import Profile, profile
from xlink.linking.settings import Settings
from xlink.model.records import Document, Span
from xlink.model.results import Quote
from xlink.pipeline.clustering import Clusterer
from xlink.pipeline.extraction import extracted
from xlink.pipeline.project import Project
from xlink.stores.documents import read_documents
from xlink.stores.protocol import Store
from xlink.stores.schema import to_json

_PIECE = 200  # members or profiles in one row


@dataclass(frozen=True)
class Batch:
    name: str
    bundles: list[list[str]]  # the keys of blocks that are to be settled together
    blocks: dict[str, tuple[str, str]]  # each one's type and signature
    places: dict[Spelling, Place]
    settings: Settings
    only: frozenset[str] | None  # if only some types are being linked, the keys of all their blocks


def draft(project: Project, batch: Batch) -> None:
    pieces = list(batched(_drafted(project, batch), _PIECE)) or [[]]
    rows = (
        {"key": f"{batch.name} {n}", "draft": batch.name, "of": len(pieces), "items": to_json(p)}
        for n, p in enumerate(pieces)
    )
    project.store.put("drafts", rows)


def finished(store: Store) -> set[str]:
    pieces = defaultdict(list)
    for row in store.scan("drafts", fields=["draft", "of"]):
        pieces[row["draft"]].append(row["of"])
    return {name for name, counts in pieces.items() if set(counts) == {len(counts)}}


def as_drafted(store: Store, batch: Batch) -> Blocks:
    """The batch's blocks, with the draft's members in place of the stored ones."""
    items = defaultdict(list)
    for row in store.scan("drafts", {"draft": batch.name}, ["items"]):
        for kind, item in json.loads(row["items"]):
            items[kind].append(item)
    members = {row["key"]: Member.from_row(row) for row in items["member"]}
    blocks, by_block = Blocks(store, batch.blocks), defaultdict(list)
    for member in members.values():
        by_block[member.block].append(member)
    for key, (type, signature) in batch.blocks.items():
        is_whole = key not in items["incomplete"]
        blocks.put(key, by_block[key], type, batch.settings, signature if is_whole else "")
    for keys, (name, label, aliases, terms, quotes) in items["profile"]:
        described = Profile(name, label, aliases, terms, [Quote(*quote) for quote in quotes])
        blocks.profiles[extent(members[key] for key in keys)] = described
    return blocks


def discard(store: Store) -> None:
    store.delete("drafts", [row["key"] for row in store.scan("drafts", fields=[])])


def _drafted(project: Project, batch: Batch) -> Iterator[tuple[str, Any]]:
    found, documents = _members(project.store, batch)
    members = found if batch.only is None else _on_free_spans(project.store, found, batch.only)
    yield from (("incomplete", key) for key in {m.block for m in set(found).difference(members)})
    by_block = defaultdict(list)
    for member in sorted(members, key=lambda member: member.order):
        by_block[member.block].append(member)
    with Clusterer(project) as clusterer:
        for own in by_block.values():
            clusterer.cluster(read := summaries(own, documents), batch.settings)
            for entity in settle(own):
                described = astuple(profile([read[member] for member in entity]))
                yield "profile", ([member.key for member in entity], described)
            yield from (("member", member.row()) for member in own)


def _members(store: Store, batch: Batch) -> tuple[list[Member], dict[str, Document]]:
    rows = list(extracted(store, {entry_key(s.name, s.type) for s in batch.places}))
    documents, members = read_documents(store, [key for key, _, _ in rows]), []
    for key, digest, chains in rows:
        document = documents.get(key)
        if not document or document.digest != digest:  # it changed a moment ago
            continue
        for chain in chains:
            if place := batch.places.get(Spelling.of(chain)):
                voted = place.applied(remade(document, chain, place.type, chain.mentions))
                members.append(Member.of(document, voted, place.block))
    return members, documents


def _on_free_spans(store: Store, members: list[Member], due: frozenset[str]) -> list[Member]:
    """When only some types are linked, the others keep the mentions that they hold."""
    held: defaultdict[tuple[str, str], list[Span]] = defaultdict(list)
    for other in read_members(store, {"document": {member.document for member in members}}):
        if other.block not in due and not other.made_by:
            held[other.document, other.digest] += other.unjudged().chain.mentions
    return [m for m in members if not m.overlaps(held[m.document, m.digest])]
