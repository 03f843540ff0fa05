"""What the routes share. They are plain functions, so each request runs on a worker thread."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, TypeVar

from fastapi import Body, Depends, Query, Request

from xlink.corpus import Corpus
from xlink.exchange.timeline import Timeline, timelines
from xlink.model.results import Entity, Page, User
from xlink.web.jobs import Follower
from xlink.web.logins import authorised
from xlink.web.workplace import Workplace

T = TypeVar("T")

_LONGEST_PAGE = 500
_DEEPEST = 2**31 - 1
_LONGEST_TEXT = 1000


async def _workplace(request: Request) -> Workplace:
    workplace: Workplace = request.app.state.workplace
    return workplace


Place = Annotated[Workplace, Depends(_workplace)]


async def _follower(request: Request, place: Place) -> AsyncIterator[Follower]:
    """A client that names its request can ask how it is getting on."""
    name, follower = request.headers.get("xlink-request", ""), Follower()
    place.requests[name] = follower
    try:
        yield follower
    finally:
        place.requests.pop(name, None)


Followed = Annotated[Follower, Depends(_follower)]


Asker = Annotated[User | None, Depends(authorised)]


def _corpus(place: Place, follower: Followed, user: Asker) -> Corpus:
    return place.corpus.using(reporter=follower, user=user)


Served = Annotated[Corpus, Depends(_corpus)]
Limit = Annotated[int, Query(ge=0, le=_LONGEST_PAGE)]
Number = Annotated[int, Query(ge=0, le=_DEEPEST)]
OptionalNumber = Annotated[int | None, Query(ge=0, le=_DEEPEST)]
Words = Annotated[str, Query(max_length=_LONGEST_TEXT)]
Flag = Annotated[bool, Body(embed=True)]
Field = Annotated[str, Body(embed=True, min_length=1, max_length=_LONGEST_TEXT)]
OptionalField = Annotated[str | None, Body(embed=True, min_length=1, max_length=_LONGEST_TEXT)]


@dataclass(frozen=True, slots=True)
class Card:
    """An entity without its documents, which are paged."""

    entity: Entity
    timeline: Timeline | None
    stale_documents: int  # changed or gone since they were linked
    has_pages: bool


def cards(entities: Sequence[Entity]) -> list[Card]:
    return [
        Card(
            replace(e, documents=()),
            line,
            e.document_count - len({member.id for member in e.documents}),
            any(member.page for member in e.documents),
        )
        for e, line in zip(entities, timelines(entities), strict=True)
    ]


def paged(items: Sequence[T], limit: int, offset: int) -> Page[T]:
    return Page(len(items), tuple(items[offset : offset + limit]))
