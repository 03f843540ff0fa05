"""The country or state in which a text puts a town or a public body."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from xlink.folding import words
from xlink.model.records import Span
from xlink.names.frequency import zipf

_NAME = r"(?:(?:U\.[SK]\.|[A-ZÀ-Þ][\w-]+)(?:\s[A-ZÀ-Þ][\w-]+){0,2})"
_NAMES = re.compile(rf"(?<![\w.]){_NAME}")
# "Paris, Texas", but not a list that goes on, nor "in Paris, Japan's envoy said".
_REGION_AFTER = re.compile(
    rf"(?:,\s|\s\()({_NAME})(?![\w'’-]|\s[A-Z]|,?\s(?:and|or)\s(?:the\s)?[A-Z]|,\s[A-Z][a-z])"
)
_SCENE = re.compile(rf"(?:^|\bin\s)({_NAME})(?=[\s,.]|$)", re.MULTILINE)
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


class _Territory(NamedTuple):
    code: str  # "fr", or "us-tx" for a part of a country
    is_own_name: bool  # "France", unlike "French" or "Paris"


def whereabouts(text: str, name: str, mentions: Sequence[Span], *, place: bool) -> str:
    """A territory's code, or nothing where the text does not say."""
    mentions = mentions[:_MOST_MENTIONS]
    if place:
        stated = [code for span in mentions if (code := _region(text, span))]
        is_region = stated and (own := _territory(name)) and own.is_own_name
        return "" if is_region else _commonest(stated)
    if not _is_public_body(name):
        return ""
    stated = [code for span in mentions if (code := _owner(text, span))]
    return _commonest(stated) or _setting(text)


def are_apart(one: str, other: str) -> bool:
    """Whether two territories are known, and neither lies in the other."""
    return not all(
        a == b for a, b in zip(one.split("-"), other.split("-"), strict=False) if a and b
    )


def countries(text: str) -> set[str]:
    found = (_territory(name.title()) for name in set(_NAMES.findall(text)))
    return {territory.code.split("-")[0] for territory in found if territory}


def territory_of(name: str) -> str:
    """Where the best-known place of this name lies, if it is a capital or as famous."""
    return found.code if (found := _territory(name)) else ""


def territory_name(code: str) -> str:
    from rigour.territories import get_territory

    return found.name if (found := get_territory(code)) else code


def _region(text: str, span: Span) -> str:
    match = _REGION_AFTER.match(text, span[1])
    if not match or _IN_A_LIST.search(text, max(0, span[0] - 20), span[0]):
        return ""
    found = _territory(match[1])
    return found.code if found and found.is_own_name else ""


def _is_public_body(name: str) -> bool:
    if not _BODIES.search(name) or _WORLDWIDE.search(name):
        return False
    return all(zipf(word) >= _ORDINARY and not _territory(word) for word in words(name))


def _owner(text: str, span: Span) -> str:
    before = _OWNER_BEFORE.search(text, max(0, span[0] - 40), span[0])
    for match in filter(None, (before, _OWNER_AFTER.match(text, span[1]))):
        tokens = match[1].split()
        for first in range(len(tokens)):  # "The Japanese"
            if found := _territory(" ".join(tokens[first:])):
                return found.code.split("-")[0]
    return ""


def _setting(text: str) -> str:
    """The country of a text that names no other, and is set in one of its towns."""
    towns = (_territory(name.title()) for name in _SCENE.findall(text, 0, _READ))
    if not any(town and ("-" in town.code or not town.is_own_name) for town in towns):
        return ""
    named = countries(text[:_READ])
    return named.pop() if len(named) == 1 else ""


def _commonest(codes: list[str]) -> str:
    return Counter(codes).most_common(1)[0][0] if codes else ""


@lru_cache(50_000)
def _territory(name: str) -> _Territory | None:
    from rigour.territories import lookup_territory  # slow, and few texts need it

    key = "".join(words(name))
    is_initials = key in ("us", "usa", "uk")
    if len(key) < 4 and not is_initials:  # "In" and "Can" are codes too
        return None
    found = lookup_territory(key if is_initials else name)
    if not found or found.is_historical or key in _shared_names():
        return None
    return _Territory(found.code, is_initials or key == "".join(words(found.name)))


@cache
def _shared_names() -> frozenset[str]:
    """Georgia is a country and a state."""
    from rigour.territories import get_territories

    names = Counter("".join(words(t.name.partition(" (")[0])) for t in get_territories())
    return frozenset(name for name, count in names.items() if count > 1)
