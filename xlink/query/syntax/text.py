"""A document's text as the stores index it, with the way back to its own offsets."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cached_property

from xlink.folding import fold, spelled_out, unspaced, words
from xlink.languages import ENGLISH, language_of
from xlink.model.records import Document, Span

_NON_ASCII = re.compile(r"[^\x00-\x7f]")


class Searched:
    def __init__(self, document: Document) -> None:
        self._document, text = document, document.text
        self._readings = [_Folded(text, lambda sign: fold(spelled_out(sign)))]
        if not text.isascii() and unspaced(text):
            self._readings.append(_Folded(text, fold))

    def spans(self, pattern: str) -> list[Span]:
        """Where whole words of the folded text fit the regular expression."""
        return sorted({span for reading in self._readings for _, span in reading.find(pattern)})

    @cached_property
    def words(self) -> list[tuple[str, Span]]:
        return list(self._readings[0].find("[a-z0-9]+"))

    @cached_property
    def languages(self) -> set[str]:
        """Whose forms of a word count: in English, "care" is none of "car". Empty if unknown."""
        language, opening = language_of(self._document), words(self._document.text[:700])
        is_guess = language.code == ENGLISH and language.stop_words.isdisjoint(opening)
        return set() if is_guess else {language.code}


class _Folded:
    def __init__(self, text: str, folding: Callable[[str], str]) -> None:
        # For each character that folds to more or fewer than one: its new span, and its old place.
        self._changes: list[tuple[int, int, int]] = []
        self._growth, self._folding = 0, folding
        self._text = _NON_ASCII.sub(self._fold, text).lower()

    def find(self, pattern: str) -> Iterator[tuple[str, Span]]:
        for match in re.finditer(f"(?<![a-z0-9])(?:{pattern})(?![a-z0-9])", self._text):
            yield match[0], (self._origin(match.start()), self._origin(match.end() - 1) + 1)

    def _origin(self, offset: int) -> int:
        place = bisect_right(self._changes, offset, key=lambda change: change[0])
        if not place:
            return offset
        _, end, before = self._changes[place - 1]
        return before + max(0, offset - end + 1)

    def _fold(self, match: re.Match[str]) -> str:
        folded = self._folding(match[0])
        if len(folded) != 1:
            start = match.start() + self._growth
            self._changes.append((start, start + len(folded), match.start()))
            self._growth += len(folded) - 1
        return folded
