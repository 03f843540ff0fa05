"""One walk through the page for each of its promises, on both stores. All text is made up."""

import re
import threading
import zipfile
from io import BytesIO

import pypdfium2
import pytest
from playwright.sync_api import expect
from reportlab.pdfgen.canvas import Canvas

from tests.support.page import drop, follow, press
from tests.support.servers import missing
from xlink import Corpus, Document, NotFoundError
from xlink.pipeline import indexing
from xlink.reading.programs import TESSERACT

VISITS = "London Paris Berlin Madrid Rome Vienna Lisbon Dublin Oslo".split()  # noqa: SIM905
MET = "Edith Marlowe met Thomas Quill on the pier."
TEXTS = {
    "tour": "\n\n".join([*(f"Edith Marlowe flew to {city} by night." for city in VISITS), MET]),
    "wire/17": f"The harbour was calm.\n\n{MET}",
    "father": "Dr Peter Rask, the marine biologist, counted the eelgrass.",
    "son": "Peter Rask Jr., the goalkeeper, saved two penalties for the Rovers.",
    "rumour": "Anna Brown is not a director of Corvane Steel Ltd.",
    "long": "Rain fell on the quay.\n\n" * 200 + "Thomas Quill locked the gate.",
}
READERS = ", ".join(f"reader{number}@example.org" for number in range(20))
MAIL = (
    "From: Edith Marlowe <edith@example.org>\n"
    f"To: {READERS}, Thomas Quill <tq@example.org>\nSubject: Ferry\n\nIt is late."
)
ROWS = "id,text,date\n1,Ann Lee paid.,01/02/2020\n"
# Each line with its distance from the top, as a share of the page's height.
LEASE = {0.1: "The tenant is Ada Berg of Halden.", 0.6: "The lease was signed by Ada Berg today."}


@pytest.fixture
def page_store(address, project):
    return address, project


@pytest.fixture(scope="module")
def prepared(tmp_path_factory, spacy_model):
    folder = tmp_path_factory.mktemp("prepared")
    (folder / "ferry.eml").write_text(MAIL)
    (folder / "short.eml").write_text("From: edith@example.org\nSubject: Tide\n\nIt is high.")
    with Corpus(folder / "store", embedding="none") as corpus:
        corpus.add(Document(*item) for item in TEXTS.items())
        corpus.index(folder)
        corpus.link(quick=True)
        for name in "marlowe", "quill":
            if len(ids := [entity.id for entity in corpus.entities(name).items]) > 1:
                corpus.merge(*ids)
        corpus.ties(id_of(corpus, "marlowe"))
        yield corpus


@pytest.fixture
def linked(prepared, page_store, request):
    prepared.copy(*page_store)
    return request.getfixturevalue("empty")


def id_of(corpus, name):
    return corpus.entities(name).items[0].id


def toast(page, words):
    expect(page.locator("#toast")).to_contain_text(words)


