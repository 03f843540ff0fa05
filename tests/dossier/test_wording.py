"""What made-up sentences state. Names are given, so that no tagger's mistake plays a part."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from xlink import Document
from xlink.annotating.chaining.chains import Chain
from xlink.annotating.text.passages import Passages
from xlink.annotating.text.sentences import Sentences
from xlink.annotating.ties.claims import claims
from xlink.annotating.ties.moments import moments
from xlink.annotating.ties.prose import Prose
from xlink.folding import words
from xlink.names.people import parse_person
from xlink.query.syntax.conditions import Phrase
from xlink.query.syntax.text import Searched

pytestmark = pytest.mark.usefixtures("tie_models")

CAST = dict.fromkeys(["Ann", "Bob", "Cy"], "PERSON") | {"Acme": "ORG", "Bolt": "ORG"}


def chains_of(text):
    every = tuple(Sentences(text).onward())
    found = {name: tuple(m.span() for m in re.finditer(name, text)) for name in CAST}
    return [Chain(CAST[name], name, spans, (), every) for name, spans in found.items() if spans]


def read(text, date=None):
    chains = chains_of(text)
    prose = Prose(Passages(Document("d", text, date=date)), chains)
    found = claims(prose, prose.about(range(len(chains))), [], lacking="")
    found = [(chains[c.one].name, c, chains[c.other].name) for _, some in found for c in some]
    return [one for one in found if one[1].kind != "description"]


def stated(text):
    return [
        " ".join(
            filter(None, [one, c.former and "former", c.role or c.kind, other, c.since, c.until])
        )
        for one, c, other in read(text)
        if c.kind != "event" and not c.unstated
    ]


@pytest.mark.parametrize(
    ("text", "tie"),
    [
        ("Ann, the chairman of Acme, did not comment.", "Ann chairman Acme"),
        ("They met Acme Director Admiral Bob.", "Bob Director Acme"),
        ("Former Acme vice president Ann spoke.", "Ann former vice president Acme"),
        ("Ann was a director of Acme from 1990 to 1994.", "Ann director Acme 1990 1994"),
        ("Ann is no longer a director of Acme.", "Ann former director Acme"),
        ("Ann was born in Averil. In 1999 she joined Acme.", "Ann member Acme 1999"),
        ("Acme was founded in 1950 by Bob.", "Bob founder Acme 1950"),
        ("Ann thanked her brother Bob.", "Bob brother Ann"),
        ("Ann married Bob in May 2001.", "Ann spouse Bob 2001-05"),
        ("Ann's chief of staff, Bob, took notes.", "Bob chief of staff Ann"),
        ("Bolt, a unit of Acme, makes nuts.", "Acme parent Bolt"),
        ("Acme said its Bolt subsidiary had grown.", "Acme parent Bolt"),
        ("Bolt is owned by Ann.", "Ann owner Bolt"),
        ("Ann moved away and in 1990 joined Acme.", "Ann member Acme 1990"),
        ("Ann is a lawyer who works for Acme.", "Ann employee Acme"),
        ("Ann rose to fame as a member of Acme.", "Ann member Acme"),
        ("Ann was born in May 1900 in Averil, the only child of Bob.", "Ann child Bob"),
        ("Ann loved Bob, whom she married.", "Ann spouse Bob"),
        ("Bob's ex-wife Ann spoke.", "Ann former wife Bob"),
        ("Acme is an airline. It is a subsidiary of Bolt.", "Bolt parent Acme"),
        ("Acme is a radio station. The station is owned by Bolt.", "Bolt owner Acme"),
        ("Bolt sued Acme and its chairman Bob.", "Bob chairman Acme"),
        ("Ann was Acme's Chief Credit Officer.", "Ann Chief Credit Officer Acme"),
        ("We met acting Acme Chief of Staff Bob.", "Bob acting Chief of Staff Acme"),
        ("They sent Minister Ann, envoy to Acme Bob and a clerk.", "Bob envoy to Acme"),
        ("Ann\nVice President\nAcme", "Ann Vice President Acme"),
        ("Acme holds a large stake in Bolt.", "Acme shareholder Bolt"),
        ("Ann lived near Acme, where she studied.", "Ann student Acme"),
        ("Ann, head of Acme's shipping arm, spoke.", "Ann affiliation Acme"),
        ("It was verified by Dun, Acme Chief of Staff Bob, and others.", "Bob Chief of Staff Acme"),
        ("Ann graduated with a degree in law from Acme.", "Ann graduate Acme"),
        ("Ann won the seat as the candidate of Acme.", "Ann candidate Acme"),
        ("Ann, chairman of the buyer, Acme, said so.", "Ann chairman Acme"),
        ("Ann became Acme's chief executive in February.", "Ann chief executive Acme"),
        ("Ann, a past chairman of Acme, spoke.", "Ann former chairman Acme"),
        ("Acme's Managing Director, Ann has said that it will grow.", "Ann Managing Director Acme"),
        ("Ann signed for Acme.", "Ann member Acme"),
        ("Ann sits on the board of Acme.", "Ann board member Acme"),
        ("Ann ran the audit. She reported directly to Bob.", "Ann reported to Bob"),
        ("In 2004 Ann was paid by Acme.", "Acme paid Ann"),
        ("Ann: Hello.\nAnn: Bob is here today. He is the treasurer of Acme.", "Bob treasurer Acme"),
        ("Ann: Hello.\nAnn: It is late. I am the treasurer of Acme.", "Ann treasurer Acme"),
    ],
)
def test_a_tie_keeps_its_role_direction_and_dates(text, tie):
    assert stated(text) == [tie]


@pytest.mark.parametrize(
    ("text", "ties"),
    [
        ("Ann studied law at Acme and art at Bolt.", "Ann student Acme; Ann student Bolt"),
        ("Ann played for Acme, Dun Rovers and Bolt.", "Ann player Acme; Ann player Bolt"),
        ("Ann had two sons, Bob and Cy.", "Bob son Ann; Cy son Ann; Bob sibling Cy"),
        ("Ann founded Acme with Bob.", "Ann founder Acme; Bob founder Acme"),
        ("Bob, head of Acme, parent of Bolt, spoke.", "Bob head Acme; Acme parent Bolt"),
        (
            "Cy was the son of Bob, a baronet, and the uncle of Ann.",
            "Cy son Bob; Cy uncle Ann",
        ),
    ],
)
def test_each_of_several_ties_has_its_own_ends(text, ties):
    assert sorted(stated(text)) == sorted(ties.split("; "))


@pytest.mark.parametrize(
    "text",
    [
        "Ann is not a director of Acme.",
        "Ann never worked for Acme.",
        "Ann denied that she owns Acme.",
        "Ann wasn’t married to Bob.",
        "Is Ann the chairman of Acme?",
        "They asked whether Ann had joined Acme.",
        "Acme may have acquired Bolt.",
        "Reports that Acme owns Bolt are false.",
        "Other Acme advisors also called Bob.",
        "Ann sued Acme and saw Bob.",
        "A friend of Ann joined Acme.",
        "Acme is a bank. It is not a subsidiary of Bolt.",
        "Acme is a bank. Was it founded by Ann?",
        "Ann and Bob were never married.",
        "Acme interviewed Admiral Bob.",
        "Acme counsel is investigating Bob.",
        "According to Acme officials, Bob agreed.",
        "After leaving the Acme, Ann called Bob.",
        "Ann attended the Acme conference.",
        "Acme trails state-owned Bolt.",
        "Cy spoke. Then the President called his lawyer, Bob.",
        "It rained all through the long summer of that year. Cy rang Bob. He works for Acme.",
        'Ann: Hello.\nAnn: The note says, "I am the treasurer of Acme."',
        "Ann hoped to meet Bob.",
        "According to Acme's chairman, Ann has left.",
        "Ann signed a lease with Acme.",
        "Ann's first days as ambassador to Acme were calm.",
        "Bob was a painter. He was poor. He was ill. Bob moved to town, where he taught. "
        "He wrote about a man who had lost his brother Cy.",
        "Bob was a painter. He was poor. He was ill. Bob moved to town, where he taught. "
        "Bob asked a friend to bring his son Cy.",
        "Acme grew. Crews at Bolt will strike. Ann, the company's treasurer, is sorry.",
        "Ann reported the theft to Bob.",
        "Cy alleged that Acme paid Bob.",
        "Acme found that Bob had fired the shots.",
        "See Ann, Acme lawyer says he paid.",
        "Quillfeather, Ann Head of Acme.",
        "Dunlop, Al Aide to Joe Dun Jr.\nQuillfeather, Ann Head of Acme.",
        "After receiving the president's order to fire Mr. Bob, the Acme counsel ... refused.",
        "They fear Cy fatigue. They respect Joe Dunlop. He is wise. He is calm. He is kind. "
        "He is old. He is the treasurer of Acme.",
        "Bob asked him to join Acme, and he joined Acme.",
        "Ann testified before Acme about the director.",
        "Acme grew fast. A rival sued. The company is owned by Bob.",
    ],
)
def test_a_denial_a_question_or_mere_company_is_no_tie(text):
    assert stated(text) == []


@pytest.mark.parametrize(
    ("text", "dated"),
    [
        ("On June 17, 2017, Ann called.", ("2017-06-17", "sentence", False)),
        ("Ann left on 3 March 1998.", ("1998-03-03", "sentence", False)),
        ("Ann called on December 30.", ("2019-12-30", "sentence", True)),
        ("Ann called in March.", ("2019-03", "sentence", True)),
        ("Ann will call in March.", ("2020-03", "sentence", True)),
        ("It rained in May 2004. Ann stayed in the house.", ("2020-01-05", "document", False)),
        ("Ann left last Tuesday.", ("2019-12-31", "relative", False)),
        ("It opened on 25/3/05. Ann came on 3/4/05.", ("2005-04-03", "sentence", False)),
        ("Ann may pay 1999 dollars on 3/4/05.", ("2020-01-05", "document", False)),
        ("At a dinner on 3 May 2004, Ann spoke.", ("2004-05-03", "sentence", False)),
        ("Police searched Ann's home in May 2004.", ("2004-05", "sentence", False)),
        ("Ann's board voted in May 2004.", None),
        ("Police arrested Ann's lawyer in May 2004.", None),
        ("Ann came on February 30, 2001.", None),
        ("After hearing from Ann, we met on 3 May 2004.", None),
        ("Ann praised the May 2004 report.", None),
        ("Ann sold the house that was built in 1990.", None),
        ("It rained in May 2004. Ann left in June.", None),
        ("It rained on January 2, 2017. On February 4, 20 l 8, Ann spoke.", None),
    ],
)
def test_a_moment_has_the_date_of_its_own_event(text, dated):
    found = [(c.since, c.role, c.year_inferred) for _, c, _ in read(text, "2020-01-05")]
    undated = moments(Passages(Document("d", text, date="2020-01-05")), chains_of(text)[0])
    found += [(m.date, m.basis, m.year_inferred) for m in undated]
    assert found == ([dated] if dated else [])


def test_a_date_is_given_only_to_those_in_its_clause():
    found = read("On 3 May 2004, Ann sent a letter to Bob, who had insulted Cy's dog.")
    assert sorted(one for one, _, _ in found) == ["Ann", "Bob"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Ann is not a director of Acme.", "denied"),
        ("Ann denied that she owns Acme.", "denied"),
        ("Is Ann the chairman of Acme?", "asked"),
        ("They asked whether Ann had joined Acme.", "asked"),
        ("Cy alleged that Acme paid Bob.", "alleged"),
        ("Acme may have acquired Bolt.", "supposed"),
        ("Ann will join Acme.", "planned"),
        ("Did you see Acme's chairman, Bob?", ""),
        ("We cannot bid, because Bolt is a unit of Acme.", ""),
    ],
)
def test_a_tie_that_is_not_given_as_a_fact_is_marked_with_the_reason(text, reason):
    assert {claim.unstated for _, claim, _ in read(text)} == {reason}


@pytest.mark.parametrize(
    "parts",
    [
        (
            "The bank failed.",
            "12 ",
            "Ann left in 2008.",
            "13 ",
            "“It was over.”",
            "14\n",
            "Bob wept.",
        ),
        (
            "The committee heard that the loans were all approved by Ann\n    Berg alone.",
            " ",
            "So.",
        ),
        ("The scan has a space before the stop .", "403 ", "So."),
        ("The committee heard that the loans had all been approved by\n\nthe chief.", " ", "So."),
    ],
)
def test_a_sentence_ends_at_a_footnote_mark_and_not_at_a_line_break(parts):
    text = "".join(parts)
    assert tuple(text[start:end] for start, end in Sentences(text).onward()) == parts[::2]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(["Straße", "Łódź", "北京", "ﬁne", "a", "e\u0301", "—", "İz", "7"])))
def test_every_indexed_word_is_found_at_its_own_place(pieces):
    text = " ".join(pieces)
    for word in set(words(text)):
        (spans,) = Phrase([word]).found(Searched(Document("a", text)))
        assert len(spans) == words(text).count(word)
        assert all(words(text[start:end]) == [word] for start, end in spans)


def test_a_post_with_an_owner_is_not_held_at_a_body_that_only_stands_near():
    text = "Acme has ordered a ferry from Bolt, its founder and chairman, Bob, said on Tuesday."
    assert not [tie for tie in stated(text) if "Bolt" in tie]


@pytest.mark.parametrize(
    ("text", "tied"),
    [
        ("Ann has been on the payroll of Acme since May.", ["Ann Acme"]),
        ("The paper is by Ann at Acme and Bob at Bolt.", ["Ann Acme", "Bob Bolt"]),
        ("93 See Ann, Evening News Briefing, Acme (Nov. 5, 2013) (denying it).", []),
        ("Ann, the head of the team that is auditing Acme, was away.", []),
    ],
)
def test_the_model_finds_affiliations_that_no_known_wording_states(text, tied):
    assert sorted(f"{one} {other}" for one, c, other in read(text) if c.kind != "event") == tied


@pytest.mark.parametrize(
    ("entry", "is_his"), [("Edwin", True), ("Edwin Jr.", False), ("Marta", False)]
)
def test_an_index_entry_of_a_relative_gives_him_no_post(entry, is_his):
    text = f"Quillfeather, {entry} Head of Acme."
    his, acme = (0, 12), (len(text) - 5, len(text) - 1)
    name, every = parse_person("Edwin Quillfeather"), ((0, len(text)),)
    chains = [
        Chain("PERSON", "Edwin Quillfeather", (his,), (), every, person=name),
        Chain("ORG", "Acme", (acme,), (), every),
    ]
    named = Prose(Passages(Document("d", text)), chains).names(every[0])
    assert [slot.span for slot in named] == [his] * is_his + [acme]
