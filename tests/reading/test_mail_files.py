"""Mail as different programs save it. The messages are made up."""

import codecs
import plistlib
import struct
from base64 import encodebytes
from email.message import EmailMessage

import compressed_rtf
import pytest
from asn1crypto import cms

from tests.reading.compound import compound, storage
from tests.reading.pst import mailbox
from tests.reading.samples import mail, pdf, read
from tests.support.servers import missing
from xlink import Corpus, Document
from xlink.reading.programs import READPST, Program

SUBJECT, BODY, HTML, RTF = 0x37, 0x1000, 0x1013, 0x1009


def encoded():
    """Its words are seen only if it is read as mail."""
    return mail(cte="base64").as_bytes()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("1.emlx", b"%d  \n" % len(encoded()) + encoded() + plistlib.dumps({"flags": 1})),
        ("a.eml", b"Received: from here\nwith no indentation\n" + encoded()),
        ("a.mbox", b"From jose 1 February\n" + encoded()),
        ("Inbox", b"From \n" + encoded()),
    ],
    ids=["emlx", "broken header", "odd separator", "bare separator"],
)
def test_the_same_message_in_other_files(tmp_path, name, content):
    assert read(tmp_path, name, content)[0].text == read(tmp_path, "b.eml", encoded())[0].text


def test_a_maildir_with_its_hidden_folders(corpus, tmp_path):
    for folder in ("new", ".Sent/cur"):
        (tmp_path / "post" / folder).mkdir(parents=True)
        (tmp_path / "post" / folder / "1706857200.M1.host").write_text("From: Ann Lee\n\nHello.")
    assert corpus.index(tmp_path / "post").added == 2
    assert corpus.document("cur/1706857200.M1.host").fields == {"from": "Ann Lee"}


def test_a_mailbox_keeps_two_messages_with_one_id_but_not_a_copy(tmp_path):
    messages = (f"From \nMessage-ID: <1@example.org>\n\n{body}\n" for body in ("Al", "Bo", "Al"))
    first, second, copy = read(tmp_path, "a.mbox", "".join(messages))
    assert (first.text, second.text, copy.lost) == ("Al", "Bo", False)
    assert first.id != second.id


def test_text_on_both_sides_of_an_attachment(tmp_path):
    rich, message = EmailMessage(), mail("Al. Cy.")
    rich.set_content("<p>Al.", subtype="html")
    rich.add_attachment("Bo.", filename="b.txt")
    rich.add_attachment("<p>Cy.", subtype="html", disposition="inline")
    message.make_alternative()
    message.attach(rich)
    letter, attached = read(tmp_path, "a.eml", message.as_bytes())
    assert letter.text.endswith("café\n\nAl.\n\nCy.") and attached.text.strip() == "Bo."


def test_files_encoded_in_older_ways(tmp_path):
    inline = codecs.encode(pdf("Bo"), "uu").decode().replace("<data>", "b.pdf")
    letter, attached = read(tmp_path, "a.eml", f"From: Al\n\nSee this.\n{inline}")
    assert letter.text.endswith("See this.") and (attached.id, attached.text) == (
        "a.eml/b.pdf",
        "Bo",
    )
    head = b"From: Al\nContent-Type: message/rfc822\nContent-Transfer-Encoding: base64\n\n"
    assert read(tmp_path, "a.eml", head + encodebytes(encoded()))[1].text.endswith("figures.")


def test_a_signed_message_is_read_and_an_encrypted_one_gives_its_envelope(tmp_path):
    head = b"From: Al\nContent-Type: application/pkcs7-mime\nContent-Transfer-Encoding: base64\n\n"
    inside = {"content_type": "data", "content": b"Content-Type: text/plain\n\nAsk Bo."}
    signed = {
        "version": "v1",
        "digest_algorithms": [],
        "encap_content_info": inside,
        "signer_infos": [],
    }
    seal = cms.ContentInfo({"content_type": "signed_data", "content": signed}).dump()
    assert read(tmp_path, "a.eml", head + encodebytes(seal))[0].text == "From: Al\n\nAsk Bo."
    letter, skipped = read(tmp_path, "a.eml", head + encodebytes(b"sealed"))
    assert letter.text == "From: Al" and "encrypted" in skipped.cause


