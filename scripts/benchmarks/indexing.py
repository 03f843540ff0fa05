"""The speed and memory of `xlink index`.

python -m scripts.benchmarks.indexing DATA [--server URL]

DATA holds news/reuters.jsonl and john-smith/. On the server, a project with a new name is made
and removed for each run.
"""

import argparse
import json
import random
import sys
import uuid
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import urllib3

from scripts.benchmarks.measure import Cost, Row, print_table, run, xlink
from scripts.benchmarks.projects import new_project
from xlink.stores import open_store

BARE = Path(__file__).with_name("bare.py")
TRIES = 3
MOST_MEGABYTES = 1000


def corpus(data: Path) -> list[Path]:
    return [data / "news" / "reuters.jsonl", data / "john-smith" / "John_Smith" / "docs"]


def best(*contenders: Callable[[], Cost]) -> list[Cost]:
    """The fastest try of each. They take turns, so that a busy moment hits them alike."""
    tries = [[contender() for contender in contenders] for _ in range(TRIES)]
    return [min(costs) for costs in zip(*tries, strict=True)]


def index(paths: list[Path], server: str | None = None, processes: int = 1) -> Cost:
    """Index into a new project, and check that every process's share arrived."""
    with new_project(server) as project:
        command = xlink("index", *paths, *project)
        cost = run(*([*command, f"--part={n + 1}/{processes}"] for n in range(processes)))
        with closing(open_store(*project[1::2])) as store:
            assert store.count("documents") == sum(map(_size, paths))
    return cost


def bare_sqlite(paths: list[Path]) -> Cost:
    with TemporaryDirectory() as folder:
        return run([sys.executable, BARE, Path(folder, "bare.sqlite"), *paths])


def bare_bulk(paths: list[Path], server: str) -> Cost:
    address = f"{server.rstrip('/')}/xlink-benchmark-{uuid.uuid4().hex[:8]}"
    try:
        return run([sys.executable, BARE, address, *paths])
    finally:
        urllib3.request("DELETE", address)


def generate(stories: Path, copies: int, target: Path) -> None:
    """A generated corpus: each story again and again, shuffled, with a word found nowhere else."""
    chance = random.Random(0)
    with target.open("w", encoding="utf-8") as output:
        for copy in range(copies):
            with stories.open(encoding="utf-8") as lines:
                for story in map(json.loads, lines):
                    parts = story["text"].split(". ")
                    chance.shuffle(parts)
                    text = f"{'. '.join(parts)} Ref{chance.getrandbits(48):x}."
                    generated = {"id": f"generated-{copy}-{story['id']}", "text": text}
                    output.write(f"{json.dumps(story | generated)}\n")


def cold_index(data: Path) -> Iterator[Row]:
    """The target is for indexing and a first resolve together."""
    ours, bare = best(lambda: index(corpus(data)), lambda: bare_sqlite(corpus(data)))
    yield Row("Cold index, against bare FTS5 (s)", ours.seconds, bare.seconds, None)


def server_index(data: Path, server: str) -> Iterator[Row]:
    paths = corpus(data)
    one, two, bare = best(
        lambda: index(paths, server),
        lambda: index(paths, server, processes=2),
        lambda: bare_bulk(paths, server),
    )
    yield Row("Index on the server, against bare bulk (s)", one.seconds, bare.seconds, 1.5)
    yield Row("Two processes on the server, against one (s)", two.seconds, one.seconds, None)


def ten_times(data: Path, server: str | None = None) -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        small, large = Path(folder, "generated-1.jsonl"), Path(folder, "generated-10.jsonl")
        generate(corpus(data)[0], 1, small)
        generate(corpus(data)[0], 10, large)
        once, tenfold = best(lambda: index([small], server), lambda: index([large], server))
        name = f"{_size(large):,} generated documents{' on the server' if server else ''}, against"
    yield Row(f"{name} a tenth (s)", tenfold.seconds, once.seconds, 12)
    yield Row(f"{name} a tenth (MB)", tenfold.megabytes, once.megabytes, None)
    yield Row(f"{name} 1 GB (MB)", tenfold.megabytes, MOST_MEGABYTES, 1)


def rows(data: Path, server: str | None = None) -> Iterator[Row]:
    yield from cold_index(data)
    yield from ten_times(data)
    if server:
        yield from server_index(data, server)
        yield from ten_times(data, server)


def _size(path: Path) -> int:
    if path.is_dir():
        return len(list(path.iterdir()))
    with path.open("rb") as lines:
        return sum(1 for _ in lines)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--server", help="an Elasticsearch or OpenSearch URL, with no password")
    options = parser.parse_args()
    print_table(rows(options.data, options.server))
