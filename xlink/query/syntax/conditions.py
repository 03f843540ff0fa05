"""The parts of a query. The store narrows the documents down, and the text then decides."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Protocol

from rapidfuzz.distance import OSA

from xlink.model.records import Span
from xlink.query.syntax.text import Searched

Languages = Collection[str] | None  # None for all


class Condition(Protocol):
    @property
    def is_exact(self) -> bool:
        """Whether the store's documents are just those that fit, so that its count is true."""

    def needs(self, languages: Languages) -> list[list[str]]:
        """A document that fits has one form of each list, written as `Store.rank` takes them."""

    def found(self, text: Searched) -> list[list[Span]] | None:
        """The spans of each of its terms, or None if the document does not fit."""


@dataclass
class Phrase:
    """Folded words, or the beginning of one, which ends in *."""

    forms: list[str]  # as it was typed, and then those that will do in any language
    inflected: dict[str, set[str]] = field(default_factory=dict)  # further forms, by language
    is_exact = True

    def needs(self, languages: Languages) -> list[list[str]]:
        own = (some for code, some in self.inflected.items() if not languages or code in languages)
        return [list(dict.fromkeys([*self.forms, *sorted(set[str]().union(*own))]))]

    def found(self, text: Searched) -> list[list[Span]] | None:
        forms = "|".join(self.needs(self.inflected and text.languages)[0])
        return _term(text.spans(forms.replace(" ", "[^a-z0-9]+").replace("*", "[a-z0-9]*")))


@dataclass
class Misspelled:
    word: str
    edits: int
    is_exact = True

    def needs(self, languages: Languages) -> list[list[str]]:
        return [[f"{self.word}~{self.edits}"]]

    def found(self, text: Searched) -> list[list[Span]] | None:
        return _term([at for word, at in text.words if OSA.distance(word, self.word) <= self.edits])


@dataclass
class Near:
    """Words that may be moved so many places in all to make the phrase."""

    words: list[str]
    moves: int
    is_exact = False

    def needs(self, languages: Languages) -> list[list[str]]:
        return [[word] for word in self.words]

    def found(self, text: Searched) -> list[list[Span]] | None:
        starts = sorted(
            (place - number, number, span)
            for place, (word, span) in enumerate(text.words)
            if word in self.words
            for number, wanted in enumerate(self.words)
            if word == wanted
        )
        latest, spans = {}, set[Span]()
        for start, number, span in starts:
            latest[number] = start, span
            near = {span for first, span in latest.values() if start - first <= self.moves}
            spans |= near if len(near) == len(self.words) else set()
        return _term(sorted(spans))


@dataclass
class Number:
    """An account, a phone number or the like, with any spaces and marks between its signs."""

    forms: list[str]  # in letters and digits. They differ only in how they begin.
    is_exact = False

    def needs(self, languages: Languages) -> list[list[str]]:
        """Its last word is one of its endings. A short one must follow the word before it."""
        endings = {form[start:] for form in self.forms for start in range(len(form) - 3)}
        longest = max(self.forms, key=len)
        pairs = {
            f"{ending[:-last]} {ending[-last:]}"
            for ending in (longest[start:] for start in range(len(longest) - 1))
            for last in (1, 2, 3)
            if last < len(ending)
        }
        return [sorted(endings | pairs)]

    def found(self, text: Searched) -> list[list[Span]] | None:
        return _term(text.spans("|".join(r"[\s().\-/]{0,3}".join(form) for form in self.forms)))


@dataclass
class Both:
    parts: list[Condition]

    @property
    def is_exact(self) -> bool:
        return all(part.is_exact for part in self.parts)

    def needs(self, languages: Languages) -> list[list[str]]:
        return [forms for part in self.parts for forms in part.needs(languages)]

    def found(self, text: Searched) -> list[list[Span]] | None:
        terms = []
        for part in self.parts:
            if (own := part.found(text)) is None:
                return None
            terms += own
        return terms


@dataclass
class Either:
    parts: list[Condition]

    @property
    def is_exact(self) -> bool:
        return all(part.is_exact and len(part.needs(None)) == 1 for part in self.parts)

    def needs(self, languages: Languages) -> list[list[str]]:
        each = [part.needs(languages) for part in self.parts]
        return [[form for needs in each for form in needs[0]]] if all(each) else []

    def found(self, text: Searched) -> list[list[Span]] | None:
        """They count as one term, so that a passage with only one of them is shown too."""
        fitting = [own for part in self.parts if (own := part.found(text)) is not None]
        spans = sorted({span for terms in fitting for term in terms for span in term})
        return (_term(spans) or []) if fitting else None


@dataclass
class Without:
    part: Condition
    is_exact = False

    def needs(self, languages: Languages) -> list[list[str]]:
        return []

    def found(self, text: Searched) -> list[list[Span]] | None:
        return [] if self.part.found(text) is None else None


def _term(spans: list[Span]) -> list[list[Span]] | None:
    return [spans] if spans else None
