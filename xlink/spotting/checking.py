"""Did it work? A random sample of what a concept found, and the precision that its answers show."""

import random
from collections.abc import Sequence
from math import sqrt

from xlink.spotting.results import Check, Phrase

_Z = 1.96  # for 95%


def draw(counts: Sequence[int], size: int, seed: str) -> list[int]:
    """The phrases of `size` random mentions. A larger draw begins with the smaller one."""
    return random.Random(seed).choices(range(len(counts)), counts, k=size) if counts else []


def estimate(drawn: Sequence[Phrase]) -> Check:
    """An unanswered phrase could go either way, so it widens the interval at both ends."""
    size = len(drawn)
    right, wrong = (sum(phrase.answer is side for phrase in drawn) for side in (True, False))
    return Check(
        phrases=tuple(dict.fromkeys(drawn)),
        size=size,
        right=right,
        wrong=wrong,
        precision=round(right / size, 3) if size and right + wrong == size else None,
        low=round(_at_least(right, size), 3),
        high=round(1 - _at_least(wrong, size), 3),
    )


def _at_least(hits: int, size: int) -> float:
    """The lower end of Wilson's interval."""
    if not hits:
        return 0.0
    reach = _Z * sqrt(hits * (size - hits) / size + _Z**2 / 4)
    return (hits + _Z**2 / 2 - reach) / (size + _Z**2)
