"""Screening a list, and working through its hits."""

from collections import Counter
from dataclasses import dataclass, replace
from io import StringIO
from typing import Annotated, Any, get_args

from fastapi import APIRouter, Body, Request
from fastapi.responses import PlainTextResponse
from starlette.concurrency import run_in_threadpool

from xlink.corpus import Corpus
from xlink.errors import InputError
from xlink.exchange.matches import write_matches
from xlink.model.results import Decision, Match
from xlink.reading.known import read_known
from xlink.web.api.common import Field, Limit, Number, OptionalField, Place, Served, Words, paged
from xlink.web.jobs import Job
from xlink.web.lists import Group, KeptList, as_shown, group_of, list_names

router = APIRouter(tags=["lists"])


@dataclass(frozen=True, slots=True)
class Decided:
    entry: str
    decision: Decision | None
    match: Match  # with only the first of its passages, the new before the others
    passages: int


@dataclass(frozen=True, slots=True)
class Screening:
    time: str
    documents: int  # that the project held then
    stale: bool  # they have changed since
    read_as: str  # which columns and files were used
    entries: int
    group: Group
    counts: dict[Group, int]
    decided: int  # of the matches and the unsure
    items: tuple[Decided, ...]


@router.get("/lists")
def lists(place: Place) -> list[str]:
    """The names of the lists that were added on the page."""
    return list_names(place.home)


@router.post("/lists/file")
async def upload(place: Place, request: Request, name: Words) -> str:
    """Keep the body as a list. The answer is its name, or that of the list it goes with."""
    kept = await run_in_threadpool(lambda: KeptList(place.home, name))
    return await kept.receive(request.stream())


@router.post("/jobs/screen")
def screen(place: Place, name: Field) -> Job:
    """Match a list against the documents."""
    kept = KeptList(place.home, name).existing()

    def work(corpus: Corpus) -> dict[str, Any]:
        documents, revision = corpus.status().documents, corpus.revision()
        said: list[str] = []
        matches = corpus.match(read_known(kept.file, said.append))
        kept.keep(matches, documents, revision, " ".join(said))
        return {"hits": sum(match.verdict != "none" for match in matches)}

    return place.start("screen", work, name)


@router.get("/lists/{name}")
def screening(
    place: Place,
    name: str,
    group: Group | None = None,
    passages: Number = 50,
    limit: Limit = 50,
    offset: Number = 0,
) -> Screening:
    """The entries of one group, by default the first that has any, the likeliest first."""
    results = KeptList(place.home, name).existing().results()
    counts = Counter(map(group_of, results.matches))
    group = group or next((own for own in get_args(Group) if counts[own]), "match")
    matches = place.corpus.decided(results.matches)
    page = paged([m for m in matches if group_of(m) == group], limit, offset)
    return Screening(
        *(results.time, results.documents, results.revision != place.corpus.revision()),
        *(results.read_as, len(matches), group),
        {own: counts[own] for own in get_args(Group)},
        _count_decided(matches),
        tuple(_item(match, passages) for match in page.items),
    )


def _count_decided(matches: list[Match]) -> int:
    return sum(bool(match.decision) for match in matches if match.verdict != "none")


def _item(match: Match, passages: int) -> Decided:
    first = tuple(sorted(match.passages, key=lambda one: not one.new)[:passages])
    shown = replace(match, passages=first)
    return Decided(as_shown(match), match.decision, shown, len(match.passages))


@router.post("/lists/{name}/decide")
def decide(
    place: Place,
    corpus: Served,
    name: str,
    entry: Field,
    decision: Annotated[Decision | None, Body()] = None,
    note: OptionalField = None,
) -> int:
    """Confirm or clear a hit; null takes that back. The answer is how many are decided."""
    kept = KeptList(place.home, name).existing()
    hits = [match for match in kept.results().matches if match.passages]
    if not (meant := next((match for match in hits if as_shown(match) == entry), None)):
        raise InputError("This hit is out of date, and nothing was saved. Screen the list again.")
    corpus.decide(kept.file, meant, decision, note=note or "")
    return _count_decided(place.corpus.decided(hits))


@router.post("/lists/{name}/csv", response_class=PlainTextResponse)
def as_csv(place: Place, name: str) -> str:
    """Every entry with its verdict, reason, quotation and decision."""
    matches = KeptList(place.home, name).existing().results().matches
    write_matches(place.corpus.decided(matches), file := StringIO())
    return file.getvalue()


@router.post("/lists/{name}/remove")
def remove(place: Place, name: str) -> None:
    """Delete a list with its results. The decisions stay in the store."""
    KeptList(place.home, name).existing().remove()
