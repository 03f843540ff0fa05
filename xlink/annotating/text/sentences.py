"""Sentence boundaries, by spaCy's tokenizer and sentencizer. No trained model is needed."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from xlink.model.records import Document, Part, Span

if TYPE_CHECKING:
    from spacy.language import Language

# In hard-wrapped text only a blank or an indented line starts a paragraph.
PARAGRAPH_BREAK = re.compile(r"\n[ \t\r]*\n|\n(?=\t| {2})")
_APART = ("furniture", "heading", "cell", "item", "envelope", "signature")
_PIECE = re.compile(r".{1,4000}\Z|.{1,4000}[.!?]\s|.{1,4000}\s|.{1,4000}", re.DOTALL)
_LINE = re.compile(r".{1,600}\Z|.{1,600}\s|.{1,600}", re.DOTALL)
_OPENING_MARK = re.compile(r"\s[\"'“‘(]\S")
_UNFINISHED = re.compile(
    r"\b(?:[A-Z]|Sr|Dr|Amb|Capt|Col|Lt|Sgt|Maj|Cmdr|Fr|Hon|Pres|No|Cos)\.$|[,;]$"
)
# The tokenizer takes "failed.12" for one word.
_FOOTNOTE_MARK = re.compile(
    r"(?:(?<=[a-z]{3}[.?!])|(?<=[A-Z]{3}\.)|(?<=(?:19|20)\d\d\.)|(?<=[.?!][\"”’)])"
    r"|(?<=[%)\"”]\.)|(?<=[a-z] \.))"
    r"\d{1,4}(?=\s+[\"“]?[A-Z]|\s*$)"
)
# The full stop of "Acme Corp. The" is the sentence's too.
_SHARED_STOP = re.compile(
    r"\b(Co|Corp|Inc|Ltd|Bros|[JS]r|[A-Z]\.[A-Z])\.(?=\s+(?:The|This|He|She|It|They|We|But|In)\s)"
)
_FULL_LINE = re.compile(r"[^\n]{44}[a-z,][ \r]*\Z")
_LONGEST_PROSE = 1200  # characters


class Sentences:
    """A text's sentences, found only in the paragraphs that are asked about."""

    def __init__(
        self, text: str, known: list[Span] | None = None, parts: Sequence[Part] = ()
    ) -> None:
        self.text = text
        self._blocks = [(0, len(text))] if known is not None else list(_blocks(text, parts))
        self._split = {0: known} if known is not None else {}

    @classmethod
    def of(cls, document: Document) -> "Sentences":
        """No sentence runs across the edge of a heading, cell, item or running header."""
        return cls(document.text, parts=document.parts)

    def at(self, offset: int) -> Span:
        return next(self.onward(offset), (offset, offset))

    def covering(self, span: Span) -> list[Span]:
        return sorted({self.at(span[0]), self.at(span[1] - 1)})

    def onward(self, offset: int = 0) -> Iterator[Span]:
        """The sentence that holds `offset`, and all after it."""
        first = bisect_right(self._blocks, offset, key=lambda block: block[1])
        for block in range(first, len(self._blocks)):
            if block not in self._split:
                start, end = self._blocks[block]
                self._split[block] = [
                    (start + a, start + b) for a, b in _split(self.text[start:end])
                ]
            spans = self._split[block]
            for place in range(bisect_right(spans, offset, key=lambda s: s[1]), len(spans)):
                yield spans[place]


def squeeze(text: str) -> str:
    return " ".join(text.split())


def _blocks(text: str, parts: Sequence[Part]) -> Iterator[Span]:
    edges = {edge for part in parts if part.kind in _APART for edge in (part.start, part.end)}
    edges.update(gap.end() for gap in PARAGRAPH_BREAK.finditer(text) if not _runs_on(text, gap))
    start = 0
    for end in sorted({*edges, len(text)}):
        yield from (piece.span() for piece in _PIECE.finditer(text, start, end))
        start = end


def _runs_on(text: str, gap: re.Match[str]) -> bool:
    """Whether a sentence crosses the break, as in an indented quotation or over a page."""
    if not _FULL_LINE.search(text, max(0, gap.start() - 50), gap.start()):
        return False
    following = text[gap.end() : gap.end() + 40].lstrip()[:1]
    return following.islower() or (gap[0] == "\n" and following.isalpha())


@cache
def _pipeline() -> "Language":
    import spacy

    from xlink.annotating.models import spacy_models

    nlp = spacy.blank("en")
    nlp.tokenizer.max_cache_size = spacy_models.MOST_WORDS  # type: ignore[union-attr]
    nlp.add_pipe("sentencizer")
    return nlp


@lru_cache(maxsize=4096)  # a path reads one long document for entity after entity
def _split(text: str) -> list[Span]:
    if len(_pipeline().vocab) > _pipeline().tokenizer.max_cache_size:  # type: ignore[union-attr]
        _pipeline.cache_clear()
    spans: list[Span] = []
    unmarked = _FOOTNOTE_MARK.sub(lambda mark: " " * len(mark[0]), text)
    for sentence in _pipeline()(plain := _SHARED_STOP.sub(r"\1!", unmarked)).sents:
        left, right = sentence.start_char, sentence.end_char
        # The sentencizer leaves an opening quotation mark with the sentence before it.
        left -= bool(spans and _OPENING_MARK.match(text, left - 2))
        right -= right < len(text) and bool(_OPENING_MARK.match(text, right - 2))
        if spans and _UNFINISHED.search(plain, max(0, spans[-1][1] - 6), spans[-1][1]):
            left = spans.pop()[0]
        # A list or table without full stops would otherwise be one endless sentence.
        words = unmarked[left:right]
        is_prose = len(words) <= _LONGEST_PROSE and words.rstrip(' \r\n"”').endswith(".")
        for line in (_PIECE if is_prose else _LINE).finditer(words):
            if content := line[0].strip():
                first = left + line.start() + line[0].index(content[0])
                spans.append((first, first + len(content)))
    return spans
