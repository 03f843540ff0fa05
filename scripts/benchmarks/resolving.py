"""The speed and memory of `xlink resolve`."""

import json
import random
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from subprocess import check_output
from tempfile import TemporaryDirectory

from scripts.benchmarks.bare import texts
from scripts.benchmarks.indexing import bare_sqlite, best, corpus
from scripts.benchmarks.measure import Cost, Row, run, xlink
from scripts.benchmarks.projects import new_project, write_records
from xlink.scoring import evaluate

NAME = "John Smith"
SAMPLE = 10  # the spaCy script reads one document in this many
ROLES = ("chairman", "economist", "coach", "lawyer", "spokesman", "bishop", "engineer", "pianist")


def cold(data: Path) -> Cost:
    with new_project() as project:
        paths = [part for path in corpus(data) for part in ("--in", path)]
        return run(xlink("resolve", NAME, *paths, *project))


def first_answer(data: Path) -> Iterator[Row]:
    ours, bare = best(lambda: cold(data), lambda: bare_sqlite(corpus(data)))
    yield Row("Cold index and resolve, against bare FTS5 (s)", ours.seconds, bare.seconds, 5)
    everything = list(texts(corpus(data)))
    with TemporaryDirectory() as folder:
        script = [sys.executable, "-m", "scripts.benchmarks.bare_spacy", "script"]
        few, sample = (
            run([*script, write_records(Path(folder, "sample.jsonl"), some)]).seconds
            for some in (everything[-10:], everything[::SAMPLE])
        )
    whole = few + (sample - few) * SAMPLE  # starting up is paid only once
    yield Row("The same, against spaCy and scikit-learn (s)", ours.seconds, whole, 1 / 50)


def repeated(data: Path) -> Iterator[Row]:
    with new_project() as project:
        run(xlink("index", *corpus(data), *project))
        again, helped, spacy = best(
            lambda: run(xlink("resolve", NAME, *project)),
            lambda: run(xlink("--help")),
            lambda: run([sys.executable, "-c", "import spacy"]),
        )
    yield Row("A repeated resolve, against `import spacy` (s)", again.seconds, spacy.seconds, 0.5)
    yield Row("`--help`, against `import spacy` (s)", helped.seconds, spacy.seconds, 0.5)


def generate(stories: Path, size: int) -> Iterator[tuple[str, str]]:
    """Generated documents about size / 10 people, a few of them in very many.

    Each takes some sentences of its person's own story, and some of any other. Its id ends with
    the person's number.
    """
    chance = random.Random(0)
    with stories.open(encoding="utf-8") as lines:
        split = (re.split(r"\.\s+", json.loads(line)["text"]) for line in lines)
        pool = [sentences for sentences in split if len(sentences) >= 6]
    people = range(size // 10)
    for number, person in enumerate(chance.choices(people, [1 / (p + 5) for p in people], k=size)):
        own, other = chance.sample(pool[person], 3), chance.sample(chance.choice(pool), 2)
        role = ROLES[person % len(ROLES)]
        yield (
            f"generated-{number}-{person}",
            ". ".join([*other, f"{NAME}, the {role}, said {own[0]}", *own[1:]]),
        )


def resolved(data: Path, size: int, server: str | None) -> tuple[Cost, float]:
    """The cost of resolving the name in so many generated documents, and B-cubed F."""
    with TemporaryDirectory() as folder, new_project(server) as project:
        records = write_records(Path(folder, "generated.jsonl"), generate(corpus(data)[0], size))
        run(xlink("index", records, *project))
        cost = run(xlink("resolve", NAME, *project))
        answer = json.loads(check_output(xlink("resolve", NAME, "--json", *project)))
        truth = {key: {key.rpartition("-")[2]} for key, _ in texts([records])}
    found = defaultdict(set)
    for entity in answer["entities"]:
        for document in entity["documents"]:
            found[document["id"]].add(entity["id"])
    return cost, evaluate(truth, found).b_cubed.f


def one_name(data: Path, server: str | None) -> Iterator[Row]:
    (few, few_f), (many, f) = (resolved(data, size, server) for size in (2_000, 20_000))
    name = f"One name in 20,000 generated documents{' on the server' if server else ''}, against"
    yield Row(f"{name} 2,000 (s)", many.seconds, few.seconds, 15)
    yield Row("The same (MB)", many.megabytes, few.megabytes, 1.5)
    yield Row("The same (B-cubed F)", f, few_f, None)


def rows(data: Path, server: str | None = None) -> Iterator[Row]:
    yield from first_answer(data)
    yield from repeated(data)
    yield from one_name(data, None)
    if server:
        yield from one_name(data, server)
