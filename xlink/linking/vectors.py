"""Summaries as sparse vectors, all views side by side, and the geometry of their clusters."""

import itertools
from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from xlink.linking.views import FULL, VIEWS, Bag

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
_Columns = dict[str, dict[str, int]]  # by view and term

_SEARCHED = [VIEWS.index(view) for view in ("near", "passage", "names")]
_EXACT_SEARCH = 400  # clusters; beyond this only each one's heaviest terms are looked up
_QUERY_TERMS, _POSTINGS = 40, 60


class Vectors:
    """One row for each summary or cluster. Each view's part of a row has unit length.

    A view with little in it is shorter. Else two texts whose only capital is "Mr" would be alike.
    """

    def __init__(
        self, matrix: csr_array, view_of_term: Ints, columns: _Columns, full: Floats | None = None
    ) -> None:
        self._columns = columns
        self._view_of_term = view_of_term
        self._views = view_of_term[matrix.indices]
        slots = row_numbers(matrix) * len(VIEWS) + self._views
        lengths = np.sqrt(np.bincount(slots, matrix.data**2, matrix.shape[0] * len(VIEWS)))
        self._fullness = (
            (lengths / FULL).clip(max=1).reshape(-1, len(VIEWS)) if full is None else full
        )
        matrix.data *= self._fullness.ravel()[slots] / lengths[slots]
        self._matrix = matrix

    @classmethod
    def of(cls, summaries: Iterable[Mapping[str, Bag]]) -> "Vectors":
        numbers = itertools.count()
        columns: _Columns = {view: defaultdict(numbers.__next__) for view in VIEWS}
        terms, weights, ends = array("q"), array("d"), [0]
        for bags in summaries:
            for view in VIEWS:
                bag = bags.get(view, {})
                terms.extend(map(columns[view].__getitem__, bag))
                weights.extend(bag.values())
            ends.append(len(terms))
        view_of_term = np.zeros(next(numbers) + 1, np.int64)  # the last column stays empty
        for number, view in enumerate(VIEWS):
            view_of_term[list(columns[view].values())] = number
        indices = np.asarray(terms, dtype=np.int64)
        shape = len(ends) - 1, len(view_of_term)
        matrix = csr_array((np.asarray(weights), indices, ends), shape=shape)
        return cls(matrix, view_of_term, columns)

    def holders(self, view: str, terms: Sequence[str]) -> csr_array:
        """Which rows have which of these terms."""
        return self._matrix[:, [*(self._columns[view].get(term, -1) for term in terms), -1]].sign()

    def are_filled(self) -> NDArray[np.bool_]:
        return np.asarray(np.diff(self._matrix.indptr) > 0)

    def centroids(self, clusters: Sequence[Sequence[int]], weights: Floats) -> "Vectors":
        adding = summing(clusters, len(weights), weights)
        fullest = per_cluster(np.maximum, self._fullness, clusters)
        return Vectors(adding @ self._matrix, self._view_of_term, self._columns, fullest)

    def cosines(self, ones: Ints, others: Ints) -> Floats:
        """For each pair of rows, the cosine in each view."""
        indptr, indices, data = self._matrix.indptr, self._matrix.indices, self._matrix.data
        lengths = np.diff(indptr)
        swap = lengths[ones] < lengths[others]
        long, short = np.where(swap, others, ones), np.where(swap, ones, others)
        found = np.zeros((len(ones), len(VIEWS)))
        dense = np.zeros(self._matrix.shape[1])
        order = np.argsort(long, kind="stable")
        # A long row is spread out once, so that a pair costs only as much as its short row.
        for pairs in (
            np.split(order, np.flatnonzero(np.diff(long[order])) + 1) if len(order) else ()
        ):
            row = slice(indptr[long[pairs[0]]], indptr[long[pairs[0]] + 1])
            dense[indices[row]] = data[row]
            counts = lengths[short[pairs]]
            starts = indptr[short[pairs]] - (np.cumsum(counts) - counts)
            places = np.repeat(starts, counts) + np.arange(counts.sum())
            slots = np.repeat(np.arange(len(pairs)) * len(VIEWS), counts) + self._views[places]
            sums = np.bincount(
                slots, data[places] * dense[indices[places]], len(pairs) * len(VIEWS)
            )
            found[pairs] = sums.reshape(len(pairs), -1)
            dense[indices[row]] = 0
        return found

    def neighbours(self, count: int) -> tuple[Ints, Ints]:
        """Pairs of each row and its most similar others, without comparing all pairs of many."""
        size = self._matrix.shape[0]
        if size <= count + 1:
            ones, others = np.triu_indices(size, 1)
            return ones, others
        queries = _keep(self._matrix, np.isin(self._views, _SEARCHED))
        index = queries.T.tocsr()
        if size > _EXACT_SEARCH:
            shared = np.diff(index.indptr)[queries.indices] > 1
            queries = heaviest(_keep(queries, shared), _QUERY_TERMS)
            index = heaviest(index, _POSTINGS)
        firsts, seconds = [], []
        for start in range(0, size, 1000):
            best = heaviest(queries[start : start + 1000] @ index, count + 1)
            firsts.append(row_numbers(best) + start)
            seconds.append(best.indices)
        return np.concatenate(firsts), np.concatenate(seconds)


