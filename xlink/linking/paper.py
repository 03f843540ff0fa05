"""Bagga and Baldwin's method: tf-idf cosines of summaries, a threshold, and transitive union."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import log, sqrt

from xlink.linking.outcome import Outcome, Weighing
from xlink.linking.partition import UnionFind

NEIGHBOURS = 50
_TERMS_SHOWN = 8


class PaperLinker:
    def __init__(
        self, counts: Sequence[Mapping[str, int]], pairs: Iterable[tuple[int, int]]
    ) -> None:
        """`counts` has each summary's terms; the cosines of `pairs` are computed exactly."""
        self._vectors = _unit_vectors(counts)
        ordered = {(min(pair), max(pair)) for pair in pairs}
        self._scored = sorted((-sum(self._products(*pair).values()), *pair) for pair in ordered)

    def link(self, threshold: float) -> Outcome:
        entities: UnionFind[int] = UnionFind()
        links = []
        for negated, one, other in self._scored:
            if -negated > threshold and entities.find(one) != entities.find(other):
                entities.union(one, other)
                links.append(self._weighing(one, other))
        return Outcome(entities.groups(range(len(self._vectors))), links)

    def compare(self, entities: list[list[int]]) -> Weighing:
        """The first two."""
        one, other, *_ = entities
        ones, others = set(one), set(other)
        across = ((a, b) for _, a, b in self._scored if {a, b} & ones and {a, b} & others)
        return self._weighing(*next(across, (one[0], other[0])))

    def _products(self, one: int, other: int) -> dict[str, float]:
        a, b = self._vectors[one], self._vectors[other]
        return {term: a[term] * b[term] for term in sorted(a.keys() & b.keys())}

    def _weighing(self, one: int, other: int) -> Weighing:
        products = self._products(one, other)
        cosine = sum(products.values())
        shown = dict(Counter(products).most_common(_TERMS_SHOWN))
        evidence = {**shown, "other terms": cosine - sum(shown.values())}
        return Weighing(
            one, other, cosine, {k: round(v, 3) for k, v in evidence.items() if v > 5e-4}
        )


def _unit_vectors(counts: Sequence[Mapping[str, int]]) -> list[dict[str, float]]:
    """tf * log(N / df), where the collection is the summaries of the name."""
    df = Counter(term for vector in counts for term in vector)
    vectors = []
    for vector in counts:
        weights = {term: tf * log(len(counts) / df[term]) for term, tf in sorted(vector.items())}
        length = sqrt(sum(weight**2 for weight in weights.values()))
        vectors.append({term: weight / length for term, weight in weights.items() if weight})
    return vectors
