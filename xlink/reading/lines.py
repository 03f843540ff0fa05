"""What the text layer and OCR both make of a page."""

from typing import NamedTuple


class Line(NamedTuple):
    text: str  # tabs part the cells of a table's row
    size: float = 0  # the height of its letters, if known
    bold: bool = False
    opens: bool = False  # a new paragraph
    ocr: bool = False