@pytest.mark.parametrize(
    "body",
    [
        {BODY: "Ask Søren."},
        {HTML: "<p>Ask Søren.".encode()},
        {RTF: compressed_rtf.compress(rb"{\rtf1 Ask S\'f8ren.}")},
    ],
    ids=["text", "html", "rtf"],
)
def test_an_outlook_message_with_a_file_and_a_message_attached(tmp_path, body):
    inner = {"__substg1.0_3701000D": storage({SUBJECT: "Old", BODY: "Di"}, 24)}
    members = {
        "__recip_version1.0_#00000000": storage(
            {0x3001: "Day, Bo", 0x39FE: "bo@example.org", 0xC15: 3}
        ),
        "__attach_version1.0_#00000000": storage({0x3707: "c.pdf", 0x3701: pdf("Cy")}),
        "__attach_version1.0_#00000001": storage({0x3001: "Old"}, **inner),
    }
    sender = {0xC1A: "Ann Lee", 0xC1F: "/O=ACME/CN=ALEE", 0x3FDE: 65001}
    content = compound(storage({SUBJECT: "Keys", **sender, **body}, 32, **members))
    assert {item.id: item.text for item in read(tmp_path, "a.msg", content)} == {
        "a.msg": "From: Ann Lee\n\nBcc: Day, Bo <bo@example.org>\n\nSubject: Keys\n\nAsk Søren.",
        "a.msg/c.pdf": "Cy",
        "a.msg/Old": "Subject: Old\n\nDi",
    }


def test_a_signed_outlook_message_keeps_its_body_and_attachments(tmp_path):
    (inside := mail("Ask Bo.")).add_attachment(pdf("Cy"), "application", "pdf", filename="c.pdf")
    signed = (
        b"Content-Type: multipart/signed; boundary=s\n\n--s\n%s\n"
        b"--s\nContent-Type: application/pkcs7-signature\n\nxx\n--s--\n" % inside.as_bytes()
    )
    held = {"__attach_version1.0_#00000000": storage({0x370E: "multipart/signed", 0x3701: signed})}
    items = read(tmp_path, "a.msg", compound(storage({SUBJECT: "Keys"}, 32, **held)))
    assert {i.id: i.text for i in items} == {
        "a.msg": "Subject: Keys\n\nAsk Bo.",
        "a.msg/c.pdf": "Cy",
    }


@pytest.mark.parametrize(
    ("name", "codec", "pages"),
    [
        ("髙橋花子です", "cp932", {0x3FDE: 50220}),
        ("張小芬", "cp950", {0x3FDE: 950}),
        ("Дарья Мельник", "cp1251", {0x3FDE: 65001, 0x3FFD: 1251}),
    ],
)
def test_an_outlook_contact_in_an_old_code_page(tmp_path, name, codec, pages):
    texts = {0x1A: "IPM.Contact", SUBJECT: name, BODY: name, 0x3A16: "Acme"}
    narrow = {f"__substg1.0_{n:04X}001E": f"{text}\0".encode(codec) for n, text in texts.items()}
    (card,) = read(tmp_path, "a.msg", compound(storage(pages, 32, **narrow)))
    assert card.text == f"Subject: {name}\n\n{name}\n\nAcme"


def test_an_outlook_mailbox_goes_through_readpst(tmp_path, monkeypatch):
    if not READPST.path:
        missing(f"No readpst. Run: {READPST.installation}")
    note = {0x1A: "IPM.Note", 0x42: "Ann Lee", 0x65: "ann@example.org"}
    content = mailbox(
        {
            "Inbox": [
                note | {HTML: b"<html>\n<p>Ask Bo."},
                note | {RTF: compressed_rtf.compress(rb"{\rtf1 Ask Cy.}")},
            ],
            "Deleted Items": [note | {BODY: "Ask Di."}],
            "Tasks": [{0x1A: "IPM.Task", SUBJECT: "Lease", BODY: "Ask Ed."}],
            "Rare": [{0x1A: "Custom.Form", BODY: "Ask Gus."}],
            "Notes": [{0x1A: "IPM.StickyNote", RTF: compressed_rtf.compress(rb"{\rtf1 Ask Flo.}")}],
        }
    )
    items = read(tmp_path, "a.pst", content)
    (rare,) = [item for item in items if not isinstance(item, Document)]
    assert (rare.place, rare.lost) == ("Rare", True) and "rare kind (1)" in rare.cause
    endings = sorted(item.text.split("\n\n")[-1] for item in items if item != rare)
    assert endings == ["Ask Bo.", "Ask Cy.", "Ask Di.", "Ask Ed.", "Ask Flo."]
    monkeypatch.setattr(Program, "path", None)
    assert "install readpst" in read(tmp_path, "a.pst", content)[0].cause


