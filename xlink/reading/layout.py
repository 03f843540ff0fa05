"""A document's text, put together block by block, with its parts and page starts."""

from collections.abc import Iterable
from dataclasses import replace

from xlink.model.records import Part, PartKind, Span
from xlink.reading import limits
from xlink.reading.errors import UnreadableError
from xlink.reading.text import normalised

PARAGRAPH = "\n\n"


class Layout:
    def __init__(self) -> None:
        self.parts: list[Part] = []
        self.pages: list[int] = []
        self.end = 0
        self._pieces: list[str] = []
        self._page_is_empty = True

    @property
    def text(self) -> str:
        return "".join(self._pieces)

    def add(self, text: str, kind: PartKind | None = None, gap: str = PARAGRAPH) -> Span:
        """Append a block, unless it is blank."""
        start, end = self._append(normalised(text).strip(), gap)
        if kind and start < end:
            self.parts.append(Part(kind, start, end))
        return start, end

    def extend(self, other: "Layout") -> None:
        self.mark(other.parts, self._append(other.text, PARAGRAPH)[0])

    def mark(self, parts: Iterable[Part], offset: int = 0) -> None:
        self.parts += (replace(p, start=p.start + offset, end=p.end + offset) for p in parts)

    def begin_page(self) -> None:
        if self.pages:
            self._pieces.append(PARAGRAPH)
            self.end += len(PARAGRAPH)
        self.pages.append(self.end)
        self._page_is_empty = True

    def _append(self, text: str, gap: str) -> Span:
        if text:
            self._pieces.append(text if self._page_is_empty else gap + text)
            self.end += len(self._pieces[-1])
            self._page_is_empty = False
        if self.end > limits.CHARACTERS:
            raise UnreadableError(limits.TOO_MANY_CHARACTERS)
        return self.end - len(text), self.end
