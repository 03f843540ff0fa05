"""Ties and events that the user adds, checks or strikes out. All text is made up."""

import io
import json

import pytest
from typer.testing import CliRunner

from xlink import Corpus, Document, InputError, NotFoundError
from xlink.cli import app

PILOT = "Oda Wrenlow, a pilot at Skerrin Airways, flew the night mail."
LANDED = "Wrenlow landed in thick fog on 3 March 1998."
RAISED = "It was Ivo Brandt who had brought Wrenlow up, the winter the pier fell."
STORY = f"{PILOT}\n\n{LANDED}\n\n{RAISED}"
AT = f"a@{STORY.index(RAISED)}"
NAMES = {"Oda Wrenlow": "PERSON", "Ivo Brandt": "PERSON", "Skerrin Airways": "ORG"}


@pytest.fixture(autouse=True)
def _no_embedding(monkeypatch):
    monkeypatch.setenv("XLINK_EMBEDDING", "none")


def cast(corpus, story=STORY):
    corpus.add([Document("a", story), Document("b", f"{PILOT} {LANDED}"), Document("c", PILOT)])
    return [corpus.resolve(name, type=type).entities[0].id for name, type in NAMES.items()]


def ties(corpus, entity):
    return {tie.role: tie.by_user for tie in corpus.ties(entity)}


def dates(corpus, entity):
    assert corpus.dossier(entity).timeline.items == tuple(corpus.timeline(entity))
    return {moment.date: moment.by_user for moment in corpus.timeline(entity)}


def test_a_tie_is_added_or_checked_and_shows_everywhere(corpus):
    oda, ivo, airline = cast(corpus)
    assert not corpus.path(ivo, airline)
    added = corpus.tie(ivo, oda, AT, kind="family", role="guardian")
    checked = corpus.tie(airline, oda)
    assert (corpus.tie(ivo, oda), corpus.tie(oda, airline)) == (added, checked)
    assert ties(corpus, oda) == {"guardian": "added", "pilot": "checked"}
    (route,) = corpus.path(ivo, airline)
    assert [(step.judgement, step.count) for step in route.steps] == [(1, 1), (2, 3)]
    assert route.steps[0].quotes[0].text == RAISED
    assert "added by hand" in corpus.report(entity=ivo)
    for format in ("jsonl", "csv", "ftm", "graphml"):
        corpus.export("ties", file := io.StringIO(), format=format)
        assert "added" in file.getvalue() and "checked" in file.getvalue()
    corpus.untie(ivo, oda)
    corpus.untie(oda, airline)
    assert ties(corpus, oda) == {}
    corpus.tie(ivo, oda, AT, kind="family", role="uncle")
    assert ties(corpus, oda) == {"uncle": "added"}
    corpus.undo(2, 3, 4, 5)
    assert ties(corpus, oda) == {"guardian": "added", "pilot": None}


def test_an_event_is_added_checked_or_struck_out_with_its_repeats(corpus):
    oda, ivo, _ = cast(corpus)
    corpus.event(oda, "1971", AT)
    assert corpus.event(oda, "1998-03-03") == corpus.event(oda, "3 March 1998")
    assert dates(corpus, oda) == {"1971": "added", "1998-03-03": "checked"}
    assert "1971" not in dates(corpus, ivo)
    assert [moment.date for moment in corpus.timeline(oda, until="1980")] == ["1971"]
    assert "added by hand" in corpus.report(entity=oda)
    corpus.unevent(oda, "1998-03-03")
    assert dates(corpus, oda) == {"1971": "added"}
    corpus.undo(1, 2, 3)
    assert dates(corpus, oda) == {"1998-03-03": None}


def test_they_outlast_an_edit_and_follow_their_document(corpus):
    oda, ivo, _ = cast(corpus)
    start = STORY.index("ought Wrenlow")
    corpus.tie(ivo, oda, f"a@{start}-{start + 9}", kind="family", role="guardian")
    corpus.event(oda, "1971", AT)
    corpus.unevent(oda, "1998-03-03")
    cast(corpus, f"From our own correspondent.\n\n{STORY}")
    assert dates(corpus, oda) == {"1971": "added"}
    assert corpus.ties(ivo)[0].quotes[0].text == "brought Wrenlow"
    corpus.split(oda, ["a"])
    other = corpus.ties(ivo)[0].other
    assert (dates(corpus, other), dates(corpus, oda)) == ({"1971": "added"}, {"1998-03-03": None})
    corpus.undo()
    assert corpus.ties(ivo)[0].other == oda
    cast(corpus, f"{PILOT} Ivo Brandt was there.")
    assert not corpus.ties(ivo) and corpus.judgements()[0].lost_in == ("a",)


def test_the_commands_and_what_they_refuse(tmp_path, monkeypatch):
    monkeypatch.setenv("XLINK_STORE", str(tmp_path))
    with Corpus() as corpus:
        oda, ivo, _ = cast(corpus)
        for passage in ("a", "a@9999", "a@5-5", "a@9-3", f"a@{len(PILOT)}"):
            with pytest.raises(InputError, match=r"passage|no words"):
                corpus.event(oda, "1971", passage)
        for other, more in ((oda, {}), (ivo, {"kind": "family"}), (oda, {"kind": "rival"})):
            with pytest.raises(InputError):
                corpus.tie(ivo, other, AT, **more)
        for judge in (corpus.event, corpus.unevent):
            with pytest.raises(NotFoundError, match="no such entry"):
                judge(oda, "1971")
        assert not corpus.judgements()

    def run(*words):
        return CliRunner().invoke(app, words, catch_exceptions=False).stdout

    run("tie", ivo, oda, AT, "--kind", "family", "--role", "guardian", "--former")
    assert "former guardian of" in run("ties", ivo) and "added by hand" in run("show", ivo)
    run("event", oda, "1971", AT)
    run("unevent", oda, "1998-03-03")
    assert [moment["date"] for moment in json.loads(run("timeline", oda, "--json"))] == ["1971"]


def test_a_found_tie_can_be_vouched_for_as_former(tmp_path):
    with Corpus(tmp_path) as corpus:
        oda, _, airline = cast(corpus)
        corpus.tie(oda, airline, former=True)
        assert [tie.by_user for tie in corpus.ties(oda) if tie.former] == ["added"]