def test_what_is_counted_can_be_opened_and_counts_agree(linked, page):
    edith = id_of(linked, "marlowe")
    page.goto(f"./#/entity?id={edith}&tab=profile")
    rows = page.locator(".companions tbody tr")
    expect(page.locator(".companions .pager span")).to_have_text("1–8 of 10")
    press(page, "Next")
    expect(rows).to_have_count(2)
    page.get_by_label("Type", exact=True).select_option("PERSON")
    expect(rows).to_have_text([re.compile("Thomas Quill.*2 passages")])
    everything = page.get_by_role("link", name="passages in all").text_content()
    follow(page, re.compile("^2 passages$"))
    expect(page.locator("main")).to_contain_text("2 passages in 2 documents")
    page.get_by_text("1 more passage like it").click()
    follow(page, "wire/17")
    expect(page.locator(".quoted")).to_have_text(re.split("( met | on the pier.)", MET)[:-1])
    page.goto(f"./#/search?entity={edith}")
    expect(page.locator("main")).to_contain_text(everything.replace("in all", "in"))

    page.goto("./#/name?name=Peter+Rask+Jr.")
    expect(page.locator(".card")).to_have_count(1)
    with page.expect_download() as saved:
        press(page, "Save report")
    report = saved.value.path().read_text("utf-8")
    assert ("goalkeeper" in report, "eelgrass" in report) == (True, False)

    before = linked.status().entities
    page.goto("./")
    expect(page.locator(".status")).to_contain_text(f"{before} entities")
    for city in VISITS[:4]:
        page.get_by_label(f"Select {city}").check()
    page.get_by_label("Filter the list").fill("oslo")
    expect(page.locator("tbody tr")).to_have_count(1)
    expect(page.locator(".selection .terms span")).to_have_text(VISITS[:4])
    linked.rename(id_of(linked, "paris"), "Lutetia")  # as in another tab
    press(page, "Merge")
    press(page, "Show it as it is now")
    expect(page.locator(".selection")).to_contain_text("Lutetia")
    press(page, "Merge")
    expect(page.locator(".status")).to_contain_text(f"{before - 3} entities")

    linked.spot("town", ["Oslo", "Halden"], cycles=0)
    linked.add([Document("tour", "At last, after a week of fog, they came to Oslo.")])
    page.goto("./#/concept?name=town&tab=accepted")
    expect(page.locator(".phrases blockquote")).to_contain_text("a week of fog")
    follow(page, "tour")
    expect(page.locator(".hit")).to_have_text("Oslo")


def test_messages_are_true(linked, page, monkeypatch):
    page.goto("./#/name?name=Dr+Peter+Rask")
    expect(page.locator("h1")).to_have_text("Dr Peter Rask")
    expect(page.locator(".card")).to_have_text([re.compile("eelgrass")])
    page.goto("./#/name?name=calm")
    expect(page.locator("main")).not_to_contain_text("No document mentions")

    rask, oslo = (linked.show(id_of(linked, name)) for name in ("rask", "oslo"))
    page.goto("./")
    for city in "Oslo", "Dublin":
        page.get_by_label(f"Select {city}").check()
    press(page, "Change type")
    page.locator("dialog select").select_option("ORG")
    press(page, "Save")
    toast(page, "of type Organisation")
    for city in "Oslo", "Dublin":
        expect(page.locator("tr", has=page.get_by_label(city))).to_contain_text("Organisation")
    one, other = (entity.documents[0].reference for entity in (rask, oslo))
    page.goto(f"./#/compare?one={one}&other={other}")
    expect(page.locator(".heading")).to_contain_text("Person, and the other of type Organisation")

    linked.spot("place", ["Rome"], cycles=0)
    page.goto("./#/concept?name=place&tab=accepted")
    page.reload()
    expect(page.locator(".heading")).to_contain_text("not applied")
    press(page, "Add a missed phrase")
    page.keyboard.type("Lisbn\n")
    expect(page.locator("#jobs")).to_contain_text("`Lisbn` matches nothing")
    toast(page, "warning")

    page.goto("./#/screening")
    drop(page, "watch.csv", "name\nThomas Quill\n")
    expect(page.locator(".tabs [aria-current=true]")).to_have_text("Unsure1")
    page.get_by_label("Note: Thomas Quill").fill("Ask the port")
    page.reload()
    expect(page.get_by_label("Note: Thomas Quill")).to_have_value("Ask the port")
    page.get_by_text("4 passages").click()
    expect(page.locator("details .quotation")).to_have_count(4)

    page.goto(f"./#/entity?id={id_of(linked, 'brown')}&tab=ties")
    expect(page.locator(".empty h2")).to_have_text("No ties")
    page.get_by_label("asked, denied or alleged").check()
    expect(page.locator(".quotes h3")).to_contain_text("not stated, but denied director")

    linked.add([Document("late", "Nobody came.")])
    page.goto(f"./#/entity?id={rask.id}&tab=ties")
    page.reload()
    expect(page.locator(".empty")).to_contain_text("1 document is not linked yet")
    expect(page.locator(".empty")).not_to_contain_text("No sentence")
    expect(page.get_by_role("button", name="Find a chain to…")).to_be_visible()

    go_on, read = threading.Event(), indexing.items_in_file
    monkeypatch.setattr(indexing, "items_in_file", lambda *a: go_on.wait(60) and read(*a))
    page.goto("./#/documents?tab=uploads")
    drop(page, "torn.pdf", "%PDF-1")
    expect(page.locator("#jobs progress")).to_be_visible()
    page.context.set_offline(True)
    expect(page.locator("#jobs")).to_have_text(re.compile("^xlink does not answer"))
    go_on.set()
    page.context.set_offline(False)
    toast(page, "1 file not read in full")
    press(page, "Remove torn.pdf")
    press(page, "Remove")
    expect(page.locator("#toast span")).to_have_text("1 upload removed.")


