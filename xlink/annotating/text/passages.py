"""Passages: paragraphs, with the long ones cut between sentences. Quick, for it loads no spaCy."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from xlink.annotating.text.sentences import PARAGRAPH_BREAK
from xlink.model.dossier import Passage
from xlink.model.records import Document, Part, Span

_LONGEST = 600  # characters
_LONGEST_OF_A_DAY = 30_000
_LONGEST_TURN = 5000  # on average
_SENTENCE_END = re.compile(
    r"(?:(?<=[a-z\d)]{3})[.!?]|[.!?](?=[\"'”’]))[\"'”’)]*(?: ?\d{1,4})?\s+(?=[\"“‘(]?[A-Z])"
)
_CONTENT = re.compile(r"\S(?:.*\S)?", re.DOTALL)
_LEADERS = re.compile(r"(?:\. ?){6}")  # the dots of a contents page that no reader has marked
_NAME = r"[A-Z][\w.'’-]*(?: [A-Z\d][\w.'’-]*){0,3}"
_LABEL = re.compile(  # "Ann Berg: " or, as in official records, "Senator Berg. "
    rf"^[ \t]*({_NAME}(?: \([\d:]+\))?:|(?:M[rs]s?\.|Dr\.|Senator|Chair\w*) [A-Z][\w'’-]+\.)\s+",
    re.MULTILINE,
)


class Passages:
    def __init__(self, document: Document) -> None:
        self.document = document
        self._asides = merged(
            (part.start, part.end)
            for part in document.parts
            if part.kind in ("furniture", "envelope")
        )

    @cached_property
    def spans(self) -> list[Span]:
        text = self.document.text
        cuts = {0, len(text), *(edge for span in self._asides for edge in span)}
        cuts.update(gap.end() for gap in PARAGRAPH_BREAK.finditer(text))
        return [span for block in pairwise(sorted(cuts)) for span in _pieces(text, *block)]

    def at(self, offset: int) -> Span:
        place = bisect_right(self.spans, offset, key=lambda span: span[1])
        return self.spans[min(place, len(self.spans) - 1)]

    @cached_property
    def turns(self) -> list[Span]:
        """The speakers' labels, if it is a transcript: one in which somebody speaks twice."""
        labels = (
            [] if self.document.parts_of("envelope") else [*_LABEL.finditer(self.document.text)]
        )
        speakers = {label[1].partition(" (")[0] for label in labels}
        is_transcript = len(labels) >= 1.5 * len(speakers)
        is_dense = len(labels) * _LONGEST_TURN > len(self.document.text)
        return [(m.start(1), m.end()) for m in labels] if is_transcript and is_dense else []

    def turn_at(self, offset: int) -> Span | None:
        """The label of whoever speaks there."""
        place = bisect_right(self.turns, offset, key=lambda label: label[0])
        return self.turns[place - 1] if place else None

    def is_prose(self, span: Span) -> bool:
        """Not a running header, a contents page or the header of an e-mail."""
        is_aside = touching(self._asides, (span[0], span[0] + 1))
        return not is_aside and not _LEADERS.search(self.document.text, *span)

    def message_at(self, offset: int) -> Part | None:
        """The envelope of the e-mail, perhaps a quoted one, that the offset lies in."""
        ended = [p for p in self.document.parts_of("quote") if p.end <= offset]
        for part in reversed([p for p in self.document.parts_of("envelope") if p.start <= offset]):
            if not any(quote.start <= part.start < quote.end for quote in ended):
                return part
        return None

    def written_on(self, offset: int) -> str:
        """The date of the message or the document; empty if it has none, or took long to write."""
        if message := self.message_at(offset):
            return message.date[:10]
        is_of_a_day = self.turns or len(self.document.text) < _LONGEST_OF_A_DAY
        return (self.document.date or "")[:10] if is_of_a_day else ""

    def quote(self, span: Span, highlights: Iterable[Span] = ()) -> Passage:
        document, (start, end) = self.document, span
        inside = ((max(a, start), min(b, end)) for a, b in highlights if a < end and start < b)
        return Passage(
            *(document.id, start, end, document.page_at(start), document.text[start:end]),
            tuple(merged(inside)),
            *(document.title, document.date, document.source, document.url),
            document.is_ocr_at(start),
        )


def touching(spans: Sequence[Span], span: Span) -> Sequence[Span]:
    """Those of the ordered spans that overlap this one."""
    first = bisect_right(spans, span[0], key=lambda other: other[1])
    return spans[first : bisect_right(spans, span[1] - 1, key=lambda other: other[0])]


def merged(spans: Iterable[Span]) -> list[Span]:
    """In order, with those that overlap made one."""
    found: list[Span] = []
    for start, end in sorted(spans):
        if found and start < found[-1][1]:
            start, end = found[-1][0], max(end, found.pop()[1])
        found.append((start, end))
    return found


def _pieces(text: str, start: int, end: int) -> Iterator[Span]:
    while start < end:
        cut = end
        if end - start > _LONGEST:
            limit = start + _LONGEST
            ends = [match.end() for match in _SENTENCE_END.finditer(text, start, limit)]
            gaps = (text.rfind(gap, start + _LONGEST // 2, limit) + 1 for gap in "\n ")
            cut = ends[-1] if ends else next(filter(None, gaps), limit)
        if content := _CONTENT.search(text, start, cut):
            yield content.span()
        start = cut
