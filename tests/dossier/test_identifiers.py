"""Identifiers. The names are made up, and the numbers are examples from their standards."""

import io
import json

import pytest

from xlink import Corpus, Document
from xlink.annotating.identifiers.amounts import amounts
from xlink.annotating.identifiers.finding import identifiers

IBAN, PHONE = "DE89370400440532013000", "+442079460123"


@pytest.mark.parametrize(
    "text, values",
    [
        ("to DE89 3704 0044 0532 0130 00 BY FRIDAY, or de89370400440532013000", [IBAN] * 2),
        ("DE89 3704 0044 0532 0130 01 has a wrong digit", []),
        ("+44 (0)20 7946 0123 2019, 0044 20 7946 0123, Tel. 020 7946 0123", [PHONE] * 3),
        ("(202) 555-0143 or 202.555.0143", ["+12025550143"] * 2),
        ("on 2019-03-04 it sold 020 7946 0123 tonnes, up +1.5 2.5 3.5", []),
        (
            "VAT DE 136695976, ИНН 7707083893, company no. 01234567",
            ["DE136695976", "7707083893", "01234567"],
        ),
        ("ИНН 7707083894 has a wrong digit", []),
        (
            "Ann.Berg@Example.org, https://www.example.co.uk/a.",
            ["ann.berg@example.org", "example.co.uk"],
        ),
        ("readme.md, setup.py and example.com", ["example.com"]),
    ],
)
def test_what_is_an_identifier(text, values):
    assert [found.value for found in identifiers(text)] == values


def test_sums_of_money():
    found = amounts("In 2019 it paid $1.5 million, EUR 1.250,50 and 40 000 euros for 3 ships.")
    assert [(sum.value, sum.currency) for sum in found] == [
        (1.5e6, "$"),
        (1250.5, "EUR"),
        (4e4, "EUR"),
    ]
    found = amounts("$3-4 million, 3 to 4 million euros, $1.250 billion, less than $2 trillion")
    assert [(sum.value, sum.text) for sum in found] == [
        (1.25e9, "$1.250 billion"),
        (2e12, "less than $2 trillion"),
    ]


@pytest.mark.parametrize(
    "text, is_hers",
    [
        ("Orla Venmark can be reached on {}.", True),
        ("Orla Venmark (fax +44 20 7946 0999, mobile {}) agreed.", True),
        ("Orla Venmark asked us to ring her private number {}.", True),
        ("Orla Venmark asked a colleague for her number, {}.", False),
        ("Ring Orla Venmark's office, or Ivo Brandal on {}.", False),
        ("Orla Venmark rang {} twice.", False),
        ("Orla Venmark's lawyer is on {}.", False),
        ("The lawyer of Orla Venmark is on {}.", False),
        ("A man who was seen with Orla Venmark can be reached on {}.", False),
        ("For complaints about Orla Venmark, phone {}.", False),
        ("Did Orla Venmark call {}?", False),
        ("The number of Orla Venmark is {}.", True),
        ("Speak to Orla Venmark on {}.", True),
        ("We met Orla Venmark. Call {} for tickets.", False),
        ("+44 20 7946 0999 Orla Venmark\n{} Ivo Brandal", False),
    ],
)
def test_a_number_is_hers_only_if_the_text_gives_it_to_her(tmp_path, text, is_hers):
    with Corpus(tmp_path, embedding="none") as corpus:
        corpus.add([Document("a", text.format("+44 20 7946 0123"))])
        (orla,) = corpus.resolve("Orla Venmark").entities
        corpus.export("identifiers", file := io.StringIO())
    rows = [json.loads(line) for line in file.getvalue().splitlines()]
    assert [row["entity"] for row in rows if row["value"] == PHONE] == [
        orla.id if is_hers else None
    ]


def test_a_site_that_shows_a_firm_is_not_the_firms(tmp_path):
    text = "Follow Tarn Freight Ltd on example.com. Tarn Freight Ltd (https://example.org) is new."
    with Corpus(tmp_path, embedding="none") as corpus:
        corpus.add([Document("a", text)])
        (tarn,) = corpus.resolve("Tarn Freight Ltd").entities
        assert [held.value for held in corpus.dossier(tarn.id).identifiers] == ["example.org"]


