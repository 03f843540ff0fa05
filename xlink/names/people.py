"""People's names in comparison form, and how two of them agree."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from xlink.folding import words
from xlink.names.likeness import CONFLICT, REDIVIDED, REORDERED, RESPELLED, SAME, SLIP, Likeness
from xlink.names.likeness import Agreement as Agreement
from xlink.names.scripts import MARKS, Script, script_of
from xlink.names.spelling import sounds, surname_likeness, word_likeness
from xlink.names.vocabulary import (
    HONOURS,
    PARTICLES,
    ROLES,
    SUFFIXES,
    TITLES,
    are_nicknames,
    is_given_name,
)

_LETTERS = rf"[^\W_][{MARKS}]*"
LINE_END_HYPHEN = r"[-‐‑\u00ad][ \t\r]*\n[ \t]*(?=[a-zß-ÿа-я])"
WORD = re.compile(
    rf"(?:{_LETTERS})+(?:(?:[-‐‑'’\u00ad](?![sS]\b|\d)|{LINE_END_HYPHEN})(?:{_LETTERS})+)*"
)
POSSESSIVE = re.compile(r"['’][sS]\b")
MAIDEN_NAME = re.compile(
    rf",?\s{{1,3}}(\()?(?:n[ée]e|geb\.|geborene|урожд\w*\.?)\s{{1,3}}(?P<name>{WORD.pattern})(?(1)\))"
)
_BROKEN = re.compile(r"(?<=\w)(?:[-‐‑\u00ad]\s+(?=[a-zß-ÿа-я])|\u00ad)")
_RUN_TOGETHER = re.compile(r"\b(?!Mac|Fitz|Van|Von|Del|Abu)([A-Z][a-z]{2,})(?=[A-Z][a-z]{2})")
_SERVANT_OF = re.compile(r"(?i)\babd[\s-]+[aeu]l\b[\s-]*")  # Abd al-Aziz is Abdul Aziz
_OF_THE_FAITH = re.compile(r"(?i)(?<=\w{3})[\s-]+[aeu][ld][\s-]+d(?:i|ee)ne?\b")  # Nur al-Din
_PATRONYMIC = re.compile(r"\w{2,}(?:[oey][vw](?:i|y)(?:t?ch|tsch)|[oei][vw]na|ichna)$")
# Ивановой, Иванову and Ивановым are filed with Иванов, and Невского with Невский.
_SURNAME_CASE = re.compile(r"(?<=\w\w(?:ov|ev|in|yn))(?:[aeu]|ym|oy)$")
_ADJECTIVE_CASE = re.compile(r"(?<=\wsk)(?:ogo|omu|[io]m|aya|uyu|oy)$")
_MOST_WORDS = 10  # of a name that is compared word by word

_SURNAME_ALONE = Likeness(Agreement.SURNAME, "the surname alone")
_INITIAL = Likeness(Agreement.INITIAL, "an initial for a given name")
_NICKNAME = Likeness(Agreement.NICKNAME, "a nickname")
_MIDDLE_AS_FIRST = Likeness(Agreement.NICKNAME, "a middle name used as the first")
_ENDING = Likeness(Agreement.NEAR, "one is the end of the other")
_SHORTENED = Likeness(Agreement.NEAR, "one has a further surname, or a married one")


@dataclass(frozen=True, slots=True, order=True)
class PersonName:
    given: tuple[str, ...]  # first and middle names; an initial is one letter
    surname: str  # its last word, since particles and first halves come and go
    suffix: str = ""
    script: Script = ""

    @property
    def middle(self) -> tuple[str, ...]:
        return self.given[1:]

    @property
    def words(self) -> tuple[str, ...]:
        return *self.given, self.surname

    @property
    def fullness(self) -> tuple[bool, int]:
        spelled_out = bool(self.given) and len(self.given[0]) > 1
        return spelled_out, sum(map(len, self.given)) + len(self.suffix)

    def to_json(self) -> list[list[str] | str]:
        return [list(self.given), self.surname, self.suffix, *filter(None, [self.script])]


def key_of(word: str) -> str:
    """One word as it is compared: O'Brien is OBrien, and Ji-sung is Jisung."""
    return "".join(words(word))


def mended(written: str) -> str:
    """Without the hyphens that a line's end put in."""
    return _BROKEN.sub("", written)


def surname_key(word: str) -> str:
    key = key_of(re.split("[-‐‑]", mended(word))[-1])
    if script_of(word) == "cyrillic":
        return _ADJECTIVE_CASE.sub("iy", _SURNAME_CASE.sub("", key))
    return key


