import random

import pytest

from tests.support.stories import BANKER, SMITH_GROUPS, SMITHS, STRANGERS, groups, told
from xlink.errors import ContradictionError, NotFoundError

NAME = "John Smith"


def grouping(corpus, **options):
    return groups(corpus.resolve(NAME, **options).entities)


def together(corpus, one, other, **options):
    return any({one, other} <= group for group in grouping(corpus, **options))


def test_same_joins_and_undo_restores_the_ids(smiths):
    before = smiths.resolve(NAME)
    smiths.same(NAME, "keeper1", "botanist1")
    assert grouping(smiths)[0] == SMITH_GROUPS[1] | SMITH_GROUPS[2]
    assert smiths.explain(NAME, "keeper1", "botanist1").links[0].judgement == 1
    assert smiths.undo().number == 1
    assert smiths.resolve(NAME) == before
    assert [(j.kind, j.undone) for j in smiths.judgements()] == [("same", True), ("undo", False)]
    with pytest.raises(NotFoundError, match="no judgement to undo"):
        smiths.undo()


@pytest.mark.parametrize("method", ["auto", "paper"])
def test_different_holds_through_any_chain(smiths, fill, method):
    smiths.different(NAME, "banker1", "banker2")
    fill(smiths, SMITHS | told(NAME, more=BANKER * 2))
    assert not together(smiths, "banker1", "banker2", method=method)
    assert not together(smiths, "banker1", "banker2", method=method, threshold=0)


def test_a_judgement_outranks_a_conflict_of_names(local, fill):
    fill(local, told("John A. Smith", a=BANKER[:1]) | told("John B. Smith", b=BANKER[:1]))
    local.same(NAME, "a1", "b1")
    assert grouping(local) == [{"a1", "b1"}]


def test_judgements_survive_editing_removal_and_linking(smiths, fill, spacy_model):
    smiths.same(NAME, "keeper1", "botanist1")
    smiths.different(NAME, "banker1", "banker2")
    fill(smiths, {"banker3": SMITHS["banker3"]})
    assert grouping(smiths) == [{"banker3"}]
    fill(smiths, {key: f"A new first line.\n\n{text}" for key, text in SMITHS.items()})
    for _ in range(2):
        assert together(smiths, "keeper1", "botanist1")
        assert not together(smiths, "banker1", "banker2")
        smiths.link()


def test_a_contradiction_names_the_earlier_judgement(smiths):
    smiths.same(NAME, "banker1", "keeper1")
    smiths.same(NAME, "keeper1", "botanist1")
    with pytest.raises(ContradictionError, match=r"judgement 1 .*judgement 2 "):
        smiths.different(NAME, "banker1", "botanist1")
    smiths.different(NAME, "banker1", "banker2")
    with pytest.raises(ContradictionError, match="judgement 3 "):
        smiths.same(NAME, "banker2", "botanist1")
    assert len(smiths.judgements()) == 3


def test_merge_keeps_the_main_id_and_the_retired_one_still_resolves(smiths):
    banker, _, botanist = smiths.resolve(NAME).entities
    smiths.merge(botanist.id, banker.id)
    merged = smiths.show(botanist.id)
    assert (merged.id, merged.document_count) == (banker.id, 6)


def test_split_leaves_the_id_with_the_main_part(smiths):
    banker = smiths.resolve(NAME).entities[0]
    smiths.split(banker.id, ["banker1"])
    assert groups([smiths.show(banker.id)]) == [{"banker2", "banker3", "banker4"}]
    assert {"banker1"} in grouping(smiths)


def test_a_label_follows_its_entity(smiths, fill):
    banker = smiths.resolve(NAME).entities[0]
    smiths.rename(banker.id, "Our source")
    fill(smiths, SMITHS | told(NAME, more=BANKER))
    assert smiths.resolve(NAME).entities[0].label == "Our source"
    assert [entity.id for entity in smiths.entities("our sour").items] == [banker.id]


def test_a_rejected_mention_is_in_no_entity(smiths):
    smiths.reject(NAME, "banker1")
    assert "banker1" not in set().union(*grouping(smiths))
    with pytest.raises(ContradictionError, match="judgement 1"):
        smiths.same(NAME, "banker1", "banker2")
    smiths.undo()
    assert grouping(smiths) == SMITH_GROUPS


def test_questions_are_ranked_and_not_asked_twice(local, fill):
    vague = ["{} spoke about interest rates.", "{} is fond of football."]
    fill(local, SMITHS | told(NAME, vague=vague))
    asked = set()
    while questions := local.questions(NAME):
        assert [q.value for q in questions] == sorted((q.value for q in questions), reverse=True)
        pair = questions[0].one.reference, questions[0].other.reference
        assert frozenset(pair) not in asked
        asked.add(frozenset(pair))
        (local.same if questions[0].probability > 0.5 else local.different)(None, *pair)
    assert asked


def test_a_mention_by_surname_alone_can_be_judged_under_the_full_name(local, fill):
    letter = "Mr. Smith wrote to John about the roses."
    fill(local, SMITHS | {"letter": letter})
    local.resolve(NAME)
    local.same(NAME, "keeper1", f"letter@{letter.index('Smith')}")
    assert together(local, "keeper1", "letter")


@pytest.mark.parametrize("seed", range(5))
def test_every_accepted_judgement_holds(local, fill, seed):
    texts = SMITHS | told(NAME, stranger=STRANGERS)
    fill(local, texts)
    draw, accepted = random.Random(seed), []
    for _ in range(12):
        pair, same = draw.sample(sorted(texts), 2), draw.random() < 0.5
        try:
            (local.same if same else local.different)(NAME, *pair)
        except ContradictionError:
            continue
        accepted.append((pair, same))
        found = grouping(local)
        assert all(any({*pair} <= g for g in found) == same for pair, same in accepted)
    assert accepted
