"""Starting, following and stopping long work."""

from dataclasses import asdict, dataclass
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body
from pydantic import BaseModel

from xlink.corpus import Corpus
from xlink.reading.source import DateOrder
from xlink.spotting.shelf import concept_name
from xlink.web.api.common import Field, Flag, OptionalField, Place
from xlink.web.jobs import Job, Step

router = APIRouter(tags=["work"])


class ReadingOptions(BaseModel):
    """As for `Corpus.index`."""

    prefix_ids: bool | None = None
    id_column: str | None = None
    text_column: str | None = None
    date_column: str | None = None
    date_order: DateOrder | Literal[""] | None = None
    ocr_language: str | None = None


@dataclass(frozen=True, slots=True)
class Progress:
    steps: tuple[Step, ...]


@router.get("/jobs")
async def jobs(place: Place) -> list[Job]:
    """The latest jobs, the oldest first."""
    return place.jobs.all()


@router.post("/jobs/index")
def index(
    place: Place,
    options: ReadingOptions | None = None,
    link: Flag = False,
    only: OptionalField = None,
) -> Job:
    """Index the waiting uploads, or `only` one, and perhaps link. Removed ones are pruned."""
    settings = options.model_dump() if options else {}
    chosen = only and place.uploads.reread(only)

    def work(corpus: Corpus) -> dict[str, Any]:
        waiting = place.uploads.waiting()
        paths = [chosen] if chosen else list(waiting)
        deleted = {str(path) for path in paths if not path.exists()}
        report = corpus.index(*paths, prune=True, **settings)
        place.uploads.settle(waiting[path] for path in paths if path in waiting)
        unread = {skipped.source for skipped in report.skipped if skipped.lost} - deleted
        counts = asdict(report) | {"skipped": len(unread), "deleted": len(deleted)}
        return counts | (asdict(corpus.link()) if link else {})

    return place.start("index", work)


@router.post("/jobs/link")
def link(place: Place) -> Job:
    """Find and resolve every name."""
    return place.start("link", lambda corpus: asdict(corpus.link()))


@router.post("/jobs/learn")
def learn(place: Place, concept: Field, seeds: Annotated[list[str] | None, Body()] = None) -> Job:
    """Learn a new concept from seeds, or a known one again, with its own seeds or these."""
    from xlink.spotting.seeds import read_seeds

    # A bad name or seed is refused at once, while the form that holds it is still open.
    read_seeds(seeds or ())
    # Asked now: one that is deleted while the job waits its turn must not be made anew.
    is_known = concept_name(concept) in (known.name for known in place.corpus.concepts())

    def work(corpus: Corpus) -> dict[str, Any]:
        found = corpus.relearn(concept, seeds) if is_known else corpus.spot(concept, seeds or ())
        return {"name": found.name, "phrases": found.phrase_count}

    return place.start("learn", work, concept)


@router.post("/jobs/{id}/stop")
def stop(place: Place, id: int) -> Job:
    """Stop at the end of the present step. What has been finished is kept."""
    return place.jobs.stop(id)


@router.post("/jobs/{id}/resume")
def resume(place: Place, id: int) -> Job:
    """Go on with a job that was stopped or has failed."""
    return place.jobs.resume(id)


@router.get("/progress/{request}")
async def progress(place: Place, request: str) -> Progress:
    """How far the request is that gave this name in its header `Xlink-Request`."""
    follower = place.requests.get(request)
    return Progress(tuple(follower.steps) if follower else ())


@router.post("/no-embedding")
def no_embedding(place: Place) -> None:
    """Go without the embedding until the server is started again."""
    place.corpus = place.corpus.using(embedding="none")
