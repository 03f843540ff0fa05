"""Projects that the release really wrote open whole, on both stores."""

import itertools
import json
import re
import shutil
from contextlib import closing, suppress

import pytest
import urllib3
from anyascii import anyascii

from tests.released import scenario
from tests.released.scenario import NAME, state
from tests.support.page import api_of
from tests.support.servers import ask
from xlink import Corpus, Document, StoreError
from xlink.migrations import former_uploads, upgrade
from xlink.progress import Reporter
from xlink.stores import open_store
from xlink.stores.documents import document_row
from xlink.stores.protocol import FORMAT_VERSION
from xlink.stores.schema import WORDS, Schema, schema

SPLIT = (scenario.SPLIT_OFF, "wire-104")  # the document that left, and one that stayed


@pytest.fixture
def then(address, project, release, recorded):
    """Puts the released project at the address, and gives what the release saw in it."""
    if "://" not in address:
        shutil.copytree(release / "store" / "released", f"{address}/{project}")
        return recorded["embedded"]
    for name, index in recorded["indices"].items():
        name = name.replace(".released.", f".{project}.")
        ask(address, name, "PUT", {"mappings": index["mappings"]})
        actions = []
        for key, source in index["rows"]:
            if name.endswith(".documents"):  # a server does not hand these back
                source = source | {WORDS: schema("documents").words_of(source)}
            actions += [{"index": {"_id": key}}, source]
        if not actions:
            continue
        body = "".join(f"{json.dumps(action)}\n" for action in actions)
        headers = {"content-type": "application/x-ndjson"}
        reply = urllib3.request(
            "POST", f"{address}/{name}/_bulk?refresh", body=body, headers=headers
        )
        assert not reply.json()["errors"]
    return recorded["server"]


@pytest.fixture
def old(then, address, project):
    with Corpus(address, project, embedding="none") as corpus:
        yield corpus


def as_released(then):
    """But that a merge and a split, the first and fourth, no longer pass for answers on a pair."""
    kinds = {1: "merge", 4: "split"} | dict.fromkeys(then.get("in_turn", ()), "merge")
    log = [[number, kinds.get(number, kind), *rest] for number, kind, *rest in then["log"]]
    return {"entities": then["entities"], "log": log, "ships": then["ships"]}


def entity_in(corpus, document):
    return corpus.resolve(NAME, like=document).entities[0]


def assert_the_judgements_hold(corpus, then):
    assert len({entity_in(corpus, document).id for document in scenario.SAME}) == 1
    assert len({entity_in(corpus, document).id for document in scenario.DIFFERENT}) == 2
    assert entity_in(corpus, scenario.SAME[0]).label == scenario.LABEL
    assert len({entity_in(corpus, document).id for document in SPLIT}) == 2
    bearers = corpus.resolve(NAME).entities
    assert scenario.REJECTED not in {d.id for entity in bearers for d in entity.documents}
    (label,) = {corpus.show(key).label for key in then["merged"]}
    assert label != "Taken back"
    assert not any(judgement.lost_in for judgement in corpus.judgements())


def test_it_opens_as_it_was_and_survives_the_next_link(format, then, store, old, spacy_model):
    assert store.format_version() == format
    assert state(old) == as_released(then)
    assert old.status().format_version == FORMAT_VERSION
    assert_the_judgements_hold(old, then)
    assert state(old) == as_released(then)
    old.link()
    assert_the_judgements_hold(old, then)
    dismissed = {
        key
        for j in old.judgements()
        if j.kind == "dismiss"
        for key in re.findall(r"\((\w+)\)", j.description)
    }
    assert all(old.show(key).documents for key in {*then["ids"]} - dismissed)
    assert old.entities(type="ship").total


@pytest.mark.parametrize("format", [2], indirect=True)
def test_the_judgements_that_format_2_added_hold_and_can_be_undone(then, old, spacy_model):
    for _ in "before", "after":
        listed = {entity.name: entity for entity in old.entities(limit=1000).items}
        assert listed[scenario.RETYPED].type == listed[scenario.MARKED[1]].type == "ORG"
        assert scenario.DISMISSED not in listed and scenario.LOOKED_UP not in listed
        assert old.entities(scenario.ASKED).total
        assert not old.ties(listed[scenario.UNTIED[0]].id)
        assert then["looked_up"] and all(old.show(key).documents for key in then["looked_up"])
        assert len(listed.keys() & {*scenario.MERGED_IN_TURN}) == 1
        old.link()
    back = old.show(re.findall(r"\((\w+)\)", old.undo(then["in_turn"][0]).description)[-1])
    assert (back.name, back.document_count) == (scenario.MERGED_IN_TURN[1], 1)
    assert old.entities("averil mutual").items == old.entities("brannock marine").items


