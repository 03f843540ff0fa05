"""The operators of `search`, alike on both stores. The sentences are made up."""

import csv
import random

import pytest

from xlink import Corpus, Document, InputError

TEXTS = {
    "a": "The ferry sank off Varde.\n\nA trawler reached the wreck and the crew.",
    "b": "The trawler Solvang sank in the harbour.",
    "c": "Marit Solvangh bought the ferry in 2019 and sold it in 2020 for scrap.",
    "d": "Pay into GB82 WEST 1234 5698 7654 32, or ring +44 (0)20 7946 0958.",
    "e": "IBAN gb82west12345698765432. Telephone 02079460958.",
    "f": "Invoice 1020794609581 is open. Ring 713-853-1234. DE136695976, example.org.",
}
FOUND = {
    "ferry OR trawler": "abc",
    "ferry | trawler": "abc",
    "ferry or trawler": "",
    "sank -ferry": "b",
    "sank NOT ferry": "b",
    "sank AND NOT (ferry | harbour)": "",
    "-sank -ring": "ce",
    "harbour | wreck + ferry": "a",
    "harbour | (wreck + ferry)": "ab",
    "harb* | scr*": "bc",
    "solvang~1": "bc",
    "sovlang~1": "b",
    "solvnagh~": "bc",
    '"trawler sank"~1': "b",
    '"sank trawler"~1': "",
    '"sank trawler"~3': "ab",
    "2019 2020": "c",
    "GB82WEST12345698765432": "de",
    "GB82 WEST 1234 5698 7654 32": "de",
    '"gb82 west 1234 5698 7654 32" -pay': "e",
    "+442079460958": "de",
    "020 7946 0958": "de",
    "(713) 853 1234": "f",
    "+1 713 853 1234 invoice": "f",
    "GB82WEST12345698765433": "",
    "GB 82 WEST 1234 5698 7654 32": "de",
    "GB82-WEST-1234-5698-7654-32": "de",
    "DE 136 695 976": "f",
    "136695976": "f",
    "https://www.example.org/": "f",
}


def add(corpus):
    corpus.add(Document(key, text) for key, text in TEXTS.items())


def documents(corpus, query):
    hits = corpus.search(query)
    found = "".join(sorted({passage.document for passage in hits.items}))
    assert hits.documents == len(found), query
    return found


def test_each_operator_finds_its_documents(corpus):
    add(corpus)
    assert {query: documents(corpus, query) for query in FOUND} == FOUND
    assert corpus.search("ferry | trawler", source="a").total == 2
    (hit,) = corpus.search("+442079460958 pay").items
    assert [hit.text[a:b] for a, b in hit.highlights] == ["Pay", "44 (0)20 7946 0958"]


def test_no_query_is_an_error(corpus):
    add(corpus)
    pieces = [*"()|+-\"~* \\\0'", "OR", "NOT", "~9", "ferry", "北", "7" * 30, "\ud800", "+44 20"]
    chance = random.Random(0)
    queries = ["".join(chance.choices(pieces, k=chance.randint(1, 12))) for _ in range(150)]
    numbers = " | ".join(f"020 7946 {1000 + n}" for n in range(60))
    for query in [*queries, "(" * 5000 + "ferry", "a~ " * 3000, numbers, "x" * 40_000 + "~2"]:
        assert set(documents(corpus, query)) <= TEXTS.keys()
    assert documents(corpus, '((ferry | ) "sank') == "a"


def test_a_file_of_queries_gives_a_row_for_each_hit_and_each_miss(run, tmp_path):
    with Corpus(tmp_path / "store") as corpus:
        add(corpus)
        (queries := tmp_path / "queries.txt").write_bytes(
            "# mine\r\nsank -ferry\r\n\r\n=Müller\r\nferry\r\n".encode("utf-16")
        )
        with pytest.raises(InputError, match="one on each line"):
            corpus.search_each(["", "# only this"])
    result = run("search", "--queries", queries, "--output", tmp_path / "hits.csv")
    assert ["ferry", "2", "2"] in [line.split()[:3] for line in result.stdout.splitlines()]
    with (tmp_path / "hits.csv").open(encoding="utf-8-sig") as file:
        rows = sorted(
            (row["query"], row["documents"], row["document"]) for row in csv.DictReader(file)
        )
    assert rows == [
        ("'=Müller", "0", ""),
        ("ferry", "2", "a"),
        ("ferry", "2", "c"),
        ("sank -ferry", "1", "b"),
    ]
    assert "1 passage in 1 document" in run("search", "sank", "-ferry").stdout
    assert run("search", "sank", "--jsno").exit_code == 2
    assert "Cannot read" in run("search", "--queries", tmp_path / "none.txt").stderr
