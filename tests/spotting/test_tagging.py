"""Tagging: once for each version, in several processes, and under faults."""

import itertools
import signal
import subprocess
import sys
from contextlib import closing

import pytest

from tests.spotting.harbour import found, newspaper
from xlink import Corpus, Document
from xlink.annotating.models import spacy_models
from xlink.pipeline import tagging
from xlink.pipeline.portions import LAYER
from xlink.stores import open_store


@pytest.fixture(scope="module")
def quick_model(tmp_path_factory):
    """A pipeline that takes each capitalised word for a proper noun."""
    import spacy

    nlp = spacy.blank("en")
    rules = nlp.add_pipe("attribute_ruler")
    rules.add([[{}]], {"TAG": "XX"})
    rules.add([[{"IS_TITLE": True}]], {"TAG": "NNP"})
    nlp.to_disk(folder := tmp_path_factory.mktemp("quick"))
    return str(folder)


@pytest.fixture
def tagged(monkeypatch):
    """The ids of the documents that this process shows to the model."""
    ids, analyse = [], tagging._analyse

    def watched(documents, *rest):
        ids.extend(document.id for document in documents)
        return analyse(documents, *rest)

    monkeypatch.setattr(tagging, "_analyse", watched)
    return ids


def test_each_version_of_a_document_is_tagged_once(harbour, tagged):
    harbour.add([*newspaper()[1:], Document("story0", "Shares of Wexmoor Inc fell.")])
    harbour.spot("firm", ["* Inc"], cycles=0)
    harbour.spot("town", ["Lisbon"], cycles=0)
    assert tagged == ["story0"]


def test_several_processes_tag_as_one_does(tmp_path, quick_model, tagged, monkeypatch):
    import loky

    def analyses(cores):
        monkeypatch.setattr(loky, "cpu_count", lambda: cores)
        with Corpus(folder := tmp_path / str(cores)) as corpus:
            corpus.add(newspaper(40))
            tagging.annotate(corpus._project, quick_model, LAYER)
        with closing(open_store(str(folder), "default")) as store:
            return dict(tagging.annotations(store, quick_model, LAYER))

    monkeypatch.setattr(tagging, "_BATCH", 500)
    by_workers = analyses(2)
    assert len(by_workers) == 40 and not tagged
    assert by_workers == analyses(1)


DYING = """
import itertools, os, signal, sys
from xlink import Corpus
from xlink.pipeline import tagging
tagging._BATCH = 5000
corpus, writes = Corpus(sys.argv[1], model=sys.argv[2]), itertools.count(1)
def fatal(write):
    def write_and_die(table, rows):
        write(table, rows := list(rows))
        if rows and next(writes) == int(sys.argv[3]):
            os.kill(os.getpid(), signal.SIGKILL)
    return write_and_die
store = corpus._project.store
store.put, store.delete = fatal(store.put), fatal(store.delete)
corpus.spot("thing", ["* Inc"])
"""


def test_spot_may_be_killed_after_any_write(tmp_path, quick_model, tagged):
    def prepared(folder):
        corpus = Corpus(folder, model=quick_model)
        corpus.add(newspaper(10))
        corpus.spot("thing", ["Lisbon", "Bergen", "Cork"], cycles=0)
        corpus.answer("thing", "Norvex", False)
        corpus.add(newspaper(60))
        return corpus

    with prepared(tmp_path / "calm") as calm, prepared(tmp_path / "store") as corpus:
        before = corpus.concept("thing"), corpus.phrases("thing")
        command = [sys.executable, "-c", DYING, tmp_path / "store", quick_model]
        assert subprocess.run([*command, "1"]).returncode == -signal.SIGKILL
        with closing(open_store(str(tmp_path / "store"), "default")) as store:
            kept = {row["document"] for row in store.scan("analyses")}
        tagged.clear()
        corpus.spot("other", ["Cork"], cycles=0)
        assert 10 < len(kept) < 60 and len(tagged) == 60 - len(kept)

        for writes in itertools.count(1):
            if subprocess.run([*command, str(writes)]).returncode != -signal.SIGKILL:
                break
            assert (corpus.concept("thing"), corpus.phrases("thing")) == before
        assert writes > 3
        assert corpus.concept("thing") == calm.spot("thing", ["* Inc"])
        assert list(corpus.spots("thing")) == list(calm.spots("thing"))
        assert corpus.concept("thing").answers == ("!Norvex",)


def test_a_missing_model_gives_the_command_that_installs_it(harbour, run):
    result = run("spot", "firm", "--seed", "* Inc", "--model", "en_core_news_xl")
    assert result.exit_code == 1
    assert f"{sys.executable} -m spacy download en_core_news_xl" in result.stderr


def test_a_text_past_a_million_characters_is_read_to_its_end(tmp_path, quick_model):
    text = ("x" * 150 + " ") * 7000 + "y" * 40_000 + " and then came Wexmoor Inc at last."
    with Corpus(tmp_path / "store", model=quick_model) as corpus:
        corpus.add([Document("long", text)])
        corpus.spot("firm", ["* Inc"])
        assert [m.start for m in corpus.spots("firm")] == [text.index("Wexmoor")]


def test_the_model_forgets_the_words_of_each_batch(tmp_path, quick_model):
    def vocabulary_after(batch):
        words = " ".join(f"w{batch}x{number}" for number in range(2000))
        corpus.add([Document(str(batch), f"Wexmoor Inc {words}")])
        corpus.spot("firm", ["* Inc"], cycles=0)
        nlp, _ = tagging._pipeline(quick_model, LAYER.name_with(quick_model), "tags")
        return len(nlp.vocab.strings)

    with Corpus(tmp_path / "store", model=quick_model) as corpus:
        assert vocabulary_after(1) == vocabulary_after(2)


@pytest.mark.parametrize("method", ["auto", "paper"])
@pytest.mark.parametrize("text", ["Wexmoor Inc", "( Wexmoor Inc ) .", "¶ \x00 Wexmoor Inc {0} ("])
def test_odd_documents_do_no_harm(tmp_path, quick_model, method, text):
    with Corpus(tmp_path / "store", model=quick_model) as corpus:
        corpus.add([Document("odd", text), Document("dots", "..."), Document("low", "nothing")])
        corpus.spot("firm", ["* Inc"], method=method)
        assert found(corpus, "firm") == {"Wexmoor Inc"}
        corpus.add([Document("later", "?")])
        assert found(corpus, "firm") == {"Wexmoor Inc"}


def test_the_entity_recogniser_is_not_run(spacy_model):
    nlp = spacy_models.load(spacy_model, "tags")
    assert "tagger" in nlp.pipe_names and not nlp("Ann Lee went to Lisbon.").ents
