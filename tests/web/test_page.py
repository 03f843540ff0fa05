"""The page's main flows, in headless Chromium."""

import re
from typing import get_args

from playwright.sync_api import expect

from tests.support.page import press
from tests.support.stories import SMITH_GROUPS, STRANGERS, groups, told
from xlink import Document
from xlink.exchange.exporting import Exported, ExportFormat
from xlink.model.records import Part

# S, at the very moment when the page has drawn the next question and is ready for an answer.
PRESS_AGAIN = """() => new MutationObserver((_, observer) => {
    if (document.body.classList.contains("working")) return;
    observer.disconnect();
    document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "s", bubbles: true}));
}).observe(document.body, {attributeFilter: ["class"]})"""


def search(page, name):
    if page.url == "about:blank":
        page.goto("./")
    expect(page.locator("main")).to_have_attribute("aria-busy", "false")
    page.keyboard.type(f"/{name}\n")


def entities(corpus):
    return corpus.bearers("John Smith").entities


def expect_cards(page, *sizes):
    counts = [re.compile(f"^{size} document") for size in sizes]
    expect(page.locator(".card .facts strong")).to_have_text(counts)


def test_search_a_name_and_read_a_bearers_documents(local, page):
    search(page, "John Smith")
    expect_cards(page, 4, 3, 2)
    expect(page.locator(".card").first.locator(".timeline rect")).to_have_count(4)
    page.locator(".card").first.click()
    expect(page.locator(".text mark")).to_have_text(["John Smith", "He"])
    page.get_by_label("Filter the documents").fill("nine")
    expect(page.locator(".entry")).to_have_count(1)
    expect(page.locator(".text")).to_contain_text("close nine branches")
    page.reload()
    expect(page.locator(".reader h3")).to_have_text("Story banker3")
    page.get_by_role("link", name="Why here?").click()
    expect(page.locator(".pair")).to_contain_text("Story banker3")


def test_a_search_stores_no_junk_and_claims_no_spelling_that_is_not_there(local, page):
    for name in "John", "Chairman", "john smith":
        search(page, name)
        expect(page.locator("main :is(h1, h2)").first).to_contain_text(name)
    expect_cards(page, 4, 3, 2)
    for name in "John Q. Smith", "Jon Smith":
        search(page, name)
        expect(page.locator("h1")).to_have_text(f"Nobody is written as “{name}”")
    assert [entity.name for entity in local.entities().items] == ["John Smith"] * 3


def test_suggestions_lead_to_known_entities(local, page):
    keeper = entities(local)[1]
    page.goto("./")
    page.get_by_label("Search a name").fill("smi")
    expect(page.locator("#suggestions li")).to_have_count(5)
    for key in "ArrowDown", "ArrowDown", "Enter":
        page.keyboard.press(key)
    expect(page.locator("h1")).to_have_text(keeper.label)


def test_the_weakest_link_is_shown_explained_and_can_be_confirmed(local, page):
    banker = entities(local)[0]
    weakest, second, _ = local.links(banker.id)
    page.goto(f"./#/entity?id={banker.id}&tab=links")
    expect(page.locator(".node")).to_have_count(4)
    expect(page.locator(".edge")).to_have_count(3)
    expect(page.locator(".pair h3")).to_have_text([weakest.one.title, weakest.other.title])
    signed = [f"{part.weight:+.2f}".replace("-", "−") for part in weakest.evidence]
    expect(page.locator(".weights td:last-child")).to_have_text(signed)
    page.locator(".edge").nth(1).click(force=True)
    expect(page.locator(".pair h3")).to_have_text([second.one.title, second.other.title])
    press(page, "Same")
    expect(page.locator(".edge.judged")).to_have_count(1)


def test_the_review_queue_runs_from_the_keyboard(local, page):
    local.resolve("John Smith", threshold=1)
    first = local.questions()[0]
    titles = page.locator(".pair h3")
    opening = [first.one.title, first.other.title]

    def answer(key, outcome):
        page.wait_for_selector("body:not(.working, .settling)")
        page.keyboard.press(key)
        outcome()
        expect(page.locator("body.working")).to_have_count(0)
        return [entry.kind for entry in local.judgements() if not entry.undone]

    def moved_on():
        expect(titles).not_to_have_text(opening)

    def returned():
        expect(titles).to_have_text(opening)

    page.goto("./#/review")
    returned()
    assert answer("e", expect(page.locator(".weights")).to_be_visible) == []
    assert answer("k", moved_on) == []
    assert answer("u", returned) == []
    assert answer("s", moved_on) == ["same"]
    page.context.set_offline(True)
    assert answer("u", expect(page.locator("#toast .failed")).to_be_visible) == ["same"]
    page.context.set_offline(False)
    assert any({first.one.id, first.other.id} <= group for group in groups(entities(local)))
    assert answer("u", returned) == ["undo"]
    assert answer("d", moved_on) == ["undo", "different"]


