"""What the documents say: passages, ties, timelines and paths."""

import sys
from collections import Counter
from dataclasses import dataclass, replace
from io import StringIO
from typing import Annotated, Generic, TypeVar

from fastapi import APIRouter, Body, Query
from fastapi.responses import PlainTextResponse

from xlink.annotating.text.passages import Passages
from xlink.exchange import hits
from xlink.exchange.tables import write_csv
from xlink.model.dossier import Dossier, Hits, Moment, Passage, Route, Tie
from xlink.model.results import Entity
from xlink.web.api.common import Limit, Number, Served, Words, paged

router = APIRouter(tags=["dossier"])

Queries = Annotated[list[str], Body(embed=True)]
Claim = TypeVar("Claim", Tie, Moment)


@dataclass(frozen=True, slots=True)
class Claims(Generic[Claim]):
    total: int
    items: tuple[Claim, ...]
    seen: dict[str, str]  # the versions of what they rest on, for a judgement on one of them


@dataclass(frozen=True, slots=True)
class Shared:
    entity: Entity
    passages: Hits  # as a search for both counts them


@dataclass(frozen=True, slots=True)
class Companions:
    total: int
    items: tuple[Shared, ...]
    types: dict[str, int]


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


@router.post("/search/each")
def search_each(corpus: Served, queries: Queries) -> list[Hits]:
    """The counts of each query, and its best passage."""
    return [replace(found, items=found.items[:1]) for found in corpus.search_each(queries)]


@router.post("/search/each/csv", response_class=PlainTextResponse)
def search_each_csv(corpus: Served, queries: Queries) -> str:
    """A table with a row for each passage of each query."""
    write_csv(hits.COLUMNS, hits.rows(corpus.search_each(queries)), file := StringIO())
    return file.getvalue()


@router.get("/entities/{id}/ties")
def ties(
    corpus: Served,
    id: str,
    kind: Words = "",
    other: Words = "",
    unstated: bool = False,
    quotes: Number = 3,
    limit: Limit = 50,
    offset: Number = 0,
) -> Claims[Tie]:
    """The ties that the documents state, the best attested first; perhaps only with `other`."""
    found = corpus.ties(id, kind=kind, quotes=quotes, unstated=unstated)
    page = paged([tie for tie in found if other in ("", tie.one, tie.other)], limit, offset)
    ends = {end for tie in page.items for end in (tie.one, tie.other)}
    return Claims(page.total, page.items, corpus.versions(ends))


@router.get("/entities/{id}/timeline")
def timeline(
    corpus: Served,
    id: str,
    since: Words = "",
    until: Words = "",
    limit: Limit = 50,
    offset: Number = 0,
) -> Claims[Moment]:
    """The dated passages that mention an entity, the earliest first."""
    page = paged(corpus.timeline(id, since=since, until=until), limit, offset)
    documents = {moment.quote.document for moment in page.items}
    return Claims(page.total, page.items, corpus.versions([id], documents))


@router.get("/entities/{id}/dossier")
def dossier(corpus: Served, id: str, limit: Number = 10) -> Dossier:
    """All that is known of an entity, with up to `limit` items under each heading."""
    found = corpus.dossier(id, limit=limit)
    return replace(found, entity=replace(found.entity, documents=()))


@router.get("/entities/{id}/occurs-with")
def companions(
    corpus: Served, id: str, type: Words = "", limit: Limit = 10, offset: Number = 0
) -> Companions:
    """The entities that share a passage with it, the most telling first."""
    found = [companion.entity for companion in corpus.companions(id, limit=sys.maxsize)]
    page = paged([other for other in found if type.upper() in ("", other.type)], limit, offset)
    shared = (Shared(own, corpus.search(entities=[id, own.id], limit=0)) for own in page.items)
    return Companions(page.total, tuple(shared), Counter(other.type for other in found))


@router.get("/sender")
def sender(corpus: Served, id: Words, at: Number) -> Passage | None:
    """The line that names the sender, in the mail header at this offset, if it is further up."""
    document = corpus.document(id)
    header = next((p for p in document.parts_of("envelope") if p.start <= at < p.end), None)
    for party in document.parts_of("party"):
        if header and party.role == "from" and header.start <= party.start and party.end <= at:
            line = document.text.rfind("\n", 0, party.start) + 1, party.end
            return Passages(document).quote(line, [(party.start, party.end)])
    return None


@router.get("/path")
def path(corpus: Served, one: Words, other: Words, limit: Limit = 3) -> list[Route]:
    """The shortest chains of ties between two entities."""
    return corpus.path(one, other, limit=limit)
