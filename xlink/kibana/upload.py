"""Kibana's saved-objects API."""

from contextlib import suppress

import urllib3

from xlink.errors import StoreError
from xlink.stores.endpoint import CREDENTIALS_ADVICE, Endpoint


def upload(kibana: Endpoint, objects: str) -> str:
    """Returns the dashboard's URL."""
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
    if response.status == 401:
        raise StoreError(f"Kibana at {kibana.url} refused the credentials. {CREDENTIALS_ADVICE}")
    if response.status == 403:
        raise StoreError(
            f"The account may not import into Kibana at {kibana.url}. Give it the privilege All on "
            "Saved Objects Management in that space, or write the objects to a file with --output."
        )
    answer = None
    with suppress(ValueError):
        answer = response.json()
    match answer:
        case {"success": True, "successResults": list(imported)}:
            dashboard = next(saved for saved in imported if saved["type"] == "dashboard")
            # Kibana gives an object a new id if another space already has its own.
            found_at = dashboard.get("destinationId") or dashboard["id"]
            return f"{kibana.url}/app/dashboards#/view/{found_at}"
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
