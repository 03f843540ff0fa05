"""A browser lets any site send requests to loopback. Only our own page's are answered."""

import re
from collections.abc import Awaitable, Callable

from fastapi import Request, Response
from fastapi.responses import JSONResponse

# Any port, so that the page can be reached through an SSH tunnel.
_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", re.IGNORECASE)
_LONGEST_BODY = 10_000_000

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


async def guard(request: Request, proceed: Callable[[Request], Awaitable[Response]]) -> Response:
    if refusal := _refusal(request):
        response: Response = JSONResponse({"error": refusal[1]}, refusal[0])
    else:
        response = await proceed(request)
    response.headers.update(_HEADERS)
    return response


def _refusal(request: Request) -> tuple[int, str] | None:
    headers = request.headers
    host = headers.get("host", "")
    if not _LOOPBACK.fullmatch(host):
        return 403, "xlink answers only at 127.0.0.1 or localhost. Use the address that it printed."
    if not request.url.path.startswith("/api/"):
        return None
    own = f"http://{host}"
    site = headers.get("sec-fetch-site", "none")
    if headers.get("origin", own) != own or site not in ("same-origin", "none"):
        return 403, "Other sites may not use this API."
    if request.method != "POST":
        return None
    # No form can send this type, so a browser that lacks the headers above is covered too.
    if headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        return 415, "Send JSON, with the header Content-Type: application/json."
    if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > _LONGEST_BODY:
        return 413, f"Send at most {_LONGEST_BODY:,} bytes, with a Content-Length."
    return None
