"""Notes and tags."""

from typing import Annotated

from fastapi import APIRouter, Body

from xlink.model.dossier import Note
from xlink.model.results import Page
from xlink.web.api.common import Field, Limit, Number, Served, Words, paged

router = APIRouter(tags=["notes"])


@router.get("/notes")
def notes(
    corpus: Served,
    query: Words = "",
    tag: Words = "",
    on: Words = "",
    limit: Limit = 50,
    offset: Number = 0,
) -> Page[Note]:
    """Those that fit the query, have the tag and are on the entity or document; newest first."""
    return paged(corpus.notes(query, tag=tag or None, on=on or None)[::-1], limit, offset)


@router.post("/note")
def note(
    corpus: Served,
    on: Field,
    text: Annotated[str, Body()] = "",
    tags: Annotated[list[str] | None, Body()] = None,
) -> Note:
    """Write a note on an entity, a document, or a passage given as DOCUMENT@START-END."""
    return corpus.note(on, text, tags=tags or ())


@router.post("/unnote")
def unnote(corpus: Served, id: Field) -> Note:
    """Remove a note for good."""
    return corpus.unnote(id)
