"""What lists say of an entry in running text: its other names and its year of birth."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from html import unescape

from xlink.folding import words
from xlink.model.records import Known
from xlink.reading.records import Record
from xlink.reading.source import Skipped, UnreadableError
from xlink.reading.text import normalised

_ALIAS = re.compile(
    r"(?i)\b(?:[afn][./]k[./]a\b\.?|aka\b|also known as):? "
    r"(?:'(.+?)(?:'(?=[;.,]|$)|$)|([^;)]+))"
)
_BIRTH = re.compile(r"(?i)\b(?:DOB|date of birth|born)\b([^;]{0,40})")
_MARKUP = re.compile(r"</?(?:[abip]|br|em|span|strong)(?: [^<>]*|/)?>|(&#?\w+;)")
_YEAR = re.compile(r"(?<!\d)(?:1[89]|20)\d\d(?!\d)")


def tidy(text: str | None) -> str:
    """One line, without the tags and entities that a list copied from a web page has."""
    text = _MARKUP.sub(lambda markup: unescape(markup[1] or " "), text or "")
    return " ".join(normalised(text).split())


@lru_cache(1000)
def heading(column: str) -> str:
    """Headings are compared without case, accents, spaces or punctuation."""
    return "".join(words(column))


def readable(records: Iterable[Record | Skipped]) -> Iterator[Record]:
    """A row that cannot be read fails the whole list: it would pass for someone not found."""
    for record in records:
        if isinstance(record, Skipped):
            raise UnreadableError(f"{record.place}: {record.cause}")
        yield record


def years(dates: str) -> tuple[int, ...]:
    return tuple(sorted({int(year) for year in _YEAR.findall(dates)}))


def entry(
    id: str, name: str, description: str, type: str, aliases: Iterable[str] = (), born: str = ""
) -> Known:
    others = [*aliases, *(quoted or plain for quoted, plain in _ALIAS.findall(description))]
    usable = (other.strip(" .") for other in others if words(other) and other != name)
    dates = born or " ".join(_BIRTH.findall(description))
    return Known(id, name, description, type or None, tuple(dict.fromkeys(usable)), years(dates))
