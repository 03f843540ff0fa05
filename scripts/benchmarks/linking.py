"""The speed and memory of `xlink link`, and its accuracy on one name among all the others."""

import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.benchmarks import dossier
from scripts.benchmarks.bare import texts
from scripts.benchmarks.indexing import corpus
from scripts.benchmarks.measure import Row, run, xlink
from scripts.benchmarks.projects import megabytes, new_project, write_records
from xlink import Corpus
from xlink.scoring import evaluate, read_truth

NAME = "John Smith"
ON_DASK = 8000  # stories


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
    stories, articles = corpus(data)
    everything = list(texts([stories]))
    cut, where = len(everything) * 100 // 101, " on the server" if server else ""
    with TemporaryDirectory() as folder, new_project(server) as project:
        run(xlink("index", write_records(Path(folder, "a.jsonl"), everything[:cut]), *project))
        tagging, rest = run(xlink("tag", *project)), run(xlink("link", *project))
        whole, peak = tagging.seconds + rest.seconds, max(tagging.megabytes, rest.megabytes)
        yield Row(f"Link{where}, against bare NER (s)", whole, bare, 3)
        yield Row("All of that but tagging (s)", rest.seconds, bare, 0.35)
        yield Row("Its largest process, against 3 GB (MB)", peak, 3000, 1)
        run(xlink("index", write_records(Path(folder, "b.jsonl"), everything[cut:]), *project))
        again = run(xlink("link", *project)).seconds
        yield Row(f"Link 1% more{where}, against the first (s)", again, whole, 0.03)
        size = stories.stat().st_size / 1e6
        yield Row(f"Disk{where}, against the stories' file (MB)", megabytes(project), size, 8)
        yield from () if server else dossier.rows_on(project)
        run(xlink("index", articles, *project))
        run(xlink("link", *project))
        scores = linked_f(project, articles), resolved_f(articles)
        yield Row(f"john-smith linked among Reuters{where}, against alone (F)", *scores, None)


def quickly(stories: Path, server: str | None = None, *options: str) -> float:
    with new_project(server) as project:
        run(xlink("index", stories, *project))
        return run(xlink("link", "--quick", *options, *project)).seconds


def on_dask(stories: Path, server: str, workers: int) -> float:
    from distributed import LocalCluster

    settings = {"host": "127.0.0.1", "dashboard_address": None, "memory_limit": 0}
    with LocalCluster(n_workers=workers, threads_per_worker=1, **settings) as cluster:
        return quickly(stories, server, "--scheduler", cluster.scheduler_address)


def rows(data: Path, server: str | None = None) -> Iterator[Row]:
    stories = corpus(data)[0]
    bare = run([sys.executable, "-m", "scripts.benchmarks.bare_spacy", "ner", stories]).seconds
    yield from link(data, None, bare)
    yield Row("`link --quick`, against bare NER (s)", quickly(stories), bare, 0.7)
    unembedded = quickly(stories, None, "--embedding", "none")
    yield Row("The same with `--embedding none` (s)", unembedded, bare, None)
    if server:
        yield from link(data, server, bare)
        with TemporaryDirectory() as folder:
            some = write_records(Path(folder, "some.jsonl"), islice(texts([stories]), ON_DASK))
            two, one = (on_dask(some, server, workers) for workers in (2, 1))
        yield Row("`link --quick` on two Dask workers, against one (s)", two, one, 1 / 1.7)
