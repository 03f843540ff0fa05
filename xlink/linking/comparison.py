"""Comparing clusters of summaries: which pairs are worth a look, and their log-odds."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from xlink.extract.chains import Summary
from xlink.linking.employers import Employers
from xlink.linking.model import FEATURES, KINDS, Model
from xlink.linking.naming import NAME_FEATURES, Forms, cohort, form_of, name_features
from xlink.linking.outcome import Weighing
from xlink.linking.vectors import Floats, Ints, Vectors
from xlink.linking.views import VIEWS, Bag, fields, gist
from xlink.names.vocabulary import FIELDS

Embed = Callable[[Sequence[str]], NDArray[np.float32]]

_NEIGHBOURS = 12
_SPOKESMEN = 6  # members whose embeddings stand for a cluster
_DOUBT = (-3.5, 3.0)  # log-odds between which the words leave doubt, and meaning is consulted
_LONELY = 0.12  # a summary with no cosine above this has no obvious partner
# Two large clusters need more to join than small ones; less so for a firm, whose news varies.
_THING_GROWTH = 0.5
_FIRM = 4  # documents; more that agree on a line of work add nothing
_PASSAGE = VIEWS.index("passage")
_MEANING = FEATURES.index("meaning")
_KIND_SUMS = np.array([[feature in kind for kind in KINDS.values()] for feature in FEATURES], float)


@dataclass
class Pairs:
    """Pairs of clusters, by their places in `clusters`, with the smaller one first."""

    clusters: list[list[int]]
    ones: Ints
    others: Ints
    closest: Ints  # the closest members, two a row
    features: Floats
    parts: Floats  # features times weights
    consulted: bool = False

    @property
    def are_variants(self) -> NDArray[np.bool_]:
        return self.features[:, FEATURES.index("variant")] > 0

    @property
    def odds(self) -> Floats:
        return np.asarray(self.parts.sum(axis=1).round(9))

    def weighing(self, pair: int) -> Weighing:
        parts = self.parts[pair]
        evidence = zip(KINDS, (parts @ _KIND_SUMS).round(2).tolist(), strict=True)
        one, other = self.closest[pair].tolist()
        sizes = len(self.clusters[self.ones[pair]]), len(self.clusters[self.others[pair]])
        probability = float(1 / (1 + np.exp(-parts.sum())))
        return Weighing(one, other, probability, {k: v for k, v in evidence if v}, sizes)


class Comparison:
    def __init__(
        self,
        summaries: Sequence[Summary],
        bags: Iterable[dict[str, Bag]],
        model: Model,
        embed: Embed | None,
    ) -> None:
        self._summaries = summaries
        self._embed = embed
        self._meanings: dict[int, NDArray[np.float32]] = {}
        self._lexical = np.array([model.lexical.get(name, 0.0) for name in FEATURES])
        self._full = np.array([model.full.get(name, 0.0) for name in FEATURES])
        self._employers = Employers(summaries)
        self._vectors = Vectors.of(map(self._employers.note, bags))
        self._fields = np.array(
            [[f.get(name, 0) for name in FIELDS] for f in map(fields, summaries)]
        )
        self._lengths = np.array([len(s.document.text) for s in summaries]).clip(50, 3000)
        # Each summary's nearest others: they stand for clusters, and show how crowded a name is.
        self._edges = _distinct(*self._vectors.neighbours(_NEIGHBOURS))
        self._closeness = self._vectors.cosines(*self._edges.T)[:, _PASSAGE]
        forms = [form_of(summary.chain) for summary in summaries]
        self._cohorts = np.unique([cohort(form) for form in forms], return_inverse=True)[1]
        self._cohort_sizes = np.bincount(self._cohorts)
        lonely = self._vectors.are_filled().astype(float)
        lonely[self._edges[self._closeness >= _LONELY]] = 0
        self._loners = (np.bincount(self._cohorts, lonely) + 1.5) / (self._cohort_sizes + 5)

    def candidates(
        self, clusters: list[list[int]], forms: list[Forms], allowed: Callable[[int, int], bool]
    ) -> Pairs:
        """Each cluster with its nearest others, and with the largest ones of its name."""
        centroids = self._vectors.centroids(clusters)
        sizes = np.array([len(cluster) for cluster in clusters])
        cohorts = self._cohorts[[cluster[0] for cluster in clusters]]
        by_size = np.argsort(-sizes, kind="stable")
        known, firsts = np.unique(cohorts[by_size], return_index=True)
        hubs = [by_size[firsts][np.searchsorted(known, cohorts)], np.full(len(sizes), by_size[0])]
        ones, others = centroids.neighbours(_NEIGHBOURS)
        everyone = np.arange(len(clusters))
        pairs = _distinct(
            np.concatenate([ones, everyone, everyone]), np.concatenate([others, *hubs])
        )
        kept = [allowed(clusters[one][0], clusters[other][0]) for one, other in pairs.tolist()]
        return self._weigh(clusters, forms, centroids, pairs[np.array(kept, dtype=bool)])

    def compare(self, clusters: list[list[int]], forms: list[Forms]) -> Pairs:
        """Two given clusters."""
        return self._weigh(clusters, forms, self._vectors.centroids(clusters), np.array([[0, 1]]))

    def consult_meaning(self, pairs: Pairs, doubt: tuple[float, float] = _DOUBT) -> None:
        """Weigh again, with the embedding, the pairs that the words leave in doubt."""
        if pairs.consulted:
            return
        pairs.consulted = True
        doubtful = np.flatnonzero((pairs.odds > doubt[0]) & (pairs.odds < doubt[1]))
        if not self._embed or not len(doubtful):
            return
        sides = np.stack([pairs.ones[doubtful], pairs.others[doubtful]], axis=1)
        spokesmen = {c: pairs.clusters[c][:_SPOKESMEN] for c in np.unique(sides).tolist()}
        if new := sorted({m for some in spokesmen.values() for m in some} - self._meanings.keys()):
            vectors = self._embed([gist(self._summaries[member]) for member in new])
            self._meanings.update(zip(new, vectors, strict=True))
        sums = {
            c: np.sum([self._meanings[m] for m in some], axis=0) for c, some in spokesmen.items()
        }
        units = {c: vector / np.linalg.norm(vector) for c, vector in sums.items()}
        pairs.features[doubtful, _MEANING] = [units[a] @ units[b] for a, b in sides.tolist()]
        pairs.parts[doubtful] = pairs.features[doubtful] * self._full

    def _weigh(
        self, clusters: list[list[int]], forms: list[Forms], centroids: Vectors, pairs: Ints
    ) -> Pairs:
        sizes = np.array([len(cluster) for cluster in clusters])
        swap = sizes[pairs[:, 0]] >= sizes[pairs[:, 1]]
        ones, others = np.where(swap[:, None], pairs[:, ::-1], pairs).T
        closest = self._closest(clusters, ones, others)
        names = [name_features(forms[a], forms[b]) for a, b in pairs.tolist()]
        heads = self._cohorts[[cluster[0] for cluster in clusters]]
        crowded = self._cohort_sizes[heads[ones]] > self._cohort_sizes[heads[others]]
        named = np.array(
            [any(not isinstance(f.name, str) and f.name.fullness[0] for f in own) for own in forms]
        )
        use_one = np.where(named[ones] == named[others], crowded, named[ones])
        cohorts = np.where(use_one, heads[ones], heads[others])
        things = np.array([not self._summaries[cluster[0]].chain.person for cluster in clusters])
        lengths = np.array([self._lengths[cluster[:_SPOKESMEN]].mean() for cluster in clusters])
        length = np.minimum(lengths[ones], lengths[others]) / 1000
        # That a short text lacks an employer's name says little.
        employers = np.minimum(length, 1) * self._employers.compare(clusters, ones, others)
        features = np.column_stack(
            [
                np.sqrt(centroids.cosines(ones, others)),
                *self._compare_fields(clusters, ones, others),
                *employers,
                np.array(names).reshape(len(pairs), len(NAME_FEATURES)),
                np.ones(len(pairs)),
                self._loners[cohorts],
                np.log(sizes[ones]) * np.where(things[ones], _THING_GROWTH, 1),
                np.minimum(sizes[others] / (self._cohort_sizes[cohorts] + 5), 1),
                np.log(length),
                np.zeros(len(pairs)),  # meaning, until it is consulted
            ]
        )
        return Pairs(clusters, ones, others, closest, features, features * self._lexical)

    def _compare_fields(
        self, clusters: list[list[int]], ones: Ints, others: Ints
    ) -> tuple[Floats, Floats]:
        """How firmly two clusters are placed in the same line of work, and in different ones."""
        sums = np.array([self._fields[cluster].sum(axis=0) for cluster in clusters])
        lengths = np.linalg.norm(sums, axis=1)
        units = sums / lengths.clip(1e-9)[:, None]
        alike = (units[ones] * units[others]).sum(axis=1)
        firmness = np.sqrt(np.minimum(lengths[ones], lengths[others]).clip(0, _FIRM))
        return firmness * alike, firmness * (1 - alike) ** 2

    def _closest(self, clusters: list[list[int]], ones: Ints, others: Ints) -> Ints:
        """For each pair of clusters, its most similar members that are known neighbours."""
        size = len(clusters) + 1
        labels = np.full(len(self._summaries), len(clusters))
        labels[np.concatenate(clusters)] = np.repeat(range(len(clusters)), list(map(len, clusters)))
        heads = np.array([cluster[0] for cluster in clusters])
        # The clusters' first members stand in, at a closeness of -1, where no neighbours are known.
        edges = np.concatenate(
            [self._edges, self._edges[:, ::-1], np.stack([heads[ones], heads[others]], axis=1)]
        )
        closeness = np.concatenate([self._closeness, self._closeness, np.full(len(ones), -1)])
        keys = labels[edges[:, 0]] * size + labels[edges[:, 1]]
        order = np.lexsort((-closeness, keys))
        return np.asarray(edges[order[np.searchsorted(keys[order], ones * size + others)]])


def _distinct(ones: Ints, others: Ints) -> Ints:
    size = int(max(ones.max(initial=0), others.max(initial=0))) + 1
    low, high = np.minimum(ones, others).astype(np.int64), np.maximum(ones, others)
    return np.stack(np.divmod(np.unique((low * size + high)[low != high]), size), axis=1)
