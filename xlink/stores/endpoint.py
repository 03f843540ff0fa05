"""A server's URL, parted from the credentials and certificates that go with it."""

import os
import ssl
from base64 import b64encode
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from xlink.errors import InputError

CREDENTIALS_ADVICE = "Check XLINK_API_KEY, or XLINK_USERNAME and XLINK_PASSWORD."


@dataclass(frozen=True)
class Endpoint:
    url: str  # without secrets
    headers: dict[str, str] = field(repr=False)
    tls: ssl.SSLContext | None

    @classmethod
    def of(cls, address: str) -> "Endpoint":
        try:
            parts = urlsplit(address.strip())
            host_is_clear = parts.hostname and parts.port != 0 and "@" not in "".join(parts[2:])
            if parts.scheme not in ("http", "https") or not host_is_clear:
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
        context = ssl.create_default_context(cafile=path)
    except OSError as error:
        raise InputError(f"XLINK_CA_FILE must name a PEM certificate. {path}: {error}") from None
    if path:
        # Python 3.13 wants an authority to state its key usage, and Elasticsearch long made them
        # without. The signature, the dates and the host's name are checked all the same.
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context
