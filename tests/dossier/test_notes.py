"""Notes and tags. The people are made up."""

import io
import json

import pytest

from xlink import Corpus, Document, InputError, NotFoundError, User

TEXTS = {
    "a": "Orla Venmark, a welder, repaired the hull in dry dock.\n\nThe yard was closed in May.",
    "b": "Orla Venmark, a welder, repaired the hull and the keel in dry dock.",
    "c": "Ivo Brandal signed the invoice.",
}


@pytest.fixture
def noted(address, project):
    with Corpus(address, project, embedding="none") as corpus:
        corpus.add(Document(key, text) for key, text in TEXTS.items())
        yield corpus, *(corpus.resolve(n).entities[0].id for n in ("Orla Venmark", "Ivo Brandal"))


def on(corpus, subject):
    return [note.text for note in corpus.notes(on=subject)]


def test_notes_follow_merges_splits_and_edits(noted):
    corpus, orla, ivo = noted
    corpus.note(ivo, "Ask about the invoice", tags=["#To Do, money"])
    corpus.note("b@3", "Which dock?")
    corpus.note("a@60", "Check the date")
    corpus.note("a", tags="leak")
    assert (on(corpus, orla), on(corpus, ivo)) == (["Which dock?"], ["Ask about the invoice"])
    corpus.merge(orla, ivo)
    assert [note.text for note in corpus.dossier(orla).notes] == [
        "Ask about the invoice",
        "Which dock?",
    ]
    corpus.undo()
    assert on(corpus, ivo) == ["Ask about the invoice"]
    corpus.split(orla, ["b"])
    assert on(corpus, orla) == []
    assert on(corpus, corpus.entities_in("b")[0].id) == ["Which dock?"]

    corpus.add([Document("a", f"A new opening.\n\n{TEXTS['a']}"), Document("b", "Withdrawn.")])
    moved, whole = corpus.notes(on="a")
    assert (moved.passage.text, moved.passage.start) == ("The yard was closed in May.", 72)
    assert (whole.tags, whole.lost) == (("leak",), False)
    (lost,) = corpus.notes(on="b")
    assert (lost.lost, lost.about) == (True, TEXTS["b"])
    assert [note.tags for note in corpus.notes(tag="to do")] == [("money", "to do")]
    assert [note.text for note in corpus.notes("invoices | dock -money")] == ["Which dock?"]
    corpus.unnote(lost.id)
    assert on(corpus, "b") == []


def test_notes_leave_only_when_asked_for_and_say_who_wrote_them(noted, monkeypatch):
    corpus, orla, ivo = noted
    anna = corpus.using(user=User("Anna", "editor"))
    anna.note(orla, "<b>Our source</b>")
    assert anna.rename(ivo, "Ivo").by == "Anna"
    corpus.using(user=User("Ben", "editor")).undo()
    assert [judgement.by for judgement in corpus.judgements()] == ["Anna", "Ben"]
    for what in "entities", "mentions", "notes":
        corpus.export(what, file := io.StringIO())
        assert ("Our source" in file.getvalue()) == (what == "notes")
    assert json.loads(file.getvalue())["by"] == "Anna"
    assert "Our source" not in corpus.report(entity=orla)
    assert "&lt;b&gt;Our source" in corpus.report(entity=orla, notes=True)


def test_the_commands_and_what_they_refuse(run, tmp_path, monkeypatch):
    monkeypatch.setenv("XLINK_USER", "Anna")
    with Corpus(tmp_path / "store") as corpus:
        corpus.add([Document("a", TEXTS["a"])])
        for arguments in ("a", ""), ("a@900", "x"), ("a", "x" * 20_001):
            with pytest.raises(InputError):
                corpus.note(*arguments)
        with pytest.raises(NotFoundError, match="no entity or document"):
            corpus.note("e0123456789ab", "x")
    note = json.loads(run("note", "a@0-12", "Who?", "--tag", "open", "--json").stdout)
    listed = run("notes", "--tag", "open").stdout
    assert "Who? #open" in listed and "Anna" in listed and "“Orla Venmark”" in listed
    assert run("unnote", note["id"]).exit_code == 0
    assert run("unnote", note["id"]).exit_code == 1
    assert run("notes").stdout == "No notes yet.\n"
