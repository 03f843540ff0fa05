"""Putting right the names that a document's other names show to be cut wrongly."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from xlink.annotating.chaining.bearers import word_before
from xlink.annotating.chaining.chains import ORG, PERSON, PLACE
from xlink.annotating.tagging.judge import DOUBTED, SOUND, Name
from xlink.annotating.text.english import BODIES, PAPERS
from xlink.annotating.text.spans import Spans
from xlink.folding import words
from xlink.names.frequency import zipf
from xlink.names.people import Agreement, PersonName, agreement, key_of, parse_person, surname_key
from xlink.names.things import has_legal_form
from xlink.names.vocabulary import (
    GENERIC_NOUNS,
    ORGANISATION_WORDS,
    PARTICLES,
    ROLES,
    STOP_WORDS,
    TITLES,
    is_given_name,
)

SUFFIX = re.compile(r",?\s{1,2}(?:[JS][rR]\b\.?|(?:II|III|IV)\b)")
_INVERTED = re.compile(
    r"(?m)(?:^[ \t]*|(?<=[:;(\t]) ?)"
    r"([A-ZÀ-Þ][\w'’-]+) ?, ([A-ZÀ-Þ][\w-]+)(?: [A-Z]\b(?!\.[A-Z])\.?)?"
)
_AUTHOR = re.compile(
    r"(?<![\w'’-])([A-ZÀ-Þ][a-zß-ÿ][\w'’-]{0,30}),\s[A-Z]\.(?:[ -]?[A-Z]\.){0,2}"
    r"(?=(?:,[^\n()]{0,150}|\s(?:&|and|et)\s[^\n()]{0,60})?\s\((?:19|20)\d\d)"
)
_ENDS_AN_ENTRY = re.compile(r"[ \t]*(?:[:;()\t\r\n]|\Z)|\.?,? \(?\d{4}\b")
_WORD = re.compile(r"[^\W\d_]+")
_LONE_WORD = re.compile(r"(?<![\w-])[A-Z][\w-]++(?!\s[A-Z][a-z])")
_DASHED = re.compile(r"(?<![\w-])([A-Z]\w+)[-‐‑–]([A-Z]\w+)")
_WRAPPED = re.compile(r"[a-z] (\w+) *\r?\n *[\w-]+")
_REST = re.compile(r"\s([a-z]+)")
_CITES = re.compile(r"\.|\s*[§\d]")  # an abbreviation, or a volume before its page
_NUMERALS = ("i",), ("ii",), ("iii",), ("iv",)  # of a heading
_KIND = re.compile(r"\b([A-Z]{3,})s\b")  # after NGOs, an NGO is no name either
_MISREAD_NUMBER = re.compile(r"[Il][IOl\d]")
# Every firm has these, so that the name alone does not say whose is meant.
_ORGAN = re.compile(
    r"(?i)board of (?:directors|trustees)|(?:advisory|audit|compensation|executive"
    r"|management|remuneration|risk|steering|supervisory) (?:board|committee)"
)
_ARTICLE = re.compile(r"(?i)\bthe\s+\Z")
_WELL_KNOWN = 8  # uses of a surname, after which odd names that hold it are its bearer's


def mended(text: str, names: list[Name]) -> list[Name]:
    names = _doubting_labels(text, _without_fragments(text, names))
    names = replaced(names, list(_wrapped(text, names)))
    names = replaced(names, list(_pairs(text, names)))
    names = replaced(names, list(_suffixed(text, names)))
    names = replaced(names, list(_cited(text, names)))
    names = replaced(names, list(_firms_for_short(text, names)))
    people = {name: parse_person(text[name.start : name.end]) for name in names if _is_person(name)}
    full: defaultdict[str, Counter[PersonName]] = defaultdict(Counter)
    for name, person in people.items():
        if name.sound:
            full[person.surname][person] += bool(person.given)
    uses = Counter(surname_key(text[name.start : name.end]) for name in names)
    well_known = {surname: +full[surname] for surname in full if uses[surname] >= _WELL_KNOWN}
    names = [name for name in names if not _is_stray(text, name, well_known)]
    return replaced(names, list(_inverted(text, names, full)))


def _without_fragments(text: str, names: list[Name]) -> list[Name]:
    """OCR breaks words: "Ada Okon edo" is nobody new."""
    whole = Counter(_WORD.findall(text))

    def is_broken(name: Name) -> bool:
        rest = _REST.match(text, name.end)
        last = text[name.start : name.end].split()[-1]
        return bool(rest and rest[1] not in STOP_WORDS and whole[last + rest[1]] > 1)

    return [name for name in names if not is_broken(name)]


def _doubting_labels(text: str, names: list[Name]) -> list[Name]:
    """A job, "the Court", a paper's title or a citation's "Cong." is not in the cast."""
    by_spelling = defaultdict(list)
    for name in names:
        by_spelling[" ".join(text[name.start : name.end].split())].append(name)
    doubted, kinds = set(), set(_KIND.findall(text))
    in_full = {token for written in by_spelling if " " in written for token in written.split()}
    for written, same in by_spelling.items():
        *others, last = words(written)
        is_job = same[0].type == ORG and last in ROLES and not _is_body(written)
        is_plural = written.removesuffix("s") in kinds
        is_label = not others and (last in GENERIC_NOUNS or last in BODIES or is_plural)
        is_paper = last in PAPERS and not is_given_name(last)
        cited = sum(bool(_CITES.match(text, name.end)) for name in same)
        is_citation = same[0].type == ORG and cited > max(3, 0.8 * len(same))
        is_label |= bool(_MISREAD_NUMBER.fullmatch(written))
        is_label |= bool(_ORGAN.fullmatch(written))
        is_label |= written not in in_full and _is_two_surnames(text, same)
        if is_job or is_label or is_paper or (is_citation and not has_legal_form(written)):
            doubted.update(same)
    return [
        name._replace(chance=min(name.chance, DOUBTED)) if name in doubted else name
        for name in names
    ]


def _is_two_surnames(text: str, same: list[Name]) -> bool:
    """A law or a ticket, unless a title or a given name shows it to be one person's name."""
    pair = _is_person(same[0]) and _DASHED.fullmatch(text, *same[0].span)
    if not pair or key_of(pair[1]) in PARTICLES or is_given_name(key_of(pair[1])):
        return False
    return not any(word_before(text, name.start, TITLES | ROLES) for name in same)


