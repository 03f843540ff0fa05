"""Candidates' evidence in a temporary index, counted by aggregations."""

from collections import deque
from concurrent.futures import Executor
from math import ceil

import numpy as np
from elasticsearch.dsl import Search
from numpy.typing import NDArray
from scipy.sparse import csr_array

from xlink.batching import batched
from xlink.errors import StoreError
from xlink.stores.schema import read_mapping
from xlink.stores.server.connection import lines
from xlink.stores.server.indices import Indices
from xlink.stores.server.rows import any_of
from xlink.stores.server.searching import execute

# Items fall into partitions by hash; the margin lets every partition fit whole in one answer.
_ITEMS_IN_A_PARTITION = 50_000
_MOST_BUCKETS = 65_000

Marks = NDArray[np.bool_]
Counts = NDArray[np.int64]


class IndexedEvidence:
    def __init__(self, indices: Indices, index: str, items: csr_array, beside: Executor) -> None:
        """The evidence is sent `beside` the caller's own work, until the first count."""
        self._connection = indices.connection
        self._index = index
        self._items = items
        self._earlier: deque[tuple[Marks, Counts]] = deque(maxlen=4)
        indices.create(
            index,
            read_mapping("_evidence"),
            refresh_interval=-1,
            auto_expand_replicas=False,
            number_of_replicas=0,
        )
        self._sending = [beside.submit(self._send, b) for b in batched(range(items.shape[0]), 5000)]
        self._sending.append(beside.submit(indices.refresh, index))

    def count(self, candidates: Marks) -> Counts:
        """Cycles differ little, so count only the difference from the most similar earlier set."""
        for sent in self._sending:
            sent.result()
        nothing = (np.zeros_like(candidates), np.zeros(self._items.shape[1], np.int64))
        known, counts = min(
            [nothing, *self._earlier], key=lambda pair: int((pair[0] != candidates).sum())
        )
        counts = counts + self._count(candidates & ~known) - self._count(known & ~candidates)
        self._earlier.append((candidates.copy(), counts.copy()))
        return np.asarray(counts)

    def _send(self, candidates: list[int]) -> None:
        self._connection.bulk(self._index, list(map(self._action, candidates)))

    def _action(self, candidate: int) -> bytes:
        start, end = self._items.indptr[candidate : candidate + 2]
        items = self._items.indices[start:end][self._items.data[start:end] != 0].tolist()
        return lines([{"index": {"_id": str(candidate)}}, {"candidate": candidate, "items": items}])

    def _count(self, candidates: Marks) -> Counts:
        marked = self._items[candidates]
        counts = np.zeros(marked.shape[1], np.int64)
        partitions = ceil(min(marked.nnz, marked.shape[1]) / _ITEMS_IN_A_PARTITION)
        chosen = Search().filter(any_of("candidate", np.flatnonzero(candidates).tolist()))
        for partition in range(partitions):
            search = chosen.extra(size=0, track_total_hits=False)
            search.aggs.bucket(
                "items",
                "terms",
                field="items",
                size=_MOST_BUCKETS,
                shard_size=_MOST_BUCKETS,
                include={"partition": partition, "num_partitions": partitions},
            )
            answer = execute(self._connection, self._index, search)
            buckets = answer["aggregations"]["items"]["buckets"] if answer else []
            counts[[bucket["key"] for bucket in buckets]] = [b["doc_count"] for b in buckets]
        if counts.sum() != marked.count_nonzero():
            raise StoreError(f"The server lost part of {self._index}. Run the command again.")
        return counts
