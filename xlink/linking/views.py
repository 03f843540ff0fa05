"""The views of a summary that are compared: each is a bag of weighted terms."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from heapq import nlargest
from itertools import pairwise
from math import log

from xlink.annotating.chaining.chains import Summary
from xlink.annotating.text.sentences import squeeze
from xlink.folding import words
from xlink.languages import ENGLISH, language_of
from xlink.model.records import Span
from xlink.names.terms import content_words, weigher
from xlink.names.vocabulary import CALENDAR, FURNITURE, LEGAL_FORMS

Bag = dict[str, float]
Weigher = Callable[[str], tuple[str, float]]  # a word's stem and rarity

VIEWS = ("near", "passage", "document", "names", "contacts", "url")
FULL = 3.0  # the weight of one fairly rare word; a view with less counts for less

# Strangers share these e-mail providers, so only a whole address is evidence.
PROVIDERS = frozenset(
    {"aol", "comcast", "gmail", "gmx", "googlemail", "hotmail", "icloud", "live", "mail", "msn"}
    | {"outlook", "proton", "protonmail", "qq", "web", "yahoo", "yandex"}
)
_NO_EVIDENCE = FURNITURE | PROVIDERS | LEGAL_FORMS

_NEAR, _PASSAGE, _DOCUMENT = 80, 400, 6000  # characters on each side of a mention
MOST_MENTIONS = 40
_TELLING = 24  # terms
_PROPER = re.compile(
    r"(?<![\w'’])[A-ZÀ-Þ][\w&'’-]*(?:(?: |\. (?<=\b\w\. )| of )[A-ZÀ-Þ][\w&'’-]*)*"
)
_HALF_WORD = re.compile(r"^\w+")
_BLANK_LINE = re.compile(r"\n\s*\n")
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_PHONE = re.compile(r"\b\d{3}\)?[ .-]\d{3}[.-]\d{4}\b|\+\d[\d ()-]{8,16}\d")


def views(summary: Summary) -> dict[str, Bag]:
    document, chain = summary.document, summary.chain
    mentions = chain.mentions[:MOST_MENTIONS]
    ignored = own_words(summary) | _NO_EVIDENCE
    language = language_of(document)
    weigh = weigher(language)
    if language.code != ENGLISH:
        ignored |= language.small_words

    def around(reach: int) -> str:
        if chain.has_namesake and reach > _NEAR:  # the rest may be about the other one
            return windows(document.text, chain.sentences, 0)
        return windows(document.text, mentions, reach)

    def bag(text: str) -> Bag:
        return _weighed(words(text), ignored, weigh)

    near, passage = around(_NEAR), around(_PASSAGE)
    whole = f"{document.title or ''} | {around(_DOCUMENT)}"
    told = summary.text[:_DOCUMENT]
    return {
        "near": bag(near),
        "passage": bag(passage),
        "document": bag(whole),
        "names": _names(f"{passage} | {told}", ignored, weigh),
        "contacts": dict.fromkeys(_contacts(passage), FULL),
        "url": bag(document.url or ""),
    }


def telling_terms(summary: Summary) -> list[str]:
    """The weightiest terms about the first mentions, by which a store finds similar summaries."""
    text = windows(summary.document.text, summary.chain.mentions[:3], _PASSAGE)
    bag = _weighed(
        words(text), own_words(summary) | FURNITURE, weigher(language_of(summary.document))
    )
    return nlargest(_TELLING, bag, key=bag.__getitem__)


def own_words(summary: Summary) -> set[str]:
    text, mentions = summary.document.text, summary.chain.mentions[:MOST_MENTIONS]
    return {word for start, end in mentions for word in words(text[start:end])}


def windows(text: str, spans: Iterable[Span], reach: int) -> str:
    """The text within `reach` of the spans, with a bar at each gap and paragraph break."""
    merged: list[list[int]] = []
    for start, end in spans:
        if merged and start - reach <= merged[-1][1]:
            merged[-1][1] = end + reach
        else:
            merged.append([max(0, start - reach), end + reach])
    pieces = []
    for start, end in merged:
        piece = text[start:end]
        if reach:  # drop words cut at the edges, which would look like rare words
            piece = _HALF_WORD.sub("", piece) if start else piece
            piece = piece if end >= len(text) else piece.rpartition(" ")[0]
        pieces.append(squeeze(_BLANK_LINE.sub(" | ", piece)))
    return " | ".join(pieces)[: 4 * _DOCUMENT]


def _weighed(found: Iterable[str], ignored: set[str], weigh: Weigher) -> Bag:
    bag: Bag = {}
    for word, count in Counter(found).items():
        term, weight = weigh(word)
        if weight and word not in ignored:
            if term in bag:  # a second form of one stem
                bag[term] += weight * log(1 + count)
            else:
                bag[term] = weight if count == 1 else weight * (1 + log(count))
    return bag


def _names(text: str, ignored: set[str], weigh: Weigher) -> Bag:
    """Associates, employers and places: capitalised words, and neighbouring pairs of them."""
    found: Bag = {}
    for run in _PROPER.findall(text):
        parts = [w for w in content_words(run) if w not in ignored and w not in CALENDAR]
        found |= {word: weigh(word)[1] ** 2 / 4 for word in parts}
        found |= {f"{a} {b}": weigh(a)[1] + weigh(b)[1] for a, b in pairwise(parts)}
    return found


def _contacts(text: str) -> list[str]:
    emails = _EMAIL.findall(text.lower()) if "@" in text else []
    return emails + [re.sub(r"\D", "", number) for number in _PHONE.findall(text)]
