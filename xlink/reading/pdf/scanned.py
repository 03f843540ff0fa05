"""Which pages need OCR, and how its lines meet those of the text layer."""

import re
from contextlib import closing, suppress
from hashlib import sha256
from math import sqrt
from typing import Literal, NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw
from rapidfuzz.fuzz import partial_ratio

from xlink.reading import limits
from xlink.reading.lines import Line
from xlink.reading.ocr.scans import Picture, may_hold_words
from xlink.reading.source import OnDisk

_ILLUSTRATION = 0.05  # of the page. Smaller pictures are read one by one
_SCAN = 0.6
_STAMP = 300  # characters. With more upon it, a picture has had OCR, or is a background
_MOST_PICTURES = 20
_DPI = 200, 300  # the least and the most
_DRAWN_LETTERS = 300  # shapes on a page with next to no text: letters turned into outlines
_UNMAPPED = re.compile("[\0-\x08\x0e-\x1f\x80-\x9f\ue000-\uf8ff\ufffd]")
_INVISIBLE = raw.FPDF_TEXTRENDERMODE_INVISIBLE
_WORD = re.compile(r"\w{2,}")
_ADDRESS = re.compile(r"\b[\w.-]+@[\w.-]+\.[a-z]{2,}|https?://\S+")
_NO_VOWEL = re.compile(r"[^aeiouy]+|.*[^aeiouy]{6}.*", re.I)


class Need(NamedTuple):
    reason: Literal["scan", "illustration", "garbled", "layered"]
    dpi: float = _DPI[1]
    has_text: bool = False  # so much that nothing is lost if OCR fails


def need_of(page: pdfium.PdfPage, lines: list[Line]) -> Need | None:
    text = " ".join(line.text for line in lines)
    if _is_garbled(text):
        return Need("garbled")
    objects = list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH]))
    images = [item for item in objects if item.type == raw.FPDF_PAGEOBJ_IMAGE]
    boxes = [_box_on_page(image) for image in images]
    areas = [(right - left) * (top - bottom) for left, bottom, right, top in boxes]
    whole = max(1, page.get_width() * page.get_height())
    bare = sum(areas)
    if text and bare > _ILLUSTRATION * whole:
        with closing(page.get_textpage()) as layer:
            large = [(b, area) for b, area in zip(boxes, areas, strict=True) if area > whole / 100]
            upon = [(len(layer.get_text_bounded(*box)), area) for box, area in large[:100]]
        covered = sum(area for count, area in upon if count > _STAMP * area / whole + 20)
        bare -= covered
        largest = areas.index(max(areas))
        hiding = images[largest] if covered or areas[largest] > _SCAN * whole else None
        if _has_unseen_text(page, hiding):
            return Need("layered", _resolution(images[largest], boxes[largest]), bool(covered))
    sizes = [size for image in images if may_hold_words(*(size := image.get_px_size()))]
    if text and (len(sizes) > _MOST_PICTURES or any(w * h > limits.OCR_PIXELS for w, h in sizes)):
        bare = max(bare, 2 * _ILLUSTRATION * whole)
    if bare > _ILLUSTRATION * whole or (images and not text):
        largest = areas.index(max(areas))
        dpi = _resolution(images[largest], boxes[largest])
        is_scan = not text or (bare > _SCAN * whole and len(text) <= _STAMP)
        return Need("scan" if is_scan else "illustration", dpi)
    if (objects and not text) or (len(objects) > _DRAWN_LETTERS and len(text) <= _STAMP):
        return Need("illustration")
    return None


def _has_unseen_text(page: pdfium.PdfPage, scan: pdfium.PdfImage | None) -> bool:
    """OCR programs write their reading in invisible letters, or beneath the scan."""
    beneath = scan.get_bounds() if scan else None
    for item in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_TEXT]):
        if item.type == raw.FPDF_PAGEOBJ_IMAGE:
            beneath = None if item.get_bounds() == beneath else beneath
        elif beneath or raw.FPDFTextObj_GetTextRenderMode(item) == _INVISIBLE:
            return True
    return False


