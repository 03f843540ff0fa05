"""The last stage, whichever way the work came in: settle blocks, give ids, and commit.

A block is the members whose names could be one entity's. Its row in `groups` records how it was
linked and which judgements bear on it; blocks that share a judgement are settled together.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Literal

from xlink.batching import batched
from xlink.extract.chains import Summary
from xlink.extract.query import name_key
from xlink.ledger.entities import counted, entity_rows, stored_profile
from xlink.ledger.identity import FAINT, assign_ids, inherited
from xlink.ledger.members import Member, summaries
from xlink.ledger.settling import settle
from xlink.ledger.ties import reopen
from xlink.linking.settings import Settings
from xlink.model.records import Document
from xlink.stores.documents import read_documents
from xlink.stores.protocol import Row, Store, Table
from xlink.stores.schema import fingerprint

if TYPE_CHECKING:
    from xlink.linking.profile import Profile

# A row to put under its key, or None to delete it; or a document whose ties must be read again.
Change = tuple[Table | Literal["reopen"], str, Row | None]


class Blocks:
    """Change `members` and `rows`, then `settle`. Nothing is stored until `commit`."""

    def __init__(self, store: Store, keys: Collection[str], numbers: Iterable[int] = ()) -> None:
        """These blocks, those that the numbered judgements bear on, and all tied to either."""
        self._store = store
        self._rows_before = _with_ties(store, store.get("groups", keys), numbers)
        self.rows = dict(self._rows_before)
        found = store.scan("mentions", {"group": list(self.rows)}) if self.rows else ()
        self._members_before = {row["key"]: row for row in found}
        self.members = sorted(
            map(Member.from_row, self._members_before.values()), key=lambda member: member.order
        )
        self.before = [replace(member) for member in self.members]
        self.documents: dict[str, Document] = {}
        self.entities: dict[str, Row] = {}
        self._entities_before = store.get("entities", {m.entity for m in self.before if m.entity})
        self._redirects: list[Row] = []

    def open(self, key: str, settings: Settings) -> Row:
        """The block's row, made if it is new, for the caller to change."""
        blank = {"key": key, "origin": "block", "settings": asdict(settings), "asked": {}}
        row = self.rows[key] = blank | {"signature": ""} | self.rows.get(key, {})
        return row

    def settings(self, key: str) -> Settings:
        return Settings(**self.rows[key]["settings"])

    def read(self, members: Iterable[Member]) -> dict[Member, Summary]:
        """The summaries of those whose documents are unchanged."""
        members = list(members)
        missing = {member.document for member in members} - self.documents.keys()
        self.documents |= read_documents(self._store, missing) if missing else {}
        return summaries(members, self.documents)

    def by_block(self) -> dict[str, list[Member]]:
        found = defaultdict(list)
        for member in self.members:
            found[member.block].append(member)
        return found

    def settle(
        self, *, reread: bool = False, wishes: Mapping[Member, str | None] | None = None
    ) -> None:
        """Make the entities. Unless members were `reread`, an unchanged one keeps its profile.

        `wishes` gives members the ids that they are to ask for in place of their last ones.
        """
        wishes = wishes or {}
        self.members.sort(key=lambda member: member.order)
        claims = [
            (member, key, FAINT if member in wishes else weight)
            for member, key, weight in inherited(self.before, self.members)
        ]
        claims += [(member, key, 1.0) for member, key in wishes.items() if key]
        for member in self.members:
            member.entity, member.label, member.listed = None, None, False
            member.type = member.chain.type
        groups = settle(self.members)
        ids, self._redirects = assign_ids(self._store, groups, claims, self.before)
        profiles = self._profiles([counted(members) for members in groups], reread)
        self.entities = {row["key"]: row for row in entity_rows(ids, groups, profiles)}

    def commit(self, *, only_provisional: bool = False) -> None:
        write(self._store, list(self.changes(only_provisional=only_provisional)))

    def changes(self, *, only_provisional: bool = False) -> Iterator[Change]:
        members = {m.key: m.row() for m in self.members if not (only_provisional and m.firm)}
        entities, old_members = self.entities, self._members_before
        old_entities = self._entities_before
        if only_provisional:
            firm = {member.entity for member in self.before if member.firm}
            old_members = {m.key: old_members[m.key] for m in self.before if not m.firm}
            entities = {key: row for key, row in entities.items() if key not in firm}
            old_entities = {key: row for key, row in old_entities.items() if key not in firm}
        revived = self._store.get("redirects", entities.keys() - old_entities.keys(), [])
        yield from _differences("mentions", old_members, members)
        yield from _differences("entities", old_entities, entities)
        yield from _differences("groups", self._rows_before, dict(self._block_rows()))
        yield from _differences("redirects", revived, {row["key"]: row for row in self._redirects})
        for document in set(_changed_documents(old_members, members)):
            yield "reopen", document, None

    def _block_rows(self) -> Iterator[tuple[str, Row]]:
        blocks = self.by_block()
        for key, row in self.rows.items():
            if (members := blocks[key]) or row["asked"]:
                names = sorted({name_key(member.name) for member in members})
                judged = sorted({str(mark.number) for member in members for mark in member.marks})
                state = [(member.key, member.origin, member.entity) for member in members]
                revision = fingerprint([row["signature"], row["settings"], judged, state])
                yield key, row | {"names": names, "judged": judged, "revision": revision}

    def _profiles(self, groups: Sequence[Sequence[Member]], reread: bool) -> "list[Profile]":
        from xlink.linking.profile import Profile, profile

        held = defaultdict(list)
        for member in () if reread else self.before:
            held[member.entity].append(member)
        known = {
            frozenset(member.key for member in counted(members)): stored_profile(row)
            for key, members in held.items()
            if (row := self._entities_before.get(key or "")) and row.get("described")
        }
        kept = [known.get(frozenset(member.key for member in members)) for members in groups]
        read = self.read(
            m for members, old in zip(groups, kept, strict=True) if not old for m in members
        )

        def fresh(members: Sequence[Member]) -> Profile:
            name, unchanged = members[0].chain.name, [read[m] for m in members if m in read]
            return profile(unchanged) if unchanged else Profile(name, name, [name], [], [])

        return [old or fresh(members) for members, old in zip(groups, kept, strict=True)]


def _with_ties(store: Store, rows: dict[str, Row], numbers: Iterable[int]) -> dict[str, Row]:
    followed: set[str] = set()
    wanted = {str(number) for number in numbers}
    while wanted := (wanted | {n for row in rows.values() for n in row["judged"]}) - followed:
        followed |= wanted
        rows |= {row["key"]: row for row in store.scan("groups", {"judged": wanted})}
    return rows


def _differences(table: Table, old: Mapping[str, Row], new: Mapping[str, Row]) -> Iterator[Change]:
    yield from ((table, key, None) for key in old.keys() - new.keys())
    yield from ((table, key, row) for key, row in new.items() if row != old.get(key))


def write(store: Store, changes: Iterable[Change]) -> None:
    with store.transaction():
        for batch in batched(changes, 5000):
            reopen(store, [key for table, key, _ in batch if table == "reopen"])
            for table in sorted({table for table, _, _ in batch if table != "reopen"}):
                store.delete(table, [key for t, key, row in batch if t == table and not row])
                store.put(table, [row for t, _, row in batch if t == table and row])


def _changed_documents(old: Mapping[str, Row], new: Mapping[str, Row]) -> Iterator[str]:
    for rows, others in (old, new), (new, old):
        for key, row in rows.items():
            if row["listed"] and row != others.get(key):
                yield row["document"]
