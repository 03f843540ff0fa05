"""Refit xlink/linking/weights.json:  python -m scripts.fit_linker DATA

DATA holds the unpacked web-pages, web-snippets and news sets. john-smith is never fitted on.
"""

import json
import random
import sys
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from scripts import conflated
from scripts.labelled import Task, linker, load_tasks, merged
from xlink.linking.auto import weakest_odds
from xlink.linking.comparison import Pairs
from xlink.linking.model import CEILINGS, FEATURES, GIVEN, Model, Weights, situations
from xlink.linking.settings import THRESHOLDS
from xlink.linking.views import VIEWS
from xlink.names.people import parse_person

WEIGHTS = Path(__file__).parent.parent / "xlink" / "linking" / "weights.json"

# Where fitting starts, and what it is drawn towards where the data says little.
START = dict.fromkeys(VIEWS, 1.0) | {"contacts": 2.0, "life_dates": 2.0, "middle_names": 1.0}
START |= {"passage": 3.0, "names": 2.0, "base": -1.0, "commonness": -0.5, "crowd": -3.0}
START |= dict.fromkeys(GIVEN, 1.0)
# Sharing something must never count against a link, nor a cause for doubt in its favour.
POSITIVE = {*VIEWS, "meaning", "middle_names", "life_dates", "share"}
NEGATIVE = {"other_employer", "unshared_employer", "one_middle_name", "commonness", "crowd"}
NEGATIVE |= {"lookalikes", "loners", "smaller", "bare"}
PULL = 0.3  # towards START
LIKENESS = 8.0  # the pull on a feature's weights in the four situations towards each other
EXPLORE = 0.35  # merge on past the threshold, to see bad merges too

COMMON_NAMES = [parse_person(name) for name in ("John Smith", "David Miller", "Peter Clarke")]
SAMPLE_SIZES = (2, 3, 3, 5, 8, 20)  # users often have only a few documents
MOST_PAGES = 5  # one person has most pages of many a name, which must not be learned as a rule
CROWD = "All names as one"
KIND_WEIGHTS = {"Four names as one": 3.0, CROWD: 10.0}  # there are few of these blocks
# Joining strangers is the worse error, and one person has most of many a name's documents.
KIND_WEIGHTS |= {"A few strangers": 2.0, "Nobody twice": 2.0, "One person only": 0.7}
# The weights of one-field. With more, large people fall apart; with less, colleagues are joined.
MADE_UP, MADE_UP_CROWD = 0.3, 1.25

Examples = np.ndarray  # a row: features, the share of truly joined pairs, weight, whether embedded
Block = tuple[str, Task]  # with its kind


def training_sets(data: Path) -> list[list[Task]]:
    one_field = conflated.conflated_tasks(data / "news" / "reuters.jsonl")
    return [load_tasks(data / "web-pages"), load_tasks(data / "web-snippets"), one_field]


def halves(sets: list[list[Task]]) -> list[list[Block]]:
    """Blocks of every size. No person is in both halves, so one can be measured by the other."""
    return [[block for tasks in sets for block in blocks(tasks[half::2])] for half in (0, 1)]


def blocks(tasks: list[Task]) -> Iterator[Block]:
    for task in tasks:
        draw, files = random.Random(str(task.name)), sorted(task.truth.keys() & set(task.files()))
        yield "Each name", task
        if task.set == "web-pages" and 1 < len((few := task.thinned(MOST_PAGES)).truth) < len(
            files
        ):
            yield "Nobody dominates", few
        for size in (size for size in SAMPLE_SIZES if size < len(files)):
            yield "A few documents", task.only(draw.sample(files, size))
        yield from (("One person only", one) for one in task.single_people(2))
        strangers = [draw.choice(own) for own in task.unmixed() if own]
        for size in (size for size in (2, 2, 3, 5) if size < len(strangers)):
            yield "A few strangers", task.only(draw.sample(strangers, size))
        if strangers[1:]:
            yield "Nobody twice", task.only(strangers)
    if len(tasks) > 1:
        for start, name in zip((0, 4), COMMON_NAMES[1:], strict=True):
            yield "Four names as one", merged(tasks[start : start + 4], name)
        yield CROWD, merged(tasks, COMMON_NAMES[0])


def gather(parts: list[list[Block]]) -> list[Examples]:
    """For each part, the pairs that the linker itself meets, once it has been roughly fitted."""
    starts = START, START | {"meaning": 6.0, "base": -2.5}
    guess = Model(*({name: [weight] * 4 for name, weight in own.items()} for own in starts))
    rough = regress(np.vstack([_examples(*block, guess) for part in parts for block in part]))
    return [np.vstack([_examples(*block, rough) for block in part]) for part in parts]


