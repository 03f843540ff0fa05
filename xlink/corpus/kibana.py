"""Inspecting a project in Kibana."""

import os

from xlink.corpus.project import Project
from xlink.errors import InputError


class Kibana(Project):
    def kibana_objects(self) -> str:
        """The project's data views, saved searches and dashboard, as an .ndjson file's text."""
        from xlink.kibana.objects import saved_objects

        return saved_objects(self.project)

    def kibana(self, url: str | None = None) -> str:
        """Import `kibana_objects`, replacing earlier ones, and return the dashboard's URL."""
        from xlink.kibana.upload import upload
        from xlink.stores.endpoint import Endpoint
        from xlink.stores.server import ServerStore

        if not isinstance(self._store, ServerStore):
            raise InputError(
                f"Kibana cannot read the folder {self._store.location}. "
                "Use a project on Elasticsearch, and give that server's URL with --store."
            )
        kibana = Endpoint.of(url or os.environ.get("XLINK_KIBANA_URL") or "http://127.0.0.1:5601")
        self._store.publish()
        return upload(kibana, self.kibana_objects())
