"""The log of what the user has said: the one place where judgements are kept. It only grows."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace

from xlink.annotating.seeking.query import name_key
from xlink.ledger.anchors import Anchor, Texts
from xlink.ledger.members import Edge, Member
from xlink.model.results import Judgement, JudgementKind
from xlink.progress import Reporter
from xlink.stores.protocol import Row, Store, Where

_SHOWN_REFERENCES = 3


@dataclass(eq=False)
class Entry:
    """A judgement. What its `sides` hold depends on the kind:

    same, different   one mention each
    merge             each entity, the one that keeps its id first
    split             what leaves; then each part of the entity, with what leaves it
    rename            the part that the id was first given to; then the rest
    retype            each part of the entity
    assign            the mentions that move; then the entity that gets them, if any
    mark              the name and its other mentions; then the one that the linker joins it to
    dismiss           the entity; then, for a false person, the thing that has its name
    untie             each end of the tie
    tie               the passage; then each end
    event, unevent    the passage; then the entity
    the others        one side, with all that the user pointed at
    """

    kind: JudgementKind
    description: str
    sides: list[list[Anchor]] = field(default_factory=list)
    value: str = ""  # the label, type or date given, or the description or tie meant
    names: list[str] = field(default_factory=list)  # spellings that it holds for in later documents
    # Documents that already had those spellings, and so are left alone.
    spared: list[str] = field(default_factory=list)
    replaces: list[int] = field(default_factory=list)  # the earlier renames that this one replaces
    rests_on: list[int] = field(default_factory=list)  # of a merge: the splits that made its parts
    link: Edge | None = None  # of a marked name
    number: int = 0
    time: str = ""
    by: str = ""  # who made it; empty in the log of an earlier release
    # The numbers of all judgements of the same command.
    together: list[int] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)  # of the entities that it changed, old and new
    entities: dict[str, str] = field(default_factory=dict)  # the labels of those that it is about
    undoes: int | None = None
    undone: bool = False

    @classmethod
    def from_row(cls, row: Row) -> "Entry":
        known = {name: row[name] for name in cls.__dataclass_fields__.keys() & row.keys()}
        known["sides"] = [[Anchor(*anchor) for anchor in side] for side in row["sides"]]
        known["link"] = row["link"] and Edge(*row["link"])
        return cls(**known)

    def row(self) -> Row:
        return vars(self) | {
            "key": _key(self.number),
            "sides": [[list(anchor) for anchor in side] for side in self.sides],
            "link": self.link and list(self.link),
            "stands": self.stands,
            "documents": sorted({anchor.document for anchor in self.anchors}),
        }

    @property
    def stands(self) -> bool:
        return self.kind != "undo" and not self.undone

    @property
    def anchors(self) -> list[Anchor]:
        return [anchor for side in self.sides for anchor in side]

    def judgement(self) -> Judgement:
        pointed = self.anchors if self.kind in ("same", "different") else [*self.sides, []][0]
        is_on_entities = self.kind in ("merge", "rename", "retype")
        references = [] if is_on_entities else [f"{a.document}@{a.start}" for a in pointed]
        return Judgement(
            *(self.number, self.kind, self.time, self.description, self.undone),
            entities=self.entities,
            by=self.by,
            references=tuple(references[:_SHOWN_REFERENCES]),
            together=tuple(self.together or [self.number]),
        )

    def needed(self) -> list[list[Anchor]]:
        """It cannot be placed unless an anchor of each of these lists is found."""
        match self.kind:
            case "split":
                return [self.sides[0], [a for a in self.anchors if a not in self.sides[0]]]
            case "assign":
                return [[anchor] for anchor in self.sides[0]] + self.sides[1:]
            case "mark":
                return [self.sides[0][:1]]
            case "rename" | "retype":
                return [self.anchors]
            case "dismiss":
                return [] if self.names else self.sides
        return self.sides


class Standing:
    """The judgements that stand, read from the store as they are needed."""

    def __init__(self, store: Store, texts: Texts) -> None:
        self._store, self._texts = store, texts
        self._is_empty = not store.count("judgements", {"stands": True})
        self._asked: dict[str, set[str]] = {"documents": set(), "names": set()}
        self._entries: dict[int, Entry] = {}
        self._anchors: defaultdict[str, list[tuple[Anchor, Entry]]] = defaultdict(list)
        self._names: defaultdict[str, list[Entry]] = defaultdict(list)

    def on(self, members: Iterable[Member]) -> dict[Member, set[Entry]]:
        """Those of the members that judgements bear on."""
        if self._is_empty:
            return {}
        names = {member: name_key(member.chain.name) for member in members}
        self._read("documents", {member.document for member in names})
        self._read("names", set(names.values()))
        pairs = [(m, *pair) for m in names for pair in self._anchors.get(m.document, ())]
        self._texts.fetch(m.document for m, anchor, _ in pairs if anchor.digest != m.digest)
        found = {m: set(self._names[name]) for m, name in names.items() if name in self._names}
        for member, anchor, entry in pairs:
            if touches(self._texts, anchor, member):
                found.setdefault(member, set()).add(entry)
        return found

    def in_documents(self, keys: Iterable[str]) -> set[Entry]:
        if self._is_empty:
            return set()
        self._read("documents", keys := set(keys))
        return {entry for key in keys for _, entry in self._anchors.get(key, ())}

    def _read(self, field: str, values: set[str]) -> None:
        new = values - self._asked[field]
        self._asked[field] |= new
        for entry in read_log(self._store, {"stands": True, field: new}) if new else ():
            if self._entries.setdefault(entry.number, entry) is entry:
                for anchor in entry.anchors:
                    self._anchors[anchor.document].append((anchor, entry))
                for name in entry.names:
                    self._names[name].append(entry)


def in_force(entries: Collection[Entry]) -> Iterator[Entry]:
    """The judgements to apply: those that stand, and undone splits that a later merge relies on.

    If a part was split off A and merged into B, undoing the split must not join all of A to B.
    """
    for entry in entries:
        resting = (
            [other for other in entries if other.stands and entry.number in other.rests_on]
            if entry.undone
            else []
        )
        merged = {anchor.document for other in resting for anchor in other.anchors}
        if entry.stands or (resting and entry.kind == "different"):
            yield entry
        elif resting:
            leaving = [anchor for anchor in entry.sides[0] if anchor.document in merged]
            yield replace(entry, sides=[leaving, *entry.sides[1:]])


def touches(texts: Texts, anchor: Anchor, member: Member) -> bool:
    span = texts.span_for(anchor, member)
    return bool(span and (member.chain.holds(span) or span in member.chain.references))


def read_log(store: Store, where: Where | None = None) -> list[Entry]:
    return sorted(map(Entry.from_row, store.scan("judgements", where)), key=lambda e: e.number)


def read_entries(store: Store, numbers: Iterable[int]) -> list[Entry]:
    return read_log(store, {"key": list(map(_key, numbers))})


def lost_documents(store: Store, entries: Iterable[Entry]) -> dict[int, tuple[str, ...]]:
    """For each judgement whose mentions can no longer be found, the documents that had them."""
    standing, texts = [entry for entry in entries if entry.stands], Texts(store)
    anchors = {anchor for entry in standing for anchor in entry.anchors}
    present = store.get("documents", {anchor.document for anchor in anchors}, ["digest"])
    moved = [a for a in anchors if present.get(a.document, {}).get("digest") != a.digest]
    texts.fetch(anchor.document for anchor in moved)
    lost = {anchor for anchor in moved if not texts.span(anchor)}
    blamed = {}
    for entry in (entry for entry in standing if not lost.isdisjoint(entry.anchors)):
        missed = [a for side in entry.needed() if lost.issuperset(side) for a in side]
        if entry.kind == "split":  # without its anchor, a split-off document could rejoin
            missed += [a for a in entry.sides[0] if a in lost and a.document in present]
        if missed:
            blamed[entry.number] = tuple(sorted({anchor.document for anchor in missed}))
    return blamed


def warn_of_lost(store: Store, entries: Iterable[Entry], reporter: Reporter) -> None:
    for number, documents in lost_documents(store, entries).items():
        reporter.warn(
            f"Judgement {number} cannot be placed: what it pointed at is no longer in "
            f"{', '.join(documents[:3])}. Make it again, or run: xlink undo {number}"
        )


def _key(number: int) -> str:
    return f"{number:09}"
