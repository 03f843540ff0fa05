"""A search, a dossier and a path on the linked Reuters stories, beside a repeated `resolve`."""

import json
import subprocess
from collections.abc import Iterator
from resource import RUSAGE_CHILDREN, getrusage

from scripts.benchmarks.measure import Command, Row, run, xlink

NAME, OTHER, WORDS = "Paul Volcker", "James Baker", '"interest rates" inflation'


def rows_on(project: list[str]) -> Iterator[Row]:
    one, other = (_id(name, project) for name in (NAME, OTHER))
    first = _seconds(xlink("path", one, other, *project))
    baseline = _seconds(xlink("resolve", NAME, *project))
    yield Row("The first `path`, which reads all the ties, CPU seconds", first, baseline, None)
    for command in ("search", WORDS), ("show", one), ("path", one, other):
        yield Row(f"`{command[0]}`, CPU seconds", _seconds(xlink(*command, *project)), baseline, 2)


def _id(name: str, project: list[str]) -> str:
    answer = subprocess.check_output(xlink("resolve", name, "--json", *project))
    return str(json.loads(answer)["entities"][0]["id"])


def _seconds(command: Command) -> float:
    before = sum(getrusage(RUSAGE_CHILDREN)[:2])
    run(command)
    return sum(getrusage(RUSAGE_CHILDREN)[:2]) - before
