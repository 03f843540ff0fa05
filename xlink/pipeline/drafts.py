"""A batch of blocks is linked into a draft, without the lock; `link` then commits all the drafts.

A draft is named after everything that went into it, so an interrupted run's are used again. It
holds only the linker's links, so a judgement that is made meanwhile does not outdate it.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import starmap
from typing import Any

from xlink.annotating.chaining.chains import Chain, remade
from xlink.batching import batched
from xlink.ledger.anchors import Texts
from xlink.ledger.blocks import Blocks
from xlink.ledger.members import Member, member_key, read_members
from xlink.ledger.profiles import Extent, described, extent, sample
from xlink.ledger.settling import settle
from xlink.linking.name_table import Place, Spelling, entry_key
from xlink.linking.profile import Profile
from xlink.linking.settings import Settings
from xlink.model.records import Span
from xlink.model.results import Quote
from xlink.pipeline.clustering import Clusterer
from xlink.pipeline.extraction import extracted
from xlink.pipeline.project import Project
from xlink.stores.protocol import Between, Store
from xlink.stores.schema import to_json

_PIECE = 200  # members or profiles in one row
_PIECES = 25  # rows that are written together


@dataclass(frozen=True)
class Batch:
    name: str
    bundles: list[list[str]]  # the keys of blocks that are to be settled together
    blocks: dict[str, tuple[str, str]]  # each one's type and signature
    places: dict[Spelling, Place]
    settings: Settings
    growing: list[str]  # the blocks that need not be linked whole, if they have only gained members
    only: frozenset[str] | None  # if only some types are being linked, the keys of all their blocks


def draft(project: Project, batch: Batch) -> None:
    """The row that counts the pieces is written last, and shows that the draft is finished."""
    store, count = project.store, 0
    for pieces in batched(batched(_drafted(project, batch), _PIECE), _PIECES):
        rows = (
            {"key": f"{batch.name} {number}", "draft": batch.name, "items": to_json(piece)}
            for number, piece in enumerate(pieces, count)
        )
        store.put("drafts", rows)
        count += len(pieces)
    store.put("drafts", [{"key": batch.name, "draft": batch.name, "of": count}])


def finished(store: Store) -> dict[str, int]:
    """The number of pieces in each finished draft."""
    return {row["key"]: row["of"] for row in store.scan("drafts", {"of": Between(0)}, ["of"])}


def as_drafted(store: Store, batch: Batch, pieces: int) -> Blocks:
    """The batch's blocks, with the draft's members in place of the stored ones."""
    blocks, marks = Blocks(store, batch.blocks), set()
    drafted: defaultdict[str, dict[str, Member]] = defaultdict(dict)
    for row in store.scan("drafts", {"key": [f"{batch.name} {n}" for n in range(pieces)]}):
        for kind, item in json.loads(row["items"]):
            if kind == "member":
                drafted[item["block"]][item["key"]] = Member.from_row(item)
            elif kind == "profile":
                keys, name, label, aliases, terms, quotes = item
                of = Extent(name, tuple(aliases), tuple((key, None) for key in keys))
                blocks.profiles[of] = Profile(
                    name, label, aliases, terms, [*starmap(Quote, quotes)]
                )
            else:
                marks.add((kind, item))
    for key, (type, signature) in batch.blocks.items():
        is_grown = ("grown", key) in marks
        members = ({m.key: m for m in blocks.found(key)} if is_grown else {}) | drafted[key]
        signature = "" if ("incomplete", key) in marks else signature
        blocks.put(key, list(members.values()), type, batch.settings, signature, is_grown)
    return blocks


def discard(store: Store) -> None:
    store.delete("drafts", [row["key"] for row in store.scan("drafts", fields=[])])


def _drafted(project: Project, batch: Batch) -> Iterator[tuple[str, Any]]:
    """Of a block that has only grown, the draft holds just the members that changed."""
    store, texts = project.store, Texts(project.store)
    stored = [member.unjudged() for member in read_members(store, {"block": batch.growing})]
    found = _members(store, batch, {member.key: member for member in stored}, texts)
    members = found if batch.only is None else _on_free_spans(store, found, batch.only)
    yield from (("incomplete", key) for key in {m.block for m in set(found).difference(members)})
    now, before = _by_block(members), _by_block(stored)
    with Clusterer(project) as clusterer:
        for key in batch.blocks:
            own, linked = now[key], before[key] if {*before[key]} <= {*now[key]} else []
            changed = clusterer.cluster(key, own, texts, batch.settings, linked)
            yield from [("grown", key)] if linked else _profiles(own, texts)
            yield from (("member", m.row()) for m in own if not linked or m in changed)


def _profiles(members: list[Member], texts: Texts) -> Iterator[tuple[str, Any]]:
    for entities in batched(settle(members), _PIECE):
        texts.trim()
        texts.fetch(member.document for entity in entities for member in sample(entity))
        for entity in entities:
            profile = described(entity, of := extent(entity), texts)
            fields = profile.name, profile.label, profile.aliases, profile.terms
            quotes = [(q.document, q.text, q.page, q.ocr) for q in profile.quotes]
            yield "profile", ([key for key, _ in of.read], *fields, quotes)


def _by_block(members: list[Member]) -> defaultdict[str, list[Member]]:
    found = defaultdict(list)
    for member in sorted(members, key=lambda member: member.order):
        found[member.block].append(member)
    return found


def _members(store: Store, batch: Batch, stored: dict[str, Member], texts: Texts) -> list[Member]:
    """A stored member that is still as it was is used again, so its document is not read."""
    members = []
    for rows in batched(extracted(store, {entry_key(s.name, s.type) for s in batch.places}), 500):
        due = []
        for key, digest, chain in ((key, digest, c) for key, digest, own in rows for c in own):
            if place := batch.places.get(Spelling.of(chain)):
                old = stored.get(member_key(place.block, key, digest, chain))
                if old and _is_unchanged(old.chain, chain, place):
                    members.append(old)
                else:
                    due.append((key, digest, chain, place))
        texts.trim()
        texts.fetch(key for key, *_ in due)
        for key, digest, chain, place in due:
            # It may have changed a moment ago.
            if (document := texts.documents.get(key)) and document.digest == digest:
                voted = place.applied(remade(document, chain, place.type, chain.mentions))
                members.append(Member.of(document, voted, place.block))
    return members


def _is_unchanged(old: Chain, read: Chain, place: Place) -> bool:
    if place.type == read.type:
        return old == place.applied(read)
    return (old.type, old.sound, old.mentions) == (place.type, place.sound, read.mentions)


def _on_free_spans(store: Store, members: list[Member], due: frozenset[str]) -> list[Member]:
    """When only some types are linked, the others keep the mentions that they hold."""
    held: defaultdict[tuple[str, str], list[Span]] = defaultdict(list)
    for other in read_members(store, {"document": {member.document for member in members}}):
        if other.block not in due and not other.made_by:
            held[other.document, other.digest] += other.unjudged().chain.mentions
    return [m for m in members if not m.overlaps(held[m.document, m.digest])]
