"""A document's people: their full names, and every surname or first name that stands for one."""

import re
from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from xlink.annotating.chaining.bearers import Bearer, find_bearers, word_before
from xlink.annotating.chaining.chains import PERSON
from xlink.annotating.chaining.correspondents import Correspondence
from xlink.annotating.chaining.namings import Naming
from xlink.annotating.tagging.judge import Name
from xlink.annotating.tagging.mending import SUFFIX
from xlink.annotating.text.spans import Spans
from xlink.model.records import Span
from xlink.names.frequency import zipf
from xlink.names.people import PersonName, parse_person, surname_key
from xlink.names.vocabulary import (
    CALENDAR,
    GENDER_OF_TITLE,
    STOP_WORDS,
    is_given_name,
    related_names,
)

_CAPITALISED = re.compile(r"(?<![\w'’])[^\W\d_a-z](?:[^\W\d_]|['’](?!s\b)(?=\w)|-(?=[A-Z]))+")
_OPENS_SENTENCE = re.compile(r"(?:\A|[.!?:\n\"“])\W*\Z")
_NAMES_A_THING = re.compile(r"(?i)\b(?:the|an?|new|north|south|east|west|san|saint|st\.?)\s\Z")
_FIRM = 0.85  # a place or body that the judge is so sure of is not the person of that name
_SAME_PASSAGE = 400  # characters
_ORDINARY, _RARE = 4.5, 3.5  # zipf


@dataclass
class Person:
    bearer: Bearer
    sound: bool


def find_persons(text: str, names: Sequence[Name], mail: Correspondence) -> list[Person]:
    """Their mentions do not overlap each other, but may take the place of other types' names."""
    tagged = {n: parse_person(text[n.start : n.end]) for n in names if n.type == PERSON}
    full = {party.span: party.person for party in mail.parties if " " in party.name}
    full |= {name.span: person for name, person in tagged.items() if name.sound and person.given}
    short = _untagged(text, names, full)
    short |= {name.span: person for name, person in tagged.items() if not person.given}
    full, short = _corrected(full, short)
    surnames = {person.surname for person in full.values()}
    by_surname = {
        span: person
        for span, person in short.items()
        if person.surname in surnames and not mail.is_signed(span)
    }
    people = [Person(b, not b.is_doubtful) for b in _bearers(text, full | by_surname)]
    first_names = _FirstNames([person.bearer for person in people], mail)
    unclaimed = {
        span: person
        for span, person in sorted(short.items())
        if span not in by_surname and not first_names.claim(span, person.surname)
    }
    for sound in True, False:
        rest = {
            name.span: person
            for name, person in tagged.items()
            if name.sound == sound and (name.span in unclaimed or (person.given and not sound))
        }
        people += (Person(bearer, sound) for bearer in _bearers(text, rest))
    return people + list(_unnamed(mail))


def _unnamed(mail: Correspondence) -> Iterator[Person]:
    """Those of whom a mail gives only the address, or one word. Another mail may name them."""
    spans = defaultdict(list)
    for party in mail.parties:
        if " " not in party.name:
            spans[party.person, party.address].append(party.span)
    for (name, _), own in spans.items():
        yield Person(Bearer(name, own[0], mentions=own), sound=False)


def _bearers(text: str, people: dict[Span, PersonName]) -> Iterator[Bearer]:
    by_surname = defaultdict(list)
    for span, person in people.items():
        gender = GENDER_OF_TITLE.get(word_before(text, span[0], GENDER_OF_TITLE), "")
        by_surname[person.surname].append(Naming(span, person, gender))
    for surname, namings in sorted(by_surname.items()):
        yield from find_bearers(text, namings) if len(surname) > 1 else ()


