"""A document as the spotter reads it: words, where each starts, and a one-letter class for each.

    N  part of a name     A  capitalised adjective   D  number that could name a model
    n  common noun        j  adjective               9  any other number
    t  determiner         v  verb                    i  preposition
    x  anything else      |  end of a sentence

Grammar over these classes is then a regular expression over a string.
"""

from __future__ import annotations

import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import TYPE_CHECKING

from xlink.annotating.models.spacy_models import unwrap

if TYPE_CHECKING:
    from spacy.tokens import Doc

BREAK = "¶"

_LETTERS = r"[^\W_][\w\u0300-\u036f]{0,60}"
_WORD = re.compile(
    rf"""['’][sS]\b | \d+(?:,\d{{3}})+(?:\.\d+)?
    | {_LETTERS}(?:(?:[-/&.]|['’](?![sS]\b)){_LETTERS}){{0,8}} | `` | '' | -- | \S""",
    re.VERBOSE,
)
_NAME_THEN_WORD = re.compile(r"(.*[A-Z].*[^-]|[A-Z].+)(-)([a-z]{3,})|([a-z]{3,})(-)([A-Z].+)")
_CODE = re.compile(r"(?!(?:19|20)\d\d(?:\D|$))[1-9]\d{2,4}(?:s|[-/]\d{3})?")
_CONTRACTION = re.compile(r"['’](?:re|ve|ll|m|d|t)$")
_OPENERS = frozenset(['"', "“", "``", "‘", "`", ":", "_", "--", "—", BREAK])
_CLASSES = {
    **dict.fromkeys(["NN", "NNS", "NNP", "NNPS", "NOUN", "PROPN"], "n"),
    **dict.fromkeys(["VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "MD", "VERB", "AUX"], "v"),
    **dict.fromkeys(["DT", "PRP$", "POS", "DET"], "t"),
    **dict.fromkeys(["IN", "TO", "ADP"], "i"),
    **dict.fromkeys(["JJ", "ADJ"], "j"),
    **dict.fromkeys(["CD", "NUM"], "9"),
}
_PROPER = ("NNP", "NNPS", "PROPN")


def split(text: str) -> Iterator[tuple[int, str]]:
    """Words with their offsets. "MD-11" and "AT&T" are one word; "Ohio-based" is three."""
    for match in _WORD.finditer(text):
        start, word = match.start(), match[0]
        if "-" in word and (parts := _NAME_THEN_WORD.fullmatch(word)):
            groups = (1, 2, 3) if parts[1] else (4, 5, 6)
            yield from ((start + parts.start(group), parts[group]) for group in groups)
        else:
            yield start, word


def plain(word: str) -> str:
    """The form in which words are compared: lower case, with no full stop at the end."""
    return word.lower().replace("’", "'").removesuffix(".") or word


def encode(text: str, pieces: list[tuple[int, Doc]]) -> str:
    tagged = [
        (offset + token.idx, token.text, token.tag_ if token.tag_ in _CLASSES else token.pos_)
        for offset, doc in pieces
        for token in doc
    ]
    return encode_tagged(text, tagged)


def encode_tagged(text: str, tagged: list[tuple[int, str, str]]) -> str:
    """The stored form of a text whose tokens are given as (offset, token, tag)."""
    starts, words, tags = zip(*_sentences(unwrap(text), tagged), strict=True)
    # A capital says little at the start of a sentence or after an abbreviation's full stop.
    unsure = [word in _OPENERS or word.endswith(".") for word in (BREAK, *words)]
    names = {word for word, doubt in zip(words, unsure, strict=False) if not doubt}
    caseless = text.islower() or text.isupper()
    classes = []
    for index, (word, tag) in enumerate(zip(words, tags, strict=True)):
        shouted = word.isupper() and words[index - 1].isupper() and words[index + 1].isupper()
        doubtful = unsure[index] and word not in names
        leads_name = doubtful and _CLASSES.get(tag) == "n" and tags[index + 1] in _PROPER
        trust_case = not (caseless or shouted or doubtful) or leads_name
        classes.append(_classify(word, tag, trust_case, caseless))
    return json.dumps(["".join(classes), " ".join(words), starts], separators=(",", ":"))


def _sentences(text: str, tagged: list[tuple[int, str, str]]) -> list[tuple[int, str, str]]:
    """Each word's offset, text and tag, with a `BREAK` before and after every sentence."""
    offsets = [offset for offset, _, _ in tagged]
    found = [(0, BREAK, "")]
    end = 0
    for start, word in split(text):
        offset, _, tag = tagged[bisect_right(offsets, start + len(word) - 1) - 1]
        previous = found[-1][1]
        abbreviated = previous[-1].isalpha() and (offset < start or _is_initial(previous))
        if word == "." and start == end and abbreviated:
            found[-1] = found[-1][0], previous + word, found[-1][2]
        else:
            if text.find("\n", end, start) >= 0 and found[-1][1] != BREAK:
                found.append((end, BREAK, ""))
            if word not in (".", "?", "!"):
                found.append((start, word, tag))
            elif found[-1][1] != BREAK:
                found.append((start + 1, BREAK, ""))
        end = start + len(word)
    if found[-1][1] != BREAK:
        found.append((end, BREAK, ""))
    return found


def _classify(word: str, tag: str, trust_case: bool, caseless: bool) -> str:
    kind = _CLASSES.get(tag, "x")
    if word == BREAK:
        return "|"
    if not word[0].isalnum() or _CONTRACTION.search(word):
        return "t" if kind == "t" else "x"
    if word[0].isdigit() and not any(map(str.isupper, word)):
        return "D" if _CODE.fullmatch(word) else "9"
    if word == word.lower():
        return "N" if caseless and tag in _PROPER else kind
    if tag in _PROPER or (not caseless and not word.istitle() and not word.isupper()):
        return "N"
    if any(map(str.isdigit, word)) or (trust_case and (kind in "nj" or _is_loud(word))):
        return "A" if kind == "j" and word.isalpha() else "N"
    return kind


def _is_initial(word: str) -> bool:
    return len(word) == 1 and word.isupper()


def _is_loud(word: str) -> bool:
    return len(word) > 1 and word.isupper()
