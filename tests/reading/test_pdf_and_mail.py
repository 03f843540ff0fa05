import pytest

from tests.reading.samples import mail, pdf, read, word


def test_a_pdf_knows_where_its_pages_start(tmp_path):
    content = pdf("José Lloyd-\nJones is chair-\nman.", "", "Ann Lee")
    (document,) = read(tmp_path, "download", content)
    assert document.text.startswith("José Lloyd-Jones is chairman.")
    assert document.text[document.pages[2] :] == "Ann Lee"
    assert (len(document.pages), document.title, document.date) == (3, "Minutes", "2024-02-01")


@pytest.mark.parametrize(
    ("cause", "content"),
    {
        "OCR could read little or nothing": pdf(None, None),
        "encrypted": pdf("Ann Lee", encrypted=True),
        "damaged": pdf("Ann Lee")[:60],
    }.items(),
    ids=["scanned", "encrypted", "damaged"],
)
def test_a_pdf_without_text_says_why(tmp_path, cause, content):
    (skipped,) = read(tmp_path, "a.pdf", content)
    assert cause in skipped.cause


def test_a_mail_and_its_attachments(tmp_path):
    message = mail()
    message.add_alternative("<p>Ann Lee has the <b>figures</b>.", subtype="html")
    for name, content in [("a.pdf", pdf("Bo")), ("a.pdf", pdf(None)), ("../b.docx", word("Cy"))]:
        message.add_attachment(content, "application", "octet-stream", filename=name)
    message.add_attachment(mail("Di"))
    letter, first, second, forwarded, scan = read(tmp_path, "m.eml", message.as_bytes())
    assert letter.text == (
        "From: José Peña <jose@example.org>\n\nSubject: The café\n\nAnn Lee has the figures."
    )
    assert (letter.title, letter.date) == ("The café", "2024-02-01")
    assert [(d.id, d.text[-2:]) for d in (first, second, forwarded)] == [
        ("m.eml/a.pdf", "Bo"),
        ("m.eml/.._b.docx", "Cy"),
        ("m.eml/attachment.eml", "Di"),
    ]
    assert "attachment a.pdf, page 1: a scan" in str(scan)


@pytest.mark.parametrize("label", ["", "windows-1252", "iso-8859-1", "us-ascii", "utf-8", "x-odd"])
def test_a_windows_html_mail_is_not_read_as_another_script(tmp_path, label):
    message = (
        f"From: jp@example.org (José Peña)\r\nContent-Type: text/html; charset={label}\r\n\r\n"
        "<p>Søren’s café</p>"
    )
    (letter,) = read(tmp_path, "m.eml", message.encode("cp1252"))
    assert letter.text == "From: jp@example.org (José Peña)\n\nSøren’s café"


@pytest.mark.parametrize("charset", ["koi8-r", "iso-2022-jp", "utf-16"])
def test_a_mail_is_read_in_the_charset_that_it_names(tmp_path, charset):
    message = mail("", charset=charset)
    message.set_content("Иван".encode(charset), "text", "plain", params={"charset": charset})
    assert read(tmp_path, "m.eml", message.as_bytes())[0].text.endswith("Иван")


def test_a_mailbox_gives_lasting_ids(tmp_path):
    def mailbox(*bodies):
        separator = b"From jose@example.org Thu Feb  1 23:30:00 2024\n"
        return b"\n".join(separator + mail(body).as_bytes() for body in bodies)

    one, two = read(tmp_path, "Inbox", mailbox("Hi.\n\nFrom here on\n>From there", "Bo"))
    assert one.text.endswith("Hi.\n\nFrom here on\nFrom there")
    assert one.id != two.id
    assert read(tmp_path, "Inbox", mailbox("Al", "Bo").replace(b"\n", b"\r"))[1].text == two.text
    assert read(tmp_path, "Inbox", mailbox("Bo")) == [two]
    known = mailbox("Bo").replace(b"Subject:", b"Message-ID: <1@example.org>\nSubject:")
    saved = [known, known.replace(b"\n", b"\r"), known.replace(b"Bo\n", b"Edited\n")]
    assert len({read(tmp_path, "Inbox", content)[0].id for content in saved}) == 1


@pytest.mark.parametrize(
    ("stamp", "date"), [(b"20000101000000", None), (b"20000101093000", "2000-01-01")]
)
def test_a_clock_that_was_never_set_dates_no_pdf(tmp_path, stamp, date):
    (document,) = read(tmp_path, "a.pdf", pdf("Ann Lee").replace(b"20240201093000", stamp))
    assert document.date == date
