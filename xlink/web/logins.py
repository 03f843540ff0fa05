"""Who is asking, in a project that has logins, and whether they may."""

import secrets
import threading
from math import ceil
from time import monotonic

from fastapi import HTTPException, Request

from xlink.corpus import Corpus
from xlink.model.results import User

SESSION_SECONDS = 12 * 3600
# A reader may use any GET, and these. They are POSTs only because they take a body or may be slow.
_READING = {
    *("/bearers", "/explain", "/questions", "/report", "/export"),
    *("/search/each", "/search/each/csv", "/lists/{name}/csv"),
    *("/concepts/{name}/why", "/logout"),
}
_FREE_TRIES, _LONGEST_WAIT, _FORGOTTEN_AFTER = 3, 300, 3600  # the last two in seconds


class Logins:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._open: set[str] = set()  # a signed cookie alone would still work after logging out
        self._failures: dict[str, tuple[int, float]] = {}  # how many, and the time of the last
        self._trying = threading.Lock()  # or guesses sent at once would all pass before one failed

    def log_in(self, request: Request, name: str, password: str) -> User:
        """After a few wrong passwords, each doubles the wait for that name and that client."""
        keys = f"name {name.strip().casefold()}", f"client {request.client and request.client.host}"
        with self._trying:
            now = monotonic()
            failures = {k: f for k, f in self._failures.items() if now - f[1] < _FORGOTTEN_AFTER}
            known = {key: failures.get(key, (0, now)) for key in keys}
            if (wait := ceil(max(last + _wait(n) for n, last in known.values()) - now)) > 0:
                said = f"Too many wrong passwords. Try again in {wait} second{'s' * (wait > 1)}"
                raise HTTPException(429, said, {"Retry-After": str(wait)})
            if not (user := self._corpus.log_in(name, password)):
                self._failures = failures | {k: (n + 1, monotonic()) for k, (n, _) in known.items()}
                raise HTTPException(401, "The name or the password is wrong")
            self._failures.pop(keys[0], None)
        self._open.add(session := secrets.token_hex(16))
        request.session.update(id=session, user=user.version)
        return user

    def log_out(self, request: Request) -> None:
        self._open.discard(request.session.get("id", ""))
        request.session.clear()

    def user(self, request: Request) -> User:
        """Looked up each time, so that a login that is changed or removed ends its sessions."""
        users = self._corpus.users() if request.session.get("id") in self._open else ()
        if not (user := next((u for u in users if u.version == request.session["user"]), None)):
            raise HTTPException(401, "Log in first")
        return user


def authorised(request: Request) -> User | None:
    """Every route but the login depends on this. None in a project without logins."""
    if not (logins := request.app.state.logins):
        return None
    user: User = logins.user(request)
    route = request.scope["route"].path.removeprefix("/api")  # as FastAPI's version has it
    is_reading = request.method == "GET" or route in _READING
    if user.role != "editor" and not is_reading:
        raise HTTPException(403, f"{user.name} is a reader, and so cannot change the project")
    return user


def _wait(failures: int) -> float:
    return (
        min(2.0 ** min(failures - _FREE_TRIES, 20), _LONGEST_WAIT) if failures >= _FREE_TRIES else 0
    )
