"""The shareable report."""

import json

import pytest
from bs4 import BeautifulSoup

from tests.support.stories import BANKER, SMITH_GROUPS, SMITHS
from xlink import Document


def parsed(page):
    return BeautifulSoup(page, "html.parser")


def cited(section):
    return {cite.text.removeprefix("Story ") for cite in section.select(":scope > figure cite")}


def test_each_bearer_has_its_evidence_quoted_and_its_sources_named(smiths):
    report = parsed(smiths.report("John Smith"))
    sections = report.select("section")
    assert list(map(cited, sections)) == SMITH_GROUPS
    assert "3 entities, in 9 documents" in " ".join(report.text.split())
    first = sections[0].select_one(":scope > figure")
    assert (first.blockquote.text, first.mark.text) == (SMITHS["banker1"], "John Smith")
    assert "2020-01-15" in first.figcaption.text
    assert "words" in [row.text for row in sections[0].select(".evidence th")]
    assert [a["href"] for a in report.select("a")] == [f"#{s['id']}" for s in sections]
    assert not report.select("script, link, [src]") and "url(" not in report.style.text


def test_it_says_what_it_leaves_out(local):
    local.resolve("John Smith")
    local.add([Document("keeper1", "Changed.")])
    report = parsed(local.report(limit=2, quotes=2))
    text = " ".join(report.text.split())
    assert "The 2 largest of 3 entities" in text
    assert "2 of its 4 documents" in text
    assert "Left out: 1 document changed" in text
    assert list(map(cited, report.select("section"))) == [
        {"banker1", "banker3"},
        {"keeper2", "keeper3"},
    ]


def test_a_filtered_list_says_how_it_is_filtered(smiths):
    assert parsed(smiths.report()).h1.text == "Who is who"
    title = parsed(smiths.report(type="person", query="smith")).h1.text
    assert title == "Who is who: only type person, names with “smith”"


def test_it_follows_judgements_and_the_method(local):
    banker, keeper, _ = local.resolve("John Smith").entities
    local.merge(banker.id, keeper.id)
    local.rename(banker.id, "Banker and keeper")
    report = parsed(local.report(entity=keeper.id))
    assert report.h1.text == "Banker and keeper"
    assert cited(report.section) == SMITH_GROUPS[0] | SMITH_GROUPS[1]
    assert "1 link made by a person’s judgement" in report.text
    local.resolve("John Smith", method="paper", threshold=0.05)
    assert "The weakest link: cosine" in local.report("John Smith")


def test_text_stays_text_and_no_folder_is_given_away(empty, tmp_path):
    markup = '<script>x</script><img src=x> {{ 7 * 7 }} "&amp;'
    records = [
        {"id": f"{markup}{n}", "title": markup, "url": url, "text": f"Ann Lee said {markup} today."}
        for n, url in enumerate(["javascript:void(0)", 'https://example.org/"><b>'])
    ]
    (tmp_path / "wire.jsonl").write_text("\n".join(map(json.dumps, records)))
    empty.index(tmp_path / "wire.jsonl")
    empty.rename(empty.resolve("Ann Lee").entities[0].id, markup)
    page = empty.report("Ann Lee")
    report = parsed(page)
    assert not report.select("script, img, b")
    assert report.h2.text == report.cite.text == markup and markup in report.blockquote.text
    assert [a["href"] for a in report.select("section > figure a")] == [records[1]["url"]]
    assert "in wire.jsonl" in report.text and str(tmp_path) not in page


def test_a_long_quotation_is_cut_around_the_name(empty):
    text = " ".join(f"So it went, {'and so on, ' * n}said Ann Lee." for n in range(20, 29))
    empty.add([Document("long", text)])
    quote = parsed(empty.report("Ann Lee")).blockquote
    assert quote.mark.text == "Ann Lee" and len(quote.text) < 720 and quote.text.endswith("…")


def test_the_command_writes_the_file(local, run, tmp_path):
    local.add([Document("é", BANKER[0].format("Zoë Ångström"), date="1996")])
    output = tmp_path / "report.html"
    assert run("report", "Zoë Ångström", "--output", output).exit_code == 0
    assert parsed(output.read_bytes()).mark.text == "Zoë Ångström"
    assert run("report", "Nobody Atall", "--output", output).exit_code == 0
    assert "Nothing was found" in output.read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--entity", "e0"], "no entity e0"),
        (["Ann Lee", "--entity", "e0"], "not both"),
        (["--output", "no/such/report.html"], "no folder"),
    ],
)
def test_a_failure_leaves_the_old_file(run, tmp_path, arguments, cause):
    output = tmp_path / "report.html"
    output.write_text("old")
    result = run("report", "--output", output, *arguments)
    assert (result.exit_code, output.read_text()) == (1, "old")
    assert cause in result.stderr
