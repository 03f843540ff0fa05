"""Oversized files are refused by a process that could not hold them."""

import gzip
import re
import subprocess
import sys
import zlib

import openpyxl
import pytest

from tests.reading.samples import mail, pdf, read, unzipped, word, zipped
from xlink.reading import limits

MB = 1_000_000
CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (400_000_000,) * 2)
from xlink.reading import read_file
print(*read_file(sys.argv[1]))
"""


def huge(opening):
    def write(path):
        with path.open("wb") as file:
            file.write(opening * 2000)
            file.truncate(600 * MB)

    return write


def gzip_bomb(path):
    path.write_bytes(gzip.compress(b"a " * MB) * 500)


def word_bomb(path):
    path.write_bytes(zipped(unzipped(word()) | {"word/document.xml": b"<p/>" * 15 * MB}))


def empty_paragraphs(path):
    path.write_bytes(zipped(unzipped(word()) | {"word/document.xml": b"<p/>" * 5 * MB}))


def zip_bomb(path):
    inner = zipped({"a.bin": bytes(10 * MB)})
    path.write_bytes(zipped({f"{n}.zip": inner for n in range(21)}))


def far_cells(path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "Ann Lee"
    book.save(path)


def vast_picture(path):
    path.write_bytes(b"P4 20000 20000 ")


def pdf_bomb(path):
    packer = zlib.compressobj(1)
    block = packer.compress(b" " * MB) + packer.flush(zlib.Z_FULL_FLUSH)
    stream = b"/Filter/FlateDecode>>stream\n" + block + block[2:] * 900
    path.write_bytes(re.sub(rb"/Length.*ET", lambda _: stream, pdf("Ann Lee"), flags=re.S))


def dense_page(path):
    path.write_bytes(b"<p>a" * 5 * MB)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a cap on memory.")
@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("a.txt", huge(b"Ann Lee ")),
        ("a.html", huge(b"<p>Ann Lee")),
        ("a.jsonl", huge(b'{"text": "Ann')),
        ("a.csv", huge(b"id,text,")),
        ("a.eml", huge(b"To: Ann Lee\n")),
        ("a.mbox", huge(b"To: Ann Lee\n")),
        ("a.pdf", huge(b"%PDF-1.4\n")),
        ("packed.pdf", pdf_bomb),
        ("a.gz", gzip_bomb),
        ("a.docx", word_bomb),
        ("blank.docx", empty_paragraphs),
        ("a.zip", zip_bomb),
        ("a.xlsx", far_cells),
        ("a.pbm", vast_picture),
        ("wide.html", lambda path: path.write_text(f"<p {'a=1 ' * 20_000}>Ann Lee")),
        ("a.rtf", lambda path: path.write_text("{\\rtf1" + "{\\header " * 5000)),
        ("dense.html", dense_page),
        ("deep.html", lambda path: path.write_text("<div>a" * 100_000)),
        ("a.md", huge(b"# Ann Lee")),
    ],
)
def test_a_huge_file_is_refused(tmp_path, name, write):
    write(path := tmp_path / name)
    command = [sys.executable, "-c", CAPPED, path]
    assert "over the limit of" in subprocess.check_output(command, text=True)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a cap on memory.")
def test_styles_left_open_do_not_multiply(tmp_path):
    page = "".join(f'<p><font color="#{n:06x}">Ann Lee</p>' for n in range(8000))
    (path := tmp_path / "a.html").write_text(page)
    assert subprocess.check_output([sys.executable, "-c", CAPPED, path]).count(b"Ann Lee") == 8000


def test_a_pdf_that_takes_too_long_does_not_stop_the_next(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(limits, "PARSER_SECONDS", 0)
        assert "0 seconds" in read(tmp_path, "a.pdf", pdf(*["Ann Lee"] * 500))[0].cause
    assert read(tmp_path, "b.pdf", pdf("Bo Lee"))[0].text == "Bo Lee"


def test_nesting_has_a_limit(tmp_path):
    packed, message = b"Ann Lee", mail()
    for _ in range(12):
        packed, inner, message = gzip.compress(packed), message, mail()
        message.add_attachment(inner)
    assert "10 levels" in read(tmp_path, "a.gz", packed)[-1].cause
    assert "10 levels" in read(tmp_path, "a.eml", message.as_bytes())[-1].cause
