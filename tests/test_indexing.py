import json
import os
import signal
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest

from tests.support.servers import ask
from xlink import Corpus, Document
from xlink.errors import InputError
from xlink.pipeline.indexing import IndexReport


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, text="Ann Lee spoke.", **records):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        lines = [json.dumps({"id": key, "text": value}) for key, value in records.items()]
        path.write_text("\n".join(lines) or text, encoding="utf-8")
        return path

    return write


def texts(store):
    return {row["key"]: row["text"] for row in store.scan("documents")}


def test_only_what_changed_is_replaced(corpus, store, write):
    write("docs/a"), write("docs/deep/b"), write("docs/r.jsonl", x="One", y="Two")
    assert corpus.index("docs") == IndexReport(added=4)
    write("docs/a", "New"), write("docs/r.jsonl", x="One", y="Three")
    assert corpus.index("docs") == IndexReport(changed=2, unchanged=2)
    assert texts(store) == {"docs/a": "New", "deep/b": "Ann Lee spoke.", "x": "One", "y": "Three"}


def test_a_file_is_one_document_however_it_is_reached(corpus, write, tmp_path, monkeypatch):
    path = write("docs/a")
    (tmp_path / "link").symlink_to("docs")
    assert corpus.index("docs", "link", "./docs/../docs/a") == IndexReport(added=1)
    monkeypatch.chdir("docs")
    for spelling in (".", "a", path, tmp_path / "link" / "a"):
        assert corpus.index(spelling) == IndexReport(unchanged=1)


def test_files_of_one_name_stay_apart(corpus, store, write):
    first, _, _ = write("a/docs/x", "A"), write("b/docs/x", "B"), write("c/docs/x", "B")
    corpus.index("a"), corpus.index("b", "c")
    assert texts(store) == {"docs/x": "A", "b/docs/x": "B", "c/docs/x": "B"}
    first.unlink()
    assert corpus.index("a", prune=True) == IndexReport(removed=1)
    assert corpus.index("c", "b") == IndexReport(unchanged=2)


def test_an_id_from_another_file_is_never_replaced(corpus, store, write):
    write("d/a.jsonl", x="A"), write("d/b.jsonl", x="B")
    for path in ("d", "d/b.jsonl"):
        (skipped,) = corpus.index(path).skipped
        assert "a.jsonl; --prefix-ids" in skipped.cause
    corpus.index("d/b.jsonl", prefix_ids=True)
    assert texts(store) == {"x": "A", "d/b.jsonl/x": "B"}


def test_an_id_twice_in_one_file_keeps_the_first(corpus, store, write):
    path = write("a.csv", "id,text\n1,A\n1,B\n")
    for _ in range(2):
        assert len(corpus.index(path).skipped) == 1
        assert texts(store) == {"1": "A"}


def test_prune_reaches_only_the_paths_given(corpus, store, write):
    gone = [write("docs/a"), write("docs2/a", "Other")]
    write("docs/r.jsonl", x="One", y="Two")
    corpus.index("docs", "docs2")
    corpus.add([Document("mine", "From Python")])
    for path in gone:
        path.unlink()
    write("docs/r.jsonl", x="One")
    assert corpus.index("docs").removed == 0
    assert corpus.index("docs", prune=True) == IndexReport(unchanged=1, removed=2)
    assert set(texts(store)) == {"x", "docs2/a", "mine"}


def test_prune_spares_files_that_failed(corpus, write):
    write("docs/a"), write("docs/r.jsonl", x="One", y="Two")
    corpus.index("docs")
    write("docs/a", "\0" * 99), write("docs/r.jsonl", '{"id": "x", "text": "One"}\n{"id": "y", "te')
    report = corpus.index("docs", prune=True)
    assert (report.removed, len(report.skipped)) == (0, 2)


def test_a_record_may_go_to_another_file(corpus, store, write):
    write("d/b.jsonl", x="One", y="Two")
    corpus.index("d")
    write("d/b.jsonl", x="One"), write("d/a.jsonl", y="Two")
    assert corpus.index("d", prune=True).skipped == ()
    assert texts(store) == {"x": "One", "y": "Two"}


def test_a_file_keeps_its_options_and_lends_them_to_no_other(corpus, store, write):
    table = write("d/a.csv", "id,date,story\n1,01/02/2024,One\n")
    corpus.index(table, text_column="story", prefix_ids=True, language="de", passwords=["sesame"])
    corpus.index(table, date_order="dmy")
    write("d/b.csv", "id,date,text,story\n1,01/02/2024,Two,Two\n")
    assert corpus.index("d", prune=True) == IndexReport(added=1, unchanged=1)
    kept, other = corpus.document("d/a.csv/1"), corpus.document("1")
    assert (kept.text, kept.date, kept.fields["language"]) == ("One", "2024-02-01", "de")
    assert (other.text, other.date, other.fields.get("language")) == ("Two", None, None)
    assert "sesame" not in str(list(store.scan("files")))
    # An option under which the file cannot be read is not kept.
    assert corpus.index(table, text_column="tale").skipped
    table = table.rename("d/renamed.csv")
    assert corpus.index("d", prune=True) == IndexReport(unchanged=2)
    corpus.index(table, date_order="", language="", prefix_ids=False)
    assert corpus.reading_options(table) == {"text_column": "story"}
    table.unlink()
    corpus.index("d", prune=True)
    assert store.count("files") == 0


