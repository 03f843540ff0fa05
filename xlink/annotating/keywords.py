"""What a user types into a search, and where it stands in a text."""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from xlink.folding import fold, spelled_out, unspaced, words
from xlink.languages import ENGLISH, language_of
from xlink.languages.inflection import inflections
from xlink.model.records import Document, Span
from xlink.names.scripts import script_of

_TERM = re.compile(r'["“”„«»「」]([^"“”„«»「」]*)["“”„«»「」]?|([^\s"“”„«»「」]+)')
_NON_ASCII = re.compile(r"[^\x00-\x7f]")
_JOINED_PARTICLES = {"[ء-ي]": "و ل ب ف ك ال وال بال لل", "[א-ת]": "ו ל ב מ ש כ ה"}
_MOST_TERMS = 200


@dataclass
class Term:
    """A folded phrase, or the beginning of a word, which ends in *."""

    forms: list[str]  # as it was typed, and then those that will do in any language
    inflected: dict[str, set[str]] = field(default_factory=dict)  # further forms, by language

    def forms_in(self, languages: Collection[str] | None = None) -> list[str]:
        """With no `languages`, in all."""
        own = (some for code, some in self.inflected.items() if not languages or code in languages)
        return list(dict.fromkeys([*self.forms, *sorted(set[str]().union(*own))]))


def parse(query: str) -> list[Term]:
    """A word stands for all its forms, unless it is quoted. Any other sign is a space."""
    terms = []
    for phrase, word in list(dict.fromkeys(_TERM.findall(query)))[:_MOST_TERMS]:
        written = phrase or word
        if not (found := words(spelled_out(written))):
            continue
        if unspaced(written):  # in Latin letters, traditional and simplified signs are alike
            terms.append(Term([*filter(None, (" ".join(found), " ".join(words(written))))]))
        elif word.endswith("*"):
            terms += (Term([form]) for form in (" ".join(found[:-1]), f"{found[-1]}*") if form)
        else:
            terms.append(_inflected(word) if word and not found[1:] else Term([" ".join(found)]))
            terms[-1].forms += _with_particles(word)
    return terms


def _with_particles(word: str) -> list[str]:
    """Arabic and Hebrew join "and", "to", "with" and "the" to the next word."""
    fitting = (some for letters, some in _JOINED_PARTICLES.items() if re.match(letters, word))
    return [" ".join(words(particle + word)) for particle in next(fitting, "").split()]


def _inflected(word: str) -> Term:
    term = Term(words(word))
    for code, form in inflections(word.strip(".,;:!?()'")):
        term.inflected.setdefault(code, set()).add(" ".join(words(form)))
    # Another script says more about the word's language than the text around it does.
    return Term(term.forms_in()) if script_of(word) else term


def languages_of(document: Document) -> set[str]:
    """Whose forms count in it: in English, "care" is none of "car". Empty if it is not known."""
    language, opening = language_of(document), words(document.text[:700])
    is_guess = language.code == ENGLISH and language.stop_words.isdisjoint(opening)
    return set() if is_guess else {language.code}


def occurrences(document: Document, terms: Sequence[Term]) -> list[list[Span]]:
    """Each term's spans, found by the rules by which the stores index words."""
    text = document.text
    readings = [_Folded(text, lambda sign: fold(spelled_out(sign)))]
    if not text.isascii() and unspaced(text):
        readings.append(_Folded(text, fold))
    languages = languages_of(document)
    return [
        sorted({span for folded in readings for span in folded.spans(term.forms_in(languages))})
        for term in terms
    ]


class _Folded:
    def __init__(self, text: str, folding: Callable[[str], str]) -> None:
        # For each character that folds to more or fewer than one: its new span, and its old place.
        self._changes: list[tuple[int, int, int]] = []
        self._growth, self._folding = 0, folding
        self.text = _NON_ASCII.sub(self._fold, text).lower()

    def spans(self, forms: list[str]) -> list[Span]:
        pattern = "|".join(forms).replace(" ", "[^a-z0-9]+").replace("*", "[a-z0-9]*")
        matches = re.finditer(f"(?:{pattern})(?![a-z0-9])", self.text)
        starting = (m for m in matches if not self.text[m.start() - 1 : m.start()].isalnum())
        return [(self.origin(m.start()), self.origin(m.end() - 1) + 1) for m in starting]

    def origin(self, offset: int) -> int:
        place = bisect_right(self._changes, offset, key=lambda change: change[0])
        if not place:
            return offset
        _, end, before = self._changes[place - 1]
        return before + max(0, offset - end + 1)

    def _fold(self, match: re.Match[str]) -> str:
        folded = self._folding(match[0])
        if len(folded) != 1:
            start = match.start() + self._growth
            self._changes.append((start, start + len(folded), match.start()))
            self._growth += len(folded) - 1
        return folded
