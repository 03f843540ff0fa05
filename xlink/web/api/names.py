"""Asking about a name. Giving one first links any new documents that hold it."""

from dataclasses import dataclass

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from xlink.model.results import Explanation, Method
from xlink.web.api.common import Card, Field, Limit, Number, OptionalField, Served, cards

router = APIRouter(tags=["names"])


@dataclass(frozen=True, slots=True)
class Bearers:
    name: str
    method: Method
    threshold: float
    documents: int
    total: int
    items: tuple[Card, ...]  # largest first


@router.post("/bearers")
def bearers(corpus: Served, name: Field, limit: Limit = 50, offset: Number = 0) -> Bearers:
    """The entities that bear a name."""
    found = corpus.bearers(name)
    entities = found.entities
    documents = len({member.id for entity in entities for member in entity.documents})
    shown = tuple(cards(entities)[offset : offset + limit])
    return Bearers(found.name, found.method, found.threshold, documents, len(entities), shown)


@router.post("/explain")
def explain(corpus: Served, one: Field, other: Field, name: OptionalField = None) -> Explanation:
    """Why two documents were joined or kept apart, with what each kind of evidence added."""
    return corpus.explain(name, one, other)


@router.post("/report", response_class=HTMLResponse)
def report(corpus: Served, name: OptionalField = None, entity: OptionalField = None) -> str:
    """The self-contained HTML report on a name, an entity, or else the largest entities."""
    return corpus.report(name, entity=entity)
