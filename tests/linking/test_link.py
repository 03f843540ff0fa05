import random
import signal
import subprocess
import sys

import pytest

from tests.support.stories import BANKER, KEEPER, SMITH_GROUPS, SMITHS, groups, told, write
from xlink import Corpus, Document
from xlink.annotating.tagging.edges import Edges
from xlink.annotating.tagging.taggers import Tag
from xlink.errors import InputError, NotFoundError
from xlink.languages import language
from xlink.linking.outcome import Outcome

pytestmark = pytest.mark.usefixtures("spacy_model")

FIRMS = {
    "gm1": "General Motors Corp. said it would close a truck plant in Ohio. GM blamed weak sales.",
    "gm2": "General Motors will build more trucks in Mexico, a spokesman said in Detroit.",
    "gm3": "Analysts expect GM to sell fewer trucks in Ohio, and to close a plant there.",
}
TEXTS = SMITHS | FIRMS | told("Mary Jones", jones=BANKER[:2], other=KEEPER[:1])


def everything(corpus):
    """Every entity as its type and mentions, by id."""
    entities = (corpus.show(entity.id) for entity in corpus.entities(limit=1000).items)
    return {
        e.id: (e.type, sorted((d.id, m.start, m.end) for d in e.documents for m in d.mentions))
        for e in entities
    }


def test_link_splits_namesakes_and_merges_variants(corpus, fill):
    fill(corpus, TEXTS).link()
    people = corpus.entities("john smith", type="person").items
    assert groups(corpus.show(entity.id) for entity in people) == SMITH_GROUPS
    (motors,) = corpus.entities("general motors").items
    assert motors.document_count == 3
    assert {"GM", "General Motors"} <= set(motors.aliases)
    assert "Ohio" in [other.entity.name for other in corpus.companions(motors.id)]
    assert all(entity.document_count >= 4 for entity in corpus.entities(min_documents=4).items)


@pytest.mark.parametrize("name", ["John Smith", "General Motors", "GM", "Glasgow"])
def test_resolve_shows_the_entities_that_link_made(local, fill, name):
    fill(local, TEXTS).link()
    linked = everything(local)
    entities = local.resolve(name).entities
    assert entities
    assert all(local.show(entity.id) == entity and entity.id in linked for entity in entities)
    assert everything(local) == linked
    assert local.link().recomputed_names == 0


def test_link_keeps_the_ids_that_resolve_gave(local, fill):
    before = fill(local, TEXTS).resolve("John Smith").entities
    local.link()
    assert [e.id for e in local.resolve("John Smith").entities] == [e.id for e in before]


def test_link_leaves_in_the_list_what_only_resolve_found(local, fill):
    (orchid,) = fill(local, TEXTS).resolve("orchid", threshold=0).entities
    fill(local, TEXTS | {"new": "The alpine orchid of the Pindus mountains needs its moth."}).link()
    assert orchid.id in everything(local)
    assert {d for e in local.entities("orchid").items for d, *_ in everything(local)[e.id][1]} == {
        "botanist1",
        "botanist2",
        "new",
    }


@pytest.mark.parametrize("name", ["General Motors", "Motors", "orchid", "John Smith"])
def test_a_names_cards_and_the_entities_that_they_open_are_the_same(local, fill, name):
    fill(local, TEXTS).link()
    fill(local, TEXTS | {"new": f"{name} sold more trucks in Ohio than General Motors did."})
    cards = local.bearers(name).entities
    assert any("new" in own for own in groups(cards))
    assert [local.show(card.id).documents for card in cards] == [card.documents for card in cards]


def test_other_code_makes_resolve_link_again(local, fill, monkeypatch):
    fill(local, SMITHS).resolve("John Smith")
    monkeypatch.setattr("xlink.linking.auto.AutoLinker.link", lambda *_: Outcome([]))
    assert len(local.resolve("John Smith").entities) == 3
    monkeypatch.setattr("xlink.linking.settings.version_of", lambda *_: "another")
    assert len(local.resolve("John Smith").entities) == len(SMITHS)


