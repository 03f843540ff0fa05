import json
import subprocess
import sys

import pytest

from tests.support.stories import SMITH_GROUPS, SMITHS, write

NAME = "John Smith"


@pytest.fixture
def xlink(run, tmp_path):
    run("index", write(tmp_path / "stories.jsonl", SMITHS))
    return run


def test_resolve_indexes_first_and_prints_each_person(run, tmp_path):
    result = run("resolve", NAME, "--in", write(tmp_path / "stories.jsonl", SMITHS))
    assert result.stdout.startswith("John Smith: 3 entities in 9 documents")
    assert result.stdout.index("Bank chairman") < result.stdout.index("Rovers goalkeeper")


def test_the_json_has_the_promised_shape(xlink):
    answer = json.loads(xlink("resolve", NAME, "--json").stdout)
    assert answer["name"] == NAME
    assert [{d["id"] for d in e["documents"]} for e in answer["entities"]] == SMITH_GROUPS
    document = answer["entities"][0]["documents"][0]
    assert document["summary"] == SMITHS["banker1"]
    assert document["mentions"][0].items() >= {"start": 26, "end": 36, "text": NAME}.items()


def test_exit_codes(xlink):
    absent = xlink("resolve", "Nobody Here", "--json")
    assert (absent.exit_code, json.loads(absent.stdout)["entities"]) == (0, [])
    assert xlink("resolve", NAME, "--threshold", "7").exit_code == 2
    assert xlink("resolve", NAME, "--method", "best").exit_code == 2
    unknown = xlink("show", "e000")
    assert (unknown.exit_code, unknown.stdout) == (1, "")
    assert "xlink entities" in unknown.stderr


def test_a_review_from_the_command_line(xlink):
    assert "orchid" in xlink("explain", NAME, "botanist1", "botanist2").stdout
    assert xlink("different", NAME, "botanist1", "botanist2").stdout.startswith("Judgement 1")
    assert "your judgement 1" in xlink("explain", NAME, "botanist1", "botanist2").stdout
    refused = xlink("same", NAME, "botanist1", "botanist2")
    assert refused.exit_code == 1
    assert "xlink undo 1" in refused.stderr
    assert xlink("undo").stdout.startswith("Undid judgement 1")
    assert "(undone)" in xlink("judgements").stdout


def test_link_entities_and_show(xlink, spacy_model):
    assert "in 9 documents" in xlink("link").stdout
    banker = json.loads(xlink("entities", "smith", "--json").stdout)["entities"][0]
    shown = xlink("show", banker["id"]).stdout
    assert "- banker4" in shown
    assert "Harbourline Bank" in shown.partition("Occurs with")[2]
    assert json.loads(xlink("status", "--json").stdout)["unlinked_documents"] == 0


def test_eval_sweeps_and_plots(xlink, tmp_path):
    truth = tmp_path / "truth.tsv"
    truth.write_text("".join(f"{key}\t{key[:-1]}\n" for key in SMITHS))
    assert json.loads(xlink("eval", NAME, "--truth", truth, "--json").stdout)["b_cubed"]["f"] == 1
    plot = tmp_path / "sweep.png"
    swept = xlink("eval", NAME, "--truth", truth, "--method", "paper", "--sweep", "--plot", plot)
    assert "The best B-cubed (B3) F is 1.000" in swept.stdout
    assert plot.read_bytes().startswith(b"\x89PNG")


def test_a_documents_text_cannot_drive_the_terminal(run, tmp_path):
    texts = {"a\x1b[2J": "John Smith, a [bold]baker\x1b]0;owned\x07, left."}
    shown = run("resolve", NAME, "--in", write(tmp_path / "a.jsonl", texts)).stdout
    assert "\x1b" not in shown
    assert "[bold]baker" in shown


def test_text_cannot_steer_the_terminal(run, tmp_path):
    text = "Oda Wrenlow \x1b[2Jpaid \u202eecirp eht\u2066 in full\x9b."
    run("index", write(tmp_path / "a.jsonl", {"a\u202e": text}))
    (entity,) = json.loads(run("resolve", "Oda Wrenlow", "--json").stdout)["entities"]
    for command in ("resolve", "Oda Wrenlow"), ("show", entity["id"]):
        shown = run(*command).output
        assert "paid" in shown and not set(shown) & set("\x1b\x9b\u202e\u2066")


def test_the_library_prints_nothing(tmp_path):
    program = "import sys, xlink; xlink.Corpus(sys.argv[1]).export('mentions', sys.argv[2])"
    command = [sys.executable, "-c", program, tmp_path / "store", tmp_path / "out.jsonl"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
