"""The plain values that pass between xlink's parts."""

from dataclasses import dataclass, field
from typing import Any

Span = tuple[int, int]  # start and end, in characters


@dataclass(frozen=True, slots=True)
class Document:
    id: str
    text: str
    title: str | None = None
    date: str | None = None  # ISO 8601: 1996, 1996-01 or 1996-01-14
    url: str | None = None
    source: str = ""  # the file that it was read from
    pages: tuple[int, ...] = ()  # the offset in `text` at which each page starts
    fields: dict[str, Any] = field(default_factory=dict)
    digest: str = field(default="", compare=False)  # set by the store; it tells versions apart


@dataclass(frozen=True, slots=True)
class Mention:
    """A stretch of a document's text; `start` and `end` count characters."""

    document: str
    start: int
    end: int
    text: str
    type: str
    entity: str | None = None


@dataclass(frozen=True, slots=True)
class Known:
    """An entry on a user's list of people and organisations."""

    id: str
    name: str
    description: str = ""
    type: str | None = None  # person, organisation or place; guessed if left out
