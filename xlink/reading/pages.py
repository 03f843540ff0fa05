"""Pages of lines become a text with its furniture, headings, cells and list items marked."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from xlink.model.records import Part, PartKind
from xlink.reading.furniture import furniture
from xlink.reading.layout import PARAGRAPH, Layout
from xlink.reading.lines import Line

_NUMBERED = re.compile(r"(?:\d{1,2}(?:\.\d{1,2})*|[A-Za-z]|[IVXl]{1,5}) ?[.)] +(?=[A-Z])")
_BULLET = re.compile(r"[•◦▪■●‣\uf000-\uf0ff]|[-–*] (?=[A-Z])")
_FINISHED = re.compile(r"[.:?!][\"”’')]*(?: ?\d{1,4})?$")
_HEADING_LENGTH = 110


def laid_out(pages: Sequence[Sequence[Line]]) -> Layout:
    fixed = furniture([[line.text for line in page] for page in pages])
    styles: Counter[tuple[float, bool]] = Counter()
    for page in pages:
        for line in page:
            styles[line.size, line.bold] += len(line.text)
    usual = Line("", *max(styles, key=styles.__getitem__, default=(0, False)))
    layout = Layout()
    for number, page in enumerate(pages):
        layout.begin_page()
        kinds: list[PartKind | None] = []
        for place in range(len(page)):
            last = kinds[-1] if kinds else "furniture"
            is_fixed = (number, place) in fixed
            kinds.append("furniture" if is_fixed else _kind(page, place, usual, last))
        for ocr, run in groupby(zip(page, kinds, strict=True), lambda pair: pair[0].ocr):
            start = _add(layout, list(run))
            if ocr and start < layout.end:
                layout.mark([Part("ocr", start, layout.end)])
    return layout


def _add(layout: Layout, lines: list[tuple[Line, PartKind | None]]) -> int:
    """Gives the offset of the first of them."""
    blocks: list[tuple[PartKind | None, list[str]]] = []
    for line, kind in lines:
        last = blocks[-1][0] if blocks else None
        if kind == "cell":
            blocks += (("cell", [cell]) for cell in line.text.split("\t"))
        elif blocks and _continues(last, blocks[-1][1][-1], kind, line):
            blocks[-1][1].append(line.text)
        else:
            blocks.append((kind, [line.text]))
    spans = [layout.add("\n".join(texts), kind, PARAGRAPH) for kind, texts in blocks]
    return spans[0][0]


def _continues(last: PartKind | None, before: str, kind: PartKind | None, line: Line) -> bool:
    if last == kind == "furniture":
        return True
    if line.opens:
        return False
    if last == "item":
        return kind is None and not (_FINISHED.search(before[-12:]) and line.text[:1].isupper())
    return last == kind and not (kind == "heading" and _NUMBERED.match(line.text))


def _kind(page: Sequence[Line], place: int, usual: Line, last: PartKind | None) -> PartKind | None:
    line = page[place]
    if _BULLET.match(line.text):
        return "item"
    if "\t" in line.text:
        return "cell"
    words = re.findall(r"[^\W\d_]{4,}", line.text[:_HEADING_LENGTH])
    if len(line.text) > _HEADING_LENGTH or not words or re.search(r"[.,;]$", line.text):
        return None
    if usual.size and line.size > 1.15 * usual.size:
        return "heading"
    # Without a larger size to go by, a heading must also stand between two sentences.
    after = page[place + 1].text if place + 1 < len(page) else ""
    begins = (
        last in ("furniture", "heading")
        or line.opens
        or _FINISHED.search(page[place - 1].text[-12:])
    )
    if not begins or after[:1].islower():
        return None
    capitals = sum(word[0].isupper() for word in words) >= 0.75 * len(words)
    in_capitals = line.text.isupper() and not after.isupper()
    stands_out = (line.bold and not usual.bold) or in_capitals
    wraps = last == "heading" and len(line.text) < len(page[place - 1].text) > 50
    is_titled = capitals and (wraps or _NUMBERED.match(line.text))
    return "heading" if stands_out or is_titled else None
