"""Names of organisations, places and other things: legal forms, acronyms and short forms."""

import re
from functools import lru_cache

from xlink.folding import words
from xlink.names.people import POSSESSIVE, Agreement
from xlink.names.vocabulary import (
    ABBREVIATIONS,
    DROPPED_WORDS,
    LEGAL_FORMS,
    LINKING_WORDS,
    ORGANISATION_WORDS,
)

_DOTTED = re.compile(r"\b(?:[^\W\d_]\.){1,5}[^\W\d_]\b\.?")
_UNITED_STATES = re.compile(r"\bUSA?\b")
_PLURAL_ACRONYM = re.compile(r"(?<=\b[A-Z]{2})s\b|(?<=[A-Z]{3})s\b")
_NATION = ("united", "state")


def _undotted(written: str) -> str:
    return _DOTTED.sub(lambda match: match[0].replace(".", ""), written)


@lru_cache(200_000)
def thing_words(written: str) -> tuple[str, ...]:
    """The name's folded words, without its article and legal form."""
    text = _PLURAL_ACRONYM.sub("", _undotted(POSSESSIVE.sub("s", written)))
    text = _UNITED_STATES.sub("United States", text).replace("&", " and ")
    found = [ABBREVIATIONS.get(word, word) for word in words(text)]
    if len(found) > 1 and found[0] in ("the", "nv"):
        del found[0]
    while len(found) > 1 and (found[-1] in LEGAL_FORMS or found[-1] == "and"):
        found.pop()
    return tuple(found)


@lru_cache(200_000)
def singular_words(written: str) -> tuple[str, ...]:
    """A final s comes and goes: Ford Motor and Ford Motors, Moody's and Moodys."""
    return tuple(word.removesuffix("s") if len(word) > 4 else word for word in thing_words(written))


@lru_cache(200_000)
def thing_key(written: str) -> str:
    return "".join(singular_words(written))


@lru_cache(200_000)
def has_legal_form(written: str) -> bool:
    found = words(_undotted(written))
    return len(found) > 1 and found[-1] in LEGAL_FORMS


def looks_like_organisation(written: str) -> bool:
    found = thing_words(written)
    marked = not ORGANISATION_WORDS.isdisjoint(found) or "of" in found or "and" in found
    return marked or has_legal_form(written)


@lru_cache(200_000)
def is_acronym(written: str) -> bool:
    letters = re.sub(r"[.&\s]|s$|(?<=[A-Z])o(?=[A-Z])", "", written)
    return 2 <= len(letters) <= 7 and letters.isupper() and len(thing_words(written)) == 1


@lru_cache(200_000)
def acronyms(written: str) -> frozenset[str]:
    """What a name may be shortened to: "Bank of Japan" gives bj and boj."""
    core = thing_words(written)
    main = tuple(word for word in core if word not in LINKING_WORDS)
    forms = [core, main, (*main, words(_undotted(written))[-1]) if has_legal_form(written) else ()]
    if singular_words(written)[:2] == _NATION and len(main) > 4:
        forms.append(main[2:])
    return frozenset("".join(word[0] for word in form) for form in forms if len(form) > 1)


@lru_cache(200_000)
def short_forms(written: str) -> frozenset[str]:
    """The keys of its opening words, and of what follows "U.S."."""
    whole = singular_words(written)
    if whole[:2] == _NATION:
        return frozenset(["".join(whole[2:])] if whole[2:] else [])
    starts = [whole[:length] for length in range(1, len(whole))]
    if len(whole) > 1 and whole[1] in LINKING_WORDS and whole[1] != "and":
        del starts[0]  # the Bank of Japan is not "Bank"
    return frozenset("".join(start) for start in starts if start[-1] not in LINKING_WORDS)


def is_short_for(short: str, long: str) -> bool:
    """Ford may be Ford Motor Co; but Sumitomo Corp is whole, and is not Sumitomo Bank."""
    if thing_key(short) not in short_forms(long):
        return False
    rest = thing_words(long)[len(thing_words(short)) :]
    return not has_legal_form(short) or DROPPED_WORDS.issuperset(rest)


@lru_cache(200_000)
def thing_agreement(one: str, other: str) -> Agreement:
    if thing_key(one) == thing_key(other):
        return Agreement.SAME
    short, long = sorted((one, other), key=lambda name: len(thing_words(name)))
    letters = short.split()[0].rstrip(",") if has_legal_form(short) else short  # IBM Corp
    if is_acronym(letters) and "".join(thing_words(short)) in acronyms(long):
        return Agreement.INITIAL
    return Agreement.NICKNAME if is_short_for(short, long) else Agreement.CONFLICT
