"""What is handed to others shows no local folder, and a terminal is given no orders."""

import io
import os
import pty
import re
from itertools import product
from typing import get_args

import pytest

from xlink import Corpus, Document
from xlink.exchange.exporting import Exported, ExportFormat
from xlink.saving import replacing

STATED = "Thomas Calloway, the chairman of Skerrin Airways Ltd, said so at a.org."  # made up
EXPORTS = [
    (what, format)
    for what, format in product(get_args(Exported), get_args(ExportFormat))
    if what not in ("identifiers", "notes") or format in ("jsonl", "csv")
]


def exported(corpus, what, format):
    corpus.export(what, file := io.StringIO(), format=format)
    return file.getvalue()


def test_nothing_for_others_names_a_folder_above_the_id(tmp_path, run, spacy_model):
    (folder := tmp_path / "whistleblower" / "docs").mkdir(parents=True)
    (folder / "a.txt").write_text(STATED)
    (folder / "rows.csv").write_text(f'id,text\n7,"Later, {STATED}"\n')
    (known := tmp_path / "list.csv").write_text("name\nThomas Calloway\n")
    with Corpus(tmp_path / "store") as corpus:
        corpus.index(folder)
        corpus.link()
        corpus.note("docs/a.txt@0", "Is this right?")
        texts = {kind: exported(corpus, *kind) for kind in EXPORTS} | {"report": corpus.report()}
    texts["json"] = run("match", known, "--json", "--output", tmp_path / "hits.csv").stdout
    texts["csv"] = (tmp_path / "hits.csv").read_text()
    for kind, text in texts.items():
        assert "Calloway" in text and "whistleblower" not in text, kind
    assert '"source": "rows.csv"' in texts["ties", "jsonl"]


@pytest.mark.parametrize("homes", ["/home", "/Users"])
def test_an_id_does_not_name_the_account(corpus, homes):
    paths = ["ann/a.txt", "ann/old/docs/a.txt", "ann/docs/a.txt", "bo/a.txt"]
    documents = [Document("a.txt", path, source=f"{homes}/{path}") for path in paths]
    corpus.add(documents)
    assert corpus.add(reversed(documents)).unchanged == 4
    ids = {document.text: document.id for document in corpus.documents().items}
    assert [ids[path] for path in paths] == ["~/a.txt", "docs/a.txt", "~/docs/a.txt", "bo/a.txt"]


@pytest.mark.parametrize("by_path", [False, True])
def test_a_terminal_gets_no_control_code_and_a_file_gets_all(tmp_path, spacy_model, by_path):
    codes = "\x1b]0;x\x07\x9b2J\u202e"
    with Corpus(tmp_path / "store") as corpus:
        corpus.add([Document(f"a{codes}", STATED, title=codes)])
        corpus.link()
        corpus.note(f"a{codes}@0", codes)
        for what, format in EXPORTS:
            screen, end = pty.openpty()
            with (
                os.fdopen(end, "w", encoding="utf-8") as terminal,
                os.fdopen(screen, "rb", 0) as seen,
            ):
                corpus.export(what, os.ttyname(end) if by_path else terminal, format=format)
                print("THE END", file=terminal, flush=True)
                shown = b""
                while b"THE END" not in shown:
                    shown += seen.read(65536)
            assert b"Calloway" in shown
            assert not re.search("[\x1b\x07\x9b\u202e]", shown.decode()), (what, format)
        assert codes in exported(corpus, "mentions", "csv")


def test_a_file_has_no_name_until_it_is_whole_and_keeps_its_mode(tmp_path):
    (usual := tmp_path / "usual").touch()
    with replacing(new := tmp_path / "new"):
        assert list(tmp_path.iterdir()) == [usual]
    assert new.stat().st_mode == usual.stat().st_mode
    new.chmod(0o640)
    with replacing(new) as file:
        file.write("Zoë\r\n")
    assert (new.stat().st_mode & 0o777, new.read_bytes()) == (0o640, "Zoë\r\n".encode())