def test_a_path_goes_through_a_shared_account_until_that_is_struck_out(corpus):
    corpus = corpus.using(embedding="none")
    firms = "Tarn Freight Ltd", "Osk Holdings Ltd", "Velde Timber Ltd"
    texts = [
        f"{firms[0]} wants the money in its account DE89 3704 0044 0532 0130 00.",
        f"The account of {firms[1]} is {IBAN}.",
        f"{firms[2]} paid the fee into account {IBAN}.",
    ]
    corpus.add(Document(f"d{number}", text) for number, text in enumerate(texts))
    tarn, osk, velde = (corpus.resolve(name).entities[0].id for name in firms)
    (held,) = corpus.dossier(tarn).identifiers
    assert (held.value, [other.id for other in held.others]) == (IBAN, [osk])
    ((step,),) = (route.steps for route in corpus.path(tarn, osk))
    assert (step.kind, [quote.text for quote in step.quotes]) == ("shares", texts[:2])
    assert corpus.path(tarn, velde) == []
    corpus.strike(osk, IBAN)
    assert (corpus.dossier(osk).identifiers, corpus.path(tarn, osk)) == ((), [])
    corpus.undo()
    assert corpus.path(tarn, osk)


def test_a_list_is_screened_by_its_identifiers_too(tmp_path):
    (listed := tmp_path / "list.csv").write_text(
        "id,name,type,description,IBAN,Tax number\n"
        f"1,Kestrel Trading,company,,{IBAN},\n"
        "2,Osk Holdings Ltd,company,,,7707083893\n"
        "3,Ivo Brandal,person,Phone +44 20 7946 0123; source https://example.org,,\n"
        "4,Velde Timber,company,,,1234567\n"
    )
    texts = [
        "Pay Tarn Freight at DE89 3704 0044 0532 0130 00.",
        "Osk Holdings Ltd (7707083893) sold 1234567 tonnes. See https://example.org.",
    ]
    with Corpus(tmp_path / "store", embedding="none") as corpus:
        corpus.add(Document(f"d{number}", text) for number, text in enumerate(texts))
        matches = corpus.match(listed)
        assert corpus.decide(listed, "1", "cleared").decision == "cleared"
    assert [(match.verdict, match.identifiers) for match in matches] == [
        ("unsure", (IBAN,)),
        ("match", ("7707083893",)),
        ("none", ()),
        ("none", ()),
    ]
    assert matches[0].quote.text == texts[0]


def test_a_number_joins_two_bearers_until_it_shows_itself_a_switchboard(tmp_path, spacy_model):
    texts = {
        "a": "The florist delivers on Fridays. Ring John Smith on +44 20 7946 0123.",
        "b": "John Smith (tel. 020 7946 0123) coaches the junior rowers.",
        "c": "Tickets are sold by Mary Jones, phone +44 (0)2079460123.",
    }
    with Corpus(tmp_path, embedding="none") as corpus:
        for keys, sizes in ("ab", [2]), ("c", [1, 1]):
            corpus.add(Document(key, texts[key]) for key in keys)
            corpus.link(quick=True)
            assert [smith.document_count for smith in corpus.entities("John Smith").items] == sizes


def test_striking_out_a_number_parts_the_bearers_that_it_joined(corpus):
    corpus = corpus.using(embedding="none")
    florist = "The florist delivers on Fridays. Ring John Smith on +44 20 7946 0123."
    coach = "John Smith (tel. +44 20 7946 0123) coaches the junior rowers."
    corpus.add([Document("a", florist), Document("b", coach)])
    (smith,) = corpus.resolve("John Smith").entities
    (held,) = corpus.dossier(smith.id).identifiers
    corpus.strike(smith.id, held.value)
    parted = corpus.resolve("John Smith").entities
    assert [corpus.dossier(one.id).identifiers for one in parted] == [(), ()]
    corpus.undo()
    assert [one.id for one in corpus.resolve("John Smith").entities] == [smith.id]


def test_a_payment_keeps_the_sum_that_was_paid(tmp_path, spacy_model):
    texts = [
        "Tarn Freight Ltd paid EUR 40,000 to Orla Venmark.",
        "Tarn Freight Ltd, which earned $8 million last year, paid Orla Venmark.",
    ]
    with Corpus(tmp_path, embedding="none") as corpus:
        corpus.add(Document(f"d{number}", text) for number, text in enumerate(texts))
        tarn, _ = (corpus.resolve(n).entities[0].id for n in ("Tarn Freight Ltd", "Orla Venmark"))
        (paid,) = corpus.ties(tarn, kind="paid")
    assert [(amount.value, amount.currency) for amount in paid.amounts] == [(40_000, "EUR")]
