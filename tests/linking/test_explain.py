from itertools import pairwise
from math import exp

import pytest

from tests.support.stories import BANKER, SMITHS, told


def test_the_evidence_adds_up_to_the_score(smiths):
    found = smiths.explain("John Smith", "botanist1", "botanist2")
    (link,) = found.links
    assert found.same
    odds = sum(part.weight for part in link.evidence)
    assert 1 / (1 + exp(-odds)) == pytest.approx(link.score, abs=0.01)
    shared = {part.kind: part.shared for part in link.evidence}
    assert "orchid" in shared["words"]
    assert "kirrin herbarium" in shared["associates and places"]


def test_the_papers_terms_add_up_to_the_cosine(smiths):
    (link,) = smiths.explain("John Smith", "botanist1", "botanist2", method="paper").links
    assert sum(part.weight for part in link.evidence) == pytest.approx(link.score, abs=0.005)
    assert "orchid" in {part.kind for part in link.evidence}


def test_a_path_leads_from_one_document_to_the_other(smiths):
    bankers = [f"banker{number}" for number in range(1, 5)]
    paths = [smiths.explain("John Smith", a, b).links for a in bankers for b in bankers if a < b]
    assert max(map(len, paths)) > 1
    for path in paths:
        assert all(one.other.id == other.one.id for one, other in pairwise(path))


def test_being_kept_apart_is_explained(smiths, fill):
    found = smiths.explain("John Smith", "banker1", "keeper1")
    assert not found.same
    assert "falls short of" in found.reason
    assert found.links[0].score < found.threshold
    fill(smiths, told("John A. Smith", a=BANKER[:1]) | told("John B. Smith", b=BANKER[:1]))
    assert "names conflict" in smiths.explain("John Smith", "a1", "b1").reason


def test_an_entitys_links_span_it_weakest_first(local, fill):
    banker = fill(local, SMITHS).resolve("John Smith").entities[0]
    links = local.links(banker.id)
    assert len(links) == 3
    assert [link.score for link in links] == sorted(link.score for link in links)
    assert len({end.id for link in links for end in (link.one, link.other)}) == 4