def test_a_second_press_cannot_answer_a_question_not_yet_seen(local, page):
    local.resolve("John Smith", threshold=1)
    page.goto("./#/review")
    expect(page.locator(".pair")).to_be_visible()
    with local._project.store.lock():  # the first answer has to wait
        page.evaluate(PRESS_AGAIN)
        page.keyboard.type("dds")
    expect(page.get_by_text("1 answered")).to_be_visible()
    page.wait_for_selector("body:not(.working, .settling)")
    assert [entry.kind for entry in local.judgements()] == ["different"]


def test_compare_merge_and_undo(local, page):
    search(page, "John Smith")
    for place in 0, 1:
        page.locator(".card input").nth(place).check()
    press(page, "Why apart?")
    expect(page.get_by_text("Kept apart")).to_be_visible()
    page.go_back()
    for place in 0, 1:
        page.locator(".card input").nth(place).check()
    press(page, "Merge")
    expect_cards(page, 7, 2)
    press(page, "Undo")
    expect_cards(page, 4, 3, 2)


def test_split_rename_merge_and_take_back_from_the_log(local, page):
    banker, _, botanist = entities(local)
    page.goto(f"./#/entity?id={banker.id}")
    page.get_by_label("Select banker4").check()
    press(page, "Split off")
    expect(page.locator(".entry")).to_have_count(3)
    press(page, "Rename")
    page.keyboard.type("Smith of Harbourline\n")
    expect(page.locator("h1")).to_have_text("Smith of Harbourline")
    press(page, "Merge with…")
    page.locator(f"input[value={botanist.id}]").check()
    press(page, "Merge")
    expect(page.locator(".entry")).to_have_count(5)
    page.get_by_role("link", name="Judgements").click()
    renamed = page.locator("tbody tr").nth(1)
    expect(renamed).not_to_contain_text(banker.id)
    expect(renamed.get_by_role("link")).to_have_attribute("href", f"#/entity?id={banker.id}")
    for count, number in enumerate([3, 1], 1):
        press(page, f"Undo judgement {number}")
        expect(page.locator("del")).to_have_count(count)
    assert groups(entities(local)) == SMITH_GROUPS


def test_a_refused_judgement_gives_its_cause_and_a_way_on(local, page):
    local.different("John Smith", "banker1", "keeper1")
    one, other, _ = (entity.documents[0].reference for entity in entities(local))
    page.goto(f"./#/compare?one={one}&other={other}")
    press(page, "Same")
    expect(page.locator("#toast .failed")).to_contain_text("judgement 1")
    expect(page.locator("#toast")).not_to_contain_text("xlink")
    press(page, "Undo judgement 1")
    expect(page.locator("#toast")).to_contain_text("Undone")
    assert local.judgements()[0].undone


def test_likely_duplicates_can_be_kept_apart_or_merged(local, page):
    entities(local)
    page.goto("./#/duplicates")
    expect(page.locator(".duplicate")).to_have_count(2)
    page.locator(".duplicate .different").first.click()
    expect(page.locator(".duplicate")).to_have_count(1)
    expect(page.locator("body.working")).to_have_count(0)
    page.locator(".duplicate .same").click()
    expect(page.get_by_text("No more likely duplicates")).to_be_visible()
    assert [entity.document_count for entity in entities(local)] == [6, 3]


def test_a_rename_is_refused_if_it_would_miss_and_keeps_what_was_typed(local, page, monkeypatch):
    monkeypatch.setattr("xlink.stores.locking.WAIT_SECONDS", 0.1)
    banker, keeper, _ = entities(local)
    page.goto(f"./#/entity?id={keeper.id}")
    press(page, "Rename")
    with local._project.store.lock():
        page.keyboard.type("The goalkeeper\n")
        expect(page.locator("dialog")).to_contain_text("Another xlink is writing")
    local.merge(banker.id, keeper.id)
    press(page, "Save")
    expect(page.locator("dialog")).to_contain_text(re.compile("has changed.*judgement.*no. 1"))
    expect(page.get_by_label("Label")).to_have_value("The goalkeeper")
    assert len(local.judgements()) == 1
    press(page, "Show it as it is now")
    expect(page.locator(".entry")).to_have_count(7)
    press(page, "Rename")
    expect(page.get_by_label("Label")).to_have_value("The goalkeeper")


