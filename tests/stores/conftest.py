from functools import partial

import elasticsearch
import pytest

from tests.support.elastic_node import TranslatingNode


@pytest.fixture
def elasticsearch_client(monkeypatch):
    client = partial(elasticsearch.Elasticsearch, node_class=TranslatingNode)
    monkeypatch.setattr(elasticsearch, "Elasticsearch", client)


@pytest.fixture(params=["embedded", "server", "three-shards", "elasticsearch-client"])
def address(request, tmp_path, monkeypatch):
    if request.param == "embedded":
        return str(tmp_path / "store")
    monkeypatch.setenv("XLINK_SHARDS", "3" if request.param == "three-shards" else "1")
    if request.param == "elasticsearch-client":
        request.getfixturevalue("elasticsearch_client")
    return request.getfixturevalue("server")
