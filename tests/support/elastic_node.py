"""Lets the `elasticsearch` client talk to OpenSearch, to test its calls without Docker."""

import re

from elastic_transport import Urllib3HttpNode


class TranslatingNode(Urllib3HttpNode):
    def perform_request(self, method, target, body=None, headers=None, **options):
        plain = {
            name: re.sub(r"vnd\.elasticsearch\+|; ?compatible-with=\d+", "", value)
            for name, value in (headers or {}).items()
        }
        response = super().perform_request(method, target, body, plain, **options)
        response.meta.headers["x-elastic-product"] = "Elasticsearch"
        return response
