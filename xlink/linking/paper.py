"""Bagga and Baldwin's method: tf-idf cosines of summaries, a threshold, and transitive union."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import log, sqrt

from xlink.extract.chains import Summary
from xlink.linking.outcome import Outcome, Weighing
from xlink.linking.partition import Constraints, Partition
from xlink.names.terms import terms
from xlink.stores.protocol import Store

_NEIGHBOURS = 50
_TERMS_SHOWN = 8


class PaperLinker:
    """The store holds the term vectors and proposes neighbours; their cosines are then exact."""

    def __init__(
        self,
        summaries: Sequence[Summary],
        collection: Sequence[int],
        constraints: Constraints,
        store: Store,
        group: str,
    ) -> None:
        """`collection` is the places of the summaries that bear the name being resolved."""
        self._size = len(summaries)
        self._constraints = constraints
        keys = [f"{group} {place}" for place in collection]
        rows = (
            {"key": key, "group": group, "document": s.document.id, "terms": terms(s.text)}
            for key, s in zip(keys, (summaries[place] for place in collection), strict=True)
        )
        stale = {row["key"] for row in store.scan("summaries", {"group": group}, [])} - set(keys)
        store.delete("summaries", stale)
        store.put("summaries", rows)
        counts = store.term_vectors(group)
        vectors = _unit_vectors([counts.get(key, {}) for key in keys])
        self._vectors = dict(zip(collection, vectors, strict=True))
        place_of = dict(zip(keys, collection, strict=True))
        pairs = {
            (min(place_of[key], place_of[other]), max(place_of[key], place_of[other]))
            for key, others in store.neighbours(group, _NEIGHBOURS).items()
            for other in others
        }
        self._scored = sorted((-sum(self._products(*pair).values()), *pair) for pair in pairs)

    def link(self, threshold: float, previous: Sequence[str | None] = ()) -> Outcome:
        """Summaries outside the collection stay in their `previous` entities."""
        partition = Partition([0] * self._size, lambda *_: False, self._constraints)
        heads: dict[str, int] = {}
        for place, entity in enumerate(previous):
            if entity and place not in self._vectors:
                head = heads.setdefault(entity, place)
                if partition.may_join(head, place):
                    partition.join(head, place)
        links = []
        for negated, one, other in self._scored:
            if -negated <= threshold:
                break
            if not partition.is_one_cluster(one, other) and partition.may_join(one, other):
                partition.join(one, other)
                links.append(self._weighing(one, other))
        return Outcome(partition.entities(), links)

    def compare(self, one: list[int], other: list[int]) -> Weighing:
        ones, others = set(one), set(other)
        across = ((a, b) for _, a, b in self._scored if {a, b} & ones and {a, b} & others)
        return self._weighing(*next(across, (one[0], other[0])))

    def _products(self, one: int, other: int) -> dict[str, float]:
        a, b = self._vectors.get(one, {}), self._vectors.get(other, {})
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
