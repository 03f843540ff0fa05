"""What a search server does with its index, done in process with sparse matrices."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

_EXACT_UP_TO = 1000  # summaries in a group
# In a larger group each summary meets at most _QUERY_TERMS * _POSTINGS others.
_QUERY_TERMS = 40
_POSTINGS = 100
_BLOCK = 500


@dataclass(frozen=True)
class MatrixEvidence:
    items: csr_array

    def count(self, candidates: NDArray[np.bool_]) -> NDArray[np.int64]:
        return np.asarray(candidates.astype(np.int32) @ self.items, dtype=np.int64)


Vectors = Mapping[str, Mapping[str, int]]


def nearest(vectors: Vectors, asked: Vectors, count: int) -> dict[str, list[str]]:
    """For each that is asked about, the nearest others by tf-idf cosine, the nearest first."""
    keys = [*sorted(asked), *sorted(vectors.keys() - asked.keys())]
    units = _unit_vectors([asked[key] if key in asked else vectors[key] for key in keys])
    indexed = [key for key in keys if key in vectors]
    queries, postings = units[: len(asked)], units[[key in vectors for key in keys]].T.tocsr()
    if len(keys) > _EXACT_UP_TO:
        shared = np.bincount(units.indices) > 1
        queries = _heaviest(queries[:, shared], _QUERY_TERMS)
        postings = _heaviest(postings[shared], _POSTINGS)
    found = {}
    for start in range(0, len(asked), _BLOCK):
        scores = queries[start : start + _BLOCK] @ postings
        for row, key in enumerate(keys[start : start + scores.shape[0]]):
            others = (indexed[n] for n in scores.indices[_best_of_row(scores, row, count + 1)])
            found[key] = [other for other in others if other != key][:count]
    return found


def _unit_vectors(vectors: list[Mapping[str, int]]) -> csr_array:
    numbers: dict[str, int] = {}
    terms = np.fromiter((numbers.setdefault(t, len(numbers)) for v in vectors for t in v), np.int32)
    counts = np.fromiter((count for vector in vectors for count in vector.values()), np.float64)
    rows = np.repeat(np.arange(len(vectors)), [len(vector) for vector in vectors])
    weights = counts * np.log1p(len(vectors) / np.bincount(terms))[terms]
    weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
    return csr_array((weights, (rows, terms)), shape=(len(vectors), len(numbers)))


def _best_of_row(matrix: csr_array, row: int, count: int) -> NDArray[np.intp]:
    """Where in `matrix.data` the row's largest values are; of equals, the earliest column wins."""
    places = np.arange(matrix.indptr[row], matrix.indptr[row + 1])
    if len(places) > count:
        values = matrix.data[places]
        places = places[values >= np.partition(values, -count)[-count]]
    return places[np.lexsort((matrix.indices[places], -matrix.data[places]))[:count]]


def _heaviest(matrix: csr_array, count: int) -> csr_array:
    """Keep the `count` largest values of each row."""
    for row in np.flatnonzero(np.diff(matrix.indptr) > count).tolist():
        best = _best_of_row(matrix, row, count)
        values = matrix.data[best]
        matrix.data[matrix.indptr[row] : matrix.indptr[row + 1]] = 0
        matrix.data[best] = values
    matrix.eliminate_zeros()
    return matrix
