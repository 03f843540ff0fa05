"""Requests that come back whole, are tried again while the trouble may pass, or fail clearly."""

import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from functools import partial
from threading import Thread
from typing import Any

from xlink.errors import StoreError
from xlink.stores.endpoint import CREDENTIALS_ADVICE, Endpoint
from xlink.stores.schema import to_json
from xlink.stores.server.clients import (
    GREETING,
    Client,
    ElasticsearchClient,
    OpenSearchClient,
    Reply,
)

PATIENCE_SECONDS = 90.0  # long enough for a server to restart
_PASSING = (429, 502, 503, 504)
_ADVICE = {
    "flood-stage": "The server's disk is full. Free some space and run the command again.",
    "shards open": "Remove unused projects, or raise the server's cluster.max_shards_per_node.",
    "status 401": CREDENTIALS_ADVICE,
    "status 403": f"The account needs all privileges on the indices xlink.*. {CREDENTIALS_ADVICE}",
    "status 413": "Split the largest document, or raise the server's http.max_content_length.",
}

Json = dict[str, Any]


class Connection:
    def __init__(self, address: str) -> None:
        endpoint = Endpoint.of(address)
        self.url = endpoint.url
        self._gave_up = False
        self._client = self._connect(endpoint)

    def send(
        self, method: str, path: str, body: Json | bytes | None = None, *, unless: str = ""
    ) -> Json:
        """The server's answer, or {} for an error of the type `unless`. Must be safe to repeat."""
        media_type = "application/x-ndjson" if isinstance(body, bytes) else "application/json"
        payload = to_json(body).encode() if isinstance(body, dict) else body
        for _ in self._attempts():
            try:
                reply = self._client.request(method, path, payload, media_type)
            except ConnectionError as error:
                failure = self._unreachable(error)
                continue
            problem = next(_problems(reply), None)
            if not problem or (unless and _error(problem).get("type") == unless):
                self._gave_up = False
                return {} if problem else dict(reply[1])
            failure = self._refusal(problem)
            if not _may_pass(problem):
                break
        raise failure

    def bulk(self, index: str, actions: list[bytes]) -> None:
        """Each action is its whole lines of a bulk request."""
        path = f"/{index}/_bulk?filter_path=errors,items.*.status,items.*.error"
        for _ in self._attempts():
            if not actions or not (answer := self.send("POST", path, b"".join(actions)))["errors"]:
                return
            results = (next(iter(item.values())) for item in answer["items"])
            failed = [(a, r) for a, r in zip(actions, results, strict=True) if "error" in r]
            actions = [action for action, _ in failed]
            for _, result in failed:
                failure = self._refusal((result["status"], result))
                if not _may_pass((result["status"], result)):
                    raise failure
        raise failure

    def bulks(self, index: str, batches: Iterable[list[bytes]]) -> None:
        """In order, each batch being made while the server works on the one before."""
        sent: Future[None] | None = None
        for batch in batches:
            if sent:
                sent.result()
            sent = _in_background(partial(self.bulk, index, batch))
        if sent:
            sent.result()

    def close(self) -> None:
        self._client.close()

    def _connect(self, endpoint: Endpoint) -> Client:
        client = ElasticsearchClient(endpoint)
        product, reply = self._greet(client, GREETING)
        if not product and reply[0] == 200:  # an older OpenSearch gives its name only here
            product, reply = self._greet(client, "/")
        if product == "Elasticsearch" and reply[0] in (200, 403):
            return client
        client.close()
        if product == "OpenSearch" and reply[0] in (200, 403):
            return OpenSearchClient(endpoint)
        if reply[0] in (401, 403, *_PASSING):
            raise self._refusal(reply)
        raise StoreError(
            f"{self.url} does not answer as Elasticsearch 8 or 9, or OpenSearch. "
            "Check the port; it is usually 9200."
        )

    def _greet(self, client: ElasticsearchClient, path: str) -> tuple[str, Reply]:
        for pause in (0.2, 1, 2, 0):
            try:
                product, reply = client.greet(path)
            except ConnectionError as error:
                raise self._unreachable(error) from None
            if reply[0] not in _PASSING:
                break
            time.sleep(pause)
        return product, reply

    def _attempts(self) -> Iterator[None]:
        # After one wait in vain, the clean-up that follows should not wait as long again.
        deadline = time.monotonic() + (0 if self._gave_up else PATIENCE_SECONDS)
        pause = 0.05
        yield
        while time.monotonic() < deadline:
            time.sleep(pause)
            pause = min(pause * 2, 3)
            yield
        self._gave_up = True

    def _unreachable(self, error: ConnectionError) -> StoreError:
        advice = (
            "If it has its own certificate authority, name that file in XLINK_CA_FILE."
            if "CERTIFICATE" in str(error)
            else "Check that it is running, and that the URL's scheme and port are right."
        )
        return StoreError(f"Cannot reach the search server at {self.url} ({error}). {advice}")

    def _refusal(self, problem: Reply) -> StoreError:
        cause, error = f"status {problem[0]}", _error(problem)
        while error and problem[0] != 401:  # a 401 may quote the credentials
            cause += f": {str(error.get('reason') or error.get('type'))[:300]}"
            error = error.get("caused_by", {})
        advice = (text for sign, text in _ADVICE.items() if sign in cause)
        return StoreError(
            f"The search server at {self.url} refused a request ({cause}). "
            + next(advice, "Check its health and its log, and run the command again.")
        )


def _in_background(work: Callable[[], None]) -> Future[None]:
    """Unlike an executor's thread, this one lets Ctrl-C end a wait for a silent server."""
    done: Future[None] = Future()

    def run() -> None:
        try:
            work()
            done.set_result(None)
        except Exception as error:
            done.set_exception(error)

    Thread(target=run, daemon=True).start()
    return done


def lines(values: Iterable[Json]) -> bytes:
    return "".join([f"{to_json(value)}\n" for value in values]).encode()


def _problems(reply: Reply) -> Iterator[Reply]:
    """What went wrong, including the parts of a request that fail under a status of 200."""
    status, body = reply
    if status == 404 and isinstance(body, dict) and body.get("found") is False:
        return
    if status >= 300 or not isinstance(body, dict):
        yield reply
        return
    for part in (body, *body.get("responses", ()), *body.get("docs", ())):
        if "error" in part:
            yield part.get("status", 503), part
        elif part.get("timed_out") or part.get("_shards", {}).get("failures"):
            yield 503, {"error": {"reason": "some shards did not answer"}}


def _error(problem: Reply) -> Json:
    error = problem[1].get("error") if isinstance(problem[1], dict) else None
    return error if isinstance(error, dict) else {}


def _may_pass(problem: Reply) -> bool:
    return problem[0] in _PASSING and "flood-stage" not in str(problem[1])
