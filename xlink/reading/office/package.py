"""The parts of a zipped Office file, within the limits, and the files embedded in it."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import partial
from urllib.parse import unquote
from xml.etree import ElementTree
from zipfile import ZipFile

from xlink.dates import iso_date, unless_unset
from xlink.reading import limits
from xlink.reading.archives.members import member
from xlink.reading.archives.zip import opened_member
from xlink.reading.layout import Layout
from xlink.reading.office.markup import OFFICE, Paragraphs
from xlink.reading.source import Item, Source, UnreadableError, too_large

# The kinds of related part that hold text, in the order in which it is added, and those that
# are files of their own.
_TEXTS = (
    *("drawing", "diagramData", "chart", "chartUserShapes", "footnotes", "endnotes"),
    *("notesSlide", "comments", "threadedComment", "header", "footer"),
)
_FILES = ("aFChunk", "afChunk", "package", "oleObject", "image")
_SMALL_DRAWING = 10_000  # bytes. An EMF or WMF file of less is an icon or a formula


class Package:
    def __init__(self, source: Source, archive: ZipFile) -> None:
        source.check_size(limits.FILE_BYTES)
        self._source, self._archive = source, archive
        self._entries = {entry.filename.lower(): entry for entry in archive.infolist()}
        self._bytes = self._tags = 0
        self._added: set[str] = set()
        self._files: dict[str, None] = {}

    def markup(self, name: str) -> bytes:
        """Empty if there is no such part."""
        if not (entry := self._entries.get(name.lower())):
            return b""
        self._bytes += entry.file_size
        if self._bytes > limits.MARKUP_BYTES:
            raise too_large("its unpacked text", limits.MARKUP_BYTES)
        self._source.allowance.spend(entry.file_size)
        with opened_member(self._source, self._archive, entry) as part:
            markup = part.read(entry.file_size)
        self._tags += markup.count(b"<")
        if self._tags > limits.OFFICE_TAGS:
            raise UnreadableError(limits.TOO_MANY_OFFICE_TAGS)
        return markup

    def elements(self, name: str, tag: str) -> list[ElementTree.Element]:
        markup = self.markup(name)
        return ElementTree.fromstring(markup).findall(f".//{{*}}{tag}") if markup else []

    def links(self, name: str) -> dict[str, tuple[str, str]]:
        """The kind and the name of each part that this one refers to, by the link's id."""
        folder, file = posixpath.split(name)
        found = {}
        for link in self.elements(posixpath.join(folder, "_rels", f"{file}.rels"), "Relationship"):
            if link.get("TargetMode") != "External":
                target = posixpath.join(folder, unquote(link.get("Target", "")).replace("\\", "/"))
                kind = link.get("Type", "").rpartition("/")[2]
                found[link.get("Id", "")] = kind, posixpath.normpath(target).lstrip("/")
        return found

    def main(self) -> str:
        return next(name for kind, name in self.links("").values() if kind == "officeDocument")

    def listed(self, name: str, tag: str) -> list[str]:
        """The slides or sheets that a part lists, in its order."""
        links = self.links(name)
        keys = (v for item in self.elements(name, tag) for k, v in item.items() if k[-3:] == "}id")
        return [links[key][1] for key in keys if key in links]

    def add_related(self, layout: Layout, name: str) -> None:
        links = list(self.links(name).values())
        # A chart's own workbook only repeats its labels.
        files = ("image",) if "/charts/" in name else _FILES
        self._files |= {target: None for kind, target in links if kind in files}
        for target in (target for wanted in _TEXTS for kind, target in links if kind == wanted):
            if target not in self._added and (markup := self.markup(target)):
                self._added.add(target)
                Paragraphs(layout, OFFICE).add(markup)
                self.add_related(layout, target)

    def details(self, name: str = "docProps/core.xml") -> tuple[str | None, str | None]:
        """The title and the day of creation."""
        root = ElementTree.fromstring(self.markup(name) or b"<none/>")
        created = root.findtext(".//{*}created") or root.findtext(".//{*}creation-date")
        return root.findtext(".//{*}title"), unless_unset(iso_date(created or ""))

    def files(self, names: Iterable[str] | None = None) -> Iterator[Item]:
        """The documents in these parts, or in the files that `add_related` came upon."""
        for name in self._files if names is None else names:
            entry = self._entries.get(name.lower())
            if not entry or (
                re.search(r"(?i)\.(?:[ew]mf|svm)$", name) and entry.file_size < _SMALL_DRAWING
            ):
                continue
            opened = partial(opened_member, self._source, self._archive, entry)
            short = posixpath.basename(name)
            yield from member(
                self._source, short, entry.file_size, opened, attached=True, incidental=True
            )
