"""The writer's lock: a document that its holder keeps changing, to show that it is alive."""

import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlencode

from xlink.errors import StoreError
from xlink.stores import locking
from xlink.stores.server.connection import Json
from xlink.stores.server.indices import MISSING, Indices
from xlink.stores.server.problems import CONFLICT

EXPIRY_SECONDS = 10.0


def read_state(indices: Indices) -> Json:
    """One document has the lock's holder and the last commit, so only the holder can commit."""
    return dict(_read(indices).get("_source", {}))


def unchanged(found: Json) -> Json:
    """The condition on a write that the document is still as it was found."""
    return {"if_seq_no": found["_seq_no"], "if_primary_term": found["_primary_term"]}


def _read(indices: Indices) -> Json:
    return indices.connection.send("GET", f"/{indices.ledger}/_doc/state", unless=MISSING)


class Lease:
    def __init__(self, indices: Indices) -> None:
        self._indices = indices
        self._token = uuid.uuid4().hex
        self._ended = threading.Event()

    @contextmanager
    def held(self) -> Iterator[None]:
        self._acquire()
        threading.Thread(target=self._beat, daemon=True).start()
        try:
            yield
        finally:
            self._ended.set()
            with suppress(StoreError):  # it expires anyway
                self.update(holder=None)

    def update(self, **changes: object) -> None:
        """Renew the lease and change the state, or fail if another writer has taken over."""
        while True:
            current = _read(self._indices)
            if current.get("_source", {}).get("holder") != self._token:
                raise StoreError(
                    f"Another xlink took over the project '{self._indices.project}' while this "
                    "one was silent. Run the command again."
                )
            if self._replace(current, changes):
                return

    def _acquire(self) -> None:
        self._indices.ensure("blocks")
        started = changed = time.monotonic()
        version = None
        while True:
            current = _read(self._indices)
            holder = current.get("_source", {}).get("holder")
            # The holder's silence is timed on this machine, so clocks need not agree.
            if current.get("_seq_no") != version:
                version, changed = current.get("_seq_no"), time.monotonic()
            free = holder in (None, self._token) or time.monotonic() - changed > EXPIRY_SECONDS
            if free and self._replace(current, {"holder": self._token}):
                return
            if time.monotonic() - started > locking.WAIT_SECONDS:
                raise locking.busy(self._indices.project, self._indices.connection.url)
            time.sleep(0.1)

    def _beat(self) -> None:
        while not self._ended.wait(EXPIRY_SECONDS / 5):
            with suppress(StoreError):  # the writer finds out at its own next update
                self.update()

    def _replace(self, current: Json, changes: Json) -> bool:
        condition = urlencode(unchanged(current)) if current.get("found") else "op_type=create"
        answer = self._indices.connection.send(
            "PUT",
            f"/{self._indices.ledger}/_doc/state?{condition}",
            current.get("_source", {}) | changes,
            unless=CONFLICT,
        )
        return bool(answer)
