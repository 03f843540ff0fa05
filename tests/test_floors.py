"""Accuracy may not sink unnoticed. Each floor lies a little under what a small sample measures.

The floor for namesakes is in tests/linking/test_resolve.py.
"""

import json
from io import StringIO

import pytest

from xlink import Corpus, Document

pytestmark = pytest.mark.usefixtures("spacy_model")


def linked(labels, step, folder, *exports):
    """Every `step`th labelled document by its id, and what is exported of them."""
    rows = [json.loads(line) for line in labels.read_text().splitlines()[::step]]
    with Corpus(folder, embedding="none") as corpus:
        corpus.add(Document(row["id"], row["text"]) for row in rows)
        corpus.link()
        yield {row["id"]: row for row in rows}
        for what in exports:
            corpus.export(what, file := StringIO())
            yield [json.loads(line) for line in file.getvalue().splitlines()]


def label_of(mention, documents):
    """The labelled mention that holds the middle of this one."""
    middle = (mention["start"] + mention["end"]) // 2
    labelled = documents[mention["document"]]["mentions"]
    return next((m for m in labelled if m["start"] <= middle < m["end"]), {})


def test_names(data, tmp_path):
    documents, found = linked(data / "labels" / "world.jsonl", 10, tmp_path, "mentions")
    pairs = [(m, label_of(m, documents)) for m in found]
    counted = [(m, label) for m, label in pairs if label.get("type") != "EITHER"]
    right = {(m["document"], own["start"]) for m, own in counted if own.get("type") == m["type"]}
    wanted = [m for row in documents.values() for m in row["mentions"] if m["type"] != "EITHER"]
    assert len(right) / len(counted) >= 0.89
    assert len(right) / len(wanted) >= 0.84


def test_ties(data, tmp_path):
    labels = data / "labels" / "ties.jsonl"
    documents, mentions, ties = linked(labels, 4, tmp_path, "mentions", "ties")
    ends = {
        (m["document"], m["entity"]): label["entity"]
        for m in reversed(mentions)
        if (label := label_of(m, documents))
    }
    wanted = {(key, kind, *both) for key, row in documents.items() for kind, *both in row["ties"]}
    found = {
        (key, tie["kind"], *sorted(ends.get((key, tie[end]), "") for end in ("one", "other")))
        for tie in ties
        if tie["kind"] in ("family", "affiliation", "ownership")
        for key in {quote["document"] for quote in tie["quotes"]}
    }
    assert len(found & wanted) / len(found) >= 0.74
    assert len(found & wanted) / len(wanted) >= 0.22
