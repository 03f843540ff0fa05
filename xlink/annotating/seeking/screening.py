"""Where documents have the names of a list's entries."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from xlink.annotating.chaining.bearers import find_bearers
from xlink.annotating.chaining.chains import ORG, PERSON, PLACE
from xlink.annotating.chaining.namings import find_namings
from xlink.annotating.seeking.query import OTHER
from xlink.annotating.seeking.sightings import Lookout, Sighting, Sought
from xlink.annotating.text.sentences import Sentences, squeeze
from xlink.folding import words
from xlink.model.records import Document, Known, Span
from xlink.model.results import Finding
from xlink.names.frequency import zipf
from xlink.names.likeness import SAME, Agreement, Likeness
from xlink.names.listed import possible_names, whole_names
from xlink.names.people import key_of, parse_person, surname_key
from xlink.names.scripts import JOINED, script_of
from xlink.names.spelling import INFLECTED, TRANSLITERATED, sounds, word_likeness
from xlink.names.things import has_legal_form, is_acronym, telling_words, thing_words
from xlink.names.vocabulary import is_given_name

# How lists write the types whose names are read in different ways.
_TYPES = {
    **dict.fromkeys(("person", "individual"), PERSON),
    **dict.fromkeys(("org", "organisation", "organization", "company", "publicbody"), ORG),
    "entity": ORG,
    **dict.fromkeys(("vessel", "ship", "aircraft", "airplane"), OTHER),
    "place": PLACE,
}
_RARE = 3.3  # zipf; a commoner surname or nickname says nothing by itself
_QUOTED = 200  # characters on either side of a name, at most
_AFTER_COMMA = re.compile(r" ?,\s+([A-Z]\w+)")
# What parts a name's words in an address, a file's name, a table, Markdown or a quoted mail.
_SPACING = re.compile(r"[_*|]|\.(?=[\w.]{1,60}@)|(?<=\n)>[> ]*")
_LETTER_SPACED = re.compile(r"(?<!\S)(?:[^\W\d] ){3,}[^\W\d]\b")
_UNSEEN = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_SURNAME_ALONE = Likeness(Agreement.SURNAME, "the surname alone")


class Role(IntEnum):
    """Which of an entry's names was looked for."""

    SURNAME = 0
    PART = 1  # of a name that has more words
    ALIAS = 2
    NAME = 3


class Hit(NamedTuple):
    document: str
    span: Span
    written: str
    sought: Sought
    role: Role
    likeness: Likeness

    @property
    def is_slight(self) -> bool:
        """Whether so little of a name is there that no context could make it a match."""
        one_word = len(self.sought.words) == 1 and not JOINED.search(self.written)
        if " " not in self.written and (self.written.islower() or self.written.isdigit()):
            return True
        if self.role == Role.ALIAS and self.written.isalpha() and not JOINED.search(self.written):
            return True  # "Norbank" for the alias "Nor Bank" may be its parent
        as_listed = self.role == Role.NAME and telling_words(self.written) == self.sought.words
        if one_word and has_legal_form(self.sought.written) and zipf(self.sought.words[0]) >= _RARE:
            return not has_legal_form(self.written)  # "Forum" for Forum LLC
        return one_word and not as_listed

    @property
    def strength(self) -> tuple[bool, bool, bool, Agreement, Role]:
        whole = not self.is_slight, self.role != Role.PART, len(self.sought.words) > 1
        return *whole, self.likeness.grade, self.role


def type_of(known: Known) -> str | None:
    return _TYPES.get("".join(words(known.type or "")))


class Screen:
    def __init__(self, entries: Sequence[Known], among: Sequence[Known] = ()) -> None:
        """If they are only some of a list, `among` is all of it, for its given names."""
        self._entries: defaultdict[Sought, list[tuple[int, Role]]] = defaultdict(list)
        for number, known in enumerate(entries):
            for sought, role in _names(known):
                self._entries[sought].append((number, role))
        self._lookout = Lookout(self._entries)
        names = [*self._entries, *(name for known in among for name, _ in _names(known))]
        self._given = {name.words[0] for name in names if name.is_person and name.words[1:]}

    def hits(self, document: Document) -> Iterator[tuple[int, Hit]]:
        """Each with its entry's place in the list."""
        text, cuts = _as_seen(document.text)
        alone: dict[str, set[Span]] = {}
        for seen in self._lookout.sightings(text):
            start, end = seen.span
            written = squeeze(text[start:end])
            span = start + bisect_right(cuts, start), end + bisect_right(cuts, end - 1)
            for number, role in self._entries[seen.sought]:
                likeness = _likeness(seen, written, role)
                if likeness and role == Role.SURNAME:
                    if (surname := surname_key(written)) not in alone:
                        alone[surname] = _without_given_name(text, surname, self._given)
                    if not any(a <= start < b for a, b in alone[surname]):
                        continue
                if likeness:
                    yield number, Hit(document.id, span, written, seen.sought, role, likeness)


