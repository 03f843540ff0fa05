"""Whom people are said to work for, which may be all that tells two quoted analysts apart."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from xlink.annotating.chaining.chains import Summary
from xlink.annotating.text.sentences import squeeze
from xlink.folding import words
from xlink.linking.vectors import (
    Floats,
    Ints,
    Vectors,
    heaviest,
    incidence,
    numbered,
    per_cluster,
    row_numbers,
    summing,
)
from xlink.linking.views import Bag
from xlink.names.terms import weighed_stem
from xlink.names.vocabulary import CALENDAR, LEGAL_FORMS, RANKS, ROLES, TITLES

EMPLOYER_FEATURES = ("other_employer", "unshared_employer", "rival_employer")

_CAPITALISED = re.compile(r"(?<![\w'’])[A-ZÀ-Þ][\w&'’.-]*")
_WORKS_AT = re.compile(rf",? (?:of|at|with|from) (?:the )?((?:{_CAPITALISED.pattern} ?){{1,5}})")
_NO_EMPLOYER = RANKS | LEGAL_FORMS | TITLES | CALENDAR
_MOST_MENTIONS = 3
_MOST_WORDS = 12  # of a cluster
_DISTINCT = 4  # the weight from which words are taken to name one employer
_MISSING = 0.4  # not 1, since two firms may share a word such as Securities, or a town
_NAMED = 0.8
_USUAL = 0.25  # of a cluster's documents; a job that fewer give may be a misreading, or a sideline


class Post(NamedTuple):
    employer: Bag  # the names in a person's descriptions, and after an "of" that follows their own
    jobs: Bag  # the roles that they are said to hold now


def post_of(summary: Summary) -> Post:
    text, chain = summary.document.text, summary.chain
    if not chain.person:
        return Post({}, {})
    mentions = chain.mentions[:_MOST_MENTIONS]
    following = (_WORKS_AT.match(squeeze("x" + text[end : end + 100])[1:]) for _, end in mentions)
    said = " ".join([*chain.descriptions, *(match[1] for match in following if match)])
    named = set(words(" ".join(_CAPITALISED.findall(said)))) - _NO_EMPLOYER - set(words(chain.name))
    employer = {term: weight**2 for term, weight in map(weighed_stem, sorted(named)) if weight}
    held = [found for found in map(words, chain.descriptions) if employer and "former" not in found]
    return Post(employer, {word: 1.0 for found in held for word in found if word in ROLES})


class Employers:
    def __init__(self, posts: Sequence[Post], texts: Vectors, years: Floats) -> None:
        """`years` are those of the documents' dates, or NaN."""
        terms = numbered([post.employer for post in posts])
        self._claimed = incidence([post.employer for post in posts], terms)
        self._held = texts.holders("document", list(terms))
        self._jobs = incidence([post.jobs for post in posts])
        self._years = years

    def compare(
        self, clusters: list[list[int]], ones: Ints, others: Ints
    ) -> tuple[Floats, Floats, Floats]:
        """How far each side's employer is missing from the other's text: where both have one, and
        where only one has. And whether they hold one job for two employers at once."""
        claimed, held = self._claimed, self._held
        members = summing(clusters, claimed.shape[0])
        sizes = np.array([len(cluster) for cluster in clusters])
        claims, holders = heaviest(members @ claimed, _MOST_WORDS), members @ held
        holders.sort_indices()
        totals = claims.sum(axis=1)

        def found(claiming: Ints, holding: Ints) -> Floats:
            asked = claims[claiming]
            pairs = row_numbers(asked)
            if not len(pairs):
                return np.zeros(len(claiming))
            shares = np.sqrt(holders[holding[pairs], asked.indices] / sizes[holding[pairs]])
            sums = np.bincount(pairs, asked.data * shares, len(claiming))
            return np.asarray(sums / totals[claiming].clip(1e-9))

        missing = (1 - np.maximum(found(ones, others), found(others, ones))) ** 2
        known = np.minimum(totals / _DISTINCT, 1)
        both = np.minimum(known[ones], known[others])
        one = np.maximum(known[ones], known[others]) - both
        jobs = members @ self._jobs
        jobs.data *= jobs.data >= _USUAL * sizes[row_numbers(jobs)]
        same_job = (jobs[ones] * jobs[others]).sum(axis=1) > 0
        first, last = (per_cluster(end, self._years, clusters) for end in (np.fmin, np.fmax))
        years_apart = np.maximum(first[ones] - last[others], first[others] - last[ones]) > 1
        rivals = same_job & ~years_apart & (missing > _MISSING) & (both > _NAMED)
        return missing * both, missing * one, rivals.astype(float)
