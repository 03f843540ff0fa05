"""`--method auto`: weights summed as log-odds."""

from collections.abc import Iterator

import numpy as np
from scipy.special import expit

from xlink.spotting import features
from xlink.spotting.evidence import Evidence
from xlink.spotting.learner import Learner, Rules, Verdicts
from xlink.spotting.results import Clue
from xlink.stores.protocol import EvidenceIndex


class AutoLearner(Learner):
    def gather(self) -> Evidence:
        found = self.candidates
        families = [
            *features.spelling(found, self.spotter.boundaries),
            *features.context(found),
        ]
        return Evidence(families, len(found.leading), self.least)

    def score(self, rules: Rules) -> Verdicts:
        odds = self.evidence.matrix @ rules.weights - rules.threshold
        return Verdicts(expit(odds), odds > 0)

    def clues(self, use: int, rules: Rules) -> list[Clue]:
        return self._clues_of(use, rules)

    def cycles(self, index: EvidenceIndex) -> Iterator[Rules]:
        everywhere = index.count(np.ones_like(self.examples))
        accepted = self.examples
        for _ in range(3):
            share = index.count(accepted) / (everywhere + 2)
            rules = Rules(np.where(share > 0.6, share, 0).round(4), 0.6)
            yield rules
            accepted = self.judge(rules).accepted
