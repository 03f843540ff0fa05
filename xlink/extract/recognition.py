"""The names that a spaCy pipeline finds in a document, cleaned and grouped."""

import json
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from xlink.extract.chains import ORG, PERSON, PLACE
from xlink.extract.local_names import LocalName, local_names
from xlink.extract.sentences import PARAGRAPH_BREAK, Sentences, squeeze
from xlink.folding import words
from xlink.model.records import Span
from xlink.names.people import key_of, surname_key
from xlink.names.things import acronyms, has_legal_form, thing_words
from xlink.names.vocabulary import (
    CALENDAR,
    GENERIC_NOUNS,
    LEGAL_FORMS,
    LINKING_WORDS,
    PARTICLES,
    STOP_WORDS,
    TITLES,
)
from xlink.pipeline.tagging import Layer

if TYPE_CHECKING:
    from spacy.tokens import Doc

_TYPES = {"PERSON": PERSON, "PER": PERSON, "ORG": ORG, "GPE": PLACE, "LOC": PLACE, "PLACE": PLACE}
# A dateline or an article.
_LEADING = re.compile(
    r"[\W_]*(?:[A-Z][A-Z .]{2,}\s[-–—]+\s)?(?:(?:[Tt]he|THE|[Aa]n?)\s+(?=\w))?\W*"
)
_TRAILING = re.compile(r"(?:['’][sS]|[\W_])+$")
_JOINERS = "|".join(sorted(LINKING_WORDS | PARTICLES))
# A name does not run on past a gap, a full stop after a word, a stock code or an ordinary word.
_BREAK = re.compile(
    rf"{PARAGRAPH_BREAK.pattern}|\s{{4,}}|[<>\"]|\s[-–—]+\s|\s\((?![^)]*\))|,\s[a-z]|(?<=[a-z]{{4}})\.\s|\s[A-Z]{{3,5}}\.[A-Z]{{1,2}}\b"
    rf"|\s(?!(?:{_JOINERS})\b)[a-z]{{2,}}\s(?=[A-Z])"
)
_NAME_PAIR = re.compile(r"\b([A-ZÀ-Þ]\w+)\s{1,3}(?:[A-Z]\.?\s{1,3}){0,2}(?=([A-ZÀ-Þ][\w'’-]*\w))")
_FIGURES = re.compile(r"(?: [a-z]+)?:? +[\d(][\d.,)]*(?: [a-z]+){0,2} +[\d(]")
_GOES_ON = re.compile(r"\w|\s[A-Z][a-z]")
_NO_NAME = STOP_WORDS | TITLES | CALENDAR | LEGAL_FORMS
_LONGEST_NAME = 120
_WRAPPED_LINE = 30  # characters; a shorter line was ended on purpose
_MOST_REPEATED = 500  # names of one document that are looked for again

Tagged = tuple[str, str, Span]  # text, type, span


@dataclass(frozen=True, slots=True)
class Recognised:
    names: list[LocalName]
    sentences: list[Span]
    pairs: list[str]  # "john smith" for capitalised neighbours: people whom the tagger may miss

    @classmethod
    def decode(cls, payload: str) -> "Recognised":
        names, sentences, pairs = json.loads(payload)
        local = [LocalName(n, t, [(a, b) for a, b in spans], s) for n, t, spans, s in names]
        return cls(local, list(zip(sentences[::2], sentences[1::2], strict=True)), pairs)


def _encode(text: str, pieces: list[tuple[int, "Doc"]]) -> str:
    mentions: list[Tagged] = []
    for offset, doc in pieces:
        for entity in doc.ents:
            span = offset + entity.start_char, offset + entity.end_char
            if entity.label_ in _TYPES and (cleaned := clean(text, span)):
                mentions.append((squeeze(text[slice(*cleaned)]), _TYPES[entity.label_], cleaned))
    mentions += _repeats(text, mentions)
    sentences = [edge for sentence in Sentences(text).onward() for edge in sentence]
    pairs = {
        f"{key_of(first)} {surname_key(_TRAILING.sub('', last))}"
        for first, last in _NAME_PAIR.findall(text)
        if first.lower() not in STOP_WORDS
    }
    names = [local for local in local_names(mentions) if _is_a_name(text, local)]
    return json.dumps([names, sentences, sorted(pairs)], separators=(",", ":"))


def _is_a_name(text: str, local: LocalName) -> bool:
    """Not a word that is never capitalised, "the Bank" alone, or the heading of a table's row."""
    if all(text[start:end].islower() for start, end in local.spans):
        return text.islower()
    if local.type == PERSON and (local.name.split()[-1].islower() or re.search(r"\d", local.name)):
        return False
    if len(words(local.name)) > 1:
        return True
    in_table = local.type == PERSON and all(_FIGURES.match(text, end) for _, end in local.spans)
    return not in_table and local.name.lower() not in GENERIC_NOUNS


def _repeats(text: str, mentions: list[Tagged]) -> list[Tagged]:
    """Where the tagger missed a name that it found elsewhere in the text, or its short form."""
    types: dict[str, str] = {}
    for written, type, _ in mentions:
        if type == ORG:
            forms = [short.upper() for short in acronyms(written) if len(short) > 2]
            if has_legal_form(written) and written.split()[0].lower() not in STOP_WORDS:
                forms.append(written.split()[0])
            types |= dict.fromkeys(forms, ORG)
    types |= {
        written: type for written, type, _ in mentions if type != PERSON and written[0].isupper()
    }
    taken = bytearray(len(text))
    for _, _, (start, end) in mentions:
        taken[start:end] = bytes([1]) * (end - start)
    found = []
    for written in sorted(types, key=lambda form: (-len(form), form))[:_MOST_REPEATED]:
        start = -1
        while (start := text.find(written, start + 1)) >= 0:
            end = start + len(written)
            inside_word = text[start - 1 : start].isalnum() or _GOES_ON.match(text, end)
            if not inside_word and not any(taken[start:end]):
                taken[start:end] = bytes([1]) * (end - start)
                found.append((written, types[written], (start, end)))
    return found


def clean(text: str, span: Span) -> Span | None:
    """A tagger's span without article, possessive or what lies past a break; None if no name."""
    start, end = span
    leading = _LEADING.match(text, start, end)
    start = leading.end() if leading else start
    if gap := _BREAK.search(text, start, end):
        end = gap.start()
    line_end = text.find("\n", start, end)
    if line_end >= 0 and line_end - text.rfind("\n", 0, start) < _WRAPPED_LINE:
        end = line_end  # as in a signature or a list
    if trailing := _TRAILING.search(text[start:end]):
        dotted = re.search(r"\b\w\.\w$", text[start : start + trailing.start()])
        end = start + trailing.start() + bool(dotted and trailing[0][0] == ".")
    written = text[start:end]
    found = words(written)
    if len(written) > _LONGEST_NAME or len("".join(found)) < 2 or not thing_words(written):
        return None
    is_word = written.islower() or written.istitle() or len(written) > 3
    if (is_word and _NO_NAME.issuperset(found)) or "".join(found).isdigit():
        return None
    return start, end


NAMES = Layer("names", 1, "entities", _encode)
