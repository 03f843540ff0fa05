"""What the reader shows at one time: a page of a document, with the entities that stand on it."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace

from xlink.annotating.chaining.references import ANY_PRONOUN
from xlink.annotating.text.spans import Spans
from xlink.model.records import Document, Span
from xlink.model.results import Entity

_LONGEST = 12_000  # characters; a longer page, or a text without pages, is shown in parts


@dataclass(frozen=True, slots=True)
class Marked:
    start: int
    end: int
    entity: str
    is_name: bool  # or else a pronoun or description
    reference: str
    version: str  # of what `reference` points at


@dataclass(frozen=True, slots=True)
class Named:
    label: str
    type: str
    version: str


@dataclass(frozen=True, slots=True)
class Sheet:
    document: Document  # with only this sheet's text
    start: int  # of that text in the whole
    number: int  # from 1
    starts: tuple[int, ...]  # of every sheet
    page: int | None
    page_starts: tuple[int, ...]
    ocr: bool
    marks: tuple[Marked, ...]  # in order
    entities: dict[str, Named]
    followed: tuple[Marked, ...]  # the mentions of the entity asked for, in the whole document
    pronouns: tuple[Span, ...]  # on this sheet, that no entity has
    found: Span | None  # the words that were asked for


def sheet(
    document: Document,
    entities: Sequence[Entity],
    entity: str = "",
    at: int | None = None,
    page: int | None = None,
    near: str = "",
    find: str = "",
) -> Sheet:
    """The one at the offset; else on the page; else at the entity's first name; else the first.

    From there it goes on to the words `near`, and from those to the words `find`.
    """
    marks = sorted((mark for e in entities for mark in _marks(e)), key=lambda m: (m.start, -m.end))
    followed = tuple(mark for mark in marks if mark.entity == entity)
    if at is None and page and document.pages:
        at = document.pages[min(page, len(document.pages)) - 1]
    if context := _found(document.text, near, at or 0):
        at = context[0]
    if found := _found(document.text, find, at or 0) or context:
        at = found[0]
    if at is None:
        at = next((mark.start for mark in followed if mark.is_name), 0)
    starts = _starts(document)
    number = bisect_right(starts, at)
    start, end = [*starts, len(document.text)][number - 1 : number + 1]
    shown = tuple(mark for mark in marks if mark.start < end and start < mark.end)
    present = {mark.entity for mark in shown} | {entity}
    held = Spans((mark.start, mark.end) for mark in shown)
    pronouns = (match.span() for match in ANY_PRONOUN.finditer(document.text, start, end))
    return Sheet(
        replace(document, text=document.text[start:end], pages=(), parts=(), fields={}),
        *(start, number, tuple(starts), document.page_at(start), document.pages),
        any(
            part.kind == "ocr" and part.start < end and start < part.end for part in document.parts
        ),
        shown,
        {e.id: Named(e.label, e.type, e.version) for e in entities if e.id in present},
        followed,
        tuple(span for span in pronouns if not held.over(span)),
        found,
    )


def _found(text: str, phrase: str, start: int) -> Span | None:
    pattern = re.compile(r"\s+".join(map(re.escape, phrase.split())))
    return match.span() if phrase.strip() and (match := pattern.search(text, start)) else None


def _marks(entity: Entity) -> list[Marked]:
    return [
        Marked(*span, entity.id, is_name, member.reference, member.version)
        for member in entity.documents
        for is_name, spans in (
            (True, [(mention.start, mention.end) for mention in member.mentions]),
            (False, list(member.references)),
        )
        for span in spans
    ]


def _starts(document: Document) -> list[int]:
    text, starts = document.text, []
    pages = sorted({0, *document.pages})
    for start, end in zip(pages, [*pages[1:], len(text)], strict=True):
        starts.append(start)
        while end - start > _LONGEST:
            window = start + _LONGEST // 2, start + _LONGEST
            breaks = (text.rfind(gap, *window) + len(gap) for gap in ("\n\n", ". ", "\n", " "))
            starts.append(start := next((at for at in breaks if at > window[0]), window[1]))
    return starts
