"""Running the application: on loopback, or with logins wherever the user says."""

import logging
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from xlink.corpus import Corpus
from xlink.errors import InputError, StoreError
from xlink.web.app import create_app

_UNENCRYPTED = "Warning: others on the network can read plain HTTP. Put it behind HTTPS."


def serve(corpus: Corpus, host: str, port: int, ready: Callable[[str], object]) -> None:
    corpus.documents(limit=0)  # a store that is no use fails here, not in the page
    app = create_app(corpus)
    if host not in ("127.0.0.1", "::1", "localhost"):
        if not app.state.logins:
            raise InputError(
                f"Without logins, anybody who reaches {host} could try to read the project. "
                "Add one first, with: xlink users add NAME --role editor"
            )
        logging.getLogger("uvicorn.error").warning(_UNENCRYPTED)
    with suppress(StoreError):  # the page says so when its uploads are needed
        corpus.uploads()
    family, shown = (socket.AF_INET6, f"[{host}]") if ":" in host else (socket.AF_INET, host)
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        raise InputError(
            f"Cannot listen on port {port} of {host}: {error}. Choose another, or --port 0."
        ) from error
    # Else each small answer waits some 40 ms for an acknowledgement of its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    with listener, suppress(KeyboardInterrupt):
        ready(f"http://{shown}:{listener.getsockname()[1]}{app.state.root}/")
        uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False)).run([listener])