def pictures(page: pdfium.PdfPage) -> dict[str, int]:
    """The number of each, by a hash of its pixels, so that a logo is read once for all pages."""
    found = {}
    for number, image in enumerate(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])):
        if may_hold_words(*image.get_px_size()):
            with suppress(pdfium.PdfiumError):  # then no reader shows it either
                found[sha256(image.get_bitmap(render=True).buffer).hexdigest()[:32]] = number
    return found


def drawn_picture(file: OnDisk, password: str, number: int, place: int) -> Picture:
    from xlink.reading.ocr.pictures import picture

    with closing(pdfium.PdfDocument(file.path, password)) as pdf, closing(pdf[number]) as page:
        image = list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))[place]
        upright = image.get_bitmap(render=True).to_pil().rotate(-page.get_rotation(), expand=True)
        return picture(upright, (0, 0))


def drawn(file: OnDisk, password: str, number: int, dpi: float) -> Picture:
    from xlink.reading.ocr.pictures import picture

    with closing(pdfium.PdfDocument(file.path, password)) as pdf, closing(pdf[number]) as page:
        scale = min(dpi / 72, sqrt(limits.OCR_PIXELS / (page.get_width() * page.get_height())))
        return picture(page.render(scale, grayscale=True).to_pil(), (72 * scale, 72 * scale))


def merged(layer: list[Line], seen: list[Line], need: Need) -> list[Line]:
    """The layer is exact, so OCR adds only what it lacks. A garbled one gives way.

    An earlier OCR's may be right or wrong, so where a name differs both readings are kept.
    """
    written = " ".join(line.text for line in layer)
    known, words = _letters(written), set(_WORD.findall(written.lower()))
    fresh = [
        line
        for line in seen
        if not _is_among(_letters(line.text), known)
        or (need.reason == "layered" and _adds_a_name(line, words))
    ]
    if need.reason == "garbled" and len(fresh) > 0.75 * len(seen):
        return seen
    return fresh + layer if need.reason == "scan" else layer + fresh


def _adds_a_name(line: Line, known: set[str]) -> bool:
    return any(not w.islower() and w.lower() not in known for w in _WORD.findall(line.text))


def _resolution(image: pdfium.PdfImage, box: tuple[float, float, float, float]) -> float:
    """The scan's own, rounded down so that it is drawn pixel for pixel and not blurred."""
    sides = sorted((box[2] - box[0], box[3] - box[1]))
    pairs = zip(sorted(image.get_px_size()), sides, strict=True)
    own: float = min(72 * (pixels - 0.01) / max(side, 1) for pixels, side in pairs)
    return min(own, _DPI[1]) if own > 0.95 * _DPI[0] else _DPI[0]


def _is_among(line: str, known: str) -> bool:
    return line in known or (8 < len(line) <= len(known) and partial_ratio(line, known) >= 90)


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", text).lower()


def _box_on_page(item: pdfium.PdfObject) -> tuple[float, float, float, float]:
    box: tuple[float, float, float, float] = item.get_bounds()
    while item := item.container:
        box = item.get_matrix().on_rect(*box)
    return box


def _is_garbled(text: str) -> bool:
    """A font's table has mapped its letters to the wrong characters, or to none."""
    if len(_UNMAPPED.findall(text)) > max(5, len(text) / 10):
        return True
    text = _ADDRESS.sub("word", text[:5000])
    tokens = (token.strip(".,;:!?()[]\"'“”‘’") for token in re.split(r"[\s/_–—-]+", text))
    words = [token for token in tokens if len(token) > 2 and re.search("[A-Za-zÀ-ɏ]", token)]
    return len(words) >= 6 and sum(map(_is_word, words)) < len(words) / 2


def _is_word(token: str) -> bool:
    token = re.sub("['’]", "", token)
    if not token.isalpha():
        return False
    if not token.isascii():
        return len(re.findall("[À-ɏ]", token)) <= 0.7 * len(token)
    return (token[1:].islower() or token.isupper()) and not _NO_VOWEL.fullmatch(token[:40])
