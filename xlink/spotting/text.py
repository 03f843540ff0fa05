"""Many documents as one long row of words, in arrays, so that whole-corpus steps are quick."""

import json
from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xlink.annotating.tagging.judge import Name
from xlink.annotating.tagging.taggers import TYPES
from xlink.spotting.words import BREAK, plain

Ints = NDArray[np.integer]
Floats = NDArray[np.floating]
Mask = NDArray[np.bool_]


class Analysed(NamedTuple):
    document: str
    words: str  # encoded
    names: Sequence[Name] = ()  # as `link` finds them, for a concept that uses them


class Text:
    def __init__(self, analyses: Iterable[Analysed]) -> None:
        """Their order makes no difference."""
        numbers: defaultdict[str, int] = defaultdict(lambda: len(numbers))
        numbers[BREAK]
        self.documents: list[str] = []
        classes, written, starts = [], array("i"), array("i")
        names = []
        for document, payload, own_names in sorted(analyses):
            own_classes, words, own_starts = json.loads(payload)
            for start, end, type, chance in own_names:
                first, last = (bisect_right(own_starts, at) - 1 for at in (start, end - 1))
                names.append((len(starts) + first, len(starts) + last, TYPES.index(type), chance))
            self.documents.append(document)
            classes.append(own_classes)
            written.extend(map(numbers.__getitem__, words.split(" ")))
            starts.extend(own_starts)
        self._firsts = np.cumsum([0, *map(len, classes)])
        self.classes = "".join(classes)
        self.spellings = list(numbers)  # each word as it is written
        self.written = np.array(written, dtype=np.int32)
        self.starts = np.array(starts, dtype=np.int32)
        self.vocabulary, plain_numbers = numbered(map(plain, self.spellings))
        self.words = plain_numbers[self.written]  # BREAK is word 0
        # For each word: the name that holds it (0 is none), that name's type, and its chance.
        self.name, self.name_type = np.zeros((2, len(starts)), dtype=np.int32)
        self.name_chance = np.zeros(len(starts), dtype=np.float32)
        for number, (first, last, kind, chance) in enumerate(names, 1):
            held = slice(first, last + 1)
            self.name[held], self.name_type[held], self.name_chance[held] = number, kind, chance

    @cached_property
    def number(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.vocabulary)}

    @cached_property
    def plain(self) -> list[str]:
        """The plain form of the word at each position."""
        forms: list[str] = np.array(self.vocabulary, dtype=object)[self.words].tolist()
        return forms

    @cached_property
    def codes(self) -> Ints:
        """`classes` as an array."""
        return np.frombuffer(self.classes.encode(), dtype=np.uint8)

    @cached_property
    def lower(self) -> Mask:
        """Whether the word at each position is written in lower case."""
        return np.array([word.islower() for word in self.spellings])[self.written]

    @cached_property
    def has_digit(self) -> Mask:
        return np.array([any(map(str.isdigit, word)) for word in self.vocabulary])[self.words]

    def has_class(self, classes: str) -> Mask:
        return np.isin(np.arange(128), list(classes.encode()))[self.codes]

    def is_any(self, words: Iterable[str]) -> Mask:
        return self.marked(words)[self.words]

    def marked(self, words: Iterable[str]) -> Mask:
        """The words as a mask over the vocabulary."""
        wanted = np.zeros(len(self.vocabulary), dtype=bool)
        wanted[[self.number[word] for word in words if word in self.number]] = True
        return wanted

    def listed(self, marked: Mask) -> list[str]:
        return sorted(self.vocabulary[number] for number in np.flatnonzero(marked))

    def count(self, positions: Ints | Mask) -> Ints:
        """How often each word of the vocabulary stands at the positions."""
        return np.bincount(self.words[positions], minlength=len(self.vocabulary))

    def at(self, positions: Ints) -> Ints:
        """The words at positions that may lie beyond either end."""
        return self.words.take(positions, mode="clip")

    def document_at(self, positions: Ints) -> Ints:
        return np.searchsorted(self._firsts, positions, side="right") - 1

    def spelling(self, position: int) -> str:
        return self.spellings[int(self.written[position])]

    def offsets(self, first: int, end: int) -> tuple[int, int]:
        """Where the words from `first` up to `end` lie among their document's characters."""
        return int(self.starts[first]), int(self.starts[end - 1]) + len(self.spelling(end - 1))

    def quote(self, first: int, end: int) -> str:
        """The words as they are written, with one space wherever they are apart."""
        parts, reached = [], self.starts[first]
        for position in range(first, end):
            start, word = self.starts[position], self.spelling(position)
            parts.append(" " + word if start > reached else word)
            reached = start + len(word)
        return "".join(parts)

    def around(self, first: int, end: int) -> tuple[int, int]:
        """The bounds of the sentence around some words, up to 20 more each way."""
        first = max(self.classes.rfind("|", 0, first) + 1, first - 20)
        return first, min(self.classes.find("|", end), end + 20)

    def sentence(self, first: int, end: int) -> tuple[int, int]:
        """The same, as offsets."""
        first, end = self.around(first, end)
        return int(self.starts[first]), int(self.starts[end])


def numbered(values: Iterable[str]) -> tuple[list[str], Ints]:
    """The distinct values in order of appearance, and each value's place among them."""
    numbers: dict[str, int] = {}
    places = [numbers.setdefault(value, len(numbers)) for value in values]
    return list(numbers), np.array(places, dtype=np.int32)
