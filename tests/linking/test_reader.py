"""What the reader makes of a text, and what becomes of related names. All texts are made up."""

import pytest

from xlink import Document

pytestmark = pytest.mark.usefixtures("spacy_model")


def linked(corpus, *texts):
    """Each listed entity's type and mentions."""
    corpus.add([Document(f"d{number}", text) for number, text in enumerate(texts)])
    corpus.link()
    entities = (corpus.show(entity.id) for entity in corpus.entities(limit=100).items)
    return sorted(
        (e.type, sorted(m.text for d in e.documents for m in d.mentions)) for e in entities
    )


@pytest.mark.parametrize(
    ("text", "person", "place"),
    [
        (
            "Gestern hat Oda Wrenlow in Lübeck die neue Fähre und den Hafen besichtigt.",
            "",
            "Lübeck",
        ),
        ("Hier, Oda Wrenlow a visité le nouveau port de Nantes avec les élus.", "", "Nantes"),
        (
            "Wczoraj Oda Wrenlow była w Gdańsku, ale nie było tam promu.",
            "",
            "Gdańsku",
        ),
        ("Вчера Ода Вренлова осмотрела новый порт в Мурманске.", "Ода Вренлова", "Мурманске"),
    ],
)
def test_one_reader_serves_many_languages(local, text, person, place):
    assert linked(local, text) == [("PERSON", [person or "Oda Wrenlow"]), ("PLACE", [place])]


def test_every_use_of_a_name_is_found_though_few_are_read(local):
    text = "".join(
        f"In week {n} Ostrel Tankers sold two ships to a firm in Limassol.\n\n" for n in range(90)
    )
    assert linked(local, text) == [("ORG", ["Ostrel Tankers"] * 90), ("PLACE", ["Limassol"] * 90)]


def test_odd_characters_and_endless_lines_do_no_harm(local):
    text = "Oda Wrenlow paid in May. \x00\u200b İß ﬁ " + "中文" * 900 + " Ⅷ…" * 400 + "x" * 3000
    assert ("PERSON", ["Oda Wrenlow"]) in linked(local, text)


def test_a_short_form_goes_to_what_it_was_defined_for(local):
    text = (
        'Ostrel Holdings Inc owns Ostrel Bank ("Ostrel"). Ostrel Holdings Inc said that Ostrel had '
        "lost money. Then Ostrel Holdings Inc was sold."
    )
    assert linked(local, text) == [
        ("ORG", ["Ostrel", "Ostrel", "Ostrel Bank"]),
        ("ORG", ["Ostrel Holdings Inc"] * 3),
    ]


def test_a_firm_that_is_named_after_a_town_is_no_town(local):
    text = 'It lent to Cedar Falls Mortgage Company ("Cedar Falls"). Losses at Cedar Falls grew.'
    assert [type for type, _ in linked(local, text)] == ["ORG"]


@pytest.mark.parametrize(
    "definition", ['the debt cover ratio ("DCR")', "the Debt Cover Ratio (DCR)", "DCRs"]
)
def test_jargon_is_no_name_but_can_be_found(local, definition):
    text = f"Oda Wrenlow watched {definition}. The DCR said little, and she told the DCR apart."
    assert linked(local, text) == [("PERSON", ["Oda Wrenlow"])]
    assert local.resolve("DCR").entities


@pytest.mark.parametrize("unit", ["Brindle Marine Ltd", "Brindle Marine Holdings Ltd"])
def test_a_parent_and_its_subsidiary_are_two_in_every_document(local, unit):
    found = linked(
        local,
        f"{unit} bought two ferries.",
        f"Brindle Marine Inc guaranteed the debts of {unit}, its subsidiary.",
        "Brindle Marine Corp bought two ferries.",
    )
    assert sorted(mentions for _, mentions in found) == sorted(
        [[unit, unit], ["Brindle Marine Corp", "Brindle Marine Inc"]]
    )


def test_a_parent_is_not_the_later_unit_whose_name_begins_with_its_own(local):
    text = (
        "Halden Mutual lent to farmers. In 2002, Halden Mutual set up a broker, Halden Mutual "
        "Securities Inc. Halden Mutual failed a year later."
    )
    assert linked(local, text) == [
        ("ORG", ["Halden Mutual"] * 3),
        ("ORG", ["Halden Mutual Securities Inc"]),
    ]


def test_a_committee_that_every_firm_has_is_not_listed_but_is_found(local):
    texts = (f"{firm} Inc said that its Audit Committee had met." for firm in ("Ostrel", "Halden"))
    assert linked(local, *texts) == [("ORG", ["Halden Inc"]), ("ORG", ["Ostrel Inc"])]
    assert local.resolve("Audit Committee").entities


def test_names_that_a_plain_sentence_has_once_are_listed(local):
    text = "Lotte Varnholt, a dentist in Leeds, works for Quillon Dynamics."
    assert linked(local, text) == [
        ("ORG", ["Quillon Dynamics"]),
        ("PERSON", ["Lotte Varnholt"]),
        ("PLACE", ["Leeds"]),
    ]


@pytest.mark.parametrize("dash", ["-", "–"])
def test_two_surnames_with_a_dash_are_no_third_person(local, dash):
    text = (
        f"Oda Wrenlow and Karl Brandvold wrote it. Wrenlow{dash}Brandvold says that banks must pay."
    )
    assert linked(local, text, f"Quarnby{dash}Tolvik says that banks must pay.") == [
        ("PERSON", ["Brandvold", "Karl Brandvold"]),
        ("PERSON", ["Oda Wrenlow", "Wrenlow"]),
    ]


def test_a_double_surname_is_one_persons(local):
    text = "Oda Wrenlow-Brandvold wrote it. Wrenlow-Brandvold says that banks must pay."
    assert linked(local, text, "Mrs Quarnby-Tolvik says that banks must pay.") == [
        ("PERSON", ["Oda Wrenlow-Brandvold", "Wrenlow-Brandvold"]),
        ("PERSON", ["Quarnby-Tolvik"]),
    ]


@pytest.mark.parametrize(
    ("texts", "groups"),
    [
        (["She flew to Kiev in May.", "He lives in Kyiv now."], [["Kiev", "Kyiv"]]),
        (["She flew to Niger in May.", "He lives in Nigeria now."], [["Niger"], ["Nigeria"]]),
        (
            ["She flew to London in May.", "Он уже давно живёт в Лондоне.", "Он уехал из Лондона."],
            [["London", "Лондона", "Лондоне"]],
        ),
    ],
)
def test_a_places_spellings_and_cases_meet(local, texts, groups):
    assert [mentions for _, mentions in linked(local, *texts)] == groups


@pytest.mark.parametrize("body", ["Senate", "Supreme Court"])
def test_a_generic_body_is_not_joined_across_countries(local, body):
    found = linked(
        local,
        f"Nigeria has a new budget, after the {body} approved it. Nigeria buys arms from China.",
        f"In Italy, the {body} has approved a new budget. Taxes in Italy will rise.",
    )
    assert found.count(("ORG", [body])) == 2
