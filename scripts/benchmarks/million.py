"""Link at scale, on Dask:  python -m scripts.benchmarks.million URL [COUNT [OPTION...]]

URL is a search server's, and the options go to `xlink link --quick`. Each document is one made-up
line about a person and their firm. Some names have many bearers, and some firms many documents.
"""

import random
import resource
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

from distributed import LocalCluster

from scripts.benchmarks.growth import made_up
from scripts.benchmarks.measure import run, xlink
from scripts.benchmarks.projects import megabytes, new_project, write_records
from xlink import Corpus
from xlink.scoring import evaluate

GIVEN = "Anna Brian Carol David Emma Frank Grace Henry Irene James Karen Louis Mary Peter".split()  # noqa: SIM905
EACH = 25  # documents for a person, on average
GOODS = [made_up(f"goods {number}").lower() for number in range(3001)]


def skewed(count: int, draws: int, chance: random.Random) -> list[int]:
    weights = list(accumulate(1 / (rank + 10) for rank in range(count)))
    return chance.choices(range(count), cum_weights=weights, k=draws)


def sentences(count: int) -> Iterator[tuple[str, str]]:
    """A document's id ends with its person's number. One person in a hundred is a Smith."""
    chance, people = random.Random(0), count // EACH
    firms = skewed(people // 10, people, chance)
    for number in range(count):
        person = chance.randrange(people)
        surname = made_up(person) if person % 100 else "Smith"
        name = f"{GIVEN[person // 100 % len(GIVEN)]} {surname}"
        goods = " ".join(GOODS[(person * 7 + n) % len(GOODS)] for n in chance.sample(range(3), 2))
        yield f"{number}-{person}", f"{name} of {made_up(-1 - firms[person])} Inc has {goods}"


def scored(project: list[str]) -> str:
    """B-cubed, over the Smiths."""
    found = defaultdict(set)
    with Corpus(*project[1::2]) as corpus:
        for entity in corpus.entities("Smith", type="PERSON", limit=10_000).items:
            for document in corpus.show(entity.id).documents:
                found[document.id].add(entity.id)
        total = corpus.status().entities
    score = evaluate({key: {key.partition("-")[2]} for key in found}, found).b_cubed
    return f"{total:,} entities. The Smiths, in {len(found):,} documents: {score}"


def main(server: str, count: str = "1000000", *options: str) -> None:
    settings = {"host": "127.0.0.1", "dashboard_address": None, "memory_limit": 0}
    with (
        TemporaryDirectory() as folder,
        new_project(server) as project,
        LocalCluster(threads_per_worker=1, **settings) as cluster,
    ):
        records = write_records(Path(folder, "generated.jsonl"), sentences(int(count)))
        print(f"{records.stat().st_size / 1e6:.0f} MB of records", flush=True)
        print("index:", run(xlink("index", records, *project)), flush=True)
        shared = "--quick", "--scheduler", cluster.scheduler_address, *options
        print("link:", run(xlink("link", *shared, *project)), flush=True)
        with cluster.get_client() as client:
            for used in client.run(resource.getrusage, resource.RUSAGE_SELF).values():
                print(f"a worker: {used.ru_utime:.0f} s of processor, {used.ru_maxrss // 1000} MB")
        print(f"{megabytes(project):.0f} MB on disk. {scored(project)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
