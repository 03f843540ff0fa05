"""Reading the `mentions` and `entities` tables back into values."""

from collections.abc import Iterable
from dataclasses import replace

from xlink.extract.chains import Chain, Summary
from xlink.ledger.judgements import Anchor
from xlink.model.records import Mention
from xlink.model.results import Entity, Membership, Quote
from xlink.names.people import PersonName
from xlink.stores.documents import read_documents
from xlink.stores.protocol import Row, Store


def name_of(row: Row) -> PersonName | str:
    person = row["chain"]["person"]
    return PersonName(tuple(person[0]), *person[1:]) if person else str(row["name"])


def start_of(row: Row) -> int:
    return int(row["chain"]["mentions"][0][0])


def anchor_in(row: Row) -> Anchor:
    return Anchor(row["document"], start_of(row), row["name"], row["chain"]["type"])


def membership(row: Row) -> Membership:
    document, entity = row["document"], row.get("entity")
    mentions = (
        Mention(document, start, end, text, row["type"], entity)
        for (start, end), text in zip(row["chain"]["mentions"], row["texts"], strict=True)
    )
    return Membership(
        id=document,
        reference=f"{document}@{start_of(row)}",
        entity=entity,
        name=row["name"],
        summary=row["summary"],
        mentions=tuple(mentions),
        references=tuple((start, end) for start, end in row["chain"]["references"]),
        confidence=row.get("confidence"),
        doubtful=row["doubtful"],
        title=row.get("title"),
        date=row.get("date"),
        source=row["source"],
        url=row.get("url"),
        page=row.get("page"),
    )


def entity(row: Row, members: Iterable[Row] | None = None) -> Entity:
    found = Entity(
        id=row["key"],
        label=row["label"],
        name=row["name"],
        type=row["type"],
        aliases=tuple(row["aliases"]),
        terms=tuple(row["terms"]),
        profile=tuple(Quote(*quote) for quote in row["profile"]),
        document_count=row["documents"],
        doubtful_count=row["doubtful"],
        first_date=row.get("first_date"),
        last_date=row.get("last_date"),
    )
    if members is None:
        return found
    ordered = sorted(members, key=lambda m: (m.get("date") or "~", m["document"], start_of(m)))
    return replace(found, documents=tuple(map(membership, ordered)))


def current(store: Store, rows: list[Row]) -> list[Row]:
    """The members whose documents are still as they were when they were read."""
    documents = store.get("documents", {row["document"] for row in rows}, ["digest"])
    return [
        row for row in rows if documents.get(row["document"], {}).get("digest") == row["digest"]
    ]


def summaries(store: Store, rows: list[Row]) -> list[tuple[Row, Summary]]:
    """Each current member with its summary."""
    documents = read_documents(store, {row["document"] for row in rows})
    return [
        (row, Summary(document, Chain.from_json(row["chain"])))
        for row in rows
        if (document := documents.get(row["document"])) and document.digest == row["digest"]
    ]
