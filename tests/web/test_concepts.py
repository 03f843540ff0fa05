"""Teaching a concept, through the API and on the page."""

import pytest
from playwright.sync_api import expect

from xlink import Document

# Made up.
FIRMS = ["Halden", "Corvane", "Pellham", "Brixley", "Tornow", "Ashgrove"]
STORIES = [
    *(f"Shares of {firm} Inc rose on Monday. Investors sold {firm} Inc later." for firm in FIRMS),
    "🎻 Shares of Quillon rose on Monday, and the weather in Lisbon was fine.",
    "The mayor of Lisbon opened a bridge.",
]


@pytest.fixture
def teach(spacy_model):
    def teach(corpus):
        corpus.add(Document(f"story{n}", text) for n, text in enumerate(STORIES))
        return corpus.spot("company", ["* Inc"])

    return teach


def test_a_rejected_phrase_is_gone_after_relearning(corpus, teach, api_of):
    teach(corpus)
    api = api_of(corpus)

    def accepted():
        page = api.get("/concepts/company/phrases?query=hald").json()
        return [phrase["text"] for phrase in page["items"]]

    (concept,) = api.get("/concepts").json()
    assert (concept["seeds"], accepted()) == (["* Inc"], ["Halden Inc"])
    assert api.post("/concepts/company/why", json={"phrase": "Halden Inc"}).json()["reason"]
    answer = {"phrase": "Halden Inc", "accept": False}
    assert api.post("/concepts/company/answer", json=answer).json()["pending_answers"] == 1
    assert api.post("/concepts/company/relearn", json={}).json()["pending_answers"] == 0
    assert accepted() == []
    assert api.get("/concepts/lost").status_code == 404


def test_the_page_shows_a_concept_and_takes_answers(empty, teach, page):
    concept = teach(empty)
    page.goto("/#/concepts")
    page.get_by_role("link", name="company").click()
    expect(page.locator("h1")).to_have_text("company")
    expect(page.locator(".curve circle")).to_have_count(len(concept.cycles))
    page.get_by_role("link", name="Accepted").click()
    page.get_by_label("Filter the phrases").fill("hald")
    expect(page.locator(".phrases mark")).to_have_text(["Halden Inc"])
    page.get_by_role("button", name="Reject Halden Inc").click()
    expect(page.get_by_text("1 answer not yet learned from")).to_be_visible()
    page.get_by_role("button", name="Learn again").click()
    expect(page.get_by_text("No phrases match")).to_be_visible()
    page.get_by_role("link", name="Seeds and answers").click()
    page.get_by_role("button", name="Take back").click()
    expect(page.get_by_text("Took back")).to_be_visible()
    assert empty.concept("company").answers == ()
