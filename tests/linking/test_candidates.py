"""New documents are linked against candidates, and a large name in portions. All is made up."""

import random

import pytest

from tests.support.stories import groups, write
from xlink import Corpus, Document
from xlink.ledger import anchors
from xlink.pipeline import clustering

pytestmark = pytest.mark.usefixtures("spacy_model")
SYLLABLES = [consonant + vowel for consonant in "bdgklmnrstvz" for vowel in "aeiou"]


def story(person, number, name="John Smith"):
    """Each person has a dozen words of their own, and each story has eight of them."""
    own = random.Random(person)
    vocabulary = ["".join(own.sample(SYLLABLES, 3)) for _ in range(12)]
    said = random.Random(f"{person} {number}").sample(vocabulary, 8)
    text = "Mr {} said that the {} and the {} of {} were {}, but the {} at {} had no {} or {}."
    return Document(f"{person}-{number:02}", text.format(name, *said))


def stories(sizes):
    return [story(person, number) for person, size in enumerate(sizes) for number in range(size)]


def truth(documents):
    people = {document.id.partition("-")[0] for document in documents}
    own = [{d.id for d in documents if d.id.startswith(f"{person}-")} for person in people]
    return sorted(own, key=lambda ids: (-len(ids), sorted(ids)))


@pytest.fixture
def shown(monkeypatch):
    """How many summaries the linker is given, each time."""
    sizes, linker = [], clustering.AutoLinker

    def counting(summaries, *others, **options):
        sizes.append(len(summaries))
        return linker(summaries, *others, **options)

    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    monkeypatch.setattr(clustering, "AutoLinker", counting)
    return sizes


def smiths(corpus, command):
    if command == "resolve":
        return corpus.resolve("John Smith").entities
    corpus.link(quick=True, again=command == "again")
    return [corpus.show(entity.id) for entity in corpus.entities("john smith").items]


@pytest.mark.parametrize("command", ["link", "resolve"])
def test_new_documents_meet_only_their_candidates(address, project, command, shown):
    first, later = (
        stories([40, 20, 4, 4, 3, 3, 2, 2]),
        [story(3, 9), story(7, 9), story(8, 0), story(8, 1)],
    )
    with Corpus(address, project, embedding="none") as corpus:
        corpus.add(first)
        before = smiths(corpus, command)
        shown.clear()
        corpus.add(later)
        after = smiths(corpus, command)
        assert 0 < max(shown) < len(first) * 0.6
        assert groups(after) == truth(first + later)
        assert {entity.id for entity in before} < {entity.id for entity in after}
        assert corpus.explain("John Smith", "3-09", "3-00").same
        assert groups(smiths(corpus, "again")) == groups(after)
        assert max(shown) == len(first + later)


@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_arrival_does_not_matter(tmp_path, seed):
    documents = stories([25, 10, 6, 6, 5, 5])
    random.Random(seed).shuffle(documents)
    with Corpus(tmp_path, embedding="none") as corpus:
        for start, end in zip([0, 35, 38, 42, 46, 50], [35, 38, 42, 46, 50, 57], strict=True):
            corpus.add(documents[start:end])
            found = smiths(corpus, "resolve")
        assert groups(found) == truth(documents)


def test_a_member_that_is_not_in_the_sample_still_keeps_a_stranger_out(tmp_path, shown):
    first = [story(0, n, "John A. Smith" if n == 37 else "John Smith") for n in range(60)]
    with Corpus(tmp_path, embedding="none") as corpus:
        corpus.add(first)
        assert len(smiths(corpus, "resolve")) == 1
        corpus.add([story(0, 99, "John B. Smith")])
        assert groups(smiths(corpus, "resolve"))[1:] == [{"0-99"}]
    assert shown[-1] < 30


def test_a_removed_document_leaves_no_words_in_the_index_of_candidates(tmp_path):
    texts, path = {d.id: d.text for d in stories([20, 15])}, tmp_path / "stories.jsonl"
    with Corpus(tmp_path / "store", embedding="none") as corpus:
        corpus.index(write(path, texts))
        smiths(corpus, "link")
        assert corpus._project.store.count("summaries") >= 35
        corpus.index(write(path, {"0-00": texts["0-00"]}), prune=True)
        smiths(corpus, "link")
        assert not corpus._project.store.count("summaries")


def test_a_name_that_is_too_large_to_hold_is_linked_in_portions(
    address, project, shown, monkeypatch
):
    monkeypatch.setattr(clustering, "_WHOLE", 40)
    monkeypatch.setattr(clustering, "_PORTION", 15)
    monkeypatch.setattr(anchors, "_MOST_HELD", 20)
    documents = stories([90, 50, 30, 12])
    with Corpus(address, project, embedding="none") as corpus:
        corpus.add(documents)
        assert groups(smiths(corpus, "link")) == truth(documents)
    assert max(shown) < len(documents) * 0.7


def test_a_title_and_a_said_are_not_enough_to_join_groups_of_short_texts(tmp_path):
    documents = stories([12, 8, 4, 3, 3])
    with Corpus(tmp_path, embedding="none") as corpus:
        corpus.add(documents)
        assert groups(corpus.resolve("John Smith").entities) == truth(documents)


def test_a_document_that_fits_a_father_and_his_son_alike_is_doubtful(tmp_path):
    names = ["John Smith Sr."] * 3 + ["John Smith Jr."] * 3 + ["John Smith"]
    with Corpus(tmp_path, embedding="none") as corpus:
        corpus.add(story(0, number, name) for number, name in enumerate(names))
        found = corpus.resolve("John Smith").entities
    assert len(found) == 2
    assert [d.id for entity in found for d in entity.documents if d.doubtful] == ["0-06"]
