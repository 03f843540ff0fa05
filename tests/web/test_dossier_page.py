"""Search, ties and the timeline on the page."""

from playwright.sync_api import expect

from tests.support.page import follow, press
from xlink import Document

# Made up.
FIRST = "Rain fell on the harbour all week.\n\n"
SECOND = "🎻 Edith Marlowe, chairman of Halden Shipping Ltd, resigned on 3 June 2017."


def test_a_tie_a_moment_and_a_hit_each_lead_to_their_page(empty, spacy_model, page):
    def expect_second_page():
        follow(page, "minutes, page 2")
        expect(page.locator(".text")).to_have_text(SECOND)
        expect(page.locator(".quoted", has_text="chairman")).to_be_visible()
        page.go_back()

    empty.add([Document("minutes", FIRST + SECOND, pages=(0, len(FIRST)))])
    empty.link(quick=True)
    page.goto("/#/search?query=resigned")
    expect(page.locator(".hits mark")).to_have_text("resigned")
    expect_second_page()
    (edith,) = empty.entities("marlowe").items
    page.goto(f"/#/entity?id={edith.id}&tab=timeline")
    expect(page.locator(".moments h3")).to_have_text("3 Jun 2017")
    follow(page, "Ties")
    expect(page.locator(".quotes h3")).to_contain_text("chairman of Halden Shipping")
    network = page.locator(".network")
    expect(network.locator("canvas").first).to_be_visible()
    middle = network.evaluate("box => box._cyreg.cy.edges()[0].renderedMidpoint()")
    network.click(position=middle)
    page.wait_for_url(lambda url: "tie=" in url)
    expect_second_page()
    press(page, "Not a tie")
    expect(page.get_by_text("No ties")).to_be_visible()
    assert empty.ties(edith.id) == []
