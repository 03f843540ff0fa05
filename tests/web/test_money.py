"""A team's walk through identifiers, notes and search, on both stores. All text is made up."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.page import follow, press
from xlink import Document

PASSWORD = "correct horse"
MAIL = """From: Orla Venmark <orla@example.org>
To: Ivo Brandal <ivo@example.org>
Subject: Fee

The account of Tarn Freight Ltd is DE89 3704 0044 0532 0130 00.

Regards,
Orla Venmark
Tel. +44 20 7946 0123
"""
INVOICE = "Osk Holdings Ltd (IBAN DE89370400440532013000) sent an invoice for the ferry."


@pytest.fixture
def page_store(address, project):
    return address, project


@pytest.fixture
def mailed(empty, tmp_path):
    Path("fee.eml").write_text(MAIL)
    empty.index("fee.eml")
    empty.add([Document("invoice", INVOICE)])
    empty.add_user("Edith", "editor", PASSWORD)
    names = "Tarn Freight Ltd", "Osk Holdings Ltd", "Orla Venmark"
    return [empty.resolve(name).entities[0].id for name in names]


def test_a_walk_along_the_money(mailed, page):
    tarn, osk, orla = mailed
    page.goto(f"./#/entity?id={tarn}&tab=profile")
    page.get_by_label("Name", exact=True).fill("Edith")
    for password in "wrong", PASSWORD:
        page.get_by_label("Password").fill(password)
        page.get_by_role("button", name="Log in").click()
        shown = ("dialog", "is wrong") if password == "wrong" else ("#user", "Edith, editor")
        expect(page.locator(shown[0])).to_contain_text(shown[1])
    expect(page.locator(".held")).to_contain_text("also given to Osk Holdings Ltd")

    press(page, "Add a note")
    page.get_by_label("Note", exact=True).fill("<i>Who signs?</i>")
    page.get_by_label("Tags").fill("Money")
    press(page, "Save")
    expect(page.locator(".note")).to_contain_text(["<i>Who signs?</i>"])
    follow(page, "Find it in all documents")
    expect(page.locator("main")).to_contain_text("2 passages in 2 documents")
    follow(page, "invoice")
    page.locator(".reader .hit").first.select_text()
    press(page, "Add a note")
    page.get_by_label("Note", exact=True).fill("The same account")
    press(page, "Save")
    expect(page.locator(".note .quotation")).to_be_visible()
    follow(page, "Notes")
    expect(page.locator(".note")).to_have_count(2)
    follow(page, "#money")
    expect(page.locator(".note")).to_contain_text(
        [re.compile("Who signs.*Tarn Freight.*Edith", re.S)]
    )

    page.goto(f"./#/chains?one={tarn}&other={osk}")
    expect(page.locator(".tie h3")).to_contain_text("has the same bank account DE89")
    page.goto(f"./#/entity?id={orla}&tab=profile")
    expect(page.locator(".held strong")).to_contain_text("+442079460123")
    follow(page, "Search")
    follow(page, "Many queries")
    page.get_by_label("Queries").fill("ferry | fee\naccount -fee\nvenmrak~1")
    press(page, "Count the hits")
    expect(page.locator("tbody td:nth-child(2)")).to_have_text(["2", "0", "1"])
    press(page, "Log out")
    expect(page.get_by_role("heading", name="Log in")).to_be_visible()


def log_in(page, name, place):
    page.goto(f"./#/{place}")
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    expect(page.locator("#user")).to_contain_text(name)


def test_a_reader_is_offered_no_change_and_an_editor_loses_no_note(mailed, empty, page):
    empty.add_user("Rui Albuquerque de Sousa", "reader", PASSWORD)
    Path("fee.eml").rename("kept.eml")
    empty.index("kept.eml")
    log_in(page, "Rui Albuquerque de Sousa", f"entity?id={mailed[0]}&tab=profile")
    expect(page.locator(".held figcaption a")).to_have_text("kept.eml")
    expect(page.locator("main button:visible")).to_have_text(["Save report", "…with notes"])
    assert page.locator(".masthead").bounding_box()["height"] < 65  # one line
    follow(page, "kept.eml")
    expect(page.locator("main .actions button:visible")).to_have_text(["Copy a citation"])
    press(page, "Log out")

    log_in(page, "Edith", f"entity?id={mailed[0]}&tab=timeline")
    press(page, "Add a note")
    page.get_by_label("Note", exact=True).fill("Who signs?")
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    press(page, "Add a note")
    press(page, "Save")
    expect(page.locator("#toast")).to_contain_text("Saved the note")
    assert [note.text for note in empty.notes()] == ["Who signs?"]
