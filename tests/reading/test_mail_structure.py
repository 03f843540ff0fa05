"""The messages here are made up."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.reading.samples import mail, marked, read
from xlink.reading.mail.history import structure
from xlink.reading.mail.parties import parties


def people(document):
    return [(p.role, p.name, p.address) for p in document.parts if p.kind == "party"]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ('"Berg, Ada" <AB@example.org>, tq@example.org', ["Berg, Ada|ab@", "|tq@"]),
        (
            "Berg, Ada; Quill, Tomas J.; 'Ines Marlow (E-mail)'",
            ["Berg, Ada|", "Quill, Tomas J.|", "Ines Marlow|"],
        ),
        (
            "Ada Berg/HOU/ACME@ACME, Tomas \nQuill@ACME, Ines Marlow",
            ["Ada Berg|", "Tomas Quill|", "Ines Marlow|"],
        ),
        (
            "Berg, Ada </O=ACME/CN=Aberg>, Van Dam, Teun <t@example.org>",
            ["Berg, Ada|", "Van Dam, Teun|t@"],
        ),
        ("ab@example.org (Ada Berg)", ["Ada Berg|ab@"]),
        ("Ada Berg [mailto:ab@example.org]", ["Ada Berg|ab@"]),
        ("'ab@example.org'; undisclosed-recipients:;", ["|ab@"]),
    ],
)
def test_parties_as_mail_programs_print_them(written, expected):
    found = parties(written, (0, len(written)), "to")
    assert [f"{p.name}|{p.address.removesuffix('example.org')}" for p in found] == expected


def test_the_envelope_and_the_thread(tmp_path):
    message = mail()
    message["Bcc"] = "Ada Berg <ab@example.org>"
    message["Message-ID"], message["In-Reply-To"] = "<3@example.org>", "<2@example.org>"
    message["References"] = "<1@example.org> <2@example.org>"
    (letter,) = read(tmp_path, "m.eml", message.as_bytes())
    assert people(letter) == [
        ("from", "José Peña", "jose@example.org"),
        ("bcc", "Ada Berg", "ab@example.org"),
    ]
    assert marked(letter, "party")[1] == "Ada Berg <ab@example.org>"
    assert marked(letter, "envelope")[0].endswith("Subject: The café")
    assert [letter.fields[name][0] for name in ("message_id", "in_reply_to", "thread")] == [*"321"]


def test_an_export_gives_its_names_only_to_addresses_that_spell_them(tmp_path):
    message = (
        "From: tq@example.org\nTo: ada.berg@example.org, sales@example.org\n"
        "X-From: Tomas Quill\nX-To: Ines Marlow, Ada K Berg\n\nHello."
    )
    assert people(read(tmp_path, "m.eml", message)[0]) == [
        ("from", "Tomas Quill", "tq@example.org"),
        ("to", "Ada K Berg", "ada.berg@example.org"),
        ("to", "", "sales@example.org"),
        ("to", "Ines Marlow", ""),
    ]


@pytest.mark.parametrize(
    "quoted",
    [
        " -----Original Message-----\nFrom: \tAda Berg\nSent:\tThursday, March 25, 2021 9:30 AM\n"
        "To:\tQuill, Tomas\nSubject:\tKeys\n\nThey are here.\n\nAda",
        "----- Forwarded by Jo Day/HOU/ACME on 03/26/2021\n08:00 AM -----\n\n\tAda Berg@ACME\n"
        "\tSent by: Jo Day\n\t03/25/2021 09:30 AM\n\t\t\n\t\t To: Tomas\nQuill/HOU/ACME@ACME\n"
        "\t\t cc: \n\t\t Subject: Keys\n\nThey are here.\n\nAda",
        '"Ada Berg" <ab@example.org> on 03/25/2021 09:30:00 AM\nPlease respond to ab@example.org\n'
        "To: Tomas Quill\ncc:\n\nSubject: Keys\n\nThey are here. Ada",
        "Von: Ada Berg\nDatum: 25.03.2021\nAn: Tomas Quill\nBetreff: Keys\n\nHier.\nAda",
        "On Thu, Mar 25, 2021 at 9:30 AM Ada Berg <\nab@example.org> wrote:\n\n> Here.\n>\n> Ada",
    ],
    ids=["outlook", "notes", "notes from outside", "german", "wrote"],
)
def test_an_earlier_message_has_its_own_sender_date_and_signature(tmp_path, quoted):
    body = f"Please fetch them.\n\nRegards,\nJosé\nHarbour Works\n\n{quoted}"
    (letter,) = read(tmp_path, "m.eml", mail(body).as_bytes())
    assert marked(letter, "quote") == [quoted]
    assert people(letter)[1][:2] == ("from", "Ada Berg")
    assert [p.date for p in letter.parts if p.kind == "envelope"] == ["2024-02-01", "2021-03-25"]
    assert marked(letter, "signature") == ["Regards,\nJosé\nHarbour Works", "Ada"]


@pytest.mark.parametrize(
    ("body", "subtype"),
    [
        ("On 25 March 2021, Ada Berg wrote:\n> Who has them?\n\nI do.\n\nJosé", "plain"),
        (
            "On 25 March 2021, Ada Berg wrote:<blockquote>Who has them?</blockquote>I do.<p>José",
            "html",
        ),
    ],
)
def test_an_answer_below_a_quotation_is_the_writers_own(tmp_path, body, subtype):
    (letter,) = read(tmp_path, "m.eml", mail(body, subtype=subtype).as_bytes())
    (quote,) = marked(letter, "quote")
    assert quote.startswith("On 25") and quote.endswith("Who has them?")
    assert marked(letter, "signature") == ["José"]


LINES = [
    "From: Ada Berg",
    "To: Bo",
    "Subject: x",
    "> ",
    ">> a",
    "",
    "Ada",
    "Thanks,",
    "--",
    "-----Original Message-----",
    "03/25/2021 09:30 AM",
    "cc:",
    "On 1 May 2021, Bo wrote:",
]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(LINES), max_size=20).map("\n".join))
def test_parts_lie_within_the_text(text):
    assert all(0 <= p.start < p.end <= len(text) for p in structure(text, "Ada Berg", []))
