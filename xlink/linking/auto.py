"""The default method: join the surest clusters first, and weigh the rest again as they grow."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations, permutations, starmap
from math import exp, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xlink.annotating.chaining.chains import ORG, Summary
from xlink.annotating.chaining.local_names import is_parent, legal_kind
from xlink.annotating.chaining.whereabouts import are_apart
from xlink.linking.clues import Clues, clues, is_bare
from xlink.linking.comparison import Comparison, Embed, Pairs
from xlink.linking.correspondence import correspondent_links, identifier_links, strangers
from xlink.linking.model import Model, shipped_model
from xlink.linking.naming import Form, clash, cohort, is_unique, name_agreement, outvoted
from xlink.linking.outcome import Earlier, Outcome, Weighing
from xlink.linking.partition import Partition
from xlink.linking.places import located_forms
from xlink.linking.vectors import per_cluster
from xlink.names.things import is_acronym, thing_key
from xlink.progress import Reporter

_SURE_BY_WORDS = (0.99, 0.95)
_LEVELS = (0.9, 0.8, 0.6)
_ROUNDS = 4  # at each level; it bounds the work, whatever the number of summaries
# With over _MANY clusters, another round is run only if this share of them has just moved.
_MANY, _WORTH_A_ROUND = 400, 0.03
_UNIQUE_NAME = 0.98  # the confidence of a link by a name that has only one bearer
_WORTH_ASKING = 0.03
_RIVALS = 3  # rejected links kept per cluster, so that there is a next question to ask
_BARE = 0.7  # the top confidence of a name that is only listed, so it stays doubtful
_BEYOND_DOUBT = 0.94  # unless it has a link as sure as this
_SAMPLE = 12
_FEW = 50  # with so few clusters, all pairs of names can be compared


class _Step(NamedTuple):
    level: float  # the least probability at which clusters are joined
    by_words: bool = False  # without the embedding
    variants: bool = True
    largest_first: bool = False
    dissenters: bool = False


class AutoLinker:
    def __init__(
        self,
        summaries: Sequence[Summary],
        embed: Embed | None,
        *,
        sharing: Sequence[Sequence[int]] = (),
        earlier: Earlier | None = None,
        reporter: Reporter | None = None,
        model: Model | None = None,
        read: Callable[[Summary], Clues] = clues,
    ) -> None:
        self._summaries = summaries
        self._embed = embed
        self._sharing = sharing  # groups that have an identifier of their own in common
        self._reporter = reporter or Reporter()
        self._model = model or shipped_model()
        self._read = read
        self._forms = located_forms(summaries)
        self._nameless = np.array([(p := s.chain.person) and not p.given for s in summaries], bool)
        apart = _namesakes_in_one_document(summaries) + strangers(summaries)
        apart += _firms_in_one_document(summaries)
        self._earlier = earlier or Earlier()
        # What keeps two entities apart may lie with members that are not shown.
        apart += [[own for own, size in self._earlier.clusters if len(own) < size]]
        self._partition = Partition(self._forms, clash, apart)
        self._links = [
            Weighing(m, own[0], 1, {}) for own, _ in self._earlier.clusters for m in own[1:]
        ]
        self._kept = len(self._links)
        for link in self._links:
            self._partition.join(link.other, link.one)
        self._is_compared = False

    def link(self, threshold: float, watch: Callable[[Pairs], None] = lambda _: None) -> Outcome:
        self._join_correspondents()
        self._join_unique_names()
        steps = [_Step(level, by_words=True) for level in _SURE_BY_WORDS if level > threshold]
        steps += [_Step(level) for level in [*_LEVELS, threshold] if level >= threshold]
        steps += [_Step(threshold, dissenters=True)]
        if _is_contested(set(self._forms)):
            # Without this, a stray "Boeing Executive" and "Boeing Field" would split Boeing in two.
            steps = [step._replace(variants=False) for step in steps]
            steps += [_Step(threshold, largest_first=True, dissenters=True)] * 2
        pairs = first = self._candidates()
        for step in self._reporter.track(steps, "Linking"):
            for _ in range(_ROUNDS if pairs else 0):
                assert pairs
                if not step.by_words:
                    self._comparison.consult_meaning(pairs)
                watch(pairs)
                moved = self._join_best(pairs, step)
                if not moved or not (pairs := self._candidates()):
                    break
                if len(pairs.clusters) > _MANY and moved < _WORTH_A_ROUND * len(pairs.clusters):
                    break  # the next level takes up what is left of this one
        if pairs:
            self._comparison.consult_meaning(pairs)
        rivals = self._rivals(pairs) if pairs else []
        lonely = self._comparison.lonely if self._is_compared else set()
        confidence = self._confidence(rivals)
        for member, share in self._torn(first) if first else ():
            confidence[member] = min(confidence[member], share)
        found = self._links[self._kept :], rivals, confidence, lonely
        return Outcome(self._partition.clusters(), *found)

    def compare(self, entities: list[list[int]]) -> Weighing:
        """The first two. The rest count as well, since a likeness that many share says little."""
        forms = [frozenset(self._forms[member] for member in side) for side in entities]
        pairs = self._comparison.candidates(
            entities, forms, self._partition.may_join, self._partition.standing, [(0, 1)]
        )
        self._comparison.consult_meaning(pairs)
        return pairs.weighing(0)

    @cached_property
    def _comparison(self) -> Comparison:
        # A cluster that its name alone has made is known well enough by a sample.
        clusters = self._partition.clusters()
        sample = {m for cluster in clusters for m in cluster[:: -(-len(cluster) // _SAMPLE)]}
        shown = (member for own, _ in self._earlier.clusters for member in own)
        sample.update(m for m in shown if not (self._forms[m].place or is_unique(self._forms[m])))
        self._is_compared = True
        members = self._reporter.track(range(len(self._summaries)), "Gathering evidence")
        read = (self._read(self._summaries[m]) if m in sample else Clues() for m in members)
        return Comparison(self._summaries, read, self._model, self._embed, self._earlier)

    @cached_property
    def _dissenters(self) -> NDArray[np.bool_]:
        """Members that contradict the majority's date or middle name.

        They are joined last. Otherwise one misreading would keep the cluster that it joined apart
        from the rest of the same person.
        """
        found = outvoted(Counter(self._forms))
        return np.array([form in found for form in self._forms])

    def _candidates(self) -> Pairs | None:
        clusters = self._partition.clusters()
        forms = [self._partition.traits(cluster[0]) for cluster in clusters]
        kinds = set(forms)
        if len(kinds) == len(forms) <= _FEW and all(starmap(clash, combinations(kinds, 2))):
            return None
        partition = self._partition
        return self._comparison.candidates(clusters, forms, partition.may_join, partition.standing)

    def _join_correspondents(self) -> None:
        for link in (*correspondent_links(self._summaries), *identifier_links(self._sharing)):
            ends = link.one, link.other
            if not self._partition.is_one_cluster(*ends) and self._partition.may_join(*ends):
                self._partition.join(link.other, link.one)
                self._links.append(link)

    def _join_unique_names(self) -> None:
        forms = Counter(self._forms)
        unique = {
            form
            for form in forms
            if form.place or (is_unique(form) and not _is_shared(form, forms))
        }
        # A place that is not located goes last, and so to the territory that is named most.
        territories = Counter(form.within for form in self._forms if form.within)
        for own, size in self._earlier.clusters:
            if within := max(self._forms[member].within for member in own):
                territories[within] += size - len(own)
        commonest = max(territories, key=lambda code: (territories[code], code), default="")
        elsewhere = sum(n for code, n in territories.items() if are_apart(code, commonest))
        unlocated = _UNIQUE_NAME * (1 - elsewhere / max(territories.total(), 1))
        order = sorted(enumerate(self._forms), key=lambda e: (-territories[e[1].within], e[0]))
        known = {member for own, _ in self._earlier.clusters for member in own}
        order.sort(key=lambda entry: entry[0] not in known)
        heads: dict[str, list[int]] = {}
        for member, form in order:
            if form in unique:
                rivals = heads.setdefault("" if form.place else cohort(form), [])
                head = next((h for h in rivals if self._partition.may_join(h, member)), None)
                if head is None:
                    rivals.append(member)
                    continue
                if self._partition.is_one_cluster(head, member):
                    continue
                self._partition.join(head, member)
                score = unlocated if form.place and not form.within else _UNIQUE_NAME
                evidence = {"name ambiguity": round(_log_odds(score), 2)}
                self._links.append(Weighing(member, head, score, evidence))

    def _join_best(self, pairs: Pairs, step: _Step) -> int:
        """Move each cluster to its best partner, skipping pairs that an earlier move outdated."""
        # Those who go by a surname alone gather first. Else one of them could lead the rest to a
        # stranger who has a full name.
        are_nameless = per_cluster(np.logical_and, self._nameless, pairs.clusters)[pairs.sides]
        ready = step.variants | ~pairs.are_variants | are_nameless.all(axis=1)
        if not step.dissenters:
            waiting = self._dissenters[[cluster[0] for cluster in pairs.clusters]]
            ready &= np.equal(*waiting[pairs.sides].T)
        odds = np.where(ready, pairs.odds, -np.inf)
        sure = np.argsort(-odds, kind="stable")[: np.count_nonzero(odds >= _log_odds(step.level))]
        order = sure.tolist()
        if step.largest_first:
            order.sort(key=lambda pair: -pairs.sizes[pairs.sides[pair, 0]])
        seen: set[int] = set()
        moved: set[int] = set()
        for pair in order:
            one, other = pairs.sides[pair].tolist()
            if one in seen and pairs.sizes[one] == pairs.sizes[other]:
                one, other = other, one
            heads = pairs.clusters[other][0], pairs.clusters[one][0]
            if one not in seen and other not in moved and self._partition.may_join(*heads):
                self._partition.join(*heads)
                link = pairs.weighing(pair)
                if one != pairs.sides[pair, 0]:
                    link = Weighing(link.other, link.one, link.score, link.evidence, link.sizes)
                self._links.append(link)
                moved.add(one)
            seen.update((one, other))
        return len(moved)

    def _torn(self, first: Pairs) -> Iterator[tuple[int, float]]:
        """Members that also fitted somebody whom their entity excludes, as a son does his father.

        Each comes with its own entity's share of the odds.
        """
        partition, odds, own, rival = self._partition, first.odds, {}, {}
        sure = np.flatnonzero(odds > _log_odds(_LEVELS[0]))
        for pair in sure[np.argsort(odds[sure])].tolist():  # so that the best is kept
            for side, other in permutations(first.sides[pair].tolist()):
                members, partner = first.clusters[side], first.clusters[other][0]
                theirs = partition.traits(partner)
                if partition.is_one_cluster(members[0], partner):
                    own[side] = odds[pair]
                elif clash(partition.traits(members[0]), theirs) and not any(
                    clash(frozenset([self._forms[member]]), theirs) for member in members
                ):
                    rival[side] = odds[pair]
        for side, best in rival.items():
            share = 1 / (1 + exp(best - own.get(side, best)))
            yield from ((member, share) for member in first.clusters[side])

    def _rivals(self, pairs: Pairs) -> list[Weighing]:
        odds = pairs.odds
        seen: Counter[int] = Counter()
        rivals = []
        for pair in np.argsort(-odds, kind="stable").tolist():
            sides = pairs.sides[pair].tolist()
            if odds[pair] < _log_odds(_WORTH_ASKING):
                break
            is_wanted = min(seen[side] for side in sides) < _RIVALS
            if is_wanted and not self._partition.is_one_cluster(*pairs.closest[pair].tolist()):
                rivals.append(pairs.weighing(pair))
                seen.update(sides)
        return rivals

    def _confidence(self, rivals: list[Weighing]) -> dict[int, float]:
        joined, alone = weakest_odds(len(self._summaries), self._links, rivals)
        confidence = {m: _calibrated(odds, self._model.joined) for m, odds in joined.items()}
        confidence |= {m: _calibrated(odds, self._model.alone) for m, odds in alone.items()}
        cohorts = Counter(map(cohort, self._forms))
        for member, summary in enumerate(self._summaries):
            is_open = joined.get(member, 0) < _log_odds(_BEYOND_DOUBT)
            if is_open and cohorts[cohort(self._forms[member])] > 1 and is_bare(summary):
                confidence[member] = min(confidence[member], _BARE)
        return confidence


def weakest_odds(
    size: int, links: Iterable[Weighing], rivals: Iterable[Weighing]
) -> tuple[dict[int, float], dict[int, float]]:
    """The log-odds behind each member's confidence.

    For a joined member, it is the weakest link on the way to its cluster's core. For a lone one, it
    is the odds against its best rejected link.
    """
    cluster_of = {member: [member] for member in range(size)}
    joined: dict[int, float] = {}
    core: dict[int, float] = {}
    for link in links:
        small, large = sorted((cluster_of[link.one], cluster_of[link.other]), key=len)
        odds = _log_odds(link.score)
        core[large[0]] = max(core.get(large[0], odds), odds)
        for member in small:
            joined[member] = min(joined.get(member, odds), odds)
            cluster_of[member] = large
        large += small
    joined = core | joined
    alone = {member: -_log_odds(_WORTH_ASKING) for member in range(size) if member not in joined}
    for rival in rivals:
        for member in {rival.one, rival.other} & alone.keys():
            alone[member] = min(alone[member], -_log_odds(rival.score))
    return joined, alone


def _is_contested(forms: set[Form]) -> bool:
    """Whether there are different names, between which a short form may have to choose.

    An acronym of two names is another matter: it is as likely to stand for one as for the other.
    """
    if any(isinstance(f.name, str) and is_acronym(f.name) and _is_shared(f, forms) for f in forms):
        return False
    names = list({cohort(form): form.name for form in sorted(forms, key=repr)}.values())
    return any(not name_agreement(one, other) for one, other in combinations(names, 2))


def _is_shared(form: Form, forms: Iterable[Form]) -> bool:
    """Whether the form fits two names that exclude each other, as "Ford" or an acronym may."""
    fitting = frozenset(f for f in forms if not clash(frozenset([form]), frozenset([f])))
    return clash(fitting, fitting)


def _namesakes_in_one_document(summaries: Sequence[Summary]) -> list[list[list[int]]]:
    bearers: dict[str, list[list[int]]] = {}
    for member, summary in enumerate(summaries):
        # A bare address may be a second one of somebody whom the document names.
        text = summary.document.text
        is_named = any("@" not in text[a : b + 1] for a, b in summary.chain.mentions)
        if summary.chain.person and is_named:
            bearers.setdefault(summary.document.id, []).append([member])
    return [sides for sides in bearers.values() if len(sides) > 1]


def _firms_in_one_document(summaries: Sequence[Summary]) -> list[list[list[int]]]:
    """Where one document has both Acme Inc and Acme Holdings Ltd, they are two firms in all."""
    members: dict[tuple[str, str], list[int]] = {}
    named: dict[str, set[tuple[str, str]]] = {}
    bodies: dict[str, list[int]] = {}
    for member, summary in enumerate(summaries):
        name = summary.chain.name
        if summary.chain.type == ORG:
            bodies.setdefault(summary.document.id, []).append(member)
        if summary.chain.type == ORG and (kind := legal_kind(name)):
            members.setdefault((thing_key(name), kind), []).append(member)
            named.setdefault(summary.document.id, set()).add((thing_key(name), kind))
    together = sorted({tuple(sorted(firms)) for firms in named.values() if len(firms) > 1})
    return [[members[firm] for firm in firms] for firms in together] + [
        [[one], [other]]
        for own in bodies.values()
        for one, other in permutations(own, 2)
        if is_parent(summaries[one].chain, summaries[other].chain)
    ]


def _log_odds(probability: float) -> float:
    probability = min(max(probability, 1e-4), 1 - 1e-4)
    return log(probability / (1 - probability))


def _calibrated(odds: float, line: Sequence[float]) -> float:
    return 1 / (1 + exp(-(line[0] * odds + line[1])))
