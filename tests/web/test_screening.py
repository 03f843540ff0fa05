"""Screening a list on the page."""

import csv

from playwright.sync_api import expect

from tests.support.page import drop, follow, press
from xlink import Document

# Made up.
LONG = "chairman of Harbourline Bank in Glasgow; " * 4 + "passport 123"
LIST = f"id,name,born,description\n1,Nobody Atall,,a baker\n2,John Smith,1961,{LONG}\n"


def test_a_dropped_list_is_screened_decided_and_downloaded(local, page):
    page.goto("./#/screening")
    drop(page, "watch.csv", LIST)
    expect(page.locator(".phrases h3")).to_have_text("John Smith")
    expect(page.locator(".phrases blockquote").first).to_contain_text("Harbourline")
    expect(page.locator(".phrases .facts").first).to_contain_text("born 1961")
    page.locator(".described summary").click()
    expect(page.get_by_text("passport 123")).to_be_visible()
    drop(page, "watch.csv", "%PDF-1")  # it is refused, and the list of its name is kept
    expect(page.get_by_text("Cannot read watch.csv")).to_be_visible()
    page.get_by_label("Note: John Smith").fill("Seen")
    press(page, "It is them: John Smith")
    expect(page.locator(".status")).to_contain_text("1 decided of 1 hit")
    with page.expect_download() as saved:
        press(page, "Download")
    rows = csv.DictReader(saved.value.path().read_text("utf-8-sig").splitlines())
    assert [(row["decision"], row["note"]) for row in rows] == [("confirmed", "Seen"), ("", "")]
    changed = local.documents(limit=1).items[0]
    local.add([Document(changed.id, f"{changed.text} Nobody Atall paid John Smith.")])
    page.reload()
    expect(page.locator(".notice")).to_contain_text("Screen it again")
    follow(page, "Not found")
    expect(page.locator(".phrases h3")).to_have_text("Nobody Atall")
    follow(page, "Matches")
    press(page, "Screen again")
    expect(page.locator(".again")).to_contain_text("It was confirmed, but 1 of the passages is new")


def test_a_hit_by_an_account_alone_can_be_decided_and_is_never_called_not_found(local, page):
    local.add([Document("bill", "Pay into DE89 3704 0044 0532 0130 00.")])
    page.goto("./#/screening")
    drop(page, "accounts.csv", "name,iban\nKestrel Trading,DE89370400440532013000\n")
    press(page, "Not them: Kestrel Trading")
    expect(page.locator(".status")).to_contain_text("1 decided")
    expect(page.locator(".tabs a").last).to_have_text("Not found")  # with no count


def test_the_treasurys_aliases_are_dropped_with_its_list(local, page):
    files = {"alt.csv": '7,1,"aka","SMITH, John",-0- ', "sdn.csv": '7,"EK, Bo","individual"'}
    files["sdn.csv"] += ",-0- " * 9
    page.goto("./#/screening")
    page.locator("input[type=file]").set_input_files(
        [{"name": n, "mimeType": "text/csv", "buffer": text.encode()} for n, text in files.items()]
    )
    expect(page.get_by_text("Also read: alt.csv.")).to_be_visible()
    expect(page.locator(".status")).to_contain_text("0 decided of 1 hit")
