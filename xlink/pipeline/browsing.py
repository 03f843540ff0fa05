"""Looking at what is stored. Nothing here links or writes."""

from xlink.errors import InputError, NotFoundError
from xlink.folding import words
from xlink.ledger.entities import counted, entity
from xlink.ledger.identity import find_entity
from xlink.ledger.log import lost_documents, read_log
from xlink.ledger.members import current, read_members
from xlink.model.records import Document
from xlink.model.results import Entity, Page, Status
from xlink.pipeline.project import Project
from xlink.stores.documents import read_documents
from xlink.stores.protocol import Between, Store


def entities(
    store: Store, query: str, type: str | None, min_documents: int, limit: int, offset: int
) -> Page[Entity]:
    if limit < 0 or offset < 0:
        raise InputError("A limit and an offset cannot be negative.")
    if query.strip() and not words(query):
        return Page(0, ())
    where: dict[str, str | bool | Between] = {"listed": True}
    if type:
        where["type"] = type.upper()
    if min_documents > 1:
        where["documents"] = Between(low=min_documents)
    total, found = store.page(
        "entities", where, search=query, order=["-weight"], offset=offset, limit=limit
    )
    return Page(total, tuple(map(entity, found)))


def show(project: Project, entity_id: str) -> Entity:
    store = project.store
    with store.snapshot():
        row = find_entity(store, entity_id)
        members = list(counted(read_members(store, {"entity": row["key"]})))
    fresh = current(store, members)
    if stale := len(members) - len(fresh):
        project.reporter.warn(
            f"{stale:,} of its documents have changed or gone, and are left out. "
            "Run link or resolve again."
        )
    return entity(row, fresh)


def document(store: Store, document_id: str) -> Document:
    if found := read_documents(store, [document_id]):
        return found[document_id]
    raise NotFoundError(f"There is no document {document_id}.")


def status(project: Project) -> Status:
    store = project.store
    with store.snapshot():
        marks = store.scan("groups", {"origin": "document"})
        linked = {(row["key"].removeprefix("document "), row["digest"]) for row in marks}
        rows = store.scan("documents", fields=["digest"]) if linked else ()
        unlinked = {key for key, _ in linked ^ {(row["key"], row["digest"]) for row in rows}}
        log = read_log(store)
        return Status(
            store=store.location,
            project=project.name,
            format_version=store.format_version(),
            documents=store.count("documents"),
            entities=store.count("entities", {"listed": True}),
            concepts=store.count("concepts"),
            judgements=sum(entry.stands for entry in log),
            unlinked_documents=len(unlinked) if linked else None,
            unread_files=store.count("unread"),
            lost_judgements=len(lost_documents(store, log)),
        )
