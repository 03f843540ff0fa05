"""The one place that tells Elasticsearch from OpenSearch: each gets its own official client."""

import os
import ssl
from base64 import b64encode
from dataclasses import dataclass, field
from typing import Any, Protocol
from urllib.parse import unquote, urlsplit

import elasticsearch

from xlink.errors import InputError, StoreError

_GREETING_SECONDS = 5
_REQUEST_SECONDS = 180

Reply = tuple[int, Any]  # the status and the parsed body


@dataclass(frozen=True)
class Endpoint:
    url: str  # without secrets
    headers: dict[str, str] = field(repr=False)
    tls: ssl.SSLContext | None

    @classmethod
    def of(cls, address: str) -> "Endpoint":
        try:
            parts = urlsplit(address.strip())
            if not parts.hostname or parts.port == 0 or "@" in "".join(parts[2:]):
                raise ValueError
        except ValueError:
            # The address stays out of the message: it may hold a password.
            raise InputError(
                "The server's URL is malformed. Write it as http://HOST:PORT, and give any "
                "password in XLINK_USERNAME and XLINK_PASSWORD."
            ) from None
        secure = parts.scheme == "https"
        port = "" if parts.port else ":443" if secure else ":80"
        host = parts.netloc.rpartition("@")[2].rstrip(":")
        user = unquote(parts.username or "") or os.environ.get("XLINK_USERNAME", "")
        password = unquote(parts.password or "") or os.environ.get("XLINK_PASSWORD", "")
        headers = {}
        if key := "".join(os.environ.get("XLINK_API_KEY", "").split()):
            headers["authorization"] = f"ApiKey {key}"
        elif user:
            headers["authorization"] = f"Basic {b64encode(f'{user}:{password}'.encode()).decode()}"
        url = f"{parts.scheme}://{host}{port}{parts.path.rstrip('/')}"
        return cls(url, headers, _trusted_certificates() if secure else None)


def _trusted_certificates() -> ssl.SSLContext:
    path = os.environ.get("XLINK_CA_FILE") or None
    try:
        return ssl.create_default_context(cafile=path)
    except OSError as error:
        raise InputError(f"XLINK_CA_FILE must name a PEM certificate. {path}: {error}") from None


class Client(Protocol):
    def request(self, method: str, path: str, body: bytes | None, media_type: str) -> Reply:
        """Raises ConnectionError when no answer comes."""

    def close(self) -> None: ...


class ElasticsearchClient:
    def __init__(self, endpoint: Endpoint) -> None:
        self._headers = endpoint.headers
        tls: dict[str, Any] = {"ssl_context": endpoint.tls} if endpoint.tls else {}
        self._client = elasticsearch.Elasticsearch(
            endpoint.url,
            headers=endpoint.headers,
            max_retries=0,
            request_timeout=_REQUEST_SECONDS,
            **tls,
        )

    def greet(self) -> tuple[bool, Reply]:
        """Whether the server is Elasticsearch, and its answer to `GET /`."""
        try:
            # The transport, unlike the client, talks to any server.
            meta, body = self._client.transport.perform_request(
                "GET", "/", headers=self._headers, max_retries=0, request_timeout=_GREETING_SECONDS
            )
        except elasticsearch.TransportError as error:
            raise _no_answer(error) from None
        return meta.headers.get("x-elastic-product") == "Elasticsearch", (meta.status, body)

    def request(self, method: str, path: str, body: bytes | None, media_type: str) -> Reply:
        headers = {"accept": "application/json"} | ({"content-type": media_type} if body else {})
        try:
            return 200, self._client.perform_request(method, path, headers=headers, body=body).body
        except elasticsearch.ApiError as error:
            return error.status_code, error.body
        except elasticsearch.TransportError as error:
            raise _no_answer(error) from None

    def close(self) -> None:
        self._client.close()


def _no_answer(error: elasticsearch.TransportError) -> ConnectionError:
    cause = error.errors[0] if error.errors else error
    return ConnectionError(cause.__cause__ or cause)


class OpenSearchClient:
    def __init__(self, endpoint: Endpoint) -> None:
        try:
            import opensearchpy
        except ImportError:
            raise StoreError(
                f"{endpoint.url} is OpenSearch, whose client is not installed. "
                "Run: pip install opensearch-py"
            ) from None
        self._errors = opensearchpy.exceptions
        self._client = opensearchpy.OpenSearch(
            endpoint.url,
            headers=endpoint.headers,
            max_retries=0,
            timeout=_REQUEST_SECONDS,
            pool_maxsize=10,
            ssl_context=endpoint.tls,
        )

    def request(self, method: str, path: str, body: bytes | None, media_type: str) -> Reply:
        send = self._client.transport.perform_request
        try:
            return 200, send(method, path, body=body, headers={"content-type": media_type})
        except (self._errors.ConnectionError, self._errors.SerializationError) as error:
            raise ConnectionError(error.args[-1]) from None
        except self._errors.TransportError as error:
            return int(error.status_code), error.info

    def close(self) -> None:
        self._client.close()
