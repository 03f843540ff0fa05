"""Choosing what to quote: near-duplicates fold, and the rest is spread."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from xlink.model.dossier import Passage

T = TypeVar("T")

_WORD = re.compile(r"[^\W\d_]+|\d+")
_ALIKE = 0.8  # the share of their words that near-duplicates have in common
_EDGE = 5  # they also begin or end with the same words, this many
_MOST_COMPARED = 20
_TELLING = frozenset({"not", "no", "never", "t"})


def repeats(items: Iterable[T], text: Callable[[T], str]) -> list[list[T]]:
    """Near-duplicates in groups, in their order. Another name, figure or denial makes no repeat."""
    groups: list[list[T]] = []
    alike: defaultdict[tuple[str, ...], list[tuple[list[T], set[str]]]] = defaultdict(list)
    for item in items:
        found = _WORD.findall(text(item))
        own, buckets = set(found), (alike[*found[:_EDGE]], alike[*found[-_EDGE:]])
        earlier = (entry for bucket in buckets for entry in bucket[-_MOST_COMPARED:])
        if group := next((group for group, other in earlier if _are_alike(own, other)), None):
            group.append(item)
        else:
            groups.append([item])
            for bucket in buckets:
                bucket.append((groups[-1], own))
    return groups


def folded(passages: Iterable[Passage]) -> list[Passage]:
    groups = repeats(passages, lambda passage: passage.text)
    return [standing_for(first, rest) if rest else first for first, *rest in groups]


def standing_for(passage: Passage, others: Iterable[Passage]) -> Passage:
    alike = tuple((other.document, other.start, other.end) for other in others)
    return replace(passage, repeats=len(alike), alike=alike)


def spread(items: Sequence[T], limit: int) -> list[T]:
    """At most `limit`, at even steps from the first to the last."""
    if len(items) <= limit:
        return list(items)
    return [items[step * (len(items) - 1) // max(limit - 1, 1)] for step in range(limit)]


def _are_alike(one: set[str], other: set[str]) -> bool:
    is_close = len(one & other) >= _ALIKE * len(one | other)
    return is_close and all(word.islower() and word not in _TELLING for word in one ^ other)