def _untagged(
    text: str, names: Sequence[Name], full: dict[Span, PersonName]
) -> dict[Span, PersonName]:
    """The surnames of known people, where the judge saw no name or a name of another type."""
    surnames = {person.surname for person in full.values()} - STOP_WORDS - CALENDAR
    firsts = {person.given[0] for person in full.values() if person.given} - STOP_WORDS - CALENDAR
    # A headline's "Meet Acme" does not outweigh the judge's word that Acme is a firm.
    borne = {person.surname for person in full.values() if not _is_everyday(person.given)}
    held = Spans(name.span for name in names if name.type == PERSON or _is_firm(text, name))
    things = Spans(name.span for name in names if name.sound)
    found = {}
    for word in _CAPITALISED.finditer(text):
        (start, end), key = word.span(), surname_key(word[0])
        if (key not in surnames and key not in firsts) or held.over(word.span()):
            continue
        before = text[max(0, start - 8) : start]
        is_a_word = zipf(key) > _ORDINARY and (word[0].isupper() or _OPENS_SENTENCE.search(before))
        is_a_thing = key not in borne and (
            things.over(word.span()) or _NAMES_A_THING.search(before)
        )
        if not is_a_word and not is_a_thing:
            suffix = SUFFIX.match(text, end)
            span = start, suffix.end() if suffix and not held.over(suffix.span()) else end
            found[span] = replace(parse_person(text[span[0] : span[1]]), given=())
    # One false "Alan General" must not make a person of every "General".
    alone = Counter(person.surname for person in found.values())
    named = Counter(word for person in full.values() for word in {*person.given, person.surname})
    return {
        span: person
        for span, person in found.items()
        if zipf(key := person.surname) < _RARE or alone[key] <= 2 * named[key]
    }


def _is_everyday(given: Sequence[str]) -> bool:
    return any(word[1:] and zipf(word) > _ORDINARY and not is_given_name(word) for word in given)


def _corrected(
    full: dict[Span, PersonName], short: dict[Span, PersonName]
) -> Iterator[dict[Span, PersonName]]:
    """OCR reads an m as rn. Beside many of "Tomey", a few of "Torney" are the same."""
    uses = Counter(person.surname for person in (full | short).values())
    printed = {word: word.replace("rn", "m") for word in uses}
    right = {word: usual for word, usual in printed.items() if uses[usual] > 5 * uses[word]}
    for people in full, short:
        yield {
            span: replace(person, surname=right[person.surname])
            if person.surname in right
            else person
            for span, person in people.items()
        }


def _is_firm(text: str, name: Name) -> bool:
    is_one_word = len(text[name.start : name.end].split()) == 1
    return name.chance >= _FIRM if is_one_word else name.sound


class _FirstNames:
    """Whose a given name is; or a family name that comes first, or first of two."""

    def __init__(self, bearers: list[Bearer], mail: Correspondence) -> None:
        self._mail = mail
        self._bearers: defaultdict[str, list[Bearer]] = defaultdict(list)
        for bearer in bearers:
            for given in {*bearer.name.given, "".join(bearer.name.given), bearer.name.surname}:
                self._bearers[given].append(bearer)

    def claim(self, span: Span, word: str) -> bool:
        """Give the mention to the one person whom it can mean, if there is one."""
        fitting = self._bearers.get(word, [])
        if not fitting or self._mail.parties:
            fitting = fitting + [
                bearer
                for name in sorted(related_names(word))
                for bearer in self._bearers.get(name, ())
                if bearer.name.given[:1] == (name,) and bearer not in fitting
            ]
        if self._mail.parties:
            fitting = self._in_mail(span, fitting)
        elif len(fitting) > 1:
            fitting = [bearer for bearer in fitting if bearer.gap(span[0]) < _SAME_PASSAGE]
        if len(fitting) == 1:
            insort(fitting[0].mentions, span)
        return len(fitting) == 1

    def _in_mail(self, span: Span, fitting: list[Bearer]) -> list[Bearer]:
        """A sign-off is the sender's. Elsewhere a writer means anybody sooner than themselves."""
        message = self._mail.message_at(span[0])
        senders = [bearer for bearer in fitting if message.sender in bearer.mentions]
        if self._mail.is_signed(span):
            return senders
        others = [bearer for bearer in fitting if bearer not in senders]
        named = [bearer for bearer in others if bearer.gap(span[0]) <= span[0] - message.start]
        addressed = [
            bearer for bearer in others if not message.recipients.isdisjoint(bearer.mentions)
        ]
        # To be copied is too little: the writer may mean a namesake whom the mail does not name.
        present = [bearer for bearer in others if not self._is_only_copied(bearer)]
        return named or addressed or (present if others else senders)

    def _is_only_copied(self, bearer: Bearer) -> bool:
        roles = [party.role for party in self._mail.parties_at(bearer.mentions)]
        return len(roles) == len(bearer.mentions) and {"from", "to"}.isdisjoint(roles)
