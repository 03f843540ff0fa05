"""Which candidates are names, and of which type: a regression over their clues.

scripts/fit_judge.py fits the weights in judge.json.
"""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from math import exp
from typing import NamedTuple

from xlink.annotating.tagging.clues import Candidate
from xlink.annotating.tagging.taggers import TYPES
from xlink.model.records import Span

Weights = Mapping[str, Sequence[float]]  # what a clue adds to each type's log odds against no name

SOUND, DOUBTED = 0.5, 0.2
_WORTH_KEEPING = 0.1


class Name(NamedTuple):
    start: int
    end: int
    type: str
    chance: float  # that its spelling, in this document, is a name of this type

    @property
    def span(self) -> Span:
        return self.start, self.end

    @property
    def sound(self) -> bool:
        return self.chance >= SOUND


@cache
def fitted(name: str) -> Weights:
    weights: Weights = json.loads(files(__package__).joinpath("judge.json").read_text())[name]
    return weights


def judged(
    text: str, candidates: Sequence[Candidate], weights: Weights | None, wariness: float
) -> list[Name]:
    """The likeliest candidates that do not overlap. Without weights, the first model is believed.

    Most junk occurs once, so the chance of such a name is raised to the power of `wariness`.
    """
    verdicts = [(*_verdict(clues, weights), spans) for spans, clues in candidates]
    # Of two that overlap and are about as likely, the longer is the whole name.
    verdicts.sort(key=lambda one: -one[0] * (one[2][0][1] - one[2][0][0]) ** 0.3)
    taken, names = bytearray(len(text)), []
    for chance, type, spans in verdicts:
        for start, end in spans if chance >= _WORTH_KEEPING else ():
            if taken.find(1, start, end) < 0:
                taken[start:end] = b"\1" * (end - start)
                names.append((Name(start, end, type, chance), text[start:end].split()[-1]))
    uses = Counter(last_word for _, last_word in names)
    return sorted(
        name._replace(chance=round(name.chance ** (wariness if uses[last_word] == 1 else 1), 2))
        for name, last_word in names
    )


def _verdict(clues: Mapping[str, float], weights: Weights | None) -> tuple[float, str]:
    if weights is None:
        votes = [clues[f"model 0 {type}"] for type in TYPES]
        return sum(votes), TYPES[votes.index(max(votes))]
    known = [(value, weights[clue]) for clue, value in clues.items() if value and clue in weights]
    odds = [exp(own + sum(v * w[n] for v, w in known)) for n, own in enumerate(weights["always"])]
    return max(odds) / (1 + sum(odds)), TYPES[odds.index(max(odds))]
