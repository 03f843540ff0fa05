"""The application: the API under /api, and the page's files everywhere else."""

import mimetypes
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from xlink.corpus import Corpus
from xlink.errors import ContradictionError, InputError, NotFoundError, XlinkError
from xlink.web.api import concepts, dossier, entities, names, review
from xlink.web.api.common import Failure
from xlink.web.guards import guard

_STATUSES = {NotFoundError: 404, ContradictionError: 409, InputError: 400, XlinkError: 503}


def create_app(corpus: Corpus) -> FastAPI:
    failures: dict[int | str, dict[str, Any]] = {"4XX": {"model": Failure}, 503: {"model": Failure}}
    app = FastAPI(
        title="xlink",
        version="1",
        openapi_url="/api/openapi.json",
        docs_url=None,  # these two pages would load their scripts from the network
        redoc_url=None,
        responses=failures,
    )
    app.state.corpus = corpus
    app.middleware("http")(guard)
    app.exception_handler(XlinkError)(_refused)
    app.exception_handler(RequestValidationError)(_malformed)
    app.exception_handler(HTTPException)(_unrouted)
    for area in (entities, dossier, names, review, concepts):
        app.include_router(area.router, prefix="/api")
    # Some Windows registries call scripts text/plain, which a browser will not run.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app


def _refused(_: Request, error: XlinkError) -> JSONResponse:
    status = next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
    return JSONResponse({"error": str(error)}, status)


def _malformed(_: Request, error: RequestValidationError) -> JSONResponse:
    faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}." for fault in error.errors())
    return JSONResponse({"error": " ".join(faults)}, 400)


def _unrouted(_: Request, error: HTTPException) -> JSONResponse:
    return JSONResponse({"error": f"{error.detail}. See /api/openapi.json."}, error.status_code)
