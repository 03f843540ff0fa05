"""Screening a list on the page."""

import csv

from playwright.sync_api import expect

from tests.support.page import follow, press
from xlink import Document

# Made up.
LIST = (
    "id,name,description\n"
    "1,Nobody Atall,a baker\n"
    "2,John Smith,chairman of Harbourline Bank in Glasgow\n"
)
DROP = """text => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "watch.csv"));
    dispatchEvent(new DragEvent("drop", {dataTransfer}));
}"""


def test_a_dropped_list_is_screened_decided_and_downloaded(local, page):
    page.goto("/#/screening")
    expect(page.locator(".drop")).to_be_visible()
    page.evaluate(DROP, LIST)
    expect(page.locator(".phrases h3")).to_have_text("John Smith")
    expect(page.locator(".phrases blockquote")).to_contain_text("Harbourline")
    press(page, "It is them: John Smith")
    expect(page.locator(".status")).to_contain_text("1 decided of 1 hit")
    with page.expect_download() as saved:
        press(page, "Download")
    rows = csv.DictReader(saved.value.path().read_text("utf-8-sig").splitlines())
    assert [(row["id"], row["decision"]) for row in rows] == [("2", "confirmed"), ("1", "")]
    local.add([Document("late", "Nobody Atall, a baker, opened a shop.")])
    page.reload()
    expect(page.locator(".notice")).to_contain_text("Screen it again")
    follow(page, "Not found")
    expect(page.locator(".phrases h3")).to_have_text("Nobody Atall")
