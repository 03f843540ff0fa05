"""The speed and memory of `xlink link`, and its accuracy on one name among all the others."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.benchmarks.bare import texts
from scripts.benchmarks.indexing import corpus
from scripts.benchmarks.measure import Row, run, xlink
from scripts.benchmarks.projects import new_project, write_records
from xlink import Corpus
from xlink.scoring import evaluate, read_truth

NAME = "John Smith"


def linked_f(project: list[str], articles: Path) -> float:
    """B-cubed F of the entities as `link` left them; nothing is resolved again."""
    found: dict[str, set[str]] = {}
    with Corpus(*project[1::2]) as linked:
        for entity in linked.entities(NAME, type="PERSON", limit=1000).items:
            for document in linked.show(entity.id).documents:
                if "John" in document.name and "Smith" in document.name:
                    found.setdefault(document.id, set()).add(entity.id)
    return evaluate(read_truth(articles.with_name("truth.tsv")), found).b_cubed.f


def resolved_f(articles: Path) -> float:
    with new_project() as project, Corpus(*project[1::2]) as alone:
        alone.index(articles)
        return alone.evaluate(NAME, articles.with_name("truth.tsv")).b_cubed.f


def link(data: Path, server: str | None, bare: float) -> Iterator[Row]:
    """On the server, two processes share the tagging, as two machines would."""
    stories, articles = corpus(data)
    everything = list(texts([stories]))
    cut, where = len(everything) * 100 // 101, " on the server" if server else ""
    with TemporaryDirectory() as folder, new_project(server) as project:
        run(xlink("index", write_records(Path(folder, "a.jsonl"), everything[:cut]), *project))
        one_core = ["env", f"LOKY_MAX_CPU_COUNT={max(1, os.cpu_count() // 2)}"]
        shares = [[*one_core, *xlink("tag", f"--part={n}/2", *project)] for n in (1, 2)]
        tagging = run(*shares).seconds if server else 0
        first = run(xlink("link", *project))
        whole = tagging + first.seconds
        if server:
            yield Row("Two processes tag on the server, against bare NER (s)", tagging, bare, None)
        yield Row(f"Link{where}, against bare NER (s)", whole, bare, None if server else 2)
        yield Row(f"Link{where}, against 3 GB (MB)", first.megabytes, 3000, 1)
        run(xlink("index", write_records(Path(folder, "b.jsonl"), everything[cut:]), *project))
        again = run(xlink("link", *project)).seconds
        yield Row(
            f"Link 1% more{where}, against the first (s)", again, whole, None if server else 0.15
        )
        run(xlink("index", articles, *project))
        run(xlink("link", *project))
        scores = linked_f(project, articles), resolved_f(articles)
        yield Row(f"john-smith linked among Reuters{where}, against alone (F)", *scores, None)


def rows(data: Path, server: str | None = None) -> Iterator[Row]:
    bare = run([sys.executable, "-m", "scripts.benchmarks.bare_spacy", "ner", corpus(data)[0]])
    yield from link(data, None, bare.seconds)
    if server:
        yield from link(data, server, bare.seconds)