def test_a_mailbox_without_a_suffix_may_begin_with_a_web_page(tmp_path):
    message = "From al Thu Feb  1 23:30:00 2024\nContent-Type: text/html\n\n<html><p>{}\n"
    letters = read(tmp_path, "Inbox", message.format("Bo") + message.format("Cy"))
    assert [letter.text for letter in letters] == ["Bo", "Cy"]


@pytest.mark.parametrize(
    ("tidy", "sloppy"),
    [
        ('boundary="=_a/b"', "boundary==_a/b"),
        ("mixed; boundary", "mixed boundary"),
        ("mixed; boundary", "mixed;\nboundary"),
        ('boundary="=_a/b"', 'boundary="another"'),
        ('; boundary="=_a/b"', ""),
        ("html; charset", "html charset"),
        ("text/html", '"text/html"'),
        ("Encoding: base64", "Encoding: Base64; "),
        ("Encoding: base64", 'Encoding : "base64"'),
        ("Content-Type: multi", "Content-Type : multi"),
        ("From: Al", "From: Al\nDate: Thu, 99 Feb 99999999999 25:61 +9999"),
    ],
)
def test_sloppy_headers_are_read_as_mail_programs_read_them(tmp_path, tidy, sloppy):
    message = (
        'From: Al\nContent-Type: multipart/mixed; boundary="=_a/b"\n\n--=_a/b\n'
        "Content-Type: text/html; charset=koi8-r\nContent-Transfer-Encoding: base64\n\n"
        f"{encodebytes('<b>Дарья</b>'.encode('koi8-r')).decode()}--=_a/b--\n"
    )
    (letter,) = read(tmp_path, "a.eml", message.replace(tidy, sloppy))
    assert letter.text == "From: Al\n\nДарья"


def test_winmail_gives_its_body_and_its_files(tmp_path):
    def field(level, tag, data):
        return struct.pack("<BII", level, tag, len(data)) + data + b"\0\0"

    wrapper = b"\x78\x9f\x3e\x22\1\0" + field(1, 0x69007, struct.pack("<II", 1251, 0))
    wrapper += field(1, 0x2800C, "Спросите Дарью.\0".encode("cp1251")) + field(
        2, 0x69002, bytes(14)
    )
    wrapper += field(2, 0x18010, "Счёт.pdf\0".encode("cp1251")) + field(2, 0x6800F, pdf("Cy"))
    (message := mail()).add_attachment(wrapper, "application", "ms-tnef", filename="winmail.dat")
    assert {item.id: item.text for item in read(tmp_path, "a.eml", message.as_bytes())[1:]} == {
        "a.eml/winmail.dat": "Спросите Дарью.",
        "a.eml/winmail.dat/Счёт.pdf": "Cy",
    }


def test_mail_that_was_indexed_as_prose_gains_its_structure_and_keeps_its_judgement(
    tmp_path,
):
    corpus = Corpus(tmp_path / "store", embedding="none")
    body, ids = "Ann Lee, the harbour master, signed the lease.", ["post/a.eml", "post/b.eml"]
    (tmp_path / "post").mkdir()
    for key in ids:
        (tmp_path / key).write_text(f"From: Al\nBcc: Bo Day\n\n{body}")
    corpus.add(Document(key, f"From: Al\n\n{body}", source=str(tmp_path / key)) for key in ids)
    corpus.different("Ann Lee", *ids)
    assert corpus.index(tmp_path / "post").changed == 2
    assert [part.name for part in corpus.document(ids[0]).parts if part.name] == ["Al", "Bo Day"]
    assert len(corpus.resolve("Ann Lee").entities) == 2
    assert corpus.status().lost_judgements == 0
    corpus.close()


def test_a_mail_programs_day_zero_is_no_date(tmp_path):
    (message := mail()).replace_header("Date", "Mon, 31 Dec 1979 16:00:00 -0800")
    assert read(tmp_path, "a.eml", message.as_bytes())[0].date is None


def test_a_deputy_and_another_address_for_replies_are_shown(tmp_path):
    message = "From: Al <al@example.org>\nSender: Bo Ek <bo@example.org>\nReply-To: {}\n\nHello."
    (letter,) = read(tmp_path, "a.eml", message.format("Cy Lund <cy@example.org>"))
    assert "Sender: Bo Ek" in letter.text and "Cy Lund" in letter.text
    assert "Reply" not in read(tmp_path, "a.eml", message.format("al@example.org"))[0].text