def _is_person(name: Name) -> bool:
    return name.type == PERSON


def replaced(names: list[Name], better: list[Name]) -> list[Name]:
    better = better[:1] + [name for last, name in pairwise(better) if last.end <= name.start]
    taken = Spans(name.span for name in better)
    return sorted([*better, *(name for name in names if not taken.over(name.span))])


def _wrapped(text: str, names: list[Name]) -> Iterator[Name]:
    """A line of prose may end between a given name and its surname."""
    for one, other in pairwise(filter(_is_person, names)):
        found = _WRAPPED.fullmatch(text, max(0, one.start - 2), other.end)
        if found and is_given_name(key_of(found[1])):
            yield other._replace(start=one.start)


def _pairs(text: str, names: list[Name]) -> Iterator[Name]:
    """In "the Berg-Quill bill" are two people, where the text knows both."""
    people = [text[name.start : name.end].split() for name in names if _is_person(name)]
    surnames = {tokens[-1] for tokens in people if len(tokens) > 1}
    for pair in _DASHED.finditer(text):
        if pair[0] not in surnames and surnames.issuperset(pair.groups()) and pair[1] != pair[2]:
            yield from (Name(*pair.span(half), PERSON, SOUND) for half in (1, 2))


def _suffixed(text: str, names: list[Name]) -> Iterator[Name]:
    for name in filter(_is_person, names):
        if suffix := SUFFIX.match(text, name.end):
            yield name._replace(end=suffix.end())
        elif text[name.end - 3 : name.end + 1] in (" Jr.", " Sr."):
            yield name._replace(end=name.end + 1)