def test_only_affected_names_are_recomputed(corpus, fill):
    first = fill(corpus, TEXTS).link()
    before = everything(corpus)
    assert corpus.link().recomputed_names == 0
    assert (corpus.link(again=True), everything(corpus)) == (first, before)
    fill(corpus, TEXTS | {"new": "General Motors said it sold more trucks."})
    assert corpus.status().unlinked_documents == 1
    assert corpus.link().recomputed_names == 1 < first.recomputed_names
    assert everything(corpus).keys() == before.keys()


def test_an_entity_without_documents_is_gone(local, fill):
    fill(local, TEXTS).link()
    (motors,) = local.entities("general motors").items
    fill(local, SMITHS).link()
    with pytest.raises(NotFoundError, match="is gone"):
        local.show(motors.id)


def test_one_type_can_be_linked_alone(local, fill):
    fill(local, TEXTS).link(["org"])
    assert {entity.type for entity in local.entities().items} == {"ORG"}
    with pytest.raises(InputError, match="Choose from PERSON, ORG, PLACE"):
        local.link(["ship"])


@pytest.mark.parametrize("seed", range(4))
def test_the_grouping_equals_a_fresh_runs_whatever_the_order(tmp_path, local, fill, seed):
    draw, keys = random.Random(seed), sorted(TEXTS)
    for _ in range(3):  # documents come, change and go
        some = draw.sample(keys, draw.randint(3, len(keys)))
        fill(local, {key: TEXTS[draw.choice([key, key, draw.choice(keys)])] for key in some}).link()
        local.resolve(draw.choice(["John Smith", "Mary Jones", "GM"]))
    fill(local, {key: TEXTS[key] for key in draw.sample(keys, len(keys))}).link()
    with Corpus(tmp_path / "fresh") as fresh:
        fill(fresh, TEXTS).link()
        assert sorted(everything(local).values()) == sorted(everything(fresh).values())


DYING = """
import os, signal, sys, xlink
from xlink.stores.server import lease
lease.EXPIRY_SECONDS = 1
class Dying(xlink.Reporter):
    def track(self, items, doing, total=None):
        for item in items:
            yield item
            if doing not in sys.argv[3:]:
                print(doing, flush=True)
                os.kill(os.getpid(), signal.SIGKILL)
xlink.Corpus(*sys.argv[1:3], reporter=Dying()).link(quick=True)
"""


def test_a_killed_link_is_resumed_to_the_same_result(tmp_path, corpus, address, project):
    """It is killed once in each of its stages."""
    path = write(tmp_path / "stories.jsonl", TEXTS)
    with Corpus(tmp_path / "calm", project) as calm:
        for each in calm, corpus:
            each.index(path)
            each.same("John Smith", "keeper1", "botanist1")
        calm.link(quick=True)
        before, after = everything(corpus), everything(calm)
    command, stages = [sys.executable, "-c", DYING, address, project], []
    while (run := subprocess.run([*command, *stages], stdout=subprocess.PIPE, text=True)).stdout:
        assert run.returncode == -signal.SIGKILL and everything(corpus) == before
        stages.append(run.stdout.strip())
    assert run.returncode == 0 and len(stages) >= 3 and before != after
    assert everything(corpus) == after
    assert len(corpus.judgements()) == 1


@pytest.mark.parametrize(
    ("tagged", "name"),
    [
        ("the Bank of Japan's", "Bank of Japan"),
        ("Acme Corp\n\nProfits", "Acme Corp"),
        ("\nU.S.", "U.S."),
        ("OSLO - Voss & Dray GmbH", "Voss & Dray GmbH"),
        ("Harbour Authority (HA", "Harbour Authority"),
        ("Priya Raman\nPress", "Priya Raman"),
        ("He", None),
        ("1987", None),
    ],
)
def test_a_taggers_span_is_cleaned(tagged, name):
    edges = Edges(Document("a", tagged), tagged, language("en"))
    span = next(edges.of_names(Tag(0, len(tagged), "ORG")), None)
    assert (span and tagged[slice(*span)]) == name


def test_most_documents_keep_their_id_when_a_fifth_more_arrive(local, data):
    files = sorted((data / "john-smith" / "John_Smith" / "docs").iterdir())

    def ids():
        entities = local.resolve("John Smith").entities
        return {document.reference: e.id for e in entities for document in e.documents}

    local.index(*files[: len(files) * 4 // 5])
    before = ids()
    local.index(*files)
    assert len(before.items() & ids().items()) >= 0.95 * len(before)