class Cosines:
    """Remembers the last round's cosines, which hold for clusters that have not grown since."""

    def __init__(self, members: int) -> None:
        self._sizes = np.zeros(members, np.int64)  # of the cluster that each member headed
        self._keys, self._values = np.array([-1]), np.zeros((1, len(VIEWS)))

    def of(self, clusters: list[list[int]], centroids: Vectors, ones: Ints, others: Ints) -> Floats:
        heads, sizes = np.array([(cluster[0], len(cluster)) for cluster in clusters]).T
        ends, same = np.sort([heads[ones], heads[others]], axis=0), self._sizes[heads] == sizes
        keys = ends[0] * len(self._sizes) + ends[1]
        places = np.searchsorted(self._keys, keys, "right") - 1
        new = ~(same[ones] & same[others] & (self._keys[places] == keys))
        found: Floats = self._values[places]
        found[new] = centroids.cosines(ones[new], others[new])
        order = np.argsort(keys)
        self._keys = np.concatenate([self._keys[:1], keys[order]])
        self._values = np.concatenate([self._values[:1], found[order]])
        self._sizes[heads] = sizes
        return found


def summing(
    clusters: Sequence[Sequence[int]], size: int, weights: Floats | None = None
) -> csr_array:
    """The matrix that adds up the rows of each cluster's members."""
    members = np.concatenate(clusters)
    ends = np.cumsum([0, *map(len, clusters)])
    values = np.ones(len(members)) if weights is None else weights[members]
    return csr_array((values, members, ends), shape=(len(clusters), size))


def incidence(bags: Sequence[Bag], columns: dict[str, int] | None = None) -> csr_array:
    """A row for each bag."""
    columns = columns or numbered(bags)
    weights = np.array([weight for bag in bags for weight in bag.values()], dtype=float)
    places = np.array([columns[term] for bag in bags for term in bag], dtype=np.int64)
    ends = np.cumsum([0, *map(len, bags)])
    return csr_array((weights, places, ends), shape=(len(bags), len(columns) + 1))


def numbered(bags: Sequence[Bag]) -> dict[str, int]:
    return {term: column for column, term in enumerate(sorted({t for bag in bags for t in bag}))}


def per_cluster(reduce: np.ufunc, values: Floats, clusters: Sequence[Sequence[int]]) -> Floats:
    starts = np.cumsum([0, *map(len, clusters[:-1])])
    return np.asarray(reduce.reduceat(values[np.concatenate(clusters)], starts))


def row_numbers(matrix: csr_array) -> Ints:
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def _keep(matrix: csr_array, kept: NDArray[np.bool_]) -> csr_array:
    ends = np.concatenate([[0], np.cumsum(kept)])[matrix.indptr]
    return csr_array((matrix.data[kept], matrix.indices[kept], ends), shape=matrix.shape)


def heaviest(matrix: csr_array, count: int) -> csr_array:
    kept = np.ones(matrix.nnz, dtype=bool)
    for row in np.flatnonzero(np.diff(matrix.indptr) > count):
        start, end = matrix.indptr[row : row + 2]
        kept[start + np.argpartition(-matrix.data[start:end], count)[count:]] = False
    return _keep(matrix, kept)
