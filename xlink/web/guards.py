"""Any account and any site can send requests to loopback. Only the user's own are answered.

Without logins, a secret is the first part of every path. A cookie would be sent to every other
port of the host too, and so to a server that another account runs there.
"""

import os
import re
import secrets
from collections.abc import Awaitable, Callable

from fastapi import Request, Response
from fastapi.responses import JSONResponse

from xlink.errors import InputError
from xlink.web.uploads import LARGEST_UPLOAD

# Any port, so that the page can be reached through an SSH tunnel.
_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", re.IGNORECASE)
# No form can send these types, so a browser that lacks the headers of origin is covered too.
_JSON = "application/json", 10_000_000
_FILE = "application/octet-stream", LARGEST_UPLOAD
_FILE_ROUTES = "api/uploads/file", "api/lists/file"

_HEADERS = {
    # With trusted types the browser itself refuses to turn any string into markup.
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def choose_secret() -> str:
    secret = os.environ.get("XLINK_SECRET") or secrets.token_hex(16)
    if not re.fullmatch(r"[A-Za-z0-9_-]{16,}", secret):
        raise InputError(
            "XLINK_SECRET must be 16 or more letters (a-z, A-Z), digits, '-' and '_'. "
            "Without it, xlink makes a secret up."
        )
    return secret


async def guard(request: Request, proceed: Callable[[Request], Awaitable[Response]]) -> Response:
    root = request.app.state.root
    if refusal := _refusal(request, root):
        response: Response = JSONResponse({"error": refusal[1]}, refusal[0])
    else:
        request.scope["root_path"] = root  # the routes see what follows it
        response = await proceed(request)
    response.headers.update(_HEADERS)
    if request.url.scheme == "https" and "set-cookie" in response.headers:
        response.headers["set-cookie"] += "; secure"
    return response


def _refusal(request: Request, root: str) -> tuple[int, str] | None:
    headers = request.headers
    host = headers.get("host", "")
    if root and not _LOOPBACK.fullmatch(host):
        return 403, "xlink answers only at 127.0.0.1 or localhost. Use the address that it printed."
    path: str = request.scope["path"]
    given, route = path[: len(root) + 1], path[len(root) + 1 :]
    if not secrets.compare_digest(given.rstrip("/").encode(), root.encode()):
        return 403, (
            "This address lacks the secret, which is new at each start. "
            "Open the whole address that xlink serve printed."
        )
    if not route.startswith("api/"):
        return None
    own = f"{request.url.scheme}://{host}"
    site = headers.get("sec-fetch-site", "none")
    if headers.get("origin", own) != own or site not in ("same-origin", "none"):
        return 403, "Other sites may not use this API."
    if request.method != "POST":
        return None
    type, longest = _FILE if route in _FILE_ROUTES else _JSON
    if headers.get("content-type", "").partition(";")[0].strip().lower() != type:
        return 415, f"Send the body with the header Content-Type: {type}."
    if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > longest:
        return 413, f"Send at most {longest:,} bytes, with a Content-Length."
    return None
