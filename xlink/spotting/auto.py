"""`--method auto`: context and spelling teach each other, held by an anchor that stays put."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit, logit

from xlink.spotting import features
from xlink.spotting.evidence import Evidence
from xlink.spotting.learner import Learner, Rules, Verdicts
from xlink.spotting.likeness import likeness
from xlink.spotting.meaning import Embed, resemblance
from xlink.spotting.regression import PRIOR, fit
from xlink.spotting.results import Clue
from xlink.spotting.rivals import IN_SORT, sort_uses
from xlink.spotting.scope import room, whole_kinds
from xlink.spotting.spotter import LENT
from xlink.spotting.text import Floats, Mask
from xlink.stores.protocol import EvidenceIndex

CYCLES = 3
SETTLED = 0.002  # learning stops when a cycle changes less than this share of what is accepted
ANSWER = 3.0  # how many other uses an answered one counts as
HEAT = 4.0  # the scores are about so many times too sure of themselves
# These are log-odds.
CLEAR = 1.8  # what the anchor must reach, either way, to be a first guess
CONFIDENT = 2.0  # what one view must reach, either way, to teach the other
PULL, PULL_LIMITS = 6.0, (-3.0, 6.0)  # of likeness


class AutoLearner(Learner):
    def gather(self) -> Evidence:
        found = self.candidates
        spelling = list(features.spelling(found, self.spotter.boundaries))
        self._spelling_families = len(spelling)
        families = [*spelling, *features.context(found), *features.kinship(found, self.aliases)]
        return Evidence(families, len(found.leading), self.least)

    def score(self, rules: Rules) -> Verdicts:
        odds = self.evidence.matrix @ rules.weights - rules.threshold
        odds += self._lent(odds, rules.lent)
        return Verdicts(expit(odds), odds > 0)

    def doubt(self, rules: Rules | None, scores: Floats) -> Floats:
        """A verdict is in doubt near the border, and where the reader would give the other one."""
        if not rules:
            return np.ones(len(scores))
        doubt = expit(-abs(logit(scores)) / HEAT)
        if self.spotter.reader:
            accepted, read = scores > 0.5, self.candidates.read_as
            accepted_of_each_type = accepted @ read / read.sum(axis=0).clip(1)
            doubt += abs(accepted - read @ accepted_of_each_type)
        return np.asarray(doubt)

    def clues(self, use: int, rules: Rules) -> list[Clue]:
        lent = self._lent(self.evidence.matrix @ rules.weights - rules.threshold, rules.lent)
        return self._long_form(use, lent) + self._clues_of(use, rules)

    def cycles(self, index: EvidenceIndex, embed: Embed | None) -> Iterator[Rules]:
        matrix = self.evidence.matrix
        spelled = self.evidence.family < self._spelling_families
        context, spelling = matrix[:, ~spelled], matrix[:, spelled]
        sure, barred = self.examples | self._usual_short_forms(), self.counter_examples
        pull, lent = self._anchor(context, spelling, sure, embed)
        yes, no = pull > CLEAR, pull < -CLEAR
        say = self.say * np.where(self.answered, ANSWER, 1)
        weights, accepted = np.zeros(matrix.shape[1]), self.examples
        for _ in range(CYCLES):
            for view, items in ((context, ~spelled), (spelling, spelled)):
                yes, no = (yes | sure) & ~barred, (no | barred) & ~sure
                attested = index.count(yes | no)[items] > 1
                weights[items] = fit(view, attested, yes * say, no * say)
                odds = view @ weights[items] + pull + PRIOR
                odds += self._lent(odds, lent)
                yes, no = odds > CONFIDENT, odds < -CONFIDENT
            rules = Rules((weights + self._as_weights(pull)).round(3), -PRIOR, lent)
            yield rules
            before, accepted = accepted, self.judge(rules).accepted
            if (before != accepted).sum() <= SETTLED * accepted.sum():
                return

    def _anchor(
        self, context: csr_array, spelling: csr_array, sure: Mask, embed: Embed | None
    ) -> tuple[Floats, float]:
        """Each use's log-odds before the cycles, which weigh in all; and what long forms lend."""
        found, phrase = self.candidates, self.candidates.use_phrase
        meanings = embed(found.phrases) if embed else None
        allowed: Floats = np.ones(len(phrase))
        if self.spotter.names:
            self.kinds = sort_uses(found, self.aliases, context, spelling, meanings, embed)
            if (whole := whole_kinds(self, self.kinds, meanings)).any():
                members = (self.kinds @ whole).clip(1e-3, 1 - 1e-3)
                # Kinds of one sort share their contexts, so part of a sort needs a firmer hold.
                hold = 1 if (whole @ IN_SORT == IN_SORT.sum(axis=0)).any() else 4
                return hold * logit(members) - PRIOR, LENT / 2  # the sorting lent once
            allowed = room(self, self.kinds)
        odds = np.log(allowed)
        if meanings is not None:
            alike = resemblance(meanings, phrase, self.by_seed(self.examples), self.say * allowed)
            odds += alike
            if alike.max() < CONFIDENT or self.spotter.nouns:
                meanings = None  # it would only blur their company
        barred = self.counter_examples
        like = likeness(context, spelling, meanings, phrase, self.aliases, sure, barred)
        return odds + np.clip(PULL * like, *PULL_LIMITS), LENT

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
        np.add.at(weights, items, pull[uses] / np.bincount(items)[items])
        return weights