def test_an_entitys_sources_are_the_right_ones_down_to_the_last(empty, page):
    played = "The violinist Ann Lee played at the Halden hall."
    texts = {
        "a10": "In the Halden hall the violinist Ann Lee bowed.",
        "a1": f"{played}\n\nRain fell.\n\nA walrus slept.",
    }
    empty.add(Document(*item) for item in texts.items())
    (ann,) = empty.resolve("Ann Lee").entities
    assert not any("walrus" in member.summary for member in ann.documents)
    page.goto(f"./#/entity?id={ann.id}&query=walr")
    expect(page.locator(".entry strong")).to_have_text(["a1"])
    page.get_by_role("link", name="Dossier").click()
    page.locator(".quotation a", has_text=re.compile("^a1$")).first.click()
    expect(page.locator("h1")).to_have_text("a1")
    empty.add([Document("a10", "Nobody played.")])
    page.goto(f"./#/entity?id={ann.id}&tab=links")
    expect(page.locator("main")).to_contain_text(re.compile("Left out: 1 document.*No links"))
    (ann,) = empty.resolve("Ann Lee").entities
    page.goto(f"./#/entity?id={ann.id}")
    press(page, "Not a mention")
    expect(page.get_by_text("no mentions left")).to_be_visible()
    press(page, "Undo")
    expect(page.locator("h1")).to_have_text(ann.label)


def test_text_stays_text_and_marks_follow_code_points(empty, page):
    markup = '<img src=x onerror="document.title=1"><b>bold</b>'
    text = f"🎻🎻 {markup} 𠮷 The violinist Ann Lee played 🎶, and Lee bowed."
    empty.add([Document(f"a/{markup}?#%", text, title=markup, url="javascript:void(0)")])
    entity = empty.resolve("Ann Lee").entities[0]
    empty.rename(entity.id, markup)
    page.goto(f"./#/entity?id={entity.id}")
    expect(page.locator(".text")).to_have_text(text)
    expect(page.locator(".text mark:not(.reference)")).to_have_text(["Ann Lee", "Lee"])
    expect(page.locator("h1, .reader h3")).to_have_text([markup, markup])
    expect(page.locator("main :is(img, b, [href^=javascript])")).to_have_count(0)


def test_a_long_document_opens_at_the_mention_and_can_be_leafed_through(empty, page):
    text = f"{'Rain fell. ' * 2000}The violinist Ann Lee played."
    empty.add([Document("long", text)])
    page.goto(f"./#/entity?id={empty.resolve('Ann Lee').entities[0].id}")
    expect(page.locator(".text mark:not(.reference)")).to_be_in_viewport()
    last = page.locator(".text").text_content()
    press(page, "Previous page")
    expect(page.locator(".text mark")).to_have_count(0)
    assert page.locator(".text").text_content() + last == text


def test_wrapped_prose_flows_beside_a_long_line_under_its_own_page_number(empty, page):
    first = "The violinist Ann Lee played.\n\n"
    header = "To: " + "a.reader@example.org; " * 7
    lines = ["the rain fell on the harbour all week, and the ferries lay in"] * 4
    text = "\n".join([f"{first}{header}", "", *lines])
    empty.add([Document("letter", text, pages=(0, len(first)))])
    page.goto(f"./#/entity?id={empty.resolve('Ann Lee').entities[0].id}")
    expect(page.locator(".reader > header")).to_contain_text("page 1")
    press(page, "Next page")
    expect(page.locator(".reader > header")).to_contain_text("page 2")
    assert page.locator(".text").text_content() == f"{header}\n\n{' '.join(lines)}"


def test_the_filter_page_and_place_outlast_back_reload_and_a_judgement(empty, page):
    empty.add(Document(*item) for item in told("John Smith", stranger=STRANGERS * 13).items())
    empty.resolve("John Smith", method="paper", threshold=1)
    page.goto("./")
    expect(page.locator("tbody tr")).to_have_count(50)
    far = page.locator("tbody tr a").nth(40)
    far.click()
    expect(page.locator(".text")).to_be_visible()
    page.go_back()
    expect(far).to_be_focused()
    expect(far).to_be_in_viewport()
    page.get_by_label("Filter the list").fill("smi")
    page.wait_for_url(re.compile("query=smi"))
    page.get_by_label("Order").select_option("label")
    press(page, "Next")
    expect(page.locator(".pager span")).to_have_text("51–52 of 52")
    page.reload()
    expect(page.get_by_label("Filter the list")).to_have_value("smi")
    last = [entity.label for entity in empty.entities(order="label", offset=50).items]
    expect(page.locator("tbody a")).to_have_text(last)
    page.locator(".tick").last.check()
    press(page, "Not a name")
    expect(page.locator(".pager span")).to_have_text("51–51 of 51")
    expect(page.locator("main :focus")).to_have_count(1)


