"""The cost of OCR beside the bare engine, and how many names survive it.

python -m scripts.benchmarks.ocr DATA

DATA holds report/report.pdf and report/cast.txt. Twenty evenly spaced pages are printed to
pictures at 200 dots an inch, and read back as one scanned PDF.
"""

import argparse
import os
import re
import subprocess
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import loky
import pypdfium2 as pdfium
from reportlab.pdfgen.canvas import Canvas

from scripts.benchmarks.measure import Row, print_table, run, xlink
from xlink import Corpus

PAGES, DPI = 20, 200


def print_pages(report: Path, folder: Path) -> list[str]:
    """Writes the pictures and scan.pdf, and gives the text that each page had."""
    pdf, scan, texts = pdfium.PdfDocument(report), Canvas(str(folder / "scan.pdf")), []
    for number in range(PAGES):
        page = pdf[(2 * number + 1) * len(pdf) // (2 * PAGES)]
        texts.append(page.get_textpage().get_text_range())
        picture = folder / f"{number}.png"
        page.render(DPI / 72, grayscale=True).to_pil().save(picture, dpi=(DPI, DPI))
        scan.setPageSize(page.get_size())
        scan.drawImage(str(picture), 0, 0, *page.get_size())
        scan.showPage()
    scan.save()
    return texts


def bare_engine(folder: Path) -> None:
    """At its quickest: a process of one thread on each core."""

    def read(picture: Path) -> None:
        settings = os.environ | {"OMP_THREAD_LIMIT": "1"}
        command = ["tesseract", picture, "stdout"]
        subprocess.run(command, env=settings, capture_output=True, check=True)

    with ThreadPoolExecutor(loky.cpu_count()) as pool:
        list(pool.map(read, folder.glob("*.png")))


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Seconds on the clock, and of the processes that it starts."""
    clock, before = time.perf_counter(), os.times()
    work()
    return time.perf_counter() - clock, sum(os.times()[2:4]) - sum(before[2:4])


def surnames_found(cast: list[str], printed: list[str], folder: Path) -> str:
    with Corpus(folder / "store") as corpus:
        document = corpus.document(f"{folder.name}/scan.pdf")
    pages = [document.text[start:end] for start, end in pairwise([*document.pages, None])]
    counts = [
        (surname, *(len(re.findall(rf"\b{surname}\b", page)) for page in pair))
        for surname in cast
        for pair in zip(printed, pages, strict=True)
    ]
    written, found = sum(c[1] for c in counts), sum(min(c[1:]) for c in counts)
    present, seen = ({c[0] for c in counts if c[1] and c[side]} for side in (1, 2))
    return (
        f"Surnames found: {len(seen)} of {len(present)}. Their occurrences, page by page:"
        f" {found} of {written} ({found / written:.3f})."
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    report = parser.parse_args().data / "report"
    with TemporaryDirectory() as name:
        folder = Path(name)
        printed = print_pages(report / "report.pdf", folder)
        command = xlink("index", folder / "scan.pdf", "--store", folder / "store")
        bare = timed(lambda: bare_engine(folder))
        ours, again = timed(lambda: run(command)), timed(lambda: run(command))
        print_table(
            [
                Row("Index a scan, against bare Tesseract (s)", ours[0], bare[0], 1.2),
                Row("The same, in processor time (s)", ours[1], bare[1], 1.2),
                Row("Index it again, in processor time (s)", again[1], bare[1], None),
            ]
        )
        print(surnames_found((report / "cast.txt").read_text().split(), printed, folder))
