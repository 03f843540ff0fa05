from statistics import mean

import pytest

from xlink.errors import InputError
from xlink.scoring import evaluate, plot_sweep, read_truth

TRUTH = {"a.txt": {"1"}, "é b.txt": {"1", "2"}}
CLEAN = "a.txt\t1\né b.txt\t1\né b.txt\t2\n"
SAVED = {
    "clean": CLEAN.encode(),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "unicode": CLEAN.encode("utf-16"),
    "commas": CLEAN.replace("\t", ", ").encode("utf-8-sig"),
    "semicolons": ("sep=;\n" + CLEAN.replace("\t", ";").replace("\n", ";\n;;\n")).encode(),
    "header": ("Who is who\n\nDocument\tPerson\n" + CLEAN).encode(),
    "comments": ("# made up\n" + CLEAN.replace("a.txt", '"a.txt"')).encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_truth_however_it_was_saved(tmp_path, way):
    (path := tmp_path / "truth.tsv").write_bytes(SAVED[way])
    assert read_truth(path) == TRUTH


@pytest.mark.parametrize(
    ("text", "message"),
    [("a\t1\nb\n", "line 2"), ("a\t1\n\nb\t1\t2\n", "line 3"), ("\n", "no documents")],
)
def test_bad_truth_is_refused_by_line(tmp_path, text, message):
    (path := tmp_path / "truth.tsv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_truth(path)


def test_truth_may_name_the_end_of_an_id_and_need_not_be_complete():
    truth = {"a": {"1"}, r"C:\work\docs\b": {"1"}}
    found = {"docs/a": {"x"}, "docs/b": {"x"}, "docs/ba": {"x"}}
    assert evaluate(truth, found).b_cubed.f == 1


def test_a_missing_document_is_an_entity_of_its_own():
    evaluation = evaluate({name: {"1"} for name in "abc"}, {"a": {"x"}})
    assert (evaluation.b_cubed.precision, evaluation.missing) == (1, 2)
    assert evaluation.b_cubed.recall == pytest.approx(1 / 3)


@pytest.mark.parametrize(("name", "message"), [("a", "whole id"), ("z", "none of the documents")])
def test_truth_that_does_not_fit_is_refused(name, message):
    with pytest.raises(InputError, match=message):
        evaluate({name: {"1"}}, {"one/a": {"x"}, "two/a": {"y"}})


def test_the_known_baselines_of_web_snippets(data):
    truths = [read_truth(path) for path in data.glob("web-snippets/*/truth.tsv")]
    together = mean(evaluate(t, {name: {"all"} for name in t}).b_cubed.f for t in truths)
    apart = mean(evaluate(t, {}).b_cubed.f for t in truths)
    assert (together, apart) == pytest.approx((0.375, 0.467), abs=0.001)


def test_a_sweep_is_drawn(tmp_path):
    rows = {0.1: evaluate(TRUTH, TRUTH), 0.5: evaluate(TRUTH, {})}
    plot_sweep(rows, tmp_path / "sweep.svg")
    assert "B-cubed" in (tmp_path / "sweep.svg").read_text()
    with pytest.raises(InputError, match="png"):
        plot_sweep(rows, tmp_path / "sweep.txt")
