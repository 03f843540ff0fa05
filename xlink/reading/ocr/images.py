"""Picture files. Each frame of a TIFF is a page."""

import warnings
from collections.abc import Iterator
from functools import partial

from pi_heif import register_heif_opener
from PIL import Image, ImageOps

from xlink.model.records import Document
from xlink.reading import limits
from xlink.reading.isolation import isolated
from xlink.reading.ocr.pictures import picture
from xlink.reading.ocr.scans import (
    ILLEGIBLE,
    Picture,
    Reading,
    Scan,
    by_fault,
    content_key,
    may_hold_words,
)
from xlink.reading.pages import laid_out
from xlink.reading.source import Item, OnDisk, Pending, Skipped, Source, UnreadableError

_FORMATS = ("PNG", "JPEG", "TIFF", "GIF", "BMP", "WEBP", "JPEG2000", "PPM", "AVIF", "HEIF")


def read(source: Source) -> Iterator[Item]:
    source.check_size(limits.FILE_BYTES)
    file = OnDisk(source)
    size, frames = isolated(_measure, file.path)
    if not may_hold_words(*size):
        return
    key = content_key(file.path)
    scans = [
        Scan(f"{key}:{frame}", partial(isolated, for_ocr, file, frame)) for frame in range(frames)
    ]
    yield Pending(source, scans, partial(_finish, source))


def _finish(source: Source, readings: list[Reading]) -> Iterator[Document | Skipped]:
    if not source.incidental or any(reading.wording() for reading in readings):
        yield source.document(laid_out([reading.lines for reading in readings]))
    faults = [r.fault_in_illustration() if source.incidental else r.fault for r in readings]
    if not source.incidental and not any(faults) and not any(r.lines for r in readings):
        faults = [ILLEGIBLE] * len(readings)
    for fault, place in by_fault(enumerate(faults, 1)):
        yield source.skipped(fault, place if len(readings) > 1 else "")


def opened(path: str) -> Image.Image:
    Image.MAX_IMAGE_PIXELS = None  # `_checked` says it in plain words
    warnings.simplefilter("ignore")  # this is a process apart
    Image.init()
    register_heif_opener()
    return Image.open(path, formats=[name for name in _FORMATS if name in Image.OPEN])


def _checked(image: Image.Image) -> None:
    if image.width * image.height > limits.PIXELS:
        raise UnreadableError(f"over the limit of {limits.PIXELS:,} pixels; scale it down")


def _measure(path: str) -> tuple[tuple[int, int], int]:
    with opened(path) as image:
        _checked(image)
        return image.size, getattr(image, "n_frames", 1) if image.format == "TIFF" else 1


def for_ocr(file: OnDisk, frame: int) -> Picture:
    with opened(file.path) as image:
        image.seek(frame)
        _checked(image)
        across, down = image.info.get("dpi", (0, 0))
        ImageOps.exif_transpose(image, in_place=True)
        return picture(image, (float(across), float(down)))
