"""The tables of docs/spotting.md: accuracy cycle by cycle, then time and memory.

DATA holds news/ and labels/. SEEDS holds org.txt and product.txt.
"""

import argparse
import json
import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from scripts.benchmarks.accuracy import heading
from scripts.benchmarks.measure import Row, print_table, run, xlink
from scripts.benchmarks.projects import new_project
from xlink import Corpus
from xlink.spotting import bootstrap, findings
from xlink.spotting.seeds import read_seeds
from xlink.spotting.spotter import Spotter
from xlink.spotting.text import Text
from xlink.stores import open_store

METHODS = ("auto", "paper")
LABELS = {"org": ("reuters-model-labelled", "ieer"), "product": ("reuters-model-labelled",)}
# Label sets differ on whether an article, a possessive or a stop belongs to a name.
EDGES = re.compile(r"(?i)^\s*the\s+|['\u2019]s\W*$|[\s.,'\u2019]+$")


def core(text: str, start: int, end: int) -> tuple[int, int]:
    inner = EDGES.sub("", text[start:end])
    start = text.index(inner, start)
    return start, start + len(inner)


def score(judged: bootstrap.Judged, labels: Path, kind: str) -> str:
    stories = {s["id"]: s for s in map(json.loads, labels.read_text("utf-8").splitlines())}
    truth = {
        (key, core(story["text"], mention["start"], mention["end"]))
        for key, story in stories.items()
        for mention in story["mentions"]
        if mention["type"] == kind
    }
    found = {
        (spot.document, core(stories[spot.document]["text"], *span))
        for spot in findings.spots(judged, judged.verdicts.accepted)
        if spot.document in stories
        for span in spot.spans
    }
    right = len(truth & found)
    f = 2 * right / (len(truth) + len(found))
    return f"**{f:.3f}** ({right / max(len(found), 1):.2f}, {right / len(truth):.2f})"


def curve(project: list[str], text: Text, settings: Spotter) -> Iterator[bootstrap.Judged]:
    learner = bootstrap.prepare(settings, text)
    matrix = learner.evidence.matrix
    with closing(open_store(*project[1::2])) as store, store.evidence(matrix) as index:
        for rules in (None, *learner.cycles(index)):
            yield bootstrap.Judged(learner, rules, learner.judge(rules))


def accuracy(project: list[str], data: Path, seeds: Path) -> None:
    with Corpus(*project[1::2]) as corpus:
        text, _ = corpus._tagged()
    heading("Method", "Cycle", *(f"{c.upper()}, {n}" for c in LABELS for n in LABELS[c]))
    for method in METHODS:
        columns = []
        for concept, names in LABELS.items():
            settings = Spotter(method, read_seeds(seeds / f"{concept}.txt"))
            cycles = list(curve(project, text, settings))
            for labels in (data / "labels" / f"{name}.jsonl" for name in names):
                columns.append([score(judged, labels, concept.upper()) for judged in cycles])
        for number in range(max(map(len, columns))):
            cells = (column[number] if number < len(column) else "stopped" for column in columns)
            print(f"| {method} | {number or 'seeds'} | {' | '.join(cells)} |", flush=True)


def costs(project: list[str], seeds: Path, tagging: float, where: str = "") -> Iterator[Row]:
    for method in METHODS:
        cost = run(
            xlink("spot", method, "--seeds", seeds / "org.txt", "--method", method, *project)
        )
        name = f"Learn ORG by {method}{where}, against"
        yield Row(f"{name} tagging (s)", cost.seconds, tagging, None if where else 0.25)
        yield Row(f"{name} 2 GB (MB)", cost.megabytes, 2000, 1)


def main(data: Path, seeds: Path, server: str | None) -> None:
    with new_project() as project:
        run(xlink("index", data / "news/reuters.jsonl", data / "news/ieer.jsonl", *project))
        bare = ["--seeds", seeds / "product.txt", "--cycles", "0", *project]
        tagging = run(xlink("spot", "a", *bare)).seconds - run(xlink("spot", "b", *bare)).seconds
        rows = list(costs(project, seeds, tagging))
        if server:
            with new_project(server) as remote:
                run(xlink("copy", remote[1], "--as", remote[3], *project))
                for method in METHODS:
                    run(xlink("forget", method, *remote))
                rows += costs(remote, seeds, tagging, " on the server")
        print_table(rows)
        accuracy(project, data, seeds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m scripts.benchmarks.spotting", description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("seeds", type=Path)
    parser.add_argument("--server", help="an Elasticsearch or OpenSearch URL, with no password")
    options = parser.parse_args()
    main(options.data, options.seeds, options.server)
