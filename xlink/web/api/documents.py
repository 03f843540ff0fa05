"""Bringing documents in, reading them, and taking results out."""

from contextlib import ExitStack
from dataclasses import dataclass, replace
from tempfile import TemporaryFile
from typing import Annotated

from fastapi import APIRouter, Body, Request
from fastapi.responses import StreamingResponse
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool

from xlink.exchange.exporting import Exported, ExportFormat
from xlink.model.records import Document
from xlink.model.results import Page
from xlink.reading import Skipped
from xlink.saving import in_temporary_space
from xlink.web.api.common import Field, Limit, Number, OptionalNumber, Place, Served, Words, paged
from xlink.web.failures import for_the_page, without_folders
from xlink.web.sheets import Sheet, sheet
from xlink.web.uploads import LARGEST_UPLOAD, Upload

router = APIRouter(tags=["documents"])

_OPENING = 200  # characters


@dataclass(frozen=True, slots=True)
class Uploaded:
    folder: str
    largest: int  # bytes in one file
    waiting: int  # added or removed, and not yet indexed
    total: int
    items: tuple[Upload, ...]


@router.get("/documents")
def documents(
    corpus: Served, query: Words = "", limit: Limit = 50, offset: Number = 0
) -> Page[Document]:
    """The documents whose id or words match the query, each with only the opening of its text."""
    page = corpus.documents(query, limit=limit, offset=offset)
    short = (replace(d, text=d.text[:_OPENING], parts=(), fields={}) for d in page.items)
    return Page(page.total, tuple(short))


@router.get("/document")
def document(corpus: Served, id: Words) -> Document:
    """A document's stored text. Offsets into it count Unicode code points."""
    return corpus.document(id)


@router.get("/sheet")
def one_sheet(
    corpus: Served,
    id: Words,
    entity: Words = "",
    at: OptionalNumber = None,
    page: OptionalNumber = None,
    near: Words = "",
    find: Words = "",
) -> Sheet:
    """One page of a document with its entities: that at an offset, or of an entity's first name."""
    return sheet(corpus.document(id), corpus.entities_in(id), entity, at, page, near, find)


@router.get("/unread")
def unread(corpus: Served, place: Place, limit: Limit = 50, offset: Number = 0) -> Page[Skipped]:
    """What could not be read, and why."""
    page, folder = paged(corpus.unread(), limit, offset), str(place.uploads.folder)
    shown = (
        replace(
            skipped,
            source=without_folders(skipped.source.replace(folder, ".", 1)),
            cause=for_the_page(skipped.cause.replace(folder, ".")),
        )
        for skipped in page.items
    )
    return Page(page.total, tuple(shown))


@router.get("/uploads")
def uploads(place: Place, folder: Words = "", limit: Limit = 50, offset: Number = 0) -> Uploaded:
    """The files and folders that were added on the page, or those in one of these folders."""
    own = place.uploads
    names = paged(own.names(folder), limit, offset)
    shown = tuple(own.described(name, place.corpus.reading_options) for name in names.items)
    return Uploaded(str(own.folder), LARGEST_UPLOAD, len(own.waiting()), names.total, shown)


@router.post("/uploads/file")
async def upload(place: Place, request: Request, path: Words, replace: bool = False) -> str:
    """Keep the body as a file that waits to be indexed. The answer is the path that it got."""
    uploads = await run_in_threadpool(lambda: place.uploads)
    return await uploads.receive(path, request.stream(), replace)


@router.post("/uploads/reread")
def reread(place: Place, name: Field) -> None:
    """Let an upload wait to be indexed again."""
    place.uploads.reread(name)


@router.post("/uploads/remove")
def remove(place: Place, name: Field) -> None:
    """Delete the project's copy of an upload. The next indexing drops its documents."""
    place.uploads.remove(name)


@router.post("/export", response_class=StreamingResponse)
def export(
    corpus: Served, what: Annotated[Exported, Body()], format: Annotated[ExportFormat, Body()]
) -> StreamingResponse:
    """What `xlink export` writes."""
    # Written whole first, so that a failure is an error and never a file cut short.
    with in_temporary_space(), ExitStack() as unless_written:
        file = unless_written.enter_context(TemporaryFile("w+", encoding="utf-8", newline=""))
        corpus.export(what, file, format=format)
        file.seek(0)
        unless_written.pop_all()
    chunks = iter(lambda: file.read(1 << 20), "")
    return StreamingResponse(chunks, media_type="text/plain", background=BackgroundTask(file.close))
