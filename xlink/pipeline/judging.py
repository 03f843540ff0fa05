"""Making and undoing judgements. Each settles only the blocks that it bears on."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice

from xlink.errors import ChangedError, ContradictionError, InputError, NotFoundError
from xlink.extract.query import OTHER, checked_name
from xlink.extract.quoting import spread
from xlink.extract.sentences import squeeze
from xlink.ledger import objections
from xlink.ledger.anchors import anchor_at, anchor_of
from xlink.ledger.entities import version
from xlink.ledger.identity import find_entity
from xlink.ledger.log import Entry, latest_standing, lost_documents, read_entries, read_log
from xlink.ledger.members import Action, Mark, Member, current, read_members
from xlink.ledger.settling import sides_of
from xlink.ledger.ties import rejection
from xlink.model.results import Judgement
from xlink.names.things import thing_key
from xlink.pipeline import browsing
from xlink.pipeline.blocks import Blocks
from xlink.pipeline.lookup import member_at, members_in, pick
from xlink.pipeline.project import Project
from xlink.pipeline.resolving import Resolver
from xlink.pipeline.ties import ties_between
from xlink.stores.protocol import Row

_LONGEST_LABEL = 300
_NAMED_MEMBERS = 50  # members by which a renamed or retyped entity is recognised later


class Judge:
    def __init__(self, project: Project) -> None:
        self._project, self._store = project, project.store

    def pair(self, action: Action, name: str | None, one: str, other: str) -> Judgement:
        with self._store.lock():
            a, b = self._pick(name, one, other)
            if a.key == b.key:
                raise InputError(f"{one} and {other} are the same mention. Name two documents.")
            verb = "is" if action == "same" else "is not"
            said = f"{a.chain.name} in {a.document} {verb} {b.chain.name} in {b.document}"
            return self._judge(action, said, [[a], [b]])

    def reject(self, name: str | None, document: str) -> Judgement:
        with self._store.lock():
            (member,) = self._pick(name, document)
            said = f"{member.document} does not mention {member.chain.name}"
            return self._judge("reject", said, [[member]])

    def merge(self, ids: Sequence[str]) -> Judgement:
        with self._store.lock():
            rows, sides = self._entities(ids)
            if len(rows) < 2:
                raise InputError(f"{' and '.join(ids)} are one entity already.")
            return self._judge("merge", f"{_named(rows[:1])} is {_named(rows[1:])}", sides)

    def split(self, entity_id: str, documents: Sequence[str]) -> Judgement:
        with self._store.lock():
            (row,), (members,) = self._entities([entity_id])
            picked = (members_in(self._store, members, row["name"], d) for d in documents)
            leaving = list(dict.fromkeys(member for some in picked for member in some))
            staying = [member for member in members if member not in leaving]
            if not leaving or not staying:
                raise InputError("Name some of the entity's documents, but not all of them.")
            said = f"{_named([row])} is not the one in {_some(m.document for m in leaving)}"
            return self._judge("split", said, [leaving, staying])

    def rename(self, entity_id: str, label: str) -> Judgement:
        label = squeeze(label.encode(errors="replace").decode().replace("\0", ""))
        if not 0 < len(label) <= _LONGEST_LABEL:
            raise InputError(f"Give a label of 1 to {_LONGEST_LABEL} characters.")
        return self._give("rename", [entity_id], label, "is called")

    def retype(self, ids: Sequence[str], type: str) -> Judgement:
        from xlink.pipeline.linking import checked_type

        verb = "is of type" if len(ids) == 1 else "are of type"
        return self._give("retype", ids, checked_type(self._store, type, OTHER), verb)

    def dismiss(self, ids: Sequence[str]) -> Judgement:
        if not ids:
            raise InputError("Give the id of at least one entity to dismiss.")
        with self._store.lock():
            rows, sides = self._entities(ids)
            said = f"{_named(rows)} {'is not a name' if len(rows) == 1 else 'are not names'}"
            return self._judge("dismiss", said, [[member for side in sides for member in side]])

    def untie(self, one: str, other: str, kind: str | None, role: str | None) -> Judgement:
        with self._store.lock():
            ties = ties_between(self._project, one, other, kind, role)
            quoted = spread(
                sorted({q.document for tie in ties for q in tie.quotes}), _NAMED_MEMBERS
            )
            ends = ties[0].one, ties[0].other
            sides = [read_members(self._store, {"entity": e, "document": quoted}) for e in ends]
            rows = self._store.get("entities", ends)
            what = " ".join(filter(None, [kind and f"'{kind}'", "tie", role and f"as {role}"]))
            said = f"{_named([rows[ends[0]]])} has no {what} to {_named([rows[ends[1]]])}"
            return self._judge("untie", said, sides, rejection(kind, role))

    def mark(self, document_id: str, start: int, end: int, type: str) -> Judgement:
        from xlink.pipeline.linking import checked_type

        store = self._store
        document, type = browsing.document(store, document_id), checked_type(store, type)
        written = document.text[start:end] if 0 <= start < end <= len(document.text) else ""
        name = checked_name(written)
        start += written.index(name.split()[0])  # past spaces and quotation marks
        end -= len(written) - written.rindex(last := name.split()[-1]) - len(last)
        anchor = anchor_at(document, (start, end), type)
        with store.transaction():
            for earlier in read_log(store):
                if earlier.stands and earlier.action == "mark" and earlier.sides == [[anchor]]:
                    return earlier.judgement()
            for member in current(store, read_members(store, {"document": document.id})):
                if member.rejected and (start, end) in member.chain.mentions:
                    number = max(mark.number for mark in member.marks if not mark.vouches)
                    raise _contradiction(read_entries(store, [number]), number)
            entry = self._entry("mark", f"{document.id} mentions {name}")
            entry.sides, entry.held = [[anchor]], {}
            store.put("judgements", [entry.row()])
            self._unlink(document.id)
        return entry.judgement()

    @contextmanager
    def unchanged(self, versions: Mapping[str, str]) -> Iterator[None]:
        with self._store.lock():
            for key, seen in versions.items():
                if version(row := find_entity(self._store, key)) != seen:
                    raise _changed(row, read_log(self._store))
            yield

    def undo(self, number: int | None) -> Judgement:
        store = self._store
        with store.lock():
            found = [latest_standing(store)] if number is None else read_entries(store, [number])
            if not (undone := next((entry for entry in found if entry and entry.stands), None)):
                which = "no judgement" if number is None else f"no standing judgement {number}"
                raise NotFoundError(f"There is {which} to undo. See: xlink judgements")
            blocks = Blocks(store, [], [undone.number])
            sides = sides_of(blocks.members, undone.action).get(undone.number, {})
            for member in blocks.members:
                member.marks = [mark for mark in member.marks if mark.number != undone.number]
            if undone.held is None:  # format 1 kept no record of what the linker alone would do
                self._relink(blocks)
            held = undone.held or {}
            blocks.settle(
                wishes={m: held[m.reference] for m in blocks.members if m.reference in held}
            )
            undone.undone = True
            entry = self._entry("undo", f"undo judgement {undone.number}")
            with store.transaction():
                self._commit(blocks, undone, replace(entry, undoes=undone.number))
                if undone.action == "mark":
                    self._unlink(undone.sides[0][0].document)
        implied = objections.still_implying(undone.action, sides, blocks.members)
        return replace(undone.judgement(), implied_by=tuple(implied))

    def judgements(self) -> list[Judgement]:
        log = read_log(self._store)
        lost = lost_documents(self._store, log)
        return [replace(entry.judgement(), lost_in=lost.get(entry.number, ())) for entry in log]

    def _pick(self, name: str | None, *references: str) -> list[Member]:
        if name is None:
            return [member_at(self._store, reference) for reference in references]
        resolver = Resolver(self._project, name)
        held = resolver.held()
        if held.matching and len(current(self._store, held.members)) == len(held.members):
            with suppress(NotFoundError):  # what the user has seen is judged as it stands
                return pick(self._store, held, *references)
        resolver.resolve()
        return pick(self._store, resolver.held(), *references)

    def _entities(self, ids: Iterable[str]) -> tuple[list[Row], list[list[Member]]]:
        rows = {row["key"]: row for row in (find_entity(self._store, key) for key in ids)}
        return [*rows.values()], [read_members(self._store, {"entity": key}) for key in rows]

    def _give(self, action: Action, ids: Sequence[str], value: str, verb: str) -> Judgement:
        with self._store.lock():
            rows, sides = self._entities(ids)
            marks = [mark for member in sides[0] for mark in member.marks if mark.action == action]
            stands = [row["label" if action == "rename" else "type"] for row in rows] == [value]
            if stands and marks and max(marks).value == value:
                return read_entries(self._store, [max(marks).number])[0].judgement()
            spread = [members[:: -(-len(members) // _NAMED_MEMBERS)] for members in sides]
            return self._judge(action, f"{_named(rows)} {verb} {value}", spread, value)

    def _judge(
        self, action: Action, said: str, pointed: list[list[Member]], value: str = ""
    ) -> Judgement:
        store = self._store
        blocks = Blocks(store, {member.block for side in pointed for member in side})
        loaded = {member.key: member for member in blocks.members}
        sides = [[loaded[member.key] for member in side] for side in pointed]
        if action in ("same", "different", "reject") and (
            number := objections.repeated(action, sides, blocks.members)
        ):
            return read_entries(store, [number])[0].judgement()
        if numbers := objections.contradicted(action, sides, blocks.members):
            raise _contradiction(read_entries(store, numbers), numbers[-1])
        entry = replace(self._entry(action, said), value=value)
        if action == "dismiss":
            entry.names = _dismissed_outright(sides[0], blocks.members)
        _adopt(blocks, {member.entity for side in sides for member in side})
        if action == "split":
            sides.append(_bystanders({*sides[0], *sides[1]}, blocks.members))
        blocks.read(member for side in sides for member in side)
        for number, side in enumerate(sides):
            entry.sides.append([anchor_of(m, blocks.documents.get(m.document)) for m in side])
            for member in side:
                member.marks = [*member.marks, Mark(entry.number, action, number, value)]
        before = {member: member.entity for member in blocks.members}
        blocks.settle(wishes=dict.fromkeys(sides[0]) if action == "split" else None)
        entry.held = {m.reference: key for m, key in before.items() if key and key != m.entity}
        left = (m for side in sides[: len(pointed)] for m in side if m.entity)
        named = islice({m.entity or "": m.label or "" for m in left}.items(), _NAMED_MEMBERS)
        entry.entities = dict(named)
        self._commit(blocks, entry)
        return entry.judgement()

    def _entry(self, action: Action, said: str) -> Entry:
        now = datetime.now(UTC).isoformat(timespec="seconds")
        return Entry(self._store.count("judgements") + 1, action, now, said)

    def _commit(self, blocks: Blocks, *entries: Entry) -> None:
        with self._store.transaction():
            blocks.commit()
            self._store.put("judgements", [entry.row() for entry in entries])

    def _unlink(self, document_id: str) -> None:
        """Let `status` count the document as waiting for `link`."""
        linked = self._store.get("groups", [f"document {document_id}"]).values()
        self._store.put("groups", [row | {"digest": ""} for row in linked])

    def _relink(self, blocks: Blocks) -> None:
        from xlink.pipeline.clustering import Clusterer

        with Clusterer(self._project) as clusterer:
            for key, members in blocks.by_block().items():
                clusterer.cluster(blocks.read(members), blocks.settings(key))


def _adopt(blocks: Blocks, entities: set[str | None]) -> None:
    """To judge an entity is to accept the members that only a look had found."""
    for member in blocks.members:
        if not member.firm and member.entity and member.entity in entities:
            member.origin = "resolve"
            blocks.rows[member.block] = blocks.rows[member.block] | {"signature": ""}


def _bystanders(entity: set[Member], members: list[Member]) -> list[Member]:
    """Outsiders whom the linker would join to the entity, but for some other judgement."""
    inside = {member.key for member in entity}
    reached = {edge.to for member in entity for edge in member.proposed}
    return [
        member
        for member in members
        if member not in entity
        and not member.rejected
        and (member.key in reached or any(edge.to in inside for edge in member.proposed))
    ]


def _dismissed_outright(dismissed: list[Member], members: list[Member]) -> list[str]:
    """The spellings that nobody is left with."""
    gone = set(dismissed)
    left = (m for m in members if m not in gone and m.listed)
    return sorted({thing_key(m.chain.name) for m in gone} - {thing_key(m.chain.name) for m in left})


def _named(entities: list[Row]) -> str:
    return _some(f"{row['label']} ({row['key']})" for row in entities)


def _some(names: Iterable[str]) -> str:
    every = list(dict.fromkeys(names))
    return ", ".join(every[:3]) + f" and {len(every) - 3} more" * (len(every) > 3)


def _contradiction(earlier: list[Entry], to_undo: int) -> ContradictionError:
    named = "; ".join(f"judgement {e.number} ({e.description})" for e in earlier[-5:])
    error = ContradictionError(
        f"This contradicts {named}. If that was wrong, run: xlink undo {to_undo}"
    )
    error.to_undo = to_undo
    return error


def _changed(row: Row, log: list[Entry]) -> ChangedError:
    about = [entry for entry in log if row["key"] in entry.entities]
    latest = "".join(
        f" The latest judgement on it is no. {e.number}{' (undone)' * e.undone}: {e.description}."
        for e in about[-1:]
    )
    return ChangedError(
        f"Nothing was saved, because the entity has changed since you saw it. It is now "
        f"“{row['label']}”, in {row['documents']:,} of the documents.{latest}"
    )
