"""Stretches of one text that do not overlap."""

from bisect import bisect_right
from collections.abc import Iterable

from xlink.model.records import Span


class Spans:
    def __init__(self, spans: Iterable[Span]) -> None:
        self._spans = sorted(spans)

    def over(self, span: Span) -> Span | None:
        """The first that overlaps this one."""
        place = bisect_right(self._spans, span[0], key=lambda held: held[1])
        return next((held for held in self._spans[place : place + 1] if held[0] < span[1]), None)
