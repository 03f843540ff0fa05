"""Learning a concept, teaching it, and using it again."""

import json

import pytest

from tests.spotting.harbour import (
    CARGOES,
    FIRMS,
    PEOPLE,
    SHIPS,
    TOWNS,
    UNMARKED_FIRMS,
    found,
    newspaper,
)
from xlink import Corpus, Document
from xlink.annotating.models.spacy_models import location
from xlink.errors import InputError, NotFoundError

MARKED = {f"{firm} Inc" for firm in FIRMS}
ALL_FIRMS = {*MARKED, *UNMARKED_FIRMS}
NEWS = "It rained in Oslo all week. The board of Wexmoor approved a dividend."

both_methods = pytest.mark.parametrize("method", ["auto", "paper"])


@both_methods
@pytest.mark.parametrize(
    ("seeds", "expected"),
    [
        (["* Inc"], ALL_FIRMS),
        (["* Inc", "!Lisbon"], ALL_FIRMS),
        (TOWNS[:3], TOWNS),
        (["tanker [*]"], SHIPS),
        (PEOPLE[:2], PEOPLE),
        (CARGOES[:3], CARGOES),
    ],
)
def test_the_cycles_find_the_rest_of_a_concept_and_stop(harbour, method, seeds, expected):
    concept = harbour.spot("thing", seeds, method=method)
    assert found(harbour, "thing") == set(expected)
    assert concept.cycles[0].accepted < concept.cycles[-1].accepted == concept.mention_count
    for earlier, later in zip(concept.cycles, concept.cycles[1:], strict=False):
        assert later.accepted == earlier.accepted + later.new - later.dropped


@both_methods
def test_no_cycles_means_the_seeds_alone(harbour, method):
    assert len(harbour.spot("firm", ["* Inc"], method=method, cycles=0).cycles) == 1
    assert found(harbour, "firm") == MARKED


@pytest.mark.parametrize("weight", ["scaled", "literal", "log"])
@pytest.mark.parametrize("combiner", ["strongest", "sum"])
def test_each_setting_of_the_paper_keeps_to_the_concept(harbour, weight, combiner):
    harbour.spot("firm", ["* Inc"], method="paper", weight=weight, combiner=combiner)
    assert MARKED <= found(harbour, "firm") <= ALL_FIRMS


def test_auto_finds_short_forms_within_a_document(harbour):
    story = "Fenwick Marine Engines Inc is moving. Few will miss Fenwick, or the jobs FME gave."
    harbour.add([Document("move", story)])
    harbour.spot("firm", ["* Inc"])
    assert found(harbour, "firm", "move") == {"Fenwick Marine Engines Inc", "Fenwick", "FME"}


@pytest.mark.parametrize(("seeds", "is_used"), [(PEOPLE[:2], True), (CARGOES[:3], False)])
def test_the_reader_helps_only_where_it_knows_the_examples(harbour, tmp_path, seeds, is_used):
    harbour.add([Document("news", "A speech by Veteran Campaigner Paula Brenn drew a crowd.")])
    harbour.spot("thing", seeds)
    harbour.save_concept("thing", path := tmp_path / "thing.json")
    assert json.loads(path.read_text())["reader"] == is_used
    assert ("Paula Brenn" in found(harbour, "thing")) == is_used


@both_methods
def test_a_lexicon_limits_what_is_learned(harbour, tmp_path, method):
    (lexicon := tmp_path / "crops.txt").write_text("Sugar\ncocoa  # a bean\nrye\n")
    harbour.spot("crop", CARGOES[:3], method=method, lexicon=lexicon)
    assert found(harbour, "crop") == {*CARGOES[:3], "sugar", "cocoa"}
    assert "lexicon" in harbour.why("crop", "timber").reason


@both_methods
def test_both_stores_learn_the_same(harbour, server, project, method, tmp_path):
    def learn(corpus):
        concept = corpus.spot("firm", ["* Inc", "!Lisbon"], method=method)
        corpus.save_concept("firm", path := tmp_path / "firm.json")
        return concept, list(corpus.spots("firm")), corpus.phrases("firm"), path.read_text()

    with Corpus(server, project) as remote:
        remote.add(newspaper())
        assert learn(remote) == learn(harbour)


@both_methods
def test_new_and_changed_documents_are_tagged_without_learning(harbour, method):
    learned = harbour.spot("firm", ["* Inc"], method=method)
    harbour.add([Document("news", NEWS), Document("story0", "Nothing happened.")])
    assert found(harbour, "firm", "news") == {"Wexmoor"}
    assert found(harbour, "firm", "story0") == set()
    assert harbour.concept("firm").cycles == learned.cycles
    assert [phrase.text for phrase in harbour.phrases("firm", "wex").items] == ["Wexmoor"]


