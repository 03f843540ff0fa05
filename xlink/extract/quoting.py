"""Choosing what to quote: near-duplicates fold, and the rest is spread."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from xlink.folding import words
from xlink.model.dossier import Passage

T = TypeVar("T")

_ALIKE = 0.8  # the share of their words that near-duplicates have in common
_EDGE = 5  # they also begin or end with the same words, this many
_MOST_COMPARED = 20
_TELLING = frozenset({"not", "no", "never", "t"})


def folded(passages: Iterable[Passage]) -> list[Passage]:
    """The first of each kind, counting its repeats. A changed figure or denial is no repeat."""
    kept: list[Passage] = []
    alike: defaultdict[tuple[str, ...], list[tuple[int, set[str]]]] = defaultdict(list)
    for passage in passages:
        found = words(passage.text)
        own, buckets = set(found), (alike[*found[:_EDGE]], alike[*found[-_EDGE:]])
        earlier = (entry for bucket in buckets for entry in bucket[-_MOST_COMPARED:])
        twin = next((place for place, other in earlier if _are_alike(own, other)), None)
        if twin is None:
            for bucket in buckets:
                bucket.append((len(kept), own))
            kept.append(passage)
        else:
            kept[twin] = replace(kept[twin], repeats=kept[twin].repeats + 1)
    return kept


def spread(items: Sequence[T], limit: int) -> list[T]:
    """At most `limit`, at even steps from the first to the last."""
    if len(items) <= limit:
        return list(items)
    return [items[step * (len(items) - 1) // max(limit - 1, 1)] for step in range(limit)]


def _are_alike(one: set[str], other: set[str]) -> bool:
    return len(one & other) >= _ALIKE * len(one | other) and not any(
        word in _TELLING or word[0].isdigit() for word in one ^ other
    )
