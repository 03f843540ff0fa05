"""`--method auto`: context and spelling teach each other, anchored by likeness to the seeds."""

from collections.abc import Iterator

import numpy as np
from scipy.special import expit

from xlink.spotting import features
from xlink.spotting.evidence import Evidence
from xlink.spotting.learner import Learner, Rules, Verdicts
from xlink.spotting.likeness import likeness
from xlink.spotting.regression import PRIOR, fit
from xlink.spotting.results import Clue
from xlink.spotting.text import Floats, Mask
from xlink.stores.protocol import EvidenceIndex

CYCLES = 3
SETTLED = 0.002  # learning stops when a cycle changes less than this share of what is accepted
CLEAR_LIKENESS = 0.3
# These are log-odds.
CONFIDENT = 2.0  # what one view must reach, either way, to teach the other
PULL, PULL_LIMITS = 6.0, (-3.0, 6.0)  # of likeness
LENT = 3.0  # the most that a long form lends to its short forms


class AutoLearner(Learner):
    def gather(self) -> Evidence:
        found = self.candidates
        spelling = list(features.spelling(found, self.spotter.boundaries))
        self._spelling_families = len(spelling)
        families = [*spelling, *features.context(found), *features.kinship(found, self.aliases)]
        return Evidence(families, len(found.leading), self.least)

    def score(self, rules: Rules) -> Verdicts:
        odds = self.evidence.matrix @ rules.weights - rules.threshold
        odds += self._lent(odds, LENT)
        return Verdicts(expit(odds), odds > 0)

    def clues(self, use: int, rules: Rules) -> list[Clue]:
        lent = self._lent(self.evidence.matrix @ rules.weights - rules.threshold, LENT)
        return self._long_form(use, lent) + self._clues_of(use, rules)

    def cycles(self, index: EvidenceIndex) -> Iterator[Rules]:
        matrix, phrase = self.evidence.matrix, self.candidates.use_phrase
        spelled = self.evidence.family < self._spelling_families
        context, spelling = matrix[:, ~spelled], matrix[:, spelled]
        sure, barred = self.examples | self._usual_short_forms(), self.counter_examples
        like = likeness(context, spelling, phrase, self.aliases, sure, barred)
        pull = np.clip(PULL * like, *PULL_LIMITS)
        yes, no = like > CLEAR_LIKENESS, like < -CLEAR_LIKENESS
        say = np.bincount(phrase)[phrase] ** -0.3  # or a few common phrases would decide it all
        weights, accepted = np.zeros(matrix.shape[1]), self.examples
        for _ in range(CYCLES):
            for view, items in ((context, ~spelled), (spelling, spelled)):
                yes, no = (yes | sure) & ~barred, (no | barred) & ~sure
                attested = index.count(yes | no)[items] > 1
                weights[items] = fit(view, attested, yes * say, no * say)
                odds = view @ weights[items] + pull + PRIOR
                odds += self._lent(odds, LENT)
                yes, no = odds > CONFIDENT, odds < -CONFIDENT
            rules = Rules((weights + self._as_weights(pull)).round(3), -PRIOR)
            yield rules
            before, accepted = accepted, self.judge(rules).accepted
            if (before != accepted).sum() <= SETTLED * accepted.sum():
                return

    def _usual_short_forms(self) -> Mask:
        """Short forms of examples, but not "Italy", which only at times follows "Italy Inc"."""
        phrase, found = self.candidates.use_phrase, np.zeros_like(self.examples)
        found[self.aliases.short] = self.examples[self.aliases.long]
        usual = np.bincount(phrase, found) > 0.3 * np.bincount(phrase)
        return np.asarray(found & usual[phrase] & ~self.counter_examples)

    def _as_weights(self, pull: Floats) -> Floats:
        """Put each phrase's pull on the item that is the phrase itself, so that it is stored."""
        whole = self.evidence.family == 0
        uses, items = self.evidence.matrix[:, whole].nonzero()
        weights = np.zeros(len(whole))
        weights[items] = pull[uses]
        return weights
