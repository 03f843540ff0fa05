"""Find or start a real search server for the tests."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import urllib3

from scripts import local_server

IMAGE = "docker.elastic.co/elasticsearch/elasticsearch:8.19.9"
MEMORY = "/dev/shm"
# The optimising compiler costs a short-lived server more time than it saves.
JAVA_OPTIONS = "-Xms768m -Xmx768m -XX:TieredStopAtLevel=1"


def missing(reason):
    """Skip on a developer's machine; in CI nothing may go untested."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def ask(server, path, method="GET", body=None):
    return urllib3.request(method, f"{server}/{path}", json=body, timeout=180).json()


def distribution():
    """XLINK_TEST_ENGINE is an engine with or without a version, such as elasticsearch:9."""
    engine, _, version = (os.environ.get("XLINK_TEST_ENGINE") or "elasticsearch").partition(":")
    try:
        return local_server.fetch(engine, version)
    except local_server.Unavailable as error:
        missing(str(error))


@contextmanager
def search_server():
    if url := os.environ.get("XLINK_TEST_URL"):
        yield url.rstrip("/")
    elif not os.environ.get("XLINK_TEST_ENGINE") and _docker_answers():
        with _container() as url:
            yield url
    else:
        with _local() as url:
            yield url


@contextmanager
def _local():
    # The tests make hundreds of indices, which on a disk means much waiting for files to sync.
    roomy = Path(MEMORY).is_dir() and shutil.disk_usage(MEMORY).free > 2e9
    with (
        TemporaryDirectory(prefix="xlink-", dir=MEMORY if roomy else None) as data,
        local_server.node(distribution(), {"path.data": data}, JAVA_OPTIONS) as node,
    ):
        node.start()
        node.wait()
        yield node.url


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
