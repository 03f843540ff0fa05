"""The views of a summary that are compared: each is a bag of weighted terms."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from math import log

from xlink.folding import words
from xlink.language.chains import Summary
from xlink.language.sentences import squeeze
from xlink.language.terms import content_words, rarity, stem
from xlink.language.vocabulary import CALENDAR, FURNITURE, ROLES
from xlink.records import Span

Bag = dict[str, float]

VIEWS = (
    *("summary", "near", "passage", "document", "phrases", "names"),
    *("roles", "contacts", "url"),
)

_NEAR, _PASSAGE, _DOCUMENT = 80, 400, 6000  # characters on each side of a mention
_MOST_MENTIONS = 40
_PROPER = re.compile(
    r"(?<![\w'’])[A-ZÀ-Þ][\w&'’-]*(?:(?: |\. (?<=\b\w\. )| of )[A-ZÀ-Þ][\w&'’-]*)*"
)
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_PHONE = re.compile(r"\b\d{3}\)?[ .-]\d{3}[.-]\d{4}\b|\+\d[\d ()-]{8,16}\d")


def views(summary: Summary) -> dict[str, Bag]:
    document, chain = summary.document, summary.chain
    mentions = chain.mentions[:_MOST_MENTIONS]
    own = {word for start, end in mentions for word in words(document.text[start:end])}
    ignored = own | FURNITURE

    def around(reach: int) -> str:
        return _around(document.text, mentions, reach)

    def bag(text: str) -> Bag:
        return _weighed(word for word in content_words(text) if word not in ignored)

    near, passage = around(_NEAR), around(_PASSAGE)
    whole = f"{document.title or ''} | {around(_DOCUMENT)}"
    told = summary.text[:_DOCUMENT]
    return {
        "summary": bag(told),
        "near": bag(near),
        "passage": bag(passage),
        "document": bag(whole),
        "phrases": _phrases(passage, ignored),
        "names": _names(f"{passage} | {told}", ignored),
        "roles": _weighed(w for w in words(f"{near} {' '.join(chain.descriptions)}") if w in ROLES),
        "contacts": dict.fromkeys(_contacts(passage), 1.0),
        "url": bag(document.url or ""),
    }


def _around(text: str, spans: Iterable[Span], reach: int) -> str:
    windows: list[list[int]] = []
    for start, end in spans:
        if windows and start - reach <= windows[-1][1]:
            windows[-1][1] = end + reach
        else:
            windows.append([max(0, start - reach), end + reach])
    pieces = []
    for start, end in windows:
        piece = text[start:end]
        piece = re.sub(r"^\w+", "", piece) if start else piece  # half a word is a false rare word
        piece = piece.rstrip() if end >= len(text) else piece.rpartition(" ")[0]
        pieces.append(squeeze(re.sub(r"\n\s*\n", " | ", piece)))
    return " | ".join(pieces)[: 4 * _DOCUMENT]


def _weighed(found: Iterable[str]) -> Bag:
    counts: Counter[str] = Counter()
    weights: Bag = {}
    for word, count in Counter(found).items():
        counts[stem(word)] += count
        weights[stem(word)] = min(weights.get(stem(word), 9), rarity(word))
    return {term: (1 + log(count)) * weights[term] for term, count in counts.items()}


def _phrases(text: str, ignored: set[str]) -> Bag:
    pairs = (pair for piece in text.split("|") for pair in pairwise(content_words(piece)))
    return {
        f"{one} {other}": rarity(one) + rarity(other)
        for one, other in pairs
        if one not in ignored and other not in ignored
    }


def _names(text: str, ignored: set[str]) -> Bag:
    """Associates, employers and places: capitalised words, and neighbouring pairs of them."""
    found: Bag = {}
    for run in _PROPER.findall(text):
        parts = [w for w in content_words(run) if w not in ignored and w not in CALENDAR]
        found |= {word: rarity(word) ** 2 / 4 for word in parts}
        found |= {f"{a} {b}": rarity(a) + rarity(b) for a, b in pairwise(parts)}
    return found


def _contacts(text: str) -> list[str]:
    emails = _EMAIL.findall(text.lower()) if "@" in text else []
    return emails + [re.sub(r"\D", "", number) for number in _PHONE.findall(text)]


def gist(summary: Summary) -> str:
    """The text that is embedded: what stands beside the mentions, without the name itself."""
    text, mentions = summary.document.text, summary.chain.mentions[:_MOST_MENTIONS]
    own = {word for start, end in mentions for word in re.findall(r"\w{2,}", text[start:end])}
    reach = 300 if len(mentions) < 3 else 150
    passage = _around(text, mentions, reach) if len(text) > 600 else squeeze(text)
    if own:
        passage = re.sub(rf"(?i)\b(?:{'|'.join(sorted(own))})\b(?:['’]s)?", "", passage)
    return squeeze(re.sub(r"\.\.\.|\|", " ", passage))[:1000]
