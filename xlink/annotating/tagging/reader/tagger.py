"""The names that the reader sees in a text, each with its chance of being of each type."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xlink.annotating.models import model_cache
from xlink.annotating.tagging.reader.network import Network
from xlink.annotating.tagging.reader.pieces import INSIDE_A_WORD, LABELS, Piece, pieces
from xlink.annotating.tagging.taggers import FAINT, TYPES, Tag
from xlink.batching import batched, by_weight
from xlink.errors import ModelError
from xlink.model.records import Span

_WINDOW, _LONGEST_WINDOW = 70, 120  # pieces
_LIKELY, _GOING_ON, _POSSIBLE = 0.5, 0.2, 0.05  # that a word is in a name
_OPENS_A_PERSON = LABELS.index("B PERSON")


class _Word(NamedTuple):
    start: int
    end: int
    chances: NDArray[np.float32]  # of each label


class Reader:
    def __init__(self, encoder: Path) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(encoder / "tokenizer.json"))
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._network = Network(encoder)

    def tag(self, text: str, sentences: Sequence[Span]) -> list[Tag]:
        """The names in these sentences, in order and without overlap."""
        coded = (
            part
            for start, end in sentences
            for part in batched(self._pieces(text, start, end), _LONGEST_WINDOW)
        )
        windows = ([p for part in parts for p in part] for parts in by_weight(coded, len, _WINDOW))
        return [tag for window in windows for tag in _tags(text, self._words(window))]

    def _pieces(self, text: str, start: int, end: int) -> Iterator[Piece]:
        while start and text[start - 1].isspace():  # the gap before a word is part of its shape
            start -= 1
        for id, shape, left, right in pieces(text[start:end], self._tokenizer):
            yield Piece(id, shape, start + left, start + right)

    def _words(self, window: Sequence[Piece]) -> list[_Word]:
        """A word's first piece speaks for it."""
        words: list[_Word] = []
        for piece, chances in zip(window, self._network.chances(window), strict=True):
            if piece.shape != INSIDE_A_WORD:
                words.append(_Word(piece.start, piece.end, chances))
            elif words:
                words[-1] = words[-1]._replace(end=piece.end)
        return words


@cache
def shipped_reader() -> Reader:
    encoder = model_cache.folder(model_cache.ENCODER)
    try:
        return Reader(encoder)
    except Exception as error:  # its libraries raise bare exceptions
        raise ModelError(
            f"The encoder cannot be loaded: {error}\n"
            f"Delete {encoder}, and it will be fetched again."
        ) from None


def _tag(start: int, end: int, chances: NDArray[np.float32]) -> Tag:
    type = TYPES[chances.argmax()] if chances.sum() >= _LIKELY else FAINT
    return Tag(start, end, type, tuple(chances.tolist()))


def _tags(text: str, words: list[_Word]) -> Iterator[Tag]:
    """A stretch of possible words gives its likely names, or if it has none, a faint one."""
    for is_possible, group in groupby(words, lambda word: word.chances[0] < 1 - _POSSIBLE):
        if is_possible:
            stretch = list(group)
            for name in _names(text, _likely(text, stretch) or stretch):
                mean = np.mean([word.chances for word in name], axis=0)
                yield _tag(name[0].start, name[-1].end, mean[1::2] + mean[2::2])


def _likely(text: str, words: list[_Word]) -> list[_Word]:
    """A capital just after a name needs less to be part of it, above all after a first name."""
    found: list[_Word] = []
    for word in words:
        follows = found and text[found[-1].end : word.start] == " " and text[word.start].isupper()
        least = _POSSIBLE if found and found[-1].chances[_OPENS_A_PERSON] > _LIKELY else _GOING_ON
        if word.chances[0] < 1 - _LIKELY or (follows and word.chances[2::2].sum() > least):
            found.append(word)
    return found


def _names(text: str, words: list[_Word]) -> list[list[_Word]]:
    names: list[list[_Word]] = []
    for word in words:
        continues = word.chances[2::2].sum() > word.chances[1::2].sum()
        if names and continues and not text[names[-1][-1].end : word.start].strip():
            names[-1].append(word)
        else:
            names.append([word])
    return names
