"""A document's own file, a picture of one of its pages, and where words stand on that picture."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from subprocess import CalledProcessError
from tempfile import TemporaryDirectory

from xlink.model.records import Span
from xlink.reading import formats
from xlink.reading.files import items_in_file
from xlink.reading.isolation import isolated
from xlink.reading.programs import TESSERACT
from xlink.reading.source import OnDisk, Options, Source, UnreadableError

Box = tuple[int, int, int, int]  # left, top, right and bottom, in pixels
Letters = list[tuple[str, Box]]

_PDF, _PICTURE = "pdf.document", "ocr.images"
_SIDE = 2000  # pixels, of a page's longer side
_AGREEING = 0.7  # the share of a span's letters that the page must show, for it to be marked


@dataclass(frozen=True)
class Original:
    """The file that holds a document. One from an archive or a mail is a temporary copy."""

    name: str
    file: OnDisk
    format: str

    @property
    def path(self) -> Path:
        return Path(self.file.path)

    @property
    def pictured(self) -> bool:
        return self.format in (_PDF, _PICTURE)


@dataclass(frozen=True)
class PagePicture:
    jpeg: bytes
    width: int
    height: int
    boxes: tuple[tuple[Box, ...], ...] = ()  # for each span, one for each line that it is on


def unpacked(path: str, read_as: str | None) -> Original | None:
    """The innermost file on the way to the document that its reader calls `read_as`, if any."""
    way: list[Original] = []
    has_arrived = False

    def admits(source: Source) -> bool:
        nonlocal has_arrived
        if source.depth and f"/{source.id}/" not in f"/{read_as}/":
            return False
        format = formats.format_of(source)
        way.append(Original(re.split(r"[/\\]", source.name)[-1], OnDisk(source), format))
        is_it = f"/{read_as or source.id}".endswith(f"/{source.id}")
        is_it |= formats.holds_records(source.name)
        has_arrived = is_it and format != "archives.compressed"
        return not has_arrived

    for _ in items_in_file(path, Options(warn=lambda _: None, admits=admits)):
        if has_arrived:
            break
    if way and way[-1].pictured and not has_arrived:  # its pages are not the document's
        return Original(way[-1].name, way[-1].file, "")
    return way[-1] if way else None


def drawn(original: Original, page: int) -> tuple[PagePicture, Letters]:
    """A page, counted from 1, with the letters of its text layer."""
    draw = _pdf_page if original.format == _PDF else _frame
    return isolated(draw, original.file, page - 1)


def recognised(picture: PagePicture, text: str) -> Letters:
    """The letters of a scan, which is known to read as `text`. OCR kept no positions."""
    from xlink.reading.ocr import languages, tesseract

    if not TESSERACT.path or not (installed := tesseract.languages()):
        return []
    codes = "+".join(languages.for_text(text, installed) or installed)
    with TemporaryDirectory(prefix="xlink-") as folder, suppress(CalledProcessError):
        (file := Path(folder, "page.jpg")).write_bytes(picture.jpeg)
        turning = "--psm", "1", "-c", "min_characters_to_try=20"  # the page may lie on its side
        table = TESSERACT.run(file, "stdout", "-l", codes, *turning, "-c", "tessedit_create_tsv=1")
        rows = [row.split("\t") for row in table.decode(errors="replace").splitlines()[1:]]
        found = ((row[11], [*map(int, row[6:10])]) for row in rows if len(row) == 12)
        return [(c, (x, y, x + w, y + h)) for word, (x, y, w, h) in found for c in word]
    return []


def placed(text: str, spans: Sequence[Span], letters: Letters) -> Iterator[tuple[Box, ...]]:
    """The boxes of each span of a page's text. Aligning both tells a name from its repeats."""
    from rapidfuzz.distance import Levenshtein

    offsets = [offset for offset, letter in enumerate(text) if letter.isalnum()]
    letters = [(letter, box) for letter, box in letters if letter.isalnum()]
    both = [text[offset] for offset in offsets], [letter for letter, _ in letters]
    boxes = {
        offsets[block.a + step]: letters[block.b + step][1]
        for block in Levenshtein.opcodes(*both).as_matching_blocks()
        for step in range(block.size)
    }
    for start, end in spans:
        wanted = [offset for offset in offsets if start <= offset < end]
        found = [boxes[offset] for offset in wanted if offset in boxes]
        yield tuple(_lines(found)) if len(found) >= _AGREEING * len(wanted) else ()


def _lines(boxes: list[Box]) -> list[Box]:
    lines: list[Box] = []
    for left, top, right, bottom in boxes:
        if lines and lines[-1][1] < (top + bottom) / 2 < lines[-1][3]:
            x, y, across, down = lines.pop()
            lines.append((min(x, left), min(y, top), max(across, right), max(down, bottom)))
        else:
            lines.append((left, top, right, bottom))
    return lines


def _pdf_page(file: OnDisk, number: int) -> tuple[PagePicture, Letters]:
    import pypdfium2 as pdfium

    try:
        with closing(pdfium.PdfDocument(file.path)) as pdf:
            pdf.init_forms()
            page = pdf[number]
            bitmap, layer = page.render(_SIDE / max(page.get_size())), page.get_textpage()
            pixel, letters = bitmap.get_posconv(page).to_bitmap, []
            for index in range(layer.count_chars()):
                left, bottom, right, top = layer.get_charbox(index, loose=True)
                xs, ys = zip(pixel(left, top), pixel(right, bottom), strict=True)
                letter = chr(min(pdfium.raw.FPDFText_GetUnicode(layer, index), 0x10FFFF))
                letters.append((letter, (min(xs), min(ys), max(xs), max(ys))))
            bitmap.to_pil().convert("RGB").save(saved := BytesIO(), "JPEG")
            return PagePicture(saved.getvalue(), bitmap.width, bitmap.height), letters
    except pdfium.PdfiumError:
        raise UnreadableError("it is damaged, or needs a password") from None


def _frame(file: OnDisk, number: int) -> tuple[PagePicture, Letters]:
    from PIL import Image, ImageOps

    from xlink.reading.ocr import images

    with images.opened(file.path) as frames:
        frames.seek(number)
        image = ImageOps.exif_transpose(frames)
    if image.mode not in ("RGB", "CMYK"):  # OCR's copy has mended depth, transparency and shape
        image = Image.open(BytesIO(images.for_ocr(file, number).pixels))
    image = ImageOps.contain(image.convert("RGB"), (_SIDE, _SIDE))
    image.save(saved := BytesIO(), "JPEG")
    return PagePicture(saved.getvalue(), *image.size), []
