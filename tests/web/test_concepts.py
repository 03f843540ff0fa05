"""Teaching a concept, through the API and on the page."""

import pytest
from playwright.sync_api import expect

from tests.support.page import follow, press
from xlink import Document, Effect, NotFoundError
from xlink.spotting import bootstrap

# Made up.
FIRMS = ["Halden", "Corvane", "Pellham", "Brixley", "Tornow", "Ashgrove"]
STORIES = [
    *(f"Shares of {firm} Inc rose on Monday. Investors sold {firm} Inc later." for firm in FIRMS),
    "🎻 Shares of Quillon rose on Monday, and the weather in Lisbon was fine.",
    "The mayor of Lisbon opened a bridge.",
]
CLUES = {
    "[* inc]": "ends in “inc”",
    "NAME of [*]": "comes after a name + “of”",
    "[*] ¶ NUMBER": "comes before a sentence’s edge + a number",
    "said (after, 2)": "has “said” 2 words after it",
}
PLAINLY = """async (texts) => texts.map((await import("./parts/clues.js")).plainly)"""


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
    assert corpus.relearn("company").pending_answers == 0
    assert accepted() == []
    assert api.get("/concepts/lost").status_code == 404


def test_the_effects_are_told_before_linking_has_them(empty, spacy_model):
    empty.add(Document(f"story{n}", text) for n, text in enumerate(STORIES))
    empty.link()
    before = empty.entities()
    (halden,) = empty.entities("halden").items
    empty.spot("company", ["* Inc"])
    assert Effect("Halden Inc", 2, halden.id, halden.label, "ORG") in empty.effects("company")
    assert empty.entities() == before
    empty.link()
    assert (empty.show(halden.id).type, empty.effects("company")) == ("COMPANY", [])
    assert empty.status().unapplied_concepts == ()
    empty.answer("company", "Halden Inc", False)
    empty.relearn("company")
    (lost,) = empty.effects("company")
    assert (lost.entity, lost.mentions, lost.leaves) == (halden.id, 2, True)
    assert empty.status().unapplied_concepts == ("company",)
    empty.link()
    assert (empty.show(halden.id).type, empty.status().unapplied_concepts) == ("ORG", ())


def test_a_concept_that_is_deleted_while_it_learns_stays_deleted(corpus, teach, monkeypatch):
    teach(corpus)
    learn = bootstrap.learn
    monkeypatch.setattr(
        bootstrap, "learn", lambda *given: corpus.forget_concept("company") or learn(*given)
    )
    with pytest.raises(NotFoundError, match="deleted while"):
        corpus.relearn("company")
    assert corpus.concepts() == []


def test_a_concept_is_made_checked_applied_and_deleted_on_the_page(empty, spacy_model, page):
    empty.add(Document(f"story{n}", text) for n, text in enumerate(STORIES))
    page.goto("./#/concepts")
    press(page, "New concept")
    page.get_by_label("What kind").fill("Company")
    page.get_by_label("Examples").fill("* Inc")
    press(page, "Learn")
    expect(page.locator("h1")).to_have_text("company")
    for row in page.locator(".phrases > li").all():
        row.get_by_role("button", name="Accept").click()
    expect(page.locator(".estimate")).to_contain_text("100% of its mentions are right")
    follow(page, "How it learned")
    expect(page.locator(".curve circle")).to_have_count(len(empty.concept("company").cycles))
    assert page.evaluate(PLAINLY, list(CLUES)) == list(CLUES.values())
    press(page, "Find every name")
    expect(page.locator("dialog")).to_contain_text("will get the type “company”")
    expect(page.locator("dialog .notice")).to_have_text([*empty.concept("company").warnings])
    assert not empty.entities().total
    follow(page, "See what would change")
    expect(page.locator("tbody")).to_contain_text("Halden Inc")
    press(page, "Apply to the entities")
    page.locator(".heading").get_by_role("link", name="entities").click()
    expect(page.locator("tbody")).to_contain_text("Halden Inc")
    empty.answer("company", "Halden Inc", False)
    page.go_back()
    page.reload()
    expect(page.locator("#behind")).to_contain_text("behind the changes to “company”")
    expect(page.locator("tbody")).to_contain_text("no longer “company”: Halden Inc")
    press(page, "Delete")
    page.locator("dialog").get_by_role("button", name="Delete").click()
    expect(page.locator("#toast")).to_contain_text("Deleted")
    expect(page.locator("#toast")).to_contain_text("in all")
    assert (empty.concepts(), empty.entities(type="company").total) == ([], 0)


def test_a_loose_concept_is_not_applied_unseen_along_with_another(empty, teach, page, monkeypatch):
    monkeypatch.setattr("xlink.spotting.bootstrap.cautions", lambda *_: ["It has grown far."])
    teach(empty)
    empty.spot("town", ["Lisbon"], cycles=0)
    page.goto("./#/concept?name=town&tab=effect")
    press(page, "Apply to the entities")
    expect(page.locator("dialog")).to_contain_text("will get the type “company”")
    expect(page.locator("dialog")).not_to_contain_text("town")
    expect(page.locator("dialog .notice")).to_have_text("It has grown far.")
    assert not empty.entities().total
    follow(page, "See what would change")
    press(page, "Reject Halden Inc")
    expect(page.locator("tbody")).not_to_contain_text("Halden Inc")
    press(page, "Undo")
    expect(page.locator("tbody")).to_contain_text("Halden Inc")
    assert empty.concept("company").answers == ()


def test_answers_land_where_they_are_aimed(empty, teach, page):
    def expect_answers(toast, *answers):
        expect(page.locator("#toast")).to_contain_text(toast)
        assert empty.concept("company").answers == answers

    teach(empty)
    page.goto("./#/concept?name=company&tab=accepted&query=inc")
    halden = page.locator(".phrases > li", has_text="Halden Inc")
    halden.get_by_role("button", name="Accept").dblclick()
    expect_answers("Accepted", "Halden Inc")
    press(page, "Reject Halden Inc")
    halden.get_by_text("Why?").click()
    expect(halden).to_contain_text("You rejected it")
    expect(page.get_by_text("1 answer not yet learned from")).to_be_visible()
    press(page, "Undo")
    expect_answers("Took back", "Halden Inc")
    halden.get_by_text("In its sentences").click()
    expect(halden.get_by_role("link")).to_have_text(["story0", "story0"])
    with empty._project.store.lock():  # so that the learning cannot end
        press(page, "Learn again")
        expect(page.locator("#jobs")).to_contain_text("Learning")
        press(page, "Reject Tornow Inc")
        press(page, "Reject Pellham Inc")
    expect(page.locator("#outdated")).to_contain_text("out of date")
    follow(page, "Seeds and answers")
    expect(page.get_by_role("button", name="Take back")).to_have_count(3)
    page.get_by_label("Examples").fill("* Inc\nQuillon")
    press(page, "Save and learn again")
    expect(page.locator(".pending")).to_be_empty()
    follow(page, "Accepted")
    press(page, "Add a missed phrase")
    page.keyboard.type("Lisbon\n")
    expect(page.locator(".phrases h3", has_text="Lisbon")).to_be_visible()
    assert empty.concept("company").seeds == ("* Inc", "Quillon")
    assert "Tornow Inc" not in [phrase.text for phrase in empty.phrases("company").items]
