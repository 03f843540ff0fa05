"""Texts that have hung or broken other tools."""

import random
import subprocess
import sys

import pytest

from tests.support.stories import BANKER, groups
from xlink import Corpus, Document


def mentions(entity):
    return [(m.start, m.text) for document in entity.documents for m in document.mentions]


@pytest.mark.parametrize("filler", ["rain fell all day. ", "é", "(", "\n" + " " * 20], ids=range(4))
def test_a_text_past_a_million_characters_is_read_to_its_end(tmp_path, filler):
    opening = f"so Ann Lee sang. {filler * (1_100_000 // len(filler))} and "
    with Corpus(tmp_path) as corpus:
        corpus.add([Document("long", f"{opening}Bo Dahl left.")])
        assert mentions(corpus.resolve("Ann Lee").entities[0]) == [(3, "Ann Lee")]
        corpus.link()
        (last,) = corpus.entities("Dahl").items
        assert mentions(corpus.show(last.id)) == [(len(opening), "Bo Dahl")]


def test_a_token_of_40_000_characters_costs_no_document(corpus):
    tokens = ["x" * 40_000, "X" + "é" * 40_000, "9" * 40_000]
    corpus.add(
        Document(f"d{n}", f"{BANKER[n].format('John Smith')} He met Al {token}.", title=token)
        for n, token in enumerate(tokens)
    )
    everything = [{"d0", "d1", "d2"}]
    assert (
        groups(corpus.resolve("John Smith", method="paper", threshold=0.01).entities) == everything
    )
    corpus.link()
    assert groups(corpus.resolve("John Smith", method="auto").entities) == everything
    assert corpus.entities(tokens[0]).total == 0


def test_a_name_before_a_blank_line_is_one_name_to_link(tmp_path):
    with Corpus(tmp_path) as corpus:
        corpus.add([Document("a", "signed by Ann Lee\n\nit was Ann Lee who paid.")])
        corpus.link()
        assert [entity.aliases for entity in corpus.entities().items] == [("Ann Lee",)]


WORDS_KEPT = """
import gc, sys
from spacy.vocab import Vocab
from xlink import Corpus
from xlink.annotating.models import spacy_models
spacy_models.MOST_WORDS = 5000
corpus = Corpus(sys.argv[1])
corpus.tag()
gc.collect()
print(sum(len(kept.strings) for kept in gc.get_objects() if isinstance(kept, Vocab)))
"""


def test_unique_tokens_are_not_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    chance = random.Random(0)
    texts = [" ".join(f"{chance.getrandbits(48):x}" for _ in range(500)) for _ in range(100)]
    with Corpus(tmp_path) as corpus:
        corpus.add(Document(str(n), text) for n, text in enumerate(texts))
    assert 0 < int(subprocess.check_output([sys.executable, "-c", WORDS_KEPT, tmp_path])) < 25_000
