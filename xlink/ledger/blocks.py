"""The last stage of `link`, `resolve` and a correction: apply the judgements, give ids, commit.

A block is the members whose names could be one entity's, with the links that the linker proposes
among them. Blocks that share a judgement are settled together.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from xlink.annotating.seeking.query import name_key
from xlink.ledger import stages
from xlink.ledger.anchors import Anchor, Texts
from xlink.ledger.entities import entity_rows, stored_profile, strike_descriptions
from xlink.ledger.identity import Wishes, assign_ids
from xlink.ledger.log import Entry, Standing, in_force, read_entries, touches
from xlink.ledger.members import MADE, Member, made_by, read_members
from xlink.ledger.placing import Placed, Placer
from xlink.ledger.profiles import Extent, described, extent, sample
from xlink.ledger.settling import settle
from xlink.ledger.typed import Resolved, typed_names
from xlink.linking.profile import Profile
from xlink.linking.settings import IDENTIFIER, Settings, linker_version
from xlink.stores.protocol import Row, Store, Table
from xlink.stores.schema import fingerprint


@dataclass
class _Block:
    stored: Row | None
    stored_members: dict[str, Row] = field(default_factory=dict)
    before: list[Member] = field(default_factory=list)
    # `row` and `linked` are set once the block is linked again.
    row: Row | None = None
    linked: list[Member] | None = None
    is_as_read: bool = True  # whether it still has all its stored members, with the same chains

    @cached_property
    def unjudged(self) -> list[Member]:
        return [member.unjudged() for member in self.before if not member.made_by]

    @property
    def found(self) -> list[Member]:
        return self.unjudged if self.linked is None else self.linked


class Blocks:
    """Some blocks in memory: `load` or `put` them, then `settle`. Only `commit` writes."""

    def __init__(self, store: Store, keys: Iterable[str] = ()) -> None:
        self._store, self.texts = store, Texts(store)
        self.standing = Standing(store, self.texts)
        self._blocks: dict[str, _Block] = {}
        self._entries: dict[int, Entry] = {}
        self._examined: set[Member] = set()
        self._entities_before: dict[str, Row] = {}
        self._redirects: list[Row] = []
        self.profiles: dict[Extent, Profile] = {}  # those that a worker has computed already
        self.members: list[Member] = []
        self.placed: list[Placed] = []
        self.entities: dict[str, Row] = {}
        self.load(keys)

    def load(self, keys: Iterable[str]) -> None:
        if not (new := set(keys) - self._blocks.keys()):
            return
        rows = self._store.get("blocks", new)
        self._blocks |= {key: _Block(rows.get(key)) for key in new}
        for row in self._store.scan("mentions", {"block": list(rows)}) if rows else ():
            block = self._blocks[row["block"]]
            block.stored_members[row["key"]] = row
            block.before.append(Member.from_row(row))
        ids = {member.entity for key in rows for member in self._blocks[key].before}
        self._entities_before |= self._store.get("entities", filter(None, ids))

    def row(self, key: str) -> Row | None:
        return self._blocks[key].row or self._blocks[key].stored

    def settings(self, key: str) -> Settings | None:
        row = self.row(key) or {}
        return Settings(**row["settings"]) if "settings" in row else None

    def found(self, key: str) -> list[Member]:
        """The block's members as the linker left them, with no judgement applied."""
        return self._blocks[key].found

    @property
    def before(self) -> list[Member]:
        return [member for key in sorted(self._blocks) for member in self._blocks[key].before]

    def put(
        self,
        key: str,
        members: list[Member],
        type: str,
        settings: Settings,
        signature: str = "",
        is_grown: bool = False,
    ) -> None:
        """Take a newly linked block. `link` skips it for as long as `signature` matches."""
        block = self._blocks[key]
        whole = block.stored["whole"] if is_grown and block.stored else len(members)
        how = {"settings": vars(settings), "linker": linker_version(), "signature": signature}
        block.row = {"key": key, "type": type, "whole": whole} | how
        block.linked, block.is_as_read = members, is_grown

    def judged(self) -> set[str]:
        """The keys of the blocks that a judgement affects now, or did when they were stored."""
        members = [m for block in self._blocks.values() for m in block.before + block.found]
        members += [member.unjudged() for member in members if member.unedited]
        tied = (key for row in self._entities_before.values() for key in row.get("blocks", ()))
        return {*tied, *(member.block for member in self.standing.on(members))}

    def hand_over(self, keys: Iterable[str], other: "Blocks") -> None:
        """Move these blocks, with their stored entities, to be settled with the other's."""
        for key in keys:
            block = other._blocks[key] = self._blocks.pop(key)
            for entity in {member.entity or "" for member in block.before}:
                if row := self._entities_before.pop(entity, None):
                    other._entities_before[entity] = row

    def apply(self, entries: Iterable[Entry]) -> None:
        """Add new or undone judgements, and load the blocks and judgements that they affect."""
        due = {entry.number: entry for entry in entries}
        self._entries |= due
        while True:
            for entry in due.values():
                self._reach(entry)
            self.load(
                key for row in self._entities_before.values() for key in row.get("blocks", ())
            )
            members = {m for b in self._blocks.values() for m in b.before + b.found}
            new, self._examined = members - self._examined, members
            met = [entry for some in self.standing.on(new).values() for entry in some]
            makers = {member.made_by for member in new}
            makers = makers.union(*(entry.rests_on for entry in due.values())) - {0, *self._entries}
            met += read_entries(self._store, makers) if makers else []
            due = {entry.number: entry for entry in met if entry.number not in self._entries}
            self._entries |= due
            if not due and not new:
                return

    def place(self) -> None:
        """Set `members` and `placed`. Each member has the entity that it was stored with."""
        self.apply([])
        found = (member for block in self._blocks.values() for member in block.found)
        placer = Placer(map(replace, found) if self._entries else found, self.texts)
        self.placed = placer.place(in_force(self._entries.values()))
        self.members = sorted(placer.members, key=lambda member: member.order)
        made = {member.key: member for member in self.before if member.made_by}
        for member in self.members if made else ():
            if old := made.get(member.key):
                member.entity, member.links, member.listed = old.entity, old.links, old.listed

    def settle(self, wishes: Wishes | None = None, resolved: Resolved | None = None) -> None:
        self.place()
        for member in self.members:
            member.entity, member.label, member.listed = None, None, False
            member.type = member.chain.type
        groups = settle(self.members, self.placed)
        strike_descriptions(groups, self.placed)
        ids, self._redirects = assign_ids(self._store, groups, self.before, wishes or Wishes())
        resolved = resolved or Resolved(typed_names(self._store))
        rows = entity_rows(ids, groups, self._profiles(groups), self.placed, resolved)
        self.entities = {row["key"]: row for row in rows}

    def commit(self) -> None:
        store = self._store
        old = {k: row for block in self._blocks.values() for k, row in block.stored_members.items()}
        new = {member.key: member.row() for member in self.members}
        stored = {key: block.stored for key, block in self._blocks.items() if block.stored}
        revived = store.get("redirects", self.entities.keys() - self._entities_before.keys(), [])
        with store.transaction():
            _write(store, "mentions", old, new)
            _write(store, "entities", self._entities_before, self.entities)
            _write(store, "blocks", stored, self.rows())
            _write(store, "redirects", revived, {row["key"]: row for row in self._redirects})
            stages.record(store, "ties", dict.fromkeys(_changed_documents(old, new), stages.DUE))

    def rows(self) -> dict[str, Row]:
        members = defaultdict(list)
        for member in self.members:
            members[member.block].append(member)
        rows = {key: {"key": key} if made_by(key) else self.row(key) for key in members}
        return {key: described_block(row or {}, members[key]) for key, row in rows.items()}

    def _reach(self, entry: Entry) -> None:
        """Load every block that the judgement points at.

        Each side's first two anchors mostly lead to all its blocks, which saves look-ups.
        """
        self.load([f"{MADE}{entry.number}", *blocks_named(self._store, entry.names)])
        for anchors in [a for side in entry.sides for a in side[:2]], entry.anchors:
            if entry.kind not in ("assign", "mark"):  # these take a span from whoever has it
                placer = Placer((m for b in self._blocks.values() for m in b.found), self.texts)
                anchors = [anchor for anchor in anchors if not placer.meant(anchor)]
            self.load(self._holders(anchors))

    def _holders(self, anchors: Collection[Anchor]) -> Iterator[str]:
        by_document = defaultdict(list)
        for anchor in anchors:
            by_document[anchor.document].append(anchor)
        for member in read_members(self._store, {"document": list(by_document)}) if anchors else ():
            both = member, member.unjudged()
            if any(touches(self.texts, a, m) for a in by_document[member.document] for m in both):
                yield member.block

    def _profiles(self, groups: Sequence[Sequence[Member]]) -> list[Profile]:
        held = defaultdict(list)
        for member in sorted(self.before, key=lambda member: member.order):
            held[member.entity].append(member)
        known = {
            extent(members): stored_profile(row)
            for key, members in held.items()
            if (row := self._entities_before.get(key or "")) and row.get("described")
            if all(self._blocks[member.block].is_as_read for member in members)
        } | self.profiles
        extents = list(zip(groups, map(extent, groups), strict=True))
        due = (members for members, own in extents if own not in known)
        self.texts.fetch(member.document for members in due for member in sample(members))
        return [known.get(own) or described(members, own, self.texts) for members, own in extents]


def blocks_named(store: Store, names: Collection[str]) -> list[str]:
    """The keys of the blocks that hold any of these `name_key`s."""
    return [row["key"] for row in store.scan("blocks", {"names": names}, [])] if names else []


def described_block(row: Row, members: Sequence[Member]) -> Row:
    """The block's row, with its names and a `revision` that changes whenever its members do."""
    names = {name_key(name) for member in members for name in (member.name, member.chain.name)}
    state = [row.get("signature"), row.get("settings"), sorted(member.key for member in members)]
    by_identifier = any(IDENTIFIER in edge.evidence for m in members for edge in m.proposed)
    return row | {
        "names": sorted(names),
        "by_identifier": by_identifier,
        "revision": fingerprint(state),
    }


def _write(store: Store, table: Table, old: Mapping[str, Row], new: Mapping[str, Row]) -> None:
    store.delete(table, old.keys() - new.keys())
    store.put(table, [row for key, row in new.items() if row != old.get(key)])


def _changed_documents(old: Mapping[str, Row], new: Mapping[str, Row]) -> Iterator[str]:
    for rows, others in (old, new), (new, old):
        for key, row in rows.items():
            if row["listed"] and row != others.get(key):
                yield row["document"]
