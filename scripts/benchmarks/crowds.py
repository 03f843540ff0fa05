"""Very many bearers of one name:  python -m scripts.benchmarks.crowds DATA

All the people of a labelled set are given the same common name.
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from scripts.benchmarks.accuracy import auto
from scripts.conflated import everyone
from scripts.labelled import Task, load_tasks
from xlink.names.people import parse_person
from xlink.scoring import Score

NAME = parse_person("John Smith")


def merged(tasks: list[Task]) -> Task:
    summaries, truth = [], {}
    for number, task in enumerate(tasks):
        for summary, file in zip(task.summaries, task.files(), strict=True):
            if file in task.truth:
                truth[key := f"{number}-{file}"] = {f"{number}-{who}" for who in task.truth[file]}
                document, chain = replace(summary.document, id=key), summary.chain
                summaries.append(
                    replace(summary, document=document, chain=replace(chain, person=NAME))
                )
    return Task(tasks[0].set, NAME, sorted(summaries, key=lambda summary: summary.key), truth)


def score(task: Task, embedding: bool = True) -> Score:
    return task.score(auto(task, embedding=embedding).entities)


def crowds(data: Path) -> Iterator[Task]:
    yield everyone(data / "news" / "reuters.jsonl", NAME)
    yield from (merged(load_tasks(data / name)) for name in ("web-pages", "web-snippets"))


if __name__ == "__main__":
    print("| Set | Documents | People | Default | Without the embedding | Without the allowance |")
    print("|---" * 6 + "|")
    for task in crowds(Path(sys.argv[1])):
        scores = [score(task), score(task, embedding=False)]
        with patch("xlink.linking.comparison._CROWDING", 0):
            scores.append(score(task))
        cells = " | ".join(f"**{s.f:.3f}** ({s.precision:.2f}, {s.recall:.2f})" for s in scores)
        print(f"| {task.set} | {len(task.truth):,} | {len(task.files_by_person())} | {cells} |")
