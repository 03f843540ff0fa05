"""Putting a project's dashboard into Kibana."""

import os
from collections.abc import Callable

from xlink.errors import InputError
from xlink.kibana.objects import saved_objects
from xlink.kibana.upload import upload
from xlink.stores.endpoint import Endpoint
from xlink.stores.protocol import Store
from xlink.stores.server import ServerStore


def publish(store: Store, project: str, url: str | None, prepare: Callable[[], None]) -> str:
    """Returns the dashboard's URL. `prepare` is called once the settings are known to be usable."""
    if not isinstance(store, ServerStore):
        raise InputError(
            f"Kibana cannot read the folder {store.location}. "
            "Use a project on Elasticsearch, and give that server's URL with --store."
        )
    kibana = Endpoint.of(url or os.environ.get("XLINK_KIBANA_URL") or "http://127.0.0.1:5601")
    prepare()
    store.publish()
    return upload(kibana, saved_objects(project))
