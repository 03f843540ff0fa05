"""Oversized files are refused by a process that could not hold them."""

import gzip
import subprocess
import sys
import zipfile

import pytest

from tests.reading.samples import mail, read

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
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("word/document.xml", "w") as part,
    ):
        for _ in range(60):
            part.write(b"<p/>" * (MB // 4))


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
        ("a.gz", gzip_bomb),
        ("a.docx", word_bomb),
        ("dense.html", dense_page),
        ("deep.html", lambda path: path.write_text("<div>a" * 100_000)),
        ("a.md", huge(b"# Ann Lee")),
    ],
)
def test_a_huge_file_is_refused(tmp_path, name, write):
    write(path := tmp_path / name)
    command = [sys.executable, "-c", CAPPED, path]
    assert "over the limit of" in subprocess.check_output(command, text=True)


def test_nesting_has_a_limit(tmp_path):
    packed, message = b"Ann Lee", mail()
    for _ in range(12):
        packed, inner, message = gzip.compress(packed), message, mail()
        message.add_attachment(inner)
    assert "10 levels" in read(tmp_path, "a.gz", packed)[-1].cause
    assert "10 levels" in read(tmp_path, "a.eml", message.as_bytes())[-1].cause
