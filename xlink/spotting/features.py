"""The evidence of `--method auto`: how a phrase is spelled, and what surrounds it."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xlink.spotting.aliases import RELATIONS, Aliases
from xlink.spotting.boundaries import Boundaries, inside
from xlink.spotting.candidates import Candidates
from xlink.spotting.evidence import Family
from xlink.spotting.text import Ints, numbered
from xlink.spotting.words import plain

_CLASSES = {
    "N": "NAME",
    "A": "NAME",
    "D": "NUMBER",
    "9": "NUMBER",
    "n": "NOUN",
    "j": "ADJECTIVE",
    "v": "VERB",
}
_PRONOUNS = "he him his she her it its they them their who whose which where"


def spelling(candidates: Candidates, bounds: Boundaries) -> Iterator[Family]:
    text, leading = candidates.text, candidates.leading
    first, end = candidates.first[leading], candidates.end[leading]
    uses, words = np.arange(len(leading)), text.vocabulary
    long = np.flatnonzero(end - first > 1)
    yield Family("[{}]", uses, [candidates.use_phrase], candidates.phrases, True)  # must be first
    yield Family("[{} *]", long, [text.words[first[long]]], words)
    yield Family("[* {}]", long, [text.words[end[long] - 1]], words)
    rows, places = inside(first, end)
    yield Family("has the word {}", rows, [text.words[places]], words)
    endings, ending = numbered(word[-3:] for word in words)
    yield Family("ends in -{}", uses, [ending[text.words[end - 1]]], endings)
    sorts = dict.fromkeys(bounds.ordinary, "Word") | dict.fromkeys(bounds.titles, "Title")
    shapes, shape = numbered(["", *(_shape(word, sorts) for word in text.spellings)])
    shape_at = shape[1:][text.written]
    parts = [
        shape_at[first],
        np.where(end - first > 2, shape_at[end - 2], 0),
        np.where(end - first > 1, shape_at[end - 1], 0),
    ]
    yield Family("starts like {}", long, [shape_at[first[long]]], shapes)
    yield Family("ends like {}", long, [shape_at[end[long] - 1]], shapes)
    yield Family("looks like {} {} {}", uses, parts, shapes)
    rows = np.flatnonzero(text.has_digit[first] | text.has_digit[end - 1])
    kinds = text.has_class("N")[first[rows]].astype(int)
    yield Family("has {}", rows, [kinds], ["only digits", "letters and digits"])
    rows = np.flatnonzero(text.has_class("A")[end - 1])
    yield Family("ends in {}", rows, [np.zeros_like(rows)], ["an adjective"])


def context(candidates: Candidates) -> Iterator[Family]:
    text, first, end, use = candidates.text, candidates.first, candidates.end, candidates.use
    names = [*text.vocabulary, *dict.fromkeys(_CLASSES.values())]
    general = np.zeros(128, dtype=np.int32)
    for letter, name in _CLASSES.items():
        general[ord(letter)] = names.index(name, len(text.vocabulary))
    kinds = np.where(general[text.codes] > 0, general[text.codes], text.words)
    words = np.where(text.has_class("9D"), kinds, text.words)
    vague = np.where(text.has_class("NA"), kinds, words)

    def at(row: NDArray[Any], places: Ints) -> NDArray[Any]:
        return row.take(places, mode="clip")

    yield Family("{} [*]", use, [at(words, first - 1)], names)
    yield Family("[*] {}", use, [at(words, end)], names)
    yield Family("{} {} [*]", use, [at(vague, first - 2), at(vague, first - 1)], names)
    yield Family("[*] {} {}", use, [at(vague, end), at(vague, end + 1)], names)
    yield Family("{} [*] {}", use, [at(vague, first - 1), at(kinds, end)], names)
    for template, places in (("{} [*]", first - 1), ("[*] {}", end)):
        rows = np.flatnonzero(at(kinds, places) != at(words, places))
        yield Family(template, use[rows], [at(kinds, places[rows])], names)
    heads = np.full(len(first), -1)
    going = np.ones(len(first), dtype=bool)
    noun, modifier = text.has_class("n"), text.has_class("njND9A")
    start = end + np.where(
        (at(text.words, end) == text.number.get(",", -1)) & at(text.has_class("t"), end + 1), 2, 0
    )
    for step in range(5):
        going &= at(modifier, start + step)
        heads = np.where(going & at(noun, start + step), at(words, start + step), heads)
    rows = np.flatnonzero(heads >= 0)
    yield Family("[*] … {}", use[rows], [heads[rows]], names)
    pronouns = np.append(np.flatnonzero(text.is_any(_PRONOUNS.split())), len(text.words) + 99)
    following = pronouns[np.searchsorted(pronouns, end)]
    sentence = np.cumsum(text.has_class("|"))
    rows = np.flatnonzero((following - end < 6) & (at(sentence, following) == sentence[first]))
    yield Family("is followed by {}", use[rows], [text.words[following[rows]]], names)
    articled = np.bincount(use, text.is_any(["the"])[first - 1]) / np.bincount(use)
    rows = np.flatnonzero((np.bincount(use) > 1) & (articled % 1 == 0))
    yield Family("{} follows the", rows, [articled[rows].astype(int)], ["never", "always"])
    link = text.is_any([",", "and", "or"])
    pairs = np.flatnonzero((first[1:] - end[:-1] == 1) & link[end[:-1]])
    rows, others = np.concatenate([pairs, pairs + 1]), np.concatenate([pairs + 1, pairs])
    yield Family("is listed with {}", use[rows], [text.words[end[others] - 1]], names)


def kinship(candidates: Candidates, aliases: Aliases) -> Iterator[Family]:
    short, long, relation = aliases
    text = candidates.text
    names = [*RELATIONS, *text.vocabulary]
    last = len(RELATIONS) + text.words[candidates.end[candidates.leading[long]] - 1]
    yield Family("is {} of a longer name", short, [relation], names)
    yield Family("is shortened to {}", long, [relation], names)
    yield Family("is {} of [* {}]", short, [relation, last], names)


def _shape(word: str, sorts: dict[str, str]) -> str:
    if word.istitle() and plain(word) in sorts:
        return sorts[plain(word)]
    shape = re.sub(
        r"\d", "9", "".join("X" if c.isupper() else "x" if c.islower() else c for c in word)
    )
    return re.sub(r"(.)\1+", r"\1\1", shape.rstrip(".") if len(word) > 2 else shape)[:8]
