"""The pages here are made up."""

from io import BytesIO

from pypdf import PdfWriter
from pypdf.annotations import FreeText

from tests.reading.samples import drawn, marked, pdf, read

BODIES = ["The roof leaks.", "Ada Berg signed.", "Rent is due.", "A crane fell.", "Nobody came."]


def test_running_headers_and_page_numbers_are_furniture_even_if_misread(tmp_path):
    headers = [
        "Harbour Commission of Inquiry // Confidential until the day of publication",
        "Harbonr Cornmission of lnquiry // Confidential unti1 the day of pnblication",
        "Harbour Commissien ef Inquiry // Cenfidential until the dav ef publicatien",
        "Harbour\nCommission of Inquiry // Confidential until the day of publication",
        "Harbour Commission of Inquiry // Confidentia1 until tbe day of publication",
    ]
    pages = [
        f"{top}\n{body}\n{n}" for n, (top, body) in enumerate(zip(headers, BODIES, strict=True))
    ]
    (report,) = read(tmp_path, "a.pdf", pdf(*pages))
    assert marked(report, "furniture") == [
        x for n, top in enumerate(headers) for x in (top, str(n))
    ]


def test_names_on_a_stack_of_forms_or_printed_mails_are_not_furniture(tmp_path):
    names = ["Ada Berg", "Tomas Quill", "Ines Marlow", "Jo Day", "Omar Haddad"]
    forms = [f"Full name of the applicant for a mooring in the harbour: {name}" for name in names]
    assert not marked(read(tmp_path, "a.pdf", pdf(*forms))[0], "furniture")
    mails = [f"From: Ada Berg\n{body}" for body in BODIES]
    assert not marked(read(tmp_path, "b.pdf", pdf(*mails))[0], "furniture")


def test_contents_are_furniture_but_a_price_list_is_not(tmp_path):
    entries = "Ada Berg ........ 2\nThe long story of\nthe roof ........ 5\nRent ........ 9"
    (report,) = read(tmp_path, "a.pdf", pdf(f"Contents\n{entries}", "It began in May."))
    assert marked(report, "furniture") == [f"Contents\n{entries}"]
    assert not marked(read(tmp_path, "b.pdf", pdf(f"Owed\n{entries}"))[0], "furniture")


def test_headings_cells_and_items(tmp_path):
    def draw(page):
        page.setFont("Helvetica", 18)
        for place, letter in enumerate("Ada Berg"):
            page.drawString(72 + page.stringWidth("Ada Berg"[:place]) + 4 * place, 740, letter)
        page.setFont("Helvetica", 11)
        lines = [
            "She leased the warehouse from Tomas",
            "Quill in the spring.",
            "2. The Second Lease",
            "It had two terms:",
            "• a rent",
            "• a deposit.",
        ]
        for row, line in enumerate(lines):
            page.drawString(72, 700 - 14 * row, line)
        page.drawString(72, 500, "Ines Marlow")
        page.drawString(250, 500, "Treasurer")

    (report,) = read(tmp_path, "a.pdf", drawn(draw))
    assert marked(report, "heading") == ["Ada Berg", "2. The Second Lease"]
    assert marked(report, "item") == ["• a rent", "• a deposit."]
    assert marked(report, "cell") == ["Ines Marlow", "Treasurer"]
    assert "Tomas\nQuill" in report.text


def test_form_values_and_notes_are_text(tmp_path):
    form = drawn(lambda page: page.acroForm.textfield(name="who", value="Ada Berg"))
    writer = PdfWriter(clone_from=BytesIO(form))
    writer.add_annotation(0, FreeText(text="Ask Tomas Quill.", rect=(72, 640, 450, 680)))
    writer.write(saved := BytesIO())
    assert read(tmp_path, "a.pdf", saved.getvalue())[0].text == "Ada Berg\n\nAsk Tomas Quill."


def test_an_embedded_file_is_a_further_document(tmp_path):
    writer = PdfWriter(clone_from=BytesIO(drawn(lambda page: page.drawString(72, 720, "Cover."))))
    writer.add_attachment("C:\\leases\\a.pdf", pdf("Ada Berg"))
    writer.write(saved := BytesIO())
    _, lease = read(tmp_path, "all.pdf", saved.getvalue())
    assert (lease.id, lease.text) == ("all.pdf/a.pdf", "Ada Berg")


def test_a_footnotes_mark_does_not_stick_to_a_name(tmp_path):
    def draw(page):
        text = page.beginText(72, 700)
        text.textOut("Berth B4 went to Ada Berg")
        text.setRise(4)
        text.setFont("Helvetica", 8)
        text.textOut("17")
        page.drawText(text)

    for name, content in (("a.pdf", drawn(draw)), ("a.html", "Berth B4 went to Ada Berg<sup>17")):
        assert read(tmp_path, name, content)[0].text == "Berth B4 went to Ada Berg 17"
