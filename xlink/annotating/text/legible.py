"""A document's text as a tagger should see it. Offsets stay as they were."""

import re
from collections.abc import Iterable, Iterator

from xlink.model.records import Document, Span
from xlink.names.frequency import zipf
from xlink.names.vocabulary import STOP_WORDS

_SUBJECT = re.compile(r"Subject:\s*(?:(?i:re|fwd?):\s*)*(.*)")
_ADDRESS = re.compile(r"(?<![\w.+-])(?:https?://\S+|www\.\S+|[\w.+-]+@[\w-]+(?:\.[\w-]+)+)")
_CAPITALS = re.compile(r"\b[A-ZÀ-Þ][A-ZÀ-Þ'’-]+(?:,? (?:[A-Z]\.? )?[A-ZÀ-Þ][A-ZÀ-Þ'’-]+\b)+")
_WORD = re.compile(r"[A-ZÀ-Þ]{2,}")
_ACRONYM = 4  # letters, at most, unless it is a word


def prose(document: Document, hidden: Iterable[Span] = ()) -> str:
    """The text, blank where no name is to be looked for."""
    text, kept, done = document.text, [], 0
    for start, end in sorted([*_unread(document), *hidden]):
        if end > done:
            kept += [text[done:start], "\n" * (end - max(start, done))]
            done = end
    return "".join([*kept, text[done:]])


def _unread(document: Document) -> Iterator[Span]:
    """Of an envelope only the subject is read: the mail's structure gives its parties."""
    yield from (match.span() for match in _ADDRESS.finditer(document.text))
    for part in document.parts:
        if part.kind == "envelope" and (
            line := _SUBJECT.search(document.text, part.start, part.end)
        ):
            yield from ((part.start, line.start(1)), (line.end(1), part.end))
        elif part.kind in ("furniture", "envelope", "party"):
            yield part.start, part.end


def recased(text: str) -> str:
    """Taggers go by capitals, and make nothing of "ADA BERG SIGNS WITH IBM"."""
    return _CAPITALS.sub(lambda run: _WORD.sub(_recased_word, run[0]), text)


def _recased_word(match: re.Match[str]) -> str:
    word, lower = match[0], match[0].lower()
    if lower in STOP_WORDS and word != "US":
        return lower
    return word if len(word) <= _ACRONYM and zipf(lower) < 3.8 else word.capitalize()
