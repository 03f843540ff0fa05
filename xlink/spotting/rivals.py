"""The ordinary kinds of name, learned from the seeds of rivals.toml, whatever the concept is.

The kinds compete for every use, so none can spread over the others. Meaning, spelling and context
vote, and so does the reader of names where the concept uses it. A phrase's own uses never count
as evidence for it, so a mistake cannot confirm itself in the next round.
"""

import re
import tomllib
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import softmax

from xlink.spotting.aliases import Aliases
from xlink.spotting.candidates import Candidates
from xlink.spotting.meaning import Embed, discriminant
from xlink.spotting.seeds import Seed, parse_seeds
from xlink.spotting.text import Floats, Ints

ROUNDS = 4
SEED, READER = 6.0, 8.0  # in log-odds
# How far each view is believed. None is as sure as it makes out, since its items are correlated.
MEANING, SPELLING, LONG_FORM, SHORT_FORM = 0.06, 0.3, 0.8, 0.25
CONTEXT, COMPANY = 0.28, 0.18  # a phrase's contexts in this document, and in all of them
SMOOTHING = 1.0  # phrases of no kind that every item is taken to have
EXAMPLE = 10.0  # a listed phrase counts as so many of the corpus's own


class Kind(NamedTuple):
    sort: str  # such as "place"
    name: str  # such as "countries"
    seeds: list[Seed]


_LISTED = tomllib.loads(files(__package__).joinpath("rivals.toml").read_text("utf-8"))
SORTS = list(_LISTED)
KINDS = [
    Kind(sort, name, parse_seeds(re.split(r",\s+", lines.strip())))
    for sort, kinds in _LISTED.items()
    for name, lines in kinds.items()
]
IN_SORT = np.array([[kind.sort == sort for sort in SORTS] for kind in KINDS], dtype=np.float32)
_READERS_SORTS = [SORTS.index(sort) for sort in ("person", "organisation", "place")]


def sort_uses(
    candidates: Candidates,
    aliases: Aliases,
    context: csr_array,
    spelling: csr_array,
    meanings: Floats | None,
    embed: Embed | None,
) -> Floats:
    """For each use, the probability of each of `KINDS`."""
    phrase = candidates.use_phrase
    documents = np.bincount(phrase)
    mean = csr_array(((1 / documents[phrase]).astype(np.float32), (phrase, np.arange(len(phrase)))))
    by_spelling, by_context = _Votes(spelling, phrase), _Votes(context, phrase)
    by_meaning = _Meaning(meanings, embed) if embed and meanings is not None else None
    seeded = SEED * _matches(candidates) + _by_the_reader(candidates) @ IN_SORT.T
    kinds = softmax(seeded + (by_meaning.first[phrase] if by_meaning else 0), axis=1)
    for _ in range(ROUNDS):
        of_phrases = mean @ kinds
        sorts = of_phrases @ IN_SORT
        of_sorts = (
            SPELLING * by_spelling.odds(sorts) + COMPANY * (mean @ by_context.odds(sorts))[phrase]
        )
        odds = seeded + of_sorts @ IN_SORT.T + CONTEXT * by_context.odds(of_phrases)
        if by_meaning:
            odds += by_meaning.odds(of_phrases)[phrase]
        alone = np.log(softmax(odds, axis=1) @ IN_SORT + 1e-3) @ IN_SORT.T
        odds[aliases.short] += LONG_FORM * alone[aliases.long]
        np.add.at(odds, aliases.long, SHORT_FORM * alone[aliases.short])
        kinds = softmax(odds, axis=1)
    return np.asarray(kinds)


def _by_the_reader(candidates: Candidates) -> Floats:
    """Log-odds for each sort. Only a sure reader counts for much, and one that saw no name."""
    chances = candidates.read_as
    odds = np.repeat(~chances.any(axis=1, keepdims=True), len(SORTS), axis=1).astype(float)
    odds[:, _READERS_SORTS] = chances**3
    return np.asarray(READER * odds * chances.any())


def _matches(candidates: Candidates) -> Floats:
    found = np.zeros((len(candidates.leading), len(KINDS)), dtype=np.float32)
    for number, kind in enumerate(KINDS):
        for seed in kind.seeds:
            found[candidates.use[candidates.matching(seed)], number] = 1
    return found


class _Votes:
    """Naive Bayes over a view's items, where each item speaks as the *other* phrases have it."""

    def __init__(self, view: csr_array, phrase: Ints) -> None:
        uses, items = view.nonzero()
        keys = phrase[uses].astype(np.int64) * view.shape[1] + items
        pairs, pair, counts = np.unique(keys, return_inverse=True, return_counts=True)
        self._phrase, self._item = np.divmod(pairs, view.shape[1])
        self._share = np.sqrt(counts / np.bincount(phrase)[self._phrase])
        self._others = np.bincount(self._item, self._share)[self._item] - self._share
        damping = np.sqrt(np.diff(view.indptr) / 6).clip(1)
        self._pairs = csr_array((1 / damping[uses], (uses, pair)), (len(phrase), len(pairs)))

    def odds(self, classes: Floats) -> Floats:
        """For each use and class, given each phrase's probability of each class."""
        columns = []
        for of_class in classes.T:
            prior, own = of_class.mean() + 1e-6, self._share * of_class[self._phrase]
            others = (np.bincount(self._item, own)[self._item] - own).clip(0)
            lift = (others / prior + SMOOTHING) / (self._others + SMOOTHING)
            columns.append((self._pairs @ np.log(lift)).astype(np.float32))
        return np.column_stack(columns)


class _Meaning:
    """Nearness to the listed phrases of each kind, and to those that the corpus adds."""

    def __init__(self, meanings: Floats, embed: Embed) -> None:
        listed = [
            (" ".join(seed.words).lower(), number)
            for number, kind in enumerate(KINDS)
            for seed in kind.seeds
            if seed.form == "phrase"
        ]
        vectors = embed([phrase for phrase, _ in listed])
        self._listed = np.eye(len(KINDS), dtype=np.float32)[[number for _, number in listed]]
        self._meanings, self._all = meanings, np.vstack([vectors, meanings])
        weights, offsets = discriminant(vectors, self._listed, 0.8)
        self.first = 2 * MEANING * (meanings @ weights + offsets)

    def odds(self, kinds: Floats) -> Floats:
        shares = np.vstack([EXAMPLE * self._listed, kinds**2])
        weights, offsets = discriminant(self._all, shares, 0.3)
        return np.asarray(self.first / 3 + MEANING * (self._meanings @ weights + offsets))