def is_patronymic(word: str) -> bool:
    return bool(_PATRONYMIC.match(key_of(word)))


@lru_cache(100_000)
def parse_person(written: str) -> PersonName:
    """Read "Dr. John F. Smith Jr.", "Smith, John F." or "SMITH John".

    A maiden name becomes the last of the middle names.
    """
    written = _SERVANT_OF.sub("Abdul ", _RUN_TOGETHER.sub(r"\1 ", mended(written)))
    maiden = [key_of(match["name"]) for match in MAIDEN_NAME.finditer(written)]
    written = re.sub(r"[\"“(][^\"”)]*[\"”)]", " ", MAIDEN_NAME.sub(" ", written)).strip() or written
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
    if len(parts) == 1 and _has_family_name_first(tokens):
        tokens = [*tokens[1:], tokens[0]]
    tokens = _OF_THE_FAITH.sub("uddin", " ".join(tokens)).split(" ")
    *first_halves, _ = re.split("[-‐‑]", tokens[-1])
    given = [key for token in [*tokens[:-1], *first_halves] for key in _given_keys(token)]
    # A leading particle may be a given name ("Al", "Ben"), unless it is in lower case.
    keep_first = len(tokens) > 1 and not (tokens[0].islower() and not written.islower())
    given = [g for i, g in enumerate(given) if g not in PARTICLES or (i == 0 and keep_first)]
    if len(given) == 1 and given[0] in PARTICLES and not is_given_name(given[0]):
        given = []
    return PersonName((*given, *maiden), surname_key(tokens[-1]), suffix, script_of(written))


def _has_family_name_first(tokens: list[str]) -> bool:
    """As a patronymic at the end shows, or capitals at the start."""
    if len(tokens) == 3 and is_patronymic(tokens[2]) and not is_patronymic(tokens[1]):
        return len(tokens[1]) > 1 and not is_given_name(key_of(tokens[0]))
    first, *rest = tokens
    capitals = first.isupper() and len(first) > 3 and not is_given_name(key_of(first))
    return capitals and bool(rest) and all(t.istitle() and len(t) > 1 for t in rest)


def _is_title(key: str, tokens_left: int) -> bool:
    return key in TITLES or (key in ROLES and (tokens_left > 2 or not is_given_name(key)))


def _given_keys(token: str) -> list[str]:
    pieces = words(token)
    # "Jean-Pierre" is "Jean Pierre", but "Ji-sung" is "Jisung".
    return pieces if re.search("[-‐‑][A-ZÀ-Þ]", token) else ["".join(pieces)]


def agreement(one: PersonName, other: PersonName) -> Agreement:
    return likeness(one, other).grade


@lru_cache(200_000)
def likeness(one: PersonName, other: PersonName) -> Likeness:
    """How well two names agree: as well as their weakest part, in the best reading."""
    if _suffixes_clash(one.suffix, other.suffix):
        return CONFLICT
    one, other = sorted((one, other), key=lambda name: (len(name.given), name))
    in_order = _in_order(one, other)
    if in_order.grade > Agreement.NEAR or len(other.given) > _MOST_WORDS:
        return in_order
    return max([in_order, *_rearranged(one, other)], key=lambda found: found.grade)


def initials_differ(one: PersonName, other: PersonName) -> bool:
    """Whoever writes a middle initial gives the first one: Ann W. Berg is not Ann H. W. Berg.

    They are still worth showing to somebody who screens for either, so `likeness` allows it.
    """
    if not one.middle or not other.middle or one.given[0] != other.given[0]:
        return False
    mine, theirs = one.middle[0], other.middle[0]
    return min(len(mine), len(theirs)) == 1 and mine[0] != theirs[0]


def given_likeness(one: str, other: str, scripts: tuple[Script, Script] = ("", "")) -> Likeness:
    if len(one) == 1 or len(other) == 1:
        return _INITIAL if one[:1] == other[:1] else CONFLICT
    if one != other and are_nicknames(one, other):
        return _NICKNAME
    found = word_likeness(one, other, scripts)
    if found in (RESPELLED, SLIP) and not set(sounds(one)) & set(sounds(other)):
        # Francis is not Frances, nor Daniel Daniela.
        feminine = f"{one}a" == other or f"{other}a" == one or {one[-1], other[-1]} == {"a", "o"}
        if feminine or (is_given_name(one) and is_given_name(other)):
            return CONFLICT
    return found


