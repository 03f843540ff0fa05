"""The tables of docs/spotting.md: accuracy and what answers gain, then time and memory.

DATA holds news/ and labels/. SEEDS holds org.txt and product.txt.
"""

import argparse
import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.benchmarks.accuracy import heading
from scripts.benchmarks.bare import texts
from scripts.benchmarks.measure import Row, print_table, run, xlink
from scripts.benchmarks.projects import new_project, write_records
from xlink import Corpus
from xlink.spotting.seeds import form_of, read_seeds

METHODS = ("auto", "paper")
# What is learned from, and for each concept the label sets that it is scored on.
CORPORA = {
    "world": (["labels/world"], dict.fromkeys(("org", "person", "place"), ("world",))),
    "informal": (["labels/informal"], dict.fromkeys(("org", "person", "place"), ("informal",))),
    "ties": (["labels/ties"], dict.fromkeys(("org", "person"), ("ties",))),
    "reuters": (
        ["news/reuters", "news/ieer"],
        {"org": ("ieer", "reuters-model-labelled"), "product": ("reuters-model-labelled",)},
    ),
}
OWN_SEEDS = {
    "person": "Mr [*]; Mrs [*]; Dr [*]; President [*]; John *; David *; spokesman [*]; [*] , who; "
    "!* Inc; !Japan; !Friday",
    "place": "Japan; France; London; New York; California; Brazil; Europe; Chicago; based in [*]; "
    "!* Inc; !Mr [*]",
}
# Label sets differ on whether an article, a possessive or a stop belongs to a name.
EDGES = re.compile(r"(?i)^\s*the\s+|['\u2019]s\W*$|[\s.,'\u2019]+$")

Place = tuple[str, int, int]


class Labels:
    def __init__(self, path: Path, concept: str) -> None:
        stories = list(map(json.loads, path.read_text("utf-8").splitlines()))
        self._texts = {story["id"]: story["text"] for story in stories}
        self.truth = {
            self._core(story["id"], mention["start"], mention["end"])
            for story in stories
            for mention in story["mentions"]
            if mention["type"] == concept.upper()
        }
        self.forms = Counter(form_of(self._texts[key][start:end]) for key, start, end in self.truth)

    def found(self, corpus: Corpus, concept: str) -> set[Place]:
        spots = (spot for spot in corpus.spots(concept) if spot.document in self._texts)
        return {self._core(spot.document, spot.start, spot.end) for spot in spots}

    def score(self, found: set[Place]) -> str:
        right, true = len(self.truth & found), len(self.truth)
        f = 2 * right / (true + len(found))
        return f"**{f:.3f}** ({right / max(len(found), 1):.2f}, {right / true:.2f})"

    def _core(self, document: str, start: int, end: int) -> Place:
        inner = EDGES.sub("", self._texts[document][start:end])
        start = self._texts[document].index(inner, start)
        return document, start, start + len(inner)


def accuracy(name: str, project: list[str], data: Path, seeds: Path) -> None:
    """It leaves each concept as the default learns it."""
    for concept, sets in CORPORA[name][1].items():
        own = OWN_SEEDS.get(concept)
        lines = own.split("; ") if own else read_seeds(seeds / f"{concept}.txt")
        labels = {one: Labels(data / "labels" / f"{one}.jsonl", concept) for one in sets}
        rows = {one: [one, concept] for one in sets}
        for method, embedding in ("paper", None), ("auto", "none"), ("auto", None):
            with Corpus(*project[1::2], embedding=embedding) as corpus:
                corpus.spot(concept, lines, method=method)
                for one, truth in labels.items():
                    rows[one].append(truth.score(truth.found(corpus, concept)))
        print(*(f"| {' | '.join(row)} |" for row in rows.values()), sep="\n", flush=True)


def teaching(corpus: Corpus, concept: str, labels: Labels) -> None:
    """Rounds of ten questions. The answer is yes if most of the phrase's mentions are labelled."""
    for asked in range(0, 51, 10):
        if asked in (0, 20, 50):
            found = labels.found(corpus, concept)
            print(f"| {asked} | {labels.score(found)} | {len(found ^ labels.truth)} |", flush=True)
        for phrase in corpus.doubts(concept):
            is_one = 2 * labels.forms[form_of(phrase.text)] >= phrase.count
            corpus.answer(concept, phrase.text, is_one)
        corpus.relearn(concept)


def costs(project: list[str], seeds: Path, tagging: float, where: str = "") -> Iterator[Row]:
    for method in METHODS:
        cost = run(
            xlink("spot", method, "--seeds", seeds / "org.txt", "--method", method, *project)
        )
        name = f"Learn ORG by {method}{where}, against"
        yield Row(f"{name} tagging (s)", cost.seconds, tagging, None if where else 0.25)
        yield Row(f"{name} 2 GB (MB)", cost.megabytes, 2000, 1)


def all_costs(project: list[str], seeds: Path, server: str | None) -> list[Row]:
    bare = ["--seeds", seeds / "product.txt", "--cycles", "0", *project]
    tagging = run(xlink("spot", "a", *bare)).seconds - run(xlink("spot", "b", *bare)).seconds
    rows = list(costs(project, seeds, tagging))
    if server:
        with new_project(server) as remote:
            run(xlink("copy", remote[1], "--as", remote[3], *project))
            for method in METHODS:
                run(xlink("forget", method, *remote))
            there = list(costs(remote, seeds, tagging, " on the server"))
        name = "By auto on the server, against embedded (s)"
        rows += [*there, Row(name, there[0].figure, rows[0].figure, 1.3)]
    return rows


def growth(data: Path, seeds: Path) -> Iterator[Row]:
    """The stories four times over, under new ids, against once."""
    stories, peaks = list(texts([data / "news" / "reuters.jsonl"])), []
    with TemporaryDirectory() as folder, new_project() as project:
        for copies in 1, 4:
            records = ((f"{key}-{n}", text) for n in range(copies) for key, text in stories)
            run(xlink("index", write_records(Path(folder, "copies.jsonl"), records), *project))
            peaks.append(
                run(xlink("spot", "org", "--seeds", seeds / "org.txt", *project)).megabytes
            )
    yield Row("Learn ORG on 10 million words, against 2.5 million (MB)", peaks[1], peaks[0], None)


def main(data: Path, seeds: Path, server: str | None, only: list[str]) -> None:
    if not only or "growth" in only:
        print_table(growth(data, seeds))
    for name in (name for name in CORPORA if not only or name in only):
        with new_project() as project:
            run(xlink("index", *(data / f"{file}.jsonl" for file in CORPORA[name][0]), *project))
            if name == "reuters":
                print_table(all_costs(project, seeds, server))
            heading("Labels", "Concept", "Paper", "Default, no embedding", "Default")
            accuracy(name, project, data, seeds)
            if name == "world":
                heading("Answers", "F", "Errors")
                with Corpus(*project[1::2]) as corpus:
                    teaching(corpus, "org", Labels(data / "labels/world.jsonl", "org"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m scripts.benchmarks.spotting", description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("seeds", type=Path)
    parser.add_argument("--server", help="an Elasticsearch or OpenSearch URL, with no password")
    parser.add_argument(
        "--only", action="append", choices=[*CORPORA, "growth"], help="one part; repeatable"
    )
    options = parser.parse_args()
    main(options.data, options.seeds, options.server, options.only)