def regress(examples: Examples, without: Collection[str] = ()) -> Model:
    embedded = examples[examples[:, -1] == 1]
    return Model(_weights(examples, {*without, "meaning"}), _weights(embedded, without))


def _examples(kind: str, task: Task, model: Model) -> Examples:
    people, auto, found = task.people(), linker(task, model), {}
    weight = KIND_WEIGHTS.get(kind, 1.0) * 30 / max(len(people), 30)
    weight *= (MADE_UP_CROWD if kind == CROWD else MADE_UP) if task.set == conflated.SET else 1

    def watch(pairs: Pairs) -> None:
        pairs = replace(pairs, features=pairs.features.copy(), parts=pairs.parts.copy())
        auto._comparison.consult_meaning(pairs)
        taken, embedded, ends = Counter(), set(pairs.consulted.tolist()), pairs.sides.tolist()
        for pair in np.argsort(-pairs.odds).tolist():
            if min(taken[side] for side in ends[pair]) < 2:  # only a cluster's best offers matter
                one, other = (pairs.clusters[side] for side in ends[pair])
                if (key := (one[0], len(one), other[0], len(other))) not in found:
                    same = sum(bool(people[a] & people[b]) for a in one for b in other)
                    same /= len(one) * len(other)
                    # A page about two namesakes counts half, as it is unclear which is meant.
                    size = len(one) ** 2 / sum(len(people[member]) or 1 for member in one)
                    found[key] = [*pairs.features[pair], same, weight * size, pair in embedded]
            taken.update(ends[pair])

    auto.link(EXPLORE, watch)
    return np.reshape(list(found.values()), (-1, len(FEATURES) + 3))


def _weights(examples: Examples, without: Collection[str]) -> Weights:
    features, (same, weight, _) = examples[:, :-3], examples[:, -3:].T
    shares, start = situations(features), np.array([START.get(name, 0.0) for name in FEATURES])
    limits = dict.fromkeys(POSITIVE, (0, None)) | dict.fromkeys(NEGATIVE, (None, 0))
    limits |= dict.fromkeys([*without, *CEILINGS], (0, 0)) | dict.fromkeys(GIVEN, (1, 1))

    def loss(flat):
        table = flat.reshape(4, -1)
        odds, mean = (features @ table.T * shares).sum(axis=1), table.mean(axis=0)
        value = weight @ (np.logaddexp(0, odds) - same * odds)
        value += PULL * np.sum((mean - start) ** 2) + LIKENESS * np.sum((table - mean) ** 2) / 4
        slope = (shares.T * weight * (expit(odds) - same)) @ features
        return value, (slope + (PULL * (mean - start) + LIKENESS * (table - mean)) / 2).ravel()

    bounds = [limits.get(name, (None, None)) for name in FEATURES] * 4
    flat = minimize(loss, np.tile(start, 4), jac=True, bounds=bounds, method="L-BFGS-B").x
    named = zip(FEATURES, flat.reshape(4, -1).T.round(3).tolist(), strict=True)
    return {name: own for name, own in named if any(own) and name not in GIVEN}


def calibrated(model: Model, tasks: list[Task]) -> Model:
    """With the lines that turn a member's weakest log-odds into its confidence."""
    rows: list[list[tuple[float, bool]]] = [[], []]
    for task in tasks:
        outcome = linker(task, model).link(THRESHOLDS["auto"])
        right = task.rightly_placed(outcome.entities)
        odds = weakest_odds(len(task.summaries), outcome.links, outcome.rivals)
        for kept, some in zip(rows, odds, strict=True):
            kept += [(value, right[member]) for member, value in some.items()]

    def loss(line, values, right):
        odds = np.polyval(line, values)
        return np.mean(np.logaddexp(0, odds) - right * odds)

    lines = (minimize(loss, [1, 0], tuple(np.array(kept).T)).x.round(3).tolist() for kept in rows)
    return Model(model.lexical, model.full, *lines)


def write(parts: list[list[Block]], gathered: list[Examples]) -> None:
    tasks = [task for part in parts for kind, task in part if kind == "Each name"]
    fitted = asdict(calibrated(regress(np.vstack(gathered)), tasks))
    text = json.dumps(fitted, indent=2).replace("\n      ", " ").replace("\n    ]", " ]")
    WEIGHTS.write_text(text + "\n")  # a line for each feature


if __name__ == "__main__":
    write(parts := halves(training_sets(Path(sys.argv[1]))), gather(parts))
    print(f"Wrote {WEIGHTS}.")