@pytest.mark.parametrize("text", ["A", "B"], ids=["a copy", "another text"])
def test_blocked_records_come_in_when_the_file_with_their_ids_goes(corpus, store, write, text):
    first, second = write("a.jsonl", x="A"), write("b.csv", f"id,story\nx,{text}\n")
    corpus.index(first), corpus.index(second, text_column="story")
    first.unlink()
    assert corpus.index(first, prune=True) == IndexReport(added=1, removed=1)
    assert texts(store) == {"x": text} and corpus.unread() == []


def test_a_moved_folder_keeps_its_ids(corpus, write, tmp_path):
    write("old/docs/a"), write("old/docs/r.jsonl", x="One")
    corpus.index("old")
    (tmp_path / "old").rename("new")
    assert corpus.index("new") == IndexReport(unchanged=2)
    assert corpus.index("old", "new", prune=True).removed == 0


def test_a_renamed_file_is_the_same_document_from_then_on(corpus, store, write, tmp_path):
    write("docs/a", "One"), write("docs/b", "Two"), write("docs/c", "Two")
    write("docs/r.csv", "text\nThree\n")
    corpus.index("docs")
    ids = set(texts(store))
    (tmp_path / "docs").rename("papers")
    for old, new in ("a", "lease"), ("b", "x"), ("r.csv", "s.csv"):
        (tmp_path / "papers" / old).rename(f"papers/{new}")
    write("papers/y", "One")
    assert corpus.index("papers") == IndexReport(added=1, unchanged=4)
    assert corpus.document("docs/a").source == str(tmp_path / "papers" / "lease")
    write("papers/lease", "One more"), write("papers/s.csv", "text\nThree\nFour\n")
    report = corpus.index("docs", "papers", prune=True)
    assert (report.added, report.changed, report.unchanged, report.removed) == (1, 1, 4, 0)
    write("docs/a", "Another")
    assert corpus.index("docs", "papers") == IndexReport(added=1, unchanged=6)
    assert ids < set(texts(store)) and texts(store)["docs/a"] == "One more"


def test_a_judgement_follows_a_renamed_file(tmp_path, write):
    write("docs/a", "Ann Lee signed the lease."), write("docs/b", "Ann Lee, a nurse, won a race.")
    with Corpus(tmp_path / "store", embedding="none") as corpus:
        corpus.index("docs")
        corpus.same("Ann Lee", "docs/a", "docs/b")
        (tmp_path / "docs" / "a").rename("docs/lease")
        corpus.index("docs", prune=True)
        assert [len(entity.documents) for entity in corpus.resolve("Ann Lee").entities] == [2]
        corpus.undo()
        corpus.different("Ann Lee", "docs/lease", "docs/b")
        assert len(corpus.resolve("Ann Lee").entities) == 2


def test_a_renamed_file_is_cited_by_its_new_name(run, write):
    old = write("docs/scan1.txt", "Ann Lee signed the lease.")
    write("docs/b.txt", "Ann Lee, a nurse, won a race."), write("list.csv", "name\nAnn Lee\n")
    run("resolve", "Ann Lee", "--in", "docs", "--embedding", "none")
    old.rename("docs/lease.txt"), Path("docs/b.txt").rename("b.txt")
    run("index", "docs", "b.txt")
    for command in ("resolve", "Ann Lee"), ("search", "Ann"), ("match", "list.csv"):
        shown = run(*command, "--embedding", "none").stdout
        assert "scan1" not in shown and "docs/b" not in shown
        assert "lease.txt" in shown or command[0] == "match"
    run("report", "Ann Lee", "--output", "report.html", "--embedding", "none")
    assert "scan1" not in (page := Path("report.html").read_text("utf-8")) and "lease.txt" in page
    assert run("same", "Ann Lee", "lease.txt", "b.txt", "--embedding", "none").exit_code == 0


def test_parts_share_the_work(corpus, store, write):
    for n in range(12):
        write(f"d/{n % 2}/docs/{n // 2}.txt", f"File {n}")
    write("d/r.jsonl", **{f"r{n}": "Record" for n in range(12)})
    added = [corpus.index("d", part=(n, 2), prune=True).added for n in (1, 2)]
    assert min(added) > 0
    assert sum(added) == store.count("documents") == 24
    assert corpus.index("d") == IndexReport(unchanged=24)


