"""Kibana's saved-objects API."""

from contextlib import suppress

import urllib3

from xlink.errors import StoreError
from xlink.stores.endpoint import CREDENTIALS_ADVICE, Endpoint


def upload(kibana: Endpoint, objects: str) -> None:
    try:
        with urllib3.PoolManager(ssl_context=kibana.tls, retries=False) as http:
            response = http.request(
                "POST",
                f"{kibana.url}/api/saved_objects/_import?overwrite=true",
                fields={"file": ("xlink.ndjson", objects, "application/ndjson")},
                headers=kibana.headers | {"kbn-xsrf": "true"},
                timeout=urllib3.Timeout(connect=5, read=60),
            )
    except urllib3.exceptions.HTTPError as error:
        raise StoreError(
            f"Cannot reach Kibana at {kibana.url} ({error.__cause__ or error}). "
            "Check that it is running, or give its address with --url."
        ) from None
    if response.status in (401, 403):
        raise StoreError(f"Kibana at {kibana.url} refused the credentials. {CREDENTIALS_ADVICE}")
    answer = None
    with suppress(ValueError):
        answer = response.json()
    match answer:
        case {"success": True}:
            return
        case {"errors": list(errors)}:
            cause = ", ".join(f"{error['id']}: {error['error']['type']}" for error in errors)
        case {"message": str(message)}:
            cause = message
        case _:
            cause = f"status {response.status}"
    raise StoreError(
        f"{kibana.url} did not import the dashboard ({cause}). "
        "Check that it is Kibana 8.9 or later, and that it has finished starting."
    )
