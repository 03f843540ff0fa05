"""Names in comparison form, and how two of them agree."""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from xlink.folding import words
from xlink.names.vocabulary import (
    HONOURS,
    PARTICLES,
    ROLES,
    SUFFIXES,
    TITLES,
    are_nicknames,
    is_given_name,
)

_LETTERS = r"[^\W_][\u0300-\u036f]*"
WORD = re.compile(rf"(?:{_LETTERS})+(?:[-‐‑'’](?![sS]\b|\d)(?:{_LETTERS})+)*")
POSSESSIVE = re.compile(r"['’][sS]\b")


class Agreement(IntEnum):
    CONFLICT = 0
    SURNAME = 1  # one of the two has no given name
    INITIAL = 2
    NICKNAME = 3  # or a middle name used as the first
    SAME = 4


@dataclass(frozen=True, slots=True, order=True)
class PersonName:
    given: tuple[str, ...]  # first and middle names; an initial is one letter
    surname: str  # its last word, since particles and first halves come and go
    suffix: str = ""

    @property
    def middle(self) -> tuple[str, ...]:
        return self.given[1:]

    @property
    def fullness(self) -> tuple[bool, int]:
        spelled_out = bool(self.given) and len(self.given[0]) > 1
        return spelled_out, sum(map(len, self.given)) + len(self.suffix)


def key_of(word: str) -> str:
    """One word as it is compared: O'Brien is OBrien, and Ji-sung is Jisung."""
    return "".join(words(word))


def surname_key(word: str) -> str:
    return key_of(re.split("[-‐‑]", word)[-1])


@lru_cache(100_000)
def parse_person(written: str) -> PersonName:
    """Read "Dr. John F. Smith Jr." or "Smith, John F."."""
    written = re.sub(r"[\"“(][^\"”)]*[\"”)]", " ", written) or written
    written = re.sub(r"\b(Ph|M)\.\s?D\.$", r"\1D", written)
    parts = [WORD.findall(POSSESSIVE.sub("", part)) for part in written.split(",")]
    suffix = ""
    for part in parts:
        while part and key_of(part[-1]) in HONOURS and sum(map(len, parts)) > 2:
            part.pop()
        if part and key_of(part[-1]) in SUFFIXES and sum(map(len, parts)) > 1:
            suffix = SUFFIXES[key_of(part.pop())]
    parts = [part for part in parts if part]
    tokens = [*parts[1], *parts[0]] if len(parts) > 1 else parts[0] if parts else [""]
    while len(tokens) > 1 and _is_title(key_of(tokens[0]), len(tokens)):
        tokens = tokens[1:]
    *first_halves, _ = re.split("[-‐‑]", tokens[-1])
    given = [key for token in [*tokens[:-1], *first_halves] for key in _given_keys(token)]
    # A leading particle may be a given name ("Al", "Ben"), unless it is in lower case.
    keep_first = len(tokens) > 1 and not (tokens[0].islower() and not written.islower())
    given = [g for i, g in enumerate(given) if g not in PARTICLES or (i == 0 and keep_first)]
    if len(given) == 1 and given[0] in PARTICLES and not is_given_name(given[0]):
        given = []
    return PersonName(tuple(given), surname_key(tokens[-1]), suffix)


def _is_title(key: str, tokens_left: int) -> bool:
    return key in TITLES or (key in ROLES and (tokens_left > 2 or not is_given_name(key)))


def _given_keys(token: str) -> list[str]:
    pieces = words(token)
    # "Jean-Pierre" is "Jean Pierre", but "Ji-sung" is "Jisung".
    return pieces if re.search("[-‐‑][A-ZÀ-Þ]", token) else ["".join(pieces)]


def given_agreement(one: str, other: str) -> Agreement:
    if len(one) == 1 or len(other) == 1:
        return Agreement.INITIAL if one[:1] == other[:1] else Agreement.CONFLICT
    if one == other:
        return Agreement.SAME
    return Agreement.NICKNAME if are_nicknames(one, other) else Agreement.CONFLICT


@lru_cache(200_000)
def agreement(one: PersonName, other: PersonName) -> Agreement:
    if one.surname != other.surname or _suffixes_clash(one.suffix, other.suffix):
        return Agreement.CONFLICT
    if not one.given or not other.given:
        return Agreement.SURNAME
    if "".join(one.given) == "".join(other.given) and len(one.given[0]) > 1:
        return Agreement.SAME
    if first := given_agreement(one.given[0], other.given[0]):
        return first if _middles_fit(one.middle, other.middle) else Agreement.CONFLICT
    for long, short in (one, other), (other, one):
        goes_by_middle = long.middle[:1] == short.given[:1] and len(short.given[0]) > 1
        if goes_by_middle and _middles_fit(long.middle, short.given):
            return Agreement.NICKNAME
    return Agreement.CONFLICT


def _suffixes_clash(one: str, other: str) -> bool:
    return bool(one and other) and one != other and {one, other} != {"jr", "ii"}


def _middles_fit(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    short, long = sorted((one, other), key=len)
    remaining = iter(long)
    return all(any(given_agreement(name, b) for b in remaining) for name in short)
