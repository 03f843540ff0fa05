"""Repairs down to one mention or claim on the page, and old tabs. All text is made up."""

import pytest
from playwright.sync_api import expect

from tests.support.page import follow, press
from xlink import Document

FINED = "Varnholt, a director of Quillon Dynamics, was fined in March 2019."
TOLD = "Edda Skarn has brought up\nLotte Varnholt"
STORY = (
    "🎻 Edda Skarn, the treasurer, opened the pier.\n\n"
    f"Lotte Varnholt, a dentist, stayed away. {FINED} She paid at once.\n\n"
    f"The ferry was late, and they were cold. {TOLD} since the winter when the old pier fell."
)
SELECT = """(body, [first, last]) => {
    const names = [...body.querySelectorAll("[data-at]")];
    const at = (start) => names.find((name) => name.dataset.at == start);
    getSelection().setBaseAndExtent(at(first), 0, at(last), 1);
}"""


@pytest.fixture
def sisters(empty):
    empty.add([Document("pier", STORY)])
    names = {"Edda Skarn": "PERSON", "Lotte Varnholt": "PERSON", "Quillon Dynamics": "ORG"}
    return [empty.resolve(name, type=type).entities[0].id for name, type in names.items()][:2]


def at(page, words):
    return page.locator(f'.text [data-at="{STORY.index(words)}"]')


def saved(page, words):
    expect(page.locator("#toast")).to_contain_text(words)


def owners(corpus, words):
    start = STORY.index(words)
    return [
        entity.id
        for entity in corpus.entities_in("pier")
        for own in entity.documents
        if start in [m.start for m in own.mentions] + [a for a, _ in own.references]
    ]


def test_mentions_and_pronouns_are_ticked_and_given_away(empty, sisters, page):
    edda, lotte = sisters
    assert [owners(empty, words) for words in (FINED, "they")] == [[lotte], []]
    page.goto("./#/read?id=pier")
    at(page, FINED).click()
    expect(page.locator(".ticks")).to_contain_text("Lotte Varnholt")
    at(page, "they").click()
    press(page, "Give to…")
    page.locator(f"input[value={edda}]").check()
    press(page, "Give")
    saved(page, "are Edda Skarn")
    assert [owners(empty, words) for words in (FINED, "She paid", "they")] == [[edda]] * 3
    at(page, "She paid").click()
    press(page, "Give to nobody")
    saved(page, "is nobody")
    assert [owners(empty, words) for words in (FINED, "She paid")] == [[edda], []]

    press(page, "Mark a missed name")
    page.get_by_label("The name").fill("Lotte Varnholt")
    press(page, "Mark")
    expect(page.locator("dialog")).to_contain_text("another entity, click it in the text")
    page.get_by_label("The name").fill("Quillon Dynamics")
    press(page, "Mark")
    expect(at(page, "Quillon")).to_have_attribute("data-type", "PERSON")


def test_claims_are_added_checked_and_struck_out(empty, sisters, page):
    edda, lotte = sisters
    passage = [STORY.index(TOLD), STORY.rindex("Lotte")]
    page.goto("./#/read?id=pier")
    press(page, "Add a tie")
    saved(page, "First select the passage")
    page.locator(".text").evaluate(SELECT, passage)
    press(page, "Add a tie")
    page.locator("[name=role]").fill("guardian")
    page.locator("[name=kind]").select_option("family")
    press(page, "Add")
    saved(page, "(family, guardian)")
    (tie,) = empty.ties(edda)
    assert (tie.one, tie.other, tie.quotes[0].text) == (edda, lotte, TOLD)
    page.locator(".text").evaluate(SELECT, passage)
    press(page, "Add an event")
    page.locator("[name=entity]").select_option(lotte)
    page.get_by_label("When").fill("1971")
    press(page, "Add")
    saved(page, "event dated 1971")

    page.goto(f"./#/entity?id={lotte}&tab=timeline")
    press(page, "Mark as checked")
    expect(page.locator(".moments .own")).to_have_text(["added by hand", "checked by hand"])
    page.wait_for_selector("body:not(.working)")
    page.get_by_role("button", name="Strike out").last.click()
    expect(page.locator(".moments h3")).to_have_text(["1971"])
    follow(page, "Ties")
    page.locator("button[data-key*=affiliation]").click()
    press(page, "Mark as checked")
    expect(page.locator(".quotes .own")).to_have_text("checked by hand")
    press(page, "Take back")
    expect(page.locator(".quotes .own")).to_have_count(0)
    follow(page, "Dossier")
    press(page, "Strike out dentist")
    saved(page, "is not “dentist”")
    assert "dentist" not in empty.dossier(lotte).roles


