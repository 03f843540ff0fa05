"""Labels and profiles claim only what the text says of this bearer. All texts are made up."""

import pytest

from xlink import Document
from xlink.annotating.chaining.chains import Summary, person_chains, thing_chain
from xlink.annotating.chaining.descriptions import description
from xlink.annotating.text.sentences import Sentences
from xlink.linking import profile as profiles
from xlink.names.people import parse_person


def profile(members):
    written = [(m.chain, [m.document.text[a:b] for a, b in m.chain.mentions]) for m in members]
    return profiles.profile(members, *profiles.names_of(written))


def summaries(*texts, name="Ada Berg"):
    documents = [Document(str(number), text) for number, text in enumerate(texts)]
    return [
        Summary(d, chain) for d in documents for chain in person_chains(d, [parse_person(name)])
    ]


@pytest.mark.parametrize(
    ("text", "job"),
    [
        ("Ada Berg, the mayor of Tarnside, opened the fair.", "mayor of Tarnside"),
        ("According to Ada Berg, the treasurer, nothing is missing.", "treasurer"),
        ("Prices will rise, according to Ada Berg, an analyst at Kirrin.", "analyst at Kirrin"),
        ("The club sacked its coach, Ada Berg, on Monday.", "coach"),
        (
            "Berg spoke. Ada Berg was a director at Kirrin and later ran a farm.",
            "director at Kirrin",
        ),
        ("They met former police commissioner Ada Berg.", "former police commissioner"),
        (
            "Deputy Trade and Fisheries Minister Ada Berg left.",
            "deputy Trade and Fisheries minister",
        ),
        ("Ada Berg, a professor of law and ethics, agreed.", "professor of law and ethics"),
        ("Following a letter from Ada Berg, the director of the museum stepped down.", ""),
        ("The fund grew, but unlike Ada Berg, the treasurer took no bonus.", ""),
        ("According to Ada Berg, the chairman of Kirrin sold 15,000 shares.", ""),
        ("They want Ada Berg, a former mayor to lead the inquiry.", "former mayor"),
        ("The board praised Ada Berg, the chairman said.", ""),
        ("After thanking the bishop, Ada Berg went home.", ""),
        ("The buyer, Ada Berg, phoned Kirrin chairman Bo Lind.", ""),
        ("The buyer, Ada Berg, met Kirrin's chairman, Bo Lind.", ""),
        ("The father of Ada Berg was a baker.", ""),
        ("Boasts Kirrin chairman Ada Berg: we are the best.", ""),
        ("Noting Kirrin chairman Ada Berg's words, they sold.", ""),
        ("United Kirrin chairman Ada Berg left.", "United Kirrin chairman"),
        ("Boeing Kirrin chairman Ada Berg left.", "Boeing Kirrin chairman"),
        ("He met Ada Berg, head of Kirrin Corp. The Lind group sold out.", "head of Kirrin Corp."),
        ("They hired Bo Lind, son of Ada Berg, a welder.", ""),
        ("Present were Ada Berg, Defence Secretary Bo Lind and others.", ""),
        ("We wrote to Ada Berg, and Mr. Berg's senior adviser, Bo Lind.", ""),
        ("Ask Ada Berg, a director of\n> sales at Kirrin.", "director of sales at Kirrin"),
        ("Bo Lind, chairman, Ada Berg, and two guests attended.", ""),
        ("They met the adviser to the President Ada Berg.", ""),
        ("They met a spokesman for Governor Ada Berg.", "governor"),
        ("They met Kirrin press secretary Ada Berg.", "Kirrin press secretary"),
        ("They called Navy Director Admiral Ada Berg.", "Navy director"),
        ("They called Vice Admiral Ada Berg.", "vice admiral"),
        ("Volume II of II Special Counsel Ada Berg", "special counsel"),
        ("So said Ada Berg, spokesman for Gov. Bo Lind.", "spokesman for Gov. Bo Lind"),
        ("See Ada Berg, Kirrin campaign manager: Rivals stole our files.", ""),
        ("See Ada Berg, Longtime Kirrin attorney says he paid.", ""),
        ("Ada Berg left.\nBerg, Ottla Head of the Kirrin Fund.", ""),
        ("Bo Lind\nTreasurer\nAda Berg\n", ""),
    ],
)
def test_a_label_holds_the_bearers_own_job_or_none(text, job):
    assert profile(summaries(text)).label.lower() == f"Ada Berg, {job}".strip(", ").lower()


@pytest.mark.parametrize(
    "text",
    [
        "It saw the fall of Kirrin, the state rescue of Dunmarrow, and the end of the ferry.",
        "Our mission to the Kirrin is the direct link between us.",
    ],
)
def test_what_is_said_of_another_thing_describes_nothing(text):
    start = text.index("Kirrin")
    assert description(text, (start, start + 6), (0, len(text)), person=False) == ""


@pytest.mark.parametrize(("owner", "label"), [("The", "Senate"), ("Italy's", "Senate, Italy")])
def test_a_label_gives_a_bodys_country_only_if_the_text_does(owner, label):
    text = f"{owner} Senate met. It asked what Peru knew, whom Peru paid and what Peru wants."
    document, start = Document("a", text), len(owner) + 1
    chain = thing_chain(Sentences.of(document), "ORG", "Senate", [(start, start + 6)], [])
    assert profile([Summary(document, chain)]).label == label


def test_a_profile_quotes_no_sentence_that_hangs_on_a_pronoun():
    found = profile(
        summaries(
            "Kirrin's buyer fell out with Ada Berg. She had smuggled Zanzibar cloves for years."
        )
    )
    assert [quote.text for quote in found.quotes] == ["Kirrin's buyer fell out with Ada Berg."]
    assert "Zanzibar" not in found.terms


def test_a_passage_quoted_down_a_thread_has_one_vote():
    quoted = ["I hear that Ada Berg, a trader at Dunmarrow, wants the gas contract."] * 5
    own = [
        "Ada Berg, an auditor at Kirrin, has read the accounts.",
        "The books went to Ada Berg, an auditor at Kirrin.",
    ]
    assert profile(summaries(*quoted, *own)).label == "Ada Berg, auditor at Kirrin"


@pytest.mark.parametrize(
    ("after", "dates"),
    [
        (" 1702-1768", (1702, 1768)),
        (" [1702 – 1768]", (1702, 1768)),
        (", b. 3 May 1702, d. 1768", (1702, 1768)),
        ("\nBorn: 3/5/1702 in Leeds\nDied: abt. 1768", (1702, 1768)),
        (". Date of birth: 4 June 1971", (1971, None)),
        (" 1992-1996", (None, None)),
        (" wept. Her son was born in 1702.", (None, None)),
    ],
)
def test_life_dates_are_read_as_lists_and_forms_give_them(after, dates):
    (summary,) = summaries(f"Ada Berg{after}")
    assert (summary.chain.born, summary.chain.died) == dates


@pytest.mark.parametrize(
    ("aside", "mentions"), [("Her mother was governor.", 1), ("Her mother was a baker.", 2)]
)
def test_a_titled_surname_is_not_hers_if_the_office_is_a_relatives(aside, mentions):
    (summary,) = summaries(f"Kirrin hired Ada Berg. {aside} Later, Governor Berg signed the law.")
    assert len(summary.chain.mentions) == mentions