def test_awkward_values_are_stored(corpus, store):
    fields = {"when": date(2024, 2, 1), "n": float("nan"), "odd": ["\udc00"], "": {"a.b": 1}}
    text = "Ann\0Lee \ud800 " + "x" * 40_000
    assert corpus.add([Document("a/b?#", text, date="1996", pages=(0, 4), fields=fields)]).added
    stored = corpus.document("a/b?#")
    assert stored.text == "Ann\ufffdLee \ufffd " + "x" * 40_000
    assert stored.fields == {"when": "2024-02-01", "n": None, "odd": ["\ufffd"], "": {"a.b": 1}}
    assert (stored.date, stored.pages) == ("1996", (0, 4))
    assert len(corpus.add([Document("x" * 600, "Ann"), Document("b", " ")]).skipped) == 2
    with pytest.raises(InputError, match="date"):
        corpus.add([Document("c", "Ann", date="01/02/2024")])


def test_clutter_loops_and_the_store_are_passed_over(write, tmp_path):
    write("docs/a"), write("docs/.hidden"), write("docs/.git/config"), write("beside")
    (tmp_path / "docs/up").symlink_to("..")
    (tmp_path / "docs/self").symlink_to("self")
    with Corpus("docs/store") as corpus:
        corpus.index("docs")
        report = corpus.index("docs")
    assert (report.added, report.unchanged) == (0, 1)
    assert [skipped.source for skipped in report.skipped] == [str(tmp_path / "docs/self")]


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such names.")
def test_a_file_name_in_an_old_encoding(run, write):
    write(os.fsdecode(b"docs/caf\xe9.txt"))
    assert run("index", "docs").stdout == "1 document added.\n"
    assert run("index", "docs", "--prune").stdout == "0 documents added, 1 unchanged.\n"


def test_exit_codes(run, write):
    write("docs/a"), write("docs/b.bin", "\0\1" * 99)
    result = run("index", "docs")
    assert (result.exit_code, result.stdout) == (0, "1 document added, 1 skipped.\n")
    assert "b.bin: binary" in result.stderr
    assert run("index", "docs", "--strict").exit_code == 1
    assert run("index", "docs/b.bin").exit_code == 1
    assert run("index", "nowhere").exit_code == 1
    assert run("index", "docs", "--part", "3/2").exit_code == 2
    assert json.loads(run("index", "docs", "--json").stdout)["unchanged"] == 1


def test_standard_input(run):
    for piped in ("Ann Lee", "Bo Lee", '{"id": 1, "text": "Cy"}'):
        assert run("index", "-", input=piped).stdout == "1 document added.\n"
    result = run("index", "-", "--text-column", "story", input="id,story\n2,Di\n3,Ed\n")
    assert result.stdout == "2 documents added.\n"


def test_other_languages_draw_a_warning(run, write):
    write("en/a", "Maria de la Cruz met the mayor of Los Angeles."), write("en/b", "Net 4 vs 3")
    write("fr/a", "Le maire de la ville et les élus de la région ont parlé.")
    assert "English" not in run("index", "en").stderr
    assert "not English" in run("index", "fr").stderr


DYING = """
import os, signal, sys, xlink
class Dying(xlink.Reporter):
    def track(self, items, doing, total=None):
        for number, item in enumerate(items):
            if number == int(sys.argv[3]):
                os.kill(os.getpid(), signal.SIGKILL)
            yield item
xlink.Corpus(*sys.argv[1:3], reporter=Dying()).index("a.jsonl", prune=True)
"""


def test_runs_killed_halfway_are_finished_by_the_next(address, project, store, write):
    for version, fatal in enumerate([7900, 6500, 7200]):
        records = {f"r{n}": f"Story{version} {n}" for n in range(version, 8000 + version)}
        write("a.jsonl", **records)
        killed = subprocess.call([sys.executable, "-c", DYING, address, project, str(fatal)])
        assert killed == -signal.SIGKILL
        if "://" in address:  # a server shows what a killed run wrote only a second later
            ask(address, f"xlink.{project}.documents/_refresh", "POST")
    with Corpus(address, project) as corpus:
        assert 0 < corpus.index("a.jsonl", prune=True).unchanged < len(records)
    assert texts(store) == records
    assert store.find(["Story2"]).keys() == records.keys()
    assert not store.find(["Story0", "Story1"])


def test_no_room_for_temporary_files_is_explained(server, project, write):
    import resource

    write("a.jsonl", **{f"{n:0300}": "Story" for n in range(10_000)})
    command = ["index", "a.jsonl", "--store", server, "--project", project]
    done = subprocess.run(
        [sys.executable, "-m", "xlink", *command],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr.startswith("Error: Cannot write")) == (1, True)
    assert "TMPDIR" in done.stderr


def test_a_terminal_without_accents_is_no_failure(write):
    write("a", "Zoë Brück, the baker, spoke.")
    command = [sys.executable, "-m", "xlink", "resolve", "Zoe Bruck", "--in", "a"]
    shown = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert b"Zo? Br?ck" in shown
