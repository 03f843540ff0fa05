"""Find or start a real search server for the tests."""

import os
from contextlib import contextmanager

import pytest

from scripts import local_server

IMAGE = "docker.elastic.co/elasticsearch/elasticsearch:8.19.3"


def missing(reason):
    """Skip on a developer's machine; in CI nothing may go untested."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@contextmanager
def search_server():
    if url := os.environ.get("XLINK_TEST_URL"):
        yield url.rstrip("/")
    elif _docker_answers():
        with _container() as url:
            yield url
    elif local_server.available():
        with local_server.running() as url:
            yield url
    else:
        missing(
            "No search server. Start Docker (https://docs.docker.com/get-docker), install "
            "micromamba (https://mamba.readthedocs.io), or set XLINK_TEST_URL."
        )


def _docker_answers():
    import docker

    try:
        return docker.from_env(timeout=5).ping()
    except (docker.errors.DockerException, OSError):
        return False


@contextmanager
def _container():
    from testcontainers.community.elasticsearch import ElasticSearchContainer

    container = ElasticSearchContainer(os.environ.get("XLINK_TEST_IMAGE") or IMAGE, mem_limit="3g")
    container.with_env("discovery.type", "single-node")
    container.with_env("cluster.routing.allocation.disk.threshold_enabled", "false")
    with container:
        yield f"http://{container.get_container_host_ip()}:{container.get_exposed_port(9200)}"
