"""What is given to OCR, and what comes back."""

import re
from collections.abc import Callable, Iterable, Iterator
from hashlib import file_digest
from pathlib import Path
from typing import NamedTuple

from xlink.reading.lines import Line

DEFAULT_LANGUAGE = "eng"
ILLEGIBLE = "OCR could read little or nothing; if there is writing, look at it yourself"
_WORD = re.compile(r"\w{3}|[\u3040-\ud7af] ?[\u3040-\ud7af]")


def may_hold_words(width: int, height: int) -> bool:
    return min(width, height) >= 12 and max(width, height) >= 50


class Picture(NamedTuple):
    pixels: bytes  # as a PGM file
    dpi: int
    blank: bool


class Scan(NamedTuple):
    key: str  # the same for this page of this content, wherever the file lies
    draw: Callable[[], Picture]


class Reading(NamedTuple):
    lines: list[Line]
    fault: str = ""  # why some of the page may be missing from them
    doubtful_words: int = 0

    def fault_in_illustration(self) -> str:
        """A photograph among text is illegible too, and yet no words were lost."""
        return "" if self.fault == ILLEGIBLE and self.doubtful_words < 20 else self.fault

    def wording(self) -> list[Line]:
        """OCR makes a letter or two of any ornament."""
        return [line for line in self.lines if _WORD.search(line.text)]


def content_key(path: str | Path) -> str:
    with Path(path).open("rb") as stream:
        return file_digest(stream, "sha256").hexdigest()[:32]


def by_fault(faults: Iterable[tuple[int, str]]) -> Iterator[tuple[str, str]]:
    """From each page's number and fault, each fault and its place, such as "pages 2-4, 9"."""
    runs: dict[str, list[list[int]]] = {}
    for page, fault in sorted(faults):
        own = runs.setdefault(fault, [])
        if own and own[-1][1] == page - 1:
            own[-1][1] = page
        else:
            own.append([page, page])
    runs.pop("", None)
    for fault, own in runs.items():
        listed = ", ".join(f"{first}-{last}" if first < last else str(first) for first, last in own)
        yield fault, f"page {listed}" if listed.isdigit() else f"pages {listed}"
