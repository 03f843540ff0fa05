"""The plain values that pass between xlink's parts."""

import weakref
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

T = TypeVar("T")

Span = tuple[int, int]  # start and end, in characters

PartKind = Literal[
    "furniture",  # a running header or footer, or a table of contents: no names, no quotations
    "heading",  # these three are boundaries, which no name or sentence runs across
    "cell",
    "item",
    "fields",  # a record's other fields, after its text
    "ocr",  # read from an image, and so less sure
    "envelope",  # the header lines of an e-mail, or of one that it quotes
    "party",  # one sender or recipient in an envelope
    "quote",  # an earlier message, with its envelope; quotes may nest
    "signature",  # from the sign-off to the end of the message that it closes
]


@dataclass(frozen=True, slots=True)
class Part:
    """A stretch of a document's text that is more than prose."""

    kind: PartKind
    start: int
    end: int
    role: str = ""  # of a party: from, to, cc or bcc
    name: str = ""  # of a party, if given: as written, without quotation marks or routing
    address: str = ""  # of a party, if given: in lower case
    date: str = ""  # of an envelope, if given: ISO 8601


@dataclass(frozen=True, slots=True, weakref_slot=True)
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
    parts: tuple[Part, ...] = ()  # in order of their starts

    @property
    def body(self) -> str:
        """The text without the fields that follow it: a record's `text`, as it was given."""
        fields = self.parts_of("fields")
        return self.text[: max(0, fields[0].start - 2)] if fields else self.text

    def page_at(self, offset: int) -> int | None:
        """Counted from 1; None in a document without pages."""
        return bisect_right(self.pages, offset) or None

    def is_ocr_at(self, offset: int) -> bool:
        return any(part.start <= offset < part.end for part in self.parts_of("ocr"))

    def parts_of(self, kind: PartKind) -> Sequence[Part]:
        return _parts_by_kind(self).get(kind, ()) if self.parts else ()


def once_per_document(derive: Callable[[Document], T]) -> Callable[[Document], T]:
    """For what each of a document's names asks of it: a mail may have thousands of recipients.

    The answer is kept as long as the document is, so it must not refer to the document.
    """
    known: dict[int, T] = {}

    def answer(document: Document) -> T:
        if (key := id(document)) not in known:
            known[key] = derive(document)
            weakref.finalize(document, known.pop, key, None)
        return known[key]

    return answer


@once_per_document
def _parts_by_kind(document: Document) -> dict[PartKind, list[Part]]:
    found: dict[PartKind, list[Part]] = {}
    for part in document.parts:
        found.setdefault(part.kind, []).append(part)
    return found


@dataclass(frozen=True, slots=True)
class Mention:
    """A stretch of a document's text; `start` and `end` count characters."""

    document: str
    start: int
    end: int
    text: str
    type: str
    entity: str | None = None
    page: int | None = None
    ocr: bool = False


@dataclass(frozen=True, slots=True)
class Known:
    """An entry on a user's list of people and organisations."""

    id: str
    name: str
    description: str = ""
    type: str | None = None  # person, organisation or place; guessed if left out
    aliases: tuple[str, ...] = ()
    born: tuple[int, ...] = ()  # each year of birth that the list gives
    lacks_aliases: bool = False  # they are published in another file, which was not there
    target: bool = True  # or else the list has it only for its ties to another entry
    identifiers: tuple[str, ...] = ()  # accounts, phone numbers and the like, as it writes them
