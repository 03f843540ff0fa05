"""The country or state in which a text puts a town or a public body."""

import re
from collections import Counter
from collections.abc import Sequence

from xlink.annotating.chaining.territories import Territory, territory
from xlink.folding import words
from xlink.model.records import Span
from xlink.names.frequency import zipf

_NAME = r"(?:(?:U\.[SK]\.|[A-ZÀ-Þ][\w-]+)(?:\s[A-ZÀ-Þ][\w-]+){0,2})"
_NAMES = re.compile(rf"(?<![\w.])(?!(?:In|The|At|From|For|But)\s){_NAME}")
# "Paris, Texas", but not a list that goes on, nor "in Paris, Japan's envoy said".
_REGION_AFTER = re.compile(
    rf"(?:,\s|\s\()({_NAME})(?![\w'’-]|\s[A-Z]|,?\s(?:and|or)\s(?:the\s)?[A-Z]|,\s[A-Z][a-z])"
)
_SCENE = re.compile(rf"(?:^|\b[Ii]n\s)({_NAME})(?=[\s,.]|$)", re.MULTILINE)
_IN_A_LIST = re.compile(r"[A-Z][a-z]+,\s$")
_OWNER_BEFORE = re.compile(rf"({_NAME})(?:['’]s?)?\s$")
_OWNER_AFTER = re.compile(rf"\sof\s(?:the\s)?({_NAME})")
_BODIES = re.compile(
    r"(?i)\b(?:agency|army|assembly|authority|bureau|cabinet|central bank|commission|congress"
    r"|council|court|department|force|government|ministry|navy|office|parliament|party|police"
    r"|senate|treasury)\b"
)
_ORDINARY = 3.5  # zipf; a name of such words alone can be found in any country
_WORLDWIDE = re.compile(r"(?i)\b(?:international|world|european|african|united nations)\b")
_MOST_MENTIONS = 20
_READ = 5000  # characters


def whereabouts(text: str, name: str, mentions: Sequence[Span], *, place: bool) -> str:
    """A territory's code, or nothing where the text does not say."""
    if place:
        stated = [code for span in mentions[:_MOST_MENTIONS] if (code := _region(text, span))]
        is_region = stated and (own := territory(name)) and own.is_own_name
        return "" if is_region else _commonest(stated)
    return (stated_country(text, mentions) or _setting(text)) if is_public_body(name) else ""


def stated_country(text: str, mentions: Sequence[Span]) -> str:
    """Of a body, as in "Italy's Senate" and "the Senate of Italy"."""
    return _commonest([code for span in mentions[:_MOST_MENTIONS] if (code := _owner(text, span))])


def are_apart(one: str, other: str) -> bool:
    """Whether two territories are known, and neither lies in the other."""
    return not all(
        a == b for a, b in zip(one.split("-"), other.split("-"), strict=False) if a and b
    )


def territory_of(name: str) -> str:
    """Where the best-known place of this name lies, if it is a capital or as famous."""
    return found.code if (found := territory(name)) else ""


def _region(text: str, span: Span) -> str:
    match = _REGION_AFTER.match(text, span[1])
    if not match or _IN_A_LIST.search(text, max(0, span[0] - 20), span[0]):
        return ""
    found = territory(match[1])
    return found.code if found and found.is_own_name else ""


def is_public_body(name: str) -> bool:
    if not _BODIES.search(name) or _WORLDWIDE.search(name):
        return False
    return all(zipf(word) >= _ORDINARY and not territory(word) for word in words(name))


def _owner(text: str, span: Span) -> str:
    before = _OWNER_BEFORE.search(text, max(0, span[0] - 40), span[0])
    for match in filter(None, (before, _OWNER_AFTER.match(text, span[1]))):
        if found := _ending(match[1]):
            return found.code.split("-")[0]
    return ""


def _ending(name: str) -> Territory | None:
    """The territory that ends it, as in "The Japanese"."""
    tokens = name.split()
    endings = (territory(" ".join(tokens[first:])) for first in range(len(tokens)))
    return next(filter(None, endings), None)


def _setting(text: str) -> str:
    """The country that a text names far more than all others, or alone and by one of its towns."""
    found = (territory(name.title()) for name in _NAMES.findall(text, 0, _READ))
    named = Counter(one.code.split("-")[0] for one in found if one)
    if not named:
        return ""
    ((country, count),) = named.most_common(1)
    towns = (territory(name.title()) for name in _SCENE.findall(text, 0, _READ))
    is_there = any(town and ("-" in town.code or not town.is_own_name) for town in towns)
    prevails = count > 1 and count >= 2 * (named.total() - count)
    return country if prevails or (is_there and len(named) == 1) else ""


def _commonest(codes: list[str]) -> str:
    return Counter(codes).most_common(1)[0][0] if codes else ""
