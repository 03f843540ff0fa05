"""A search, a dossier and a path on the linked Reuters stories, beside a repeated `resolve`."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage

from scripts.benchmarks.measure import Command, Row, run, xlink
from scripts.benchmarks.projects import new_project

NAME, OTHER, WORDS = "Paul Volcker", "James Baker", '"interest rates" inflation'


def rows(data: Path, server: str | None) -> Iterator[Row]:
    with new_project(server) as project:
        run(xlink("index", data / "news" / "reuters.jsonl", *project))
        run(xlink("link", *project))
        yield from rows_on(project)


def rows_on(project: list[str]) -> Iterator[Row]:
    one, other = (_id(name, project) for name in (NAME, OTHER))
    run(xlink("path", one, other, *project))  # the first reads all the ties
    baseline = _seconds(xlink("resolve", NAME, *project))
    for command in ("search", WORDS), ("show", one), ("path", one, other):
        yield Row(f"`{command[0]}`, CPU seconds", _seconds(xlink(*command, *project)), baseline, 2)


def _id(name: str, project: list[str]) -> str:
    answer = subprocess.check_output(xlink("resolve", name, "--json", *project))
    return str(json.loads(answer)["entities"][0]["id"])


def _seconds(command: Command) -> float:
    before = sum(getrusage(RUSAGE_CHILDREN)[:2])
    run(command)
    return sum(getrusage(RUSAGE_CHILDREN)[:2]) - before
