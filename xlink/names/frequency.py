"""How common words are in general English: the fixed background to every weight."""

from functools import cache
from math import log10


@cache
def _frequencies() -> dict[str, float]:
    from wordfreq import get_frequency_dict

    return get_frequency_dict("en", "large")


def zipf(word: str) -> float:
    """The base-10 log of occurrences in a billion words: "the" is 7.7, an unknown word 1."""
    if word.isdigit():  # wordfreq does not tell numbers apart
        return 4.5 if len(word) == 4 and word[:2] in ("19", "20") else max(2, 6.5 - len(word))
    return log10(_frequencies().get(word, 1e-8)) + 9
