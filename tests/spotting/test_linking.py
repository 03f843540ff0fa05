"""What a concept may do to the entities of `link`. All texts are made up."""

import pytest

from tests.spotting.harbour import UNMARKED_FIRMS, newspaper
from xlink import Corpus, Document


def entities(corpus):
    corpus.link()
    found = (corpus.show(entity.id) for entity in corpus.entities(limit=500).items)
    return {
        (e.type, e.name): sorted((d.id, m.text) for d in e.documents for m in d.mentions)
        for e in found
    }


def of_type(found, type):
    return {name for its, name in found if its == type}


@pytest.fixture
def small(tmp_path, spacy_model):
    with Corpus(tmp_path / "small", embedding="none") as corpus:
        yield corpus


def test_a_guess_changes_no_ordinary_entity_until_it_is_confirmed(small, caplog):
    small.add(newspaper(40))
    before = entities(small)
    small.spot("port", ["Lisbon", "Bergen", "Dundee"])
    assert small.why("port", "Genoa").phrase.accepted
    after = entities(small)
    assert "Lisbon" in of_type(after, "PORT") - of_type(after, "PLACE")
    assert "Genoa" not in of_type(after, "PORT") and "xlink answer port" in caplog.text
    assert ("PLACE", "Genoa") in before
    for name in ("Genoa", *UNMARKED_FIRMS):
        assert [(k, v) for k, v in after.items() if k[1] == name] == [
            (k, v) for k, v in before.items() if k[1] == name
        ]
    small.answer("port", "Genoa", True)
    assert [type for type, name in entities(small) if name == "Genoa"] == ["PORT"]


def test_rejected_phrases_and_forgotten_concepts_leave_nothing(small):
    small.add([Document("a", "The ship left Lisbon with wheat and barley. Ann Okafor met it.")])
    before = entities(small)
    small.spot("crop", ["wheat", "barley", "Lisbon"], cycles=0)
    assert of_type(entities(small), "CROP") == {"wheat", "barley", "Lisbon"}
    small.answer("crop", "barley", False)
    assert of_type(entities(small), "CROP") == {"wheat", "Lisbon"}
    small.forget_concept("crop")
    assert entities(small) == before


@pytest.mark.parametrize("seeds", [["rice"], ["rice", "Lisbon"]])
def test_a_common_noun_does_not_take_a_surname(small, seeds):
    story = "Helen Rice sells rice in Lisbon. The price of rice is up, Rice said."
    small.add([Document("a", story)])
    small.spot("crop", seeds, cycles=0)
    small.answer("crop", "Rice", True)
    small.relearn("crop")
    found = entities(small)
    assert found["CROP", "rice"] == [("a", "rice")] * 2
    assert found["PERSON", "Helen Rice"] == [("a", "Helen Rice"), ("a", "Rice")]


def test_a_confirmed_name_takes_its_short_forms_along(small):
    story = "Halden Motors Inc. reported a loss on Monday. Shares of Halden Motors fell."
    small.add([Document("a", story)])
    (mentions,) = entities(small).values()
    small.spot("firm", ["* Inc"], cycles=0)
    ((type, _), after), *others = entities(small).items()
    assert (type, len(after), len(mentions), others) == ("FIRM", 2, 2, [])