def test_reports_and_exports_can_be_saved(local, page, tmp_path):
    search(page, "John Smith")
    expect_cards(page, 4, 3, 2)
    with page.expect_download() as saved:
        press(page, "Save report")
    assert saved.value.suggested_filename == "John Smith.html"
    assert saved.value.path().read_text("utf-8") == local.report("John Smith")
    local.retype(entities(local)[2].id, "ORG")
    page.goto("./#/entities?type=ORG")
    expect(page.locator("tbody tr")).to_have_count(1)
    with page.expect_download() as saved:
        press(page, "Save report")
    report = saved.value.path().read_text("utf-8")
    assert ("botanist1" in report, "banker1" in report) == (True, False)
    press(page, "Export…")
    for menu, choices in ("what", Exported), ("format", ExportFormat):
        offered = page.locator(f"[name={menu}] option").all()
        assert {option.get_attribute("value") for option in offered} == set(get_args(choices))
    with page.expect_download() as saved:
        press(page, "Download")
    local.export("entities", tmp_path / "own.csv")
    assert saved.value.suggested_filename == "entities.csv"
    assert saved.value.path().read_bytes() == (tmp_path / "own.csv").read_bytes()


def test_empty_and_failed_states_say_what_to_do(page):
    states = {
        "": "Drop files or a folder",
        "name?name=Ann+Lee": "No document mentions “Ann Lee”",
        "review": "No open questions",
        "concepts": "New concept",
        "judgements": "No judgements yet",
        "entity?id=e0": "There is no entity e0",
        "constructor": "no such page",
    }
    for address, message in states.items():
        page.goto(f"./#/{address}")
        expect(page.locator("main")).to_contain_text(message)
    page.context.set_offline(True)
    page.get_by_role("link", name="Review").click()
    expect(page.get_by_role("alert")).to_contain_text("xlink serve")
    page.context.set_offline(False)
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("main")).to_contain_text("No open questions")


def test_a_narrow_window_needs_no_sideways_scrolling(local, page):
    entity = f"entity?id={entities(local)[0].id}"
    page.set_viewport_size({"width": 360, "height": 700})
    views = {"": ".list", "name?name=John+Smith": ".cards", entity: ".text"}
    views |= {"documents": ".list", "read?id=banker1": ".cast", "search?query=bank": ".hits"}
    views |= {"duplicates": ".duplicate", "screening": ".drop", f"{entity}&tab=profile": ".terms"}
    for address, content in (views | {f"{entity}&tab=links": ".pair"}).items():
        page.goto(f"./#/{address}")
        expect(page.locator(content).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, address
        for control in page.locator(".tabs a, .tools input").all():
            assert control.evaluate("it => it.getBoundingClientRect().right") <= 360, address
        assert all(box.bounding_box()["width"] > 100 for box in page.locator(".tools input").all())


def test_in_a_narrow_window_no_bar_covers_a_row_or_another_bar(local, page):
    entities(local)
    page.set_viewport_size({"width": 360, "height": 600})
    page.goto("./")
    page.locator(".tick").first.check()
    press(page, "Not a name")
    expect(page.locator(".tick")).to_have_count(2)
    for box in page.locator(".tick").all():
        box.check()
    page.evaluate("scrollTo(0, 9999)")
    toast, row, bar = (
        page.locator(part).last.bounding_box()
        for part in ("#toast > div", "tr", ".selection > div")
    )
    assert max(box["y"] + box["height"] for box in (toast, row)) <= bar["y"]


def test_the_page_marks_ocr_and_counts_unread_files(empty, page, tmp_path):
    text = "Ada Berg, the harbour master, signed the lease."
    empty.add([Document("scan", text, parts=(Part("ocr", 0, len(text)),))])
    (damaged := tmp_path / "a.pdf").write_text("%PDF-1")
    empty.index(damaged)
    page.goto("./#/name?name=Ada+Berg")
    expect(page.locator(".card blockquote .badge")).to_have_text("OCR")
    page.locator(".card h2 a").click()
    expect(page.locator(".entry .badge")).to_have_text("OCR")
    page.goto("./#/name?name=Tomas+Quill")
    expect(page.locator(".empty")).to_contain_text("1 file was not read in full")
