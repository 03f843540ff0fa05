"""The list of files that were not read in full."""

import json

from tests.reading.samples import pdf, zipped


def test_a_file_is_listed_until_it_is_mended_or_gone(corpus, tmp_path):
    (folder := tmp_path / "docs").mkdir()
    (folder / "a.zip").write_bytes(zipped({"a.txt": "Ann Lee", "b.pdf": "%PDF-1"}))
    (folder / "b.pdf").write_bytes(pdf("Bo", encrypted=True))
    (folder / "c.pdf").write_bytes(pdf("Cy", encrypted=True))
    (folder / "empty.txt").touch()
    (other := tmp_path / "other.txt").write_text("Di")

    def listed():
        return [(one.source.rpartition("/")[2], one.place) for one in corpus.unread()]

    corpus.index(folder, tmp_path / "mistyped")
    corpus.index(other)
    assert listed() == [("a.zip", "b.pdf"), ("b.pdf", ""), ("c.pdf", "")]
    (folder / "b.pdf").write_bytes(pdf("Bo"))
    (folder / "c.pdf").unlink()
    (folder / "a.zip").unlink()
    corpus.index(folder)
    assert listed() == [("a.zip", "b.pdf")]  # some of it is still in the project
    corpus.index(folder, prune=True)
    assert listed() == []


def test_one_share_does_not_clear_anothers_files(corpus, tmp_path):
    (path := tmp_path / "a.pdf").write_bytes(pdf("Bo", encrypted=True))
    for share in (1, 2, 1, 2):
        corpus.index(path, part=(share, 2))
    for share in (1, 2):
        corpus.index(path, part=(share, 2))
        assert len(corpus.unread()) == 1


def test_status_lists_them_and_an_empty_answer_counts_them(run, tmp_path, monkeypatch):
    monkeypatch.setenv("XLINK_EMBEDDING", "none")
    (folder := tmp_path / "docs").mkdir()
    (folder / "a.txt").write_text("Ann Lee signed.")
    (folder / "b.pdf").write_bytes(pdf("Bo Day", encrypted=True))
    (known := tmp_path / "known.csv").write_text("name\nBo Day\n")
    run("index", folder)
    assert "b.pdf: an encrypted PDF" in run("status").stdout
    status = json.loads(run("status", "--json").stdout)
    assert status["unread_files"] == len(status["unread"]) == 1
    for command in (("resolve", "Bo Day"), ("resolve", "Bo Day", "--json"), ("match", known)):
        assert "1 file was not read in full" in run(*command).stderr
    assert "not read" not in run("resolve", "Ann Lee").stderr