def test_an_old_tab_is_refused_whatever_it_sends(empty, sisters, page):
    _, lotte = sisters
    tabs = [
        (f"entity?id={lotte}", "Not a mention"),
        (f"entity?id={lotte}&tab=ties", "Not a tie"),
        (f"entity?id={lotte}&tab=timeline", "Strike out"),
        (f"entity?id={lotte}&tab=profile", "Strike out dentist"),
        (f"entity?id={lotte}&tab=ties", "Mark as checked"),
        ("read?id=pier", "Give to nobody"),
    ]
    for edits, (address, label) in enumerate(tabs, 1):
        page.goto(f"./#/{address}")
        if label == "Give to nobody":
            at(page, "She paid").click()
        expect(page.get_by_role("button", name=label, exact=True)).to_be_visible()
        empty.add([Document("pier", STORY + " It rained." * edits)])
        for name in "Lotte Varnholt", "Quillon Dynamics":
            empty.resolve(name)
        press(page, label)
        saved(page, "Nothing was saved")
        press(page, "Close the message")
    assert empty.judgements() == []


def test_a_verdict_on_a_pair_is_refused_after_a_split_in_another_tab(local, page):
    banker, keeper, _ = local.resolve("John Smith").entities
    one, other = (entity.documents[0].reference for entity in (banker, keeper))
    for address in "duplicates", f"compare?one={one}&other={other}":
        page.goto(f"./#/{address}")
        page.reload()
        expect(different := page.locator("button.different").first).to_be_visible()
        shown = page.locator(".pair h3").first.text_content().removeprefix("Story ")
        local.split(banker.id, [shown if shown.startswith("banker") else "banker1"])
        different.click()
        saved(page, "Nothing was saved")
        local.undo()
    assert {entry.kind for entry in local.judgements()} == {"split", "undo"}


def test_several_dismissed_are_each_in_the_log_and_come_back_together(local, page):
    before = local.resolve("John Smith").entities
    page.goto("./")
    for place in range(3):
        page.locator(".tick").nth(place).check()
    press(page, "Not a name")
    saved(page, "and 2 judgements like it")
    follow(page, "Judgements")
    links = page.locator("tbody a[href*=entity]")
    expect(links).to_have_text([entity.label for entity in reversed(before)])
    press(page, "Undo")
    expect(page.locator("del")).to_have_count(3)
    assert local.resolve("John Smith").entities == before


def test_a_card_holds_the_documents_of_the_entity_that_it_opens(smiths, api_of):
    api = api_of(smiths)
    smiths.add([Document("short", "Mr Smith, the Harbourline Bank chairman, cut the dividend.")])
    banker, keeper, _ = smiths.resolve("John Smith").entities
    smiths.add([Document("other", "Jock Marr, the goalkeeper, saved two penalties.")])
    smiths.merge(keeper.id, smiths.resolve("Jock Marr").entities[0].id)
    smiths.split(banker.id, ["banker1"])
    for name in "John Smith", "Smith", "Jock Marr":
        for card in api.post("/bearers", json={"name": name}).json()["items"]:
            assert card["entity"] == api.get(f"/entities/{card['entity']['id']}").json()["entity"]


def test_no_question_is_asked_on_a_document_that_has_changed(smiths):
    smiths.resolve("John Smith", threshold=1)
    first, *others = smiths.questions()
    smiths.add([Document(first.one.id, "Rain.")])
    assert smiths.questions() == [q for q in others if first.one.id not in (q.one.id, q.other.id)]