def _as_seen(text: str) -> tuple[str, list[int]]:
    """The text as the eye takes it in, and the offsets in that at which a character was cut."""
    text = _SPACING.sub(lambda marks: " " * len(marks[0]), text)
    text = _LETTER_SPACED.sub(lambda word: word[0].replace(" ", "\u200b"), text)
    cuts = [unseen.start() - number for number, unseen in enumerate(_UNSEEN.finditer(text))]
    return _UNSEEN.sub("", text), cuts


def finding(document: Document, span: Span) -> Finding:
    start, end = span
    offset = max(0, start - _QUOTED)
    around = document.text[offset : end + _QUOTED]
    sentences = Sentences(around).covering((start - offset, end - offset))
    text = squeeze(around[sentences[0][0] : sentences[-1][1]])
    if offset and not sentences[0][0]:
        text = f"… {text.partition(' ')[2] or text}"
    if sentences[-1][1] >= len(around.rstrip()) and end + _QUOTED < len(document.text):
        text = f"{text.rpartition(' ')[0] or text} …"
    page, ocr = document.page_at(start), document.is_ocr_at(start)
    return Finding(document.id, text, page, ocr, start, document.digest)


def _names(known: Known) -> Iterator[tuple[Sought, Role]]:
    """A name of no stated type is looked for both as a person's and as a thing's."""
    type = type_of(known)
    for listed, role in (known.name, Role.NAME), *((alias, Role.ALIAS) for alias in known.aliases):
        for name in whole_names(listed):
            if type != PERSON:
                yield Sought(name, is_person=False), role
                for part in possible_names(name, is_person=False):
                    yield Sought(part, is_person=False), Role.PART
            if type == PERSON or (type is None and not has_legal_form(name)):
                yield from _as_person(name, role)
                for part in possible_names(name, is_person=True):
                    yield from _as_person(part, Role.PART)


def _as_person(name: str, role: Role) -> Iterator[tuple[Sought, Role]]:
    person = parse_person(name)
    is_rare = len(person.surname) > 4 and zipf(person.surname) < _RARE
    is_telling = JOINED.search(name) or (is_rare and person.surname.isalpha())
    if person.given or role == Role.NAME or is_telling:
        yield Sought(name, is_person=True), role
    if person.given and role == Role.NAME and is_rare:
        yield Sought(person.surname, is_person=True), Role.SURNAME


def _likeness(seen: Sighting, written: str, role: Role) -> Likeness | None:
    """An entry's own name may be misspelt. One word of it, or a one-word alias, may not."""
    listed, found = seen.sought, words(written)
    if len(listed.words) > 1 or JOINED.search(written):
        return seen.likeness
    if listed.is_person:
        scripts = script_of(listed.written), script_of(written)
        word = word_likeness(listed.words[0], surname_key(written), scripts)
        if role == Role.NAME:
            return word or seen.likeness
        same_sound = sounds(listed.words[0])[0] == sounds(surname_key(written))[0]
        is_respelled = same_sound and zipf(found[0]) < _RARE and not is_acronym(written)
        if word not in (SAME, TRANSLITERATED, INFLECTED) and not is_respelled:
            return None
        return _SURNAME_ALONE if role == Role.SURNAME else word
    exact = thing_words(written) == thing_words(listed.written) or listed.is_redivided(written)
    if role != Role.NAME and is_acronym(listed.written) and not written.isupper():
        return seen.likeness if exact and zipf(listed.words[0]) < _RARE else None
    return seen.likeness if exact or role == Role.NAME else None


def _without_given_name(text: str, surname: str, given: set[str]) -> set[Span]:
    """The surname's mentions that the text gives to nobody with a given name."""
    namings = find_namings(text, surname, (), ())
    after = (_AFTER_COMMA.match(text, naming.span[1]) for naming in namings)
    if any(key_of(word[1]) in given or is_given_name(key_of(word[1])) for word in after if word):
        return set()  # as in an index: "Berg, Anna"
    bearers = find_bearers(text, namings)
    return {span for bearer in bearers if not bearer.name.given for span in bearer.mentions}
