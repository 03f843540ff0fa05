"""The tables of docs/accuracy.md on namesakes:  python -m scripts.benchmarks.accuracy DATA"""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import numpy as np

from scripts.fit_linker import Block, Examples, blocks, gather, halves, regress, training_sets
from scripts.labelled import Task, linker, load_tasks
from xlink.linking.model import KINDS, Model, shipped_model
from xlink.linking.outcome import Outcome
from xlink.linking.settings import DOUBTFUL, THRESHOLDS
from xlink.pipeline.clustering import paper_linker
from xlink.scoring import Score
from xlink.stores import open_store

SETS = ("john-smith", "web-pages", "web-snippets", "one-field")
BANDS = (0, 0.6, DOUBTFUL, 0.9, 0.95, 1.01)
Linked = list[tuple[Task, Outcome]]


def auto(task: Task, model: Model | None = None, embedding: bool = True) -> Outcome:
    return linker(task, model, embedding).link(THRESHOLDS["auto"])


def paper(task: Task) -> Outcome:
    with TemporaryDirectory() as folder, closing(open_store(folder, "paper")) as store:
        return paper_linker(store, "name", task.summaries).link(THRESHOLDS["paper"])


def heading(*columns: str) -> None:
    print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")


def cell(scores: list[Score]) -> str:
    if not scores:
        return ""
    precision, recall, f = np.mean([(s.precision, s.recall, s.f) for s in scores], axis=0)
    return f"**{f:.3f}** ({precision:.2f}, {recall:.2f})"


def row(label: str, linked: Linked) -> None:
    cells = (cell([t.score(o.entities) for t, o in linked if t.set == name]) for name in SETS)
    print(f"| {label} | {' | '.join(cells)} |", flush=True)


def true_links(task: Task, outcome: Outcome) -> Iterable[tuple[float, bool]]:
    people = task.people()
    links = (link for link in outcome.links if people[link.one] and people[link.other])
    return ((link.score, bool(people[link.one] & people[link.other])) for link in links)


def true_members(task: Task, outcome: Outcome) -> Iterable[tuple[float, bool]]:
    return ((outcome.confidence[m], ok) for m, ok in task.rightly_placed(outcome.entities).items())


def calibration(title: str, linked: Linked, judge: Callable) -> None:
    judged = [(task.set, *one) for task, outcome in linked for one in judge(task, outcome)]
    heading(title, *SETS)
    for low, high in pairwise(BANDS):
        bands = [[ok for s, c, ok in judged if s == name and low <= c < high] for name in SETS]
        cells = [f"{mean(band):.0%} of {len(band):,}" if band else "" for band in bands]
        if any(cells):
            print(f"| {low:g} to {min(high, 1):g} | {' | '.join(cells)} |")


def held_out(gathered: list[Examples], without: Iterable[str] = ()) -> list[Model]:
    """For each half, the weights fitted on the other; then those for john-smith, fitted on both."""
    fitted = (regress(own, without) for own in (*gathered[::-1], np.vstack(gathered)))
    return [replace(shipped_model(), lexical=own.lexical, full=own.full) for own in fitted]


def report(smiths: Task, parts: list[list[Block]], gathered: list[Examples]) -> None:
    own = [block for block in blocks([smiths]) if block[0] != "One person only"]
    own += [("One person only", task) for task in smiths.single_people(len(smiths.truth))]
    kinds = defaultdict(list)
    for number, part in enumerate([*parts, own]):
        for kind, task in part:
            kinds[kind].append((number, task))

    def linked(kind: str, models: list[Model], embedding: bool = True) -> Linked:
        return [(task, auto(task, models[number], embedding)) for number, task in kinds[kind]]

    models, names = held_out(gathered), [task for _, task in kinds["Each name"]]
    found = {kind: linked(kind, models) for kind in kinds}
    heading("Documents", *SETS)
    for kind, outcomes in found.items():
        row(kind, outcomes)
    calibration("Link", found["Each name"], true_links)
    calibration("Link, all names as one", found["All names as one"], true_links)
    calibration("Confidence", found["Each name"], true_members)
    heading("Method", *SETS)
    row("`--embedding none`", linked("Each name", models, embedding=False))
    row("One name is one person", [(t, Outcome([list(range(len(t.summaries)))])) for t in names])
    row("`--method paper`", [(task, paper(task)) for task in names])
    heading("Refitted without", *SETS)
    for kind, features in KINDS.items():
        row(kind, linked("Each name", held_out(gathered, set(features) - {"base"})))


if __name__ == "__main__":
    data = Path(sys.argv[1])
    parts = halves(training_sets(data))
    report(load_tasks(data / "john-smith")[0], parts, gather(parts))