def _cited(text: str, names: list[Name]) -> Iterator[Name]:
    """The authors in "Berg, A., & Quill, T. M. (2019)"."""
    places = Spans(name.span for name in names if name.sound and name.type == PLACE)
    for author in _AUTHOR.finditer(text):
        if not places.over(author.span(1)) and not has_legal_form(author[0]):
            yield Name(*author.span(), PERSON, SOUND)


def _firms_for_short(text: str, names: list[Name]) -> Iterator[Name]:
    """After "Brindle Marine Inc", a "Brindle" that the judge made little of is that firm."""
    firms = (text[name.start : name.end] for name in names if name.sound and name.type == ORG)
    firsts = {firm.split()[0] for firm in firms if has_legal_form(firm)}
    held = Spans(n.span for n in names if n.sound or len(text[n.start : n.end].split()) > 1)
    for word in _LONE_WORD.finditer(text) if firsts else ():
        if word[0] in firsts and not held.over(word.span()) and zipf(key_of(word[0])) < 4.5:
            yield Name(*word.span(), ORG, SOUND)


def _is_among(person: PersonName, known: Counter[PersonName]) -> bool:
    return any(agreement(person, other) >= Agreement.INITIAL for other in known)


def _inverted(text: str, names: list[Name], full: dict[str, Counter[PersonName]]) -> Iterator[Name]:
    """ "Berg, Ada" at the head of an entry, where "Ada Berg" is known or Ada is a given name."""
    places = Spans(name.span for name in names if name.sound and name.type == PLACE)
    for entry in _INVERTED.finditer(text):
        person = parse_person(entry[0])
        if not person.given or (_is_ordinary(person.surname, 5) and person.surname not in full):
            continue
        is_known = _is_among(person, full.get(person.surname, Counter()))
        is_listed = is_given_name(key_of(entry[2])) and _ENDS_AN_ENTRY.match(text, entry.end())
        is_address = places.over(entry.span(2)) or is_given_name(key_of(entry[1]))
        if is_known or (is_listed and not is_address):
            suffix = SUFFIX.match(text, entry.end())
            yield Name(entry.start(1), (suffix or entry).end(), PERSON, SOUND)


def _is_stray(text: str, name: Name, well_known: dict[str, Counter[PersonName]]) -> bool:
    """A citation or a heading ("Berg Memorandum", "Firing Berg"), or a damaged first name."""
    written = text[name.start : name.end]
    found = words(written)
    if len(found) < 2 or well_known.keys().isdisjoint(found):
        return False
    person = parse_person(written)
    if name.type == PERSON and person.surname in well_known:
        return bool(person.given) and _is_misread(person, well_known)
    if name.type == PERSON:
        return not is_given_name(found[0]) or not name.sound
    is_definite = _ARTICLE.search(text, max(0, name.start - 8), name.start)
    return not name.sound or not (_is_body(written) or is_definite or name.type == PLACE)


def _is_body(written: str) -> bool:
    return has_legal_form(written) or not ORGANISATION_WORDS.isdisjoint(words(written))


def _is_misread(person: PersonName, well_known: dict[str, Counter[PersonName]]) -> bool:
    if is_given_name(person.given[0]):
        return False
    known = well_known[person.surname]
    if known[person] < 2 and not well_known.keys().isdisjoint(person.given):
        return True  # two surnames side by side
    usual, count = known.most_common(1)[0] if known else (person, 0)
    if known[person] >= count > 0 or (count and agreement(person, usual) > Agreement.CONFLICT):
        return False
    is_piece = usual != person and any(word in usual.given[0] for word in person.given if word[1:])
    return is_piece or person.given in _NUMERALS or any(map(_is_ordinary, person.given))


def _is_ordinary(word: str, frequency: float = 3.5) -> bool:
    return len(word) > 1 and zipf(word) > frequency and not is_given_name(word)
