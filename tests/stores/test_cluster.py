"""Three real nodes with replicas, of which the master is killed in the middle of a write."""

import io
import itertools
import threading
from contextlib import ExitStack, contextmanager

import pytest

from scripts import local_server
from tests.support.proxy import serving
from tests.support.servers import JAVA_OPTIONS, ask, distribution
from tests.support.stories import BANKER, BOTANIST, KEEPER, told, write
from xlink import Corpus

pytestmark = pytest.mark.cluster

GIVEN = ["John", "Peter", "Alan", "Simon", "Hugh", "Martin"]
FAMILY = ["Smith", "Okafor", "Lindqvist", "Moreau", "Tanaka"]
STORIES = {
    f"{name} {key}": text
    for name in map(" ".join, itertools.product(GIVEN, FAMILY))
    for key, text in told(name, banker=BANKER, keeper=KEEPER, botanist=BOTANIST).items()
}
FILLER = {f"filler {n}": f"there was no news on day {n}." for n in range(4000)}


@pytest.fixture
def nodes():
    ports = {f"node{n}": local_server.free_port() for n in range(3)}
    shared = {
        "discovery.type": "multi-node",
        "discovery.seed_hosts": [f"127.0.0.1:{port}" for port in ports.values()],
        "cluster.initial_master_nodes": list(ports),
    }
    with ExitStack() as stack:
        nodes = {}
        for name, port in ports.items():
            settings = shared | {"node.name": name, "transport.port": port}
            nodes[name] = stack.enter_context(
                local_server.node(distribution(), settings, JAVA_OPTIONS)
            )
            nodes[name].start()
        for node in nodes.values():
            node.wait()
        yield nodes


def wait_until_whole(url):
    health = ask(url, "_cluster/health?wait_for_nodes=3&wait_for_status=green&timeout=170s")
    assert (health["status"], health["number_of_nodes"]) == ("green", 3)


@contextmanager
def losing_the_master(nodes, path, nth):
    """A URL. The master dies while the nth bulk request to `path` is under way."""
    wait_until_whole(nodes["node0"].url)
    master = nodes[ask(nodes["node0"].url, "_cat/master?format=json")[0]["node"]]
    survivor = next(node for node in nodes.values() if node is not master)
    seen, kill = itertools.count(1), threading.Timer(0.02, master.kill)

    def answer(request):
        if f"{path}/_bulk" in request.path and next(seen) == nth:
            wait_until_whole(survivor.url)  # a new index takes a moment to get its replicas
            kill.start()
        return request.forward(survivor.url)

    with serving(answer) as url:
        yield url
    kill.join()
    assert ask(survivor.url, "_cluster/health")["number_of_nodes"] == 2
    master.start()
    master.wait()


def result(corpus):
    corpus.export("mentions", mentions := io.StringIO())
    return corpus.status().documents, sorted(mentions.getvalue().splitlines())


def test_losing_a_node_loses_nothing(nodes, spacy_model, tmp_path, monkeypatch):
    monkeypatch.setenv("XLINK_SHARDS", "3")
    everything = write(tmp_path / "all.jsonl", STORIES | FILLER)
    with Corpus(tmp_path / "calm") as calm:
        calm.index(everything)
        calm.resolve("John Smith")
        calm.link()
        expected = result(calm)
    assert len(expected[1]) > len(STORIES)

    with losing_the_master(nodes, "documents", 2) as url, Corpus(url) as corpus:
        assert corpus.index(everything).added == expected[0]
        corpus.resolve("John Smith")
    with losing_the_master(nodes, "mentions.history", 1) as url, Corpus(url) as corpus:
        corpus.link()
        assert result(corpus) == expected
    wait_until_whole(nodes["node0"].url)
    for node in nodes.values():
        with Corpus(node.url) as corpus:
            assert result(corpus) == expected
