"""The tables of docs/accuracy.md on namesakes:  python -m scripts.benchmarks.accuracy DATA"""

import random
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from scripts.fit_linker import Example, gather, regress, training_tasks
from scripts.labelled import Task, linker, load_tasks
from xlink.linking.model import KINDS, Model, shipped_model
from xlink.linking.outcome import Outcome
from xlink.linking.settings import DOUBTFUL, THRESHOLDS
from xlink.pipeline.clustering import paper_linker
from xlink.stores import open_store

SETS = ("john-smith", "web-pages", "crowded", "web-snippets", "one-field")
CROWD, MOST_PAGES = 8, 5  # crowded: the web-pages names of so many people, with so few pages each
FOLDS = 5
DRAWS = 5  # small corpora of each kind, for each name
BANDS = ((0, 0.6), (0.6, DOUBTFUL), (DOUBTFUL, 0.9), (0.9, 0.95), (0.95, 1.01))


def auto(task: Task, model: Model | None = None, embedding: bool = True) -> Outcome:
    return linker(task, model, embedding).link(THRESHOLDS["auto"])


def paper(task: Task) -> Outcome:
    with TemporaryDirectory() as folder, closing(open_store(folder, "paper")) as store:
        return paper_linker(store, "name", task.summaries).link(THRESHOLDS["paper"])


def heading(*columns: str) -> None:
    print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")


def row(label: str, tasks: list[Task], link: Callable[[Task], Outcome]) -> None:
    cells = []
    for name in SETS:
        scores = [task.score(link(task).entities) for task in tasks if task.set == name]
        precision, recall, f = map(
            mean, zip(*((s.precision, s.recall, s.f) for s in scores), strict=True)
        )
        cells.append(f"**{f:.3f}** ({precision:.2f}, {recall:.2f})")
    print(f"| {label} | {' | '.join(cells)} |", flush=True)


def held_out_models(training: list[Task], gathered: list[list[Example]]) -> Callable[[Task], Model]:
    """For each name, weights that were fitted without it. The calibration is the shipped one."""
    models = {}
    for fold in range(FOLDS):
        model = regress([e for n, own in enumerate(gathered) if n % FOLDS != fold for e in own])
        model = replace(shipped_model(), lexical=model.lexical, full=model.full)
        models |= {(task.set, task.name): model for task in training[fold::FOLDS]}
    return lambda task: models.get(
        (task.set.replace("crowded", "web-pages"), task.name), shipped_model()
    )


def small_corpora(task: Task) -> Iterator[tuple[str, Task]]:
    draw = random.Random(task.name.surname)
    files = [file for file in sorted(set(task.files())) if len(task.truth.get(file, ())) == 1]
    by_person = defaultdict(list)
    for file in files:
        by_person[min(task.truth[file])].append(file)
    people = list(by_person.values())
    for _ in range(DRAWS):
        for kind, chosen in {
            "Two documents": draw.sample(files, min(2, len(files))),
            "Three documents": draw.sample(files, min(3, len(files))),
            "One person only": draw.choice([own for own in people if own[1:]] or [[]]),
            "Nobody twice": [draw.choice(own) for own in people],
        }.items():
            if len(chosen) > 1:
                yield kind, task.only(chosen)


def calibration(tasks: list[Task], link: Callable[[Task], Outcome]) -> None:
    judged = []
    for task in tasks:
        outcome = link(task)
        right = task.rightly_placed(outcome.entities)
        judged += [(task.set, outcome.confidence[member], right[member]) for member in right]
    heading("Confidence", *SETS)
    for low, high in BANDS:
        bands = [[ok for s, c, ok in judged if s == name and low <= c < high] for name in SETS]
        cells = [f"{mean(band):.0%} of {len(band):,}" if band else "none" for band in bands]
        print(f"| {low:g} to {min(high, 1):g} | {' | '.join(cells)} |")


def main(data: Path) -> None:
    training = training_tasks(data)
    tasks = load_tasks(data / "john-smith") + training
    tasks += [
        replace(task.thinned(MOST_PAGES), set="crowded")
        for task in training
        if task.set == "web-pages" and len(task.files_by_person()) >= CROWD
    ]
    gathered = gather(training)
    unseen = held_out_models(training, gathered)

    def held_out(task: Task) -> Outcome:
        return auto(task, unseen(task))

    heading("Method", *SETS)
    row("The default, each name left out of the fitting", tasks, held_out)
    row("`--embedding none`, likewise", tasks, lambda t: auto(t, unseen(t), embedding=False))
    row("One name is one person", tasks, lambda t: Outcome([list(range(len(t.summaries)))]))
    row("`--method paper`", tasks, paper)
    calibration(tasks, held_out)
    heading("Small corpora", *SETS)
    small = defaultdict(list)
    for task in tasks:
        for kind, sample in small_corpora(task):
            small[kind].append(sample)
    for kind, samples in small.items():
        row(kind, samples, held_out)
    heading("Refitted without", *SETS)
    seen = [example for own in gathered for example in own]
    for kind, features in {"nothing": (), **KINDS}.items():
        model = regress(seen, set(features) - {"base"})
        row(kind, tasks, lambda task, model=model: auto(task, model))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
