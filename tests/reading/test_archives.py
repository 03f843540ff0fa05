import bz2
import gzip
import io
import lzma
import tarfile
import tempfile

import pytest

from tests.reading.samples import mail, pdf, read, word, zipped
from xlink.reading import Skipped


def tarred(members):
    with tarfile.open(fileobj=(content := io.BytesIO()), mode="w") as archive:
        for name, member in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(member)
            archive.addfile(entry, io.BytesIO(member))
    return content.getvalue()


def test_an_id_shows_the_way_to_a_nested_document(tmp_path):
    message = mail()
    message.add_attachment(zipped({"c.pdf": pdf("Cy")}), "application", "zip", filename="b.zip")
    inner = gzip.compress(tarred({"post/m.eml": message.as_bytes()}))
    content = zipped({"2021/a.docx": word("Al"), "old.tgz": inner, "__MACOSX/2021/._a.docx": "x"})
    assert [document.id for document in read(tmp_path, "leak.zip", content)] == [
        "leak.zip/2021/a.docx",
        "leak.zip/old.tgz/post/m.eml",
        "leak.zip/old.tgz/post/m.eml/b.zip/c.pdf",
    ]


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress])
def test_tar_in_any_wrapping(tmp_path, pack):
    (document,) = read(tmp_path, "backup", pack(tarred({"./José.txt": b"Ann Lee"})))
    assert (document.id, document.text) == ("backup/José.txt", "Ann Lee")


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_nothing_is_unpacked_to_its_path_or_left_behind(tmp_path, monkeypatch, pack):
    (spare := tmp_path / "spare").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(spare))
    members = {"../out.txt": b"Al", f"{tmp_path}/root.txt": b"Bo", "c.pdf": pdf("Cy")}
    documents = read(tmp_path, "a.bin", pack(members))
    assert [document.text for document in documents] == ["Al", "Bo", "Cy"]
    assert documents[0].id == "a.bin/out.txt"
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a.bin", "spare"]


def test_a_member_that_fails_is_named_and_the_others_are_read(tmp_path):
    content = bytearray(zipped({"locked.txt": "Al", "cut.pdf": "%PDF-1", "good.txt": "Cy"}))
    content[content.index(b"PK\1\2") + 8] |= 1
    locked, cut, good = read(tmp_path, "a.zip", bytes(content))
    assert "locked.txt: encrypted" in str(locked) and "cut.pdf: a damaged PDF" in str(cut)
    assert good.text == "Cy"


def test_a_tar_with_a_damaged_header_does_not_end_in_silence(tmp_path):
    content = bytearray(tarred({"a.txt": b"Al", "b.txt": b"Bo"}))
    content[1024:1200] = b"x" * 176
    first, rest = read(tmp_path, "a.tar", bytes(content))
    assert first.text == "Al" and isinstance(rest, Skipped) and rest.lost


def test_a_table_with_no_column_of_text_gives_its_cells(tmp_path):
    content = zipped({"pay.csv": "Who;Paid\nAnn Lee;950\n", "r.csv": "id,text\n1,Bo\n"})
    pay, record = read(tmp_path, "a.zip", content)
    assert (pay.text, record.id) == ("Who | Paid\n\nAnn Lee | 950", "a.zip/r.csv/1")


def test_a_long_path_still_gives_an_id(run, tmp_path):
    members = {f"{'folder/' * 80}{name}/note.txt": name for name in ("Al", "Bo")}
    (tmp_path / "a.zip").write_bytes(zipped(members))
    assert run("index", tmp_path / "a.zip").stdout == "2 documents added.\n"
