"""A name that the user asks about: how to search for it, read it and recognise its variants."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from xlink.errors import InputError
from xlink.extract.chains import ORG, PERSON, Chain, person_chains
from xlink.extract.sentences import squeeze
from xlink.extract.things import thing_chains
from xlink.folding import fold, words
from xlink.model.records import Document
from xlink.names.frequency import zipf
from xlink.names.people import Agreement, PersonName, agreement, parse_person
from xlink.names.things import (
    acronyms,
    has_legal_form,
    is_acronym,
    looks_like_organisation,
    thing_agreement,
    thing_key,
    thing_words,
)
from xlink.names.vocabulary import (
    ABBREVIATIONS,
    LEGAL_FORMS,
    ROLES,
    TITLES,
    is_given_name,
    related_names,
)

OTHER = "OTHER"
_LONGEST_NAME = 200
_RARE_SURNAME = 4.0  # zipf; below it, a document with the surname alone is worth reading


def name_key(name: PersonName | str) -> str:
    """What a name is filed under. People go by surname, so that all their variants meet."""
    return f"name:{thing_key(name)}" if isinstance(name, str) else f"person:{name.surname}"


def checked_name(name: str) -> str:
    name = squeeze(name).strip("\"'“”‘’* ")
    if not words(name) or len(name) > _LONGEST_NAME:
        raise InputError(f"Give a name of 1 to {_LONGEST_NAME} characters, with a letter or digit.")
    return name


@dataclass(frozen=True)
class WantedPerson:
    written: str
    type: str = PERSON

    @property
    def name(self) -> PersonName:
        return parse_person(self.written)

    def keys(self) -> list[str]:
        return [name_key(self.name)]

    def search(self) -> list[list[str]]:
        surname = self.name.surname
        surnames = [surname, f"{surname[:1]} {surname[1:]}"]  # O'Brien is two words to a store
        if not self.name.fullness[0] or zipf(surname) < _RARE_SURNAME:
            return [surnames]
        first = self.name.given[0]
        given = {first, first[0], *related_names(first), *words(self.written)} - {surname}
        return [surnames, sorted(given | {f"{title} {surname}" for title in ("mr", "ms", "dr")})]

    def matches(self, name: PersonName | str) -> bool:
        """The surname alone is not enough to be listed, though it may join someone who is."""
        least = Agreement.INITIAL if self.name.given else Agreement.SURNAME
        return isinstance(name, PersonName) and agreement(name, self.name) >= least

    def chains(self, document: Document, others: Iterable[str]) -> list[Chain]:
        return person_chains(document, {self.name, *map(parse_person, others)})


@dataclass(frozen=True)
class WantedThing:
    written: str
    type: str = OTHER

    def keys(self) -> list[str]:
        return [
            name_key(self.written),
            *(f"name:{short}" for short in sorted(acronyms(self.written))),
        ]

    def search(self) -> list[list[str]]:
        core = thing_words(self.written)
        short = {long: short for short, long in ABBREVIATIONS.items()}
        as_typed = words(self.written)
        while len(as_typed) > 1 and as_typed[-1] in LEGAL_FORMS:
            as_typed.pop()
        forms = [core, as_typed, [w for w in core if w != "and"], [short.get(w, w) for w in core]]
        initials = acronyms(self.written) | ({core[0]} if is_acronym(self.written) else set())
        forms += [["".join(core)], *([letters] for letters in initials), *map(list, initials)]
        forms += [
            [*core[:n], core[n][:-1], "s", *core[n + 1 :]]
            for n in range(len(core))
            if core[n][-1] == "s"
        ]
        return [sorted({" ".join(form) for form in forms if form})]

    def matches(self, name: PersonName | str) -> bool:
        if not isinstance(name, str):
            return False
        found = thing_agreement(name, self.written)
        spelled_out = len(thing_key(name)) > len(thing_key(self.written))
        return (
            found == Agreement.SAME or found == Agreement.INITIAL or (bool(found) and spelled_out)
        )

    def chains(self, document: Document, others: Iterable[str]) -> list[Chain]:
        return thing_chains(document, [self.written], self.type)


Wanted = WantedPerson | WantedThing


def guess(name: str, texts: Iterable[str]) -> Wanted:
    """A person or a thing? The name's own form decides, or else the words around it."""
    person = parse_person(name)
    first = person.given[0] if person.given else ""
    like_frank_church = is_given_name(first) and len(words(name)) == 2 and not has_legal_form(name)
    if looks_like_organisation(name) and not like_frank_church:
        return WantedThing(name, ORG)
    if is_acronym(name) and len(words(name)[0]) < 5:
        return WantedThing(name)
    titled = words(name)[0] in TITLES or bool(person.suffix) or "," in name
    if titled or len(first) == 1 or is_given_name(first):
        return WantedPerson(name)
    votes = Counter(vote for text in texts for vote in _votes(name, text))
    if not first:
        return (
            WantedPerson(name)
            if votes[PERSON] > votes[OTHER] + votes[""] / 4
            else WantedThing(name)
        )
    ordinary_words = zipf(first) > 4.3 and zipf(person.surname) > 4
    return (
        WantedPerson(name) if votes[PERSON] >= votes[OTHER] + ordinary_words else WantedThing(name)
    )


def _votes(name: str, text: str) -> Iterable[str]:
    single = len(words(name)) == 1
    pattern = r"\W{1,3}".join(words(name))
    in_context = rf"\b(\w*)\W{{0,3}}\b{pattern}\b(?=\W{{0,3}}((?:\w+\W{{1,3}}){{0,4}}))"
    for match in re.finditer(in_context, fold(text)):
        before, after = match[1], words(match[2])
        if (
            before == "the"
            or LEGAL_FORMS.intersection(after[:1])
            or {"which", "its"} & {*after[:3]}
        ):
            yield OTHER
        elif (
            before in TITLES
            or before in ROLES
            or (single and is_given_name(before))
            or {"who", "he", "she", "his", "her"} & {*after[:3]}
        ):
            yield PERSON
        else:
            yield ""