@both_methods
def test_a_corpus_too_large_for_memory_is_learned_on_a_sample(harbour, monkeypatch, method):
    harbour.add([Document("z", "The tanker Petrel ran aground in fog.")])
    seeds = ["* Inc", "Petrel", "!Lisbon"]
    harbour.spot("whole", seeds, method=method)
    monkeypatch.setattr("xlink.pipeline.portions.SAMPLE", 25_000)
    monkeypatch.setattr("xlink.pipeline.portions.PORTION", 5000)
    learned = harbour.spot("sampled", seeds, method=method)
    assert learned.cycles[0].accepted < 0.8 * harbour.concept("whole").cycles[0].accepted
    assert not learned.unmatched_seeds
    sampled, whole = (
        [(m.document, m.start) for m in harbour.spots(name) if m.text in {*MARKED, *UNMARKED_FIRMS}]
        for name in ("sampled", "whole")
    )
    assert sampled == whole
    assert found(harbour, "sampled", "z") == {"Petrel"}
    assert learned.mention_count == len(list(harbour.spots("sampled")))


@both_methods
def test_a_saved_concept_gives_the_same_mentions_elsewhere(harbour, tmp_path, method):
    harbour.spot("firm", ["* Inc"], method=method)
    harbour.save_concept("firm", path := tmp_path / "firm.json")
    assert json.loads(path.read_text())["seeds"] == ["* Inc"]
    with Corpus(tmp_path / "other") as other:
        other.add(stories := newspaper(20))
        other.load_concept("firm", path)
        ids = {story.id for story in stories}
        assert list(other.spots("firm")) == [m for m in harbour.spots("firm") if m.document in ids]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("* Inc", "not a concept"),
        ('{"xlink_concept": 99}', "newer xlink"),
        ('{"xlink_concept": 1, "method": "auto", "seeds": 3}', "at seeds"),
    ],
)
def test_a_file_that_is_no_concept_is_refused(harbour, tmp_path, content, cause):
    (path := tmp_path / "firm.json").write_text(content)
    with pytest.raises(InputError, match=cause):
        harbour.load_concept("firm", path)


def test_a_concept_is_a_spacy_component(harbour, spacy_model, tmp_path):
    import spacy

    harbour.spot("firm", ["* Inc"])
    harbour.save_concept("firm", path := tmp_path / "firm.json")
    nlp = spacy.load(location(spacy_model), exclude=["ner", "parser", "lemmatizer"])
    nlp.add_pipe("xlink_concept", config={"path": str(path), "label": "FIRM"})
    nlp.to_disk(tmp_path / "pipeline")
    path.unlink()
    for pipeline in (nlp, spacy.load(tmp_path / "pipeline")):
        assert [(ent.text, ent.label_) for ent in pipeline(NEWS).ents] == [("Wexmoor", "FIRM")]
        assert not pipeline("").ents


@both_methods
def test_why_gives_the_seed_or_the_evidence(harbour, method):
    harbour.spot("firm", ["* Inc"], method=method)
    assert harbour.why("firm", "halden inc.").reason == "Accepted by the seed `* Inc`."
    learned = harbour.why("firm", "Zentara")
    assert learned.reason.startswith("Accepted by its evidence") and learned.clues[0].weight > 0
    sample = learned.phrase.sample
    assert sample.text[sample.start : sample.end] == "Zentara"
    assert harbour.why("firm", "Lisbon").reason.startswith("Rejected")
    with pytest.raises(NotFoundError, match="in no document"):
        harbour.why("firm", "Atlantis")


def test_the_command_shows_cycles_and_ranked_phrases(harbour, run):
    shown = run("spot", "firm", "--seed", "* Inc").stdout
    assert all(word in shown for word in ("Cycle", "Dropped", "the seeds", "Sample"))
    listed = json.loads(run("phrases", "firm", "--json").stdout)["items"]
    counts = [phrase["count"] for phrase in listed]
    assert counts == sorted(counts, reverse=True)
    texts = {story.id: story.text for story in newspaper()}
    mentions = list(map(json.loads, run("spot", "firm", "--jsonl").stdout.splitlines()))
    assert len(mentions) == sum(counts)
    assert all(texts[m["document"]][m["start"] : m["end"]] == m["text"] for m in mentions)


def test_interactive_answers_are_kept_as_seeds(harbour, run):
    harbour.spot("firm", ["* Inc"])
    first, second, _ = (phrase.text for phrase in harbour.doubts("firm", limit=3))
    assert run("spot", "firm", "--interactive", input="what\nn\nYes\ns\nq\n").exit_code == 0
    concept = harbour.spot("firm", ["* Inc", "!Genoa"])
    assert concept.answers == (f"!{first}", second)
    assert found(harbour, "firm") & {first, second} == {second}
    assert harbour.why("firm", first).reason == "Rejected by your answer."


def test_a_forgotten_concept_is_gone(harbour, run):
    harbour.spot("firm", ["* Inc"])
    assert run("forget", "firm").exit_code == 0
    result = run("spot", "firm")
    assert result.exit_code == 1 and "--seeds" in result.stderr
