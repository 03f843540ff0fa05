"""All that the linker reads of one summary, apart from its name and its embedding."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice
from math import nan
from statistics import fmean
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from xlink.annotating.chaining.chains import Summary
from xlink.folding import words
from xlink.linking.employers import Post, post_of
from xlink.linking.vectors import Floats
from xlink.linking.views import Bag, views
from xlink.names.vocabulary import FIELD_OF_ROLE, KIN

_IN_YEAR = re.compile(r"\b(?:[Ii]n|[Oo]n)\s(?:\w+,?\s){0,2}?(1\d{3}|20[0-2]\d)\b")
_PLAIN_WORD = re.compile(r"(?<![\w@./])[^\W\d_]{3,}")
_RECORD_WORDS = KIN | {"born", "died", "and", "the"}
_LEAST_SAID = 2  # words in lower case
_SENTENCES = 8  # that are read
_QUOTABLE = 8  # the fewest words of a quotation; shorter sentences recur by chance


class Clues(NamedTuple):
    """The defaults stand for a summary that was not read."""

    views: Mapping[str, Bag] = MappingProxyType({})
    post: Post = Post({}, {})
    sentences: tuple[int | None, ...] = ()  # a hash of each, or None for a short one
    is_bare: bool = False  # whether a person is only listed, as in a roster or a family tree
    fields: frozenset[str] = frozenset()  # the lines of work in which a person is described
    years: tuple[float, float] = (nan, nan)  # the first and last in which a person's deeds are set


def clues(summary: Summary) -> Clues:
    text, chain = summary.document.text, summary.chain
    sentences = [text[start:end] for start, end in chain.sentences[:_SENTENCES]]
    years = [int(year) for own in sentences if chain.person for year in _IN_YEAR.findall(own)]
    described = words(" ".join(chain.descriptions)) if chain.person else []
    return Clues(
        views(summary),
        post_of(summary),
        tuple(hash(tuple(w)) if len(w) >= _QUOTABLE else None for w in map(words, sentences)),
        is_bare(summary),
        frozenset(FIELD_OF_ROLE[word] for word in described if word in FIELD_OF_ROLE),
        (min(years, default=nan), max(years, default=nan)),
    )


def is_bare(summary: Summary) -> bool:
    chain = summary.chain
    if not chain.person or chain.descriptions or chain.addresses:
        return False
    said = (
        word
        for start, end in chain.sentences[:_SENTENCES]
        for word in _PLAIN_WORD.findall(summary.document.text, start, end)
        # A script without capitals has only plain words.
        if word[0] == word[0].lower() and word not in _RECORD_WORDS
    )
    return len(list(islice(said, _LEAST_SAID))) < _LEAST_SAID


def novelty(read: Sequence[Clues]) -> Floats:
    """How much each summary counts: a sentence that ten of them repeat is a tenth in each."""
    counts = Counter(sentence for own in read for sentence in set(own.sentences))
    counts[None] = 1
    return np.array([fmean(1 / counts[s] for s in own.sentences or [None]) for own in read])
