"""What a judgement costs when the log is long, against when it is short."""

import random
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from scripts.benchmarks.indexing import corpus
from scripts.benchmarks.measure import Row
from scripts.benchmarks.projects import new_project
from xlink import Corpus
from xlink.scoring import read_truth

NAME = "John Smith"
JUDGEMENTS = 1000


def rows(data: Path, server: str | None = None) -> Iterator[Row]:
    """The worst case: all are about one name. They are true, so none contradicts another."""
    articles, draw, costs = corpus(data)[1], random.Random(0), []
    truth = read_truth(articles.with_name("truth.tsv"))
    with new_project(server) as project, Corpus(*project[1::2]) as judged:
        judged.index(articles)
        members = [
            member for entity in judged.resolve(NAME).entities for member in entity.documents
        ]
        members = list({member.id: member for member in members}.values())
        while len(costs) < JUDGEMENTS:
            one, other = draw.sample(members, 2)
            same = truth[Path(one.id).name] & truth[Path(other.id).name]
            started = time.process_time()
            made = (judged.same if same else judged.different)(None, one.reference, other.reference)
            if made.number > len(costs):
                costs.append(1000 * (time.process_time() - started))
    yield Row(
        "Judgements 981-1,000, against 1-20 (CPU ms each)",
        median(costs[-20:]),
        median(costs[:20]),
        1.5,
    )
