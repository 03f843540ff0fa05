"""A name that the user asks about: how to search for it, read it and recognise its variants."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from xlink.annotating.chaining.chains import ORG, PERSON, Chain, person_chains, remade
from xlink.annotating.chaining.things import thing_chains
from xlink.annotating.seeking.sightings import Lookout, Sought
from xlink.annotating.text.overlaps import without_overlaps
from xlink.annotating.text.sentences import squeeze
from xlink.annotating.text.spans import Spans
from xlink.errors import InputError
from xlink.folding import fold, words
from xlink.model.records import Document, Span
from xlink.names.frequency import zipf
from xlink.names.people import Agreement, PersonName, agreement, parse_person
from xlink.names.respelling import respellings, slips
from xlink.names.scripts import JOINED
from xlink.names.spelling import block_of
from xlink.names.things import (
    acronyms,
    clippings,
    has_legal_form,
    is_acronym,
    looks_like_organisation,
    telling_words,
    thing_key,
    thing_likeness,
    thing_words,
)
from xlink.names.vocabulary import (
    ABBREVIATIONS,
    LEGAL_FORMS,
    ROLES,
    TITLES,
    VARIANTS,
    is_given_name,
    related_names,
)

OTHER = "OTHER"
# How a surname that stands alone goes on, as in "Carter, the treasurer" or "Carter said".
_AFTER_A_SURNAME = ("a", "an", "the", "who", "is", "was", "has", "had", "said", "says", "told")
_LONGEST_NAME = 200
_RARE_WORD = 4.0  # zipf


def name_key(name: PersonName | str) -> str:
    """What a name is filed under. People go by their surname's sound, so that spellings meet."""
    return f"name:{thing_key(name)}" if isinstance(name, str) else surname_block(name.surname)


def surname_block(surname: str) -> str:
    return f"surname:{block_of(surname)}"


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
        """A document is worth reading if it has a phrase of each list. With no list, all are."""
        if JOINED.search(self.written):
            return []
        name, surname = self.name, self.name.surname
        glued = {"".join(name.words), "".join(name.words[-2:])}
        surnames = {*respellings(surname), *glued}
        if not name.fullness[0]:
            return [sorted(surnames | slips(surname) if len(surname) > 7 else surnames)]
        first = name.given[0]
        given = {first[0], *related_names(first), *respellings(first), *slips(first), *glued}
        given |= {*words(self.written), "".join(name.given[:2])} - {surname}
        given |= {f"{title} {surname}" for title in ("mr", "ms", "dr")}
        given |= {f"{surname} {word}" for word in _AFTER_A_SURNAME} | {f"said {surname}"}
        # A rare word is reason enough, whatever has become of the others.
        telling = {*name.words, *(respellings(surname) if zipf(surname) < _RARE_WORD else ())}
        rare = {word for word in telling if len(word) > 2 and zipf(word) < _RARE_WORD}
        shortened = {f"{first} {middle}" for middle in name.middle if len(middle) > 1}
        enough = rare | shortened
        return [sorted(surnames | slips(surname) | enough), sorted(given | enough)]

    def matches(self, name: PersonName | str) -> bool:
        """The surname alone is not enough to be listed, though it may join someone who is."""
        least = Agreement.NEAR if self.name.given else Agreement.SURNAME
        return isinstance(name, PersonName) and agreement(name, self.name) >= least

    def chains(self, document: Document) -> list[Chain]:
        text = document.text
        seen = [sighting.span for sighting in self._lookout.sightings(text)]
        spellings = {self.name, *(parse_person(squeeze(text[a:b])) for a, b in seen)}
        read = (
            chain
            for surname in sorted({name.surname for name in spellings}, key=self._is_another)
            for chain in person_chains(document, {n for n in spellings if n.surname == surname})
            if surname == self.name.surname or self.matches(chain.person or "")
        )
        chains = list(without_overlaps(text, read, lambda chain: chain.mentions))
        # What the rules for reading a name made nothing of is taken as it was sighted.
        named = Spans(span for c in chains if self.matches(c.person or "") for span in c.mentions)
        unnamed = [span for span in seen if not named.over(span)]
        sighted = Spans(unnamed)
        kept = [chain for chain in chains if not any(map(sighted.over, chain.mentions))]
        return kept + _chains_at(document, unnamed)

    def _is_another(self, surname: str) -> tuple[bool, str]:
        return surname != self.name.surname, surname

    @cached_property
    def _lookout(self) -> Lookout:
        return Lookout([Sought(self.written, is_person=True)])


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
        if JOINED.search(self.written):
            return []
        core = thing_words(self.written)
        short = {long: short for short, long in (ABBREVIATIONS | VARIANTS).items()}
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
        forms += [[*core[:n], "".join(core[n : n + 2]), *core[n + 2 :]] for n in range(len(core))]
        if len(telling_words(self.written)) > 2:  # a word at either end may be far off
            forms += [core[1:], core[:-1]]
        exact = {" ".join(form) for form in forms if form}
        # Or else its two rarest words, in any order and spelling.
        rarest = sorted(telling_words(self.written) or core, key=zipf)[:2]
        rarest = [word for word in rarest if word.isalpha()] or list(core[:1])
        if is_acronym(self.written) and len(core[0]) < 5:
            return [sorted(exact)]
        rare = {word for word in rarest if zipf(word) < _RARE_WORD - 1}
        spelled = [{short.get(w, w), *clippings(w), *respellings(w), *slips(w)} for w in rarest]
        return [sorted(exact | rare | some) for some in spelled]

    def matches(self, name: PersonName | str) -> bool:
        if not isinstance(name, str):
            return False
        found = thing_likeness(name, self.written).grade
        spelled_out = len(thing_key(name)) > len(thing_key(self.written))
        as_long = len(telling_words(name)) == len(telling_words(self.written))
        return bool(found) and (found != Agreement.NICKNAME or spelled_out or as_long)

    def chains(self, document: Document) -> list[Chain]:
        seen = [sighting.span for sighting in self._lookout.sightings(document.text)]
        return thing_chains(document, [self.written], self.type, seen)

    @cached_property
    def _lookout(self) -> Lookout:
        return Lookout([Sought(self.written, is_person=False)])


Wanted = WantedPerson | WantedThing


def _chains_at(document: Document, spans: list[Span]) -> list[Chain]:
    """A chain for each spelling."""
    by_name: dict[PersonName, list[Span]] = {}
    for start, end in spans:
        by_name.setdefault(parse_person(squeeze(document.text[start:end])), []).append((start, end))
    return [
        remade(document, Chain(PERSON, "", (), (), ()), PERSON, some) for some in by_name.values()
    ]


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
    votes = Counter(vote for text in texts for vote in votes_on(name, text))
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


def votes_on(name: str, text: str) -> Iterable[str]:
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
