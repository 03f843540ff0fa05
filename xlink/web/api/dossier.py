"""What the documents say: passages, ties, timelines and paths."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Query

from xlink.model.dossier import Dossier, Hits, Moment, Route, Tie
from xlink.model.results import Judgement, Page
from xlink.web.api.common import Field, Limit, Number, OptionalField, Served, Words, paged

router = APIRouter(tags=["dossier"])


@router.get("/search")
def search(
    corpus: Served,
    query: Words = "",
    entity: Annotated[tuple[str, ...], Query(max_length=20)] = (),
    since: Words = "",
    until: Words = "",
    source: Words = "",
    limit: Limit = 20,
    offset: Number = 0,
) -> Hits:
    """The passages that have the query's words and mention every `entity`, the best first."""
    return corpus.search(
        query, entities=entity, since=since, until=until, source=source, limit=limit, offset=offset
    )


@router.get("/entities/{id}/ties")
def ties(
    corpus: Served,
    id: str,
    kind: Words = "",
    quotes: Limit = 3,
    limit: Limit = 50,
    offset: Number = 0,
) -> Page[Tie]:
    """The ties that the documents state, the best attested first."""
    return paged(corpus.ties(id, kind=kind, quotes=quotes), limit, offset)


@router.get("/entities/{id}/timeline")
def timeline(
    corpus: Served,
    id: str,
    since: Words = "",
    until: Words = "",
    limit: Limit = 50,
    offset: Number = 0,
) -> Page[Moment]:
    """The dated passages that mention an entity, the earliest first."""
    return paged(corpus.timeline(id, since=since, until=until), limit, offset)


@router.get("/entities/{id}/dossier")
def dossier(corpus: Served, id: str, limit: Limit = 10) -> Dossier:
    """All that is known of an entity, with up to `limit` items under each heading."""
    found = corpus.dossier(id, limit=limit)
    return replace(found, entity=replace(found.entity, documents=()))


@router.get("/path")
def path(corpus: Served, one: Words, other: Words, limit: Limit = 3) -> list[Route]:
    """The shortest chains of ties between two entities."""
    return corpus.path(one, other, limit=limit)


@router.post("/untie")
def untie(
    corpus: Served, one: Field, other: Field, kind: OptionalField = None, role: OptionalField = None
) -> Judgement:
    """These two entities have no tie, or none of this kind or role."""
    return corpus.untie(one, other, kind=kind, role=role)
