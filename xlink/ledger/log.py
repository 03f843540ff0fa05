"""The log of what the user has said. Nothing is ever taken out of it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import cast

from xlink.ledger.anchors import Anchor, locate
from xlink.ledger.members import BYSTANDER, Action, Mark
from xlink.model.results import Judgement, JudgementKind
from xlink.progress import Reporter
from xlink.stores.documents import read_documents
from xlink.stores.protocol import Row, Store

_PUBLIC_KINDS = {"merge": "same", "split": "different"}
_SHOWN_REFERENCES = 3


@dataclass
class Entry:
    number: int
    action: Action
    time: str
    description: str
    sides: list[list[Anchor]] = field(default_factory=list)
    value: str = ""  # the label or type given
    names: list[str] = field(default_factory=list)  # dismissed wherever they come to stand
    held: dict[str, str] | None = None  # by reference, the ids that it took from members
    undoes: int | None = None
    undone: bool = False
    entities: dict[str, str] = field(default_factory=dict)  # the labels of those that it left

    @classmethod
    def from_row(cls, row: Row) -> "Entry":
        known = {name: row[name] for name in cls.__dataclass_fields__ if name in row}
        known["sides"] = [[Anchor(*anchor) for anchor in side] for side in row["sides"]]
        return cls(**known)

    def row(self) -> Row:
        sides = [[list(anchor) for anchor in side] for side in self.sides]
        return vars(self) | {"key": _key(self.number), "kind": self.kind, "sides": sides}

    @property
    def kind(self) -> JudgementKind:
        return cast(JudgementKind, _PUBLIC_KINDS.get(self.action, self.action))

    @property
    def stands(self) -> bool:
        return self.action != "undo" and not self.undone

    def marks(self) -> Iterator[tuple[Anchor, Mark]]:
        for side, anchors in enumerate(self.sides):
            mark = Mark(self.number, self.action, side, self.value)
            yield from ((anchor, mark) for anchor in anchors)

    def judgement(self) -> Judgement:
        sides = {"split": self.sides[:1], "same": self.sides, "different": self.sides}
        on = self.sides if self.action in ("reject", "mark") else sides.get(self.action, [])
        references = [f"{anchor.document}@{anchor.start}" for side in on for anchor in side]
        return Judgement(
            *(self.number, self.kind, self.time, self.description, self.undone),
            entities=self.entities,
            references=tuple(references[:_SHOWN_REFERENCES]),
        )


def read_log(store: Store) -> list[Entry]:
    return sorted(map(Entry.from_row, store.scan("judgements")), key=lambda entry: entry.number)


def read_entries(store: Store, numbers: Iterable[int]) -> list[Entry]:
    rows = store.get("judgements", map(_key, numbers))
    return [Entry.from_row(rows[key]) for key in sorted(rows)]


def latest_standing(store: Store) -> Entry | None:
    for offset in count(0, 10):
        if not (rows := store.page("judgements", order=["-key"], offset=offset, limit=10)[1]):
            break
        if entry := next((e for e in map(Entry.from_row, rows) if e.stands), None):
            return entry
    return None


def lost_documents(store: Store, entries: Iterable[Entry]) -> dict[int, tuple[str, ...]]:
    """For each standing judgement that can no longer be placed, the documents to blame."""
    standing = [entry for entry in entries if entry.stands]
    anchors = {anchor for entry in standing for anchor, _ in entry.marks()}
    present = store.get("documents", {anchor.document for anchor in anchors}, ["digest"])
    moved = [a for a in anchors if present.get(a.document, {}).get("digest") != a.digest]
    edited = read_documents(store, {anchor.document for anchor in moved})
    lost = {a for a in moved if a.document not in edited or not locate(a, edited[a.document])}
    blamed = {}
    for entry in standing:
        sides = entry.sides[:BYSTANDER] if entry.action == "split" else entry.sides
        missed = [a for side in sides if lost.issuperset(side) and not entry.names for a in side]
        if entry.action == "split":  # an edited document that has left might drift back
            missed += [a for a in sides[0] if a in lost and a.document in edited]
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
