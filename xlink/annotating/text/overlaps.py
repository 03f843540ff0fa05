"""A stretch of text has one owner. Here the sources of spans are ranked, and that is settled.

First come a learned concept and a mail's header, then the taggers, then a name that the user has
resolved, and last one that was only looked up.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from xlink.model.records import Span

T = TypeVar("T")


def without_overlaps(
    text: str,
    ranked: Iterable[T],
    spans_of: Callable[[T], Sequence[Span]],
    cut_down: Callable[[T, list[Span]], T | None] = lambda _, __: None,
) -> Iterator[T]:
    """Each takes what those before it have left. One that loses a span is `cut_down`."""
    taken = bytearray(len(text))
    for item in ranked:
        spans = spans_of(item)
        free = [span for span in spans if taken.find(1, *span) < 0]
        kept = item if len(free) == len(spans) else cut_down(item, free)
        if kept is not None:
            for start, end in free:
                taken[start:end] = b"\1" * (end - start)
            yield kept
