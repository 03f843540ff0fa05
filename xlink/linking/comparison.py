"""Comparing clusters of summaries: which pairs are worth a look, and their log-odds."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from xlink.annotating.chaining.chains import Summary
from xlink.linking.circles import Circles
from xlink.linking.clues import Clues, novelty
from xlink.linking.employers import EMPLOYER_FEATURES, Employers
from xlink.linking.meaning import Embed, Meanings
from xlink.linking.model import FEATURES, KINDS, Model, parts_of
from xlink.linking.naming import NAME_FEATURES, Forms, cohort, form_of, name_features
from xlink.linking.outcome import Earlier, Weighing
from xlink.linking.vectors import Cosines, Floats, Ints, Vectors, per_cluster
from xlink.linking.views import VIEWS, Bag
from xlink.names.vocabulary import FIELDS

__all__ = ["Comparison", "Embed", "Pairs"]

_NEIGHBOURS = 12
_SPOKESMEN = 24  # members whose embeddings represent a cluster
_DOUBT = (-2.5, 2.5)  # log-odds between which the words leave doubt, and meaning is consulted
# Large clusters need more evidence to join. Things need less extra, since a firm's news varies.
_THING_GROWTH = 0.5
_LARGE = 12  # members; beyond that a cluster's centroid hardly changes
_ONE_CIRCLE = 4.0  # log-odds for a rare full name in the mail of one organisation
_COMMON_NAME = (1.0, 2.5)  # the bonus fades to nothing over this range of a name's commonness
_CROWD = 3000  # summaries, at which the feature `crowd` is 1
_LENGTHS = (135, 3000)  # characters, of a short text and of a long one
_IDENTIFYING = ("contacts", "life_dates", "middle_names", "circle")
_SEVERAL = 1.5  # documents that settle a line of work, where a repeated one counts less
# A name that is only listed must share one of these with the other side to be linked.
_PARTICULARS = ("near", *_IDENTIFYING)
_NEXT_TO_NOTHING = 0.2  # such as a "Mr" and a "said" that both have
_LITTLE = 0.3  # other words, names or URLs will also do, if the root of their cosine is above this
_MOST_ALIKE = 0.4  # others that are more alike than this are copies rather than strangers
_USUAL_MEANING = 0.4  # the most that a cluster of ordinary texts has in common with its candidates
_LONELY = 0.12  # a summary with no cosine above this has no obvious partner
_PASSAGE = VIEWS.index("passage")
_KIND_SUMS = np.array([[feature in kind for kind in KINDS.values()] for feature in FEATURES], float)


@dataclass
class Pairs:
    """Pairs of clusters, by their places in `clusters`, with the smaller one first."""

    clusters: list[list[int]]
    sizes: Ints  # of the clusters, with any members that the linker is not shown
    sides: Ints  # two a row
    closest: Ints  # the closest members, two a row
    features: Floats
    parts: Floats  # features times weights
    consulted: Ints | None = None  # the pairs that have been weighed with the embedding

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
        smaller, larger = self.sizes[self.sides[pair]].tolist()
        probability = float(1 / (1 + np.exp(-parts.sum())))
        return Weighing(
            one, other, probability, {k: v for k, v in evidence if v}, (smaller, larger)
        )


class Comparison:
    def __init__(
        self,
        summaries: Sequence[Summary],
        clues: Iterable[Clues],
        model: Model,
        embed: Embed | None,
        earlier: Earlier,
    ) -> None:
        read: list[Clues] = []

        def views() -> Iterator[Mapping[str, Bag]]:
            for own in clues:
                yield own.views  # they take far more memory than their vector, and are not kept
                read.append(own._replace(views={}))

        self._model = model
        self._vectors = Vectors.of(views())
        self._meanings = Meanings(summaries, embed) if embed else None
        self._circles = Circles(summaries)
        dates = np.array([float((s.document.date or "nan")[:4]) for s in summaries])
        self._employers = Employers([own.post for own in read], self._vectors, dates)
        self._novelty = novelty(read)
        self._bare = np.array([own.is_bare for own in read], dtype=float)
        self._fields = np.array([[field in own.fields for field in FIELDS] for own in read], float)
        self._first, self._last = np.array([own.years for own in read], dtype=float).T
        self._lengths = np.array([len(s.document.text) for s in summaries]).clip(*_LENGTHS)
        self._things = np.array([not summary.chain.person for summary in summaries])
        cohorts = [cohort(form_of(summary.chain)) for summary in summaries]
        names, self._cohorts = np.unique(cohorts, return_inverse=True)
        self._counts, self._new = np.ones(len(summaries)), np.ones(len(summaries), bool)
        for own, size in earlier.clusters:  # each that is shown counts for some that are not
            self._counts[own], self._new[own] = size / len(own), False
        before = np.array([(earlier.cohorts[n], earlier.lonely[n]) for n in names]).T
        before = before * np.average(self._novelty, weights=self._counts)
        self._cohort_sizes = np.bincount(self._cohorts, self._novelty * self._new) + before[0]
        # Each summary's nearest others, the closest first. They stand for their clusters in a link.
        self._edges = _distinct(np.column_stack(self._vectors.neighbours(_NEIGHBOURS)))
        self._cosines = Cosines(len(summaries))
        singles = [[member] for member in range(len(summaries))]
        closeness = self._cosines.of(singles, self._vectors, *self._edges.T)[:, _PASSAGE]
        both_ways = np.concatenate([self._edges, self._edges[:, ::-1]])
        self._by_closeness = both_ways[np.argsort(-np.tile(closeness, 2), kind="stable")]
        lonely = self._vectors.are_filled() * self._novelty * self._new
        lonely[self._edges[closeness >= _LONELY]] = 0
        self._loners = np.bincount(self._cohorts, lonely) + before[1]
        self.lonely = set(np.flatnonzero(lonely).tolist())

    def candidates(
        self,
        clusters: list[list[int]],
        forms: list[Forms],
        allowed: Callable[[int, int], bool],
        standing: Callable[[int], Hashable],
        wanted: Sequence[tuple[int, int]] = (),
    ) -> Pairs:
        """Pair each cluster with its nearest others, and with the largest ones of its name.

        `allowed` gets two clusters' first members. Its answer is reused for all pairs with the same
        `standing`s. The `wanted` pairs are weighed in any case.
        """
        centroids = self._vectors.centroids(clusters, self._novelty)
        sizes = per_cluster(np.add, self._counts, clusters).round().astype(np.int64)
        cohorts = self._cohorts[[cluster[0] for cluster in clusters]]
        by_size = np.argsort(-sizes, kind="stable")
        known, firsts = np.unique(cohorts[by_size], return_index=True)
        hubs = [by_size[firsts][np.searchsorted(known, cohorts)], np.full(len(sizes), by_size[0])]
        are_single = len(clusters) == len(self._novelty)
        near = self._edges if are_single else np.column_stack(centroids.neighbours(_NEIGHBOURS))
        pairs = _distinct(near, *(np.column_stack([range(len(sizes)), hub]) for hub in hubs))
        samples, kinds = _sampled(pairs, [standing(cluster[0]) for cluster in clusters])
        kept = np.array([allowed(clusters[a][0], clusters[b][0]) for a, b in samples], bool)
        pairs = _distinct(pairs[kept[kinds]], np.array(wanted, np.int64).reshape(-1, 2))
        sides = np.where(sizes[pairs[:, :1]] >= sizes[pairs[:, 1:]], pairs[:, ::-1], pairs)
        cosines = self._cosines.of(clusters, centroids, *sides.T)
        features = self._features(clusters, forms, sides, cosines)
        is_open = per_cluster(np.logical_or, self._new, clusters)[sides].any(axis=1)
        sides, features = sides[is_open], features[is_open]
        parts = parts_of(features, self._model.lexical)
        return Pairs(clusters, sizes, sides, self._closest(clusters, sides), features, parts)

    def consult_meaning(self, pairs: Pairs) -> None:
        """Weigh again, with the embedding, the pairs that the words leave in doubt."""
        if pairs.consulted is not None or not self._meanings:
            return
        spokesmen = [cluster[:_SPOKESMEN] for cluster in pairs.clusters]
        # Texts in two languages share few words, whoever they are about.
        is_possible = (pairs.odds > _DOUBT[0]) | self._meanings.are_foreign(spokesmen, pairs.sides)
        pairs.consulted = doubtful = np.flatnonzero(is_possible & (pairs.odds < _DOUBT[1]))
        cosines = self._meanings.cosines(spokesmen, pairs.sides[doubtful])
        # The entries of one register all mean much the same, whomever they are about.
        sameness = _with_the_rest(pairs.sides[doubtful], cosines) - _USUAL_MEANING
        pairs.features[doubtful, FEATURES.index("meaning")] = cosines - 2 * sameness.clip(0)
        pairs.parts[doubtful] = parts_of(pairs.features[doubtful], self._model.full)

    def _features(
        self, clusters: list[list[int]], forms: list[Forms], sides: Ints, cosines: Floats
    ) -> Floats:
        ones, others = sides.T
        samples, kinds = _sampled(sides, forms)
        names = [name_features(forms[a], forms[b]) for a, b in samples]
        found = dict(zip(VIEWS, np.sqrt(cosines).T, strict=True))
        found |= zip(
            NAME_FEATURES, np.reshape(names, (-1, len(NAME_FEATURES)))[kinds].T, strict=True
        )
        found |= zip(
            EMPLOYER_FEATURES, self._employers.compare(clusters, ones, others), strict=True
        )
        found |= self._compare_sizes(clusters, sides, found["commonness"])
        found["lookalikes"] = _with_the_rest(sides, found["passage"]).clip(max=_MOST_ALIKE)
        first = per_cluster(np.fmin, self._first, clusters)[sides].max(axis=1)
        last = per_cluster(np.fmax, self._last, clusters)[sides].min(axis=1)
        found["other_century"] = 1.0 * (first - last > 100)
        rarity = found["is_full_name"] * np.interp(found["commonness"], _COMMON_NAME, (1, 0))
        found["circle"] = _ONE_CIRCLE * rarity * self._circles.are_shared(clusters, ones, others)
        fields = per_cluster(np.add, self._fields * self._novelty[:, None], clusters)
        settled, named = (fields >= _SEVERAL)[sides], (fields > 0)[sides]
        overlap = (settled & named[:, ::-1]).any(axis=(1, 2))
        other_work = np.all(settled.any(axis=2), axis=1) & ~overlap
        found["other_work"] = other_work * (sum(found[name] for name in _IDENTIFYING) == 0) * 1.0
        found["bare"] = per_cluster(np.minimum, self._bare, clusters)[sides].max(axis=1)
        shares_little = np.max([found[v] for v in ("names", "url", "passage")], axis=0) < _LITTLE
        shared = sum(found[feature] for feature in _PARTICULARS)
        # Two groups of documents with no word in common are two subjects, whatever the name says.
        are_groups = per_cluster(np.add, self._novelty, clusters)[sides].min(axis=1) >= _SEVERAL
        found["nothing_said"] = shares_little * np.maximum(
            found["bare"] * (shared == 0), are_groups * (shared < _NEXT_TO_NOTHING)
        )
        # A mail's words do not show that its recipient is the Davis of another mail's text.
        in_headers = per_cluster(np.logical_and, self._circles.in_headers_only, clusters)[sides]
        found["nothing_said"][in_headers.any(axis=1) & (found["is_full_name"] == 0)] = 1
        found |= {"base": np.ones(len(sides)), "meaning": np.zeros(len(sides))}
        return np.column_stack([found[feature] for feature in FEATURES])

    def _compare_sizes(
        self, clusters: list[list[int]], sides: Ints, commonness: Floats
    ) -> dict[str, Floats]:
        """How much text there is, and how the clusters stand among all of their name."""
        firsts = [cluster[0] for cluster in clusters]
        weights = self._novelty * self._counts
        sizes = per_cluster(np.add, weights, clusters)
        smaller, larger = np.sort(sizes.clip(1)[sides]).T
        cohorts = self._cohorts[firsts][sides]
        # Where the two go by different forms of the name, those of both forms count.
        either, loners = (
            counts[cohorts].sum(axis=1) / (1 + np.equal(*cohorts.T))
            for counts in (self._cohort_sizes, self._loners)
        )
        # However many documents have a rare name, few people do.
        bearers = np.minimum(either, 10 ** (commonness + 2)).clip(2)
        length = (per_cluster(np.add, self._lengths * weights, clusters) / sizes)[sides]
        growth = np.where(self._things[firsts][sides[:, 0]], _THING_GROWTH, 1)
        return {
            "crowd": np.log(bearers) / np.log(_CROWD),
            "loners": (loners + 1.5) / (either + 5),
            "smaller": np.log(smaller.clip(max=_LARGE)) * growth,
            "larger": np.log(larger.clip(max=_LARGE)),
            "share": np.minimum(larger / (either + 5), 1),
            "length": np.interp(np.log(length.min(axis=1)), np.log(_LENGTHS), (0, 1)),
        }

    def _closest(self, clusters: list[list[int]], sides: Ints) -> Ints:
        """For each pair of clusters, its most similar members that are known neighbours."""
        size = len(clusters) + 1
        labels = np.full(len(self._novelty), len(clusters))
        labels[np.concatenate(clusters)] = np.repeat(range(len(clusters)), list(map(len, clusters)))
        heads = np.array([cluster[0] for cluster in clusters])
        # The clusters' first members stand in where no neighbours are known.
        apart = labels[self._by_closeness[:, 0]] != labels[self._by_closeness[:, 1]]
        edges = np.concatenate([self._by_closeness[apart], heads[sides]])
        keys, firsts = np.unique(labels[edges] @ [size, 1], return_index=True)
        return np.asarray(edges[firsts[np.searchsorted(keys, sides @ [size, 1])]])


def _with_the_rest(sides: Ints, likeness: Floats) -> Floats:
    """How like their other candidates the two sides of each pair are, on average."""
    sums, counts = np.bincount(sides.ravel(), np.repeat(likeness, 2)), np.bincount(sides.ravel())
    # Three more that are unlike them are counted in, since a few candidates show little.
    return np.asarray(((sums[sides] - likeness[:, None]) / (counts[sides] - 1 + 3)).mean(axis=1))


def _sampled(pairs: Ints, traits: Sequence[Hashable]) -> tuple[list[list[int]], Ints]:
    """One pair for each combination of traits, and for every pair the place of its sample."""
    numbers: dict[Hashable, int] = {}
    kinds = np.array([numbers.setdefault(trait, len(numbers)) for trait in traits])[pairs]
    _, firsts, places = np.unique(kinds @ [len(numbers), 1], return_index=True, return_inverse=True)
    return pairs[firsts].tolist(), places


def _distinct(*pairs: Ints) -> Ints:
    low, high = np.sort(np.concatenate(pairs).astype(np.int64)).T
    size = int(high.max(initial=0)) + 1
    return np.stack(np.divmod(np.unique((low * size + high)[low != high]), size), axis=1)
