"""Word documents: the body with its tables and text boxes, then every other part with text."""

import re
from collections.abc import Iterator
from zipfile import ZipFile

from xlink.model.records import PartKind
from xlink.reading.layout import Layout
from xlink.reading.office.markup import OFFICE, Paragraphs
from xlink.reading.office.package import Package
from xlink.reading.source import Item, Source

# A style's id is in its author's language, but the names of Word's own are always these.
_STYLES: dict[PartKind, str] = {
    "heading": r"heading \d|title|subtitle",
    "furniture": r"toc (?:\d|heading)",
    "item": r"list (?:bullet|number).*",
}


def read(source: Source, archive: ZipFile) -> Iterator[Item]:
    package, layout = Package(source, archive), Layout()
    main = package.main()
    Paragraphs(layout, OFFICE, dict(_styles(package))).add(package.markup(main))
    package.add_related(layout, main)
    yield source.document(layout, *package.details())
    yield from package.files()


def _styles(package: Package) -> Iterator[tuple[str, PartKind]]:
    for style in package.elements("word/styles.xml", "style"):
        key = next((value for name, value in style.items() if name.endswith("styleId")), "")
        name = "".join(value for item in style.findall("{*}name") for value in item.attrib.values())
        yield from ((key, kind) for kind, own in _STYLES.items() if re.fullmatch(own, name, re.I))
