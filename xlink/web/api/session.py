"""Logging in and out."""

from fastapi import APIRouter, Request

from xlink.errors import InputError
from xlink.model.results import User
from xlink.web.api.common import Asker, Field

router = APIRouter(tags=["session"])


@router.post("/login")
def log_in(request: Request, name: Field, password: Field) -> User:
    """Start a session, which a cookie then names."""
    if not (logins := request.app.state.logins):
        raise InputError("This project had no logins when the page was started.")
    user: User = logins.log_in(request, name, password)
    return user


@router.post("/logout")
def log_out(request: Request, user: Asker) -> None:
    """End this session."""
    if user:
        request.app.state.logins.log_out(request)


@router.get("/user")
def user(user: Asker) -> User | None:
    """Who is logged in; null in a project without logins."""
    return user