def _in_order(short: PersonName, long: PersonName) -> Likeness:
    scripts = short.script, long.script
    surname = surname_likeness(short.surname, long.surname, scripts)
    if not surname:
        return CONFLICT
    if not short.given:
        # With nothing else to go by, a slip counts only in a long name that stands alone in both.
        alone = not long.given and min(len(short.surname), len(long.surname)) > 7
        return _SURNAME_ALONE if surname.grade > Agreement.NEAR or alone else CONFLICT
    given = _given_names(short.given, long.given, scripts)
    if surname.grade == Agreement.NEAR and given in (SLIP, _INITIAL):
        return CONFLICT
    return min(surname, given)


def _given_names(
    short: tuple[str, ...], long: tuple[str, ...], scripts: tuple[Script, Script]
) -> Likeness:
    if "".join(short) == "".join(long) and len(short[0]) > 1:
        return word_likeness(short[0], short[0], scripts)
    if len(long) > _MOST_WORDS:
        return CONFLICT
    compare = partial(given_likeness, scripts=scripts)
    for first, ones, others in _openings(short, long, compare):
        middles = max(_within(ones, others, compare), _within(others, ones, compare))
        if middles:  # those that fit cost nothing, unless by a slip
            return min(first, middles) if middles.grade == Agreement.NEAR else first
    for one, other in (short, long), (long, short):
        goes_by_middle = len(one[0]) > 1 and other[1:2] == one[:1]
        if goes_by_middle and max(
            _within(one, other[1:], compare), _within(other[1:], one, compare)
        ):
            return _MIDDLE_AS_FIRST
    in_full = len(short) > 1 and min(map(len, short)) > 1
    return _ENDING if in_full and _within(short, long[-len(short) :], compare) else CONFLICT


def _rearranged(short: PersonName, long: PersonName) -> Iterator[Likeness]:
    """The readings in which the two do not end with the same surname."""
    scripts = short.script, long.script
    ones, others = short.words, long.words
    if len(ones) != len(others) and len("".join(ones)) > 5:
        joined = word_likeness("".join(ones), "".join(others), scripts)
        if joined.grade > Agreement.NEAR:
            yield REDIVIDED
    for one, other in (short, long), (long, short):
        if len(one.given) > 1 and one.given[-1] + one.surname == other.surname:
            whole_again = replace(one, given=one.given[:-1], surname=other.surname)
            yield min(REDIVIDED, likeness(whole_again, other))
    if len(ones) < 2 or min(map(len, (ones[0], ones[-1]))) < 2:
        return

    def compare(one: str, other: str) -> Likeness:
        found = word_likeness(one, other, scripts)
        return found if found != SLIP or len(ones) > 2 else CONFLICT

    def begins(some: tuple[str, ...], whole: tuple[str, ...]) -> bool:
        openings = _openings(some, whole, compare)
        return any(
            _within(a, b, compare) or _within(b, a, compare) for _, a, b in openings if a and b
        )

    if len(ones) < len(others) and not is_given_name(short.surname) and begins(ones, others):
        yield _SHORTENED
    if len(others) == 2 and all(map(is_given_name, ones)):
        return  # John Thomas is not Thomas John
    for some, whole in (ones, others), (others, ones):
        for cut in range(1, len(some)):
            turned = (*some[cut:], *some[:cut])
            if compare(turned[-1], whole[-1]) and begins(turned, whole):
                yield REORDERED
    if len(ones) == len(others) and sorted(ones) == sorted(others):
        yield REORDERED


_Words = tuple[str, ...]
_Compare = Callable[[str, str], Likeness]


def _openings(
    ones: _Words, others: _Words, compare: _Compare
) -> Iterator[tuple[Likeness, _Words, _Words]]:
    """The ways in which two names start alike, and what is left of each. Two words may be one."""
    for a, b in (1, 1), (2, 1), (1, 2), (3, 1), (1, 3):
        taken = *ones[:a], *others[:b]
        if len(taken) == a + b and (a == b or min(map(len, taken)) > 1):
            found = compare("".join(ones[:a]), "".join(others[:b]))
            if found.grade >= (Agreement.NEAR if a == b else Agreement.SPELLING):
                yield found, ones[a:], others[b:]


def _within(some: _Words, whole: _Words, compare: _Compare) -> Likeness:
    """How well each of some words is found in a name, in order."""
    if not some:
        return SAME
    readings = (
        min(first, _within(ones, others, compare))
        for start in range(len(whole))
        for first, ones, others in _openings(some, whole[start:], compare)
    )
    return next(filter(None, readings), CONFLICT)


def _suffixes_clash(one: str, other: str) -> bool:
    return bool(one and other) and one != other and {one, other} != {"jr", "ii"}
