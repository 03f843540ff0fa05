"""Judgements on entities, and on all that a document says of one."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from xlink.annotating.chaining.chains import PERSON
from xlink.annotating.seeking.query import OTHER, name_key
from xlink.annotating.text.sentences import squeeze
from xlink.errors import ContradictionError, InputError, NotFoundError
from xlink.ledger.blocks import blocks_named
from xlink.ledger.entities import commonest, given
from xlink.ledger.identity import Wishes, find_entity
from xlink.ledger.log import Entry
from xlink.ledger.members import Member, current, read_members
from xlink.model.results import Judgement, JudgementKind
from xlink.pipeline.project import Project
from xlink.query.asking import Asked
from xlink.query.lookup import member_at, members_in, pick
from xlink.review import objections
from xlink.review.case import Case, blocks_of, named
from xlink.stores.protocol import Row, Store

_LONGEST_LABEL = 300
_NAMED_DOCUMENTS = 10


def pair(project: Project, kind: JudgementKind, name: str | None, *references: str) -> Judgement:
    with project.store.lock():
        case, (a, b) = _mentions(project, name, *references)
        if a is b:
            raise InputError(
                f"{' and '.join(references)} are the same mention. Name two documents."
            )
        if earlier := objections.repeated(kind, sides := [[a], [b]], case.placed):
            return earlier.judgement()
        objections.check_not_denied([a, b], case.placed)
        if kind == "same":
            objections.check_joinable(sides, case.placed)
            _check_types(case, [a.entity, b.entity])
        else:
            objections.check_separable(sides, case.placed, "same", "merge", "assign")
        verb = "is" if kind == "same" else "is not"
        said = f"{a.chain.name} in {a.document} {verb} {b.chain.name} in {b.document}"
        return case.record([Entry(kind, said, case.anchors(*sides))])


def reject(project: Project, name: str | None, document: str) -> Judgement:
    with project.store.lock():
        case, (member,) = _mentions(project, name, document)
        if earlier := objections.repeated("reject", [[member]], case.placed):
            return earlier.judgement()
        said = f"{member.document} does not mention {member.chain.name}"
        return case.record([Entry("reject", said, case.anchors([member]))])


def merge(project: Project, ids: Sequence[str]) -> Judgement:
    with project.store.lock():
        case, rows = _entities(project, ids)
        if len(rows) < 2:
            raise InputError(f"{' and '.join(ids)} are one entity already.")
        members = {key: case.members(row) for key, row in rows.items()}
        objections.check_joinable(list(members.values()), case.placed)
        _check_types(case, [row["key"] for row in rows.values()])
        # The largest keeps its id and type; of equals, the first that was named.
        cores = [case.core(rows[key], key) for key in sorted(rows, key=lambda k: -len(members[k]))]
        first, *others = rows.values()
        type = commonest(member.chain.type for member in cores[0])
        entry = Entry("merge", f"{named([first])} is {named(others)}", case.anchors(*cores), type)
        entry.rests_on = [number for core in cores for number in case.cut_off_by(core)]
        if cores[0][0].type != PERSON:
            everyone = [member for own in members.values() for member in own]
            case.generalise(entry, _false_people([m for core in cores for m in core]), everyone)
        return case.record([entry], Wishes(wanted={cores[0][0].key: cores[0][0].entity}))


def split(project: Project, entity_id: str, documents: Sequence[str]) -> Judgement:
    with project.store.lock():
        case, rows = _entities(project, [entity_id])
        members = case.members(row := rows[entity_id])
        documents = [documents] if isinstance(documents, str) else documents
        leaving = list(
            {m: 0 for d in documents for m in members_in(project.store, members, row["name"], d)}
        )
        if not leaving or len(leaving) == len(members):
            raise InputError("Name some of the entity's documents, but not all of them.")
        staying = list(set(members).difference(leaving))
        objections.check_separable([leaving, staying], case.placed, "same")
        keys = list(dict.fromkeys(member.document for member in leaving))
        more = f" and {len(keys) - _NAMED_DOCUMENTS} more" if keys[_NAMED_DOCUMENTS:] else ""
        said = f"{named([row])} is not the one in {', '.join(keys[:_NAMED_DOCUMENTS])}{more}"
        entry = Entry("split", said, case.anchors(leaving, *case.parts(row)))
        return case.record([entry], Wishes(yielding={member.key for member in leaving}))


def rename(project: Project, entity_id: str, label: str) -> Judgement:
    label = squeeze(label.encode(errors="replace").decode().replace("\0", ""))
    if not 0 < len(label) <= _LONGEST_LABEL:
        raise InputError(f"Give a label of 1 to {_LONGEST_LABEL} characters.")
    with project.store.lock():
        case, rows = _entities(project, [entity_id])
        earlier = _given(case, "rename").get((row := rows[entity_id])["key"], [])
        if earlier and earlier[-1].value == label == row["label"]:
            return earlier[-1].judgement()
        core = case.core(row, entity_id)
        rest = sorted(set(case.members(row)).difference(core), key=lambda member: member.order)
        sides = case.of_entity(*filter(None, (core, rest)))
        said, replaces = f"{named([row])} is called {label}", [entry.number for entry in earlier]
        return case.record([Entry("rename", said, sides, label, replaces=replaces)])


def retype(project: Project, ids: Sequence[str], type: str) -> Judgement:
    from xlink.pipeline.linking import checked_type

    with project.store.lock():
        type, (case, rows) = checked_type(project.store, type, OTHER), _entities(project, ids)
        earlier, entries = _given(case, "retype"), []
        for row in rows.values():
            if row["type"] != type or row["key"] not in earlier:
                sides = case.of_entity(*case.parts(row))
                entries.append(Entry("retype", f"{named([row])} is of type {type}", sides, type))
                if type != PERSON:
                    members = case.members(row)
                    case.generalise(entries[-1], _false_people(members), members)
        return case.record(entries) if entries else earlier[row["key"]][-1].judgement()


def dismiss(project: Project, ids: Sequence[str]) -> Judgement:
    """Each gets a judgement of its own, so that each can be brought back."""
    if not ids:
        raise InputError("Give the id of at least one entity to dismiss.")
    with project.store.lock():
        case, rows = _entities(project, ids)
        everyone, entries = [m for row in rows.values() for m in case.members(row)], []
        for row in rows.values():
            members, said = case.members(row), f"{named([row])} is not a name"
            entry = Entry(
                "dismiss", said, case.anchors(members), entities={row["key"]: row["label"]}
            )
            if thing := _thing_named_like(project.store, _false_people(members), rows.values()):
                # The user has chosen between the two, so later documents must not outvote that.
                entry.sides, entry.value = entry.sides + case.anchors(thing), thing[0].type
            case.generalise(entry, members, everyone + thing)
            entries.append(entry)
        return case.record(entries)


def _mentions(project: Project, name: str | None, *references: str) -> tuple[Case, list[Member]]:
    store, members = project.store, []
    if name is None:
        members = [member_at(store, reference) for reference in references]
    else:
        stored = (asked := Asked(project, name)).stored()
        if len(current(store, stored.members)) == len(stored.members):
            with suppress(NotFoundError):  # what the user has seen is judged as it stands
                members = pick(store, stored, *references)
        members = members or pick(store, asked.resolve(), *references)
    case = Case(project, {member.block for member in members})
    return case, case.own(members)


def _entities(project: Project, ids: Sequence[str]) -> tuple[Case, dict[str, Row]]:
    """Each entity once, under the first id by which it was given."""
    firsts: dict[str, tuple[str, Row]] = {}
    for key in ids:
        row = find_entity(project.store, key)
        firsts.setdefault(row["key"], (key, row))
    rows = dict(firsts.values())
    case = Case(project, blocks_of(rows.values()))
    if gone := [row for row in rows.values() if not case.members(row)]:
        raise NotFoundError(f"The documents of {named(gone)} have changed. Run link again.")
    return case, rows


def _given(case: Case, kind: JudgementKind) -> dict[str | None, list[Entry]]:
    """By entity, the standing judgements of this kind."""
    entities: dict[str | None, list[Member]] = {}
    for member in case.blocks.members:
        if member.entity:
            entities.setdefault(member.entity, []).append(member)
    found = given(list(entities.values()), case.placed, kind)
    return {key: [one.entry for one in found[n]] for n, key in enumerate(entities) if n in found}


def _check_types(case: Case, ids: list[str | None]) -> None:
    earlier = [own[-1] for key, own in _given(case, "retype").items() if key in ids]
    if len({entry.value for entry in earlier}) > 1:
        said = "; ".join(f"judgement {entry.number}: {entry.description}" for entry in earlier)
        raise ContradictionError(f"You gave these different types ({said}). Retype one first.")


def _thing_named_like(store: Store, people: list[Member], dismissed: Iterable[Row]) -> list[Member]:
    """The members of the listed entity that is no person and is written like these, if just one."""
    keys = {name_key(member.chain.name) for member in people}
    listed = read_members(store, {"block": blocks_named(store, keys), "listed": True})
    things = {m.entity or "" for m in listed if m.type != PERSON and name_key(m.chain.name) in keys}
    things -= {row["key"] for row in dismissed}
    return read_members(store, {"entity": things}) if len(things) == 1 else []


def _false_people(members: list[Member]) -> list[Member]:
    """The people with names of several words. A single word may be a real person elsewhere."""
    return [member for member in members if member.chain.person and " " in member.chain.name]
