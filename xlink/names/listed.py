"""The names within what a list calls a name: "M/V Selvara (formerly Orvane), in liquidation"."""

import re
from collections.abc import Iterator
from itertools import islice

from xlink.folding import words
from xlink.names.frequency import zipf
from xlink.names.scripts import script_of
from xlink.names.things import has_legal_form, thing_words
from xlink.names.vocabulary import (
    DIGNITIES,
    LEGAL_FORMS,
    LINKING_WORDS,
    RANKS,
    TITLES,
    is_given_name,
)

_ALSO = re.compile(
    r"(?i)[\s,;(\[-]+(?:(?:formerly|previously|now|also)(?: (?:known as|called|named))?"
    r"|(?:trading|doing business) as|[afn][./]k[./]a\.?|fka|d[./]?b[./]?a\.?|t/a|vormals|ex-"
    r"|(?-i:aka|alias))"
    r"(?:(?<=-)|[:\s]+)|(?<=[(\[])(?:ex|aka|alias)\b[.:\s-]+"
)
_STATE = re.compile(
    r"(?i)[\s,(\[\"“–-]+(?:(?:in|under|en|em)(?: (?:voluntary|compulsory))? (?:liquida\w+"
    r"|administration|receivership|bankruptcy|konkurs|insolvenz|faillite)|w likwidacji"
    r"|w upadłości|i\. ?l\.|в ликвидации|dissolved|deceased|struck off)[)\]\"”.]*$"
)
_OPENING = re.compile(
    r"(?i)^(?:(?:the )?(?:so[ -]called|self[ -]\w+ed|late)|messrs\.?"
    r"|(?:the )?(?:estate|(?:liquidator|receiver|administrator)s?) of"
    r"|(?:motor )?(?:vessel|tanker|yacht)|[mfs][/.][vtsy]\.?|m[vt]|ss)\s+"
)
_BRACKETS = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]")
_QUOTED = re.compile(r"(?<!\w)[\"“«„'](.{4,}?)[\"”»“'](?!\w)")
_PAUSE = re.compile(r",\s+|;\s*|\s[-–—]\s|(?i:\sc/o\s)")
_SLASH = re.compile(r"(?<=\w{3})\s*/\s*(?=\w{3})")
_AND = re.compile(r" (?:and|&) ")
_CLOSING_FORMS = LEGAL_FORMS - {"company", "co", "corporation"}  # these also stand within names
_OFFICES = RANKS | TITLES | DIGNITIES
_ORDINARY = 3.3  # zipf


def whole_names(listed: str) -> list[str]:
    """The name as listed, and each that is left when words that are no part of any name go."""
    found = [listed]
    for part in _ALSO.split(listed):
        part = _STATE.sub("", part.strip(" ,;"))
        if part.count("(") != part.count(")"):
            part = re.sub(r"[()]", "", part)
        found += [part, _OPENING.sub("", part)]
    return [name for name in dict.fromkeys(found) if words(name)]


def possible_names(listed: str, is_person: bool) -> list[str]:
    """Parts that may be the name. The words left out may also have told two bearers apart."""
    outer = _BRACKETS.sub("", listed).strip()
    found = [outer, *(one for one in _BRACKETS.findall(listed) if _names_again(one, outer))]
    if _SLASH.search(outer):
        found += filter(_is_telling, _SLASH.split(outer))
    found += filter(_is_telling, _of_person(outer) if is_person else _of_thing(outer))
    return [
        name
        for name in dict.fromkeys(found)
        if words(name) and thing_words(name) != thing_words(listed)
    ]


def _names_again(inner: str, outer: str) -> bool:
    """In another script, or as an acronym; most brackets hold a place."""
    if script_of(inner) != script_of(outer):
        return True
    letters = iter("".join(words(outer)))
    is_short = inner.isupper() and inner.isalpha() and len(inner) > 2 and inner[0] == outer[:1]
    return is_short and all(letter in letters for letter in "".join(words(inner)))


def _is_telling(name: str) -> bool:
    core = thing_words(name)
    return len(core) > 1 or any(len(word) > 4 and zipf(word) < _ORDINARY for word in core)


def _of_thing(name: str) -> Iterator[str]:
    yield from _QUOTED.findall(name)
    # A legal form ends a name: what follows is a number, a branch or a state.
    tokens = name.split()
    ends = (n for n in range(2, len(tokens)) if "".join(words(tokens[n - 1])) in _CLOSING_FORMS)
    yield from (" ".join(tokens[:end]) for end in islice(ends, 1))
    for pause in _PAUSE.finditer(name):
        head, tail = name[: pause.start()], name[pause.end() :]
        is_apart = not pause[0].startswith(",") or (has_legal_form(tail) and " " in tail)
        if has_legal_form(head) or (len(words(head)) > 1 and is_apart):
            yield head


def _of_person(name: str) -> Iterator[str]:
    """Without a job, a rank or an employer; or each of two people."""
    if len(both := _AND.split(name)) > 1 and all(len(words(one)) > 1 for one in both):
        yield from both
    parts = _PAUSE.split(name)
    kept = [part for part in parts if not _is_office(part) and not has_legal_form(part)]
    if kept != parts and len(words(" ".join(kept))) > 1:
        yield ", ".join(kept)
    tokens = parts[0].split()
    offices = [n for n, token in enumerate(tokens[:-2]) if _OFFICES.intersection(words(token))]
    if offices:
        rest = tokens[offices[-1] + 1 :]
        if rest[0].lower() in LINKING_WORDS:  # Minister of Trade Bo Ek
            while len(rest) > 2 and _is_ordinary(rest[0]):
                rest = rest[1:]
            yield " ".join(rest[-2:])
        yield " ".join(rest)


def _is_office(part: str) -> bool:
    """As "7th Baronet" and "Earl of Tarn" are; but "Dr. Amin" is a given name with its title."""
    found = words(part)
    marks = [word in _OFFICES or word[0].isdigit() for word in found]
    return any(marks) and (marks[-1] or not LINKING_WORDS.isdisjoint(found))


def _is_ordinary(token: str) -> bool:
    return all(zipf(word) >= _ORDINARY + 1 and not is_given_name(word) for word in words(token))
