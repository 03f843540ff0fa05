"""Search, ties and the timeline on the page."""

from itertools import combinations

from playwright.sync_api import expect

from tests.support.page import follow, press
from xlink import Document

# Made up.
FIRST = "Rain fell on the harbour all week.\n\n"
SECOND = "🎻 Edith Marlowe, chairman of Halden Shipping Ltd, resigned on 3 June 2017."
MEASURES = """({_cyreg: {cy}}) => [
    cy.nodes().map((node) => node.boundingBox()),
    cy.edges().map((edge) => {
        const [a, b] = edge.connectedNodes().map((node) => node.position());
        return Math.hypot(a.x - b.x, a.y - b.y);
    }),
]"""


def test_a_tie_a_moment_and_a_hit_each_lead_to_their_page(empty, spacy_model, page):
    def expect_second_page():
        follow(page, "minutes, page 2")
        expect(page.locator(".text")).to_have_text(SECOND)
        expect(page.locator(".quoted", has_text="chairman")).to_be_visible()
        page.go_back()

    empty.add([Document("minutes", FIRST + SECOND, pages=(0, len(FIRST)))])
    empty.link(quick=True)
    page.goto("./#/search?query=resigned")
    expect(page.locator(".hits mark")).to_have_text("resigned")
    expect_second_page()
    (edith,) = empty.entities("marlowe").items
    page.goto(f"./#/entity?id={edith.id}&tab=timeline")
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


def test_a_tie_is_taught_where_a_path_has_only_a_passage(empty, page):
    empty.add([Document("minutes", "Edith Marlowe filed a lawsuit against Halden Shipping Ltd.")])
    one, other = (empty.resolve(n).entities[0].id for n in ("Edith Marlowe", "Halden Shipping Ltd"))
    page.goto(f"./#/chains?one={one}&other={other}")
    expect(page.get_by_text("name both, which is no tie")).to_be_visible()
    page.goto(f"./#/entity?id={one}&tab=ties")
    press(page, "Teach a kind of tie…")
    page.get_by_label("Its name").fill("sued")
    page.get_by_label("A sentence that states it").fill("{PERSON} sued {ORG}")
    page.keyboard.press("Enter")
    expect(page.locator(".quotes h3")).to_contain_text("sued Halden Shipping")


def test_no_name_in_the_network_covers_another(empty, spacy_model, page):
    posts = {
        "chairman": "Halden Shipping",
        "director": "Corvane Steel",
        "treasurer": "Tornow Glass",
    }
    said = (f"Edith Marlowe, {post} of {firm} Ltd, spoke." for post, firm in posts.items())
    empty.add([Document("minutes", " ".join(said))])
    empty.link(quick=True)
    (edith,) = empty.entities("marlowe").items
    for also in "", empty.ties(edith.id)[0].other:
        page.goto(f"./#/entity?id={edith.id}&tab=ties&also={also}")
        page.reload()
        expect(page.locator(".network canvas").first).to_be_visible()
        boxes, lengths = page.locator(".network").evaluate(MEASURES)
        assert len(boxes) == 4
        for a, b in combinations(boxes, 2):
            assert any(a[f"{x}2"] < b[f"{x}1"] or b[f"{x}2"] < a[f"{x}1"] for x in "xy")
        assert min(lengths) > 100  # pixels, which leaves room for the words on a line
