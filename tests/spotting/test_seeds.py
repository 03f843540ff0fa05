"""Seeds as people type them, and the candidates that they pick."""

import pytest

from xlink.errors import InputError

# Made up.
STORY = (
    "On Monday Halden Motors Inc. sold the Corvane sedan to the Bank of Tarnside. "
    "Mr. Okafor, chairman of the Pellham Trust, met Société Brixley in Lisbon."
)


@pytest.mark.parametrize(
    ("seeds", "expected"),
    [
        (["Lisbon"], ["Lisbon"]),
        (["* Inc"], ["Halden Motors Inc."]),
        (["* Inc."], ["Halden Motors Inc."]),
        (["  *   INC  # firms"], ["Halden Motors Inc."]),
        (["Bank of *"], ["Bank of Tarnside"]),
        (["chairman of [*]"], ["Pellham Trust"]),
        (["[*] sedan"], ["Corvane"]),
        (["Mr [*]"], ["Okafor"]),
        (["Socie\u0301te\u0301 Brixley"], ["Société Brixley"]),
        (["* Inc", "* Trust", "!Pellham Trust"], ["Halden Motors Inc."]),
        (["* Inc", "chairman of [*]", "! * Trust"], ["Halden Motors Inc."]),
    ],
)
def test_each_form_picks_its_phrase(spotted, seeds, expected):
    assert spotted(seeds, STORY) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_seed_file_may_be_saved_any_way(spotted, tmp_path, encoding, ending):
    path = tmp_path / "seeds.txt"
    path.write_bytes(ending.join(["Société Brixley", "", "# firms", "* Inc\t"]).encode(encoding))
    assert spotted(path, STORY) == ["Halden Motors Inc.", "Société Brixley"]


@pytest.mark.parametrize("line", ["*", "!", "* of *", "Bank*", "of [*", "[ ] sedan", "!!Acme"])
def test_a_malformed_seed_is_named_by_its_line(run, tmp_path, line):
    (path := tmp_path / "seeds.txt").write_text(f"# firms\n\n* Inc\n{line}\n")
    result = run("spot", "firm", "--seeds", path)
    assert result.exit_code == 1
    assert f"line 4: `{line}`" in " ".join(result.stderr.split())


def test_a_seed_that_matches_nothing_is_reported(harbour, run):
    result = run("spot", "firm", "--seed", "* Inc", "--seed", "* GmbH", "--seed", "!Atlantis")
    assert result.exit_code == 0
    assert "`* GmbH` matches nothing" in result.stderr and "* Inc" not in result.stderr
    assert set(harbour.concept("firm").unmatched_seeds) == {"* GmbH", "!Atlantis"}


def test_seeds_need_an_example(harbour):
    with pytest.raises(InputError, match="no example"):
        harbour.spot("firm", ["!Lisbon"])


def test_and_joins_one_name_and_parts_two(spotted):
    stories = [
        "Shares of Procter and Gamble rose, and Ford and Chrysler fell.",
        "Shares of Procter and Gamble fell. Shares of Ford rose. Shares of Chrysler rose too.",
        "Shares of Ford and Chrysler were sold by Procter and Gamble Co.",
        "A strike hit Ford in May and spread to Chrysler in June.",
    ]
    found = spotted(["shares of [*]", "* Co"], *stories)
    assert set(found) == {"Procter and Gamble", "Procter and Gamble Co.", "Ford", "Chrysler"}


@pytest.mark.parametrize("method", ["auto", "paper"])
def test_a_phrase_has_one_sense_in_a_document(spotted, method):
    stories = ["The chairman of Jordan resigned. Nobody blames Jordan.", "It rained in Jordan."]
    assert spotted(["chairman of [*]"], *stories, method=method) == ["Jordan", "Jordan"]
