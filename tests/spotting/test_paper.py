"""The published method's parts, against values worked out by hand."""

import math
from functools import reduce

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from xlink.spotting.candidates import Candidates
from xlink.spotting.evidence import Evidence
from xlink.spotting.paper import combine, evidence_sets, significance
from xlink.spotting.text import Analysed, Text
from xlink.spotting.words import encode_tagged


def items(sentences, first, end):
    text = Text([Analysed("story", encode_tagged(sentences, [(0, sentences, "NN")]))])
    candidates = Candidates(text, np.array([first + 1]), np.array([end + 1]))
    return sorted(Evidence(evidence_sets(candidates), 1).names())


def test_the_papers_example_has_its_eighteen_items():
    assert items("the boys kicked the door with rage again", 3, 5) == sorted(
        [
            *("boys (before)", "kicked (before)", "the (in the phrase)", "door (in the phrase)"),
            *("with (after)", "rage (after)"),
            *("boys kicked (before)", "the door (in the phrase)", "with rage (after)"),
            *("boys (before, 2)", "kicked (before, 1)", "the (in the phrase, 2)"),
            *("door (in the phrase, 1)", "with (after, 1)", "rage (after, 2)"),
            *("boys kicked (before, 1)", "the door (in the phrase, 1)", "with rage (after, 1)"),
        ]
    )


def test_evidence_stays_within_the_sentence():
    assert items("night fell . rain came . dawn broke", 3, 4) == [
        *("came (after)", "came (after, 1)", "rain (in the phrase)", "rain (in the phrase, 1)")
    ]


@pytest.mark.parametrize(
    ("formula", "in_a", "in_r", "expected"),
    [
        ("literal", 9, 1, 0.8),
        ("literal", 0, 7, -1),
        ("literal", 3, 0, 0),  # too rare
        ("literal", 11, 9, 0),  # too near to neutral
        ("scaled", 10, 10, 9 / 11),
        ("scaled", 1, 10, 0),
        ("log", 9, 1, math.tanh(math.log(9.1 / 1.1) / 2)),
        ("log", 1, 9, -math.tanh(math.log(9.1 / 1.1) / 2)),
    ],
)
def test_weights(formula, in_a, in_r, expected):
    (weight,) = significance(np.array([in_a]), np.array([in_r]), 100, 1000, formula)
    assert weight == pytest.approx(expected)


def combined(weights, combiner):
    row = csr_array(np.ones((1, len(weights)), dtype=np.int8))
    return combine(row, np.array(weights, dtype=float), combiner)[0]


@pytest.mark.parametrize(
    ("weights", "summed", "strongest"),
    [([0.5, 0.6], 0.8, 0.6), ([-0.5, -0.6], -0.8, -0.6), ([0.5, -0.7], -0.2, -0.7), ([], 0, 0)],
)
def test_combiners(weights, summed, strongest):
    assert combined(weights, "sum") == pytest.approx(summed)
    assert combined(weights, "strongest") == pytest.approx(strongest)


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.floats(-1, 1), max_size=8))
def test_the_sum_is_the_papers_formula_folded_over_each_sign(weights):
    def pair(x, y):
        return x + y - x * y if min(x, y) > 0 else x + y + x * y if max(x, y) < 0 else x + y

    sides = (reduce(pair, [w for w in weights if w * sign > 0], 0) for sign in (1, -1))
    assert combined(weights, "sum") == pytest.approx(pair(*sides), abs=1e-6)
