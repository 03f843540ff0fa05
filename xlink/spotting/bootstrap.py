"""From seeds to a spotter: run a method's cycles, and keep a record of each."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from xlink.progress import Reporter
from xlink.spotting.auto import AutoLearner
from xlink.spotting.candidates import kinds_sought
from xlink.spotting.cautions import cautions
from xlink.spotting.learner import Learner, Rules, Verdicts
from xlink.spotting.meaning import Embed
from xlink.spotting.paper import PaperLearner
from xlink.spotting.results import Clue, Cycle
from xlink.spotting.spotter import Spotter
from xlink.spotting.text import Mask, Text
from xlink.spotting.usage import learn_boundaries
from xlink.stores.protocol import Store

_LEARNERS: dict[str, type[Learner]] = {"auto": AutoLearner, "paper": PaperLearner}


class Judged(NamedTuple):
    learner: Learner
    rules: Rules | None
    verdicts: Verdicts


class Learned(NamedTuple):
    spotter: Spotter
    judged: Judged
    cycles: list[Cycle]
    clues: list[Clue]
    warnings: tuple[str, ...] = ()


def apply(spotter: Spotter, text: Text) -> Judged:
    learner = _LEARNERS[spotter.method](text, spotter)
    rules = learner.stored_rules()
    return Judged(learner, rules, learner.judge(rules))


def prepare(settings: Spotter, text: Text) -> Learner:
    names, nouns = kinds_sought(text, settings.parsed_seeds() + settings.parsed_answers())
    boundaries = learn_boundaries(text, names, nouns)
    blank = replace(
        settings, names=names, nouns=nouns, boundaries=boundaries, threshold=None, weights={}
    )
    return _LEARNERS[settings.method](text, blank, least=2)


def learn(
    settings: Spotter, text: Text, store: Store, embed: Embed | None, reporter: Reporter
) -> Learned:
    learner = prepare(settings, text)
    spotter, use = learner.spotter, learner.candidates.use
    rules, verdicts = None, learner.judge(None)
    seeded = int(verdicts.accepted[use].sum())
    cycles, clues = [Cycle(0, seeded, seeded, 0, ())], []
    if seeded and settings.cycles != 0:
        with store.evidence(learner.evidence.matrix) as index:
            allowed = islice(learner.cycles(index, embed), settings.cycles)
            for rules in reporter.track(allowed, "Learning"):
                before, verdicts = verdicts.accepted[use], learner.judge(rules)
                now = verdicts.accepted[use]
                clues = _strongest(learner, rules, verdicts.accepted)
                listed = {clue.text for cycle in cycles for clue in cycle.clues}
                fresh = tuple(clue for clue in clues if clue.text not in listed)[:5]
                counts = (int(mask.sum()) for mask in (now, now & ~before, before & ~now))
                accepted, new, dropped = counts
                cycles.append(Cycle(len(cycles), accepted, new, dropped, fresh))
    if rules is not None:
        named = zip(learner.evidence.names(), rules.weights.tolist(), strict=True)
        weights = dict(sorted((pair for pair in named if pair[1]), key=lambda p: (-p[1], p[0])))
        spotter = replace(spotter, weights=weights, threshold=rules.threshold, lent=rules.lent)
    warnings = tuple(cautions(learner, verdicts.accepted))
    return Learned(spotter, Judged(learner, rules, verdicts), cycles, clues[:20], warnings)


def _strongest(learner: Learner, rules: Rules, accepted: Mask) -> list[Clue]:
    """The weighty items that speak for several accepted phrases beyond the seeds."""
    learned = np.flatnonzero(accepted & ~learner.examples)
    _, one_a_phrase = np.unique(learner.candidates.use_phrase[learned], return_index=True)
    rows = learner.rows_of(np.isin(np.arange(len(accepted)), learned[one_a_phrase]))
    worth = rules.weights * np.log((rows.astype(np.int32) @ learner.evidence.matrix).clip(1))
    best = np.argsort(-worth, kind="stable")[:100]
    return [
        Clue(learner.evidence.name(item), float(rules.weights[item]))
        for item in best[worth[best] > 0]
    ]
