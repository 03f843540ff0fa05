"""Whether the order of arrival matters:  python -m scripts.benchmarks.arrival DATA

A sixth of each name's documents come late, in four steps. That is the most that is ever linked
against candidates before the name is linked whole again.
"""

import random
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.benchmarks.accuracy import cell, heading
from scripts.labelled import Task, load_tasks
from xlink import Corpus, Document
from xlink.scoring import Score, evaluate


def scored(task: Task, steps: list[list[Document]]) -> Score:
    name, found = f"{task.name.given[0]} {task.name.surname}".title(), defaultdict(set)
    with TemporaryDirectory() as store, Corpus(store) as corpus:
        for documents in steps:
            corpus.add(documents)
            entities = corpus.resolve(name, type="PERSON").entities
    for entity in entities:
        for document in entity.documents:
            found[Path(document.id).name].add(entity.id)
    return evaluate(task.truth, found).b_cubed


def both_ways(task: Task) -> tuple[Score, Score]:
    every = list({summary.document.id: summary.document for summary in task.summaries}.values())
    random.Random(0).shuffle(every)
    late, first = every[: len(every) // 6], every[len(every) // 6 :]
    return scored(task, [every]), scored(task, [first, *(late[n::4] for n in range(4))])


if __name__ == "__main__":
    heading("Set", "All at once", "A sixth late")
    for name in ("john-smith", "web-snippets"):
        scores = map(both_ways, load_tasks(Path(sys.argv[1], name)))
        print(f"| {name} | {' | '.join(cell(own) for own in zip(*scores, strict=True))} |")
