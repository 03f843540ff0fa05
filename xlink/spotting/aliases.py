"""Short forms of a name within its document."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from xlink.spotting.candidates import Candidates
from xlink.spotting.text import Ints

RELATIONS = ("the start", "the end", "the initials", "the tag")


class Aliases(NamedTuple):
    """Use `short[i]` is `RELATIONS[relation[i]]` of use `long[i]`."""

    short: Ints
    long: Ints
    relation: Ints


def find_aliases(candidates: Candidates) -> Aliases:
    text, leading = candidates.text, candidates.leading
    numbers = {phrase: number for number, phrase in enumerate(candidates.phrases)}
    forms: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for number, phrase in enumerate(candidates.phrases):
        forms[number] = [(numbers[f], r) for f, r in _short_forms(phrase) if f in numbers]
    documents, phrases = candidates.document[leading].tolist(), candidates.use_phrase.tolist()
    keys = list(zip(documents, phrases, strict=True))
    uses = {key: use for use, key in enumerate(keys)}
    loud = np.array([word.isupper() for word in text.spellings])[text.written[candidates.first]]
    found: dict[int, tuple[int, int]] = {}
    names = np.flatnonzero(candidates.is_name[leading])
    for long in names[np.argsort(leading[names])].tolist():  # the earliest long form wins
        document, phrase = keys[long]
        for form, relation in forms[phrase]:
            short = uses.get((document, form))
            if short is not None and (relation != 2 or loud[leading[short]]):
                found.setdefault(short, (long, relation))
    opening, closing = text.is_any("("), text.is_any(")")
    first, end = candidates.first, candidates.end
    tags = 1 + np.flatnonzero(
        (first[1:] - end[:-1] == 1) & opening[end[:-1]] & closing[end[1:]] & loud[1:]
    )
    for short, long in zip(
        candidates.use[tags].tolist(), candidates.use[tags - 1].tolist(), strict=True
    ):
        tag, name = (candidates.phrases[phrases[use]] for use in (short, long))
        if short != long and long not in found and f" {tag[0]}" in f" {name}":  # not "Rome (AP)"
            found.setdefault(short, (long, 3))
    table = np.array([(short, *rest) for short, rest in found.items()], dtype=np.int64)
    return Aliases(*table.reshape(-1, 3).T)


def _short_forms(phrase: str) -> Iterator[tuple[str, int]]:
    words = phrase.split(" ")
    if not 1 < len(words) <= 12:
        return
    for cut in range(1, len(words)):
        yield " ".join(words[:cut]), 0
        if words[cut - 1] not in ("of", "for", "on", "and"):
            yield " ".join(words[cut:]), 1
    main = [word for word in words if word not in ("of", "for", "on", "and", "&", "de", "'s", ",")]
    for some in (main, words, main[:-1], main[1:]):
        if len(some) > 1:
            for stop in ("", "."):
                yield stop.join(word[0] for word in some), 2
