"""`--method paper`: the bootstrap of Strzalkowski and Wang (1996)."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from xlink.spotting.boundaries import inside
from xlink.spotting.candidates import Candidates
from xlink.spotting.evidence import Evidence, Family
from xlink.spotting.learner import Learner, Rules, Verdicts
from xlink.spotting.meaning import Embed
from xlink.spotting.results import Clue, Combiner, Weight
from xlink.spotting.text import Floats, Ints, Mask
from xlink.stores.protocol import EvidenceIndex

WINDOW = 2  # the paper's n
NOISE = 3  # its s: an item must be seen more often than this
EPSILON = 0.2
THRESHOLDS = (0.95, 0.9, 0.85, 0.8, 0.75, 0.7)


class PaperLearner(Learner):
    def gather(self) -> Evidence:
        return Evidence(evidence_sets(self.candidates), len(self.candidates), self.least)

    def score(self, rules: Rules) -> Verdicts:
        """One sense per discourse: a phrase's best occurrence speaks for it and its short forms."""
        best = self._best(rules)
        best = np.maximum(best, self._lent(best, 1))
        return Verdicts(best.clip(0), best > rules.threshold)

    def clues(self, use: int, rules: Rules) -> list[Clue]:
        rows = np.flatnonzero(self.candidates.use == use)
        clues = self._clues_of(rows[self._combined(rules)[rows].argmax()], rules)
        return self._long_form(use, self._lent(self._best(rules), 1).clip(0)) + clues

    def rows_of(self, uses: Mask) -> Mask:
        return uses[self.candidates.use]

    def border(self, rules: Rules) -> float:
        return rules.threshold

    def cycles(self, index: EvidenceIndex, embed: Embed | None) -> Iterator[Rules]:
        formula = self.spotter.weight or "scaled"
        accepted, barred = self.rows_of(self.examples), self.rows_of(self.counter_examples)
        rejected = ~accepted
        for threshold in THRESHOLDS:
            counts = index.count(accepted), index.count(rejected)
            weights = significance(*counts, accepted.sum(), rejected.sum(), formula).round(4)
            yield (rules := Rules(weights, threshold))
            accepted = self.rows_of(self.judge(rules).accepted)
            rejected = ~accepted
            if formula != "literal":
                # Left in R, a common name would count against itself for ever.
                undecided = self._best(Rules(weights.clip(0), threshold)) > threshold
                rejected &= barred | ~self.rows_of(undecided)

    def _best(self, rules: Rules) -> Floats:
        best = np.full(len(self.examples), -1.0)
        np.maximum.at(best, self.candidates.use, self._combined(rules))
        return best

    def _combined(self, rules: Rules) -> Floats:
        return combine(self.evidence.matrix, rules.weights, self.spotter.combiner or "strongest")


def evidence_sets(candidates: Candidates) -> Iterator[Family]:
    """Words and bigrams before, in and after each candidate, without and with their distance."""
    text, first, end = candidates.text, candidates.first, candidates.end
    rows, places = inside(first, end)
    sides = {"in the phrase": (rows, places, end[rows] - places, places + 1 < end[rows])}
    for side, edge, step in (("before", first, -1), ("after", end - 1, 1)):
        parts, rows = [], np.arange(len(first))
        for distance in range(1, WINDOW + 1):
            rows = rows[text.words[edge[rows] + step * distance] != 0]  # within the sentence
            parts.append((rows, edge[rows] + step * distance, np.full(len(rows), distance)))
        rows, places, distances = map(np.concatenate, zip(*parts, strict=True))
        sides[side] = rows, places, distances, distances > 1
    for side, (rows, places, distances, paired) in sides.items():
        left = places[paired] - (side == "after")
        grams = [
            ("{}", rows, [text.words[places]], distances),
            (
                "{} {}",
                rows[paired],
                [text.words[left], text.words[left + 1]],
                distances[paired] - 1,
            ),
        ]
        names = [*text.vocabulary, *map(str, range(distances.max(initial=0) + 1))]
        for gram, having, words, far in grams:
            yield Family(f"{gram} ({side})", having, words, names)
            yield Family(
                f"{gram} ({side}, {{}})", having, [*words, len(text.vocabulary) + far], names
            )


def significance(in_a: Ints, in_r: Ints, size_a: int, size_r: int, formula: Weight) -> Floats:
    """Each item's weight, from how many accepted (A) and rejected (R) candidates have it."""
    a, r = in_a.astype(float), in_r.astype(float)
    if formula == "log":
        weights = np.tanh(np.log((a + 0.1) / (r + 0.1)) / 2)
    else:
        if formula == "scaled":
            a, r = a / max(size_a, 1), r / max(size_r, 1)
        weights = (a - r) / np.maximum(a + r, 1e-300)
    return np.where((in_a + in_r > NOISE) & (abs(weights) > EPSILON), weights, 0.0)


def combine(matrix: csr_array, weights: Floats, combiner: Combiner) -> Floats:
    """The compound weight of each row's items."""
    if combiner == "sum":
        # Formula (3) is associative only within one sign, so each sign is folded first.
        doubt_for, doubt_against = (
            np.exp(matrix @ np.log1p(-side.clip(0, 1 - 1e-12))) for side in (weights, -weights)
        )
        return np.asarray(doubt_against - doubt_for).round(9)
    values, starts = np.append(weights[matrix.indices], 0), matrix.indptr[:-1]
    high, low = np.maximum.reduceat(values, starts), np.minimum.reduceat(values, starts)
    return np.where(np.diff(matrix.indptr) > 0, np.where(high >= -low, high, low), 0.0)
