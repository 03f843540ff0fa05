import gzip
import random
import unicodedata

import pytest

from tests.reading.samples import marked, read
from xlink.reading import Skipped, read_file

TEXT = "José Müller’s café\nis in São Paulo.\n\n   It cost £5.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_and_line_endings_give_one_text(tmp_path, encoding, ending):
    (document,) = read(tmp_path, "960114.114", TEXT.replace("\n", ending).encode(encoding))
    assert (document.id, document.text) == ("960114.114", TEXT)


def test_what_looks_the_same_reads_the_same(tmp_path):
    typed = unicodedata.normalize("NFD", TEXT).replace(" ", "\xa0").replace("ll", "l\xadl")
    typed = f"\x1b[1;32m{typed}\x1b[0m".replace("Pa", "P\u200ba")
    assert read(tmp_path, "a.txt", typed)[0].text == TEXT


@pytest.mark.parametrize("text", ["It’s John’s", "The café of Mr. Peña.", "Søren paid £5"])
def test_short_windows_text_is_not_taken_for_another_script(tmp_path, text):
    assert read(tmp_path, "a.txt", text.encode("cp1252"))[0].text == text


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", b" \n\n", "no text"),
        ("a.jpg", random.Random(0).randbytes(3000), "binary"),
        ("a.txt", b"\0" * 3000, "binary"),
        ("a.xlsx", b"PK\3\4" + b"x" * 50, "damaged ZIP or Office file"),
        ("a.doc", b"\xd0\xcf\x11\xe0" + b"x" * 50, "damaged"),
        ("a.7z", b"7z\xbc\xaf" + b"x" * 50, "damaged 7-Zip"),
        ("a.rar", b"Rar!\x1a" + b"x" * 50, "unpack it"),
        ("a.txt.gz", gzip.compress(TEXT.encode())[:-9], "cut-off"),
        ("a.html", b"<script>app()</script>", "no text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_text_is_skipped_with_its_cause(tmp_path, name, content, cause):
    (skipped,) = read(tmp_path, name, content)
    assert cause in skipped.cause


def test_gzip_holds_any_format(tmp_path):
    (document,) = read(tmp_path, "a.csv.gz", gzip.compress(b"id,text\n7,Ann Lee\n"))
    assert (document.id, document.text) == ("7", "Ann Lee")


def test_a_page_keeps_what_a_visitor_sees(tmp_path):
    (page,) = read(
        tmp_path,
        "page.aspx",
        """<!DOCTYPE html><title> Staff
        list </title><meta name=Description content="Who works here">
        <link rel=canonical href="https://example.org/staff"><style>p {}</style>
        <meta property="article:published_time" content="2024-02-01T10:00:00Z">
        <nav><ul><li>Home<li>About</ul></nav><script>var x</script><!-- note -->
        <p><b>A</b>nn
        <i>Lee</i>&nbsp;writes.<br>Ask <a href="mailto:ann@example.org?subject=x">her</a> or
        <a href="mailto:bo@example.org">bo@example.org</a>.
        <table><tr><td>Ann<td>Lee</table><pre>one\ntwo</pre>""",
    )
    assert page.text.split("\n\n") == [
        "Staff list",
        "Who works here",
        "Home",
        "About",
        "Ann Lee writes.\nAsk her (ann@example.org) or bo@example.org.",
        "Ann",
        "Lee",
        "one\ntwo",
    ]
    assert page.title == "Staff list"
    assert (page.url, page.date) == ("https://example.org/staff", "2024-02-01")


@pytest.mark.parametrize(
    ("text", "declared", "actual"),
    [
        ("Иван Петров", "windows-1251", "cp1251"),
        ("Иван Петров", "windows-1251", "utf-8"),
        ("Peña’s", "iso-8859-1", "cp1252"),
        ("Këngë", "iso-8859-1", "cp1252"),
        ("Peña’s", "utf-8", "cp1252"),
        ("Peña’s", "utf-16", "cp1252"),
        ("Peña’s", "no-such-thing", "cp1252"),
        ("Peña’s", "base64", "cp1252"),
    ],
)
def test_a_page_is_read_whatever_it_declares(tmp_path, text, declared, actual):
    markup = f'<meta charset="{declared}"><p>{text}'.encode(actual)
    assert read(tmp_path, "a.html", markup)[0].text == text


def test_a_frameset_gives_its_text(tmp_path):
    markup = "<frameset><frame src=a><noframes><p>Ann Lee</p></noframes></frameset>"
    assert read(tmp_path, "a.html", markup)[0].text == "Ann Lee"


def test_unclosed_tags_may_nest_deeply(tmp_path):
    assert read(tmp_path, "a.html", "<span>" * 5000 + "Ann Lee")[0].text == "Ann Lee"


@pytest.mark.parametrize(
    "text", ["Ann wrote <html> and then </html> on the board.", '{"Quoted" she said.} Ann Lee']
)
def test_text_that_mentions_markup_stays_text(tmp_path, text):
    assert read(tmp_path, "a.txt", text)[0].text == text


def test_markdown_loses_its_marks(tmp_path):
    (note,) = read(
        tmp_path,
        "a.md",
        '---\ntitle: "Notes"\ndate: 2024-02-01\nauthor: Bo\n---\n# One\n'
        "**Ann** [Lee](https://example.org) spoke.\n\n|a|b|\n|-|-|\n|c|d|\n",
    )
    assert note.text.split("\n\n") == ["Notes", "One", "Ann Lee spoke.", *"abcd", "author: Bo"]
    assert (note.title, note.date, note.fields) == ("Notes", "2024-02-01", {"author": "Bo"})


def test_real_pages_are_all_read(data):
    paths = sorted(data.glob("web-pages/*/docs/*"))[::5]
    items = [item for path in paths for item in read_file(path)]
    assert len(items) > 250
    assert {item.cause for item in items if isinstance(item, Skipped)} <= {"holds no text"}


def test_a_page_marks_its_headings_cells_and_items(tmp_path):
    markup = (
        "<h1>Staff</h1><ul><li><p>Ann Lee</ul><td>Bo Day</td><td>Treasurer</td>"
        "<table><tr><td>Cy Fox</table><input value='Di Gray'><svg><text>Ed Hill</text></svg>"
    )
    (page,) = read(tmp_path, "a.html", markup)
    assert [marked(page, kind) for kind in ("heading", "item", "cell")] == [
        ["Staff"],
        ["Ann Lee"],
        ["Cy Fox"],
    ]
    assert page.text.split("\n\n")[2:] == ["Bo Day", "Treasurer", "Cy Fox", "Di Gray", "Ed Hill"]


def test_cards_and_events(tmp_path):
    cards = (
        "BEGIN:VCARD\r\nVERSION:2.1\r\nN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:Pe=C3=B1a;Jos="
        "\r\n=C3=A9\r\nORG:Lee\\, Day and Fox;Sales\r\nPHOTO;ENCODING=BASE64:AAAA\r\nEND:VCARD\r\n"
        "BEGIN:VCARD\r\nVERSION:3.0\r\nN:Lee;Ann\r\nFN:Ann L\r\n ee\r\n"
        "NOTE:Tall, and kind\r\nEND:VCARD\r\n"
    )
    assert [card.text for card in read(tmp_path, "a.vcf", cards)] == [
        "José Peña\n\nLee, Day and Fox, Sales",
        "Ann Lee\n\nTall, and kind",
    ]
    calendar = (
        "BEGIN:VCALENDAR\nBEGIN:VEVENT\nDTSTART:20240201T090000Z\nSUMMARY:Lunch\n"
        "ATTENDEE;CN=Ann Lee:mailto:ann@example.org\nEND:VEVENT\nEND:VCALENDAR\n"
    )
    (event,) = read(tmp_path, "a.ics", calendar)
    assert (event.text, event.date) == ("Lunch\n\nAnn Lee, ann@example.org", "2024-02-01")


def test_a_letter_that_xml_writes_as_a_number_is_read(tmp_path):
    (document,) = read(tmp_path, "a.xml", '<?xml version="1.0"?><payee>Ren&#233; Ek</payee>')
    assert "René Ek" in document.text