def test_nothing_typed_is_lost_and_the_address_holds_the_place(linked, page):
    page.goto("./#/concepts")
    press(page, "New concept")
    name, examples = page.get_by_label("What kind"), page.get_by_label("Examples")
    for given, seed, cause in ("a/b", "Oslo", "cannot name"), ("town", "* *", "more than one"):
        name.fill(given)
        examples.fill(seed)
        press(page, "Learn")
        expect(page.locator("dialog")).to_contain_text(cause)
        expect(examples).to_have_value(seed)
    examples.fill("Oslo")
    press(page, "Learn")
    follow(page, "Seeds and answers")
    examples.fill("Oslo\nRome")
    follow(page, "How it learned")
    page.reload()
    press(page, "Learn again")
    toast(page, "Learned")
    assert linked.concept("town").seeds == ("Oslo", "Rome")

    edith = id_of(linked, "marlowe")
    page.goto(f"./#/search?entity={edith}")
    page.get_by_label("Words in the text").fill("pier")
    press(page, "Leave out")
    expect(page.locator(".heading")).not_to_contain_text("Edith")
    expect(page.get_by_label("Words in the text")).to_have_value("pier")
    for address in "search?query=pier", f"entity?id={edith}&tab=timeline":
        page.goto(f"./#/{address}&since=soon")
        expect(page.get_by_role("alert")).to_contain_text("soon")
        page.get_by_label("From date").fill("")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_have_count(0)

    page.goto(f"./#/entity?id={edith}&tab=links")
    press(page, "Stronger")
    expect(page.get_by_text("Link 2 of")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Link 2 of")).to_be_visible()

    page.goto("./#/read?id=long")
    page.locator(".text").evaluate("text => { text.scrollTop = 1500 }")
    follow(page, "Follow Thomas Quill")
    expect(page.locator(".text mark")).to_be_in_viewport()
    page.go_back()
    expect(page.locator(".text mark")).to_have_count(0)
    expect(page.locator(".text")).to_have_js_property("scrollTop", 1500)


def test_reading_options_belong_to_the_file(linked, page, tmp_path, monkeypatch):
    def read(action, outcome):
        action()
        toast(page, outcome)
        press(page, "Close the message")

    def set_options(**values):
        if not page.locator(".options form").is_visible():
            page.get_by_text("Reading options", exact=True).click()
        for name, value in values.items():
            page.locator(f".options [name={name}]").fill(value)

    monkeypatch.setattr(Corpus, "link", lambda *_: linked.status())  # only reading is at stake
    page.goto("./#/documents?tab=uploads")
    set_options(ocr_language="no-such")
    page.get_by_label("Order of dates").select_option("dmy")
    page.get_by_label("Put the file’s name").check()
    drop(page, "rows.csv", ROWS)
    expect(page.locator("#jobs")).to_contain_text("no-such")
    expect(page.get_by_label("Language of scans")).to_have_value("no-such")
    set_options(ocr_language="")
    read(lambda: press(page, "Try again"), "1 document added")
    page.reload()
    read(lambda: press(page, "Read rows.csv again"), "1 document unchanged")
    assert linked.document("files/rows.csv/1").date == "2020-02-01"

    set_options(text_column="note")
    read(lambda: drop(page, "a.csv", "id,text,note\n7,Wrong.,Noted.\n"), "1 document added")
    read(lambda: drop(page, "b.csv", "id,text,note\n7,Kept out.,No.\n8,Right.,No.\n"), "added")
    assert [linked.document(key).body for key in "78"] == ["Noted.", "Right."]
    press(page, "Options of a.csv")
    expect(page.locator("dialog [name=text_column]")).to_have_value("note")
    page.locator("dialog [name=text_column]").fill("")
    read(lambda: press(page, "Read again"), "1 document changed")
    press(page, "Remove a.csv")
    read(lambda: press(page, "Remove"), "removed")
    assert linked.document("7").body == "Kept out."

    (pile := tmp_path / "pile").mkdir()
    for name in "one", "two":
        (pile / f"{name}.txt").write_text(f"Note {name}.")
    read(lambda: page.locator("[webkitdirectory]").set_input_files(pile), "2 documents added")
    follow(page, "pile")
    press(page, "Remove pile/one.txt")
    read(lambda: press(page, "Remove"), "1 document removed")
    file = {"name": "new.txt", "mimeType": "text/plain", "buffer": b"Mended."}
    read(lambda: page.locator("tr [type=file]").last.set_input_files(file), "1 document changed")
    assert [document.text for document in linked.documents("pile/").items] == ["Mended."]
    page.goto("./")
    expect(page.locator("h1")).to_have_text("Who is who")
    read(lambda: drop(page, "more.txt", "More."), "1 document added")


def test_the_evidence_is_on_screen(linked, page):
    edith, thomas = id_of(linked, "marlowe"), id_of(linked, "quill")
    (letter,) = (tie for tie in linked.ties(thomas, kind="wrote to") if tie.one == edith)
    page.goto(f"./#/entity?id={thomas}&tab=ties")
    page.locator("button[data-key*='wrote to']").click()
    ends = [re.compile("Edith Marlowe"), re.compile("Thomas Quill")]
    assert "Edith" not in letter.quotes[0].text
    expect(page.locator(".quotes mark")).to_have_text(ends)
    follow(page, "ferry.eml")
    expect(page.locator(".hit", has_text="Marlowe")).to_be_visible()
    expect(page.locator(".hit", has_text="Quill")).to_be_visible()
    page.goto(f"./#/entity?id={edith}&tab=profile")
    spellings = page.locator("h2:text('Written as') + .terms span")
    expect(spellings).to_have_text(["Edith Marlowe", "edith@example.org"])
    page.goto("./#/search?query=locked+gate")
    follow(page, "long")
    expect(page.locator(".hit")).to_have_text(["locked", "gate"])
    expect(page.locator(".hit").last).to_be_in_viewport()
    page.goto("./#/documents?query=ire/1")
    expect(page.locator("tbody a")).to_have_text(["wire/17"])


@pytest.fixture(scope="module")
def lease():
    canvas = Canvas(pdf := BytesIO(), pagesize=(600, 800))
    canvas.drawString(50, 700, "This first page names nobody at all, and is a cover.")
    canvas.showPage()
    for share, line in LEASE.items():
        canvas.drawString(50, 800 * (1 - share), line)
    canvas.save()
    return pdf.getvalue()


def test_a_quotation_opens_the_original(empty, page, lease, tmp_path):
    def expect_mark_on_the_signature():
        expect(page.locator(".original rect.hit")).to_have_count(1)
        page.wait_for_function("() => document.querySelector('.original img').naturalWidth")
        mark, whole = (page.locator(f".original {part}").bounding_box() for part in (".hit", "img"))
        assert (mark["y"] + mark["height"] - whole["y"]) / whole["height"] == pytest.approx(
            0.6, 0.02
        )
        assert 0.2 < (mark["x"] - whole["x"]) / whole["width"] < 0.35

    if not TESSERACT.path:
        missing(f"No Tesseract. Run: {TESSERACT.installation}")
    (pile := tmp_path / "pile").mkdir()
    with zipfile.ZipFile(box := pile / "box.zip", "w") as archive:
        archive.writestr("first.txt", "Rain.")
        archive.writestr("deeds/lease.pdf", lease)
    pypdfium2.PdfDocument(lease)[1].render(2, grayscale=True).to_pil().save(
        scan := pile / "scan.png"
    )
    pypdfium2.PdfDocument(lease)[1].render(2, rotation=270, grayscale=True).to_pil().save(
        sideways := tmp_path / "sideways.png"
    )
    with Corpus(tmp_path / "other") as other:
        other.index(sideways)
        (turned,) = other.documents().items
        start = turned.text.rindex("Ada")
        assert all(other.page_picture(turned.id, 1, [(start, start + 3)]).boxes)
    empty.index(box, scan)
    page.goto("./#/search?query=Ada+signed")
    signed = empty.document("pile/scan.png").text.rindex("Ada")
    follow(page, "lease.pdf, page 2")
    expect(page.locator(".original rect.hit").first).to_be_in_viewport()
    with page.expect_download() as saved:
        follow(page, "Download the original")
    assert (saved.value.suggested_filename, saved.value.path().read_bytes()) == ("lease.pdf", lease)
    page.goto("./#/read?id=pile/box.zip/deeds/lease.pdf&page=2&near=signed+by&find=Ada+Berg")
    expect_mark_on_the_signature()
    page.goto(f"./#/read?id=pile/scan.png&at={signed}&find=Ada+Berg")
    expect(page.locator("h1")).to_have_text("pile/scan.png")
    expect_mark_on_the_signature()

    empty.resolve("Ada Berg")
    scan.write_bytes(scan.read_bytes() + b"\0")
    page.reload()
    expect(page.locator(".notice")).to_contain_text("scan.png has changed since it was indexed")
    expect(page.locator(".original, [download]")).to_have_count(0)
    page.goto("./#/name?name=Ada+Berg")
    with page.expect_download() as saved:
        press(page, "…with pages")
    report = saved.value.path().read_text("utf-8")
    assert report.count("data:image/jpeg") == 1 and "scan.png has changed" in report
    box.rename(tmp_path / "moved.zip")
    with pytest.raises(NotFoundError, match="moved or deleted"):
        empty.original("pile/box.zip/first.txt")
    empty.index(tmp_path / "moved.zip")
    assert empty.original("pile/box.zip/first.txt").path.read_text() == "Rain."


def test_only_indexed_files_are_served_and_none_as_a_web_page(corpus, api_of, tmp_path):
    (story := tmp_path / "story.html").write_text("<p>Rain.</p><script>document.title=1</script>")
    (other := tmp_path / "other.txt").write_text("Never indexed.")
    corpus.index(story)
    corpus.add([Document("claimed", "Fog.", source=str(other))])
    api = api_of(corpus)
    asked = {"id": f"{tmp_path.name}/story.html"}
    sent = api.get("/original/file", params=asked)
    assert (sent.content, sent.headers["x-content-type-options"]) == (story.read_bytes(), "nosniff")
    assert sent.headers["content-type"] == "application/octet-stream"
    assert sent.headers["content-disposition"].startswith("attachment")
    assert api.get("/original/picture", params=asked).status_code == 400
    for key in "claimed", str(other), "other.txt":
        assert api.get("/original/file", params={"id": key}).status_code == 404
