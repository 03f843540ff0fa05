"""Where a text names somebody of one surname, and how much of the name each mention gives."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from xlink.annotating.text.sentences import PARAGRAPH_BREAK
from xlink.model.records import Span
from xlink.names.frequency import zipf
from xlink.names.people import (
    LINE_END_HYPHEN,
    MAIDEN_NAME,
    WORD,
    Agreement,
    PersonName,
    given_likeness,
    is_patronymic,
    key_of,
    parse_person,
    surname_key,
)
from xlink.names.vocabulary import (
    CALENDAR,
    FURNITURE,
    GENDER_OF_TITLE,
    LEGAL_FORMS,
    ORGANISATION_WORDS,
    PARTICLES,
    ROLES,
    STOP_WORDS,
    TITLES,
    are_nicknames,
    is_given_name,
)

_SUFFIX = re.compile(r",?\s{1,3}(?:(?i:[js]n?r)\b\.?|(?:II|III|IV|Junior|Senior(?!\s+\w))\b)")
_JOINT = re.compile(r"\.?\s*[\"“(]|[\"”)]\s*|\.\s*|\s+")
_NEEDS_FOLDING = re.compile(
    rf"[^\x00-\x7f](?<=[\w\u0300-\u036f\u00ad])|['’](?=[^\Ws]|s\w)|{LINE_END_HYPHEN}"
)
_TWO_MORE = re.compile(r"\s(\w+)\s(\w+)")
_SMALL_WORDS = STOP_WORDS | CALENDAR
_NOT_NAMES = _SMALL_WORDS | TITLES | ROLES | FURNITURE | LEGAL_FORMS
_LONGEST_NAME = 5  # words before the surname


@dataclass(frozen=True, slots=True)
class Naming:
    span: Span
    name: PersonName
    gender: str = ""


def find_namings(
    text: str, surname: str, known: Collection[PersonName], tagged: Collection[int]
) -> list[Naming]:
    """`known` helps to read unusual or lower-case names; `tagged` is where a tagger saw one end."""
    firsts = {name.given[0] for name in known if name.given and len(name.given[0]) > 1}
    read = (_read(text, word, firsts, word[1] in tagged) for word in _occurrences(text, surname))
    return [naming for naming in read if naming]


def _occurrences(text: str, surname: str) -> Iterator[Span]:
    done = 0
    for hint in sorted(_hints(text, surname)):
        if hint < done:
            continue
        for word in WORD.finditer(text, max(done, hint - 40), hint + len(surname) + 40):
            if word.start() <= hint < word.end():
                done = word.end()
                if surname_key(word[0]) == surname:
                    yield word.span()


def _hints(text: str, surname: str) -> Iterator[int]:
    """Folding every word would be slow: only one with an accent or an apostrophe needs it."""
    lower = text.encode("ascii", "replace").lower().decode()  # offsets stay as they are
    start = -1
    while (start := lower.find(surname, start + 1)) >= 0:
        yield start
    yield from (match.start() for match in _NEEDS_FOLDING.finditer(text))


def _read(text: str, word: Span, firsts: set[str], tagged: bool) -> Naming | None:
    if any(maiden.span("name") == word for maiden in _maiden_names_near(text, word)):
        return None
    before = _words_before(text, word[0])
    suffix = _SUFFIX.match(text, word[1]) or MAIDEN_NAME.match(text, word[1])
    end = suffix.end() if suffix else word[1]
    written = text[word[0] : word[1]]
    if start_at := _name_length(before, written, firsts):
        start = before[start_at - 1].start()
        return _naming(text, (start, end), before[start_at:])
    while before and before[0][0].lower() in PARTICLES:
        word, before = (before[0].start(), word[1]), before[1:]
    if inverted := _inverted_end(text, (word[0], end), firsts):
        return _naming(text, (word[0], inverted), [])
    after_article = before and before[0][0].lower() in ("the", "a")  # the Smith family, a Ford
    if not tagged and (written.islower() or after_article or _continues_as_another_name(text, end)):
        return None
    naming = _naming(text, (word[0], end), before)
    return replace(naming, name=replace(naming.name, given=()))


def _maiden_names_near(text: str, word: Span) -> Iterator[re.Match[str]]:
    return MAIDEN_NAME.finditer(text, max(0, word[0] - 40), word[1] + 1)


def _naming(text: str, span: Span, before: list[re.Match[str]]) -> Naming:
    gender = GENDER_OF_TITLE.get(key_of(before[0][0]), "") if before else ""
    return Naming(span, parse_person(text[span[0] : span[1]]), gender)


def _words_before(text: str, start: int) -> list[re.Match[str]]:
    """The words that lead up to `start` with no break between, nearest first."""
    found: list[re.Match[str]] = []
    quoted = False
    for maiden in _maiden_names_near(text, (start, start)):
        start = maiden.start() + 1 if text[maiden.end() : start].isspace() else start
    for word in reversed(list(WORD.finditer(text, max(0, start - 100), start))):
        gap = text[word.end() : start]
        if gap[-1:] in ('"', "“", "(") and not quoted:
            break
        quoted = gap[:1] in ('"', "”", ")")
        if not _JOINT.fullmatch(gap) or PARAGRAPH_BREAK.search(gap.replace("\n  ", "\n")):
            break
        if gap[0] == "." and len(word[0]) > 1 and key_of(word[0]) not in TITLES:
            break
        found.append(word)
        start = word.start()
    return found[: _LONGEST_NAME + 1]


def _name_length(before: list[re.Match[str]], surname: str, firsts: set[str]) -> int:
    """How many of the words before a surname are given names, initials and particles."""
    length = unknown = 0
    for place, match in enumerate(before[:_LONGEST_NAME], 1):
        word, key = match[0], key_of(match[0])
        first = key_of(re.split("[-‐‑]", word)[0])
        cased = word[0].isupper() or surname.islower()
        halves = key + key_of(before[place - 2][0]) if place > 1 else key  # Ji Sung for Ji-sung
        if cased and (firsts & {first, key, halves} or _is_nickname(first, firsts, word)):
            quoted = match.string[match.end() : match.end() + 1] in '"”)'
            return place + (_leads(before[place:]) or (quoted and place < len(before)))
        if key in PARTICLES and not (word[0].isupper() and is_given_name(key)):
            continue
        if not cased or (len(key) > 1 and key in _NOT_NAMES and not is_given_name(key)):
            break
        if len(key) == 1:
            dotted = match.string[match.end()] == "."
            if word.isupper() and (dotted or key not in "ai") and not _ends_abbreviation(match):
                length = place
        elif surname.islower():
            break
        elif is_given_name(first) and key not in TITLES:
            length = place
        elif key in ORGANISATION_WORDS or key in _NOT_NAMES or (unknown := unknown + 1) > 2:
            break
        elif zipf(key) < 4.3 and not (length and len(before[length - 1][0]) > 1):
            length = place
    return length


def _is_nickname(key: str, firsts: set[str], word: str) -> bool:
    return (
        word[0].isupper() and key not in _NOT_NAMES and any(are_nicknames(key, f) for f in firsts)
    )


def _leads(before: list[re.Match[str]]) -> bool:
    """Whether one more word belongs to the name, as in "J. Edgar Hoover" but not in a bare list."""
    if not before or not before[0][0][0].isupper():
        return False
    if any(word[0][0].isupper() and key_of(word[0]) not in _NOT_NAMES for word in before[1:2]):
        return False
    key = key_of(before[0][0])
    if len(key) == 1:
        return before[0].string[before[0].end()] == "." and not _ends_abbreviation(before[0])
    return is_given_name(key) and key not in _NOT_NAMES


def _ends_abbreviation(letter: re.Match[str]) -> bool:
    """The S of "U.S. Smith" or the D of "Ph.D. John Smith"."""
    around = letter.string[max(0, letter.start() - 3) : letter.end() + 2]
    return bool(re.search(r"U\.[SKN]|[hM]\.D|['’]S", around))


def _inverted_end(text: str, surname: Span, firsts: set[str]) -> int | None:
    """Where "Smith, John F." ends, if that is what follows the surname."""
    if (rest := _TWO_MORE.match(text, surname[1])) and is_patronymic(rest[2]):
        whole = parse_person(text[surname[0] : rest.end()])  # Lavrov Sergei Viktorovich
        if rest[1].istitle() and whole.surname == surname_key(text[slice(*surname)]):
            return rest.end()
    after = re.compile(r",[ \t]*\n?[ \t]*").match(text, surname[1])
    heading = surname[0] == 0 or text[surname[0] - 1] == "\n"
    first = after and WORD.match(text, after.end())
    if not first or not first[0][0].isupper():
        return None
    key = key_of(first[0])
    initial = len(key) == 1 and text[first.end() : first.end() + 1] == "."
    if not initial and not any(given_likeness(key, f).grade > Agreement.INITIAL for f in firsts):
        return None
    end = first.end() + initial
    while (gap := re.compile(" ?").match(text, end)) and (word := WORD.match(text, gap.end())):
        if len(word[0]) == 1 and word[0].isupper():
            end = word.end() + (text[word.end() : word.end() + 1] == ".")
        elif word[0][0].isupper() and end == first.end() and _is_middle(word[0], heading):
            end = word.end()
        elif word[0][0].isupper() and zipf(key_of(word[0])) < 4.5 and end == first.end() + initial:
            return None  # a list: "Smith, John Locke"
        else:
            break
    suffix = _SUFFIX.match(text, end)
    return suffix.end() if suffix else end


def _is_middle(word: str, heading: bool) -> bool:
    key = key_of(word)
    return key not in _NOT_NAMES and (is_given_name(key) or (heading and zipf(key) < 4))


def _continues_as_another_name(text: str, end: int) -> bool:
    following = re.compile(r"(?: |\n| \n)(&|[A-Z][a-z]+)").match(text, end)
    return bool(following) and following is not None and following[1].lower() not in _SMALL_WORDS
