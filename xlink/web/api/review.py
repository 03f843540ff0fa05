"""Questions, and the user's judgements. The entities have changed by the time of the answer."""

from typing import Annotated

from fastapi import APIRouter, Body

from xlink.model.results import Judgement, Page, Question
from xlink.web.api.common import Field, Limit, Number, OptionalField, Served, paged

router = APIRouter(tags=["review"])


@router.post("/questions")
def questions(
    corpus: Served, name: OptionalField = None, limit: Limit = 20, offset: Number = 0
) -> list[Question]:
    """The open questions whose answers would change most, about one name or all."""
    return corpus.questions(name, limit=limit, offset=offset)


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
    corpus: Served, one: Field, other: Field, more: Annotated[tuple[Field, ...], Body()] = ()
) -> Judgement:
    """These entities, given by id, are one."""
    return corpus.merge(one, other, *more)


@router.post("/retype")
def retype(corpus: Served, entity: Field, type: Field) -> Judgement:
    """Give an entity its right type."""
    return corpus.retype(entity, type)


@router.post("/dismiss")
def dismiss(corpus: Served, entities: Annotated[list[Field], Body(embed=True)]) -> Judgement:
    """These entities are not names at all."""
    return corpus.dismiss(*entities)


@router.post("/split")
def split(corpus: Served, entity: Field, documents: Annotated[list[Field], Body()]) -> Judgement:
    """These documents do not belong with the rest of the entity."""
    return corpus.split(entity, documents)


@router.post("/rename")
def rename(corpus: Served, entity: Field, label: Field) -> Judgement:
    """Give an entity your own label."""
    return corpus.rename(entity, label)


@router.post("/undo")
def undo(corpus: Served, number: Annotated[int | None, Body(embed=True)] = None) -> Judgement:
    """Take back a judgement, by default the latest that stands."""
    return corpus.undo(number)
