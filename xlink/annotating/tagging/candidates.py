"""The stretches of a text that may be names: what a model marked, and its other uses."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from xlink.annotating.tagging.taggers import TYPES, Tag
from xlink.annotating.text.spans import Spans
from xlink.model.records import Span

_WORD = re.compile(r"(?<![\w'’])\w+")
_GOES_ON = re.compile(r"\w")
_MOST_SPELLINGS = 50  # that begin with one word


class Opinion(NamedTuple):
    """What one model made of a text."""

    read: Spans  # the parts that it was shown
    tags: dict[Span, Tag]


def candidates(text: str, opinions: Sequence[Opinion]) -> list[Span]:
    """They may overlap. The first opinion is the best, and no repeat cuts into its names."""
    marked = {span for opinion in opinions for span in opinion.tags}
    names = Spans(span for span, tag in opinions[0].tags.items() if tag.type in TYPES)
    return sorted(marked.union(span for span in _repeats(text, marked) if not names.over(span)))


def _repeats(text: str, marked: set[Span]) -> Iterator[Span]:
    """Every use of these spellings, the longest where several fit. Lines may wrap differently."""
    by_first_word = defaultdict(set)
    for start, end in marked:
        if first := _WORD.match(text, start, end):
            by_first_word[first[0]].add(text[start:end].replace("\n", " "))
    spellings = {
        first: sorted(same, key=lambda written: (-len(written), written))[-_MOST_SPELLINGS:]
        for first, same in by_first_word.items()
    }
    text, done = text.replace("\n", " "), 0
    for word in _WORD.finditer(text):
        for written in spellings.get(word[0], ()):
            start, end = word.start(), word.start() + len(written)
            if start >= done and text.startswith(written, start) and not _GOES_ON.match(text, end):
                yield start, (done := end)
