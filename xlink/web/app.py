"""The application: the API under api/ and the page's files, behind a secret or logins."""

import mimetypes
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.middleware.sessions import SessionMiddleware
from starlette.requests import ClientDisconnect

from xlink.corpus import Corpus
from xlink.errors import ContradictionError, InputError, NotFoundError, XlinkError
from xlink.web.api import (
    concepts,
    documents,
    dossier,
    entities,
    lists,
    names,
    notes,
    originals,
    review,
    session,
    work,
)
from xlink.web.failures import Failure, failure
from xlink.web.guards import choose_secret, guard
from xlink.web.logins import SESSION_SECONDS, Logins, authorised
from xlink.web.workplace import Workplace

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
        lifespan=_stopping_jobs,
    )
    app.state.workplace = Workplace(corpus)
    # Decided once, so that removing the last login opens no running server to everybody.
    app.state.logins = Logins(corpus) if corpus.users() else None
    app.state.root = "" if app.state.logins else f"/{choose_secret()}"
    app.add_middleware(
        SessionMiddleware,
        secret_key=secrets.token_hex(32),
        session_cookie=f"xlink-{secrets.token_hex(4)}",  # a host's ports share their cookies
        max_age=SESSION_SECONDS,
        same_site="strict",
    )
    app.middleware("http")(guard)
    app.exception_handler(XlinkError)(_refused)
    app.exception_handler(RequestValidationError)(_malformed)
    app.exception_handler(HTTPException)(_unrouted)
    app.exception_handler(ClientDisconnect)(_cut_short)
    app.include_router(session.router, prefix="/api")
    for area in (
        entities,
        documents,
        originals,
        dossier,
        lists,
        names,
        review,
        notes,
        concepts,
        work,
    ):
        app.include_router(area.router, prefix="/api", dependencies=[Depends(authorised)])
    # Some Windows registries call scripts text/plain, which a browser will not run.
    for ending in ".js", ".mjs":
        mimetypes.add_type("text/javascript", ending)
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app


@asynccontextmanager
async def _stopping_jobs(app: FastAPI) -> AsyncIterator[None]:
    yield
    app.state.workplace.jobs.close()


def _cut_short(_: Request, __: ClientDisconnect) -> JSONResponse:
    return JSONResponse({"error": "The upload was cut short, and nothing of it was kept."}, 400)


def _refused(_: Request, error: XlinkError) -> JSONResponse:
    status = next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
    return JSONResponse(asdict(failure(error)), status)


def _malformed(_: Request, error: RequestValidationError) -> JSONResponse:
    faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}." for fault in error.errors())
    return JSONResponse({"error": " ".join(faults)}, 400)


def _unrouted(_: Request, error: HTTPException) -> JSONResponse:
    advice = " See api/openapi.json." if error.status_code in (400, 404, 405) else ""
    return JSONResponse({"error": f"{error.detail}.{advice}"}, error.status_code, error.headers)
