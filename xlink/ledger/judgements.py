"""The append-only log of what the user has said, and what it demands of a clustering."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple, TypeVar

from xlink.errors import ContradictionError
from xlink.extract.chains import PERSON
from xlink.linking.naming import name_agreement
from xlink.linking.partition import Constraints, UnionFind
from xlink.model.results import Judgement, JudgementKind
from xlink.names.people import PersonName, parse_person
from xlink.names.things import thing_key
from xlink.stores.protocol import Row, Store

T = TypeVar("T", bound=Hashable)


class Anchor(NamedTuple):
    """A mention, remembered so that it is found again after its document is edited."""

    document: str
    start: int
    name: str
    type: str

    @property
    def compared(self) -> PersonName | str:
        return parse_person(self.name) if self.type == PERSON else self.name


class Anchored(dict[str, list[tuple[Anchor, T]]]):
    """Things filed by the mentions that they belong to."""

    def __init__(self, entries: Iterable[tuple[Anchor, T]]) -> None:
        for anchor, item in entries:
            self.setdefault(anchor.document, []).append((anchor, item))

    def locate(self, wanted: Anchor) -> T | None:
        best = None
        for anchor, item in self.get(wanted.document, ()):
            if anchor == wanted:
                return item
            alike = thing_key(anchor.name) == thing_key(wanted.name)
            if alike or name_agreement(anchor.compared, wanted.compared):
                distance = not alike, anchor.type != wanted.type, abs(anchor.start - wanted.start)
                best = (distance, item) if best is None or distance < best[0] else best
        return best[1] if best else None


@dataclass(frozen=True)
class Entry:
    number: int
    kind: JudgementKind
    time: str
    description: str
    sides: list[list[Anchor]] = field(default_factory=list)
    label: str = ""  # of a rename
    undoes: int | None = None

    def row(self) -> Row:
        sides = [[list(anchor) for anchor in side] for side in self.sides]
        return vars(self) | {"key": f"{self.number:09}", "sides": sides}

    def anchors(self) -> list[Anchor]:
        return [anchor for side in self.sides for anchor in side]

    def located(self, members: Anchored[T]) -> list[list[T]]:
        found = (map(members.locate, side) for side in self.sides)
        return [[member for member in side if member is not None] for side in found]


@dataclass
class Demands:
    constraints: Constraints = field(default_factory=Constraints)
    joined_by: list[int] = field(default_factory=list)  # the judgement behind each `together`
    labels: list[tuple[list[int], str]] = field(default_factory=list)


class Log:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = sorted(entries, key=lambda entry: entry.number)
        self._undone = {entry.undoes for entry in self.entries}
        self.active = [e for e in self.entries if e.kind != "undo" and e.number not in self._undone]
        self._by_document: dict[str, list[Entry]] = {}
        for entry in self.active:
            for document in {anchor.document for anchor in entry.anchors()}:
                self._by_document.setdefault(document, []).append(entry)

    @classmethod
    def read(cls, store: Store) -> "Log":
        def entry(row: Row) -> Entry:
            sides = [[Anchor(*anchor) for anchor in side] for side in row["sides"]]
            known = {name: row.get(name) for name in Entry.__dataclass_fields__}
            return Entry(**known | {"sides": sides})  # type: ignore[arg-type]

        return cls(map(entry, store.scan("judgements")))

    def draft(
        self,
        kind: JudgementKind,
        description: str,
        sides: Sequence[Sequence[Anchor]] = (),
        label: str = "",
        undoes: int | None = None,
    ) -> Entry:
        now = datetime.now(UTC).isoformat(timespec="seconds")
        number = len(self.entries) + 1
        return Entry(number, kind, now, description, [list(side) for side in sides], label, undoes)

    def judgement(self, entry: Entry) -> Judgement:
        undone = entry.number in self._undone
        return Judgement(entry.number, entry.kind, entry.time, entry.description, undone)

    def about(self, documents: Iterable[str], *kinds: JudgementKind) -> list[Entry]:
        found = {e.number: e for d in documents for e in self._by_document.get(d, ())}
        return [found[number] for number in sorted(found) if found[number].kind in kinds]

    def rejected(self, members: Anchored[T]) -> dict[T, Entry]:
        return {m: e for e in self.about(members, "reject") for m in e.located(members)[0]}

    def demands(self, members: Anchored[int], places: Mapping[int, int]) -> Demands:
        """`places` renumbers the members, leaving out the rejected."""
        demands = Demands()
        for entry in self.about(members, "same", "different", "rename"):
            sides = [[places[m] for m in side if m in places] for side in entry.located(members)]
            if entry.kind == "same":
                demands.constraints.together.append([m for side in sides for m in side])
                demands.joined_by.append(entry.number)
            elif entry.kind == "different":
                demands.constraints.apart.append(sides)
            else:
                demands.labels.append((sides[0], entry.label))
        return demands

    def check(self, new: Entry, members: Anchored[str]) -> None:
        """Refuse a judgement that cannot hold together with the earlier ones."""
        if new.kind not in ("same", "different"):
            return
        rejected = self.rejected(members)
        for member in (m for side in new.located(members) for m in side if m in rejected):
            raise _contradiction([rejected[member]])
        entries = [(e, e.located(members)) for e in [*self.active, new]]
        sames = [
            (e, [m for side in sides for m in side]) for e, sides in entries if e.kind == "same"
        ]
        joined: UnionFind[str] = UnionFind()
        for _, together in sames:
            for member in together[1:]:
                joined.union(together[0], member)
        for entry, sides in entries:
            if entry.kind != "different" or not (entry is new or new.kind == "same"):
                continue
            for root in set.intersection(*({*map(joined.find, side)} for side in sides)):
                chain = [
                    e for e, together in sames if together and joined.find(together[0]) == root
                ]
                raise _contradiction(chain if entry is new else [entry])


def _contradiction(earlier: list[Entry]) -> ContradictionError:
    named = "; ".join(f"judgement {e.number} ({e.description})" for e in earlier[-5:])
    return ContradictionError(
        f"This contradicts {named}. If that was wrong, run: xlink undo {earlier[-1].number}"
    )
