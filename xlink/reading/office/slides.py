"""PowerPoint: each slide is a page, with its notes and comments."""

from collections.abc import Iterator
from zipfile import ZipFile

from xlink.reading.layout import Layout
from xlink.reading.office.markup import OFFICE, Paragraphs
from xlink.reading.office.package import Package
from xlink.reading.source import Item, Source


def read(source: Source, archive: ZipFile) -> Iterator[Item]:
    package, layout = Package(source, archive), Layout()
    seen: set[str] = set()
    for slide in package.listed(package.main(), "sldId"):
        layout.begin_page()
        Paragraphs(layout, OFFICE).add(package.markup(slide))
        package.add_related(layout, slide)
        _add_background(package, layout, slide, seen)
    yield source.document(layout, *package.details())
    yield from package.files()


def _add_background(package: Package, layout: Layout, name: str, seen: set[str]) -> None:
    """The words on a slide's layout and master, once, without their "Click to add" prompts."""
    wanted = "slideMaster" if name in seen else "slideLayout"
    for kind, target in package.links(name).values():
        if kind == wanted and target not in seen:
            seen.add(target)
            for shape in package.elements(target, "sp"):
                if shape.find(".//{*}ph") is None:
                    for line in shape.findall(".//{*}p"):
                        layout.add(
                            "".join(t.text or "" for t in line.findall(".//{*}t")), "furniture"
                        )
            if kind == "slideLayout":
                _add_background(package, layout, target, seen)