@pytest.mark.parametrize("format", [2], indirect=True)
def test_uploads_lists_and_decisions_come_through(
    then, address, project, release, tmp_path, monkeypatch
):
    def decisions(matches):
        return {match.known.id: match.decision for match in matches if match.decision}

    listed = release / "uploads" / "lists" / scenario.LIST / "list" / scenario.LIST
    with Corpus(address, project) as corpus:  # not where the page was served
        corpus.add([Document("later", "This names nobody.")])
    monkeypatch.chdir(tmp_path)
    if "://" in address:
        shutil.copytree(release / "uploads", former_uploads(address, project))
    with Corpus(address, project, embedding="none") as corpus:
        with api_of(corpus) as api:
            assert scenario.UPLOAD[0] in api.get("uploads").text
            assert api.get("lists").json() == [scenario.LIST]
            assert api.get(f"lists/{scenario.LIST}").json()["decided"] == len(then["decisions"])
        assert decisions(corpus.match(listed)) == then["decisions"]
        for entry in then["decisions"]:
            corpus.decide(listed, entry, None)
    with Corpus(address, project, embedding="none") as corpus:
        assert not decisions(corpus.match(listed))


def test_an_upgrade_that_would_lose_something_changes_nothing(
    format, then, address, project, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr("xlink.migrations.format2.batched", lambda rows, _: [list(rows)[1:]])
        with pytest.raises(StoreError, match="not upgraded"), Corpus(address, project) as corpus:
            corpus.status()
    with monkeypatch.context() as patch:
        patch.setattr("xlink.stores.schema.FORMAT_VERSION", format)  # as the release checks it
        with closing(open_store(address, project)) as store:
            assert store.format_version() == format
    with Corpus(address, project) as corpus:
        assert state(corpus) == as_released(then)


@pytest.mark.parametrize("address", ["embedded"], indirect=True)
def test_its_judgements_can_be_undone(then, old):
    for judgement in reversed(old.judgements()):
        if judgement.kind != "undo" and not judgement.undone:
            old.undo(judgement.number)
    assert len({entity_in(old, document).id for document in scenario.SAME}) == 2
    assert len({old.show(key).id for key in then["merged"]}) == 2
    assert len({entity_in(old, document).id for document in SPLIT}) == 1
    assert entity_in(old, scenario.REJECTED)
    assert not old.entities(scenario.LABEL).total


def test_an_interrupted_upgrade_loses_nothing(format, then, address, project):
    for fatal in itertools.count(1):
        with closing(open_store(address, project)) as store:
            assert store.format_version() == format
            writes, put = itertools.count(1), store.put

            def put_and_fail(table, rows, writes=writes, put=put, fatal=fatal):
                put(table, rows)
                if next(writes) == fatal:
                    raise KeyboardInterrupt

            store.put = put_and_fail
            with suppress(KeyboardInterrupt):
                upgrade(store, Reporter())
                break
    with Corpus(address, project) as corpus:
        assert fatal > 3 and state(corpus) == as_released(then)


def test_an_upgrade_that_had_all_but_ended_is_not_done_twice(then, address, project, old):
    with closing(open_store(address, project)) as store:
        upgrade(store, Reporter())
        upgrade(store, Reporter())
    assert state(old) == as_released(then)


@pytest.mark.parametrize("address", ["embedded"], indirect=True)
def test_a_saved_concept_loads_and_tags_as_it_did(then, old, release, spacy_model):
    old.load_concept("boat", release / "ship.json")
    assert sorted([m.document, m.start, m.end] for m in old.spots("boat")) == then["ships"]


def test_it_can_be_searched_and_asked_for_a_dossier_at_once(old):
    entity = old.entities(NAME).items[0]
    documents = {member.id for member in old.show(entity.id).documents}
    passages = old.search(NAME.split()[-1], entities=[entity.id]).items
    assert passages and {passage.document for passage in passages} <= documents
    assert not [doubt for doubt in old.dossier(entity.id).doubts if "could not be read" in doubt]


def test_scripts_that_were_indexed_otherwise_are_indexed_again(then, address, project, monkeypatch):
    def as_then(_, row):
        return re.sub("[^a-z0-9]", " ", anyascii(row["text"]).lower())

    texts = {"zh": "发票由朱明华支付。", "ar": "دَفَعَتْ نَوَال"}
    with monkeypatch.context() as patch, closing(open_store(address, project)) as store:
        patch.setattr(Schema, "words_of", as_then)
        store.put("documents", [document_row(Document(*item)) for item in texts.items()])
    with Corpus(address, project, embedding="none") as corpus:
        assert all(corpus.search(name).total for name in ("朱明华", "نوال", NAME))
        assert state(corpus) == as_released(then)
        # SQLite gives the last row's number to the next, with any words that were not forgotten.
        assert corpus.add(Document(key, "Nothing.") for key in texts).changed == 2
    with closing(open_store(address, project)) as store:
        assert not store.find(
            ["朱明华", "نوال", *(as_then(0, {"text": t}) for t in texts.values())]
        )
