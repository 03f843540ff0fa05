"""A text as the reader is given it, in fitting and in use."""

import re
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from tokenizers import Tokenizer

OPENING, PADDING, CLOSING = 0, 1, 2  # in the encoder's vocabulary
INSIDE_A_WORD = 1  # a shape; 0 is that of the three above
SHAPES = 14
# What the reader says of a word: no name, or that it begins or continues one of each type.
LABELS = ("", "B PERSON", "I PERSON", "B ORG", "I ORG", "B PLACE", "I PLACE")

_LONG_WORD = re.compile(r"[^\W\d_]{5,}")
_LETTERS = re.compile(r"[^\W\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]{2,}")  # of spaced scripts


class Piece(NamedTuple):
    id: int
    shape: int  # the encoder was not made to heed capitals or line breaks, so it is told of them
    start: int
    end: int


def pieces(text: str, tokenizer: "Tokenizer") -> list[Piece]:
    coded = tokenizer.encode(_LONG_WORD.sub(_calmed, text), add_special_tokens=False)
    found, last = [], 0
    for id, (start, end) in zip(coded.ids, coded.offsets, strict=True):
        start = end - len(text[max(start, last) : end].lstrip())
        if start < end:
            found.append(Piece(id, _shape(text, last, start), start, end))
            last = end
    return found


def _calmed(word: re.Match[str]) -> str:
    """The vocabulary has few words in capitals."""
    calm = word[0].capitalize()
    return calm if word[0].isupper() and len(calm) == len(word[0]) else word[0]


def _shape(text: str, last: int, start: int) -> int:
    if last == start > 0 and _LETTERS.fullmatch(text, start - 1, start + 1):
        return INSIDE_A_WORD
    gap = (last < start) + min(text.count("\n", last, start), 2)
    capitals = text[start].isupper() and 1 + text[start + 1 : start + 2].isupper()
    return 2 + 3 * gap + capitals
