"""Questions, and the user's judgements. The entities have changed by the time of the answer."""

from typing import Annotated

from fastapi import APIRouter, Body

from xlink.model.results import Duplicate, Judgement, Page, Question
from xlink.web.api.common import Field, Limit, Number, OptionalField, Served, paged

router = APIRouter(tags=["review"])

# Each entity's `version` as it was shown. If one has changed since, the judgement is refused.
Seen = Annotated[dict[str, str] | None, Body()]


@router.post("/questions")
def questions(
    corpus: Served, name: OptionalField = None, limit: Limit = 20, offset: Number = 0
) -> list[Question]:
    """The open questions whose answers would change most, about one name or all."""
    return corpus.questions(name, limit=limit, offset=offset)


@router.get("/duplicates")
def duplicates(corpus: Served, limit: Limit = 20, offset: Number = 0) -> list[Duplicate]:
    """Pairs among the largest entities whose names suggest that they are one."""
    return corpus.duplicates(limit=limit, offset=offset)


@router.get("/judgements")
def judgements(corpus: Served, limit: Limit = 50, offset: Number = 0) -> Page[Judgement]:
    """The log, newest first."""
    return paged(corpus.judgements()[::-1], limit, offset)


@router.post("/same")
def same(corpus: Served, one: Field, other: Field, name: OptionalField = None) -> Judgement:
    """The name means the same entity in both documents."""
    return corpus.same(name, one, other)


@router.post("/different")
def different(corpus: Served, one: Field, other: Field, name: OptionalField = None) -> Judgement:
    """The name means different entities in the two documents."""
    return corpus.different(name, one, other)


@router.post("/reject")
def reject(corpus: Served, document: Field, name: OptionalField = None) -> Judgement:
    """What was taken for the name in this document is no such thing."""
    return corpus.reject(name, document)


@router.post("/merge")
def merge(
    corpus: Served,
    one: Field,
    other: Field,
    more: Annotated[tuple[Field, ...], Body()] = (),
    seen: Seen = None,
) -> Judgement:
    """These entities, given by id, are one."""
    with corpus.unchanged(seen or {}):
        return corpus.merge(one, other, *more)


@router.post("/retype")
def retype(
    corpus: Served,
    entity: Field,
    type: Field,
    more: Annotated[tuple[Field, ...], Body()] = (),
    seen: Seen = None,
) -> Judgement:
    """Give an entity its right type, and perhaps `more` with it."""
    with corpus.unchanged(seen or {}):
        return corpus.retype(entity, type, *more)


@router.post("/dismiss")
def dismiss(
    corpus: Served, entities: Annotated[list[Field], Body()], seen: Seen = None
) -> Judgement:
    """These entities are not names at all."""
    with corpus.unchanged(seen or {}):
        return corpus.dismiss(*entities)


@router.post("/split")
def split(
    corpus: Served, entity: Field, documents: Annotated[list[Field], Body()], seen: Seen = None
) -> Judgement:
    """These documents do not belong with the rest of the entity."""
    with corpus.unchanged(seen or {}):
        return corpus.split(entity, documents)


@router.post("/rename")
def rename(corpus: Served, entity: Field, label: Field, seen: Seen = None) -> Judgement:
    """Give an entity your own label."""
    with corpus.unchanged(seen or {}):
        return corpus.rename(entity, label)


@router.post("/mark")
def mark(
    corpus: Served,
    document: Field,
    start: Annotated[int, Body()],
    end: Annotated[int, Body()],
    type: Field,
) -> Judgement:
    """This stretch of a document is a name that was missed. The next linking takes it in."""
    return corpus.mark(document, start, end, type)


@router.post("/undo")
def undo(corpus: Served, number: Annotated[int | None, Body(embed=True)] = None) -> Judgement:
    """Take back a judgement, by default the latest that stands."""
    return corpus.undo(number)
