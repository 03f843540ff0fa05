"""Asking about a name. Giving one first links any new documents that hold it."""

from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Body
from fastapi.responses import HTMLResponse

from xlink.model.results import Explanation, Method
from xlink.query.bearers import by_spelling
from xlink.web.api.common import (
    Card,
    Field,
    Flag,
    Followed,
    Limit,
    Number,
    OptionalField,
    Served,
    cards,
)

router = APIRouter(tags=["names"])


@dataclass(frozen=True, slots=True)
class Bearers:
    name: str
    method: Method
    threshold: float
    documents: int
    total: int
    items: tuple[Card, ...]  # largest first
    as_written: int  # of all the entities, those that some document calls by the name's words
    otherwise: int  # and those whose names only could be forms of it
    warnings: tuple[str, ...]
    near: tuple[str, ...]  # if nobody bears it, the names most like it


@router.post("/bearers")
def bearers(
    corpus: Served,
    followed: Followed,
    name: Field,
    only: Annotated[Literal["as_written", "otherwise"] | None, Body()] = None,
    limit: Limit = 50,
    offset: Number = 0,
) -> Bearers:
    """The entities that bear a name: all, or `only` those that are or are not written so."""
    found = corpus.bearers(name)
    written, others = by_spelling(found)
    entities = {"as_written": written, "otherwise": others}.get(only or "", found.entities)
    documents = len({member.id for entity in entities for member in entity.documents})
    shown = tuple(cards(entities)[offset : offset + limit])
    return Bearers(
        *(found.name, found.method, found.threshold, documents, len(entities), shown),
        *(len(written), len(others), tuple(followed.warnings), found.near),
    )


@router.post("/explain")
def explain(corpus: Served, one: Field, other: Field, name: OptionalField = None) -> Explanation:
    """Why two documents were joined or kept apart, with what each kind of evidence added."""
    return corpus.explain(name, one, other)


@router.post("/report", response_class=HTMLResponse)
def report(
    corpus: Served,
    name: OptionalField = None,
    entity: OptionalField = None,
    type: OptionalField = None,
    query: OptionalField = None,
    otherwise: Flag = False,
    pictures: Flag = False,
    notes: Flag = False,
) -> str:
    """The self-contained HTML report on a name, an entity, or else the largest entities."""
    return corpus.report(
        name,
        entity=entity,
        type=type,
        query=query or "",
        otherwise=otherwise,
        pictures=pictures,
        notes=notes,
    )
