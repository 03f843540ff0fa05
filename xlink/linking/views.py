"""The views of a summary that are compared: each is a bag of weighted terms."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from math import log

from xlink.extract.chains import Summary
from xlink.extract.sentences import squeeze
from xlink.folding import words
from xlink.model.records import Span
from xlink.names.terms import content_words, rarity, weighed_stem
from xlink.names.vocabulary import CALENDAR, FIELD_OF_ROLE, FURNITURE, ROLES

Bag = dict[str, float]

VIEWS = (
    *("summary", "near", "passage", "document", "phrases", "names"),
    *("roles", "contacts", "url"),
)

_NEAR, _PASSAGE, _DOCUMENT = 80, 400, 6000  # characters on each side of a mention
_MOST_MENTIONS = 40
_BESIDE = 0.4  # a role beside the name may be someone else's
_PROPER = re.compile(
    r"(?<![\w'’])[A-ZÀ-Þ][\w&'’-]*(?:(?: |\. (?<=\b\w\. )| of )[A-ZÀ-Þ][\w&'’-]*)*"
)
_HALF_WORD = re.compile(r"^\w+")
_BLANK_LINE = re.compile(r"\n\s*\n")
_WORD = re.compile(r"\w{2,}")
_OWNED_WORD = re.compile(r"(\w{2,})(?:['’]s)?")
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_PHONE = re.compile(r"\b\d{3}\)?[ .-]\d{3}[.-]\d{4}\b|\+\d[\d ()-]{8,16}\d")


def views(summary: Summary) -> dict[str, Bag]:
    document, chain = summary.document, summary.chain
    mentions = chain.mentions[:_MOST_MENTIONS]
    own = {word for start, end in mentions for word in words(document.text[start:end])}
    ignored = own | FURNITURE

    def around(reach: int) -> str:
        if chain.has_namesake and reach > _NEAR:  # the rest may be about the other one
            return _around(document.text, chain.sentences, 0)
        return _around(document.text, mentions, reach)

    def bag(text: str) -> Bag:
        return _weighed(words(text), ignored)

    near, passage = around(_NEAR), around(_PASSAGE)
    whole = f"{document.title or ''} | {around(_DOCUMENT)}"
    told, described = summary.text[:_DOCUMENT], " ".join(chain.descriptions)
    return {
        "summary": bag(told),
        "near": bag(near),
        "passage": bag(passage),
        "document": bag(whole),
        "phrases": _phrases(passage, ignored),
        "names": _names(f"{passage} | {told}", ignored),
        "roles": _weighed((w for w in words(f"{near} {described}") if w in ROLES), set()),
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
        if reach:  # half a word is a false rare word
            piece = _HALF_WORD.sub("", piece) if start else piece
            piece = piece if end >= len(text) else piece.rpartition(" ")[0]
        pieces.append(squeeze(_BLANK_LINE.sub(" | ", piece)))
    return " | ".join(pieces)[: 4 * _DOCUMENT]


def _weighed(found: Iterable[str], ignored: set[str]) -> Bag:
    bag: Bag = {}
    for word, count in Counter(found).items():
        term, weight = weighed_stem(word)
        if weight and word not in ignored:
            if term in bag:  # a second form of one stem
                bag[term] += weight * log(1 + count)
            else:
                bag[term] = weight if count == 1 else weight * (1 + log(count))
    return bag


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


def fields(summary: Summary) -> Bag:
    """The lines of work in which the bearer is described, or which are named right beside them."""
    chain = summary.chain
    beside = _around(summary.document.text, chain.mentions[:_MOST_MENTIONS], _NEAR)
    described = " ".join(chain.descriptions)
    return {
        FIELD_OF_ROLE[word]: weight
        for text, weight in ((beside, _BESIDE), (described, 1.0))
        for word in words(text)
        if word in FIELD_OF_ROLE and chain.person
    }


def gist(summary: Summary) -> str:
    """The text that is embedded: what stands beside the mentions, without the name itself."""
    text, mentions = summary.document.text, summary.chain.mentions[:_MOST_MENTIONS]
    own = {word.lower() for start, end in mentions for word in _WORD.findall(text[start:end])}
    reach = 300 if len(mentions) < 3 else 150
    passage = _around(text, mentions, reach) if len(text) > 600 else squeeze(text)
    passage = summary.text if summary.chain.has_namesake else passage
    passage = _OWNED_WORD.sub(lambda word: "" if word[1].lower() in own else word[0], passage)
    return squeeze(re.sub(r"\.\.\.|\|", " ", passage))[:1000]
