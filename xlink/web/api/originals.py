"""A document's own file. Only a document's id leads to one, and never a path."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import FileResponse
from pydantic import StringConstraints
from starlette.background import BackgroundTask

from xlink.model.wording import present_name
from xlink.reading.originals import Box
from xlink.web.api.common import Number, Served, Words

router = APIRouter(tags=["originals"])

Spans = Annotated[
    tuple[Annotated[str, StringConstraints(pattern=r"^[0-9]{1,10}-[0-9]{1,10}$")], ...],
    Query(max_length=250),
]


@dataclass(frozen=True, slots=True)
class Available:
    name: str  # the document's id, or what it is called since its file was moved
    pictured: bool  # it is a PDF or a scan


@dataclass(frozen=True, slots=True)
class Marks:
    width: int
    height: int
    boxes: tuple[tuple[Box, ...], ...]  # for each span: left, top, right and bottom of its lines


@router.get("/original")
def original(corpus: Served, id: Words) -> Available:
    """Whether the document's file is there as it was indexed. If not, the error says why."""
    document = corpus.document(id)
    has_pages = bool(document.pages)  # only then is it worth going through an archive
    pictured = corpus.original(id, unpack=has_pages).pictured and has_pages
    return Available(present_name(id, document.source), pictured)


@router.get("/original/file", response_class=FileResponse)
def file(corpus: Served, id: Words) -> FileResponse:
    """The file, as bytes to save. Under its own type, a web page among them could run script."""
    found = corpus.original(id)
    keeping = BackgroundTask(lambda: found)  # a temporary copy lasts only as long as `found`
    kind = "application/octet-stream"
    return FileResponse(found.path, filename=found.name, media_type=kind, background=keeping)


@router.get("/original/picture", response_class=Response)
def picture(corpus: Served, id: Words, page: Number = 1) -> Response:
    """A page of a PDF or scan, as a JPEG."""
    return Response(corpus.page_picture(id, page).jpeg, media_type="image/jpeg")


@router.get("/original/marks")
def marks(corpus: Served, id: Words, page: Number = 1, span: Spans = ()) -> Marks:
    """Where each `span` of the text, given as START-END, stands on the page's picture."""
    edges = (own.partition("-") for own in span)
    found = corpus.page_picture(id, page, [(int(start), int(end)) for start, _, end in edges])
    return Marks(found.width, found.height, found.boxes)
