"""Looking at what is stored. Nothing here links or writes."""

from collections import defaultdict
from collections.abc import Collection

from xlink.errors import InputError, NotFoundError
from xlink.folding import words
from xlink.ledger import stages
from xlink.ledger.entities import entity
from xlink.ledger.identity import find_entity, unheld_names
from xlink.ledger.log import lost_documents, read_log
from xlink.ledger.members import Member, current, read_members
from xlink.model.records import Document
from xlink.model.results import Entity, EntityOrder, Page, Status
from xlink.pipeline.project import Project
from xlink.query.asking import Asked
from xlink.spotting import shelf
from xlink.stores.documents import document_of, read_documents
from xlink.stores.protocol import Between, Row, Store

_ORDERS: dict[EntityOrder, list[str]] = {
    "size": ["-weight"],
    "label": ["label"],
    "documents": ["-documents", "-weight"],
    "mentions": ["-mentions", "-weight"],
    "doubtful": ["-doubtful", "-weight"],
    "earliest": ["first_date", "-weight"],
    "latest": ["-last_date", "-weight"],
}


def entities(
    store: Store,
    query: str,
    type: str | None,
    min_documents: int,
    limit: int,
    offset: int,
    order: EntityOrder = "size",
) -> Page[Entity]:
    check_page(limit, offset)
    if order not in _ORDERS:
        raise InputError(f"Entities are ordered by one of {', '.join(_ORDERS)}.")
    if query.strip() and not words(query):
        return Page(0, ())
    where: dict[str, str | bool | Between] = {"listed": True}
    if type:
        where["type"] = type.upper()
    if min_documents > 1:
        where["documents"] = Between(low=min_documents)
    total, found = store.page(
        "entities", where, search=query, order=_ORDERS[order], offset=offset, limit=limit
    )
    return Page(total, tuple(map(entity, found)))


def show(project: Project, entity_id: str) -> Entity:
    return entity(*read_entity(project, entity_id))


def read_entity(project: Project, entity_id: str) -> tuple[Row, list[Member]]:
    """The entity's row and members. It warns of changed documents, and leaves them out."""
    store = project.store
    for name in unheld_names(store, entity_id):  # a new tagger may have lost the name
        Asked(project, name[:200]).look()
    with store.snapshot():
        row = find_entity(store, entity_id)
        members = read_members(store, {"entity": row["key"]})
    fresh = current(store, members)
    if stale := len(members) - len(fresh):
        project.reporter.warn(
            f"{stale:,} of its documents have changed or gone, and are left out. "
            "Run link or resolve again."
        )
    return row, fresh


def document(store: Store, document_id: str) -> Document:
    if found := read_documents(store, [document_id]):
        return found[document_id]
    raise NotFoundError(f"There is no document {document_id}.")


def documents(
    store: Store, query: str, among: Collection[str] | None, limit: int, offset: int
) -> Page[Document]:
    check_page(limit, offset)
    where = None if among is None else {"key": list(among)}
    if (part := query.strip().casefold()) and (
        keys := {
            r["key"] for r in store.scan("documents", where, []) if part in r["key"].casefold()
        }
    ):
        if terms := [f"{word}*" for word in words(query)]:
            keys.update(store.rank(terms, where, 0, store.count("documents"))[1])
        where, query = {"key": list(keys)}, ""
    total, rows = store.page("documents", where, search=query, offset=offset, limit=limit)
    return Page(total, tuple(map(document_of, rows)))


def entities_in(store: Store, document_id: str) -> list[Entity]:
    members = defaultdict(list)
    with store.snapshot():
        for member in current(store, read_members(store, {"document": document_id})):
            members[member.entity].append(member)
        rows = store.get("entities", filter(None, members))
    return [entity(rows[key], own) for key, own in members.items() if key in rows]


def status(project: Project) -> Status:
    store = project.store
    with store.snapshot():
        linked = stages.versions(store, "linked").items()
        rows = store.scan("documents", fields=["digest"]) if linked else ()
        unlinked = {key for key, _ in linked ^ {(row["key"], row["digest"]) for row in rows}}
        log = read_log(store, {"stands": True})
        concepts = stages.versions(store, "applied").items() ^ shelf.states(store).items()
        return Status(
            store=store.location,
            project=project.name,
            format_version=store.format_version(),
            documents=store.count("documents"),
            entities=store.count("entities", {"listed": True}),
            concepts=store.count("concepts"),
            judgements=len(log),
            unlinked_documents=len(unlinked) if linked else None,
            unread_files=store.count("unread"),
            unapplied_concepts=tuple(sorted(dict(concepts))),
            lost_judgements=len(lost_documents(store, log)),
        )


def check_page(limit: int, offset: int) -> None:
    if limit < 0 or offset < 0:
        raise InputError("A limit and an offset cannot be negative.")
