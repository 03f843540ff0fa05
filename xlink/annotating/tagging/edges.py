"""Where a name starts and ends, given a stretch of text that holds one."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from xlink.annotating.chaining.chains import PERSON, PLACE
from xlink.annotating.tagging.taggers import Tag
from xlink.annotating.text.sentences import PARAGRAPH_BREAK
from xlink.folding import words
from xlink.languages import ENGLISH, Language
from xlink.model.records import Document, Span
from xlink.names.people import key_of
from xlink.names.things import thing_words
from xlink.names.vocabulary import (
    CALENDAR,
    LEGAL_FORMS,
    LINKING_WORDS,
    PARTICLES,
    ROLES,
    STOP_WORDS,
    SUFFIXES,
    TITLES,
    is_given_name,
)

# A list's letter, a dateline or an article.
_LEADING = re.compile(
    r"[\W_]*(?:[a-z]\.\s)?(?:[A-Z][A-Z .]{2,}\s[-–—]+\s)?(?:(?:[Tt]he|THE|[Aa]n?)\s+(?=\w))?\W*"
)
# A possessive, a footnote's number or punctuation.
_TRAILING = re.compile(r"(?:\s?['’]\s?[sS]|(?<=[a-z])\s?[.,]\s?\d{1,4}|[\W_]){1,12}$")
_JOINERS = "|".join(sorted(LINKING_WORDS | PARTICLES))
# A name does not run on past a gap, a full stop after a word, a date or a code.
_BREAK = re.compile(
    rf"{PARAGRAPH_BREAK.pattern}|\s{{4,}}|[\t<>\"“”|;:@=?!\[\]]|\s[-–—]+\s|--|—|\s\((?![^)]*\))"
    rf"|,\s[a-z]|(?<=[a-z]{{4}})\s?\.\s|\s[A-Z]{{3,5}}\.[A-Z]{{1,2}}\b|\s\d+\s?/|/(?=[A-Z]\w+/)"
    r"|(?<=\b(?:Inc|Ltd))\.\s|(?<=\bCorp)\.\s(?!Ltd|of)"
)
# Nor, in English, past an ordinary word.
_ENGLISH_BREAK = re.compile(
    rf"{_BREAK.pattern}|\s(?!(?:{_JOINERS})\b)[a-z]{{2,}}\s(?=[A-Z])|\set\sal\b"
)
_PAST_A_PERSON = re.compile(
    r"\s?['’]\s?s\b|[\s,.(-]*\d|/|,(?!\s*(?:[JS][rR]|I[IV]))|\s(?:and|&|of|to|in|on|at|for|v\.?)\s"
)
_OPENING = re.compile(r"(\w+)\s+")
_TOKEN = re.compile(r"\S+")
_NO_NAME = STOP_WORDS | TITLES | CALENDAR | LEGAL_FORMS | frozenset(SUFFIXES)
_BOUNDED = ("heading", "cell", "item", "furniture", "party", "envelope")
_LONGEST_NAME = 120
_WRAPPED_LINE = 30  # characters; a shorter line was ended on purpose


class Edges:
    def __init__(self, document: Document, text: str, language: Language) -> None:
        self._text, self._language = text, language
        self._break = _ENGLISH_BREAK if language.code == ENGLISH else _BREAK
        bounded = (part for part in document.parts if part.kind in _BOUNDED)
        self._boundaries = sorted({edge for part in bounded for edge in (part.start, part.end)})

    def of_names(self, tag: Tag) -> Iterator[Span]:
        """The names in a tag, without article, title, possessive or what lies past a break."""
        start, end = tag.start, tag.end
        while start < end:
            leading = _LEADING.match(self._text, start, end)
            start = leading.end() if leading else start
            stop, resume = self._first_break(start, end)
            if tag.type == PLACE and (comma := self._text.find(",", start, stop)) >= 0:
                stop = resume = comma  # a town, and then its state
            if name := self._trimmed(start, stop, tag.type == PERSON):
                yield name
            start = max(resume, start + 1)

    def _first_break(self, start: int, end: int) -> Span:
        text, breaks = self._text, [(end, end)]
        place = bisect_right(self._boundaries, start)
        breaks += [(edge, edge) for edge in self._boundaries[place : place + 1]]
        if gap := self._break.search(text, start, end):
            breaks.append(gap.span())
        if (line_end := text.find("\n", start, end)) >= 0:
            short = line_end - text.rfind("\n", 0, start) < _WRAPPED_LINE  # a signature or a list
            # A heading ends with a name, and the paragraph opens with its last word.
            repeated = words(text[start:line_end])[-1:] == words(text[line_end:end])[:1]
            breaks += [(line_end, line_end)] if short or repeated else []
        return min(breaks)

    def _trimmed(self, start: int, end: int, person: bool) -> Span | None:
        text, small = self._text, self._language.small_words
        while not person and (word := _OPENING.match(text, start, end)) and word[1] in small:
            start = word.end()  # "der Hafen"
        if person:
            start = _after_titles(text, start, end, self._language)
            past = _PAST_A_PERSON.search(text, start, end)
            end = past.start() if past else end
        if trailing := _TRAILING.search(text[start:end]):
            dotted = re.search(r"\b\w\.\w$", text[start : start + trailing.start()])
            end = start + trailing.start() + bool(dotted and trailing[0][0] == ".")
        written = text[start:end]
        letters = "".join(found := words(written))
        if len(written) > _LONGEST_NAME or len(letters) < 2 or not thing_words(written):
            return None
        is_word = written.islower() or written.istitle() or len(written) > 3
        return (
            None if (is_word and _NO_NAME.issuperset(found)) or letters.isdigit() else (start, end)
        )


def _after_titles(text: str, start: int, end: int, language: Language) -> int:
    """Where the name starts in "Deputy Attorney General Ada Berg", but not in "Ann Baker Lee"."""
    tokens = list(_TOKEN.finditer(text, start, end))
    for token, following in pairwise(tokens):
        key = key_of(token[0].partition("-")[0])
        if key in TITLES or key in ROLES or key in language.roles or key in STOP_WORDS:
            is_first_name = following is tokens[-1] and key not in TITLES and is_given_name(key)
            if not is_first_name and len(key) > 1 and key not in ("will", "may"):
                start = following.start()
        elif is_given_name(key):
            break
    return start
