"""The messages within a body: the writer's own and the earlier ones, each with its signature."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from xlink.model.records import Part, Span
from xlink.reading.mail.envelopes import envelopes
from xlink.reading.mail.signatures import signature

_MARKS = re.compile(r"^(?: {0,4}>)*+", re.M)
_DEEPEST = 20


def structure(text: str, sender: str, indented: list[Span]) -> list[Part]:
    """`indented` are the quotations that the message's HTML has marked."""
    marked = sorted({*indented, *_marked(text)}, key=lambda span: (span[0], -span[1]))
    starts = [start for start, _ in marked]
    parts: list[Part] = []
    quotes: dict[int, Part] = {}  # by the place in `marked` that it takes, or below zero
    writers = [(0, len(text), sender)]  # where each message's words begin, its end, and whose
    for envelope, *people in envelopes(text):
        parts += [envelope, *people]
        place, end = _extent(text, envelope, marked, starts)
        quotes[-len(parts) if place is None else place] = Part("quote", envelope.start, end)
        name = next((party.name or party.address for party in people if party.role == "from"), "")
        writers.append((envelope.end, end, name))
    for place, span in enumerate(marked):
        quotes.setdefault(place, Part("quote", *span))
    breaks = sorted({quote.start for quote in quotes.values()} | {len(text)})
    for start, end, name in writers:
        own = _own_words(text, start, end, breaks, marked if start == 0 else [])
        if closing := signature(text, own, name):
            parts.append(Part("signature", *closing))
    return [*parts, *set(quotes.values())]


def _marked(text: str) -> Iterator[Span]:
    """The runs of lines that begin with >, one run for each depth."""
    opened: list[int] = []
    for marks in _MARKS.finditer(text):
        depth = min(marks[0].count(">"), _DEEPEST)
        while len(opened) > depth:
            yield opened.pop(), marks.start() - 1
        opened += [marks.start()] * (depth - len(opened))
    yield from ((start, len(text)) for start in opened)


def _extent(
    text: str, envelope: Part, marked: list[Span], starts: list[int]
) -> tuple[int | None, int]:
    """The marked run that this envelope heads, if any, and where its message ends."""
    place = bisect_left(starts, envelope.start)
    if place < len(marked) and not text[envelope.end : starts[place]][:200].strip():
        return place, max(marked[place][1], envelope.end)
    around = (end for _, end in marked[max(0, place - 200) : place] if end >= envelope.end)
    return None, min(around, default=len(text))


def _own_words(text: str, start: int, end: int, breaks: list[int], marked: list[Span]) -> Span:
    """The stretch that a signature would close: above the first quotation, or else below all."""
    above = min(end, breaks[bisect_left(breaks, start)])
    below = max((end for _, end in marked), default=end)
    answers_below = marked and marked[0][0] - above < 300 and not text[start:above].strip()
    return (below, end) if answers_below else (start, above)
