"""What both methods share: the candidates, what the seeds say of them, and the verdicts."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from xlink.spotting.aliases import Aliases, find_aliases
from xlink.spotting.candidates import find_candidates
from xlink.spotting.evidence import Evidence
from xlink.spotting.meaning import Embed
from xlink.spotting.results import Clue
from xlink.spotting.spotter import LENT, Spotter
from xlink.spotting.text import Floats, Ints, Mask, Text
from xlink.stores.protocol import EvidenceIndex

_SPECIFICITY = {"context": 0, "beginning": 1, "ending": 1, "phrase": 2}


class Rules(NamedTuple):
    """A weight for each evidence item, and what their combination must exceed."""

    weights: Floats
    threshold: float
    lent: float = LENT


class Verdicts(NamedTuple):
    """For each use."""

    scores: Floats
    accepted: Mask


class Learner(ABC):
    """A method's view of a text. Its verdicts on a document never depend on the other documents."""

    def __init__(self, text: Text, spotter: Spotter, least: int = 1) -> None:
        """Evidence that is seen fewer than `least` times is not gathered."""
        self.spotter, self.least = spotter, least
        answers = spotter.parsed_answers()
        # Later ones overrule earlier ones.
        self.seeds = sorted(
            spotter.parsed_seeds(), key=lambda seed: (_SPECIFICITY[seed.form], not seed.positive)
        )
        self.candidates = found = find_candidates(
            text, spotter.boundaries, [*self.seeds, *answers], spotter.names, spotter.nouns
        )
        self.seeds += answers
        self.deciding_seed: Ints = np.full(len(found.leading), -1)
        self.unmatched = []
        for number, seed in enumerate(self.seeds):
            matched = found.use[found.matching(seed)]
            self.deciding_seed[matched] = number
            if not len(matched):
                self.unmatched.append(seed.line)
        signs = np.array([*(1 if seed.positive else -1 for seed in self.seeds), 0])
        self.examples: Mask = signs[self.deciding_seed] > 0
        self.counter_examples: Mask = signs[self.deciding_seed] < 0
        self.answered: Mask = self.deciding_seed >= len(self.seeds) - len(answers)
        self.kinds: Floats | None = (
            None  # of each use, once a method has sorted them: see rivals.py
        )
        self.in_lexicon = found.listed_in(spotter.lexicon)

    @cached_property
    def aliases(self) -> Aliases:
        return find_aliases(self.candidates)

    @cached_property
    def evidence(self) -> Evidence:
        return self.gather()

    @cached_property
    def say(self) -> Floats:
        """How much each use counts, so that a few common phrases do not decide it all."""
        phrase = self.candidates.use_phrase
        return np.asarray(np.bincount(phrase)[phrase] ** -0.3)

    def by_seed(self, decided: Mask) -> csr_array:
        """A row for each seed that decided some of these uses, with each one's share in it."""
        uses = np.flatnonzero(decided)
        seeds, row = np.unique(self.deciding_seed[uses], return_inverse=True)
        shares = self.say[uses] / np.bincount(row, self.say[uses])[row]
        return csr_array((shares.astype(np.float32), (row, uses)), (len(seeds), len(decided)))

    def judge(self, rules: Rules | None) -> Verdicts:
        """Without rules, the seeds alone decide."""
        if rules is None:
            return Verdicts(self.examples.astype(float), self.examples)
        scores, passed = self.score(rules)
        scores = np.where(self.deciding_seed >= 0, self.examples, scores)
        return Verdicts(scores, self.examples | (passed & self.in_lexicon & ~self.counter_examples))

    def stored_rules(self) -> Rules | None:
        if self.spotter.threshold is None:
            return None
        weights = [self.spotter.weights.get(name, 0.0) for name in self.evidence.names()]
        return Rules(np.array(weights), self.spotter.threshold, self.spotter.lent)

    def rows_of(self, uses: Mask) -> Mask:
        """The rows of the evidence that belong to the uses."""
        return uses

    def border(self, rules: Rules) -> float:
        """The score above which a use is accepted."""
        return 0.5

    def doubt(self, rules: Rules | None, scores: Floats) -> Floats:
        """For each use, something like the chance that its verdict is wrong."""
        return np.asarray(np.exp(-5 * abs(scores - (self.border(rules) if rules else 0.5))))

    def _clues_of(self, row: int, rules: Rules) -> list[Clue]:
        items = self.evidence.of(row)
        return self.evidence.clues(items[rules.weights[items] != 0], rules.weights)

    def _lent(self, scores: Floats, most: float) -> Floats:
        """For each short form, its long form's score within ±`most`; for other uses, 0."""
        short, long, _ = self.aliases
        seeded = np.where(self.examples, most, -most)
        known = np.where(self.deciding_seed < 0, scores.clip(-most, most), seeded)
        return np.bincount(short, known[long], len(scores)).astype(float)

    def _long_form(self, use: int, lent: Floats) -> list[Clue]:
        phrases = self.candidates.use_phrase[self.aliases.long[self.aliases.short == use]]
        names = (self.candidates.phrases[phrase] for phrase in phrases if lent[use])
        return [Clue(f"is short for [{name}]", round(float(lent[use]), 3)) for name in names]

    @abstractmethod
    def gather(self) -> Evidence: ...

    @abstractmethod
    def score(self, rules: Rules) -> Verdicts:
        """By the evidence alone."""

    @abstractmethod
    def clues(self, use: int, rules: Rules) -> list[Clue]: ...

    @abstractmethod
    def cycles(self, index: EvidenceIndex, embed: Embed | None) -> Iterator[Rules]:
        """The rules after each cycle, until there is no more to learn."""
