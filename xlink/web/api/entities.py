"""Reading what is stored."""

from typing import Literal

from fastapi import APIRouter

from xlink.annotating.chaining.chains import ORG, PERSON, PLACE
from xlink.annotating.seeking.query import OTHER
from xlink.folding import words
from xlink.model.results import Entity, EntityOrder, Membership, Page, Status
from xlink.web.api.common import Card, Limit, Number, Served, Words, cards, paged
from xlink.web.graph import Graph, graph

router = APIRouter(tags=["entities"])


@router.get("/status")
def status(corpus: Served) -> Status:
    """What the project holds."""
    return corpus.status()


@router.get("/types")
def types(corpus: Served, query: Words = "") -> dict[str, int]:
    """How many of the matching entities there are of each type."""
    known = [PERSON, ORG, PLACE, *(concept.name.upper() for concept in corpus.concepts()), OTHER]
    counts = {type: corpus.entities(query, type=type, limit=0).total for type in known}
    return {type: count for type, count in counts.items() if count}


@router.get("/entities")
def entities(
    corpus: Served,
    query: Words = "",
    type: Words = "",
    min_documents: Number = 1,
    limit: Limit = 50,
    offset: Number = 0,
    order: EntityOrder = "size",
) -> Page[Entity]:
    """Entities whose names or labels have words that begin like the query's, largest first."""
    return corpus.entities(
        query, type=type, min_documents=min_documents, limit=limit, offset=offset, order=order
    )


@router.get("/entities/{id}")
def entity(corpus: Served, id: str) -> Card:
    """An entity and its timeline. A retired id leads to its successor."""
    return cards([corpus.show(id)])[0]


@router.get("/entities/{id}/documents")
def documents(
    corpus: Served,
    id: str,
    query: Words = "",
    order: Literal["date", "confidence"] = "date",
    limit: Limit = 50,
    offset: Number = 0,
) -> Page[Membership]:
    """An entity's documents whose id, title or text has the query's words."""
    found = list(corpus.show(id).documents)
    if wanted := words(query):
        ids = {member.id for member in found}
        holders = {d.id for d in corpus.documents(query, among=ids, limit=len(ids)).items}
        found = [member for member in found if member.id in holders or _has_words(member, wanted)]
    if order == "confidence":
        found.sort(key=lambda member: 1 if member.confidence is None else member.confidence)
    return paged(found, limit, offset)


@router.get("/entities/{id}/links")
def links(corpus: Served, id: str, limit: Limit = 100, including: Words = "") -> Graph:
    """An entity's weakest links, as a tree in which the stronger ones are folded into nodes.

    `including` is a reference whose own weakest link is kept as well.
    """
    return graph(corpus.links(id), limit, including)


def _has_words(member: Membership, wanted: list[str]) -> bool:
    text = " ".join(["", *words(f"{member.id} {member.title or ''} {member.summary}")])
    return all(f" {word}" in text for word in wanted)
