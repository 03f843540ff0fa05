"""The working state of one correction: load what it points at, then apply and log it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from xlink.annotating.seeking.query import name_key
from xlink.ledger.anchors import Anchor
from xlink.ledger.blocks import Blocks, blocks_named
from xlink.ledger.identity import Wishes
from xlink.ledger.log import Entry
from xlink.ledger.members import Member, read_members
from xlink.ledger.settling import proposals
from xlink.linking.partition import UnionFind
from xlink.model.results import Judgement
from xlink.pipeline.project import Project
from xlink.stores.protocol import Row

_SAMPLE = 50  # members by which an entity is recognised later


class Case:
    """The blocks that one correction touches. Hold the store's lock while you use it."""

    def __init__(self, project: Project, blocks: Iterable[str]) -> None:
        self._store, self._user = project.store, project.user
        self.blocks = Blocks(project.store, blocks)
        self.blocks.place()
        self.placed = self.blocks.placed
        self._by_key = {member.key: member for member in self.blocks.members}

    def own(self, members: Iterable[Member]) -> list[Member]:
        """This case's own copies of the members, with the judgements applied."""
        return [self._by_key.get(member.key, member) for member in members]

    def members(self, entity: Row) -> list[Member]:
        return [member for member in self.blocks.members if member.entity == entity["key"]]

    def parts(self, entity: Row) -> list[list[Member]]:
        """The entity's members, grouped by the linker's links alone; the largest group first."""
        linked: UnionFind[Member] = UnionFind()
        for one, other, _ in proposals(self.blocks.members):
            if one.entity == other.entity:
                linked.union(one, other)
        return sorted(linked.groups(self.members(entity)), key=len, reverse=True)

    def core(self, entity: Row, given_id: str) -> list[Member]:
        """The part that had this id before any merge. Anchor there, in case the merge is undone."""
        parts, wanted = self.parts(entity), given_id.strip().lower()
        for one in self.placed:
            for anchors, members in zip(one.entry.sides, one.sides, strict=False):
                if one.entry.kind in ("same", "merge") and anchors[0].entity == wanted:
                    bearing = set(members)
                    if core := [m for part in parts if bearing.intersection(part) for m in part]:
                        return core
        return min(parts, key=lambda part: bool(part[0].made_by))

    def cut_off_by(self, members: Sequence[Member]) -> list[int]:
        """The judgements that split these members off an entity which kept its id."""
        own, found = set(members), []
        for one in self.placed:
            if one.entry.kind == "split":
                leaving, parts = set(one.sides[0]), map(set, one.sides[1:])
                is_cut = any(own & leaving & part and part - leaving for part in parts)
            else:
                is_cut = one.entry.kind == "different" and not own.isdisjoint(one.members)
            former_ids = {anchor.entity for anchor in one.entry.anchors} if is_cut else ()
            if len(former_ids) == 1 and members[0].entity not in former_ids:
                found.append(one.entry.number)
        return found

    def of_entity(self, *sides: Sequence[Member]) -> list[list[Anchor]]:
        """Anchors for a label or type. They lapse if the split that made the entity is undone."""
        splits = (max(self.cut_off_by(side), default=0) for side in sides)
        return [
            [anchor._replace(made_by=max(anchor.made_by, split)) for anchor in anchors]
            for split, anchors in zip(splits, self.anchors(*map(sample, sides)), strict=True)
        ]

    def anchors(self, *sides: Iterable[Member]) -> list[list[Anchor]]:
        return [self.blocks.texts.anchors(side) for side in sides]

    def generalise(self, entry: Entry, named: Iterable[Member], inside: Iterable[Member]) -> None:
        """Extend the judgement to later documents, for spellings that no other entity has."""
        keys, own = {name_key(m.chain.name) for m in named}, {member.key for member in inside}
        members = read_members(self._store, {"block": blocks_named(self._store, keys)})
        alike = [(key, m) for m in members if (key := name_key(m.chain.name)) in keys]
        entry.names = sorted(keys - {key for key, m in alike if m.listed and m.key not in own})
        seen = (m for key, m in alike if key in entry.names and (m.listed or m.rejected))
        entry.spared = sorted({member.document for member in seen})

    def record(self, entries: Sequence[Entry], wishes: Wishes | None = None) -> Judgement:
        """Log the judgements and apply them, all at once. Returns the last."""
        blocks, first = self.blocks, self._store.count("judgements") + 1
        for number, entry in enumerate(entries, first):
            entry.number, entry.time, entry.by = number, now(), self._user
            entry.together = list(range(first, first + len(entries))) if entries[1:] else []
        blocks.apply(entries)
        blocks.settle(wishes)
        extents = [_extents(blocks.before), _extents(blocks.members)]
        changed = sorted({key for key, _ in extents[0].items() ^ extents[1].items()})
        for one in (one for one in blocks.placed if one.entry in entries):
            one.entry.ids = changed
            about = () if one.entry.kind == "dismiss" else one.members
            one.entry.entities |= {m.entity: m.label or "" for m in about if m.entity}
        with self._store.transaction():
            blocks.commit()
            self._store.put("judgements", [entry.row() for entry in entries])
        return entries[-1].judgement()


def blocks_of(entities: Iterable[Row]) -> set[str]:
    return {block for row in entities for block in (row["block"], *row.get("blocks", ()))}


def sample(members: Sequence[Member]) -> list[Member]:
    return list(members[:: -(-len(members) // _SAMPLE) or 1])


def named(entities: Iterable[Row]) -> str:
    return ", ".join(f"{row['label']} ({row['key']})" for row in entities)


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _extents(members: Iterable[Member]) -> dict[str, frozenset[str]]:
    keys = defaultdict(set)
    for member in members:
        keys[member.entity or ""].add(member.key)
    return {entity: frozenset(own) for entity, own in keys.items() if entity}
