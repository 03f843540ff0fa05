"""The paragraphs in the XML of Office and OpenDocument files, streamed.

Elements are known by their local names, which the Strict and the usual forms of Office share.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from xml.parsers import expat

from xlink.model.records import PartKind
from xlink.reading.errors import DAMAGED, UnreadableError
from xlink.reading.layout import Layout


@dataclass(frozen=True)
class Dialect:
    paragraphs: Mapping[str, PartKind | None]
    texts: frozenset[str] | None  # the elements whose characters are text; None for all
    spacing: Mapping[str, str]
    containers: Mapping[str, PartKind]  # what the paragraphs inside them are
    unseen: frozenset[str]
    pages: frozenset[str] = frozenset()
    read_already: str = ""  # the element whose own paragraphs are left out


OFFICE = Dialect(
    # Besides paragraphs: a tracked deletion, a comment, a chart's label, a cell of Excel 2003.
    paragraphs=dict.fromkeys(("p", "del", "text", "pt", "Data")),
    texts=frozenset({"t", "delText", "text", "v", "Data"}),
    spacing={"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"},
    containers={"tc": "cell", "Cell": "cell", "hdr": "furniture", "ftr": "furniture"},
    # Moved text is also where it went to, and a text box is written twice, once for old readers.
    unseen=frozenset({"moveFrom", "Fallback", "rPh", "rt", "numRef", "numLit", "tabs", "tabLst"}),
)
OPENDOCUMENT = Dialect(
    paragraphs={"p": None, "h": "heading"},
    texts=None,
    spacing={"s": " ", "tab": "\t", "line-break": "\n"},
    containers={
        "table-cell": "cell",
        "list-item": "item",
        **dict.fromkeys(("table-of-content", "header", "footer"), "furniture"),
    },
    unseen=frozenset(
        {
            "note-citation",
            "creator",
            "creator-initials",
            "date",
            "binary-data",
            "desc",
            "page-number",
        }
    ),
    pages=frozenset({"page"}),
)


@dataclass(slots=True)
class _Paragraph:
    kind: PartKind | None
    pieces: list[str] = field(default_factory=list)
    inner: list["_Paragraph"] = field(default_factory=list)  # notes and boxes, which come after it


class Paragraphs:
    """Adds the text of one XML file to a layout."""

    def __init__(
        self, layout: Layout, dialect: Dialect, styles: Mapping[str, PartKind] | None = None
    ) -> None:
        self._layout, self._dialect, self._styles = layout, dialect, styles or {}
        self._path: list[str] = []
        self._open: list[_Paragraph] = []
        self._kinds: list[PartKind | None] = [None]
        self._unseen = 0

    def add(self, markup: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._characters
        parser.EntityDeclHandler = _refuse
        parser.Parse(markup, True)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        name, dialect = tag.rpartition(":")[2], self._dialect
        self._path.append(name)
        known = name == "p" and self._path[-2:-1] == [dialect.read_already]
        if self._unseen or known or name in dialect.unseen:
            self._unseen += 1
        elif name in dialect.paragraphs:
            self._open.append(_Paragraph(self._kinds[-1] or dialect.paragraphs[name]))
        elif name in dialect.containers:
            outer = self._kinds[-1]
            self._kinds.append(outer if outer == "furniture" else dialect.containers[name])
        elif name in dialect.pages:
            self._layout.begin_page()
        elif self._open:
            paragraph = self._open[-1]
            if name in dialect.spacing:
                paragraph.pieces.append(dialect.spacing[name])
            elif name == "delText" and not paragraph.pieces:
                paragraph.pieces.append("[Deleted:] ")
            elif name == "pStyle":
                paragraph.kind = paragraph.kind or self._styles.get("".join(attributes.values()))
            elif name in ("numPr", "buChar", "buAutoNum"):
                paragraph.kind = paragraph.kind or "item"

    def _characters(self, text: str) -> None:
        texts = self._dialect.texts
        if self._open and not self._unseen and (texts is None or self._path[-1] in texts):
            self._open[-1].pieces.append(text)

    def _end(self, _: str) -> None:
        name = self._path.pop()
        if self._unseen:
            self._unseen -= 1
        elif name in self._dialect.containers:
            self._kinds.pop()
        elif name in self._dialect.paragraphs:
            paragraph = self._open.pop()
            done = [paragraph, *paragraph.inner] if paragraph.pieces else paragraph.inner
            if self._open:
                self._open[-1].inner += done
            else:
                for one in done:
                    self._layout.add("".join(one.pieces), one.kind)


def _refuse(*_: object) -> None:
    """No office program declares entities, and a few can expand to gigabytes."""
    raise UnreadableError(DAMAGED)
