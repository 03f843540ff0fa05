"""Comparing clusters of summaries: which pairs are worth a look, and their log-odds."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from xlink.annotating.chains import Summary
from xlink.linking.circles import Circles
from xlink.linking.circumstances import circumstances, fields, is_bare, novelty
from xlink.linking.employers import EMPLOYER_FEATURES, Employers
from xlink.linking.meaning import Embed, Meanings
from xlink.linking.model import CEILINGS, FEATURES, GIVEN, KINDS, Model
from xlink.linking.naming import NAME_FEATURES, Forms, cohort, form_of, name_features
from xlink.linking.outcome import Weighing
from xlink.linking.vectors import Cosines, Floats, Ints, Vectors, per_cluster
from xlink.linking.views import VIEWS, Bag
from xlink.names.vocabulary import FIELDS

__all__ = ["Comparison", "Embed", "Pairs"]

_NEIGHBOURS = 12
_SPOKESMEN = 16  # members whose embeddings represent a cluster
_MOST_EMBEDDED = 3000  # summaries; for more, the embedding would take minutes
_DOUBT = (-3.5, 3.0)  # log-odds between which the words leave doubt, and meaning is consulted
_LONELY = 0.12  # a summary with no cosine above this has no obvious partner
# Large clusters need more evidence to join. Things need less extra, since a firm's news varies.
_THING_GROWTH = 0.5
_LARGE = 12  # members; beyond that a cluster's centroid hardly changes
_FIRM = 4  # documents that settle a line of work; more add nothing
_OTHER_WORK = 1.2  # `other_field` is so high only if several documents on each side agree
_ONE_CIRCLE = 4.0  # log-odds for a rare full name in the mail of one organisation
_COMMON_NAME = (1.0, 2.5)  # the bonus fades to nothing over this range of a name's commonness
# The more summaries a name has, the likelier it is that two strangers look alike.
# Beyond _CROWD summaries, a link loses _CROWDING log-odds for each factor of e.
_CROWD, _CROWDING = 400, 0.7
_FEW_BEARERS = (0.0, 2.0)  # that penalty sets in over this range of a name's commonness
_LONGEST_ERA = 1.5  # centuries
_IDENTIFYING = ("contacts", "life_dates", "middle_names", "circle")
# A name that is only listed must share one of these with the other side to be linked.
_PARTICULARS = ("phrases", *_IDENTIFYING)
# Shared names or URLs will also do, if the root of their cosine is above this.
_FEW_NAMES = 0.3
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
        return self.features[:, FEATURES.index("variant")] < 0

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
        is_affordable = len(summaries) <= _MOST_EMBEDDED
        self._meanings = Meanings(summaries, embed) if embed and is_affordable else None
        self._lexical, self._full = _weights(model.lexical), _weights(model.full)
        self._novelty = novelty(summaries)
        self._bare = np.array([is_bare(summary) for summary in summaries], dtype=float)
        found = np.array([*map(circumstances, summaries)]).T
        self._relatives, self._figures, self._years, self._first, self._last = found
        self._circles = Circles(summaries)
        self._employers = Employers(summaries)
        self._vectors = Vectors.of(map(self._employers.note, bags))
        self._fields = np.array(
            [[f.get(name, 0) for name in FIELDS] for f in map(fields, summaries)]
        )
        self._lengths = np.array([len(s.document.text) for s in summaries]).clip(50, 3000)
        # Each summary's nearest others: they stand for clusters, and show how crowded a name is.
        self._edges = _distinct(*self._vectors.neighbours(_NEIGHBOURS))
        self._cosines = Cosines(len(summaries))
        singles = [[member] for member in range(len(summaries))]
        self._closeness = self._cosines.of(singles, self._vectors, *self._edges.T)[:, _PASSAGE]
        both_ways = np.concatenate([self._edges, self._edges[:, ::-1]])
        self._by_closeness = both_ways[np.argsort(-np.tile(self._closeness, 2), kind="stable")]
        forms = [form_of(summary.chain) for summary in summaries]
        self._cohorts = np.unique([cohort(form) for form in forms], return_inverse=True)[1]
        self._cohort_sizes = np.bincount(self._cohorts, self._novelty)
        lonely = self._vectors.are_filled() * self._novelty
        lonely[self._edges[self._closeness >= _LONELY]] = 0
        self._loners = (np.bincount(self._cohorts, lonely) + 1.5) / (self._cohort_sizes + 5)

    def candidates(
        self,
        clusters: list[list[int]],
        forms: list[Forms],
        allowed: Callable[[int, int], bool],
        standing: Callable[[int], Hashable],
    ) -> Pairs:
        """Pair each cluster with its nearest others, and with the largest ones of its name.

        `allowed` gets two clusters' first members. Its answer is reused for all pairs with the same
        `standing`s.
        """
        centroids = self._vectors.centroids(clusters, self._novelty)
        sizes = np.array([len(cluster) for cluster in clusters])
        cohorts = self._cohorts[[cluster[0] for cluster in clusters]]
        by_size = np.argsort(-sizes, kind="stable")
        known, firsts = np.unique(cohorts[by_size], return_index=True)
        hubs = [by_size[firsts][np.searchsorted(known, cohorts)], np.full(len(sizes), by_size[0])]
        are_single = len(clusters) == len(self._summaries)
        ones, others = self._edges.T if are_single else centroids.neighbours(_NEIGHBOURS)
        everyone = np.arange(len(clusters))
        pairs = _distinct(
            np.concatenate([ones, everyone, everyone]), np.concatenate([others, *hubs])
        )
        samples, kinds = _sampled(pairs, [standing(cluster[0]) for cluster in clusters])
        kept = np.array([allowed(clusters[a][0], clusters[b][0]) for a, b in samples], bool)
        cosines = partial(self._cosines.of, clusters, centroids)
        return self._weigh(clusters, forms, cosines, pairs[kept[kinds]])

    def compare(self, clusters: list[list[int]], forms: list[Forms]) -> Pairs:
        """Two given clusters."""
        centroids = self._vectors.centroids(clusters, self._novelty)
        return self._weigh(clusters, forms, centroids.cosines, np.array([[0, 1]]))

    def consult_meaning(self, pairs: Pairs, doubt: tuple[float, float] = _DOUBT) -> None:
        """Weigh again, with the embedding, the pairs that the words leave in doubt."""
        if pairs.consulted or not self._meanings:
            return
        pairs.consulted = True
        odds = pairs.odds
        doubtful = np.flatnonzero((odds > doubt[0]) & (odds < doubt[1]))
        if not len(doubtful):
            return
        sides = np.column_stack([pairs.ones, pairs.others])[doubtful]
        spokesmen = [cluster[:_SPOKESMEN] for cluster in pairs.clusters]
        pairs.features[doubtful, _MEANING] = self._meanings.cosines(spokesmen, sides)
        pairs.parts[doubtful] = _parts(pairs.features[doubtful], self._full)

    def _weigh(
        self,
        clusters: list[list[int]],
        forms: list[Forms],
        cosines: Callable[[Ints, Ints], Floats],
        pairs: Ints,
    ) -> Pairs:
        counts = np.array([len(cluster) for cluster in clusters])
        swap = counts[pairs[:, 0]] >= counts[pairs[:, 1]]
        ones, others = np.where(swap[:, None], pairs[:, ::-1], pairs).T
        samples, kinds = _sampled(pairs, forms)
        names = [name_features(forms[a], forms[b]) for a, b in samples]
        found = dict(zip(VIEWS, np.sqrt(cosines(ones, others)).T, strict=True))
        found |= zip(
            NAME_FEATURES, np.reshape(names, (-1, len(NAME_FEATURES)))[kinds].T, strict=True
        )
        found |= zip(
            EMPLOYER_FEATURES, self._employers.compare(clusters, ones, others), strict=True
        )
        found |= self._compare_fields(clusters, ones, others)
        found |= self._compare_sizes(clusters, forms, ones, others)
        found |= self._compare_circumstances(clusters, ones, others)
        found["common_among_relatives"] = found["commonness"] * found["relatives"]
        for feature in "other_employer", "unshared_employer":
            # A short text lacks most names, so a missing employer says less there.
            found[feature] *= np.exp(found["length"].clip(max=0))
        is_full_name = found["commonness"].astype(bool) & (found["prior"] >= 0)
        found["circle"] *= is_full_name * np.interp(found["commonness"], _COMMON_NAME, (1, 0))
        found["crowd"] *= np.interp(found["commonness"], _FEW_BEARERS, (0, 1))
        found["bare"] *= sum(found[feature] for feature in _PARTICULARS) == 0
        shares_little = np.maximum(found["names"], found["url"]) < _FEW_NAMES
        found["nothing_said"] = found["bare"] * shares_little
        is_identified = sum(found[feature] for feature in _IDENTIFYING) > 0
        found["other_work"] = (found["other_field"] >= _OTHER_WORK) * ~is_identified * 1.0
        found |= {"base": np.ones(len(pairs)), "meaning": np.zeros(len(pairs))}
        features = np.column_stack([found[feature] for feature in FEATURES])
        closest = self._closest(clusters, ones, others)
        return Pairs(clusters, ones, others, closest, features, _parts(features, self._lexical))

    def _compare_sizes(
        self, clusters: list[list[int]], forms: list[Forms], ones: Ints, others: Ints
    ) -> dict[str, Floats]:
        """How much text there is, and how the clusters stand among all of their name."""
        sizes = per_cluster(np.add, self._novelty, clusters).clip(1)
        firsts = [cluster[0] for cluster in clusters]
        heads = self._cohorts[firsts]
        crowded = self._cohort_sizes[heads[ones]] > self._cohort_sizes[heads[others]]
        named = np.array(
            [any(not isinstance(f.name, str) and f.name.fullness[0] for f in own) for own in forms]
        )
        use_one = np.where(named[ones] == named[others], crowded, named[ones])
        cohorts = np.where(use_one, heads[ones], heads[others])
        things = np.array([not self._summaries[first].chain.person for first in firsts])
        lengths = self._means(self._lengths, clusters)
        length = np.log(np.minimum(lengths[ones], lengths[others]) / 1000)
        smaller, larger = np.sort([sizes[ones], sizes[others]], axis=0)
        share = np.minimum(larger / (self._cohort_sizes[cohorts] + 5), 1)
        return {
            "crowd": -_CROWDING
            * np.log((self._cohort_sizes[cohorts] / _CROWD).clip(1))
            * (1 - share),
            "loners": self._loners[cohorts],
            "loners_in_long_texts": self._loners[cohorts] * length,
            "smaller": np.log(smaller.clip(max=_LARGE)) * np.where(things[ones], _THING_GROWTH, 1),
            "share": share,
            "length": length,
        }

    def _compare_circumstances(
        self, clusters: list[list[int]], ones: Ints, others: Ints
    ) -> dict[str, Floats]:
        def either(values: Floats) -> Floats:
            return np.asarray(np.maximum(values[ones], values[others]))

        dated = self._means(np.isfinite(self._years).astype(float), clusters)
        years = self._means(np.nan_to_num(self._years), clusters) / np.where(dated, dated, np.nan)
        first = per_cluster(np.fmin, self._first, clusters)
        last = per_cluster(np.fmax, self._last, clusters)
        gap = np.maximum(first[ones] - last[others], first[others] - last[ones])
        return {
            "other_century": (gap > 100).astype(float),
            "relatives": either(self._means(self._relatives, clusters)),
            "figures": either(self._means(self._figures, clusters)),
            "era": np.nan_to_num(abs(years[ones] - years[others]) / 100).clip(0, _LONGEST_ERA),
            "bare": either(per_cluster(np.minimum, self._bare, clusters)),
            "circle": _ONE_CIRCLE * self._circles.are_shared(clusters, ones, others),
        }

    def _means(self, values: Floats, clusters: list[list[int]]) -> Floats:
        sums = per_cluster(np.add, values * self._novelty, clusters)
        return sums / per_cluster(np.add, self._novelty, clusters)

    def _compare_fields(
        self, clusters: list[list[int]], ones: Ints, others: Ints
    ) -> dict[str, Floats]:
        """How firmly two clusters are placed in the same line of work, and in different ones."""
        sums = per_cluster(np.add, self._fields * self._novelty[:, None], clusters)
        lengths = np.linalg.norm(sums, axis=1)
        units = sums / lengths.clip(1e-9)[:, None]
        alike = (units[ones] * units[others]).sum(axis=1)
        firmness = np.sqrt(np.minimum(lengths[ones], lengths[others]).clip(0, _FIRM))
        return {"same_field": firmness * alike, "other_field": firmness * (1 - alike) ** 2}

    def _closest(self, clusters: list[list[int]], ones: Ints, others: Ints) -> Ints:
        """For each pair of clusters, its most similar members that are known neighbours."""
        size = len(clusters) + 1
        labels = np.full(len(self._summaries), len(clusters))
        labels[np.concatenate(clusters)] = np.repeat(range(len(clusters)), list(map(len, clusters)))
        heads = np.array([cluster[0] for cluster in clusters])
        # The clusters' first members stand in where no neighbours are known.
        apart = labels[self._by_closeness[:, 0]] != labels[self._by_closeness[:, 1]]
        edges = np.concatenate(
            [self._by_closeness[apart], np.stack([heads[ones], heads[others]], axis=1)]
        )
        keys, firsts = np.unique(
            labels[edges[:, 0]] * size + labels[edges[:, 1]], return_index=True
        )
        return np.asarray(edges[firsts[np.searchsorted(keys, ones * size + others)]])


def _weights(fitted: dict[str, float]) -> Floats:
    return np.array([1.0 if name in GIVEN else fitted.get(name, 0.0) for name in FEATURES])


def _parts(features: Floats, weights: Floats) -> Floats:
    parts = features * weights
    for name, ceiling in CEILINGS.items():
        column = FEATURES.index(name)
        parts[:, column] = -features[:, column] * (parts.sum(axis=1) - ceiling).clip(0)
    return parts


def _sampled(pairs: Ints, traits: Sequence[Hashable]) -> tuple[list[list[int]], Ints]:
    """One pair for each combination of traits, and for every pair the place of its sample."""
    numbers: dict[Hashable, int] = {}
    kinds = np.array([numbers.setdefault(trait, len(numbers)) for trait in traits])[pairs]
    keys = kinds[:, 0] * len(numbers) + kinds[:, 1]
    _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
    return pairs[firsts].tolist(), places


def _distinct(ones: Ints, others: Ints) -> Ints:
    size = int(max(ones.max(initial=0), others.max(initial=0))) + 1
    low, high = np.minimum(ones, others).astype(np.int64), np.maximum(ones, others)
    return np.stack(np.divmod(np.unique((low * size + high)[low != high]), size), axis=1)
