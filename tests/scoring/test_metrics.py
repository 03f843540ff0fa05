import json
import re
from collections import defaultdict
from dataclasses import astuple
from itertools import permutations
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from xlink.scoring.metrics import b_cubed, ceaf_e, ceaf_m, muc

METRICS = {"muc": muc, "bcub": b_cubed, "ceafm": ceaf_m, "ceafe": ceaf_e}
quick = settings(derandomize=True, max_examples=60, deadline=None, database=None)


def grouped(labels):
    return {str(item): {label} for item, label in enumerate(labels)}


def clusterings(most):
    clusters = st.sets(st.integers(0, 3), min_size=1, max_size=most)
    return st.fixed_dictionaries(dict.fromkeys("abcdefg", clusters))


@pytest.mark.parametrize(
    ("found", "precision"), [("aaaaabbbbbbb", 16 / 21), ("aaaaabbaaaaa", 7 / 12)]
)
def test_the_example_of_bagga_and_baldwin(found, precision):
    truth, found = grouped("aaaaabbccccc"), grouped(found)
    assert astuple(b_cubed(truth, found))[:2] == pytest.approx((precision, 1))
    assert astuple(muc(truth, found))[:2] == pytest.approx((9 / 10, 1))


def test_items_can_be_weighted():
    score = b_cubed(grouped("aab"), grouped("xxx"), weights={"2": 4})
    assert score.precision == pytest.approx((2 / 3 + 2 / 3 + 4 / 3) / 6)


def conll(path):
    """A mention that is listed twice counts once, in the entity that the file opens first."""
    mentions, opened, order = defaultdict(list), defaultdict(list), {}
    tokens = [line for line in path.read_text().splitlines() if line.strip()[:1] not in "#"]
    for position, line in enumerate(tokens):
        for opens, entity, closes in re.findall(r"(\(?)(\d+)(\)?)", line.split()[-1]):
            order.setdefault(entity, len(order))
            if opens:
                opened[entity].append(position)
            if closes:
                mentions[f"{opened[entity].pop()}-{position}"].append(entity)
    return {span: {min(entities, key=order.get)} for span, entities in mentions.items()}


def test_the_reference_scorers_cases(data):
    folder = data / "scorer-cases"
    checked = 0
    for case in json.loads((folder / "expected.json").read_text()):
        truth, found = conll(folder / case["key"]), conll(folder / case["response"])
        for name in METRICS.keys() & case["expected"].keys():
            expected = [case["expected"][name][part] for part in ("precision", "recall", "f1")]
            actual = astuple(METRICS[name](truth, found))
            assert actual == pytest.approx(expected, abs=1e-4), (case["id"], name)
            checked += 1
    assert checked > 60


@quick
@given(clusterings(2), clusterings(2), st.sampled_from(list(METRICS.values())))
def test_scores_are_bounded_and_symmetric(truth, found, metric):
    score = metric(truth, found)
    assert all(0 <= value <= 1 + 1e-9 for value in astuple(score))
    assert score.precision == pytest.approx(metric(found, truth).recall)
    renamed = {item: {-cluster for cluster in clusters} for item, clusters in truth.items()}
    assert metric(truth, renamed).f == pytest.approx(1)


@quick
@given(clusterings(3), clusterings(3))
def test_b_cubed_follows_its_definition_pair_by_pair(truth, found):
    def pair(i, j):
        together = len(found[i] & found[j])
        return min(together, len(truth[i] & truth[j])) / together

    expected = mean(mean(pair(i, j) for j in found if found[i] & found[j]) for i in found)
    assert b_cubed(truth, found).precision == pytest.approx(expected)


@quick
@given(clusterings(1), clusterings(1))
def test_ceaf_finds_the_best_pairing(truth, found):
    best = max(
        sum(found[item] == {pairing[cluster]} for item, (cluster,) in truth.items())
        for pairing in permutations(range(4))
    )
    assert ceaf_m(truth, found).recall == pytest.approx(best / len(truth))
