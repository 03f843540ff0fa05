"""Who `link` puts in the cast list. All texts are made up."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from xlink import Corpus, Document
from xlink.annotating.document import read_chains
from xlink.annotating.models import spacy_models
from xlink.annotating.models.model_cache import ENCODER
from xlink.annotating.tagging.judge import Name
from xlink.annotating.tagging.recognition import Recognised, recognise
from xlink.annotating.tagging.taggers import Choice
from xlink.linking.name_table import NameTable, Spelling
from xlink.model.records import Mention, Part
from xlink.progress import Reporter

pytestmark = pytest.mark.usefixtures("spacy_model")


def cast(corpus, text, parts=(), **options):
    """Each listed entity's type and mentions."""
    corpus.add([Document("a", text, parts=tuple(parts))])
    corpus.link(**options)
    entities = (corpus.show(entity.id) for entity in corpus.entities(limit=100).items)
    return [(e.type, [m.text for d in e.documents for m in d.mentions]) for e in entities]


def people(corpus, text, parts=(), **options):
    found = cast(corpus, text, parts, **options)
    return sorted(mentions for type, mentions in found if type == "PERSON")


def part(kind, text, stretch):
    return Part(kind, text.index(stretch), text.index(stretch) + len(stretch))


@pytest.mark.parametrize(
    ("text", "mentions"),
    [
        ("The lease was signed in May by MIRIAM VOSLOO, who paid cash.", ["MIRIAM VOSLOO"]),
        ("Tenant: Miriam Vosloo\nRent: 950 a month\n", ["Miriam Vosloo"]),
        ("They asked Deputy Secretary of Rural Affairs Miriam Vosloo to go.", ["Miriam Vosloo"]),
        ("Secretary of Coastal Security Ottla Vosloo resigned.", ["Ottla Vosloo"]),
        ("It was read by Head of the Office of Rail Safety Ottla Vosloo.", ["Ottla Vosloo"]),
        ("2. Miriam Vosloo\nVosloo bought the mill in May.", ["Miriam Vosloo", "Vosloo"]),
        (
            "Miriam Vosloo bought the mill.\n\nVosloo, Miriam: miller, and buyer of the mill.",
            ["Miriam Vosloo", "Vosloo, Miriam"],
        ),
        (
            "Miriam Vosloo bought the mill. The farmers say that Miriam pays well.",
            ["Miriam Vosloo", "Miriam"],
        ),
        (
            "Liang Xiaoming bought the mill in May. Mr Liang said that it was cheap.",
            ["Liang Xiaoming", "Liang"],
        ),
        ("Vosloo, M. K. (2019). Damp in old walls.", ["Vosloo, M. K."]),
    ],
)
def test_a_person_is_found_whole_and_once(local, text, mentions):
    assert people(local, text) == [mentions]


def test_a_surname_belongs_to_its_bearer_many_pages_on_and_in_citations(local):
    text = "Miriam Vosloo ran the mill.\n\n" + "The rain went on for many days.\n\n" * 300
    text += "".join(f"Vosloo said that wall {n} was damp.\n\n" for n in range(8))
    text += "See Vosloo 3/14/19 Interview, at 4; Vosloo Memorandum, at 2.\n"
    assert cast(local, text) == [("PERSON", ["Miriam Vosloo", *["Vosloo"] * 10])]


def test_furniture_gives_no_entity_and_no_quotation(local):
    header = "Annual Review of Karl Brandvold"
    text = f"Miriam Vosloo said that the mill\n{header}\nwould close in the spring."
    assert people(local, text, [part("furniture", text, header)]) == [["Miriam Vosloo"]]
    (entity,) = local.resolve("Miriam Vosloo").entities
    assert "Review" not in entity.documents[0].summary
    assert local.resolve("Karl Brandvold").entities  # it is there, so it must be found


def test_a_doubtful_name_is_not_listed_but_is_found(local):
    text = "Miriam Vosloo told the Subcommittee that the Subcommittee had been misled."
    assert cast(local, text) == [("PERSON", ["Miriam Vosloo"])]
    assert local.resolve("Subcommittee").entities


@pytest.mark.parametrize(
    ("last", "owner"),
    [
        ("Governor Brandvold kept silent.", "Karl T. Brandvold"),
        ("Mr. Brandvold kept silent.", "Karl T. Brandvold"),
        ("Later Brandvold said that he would resign.", "Karl T. Brandvold"),
        ("Ms. Brandvold kept silent.", "Helen Brandvold"),
        ("Later Brandvold said that she would resign.", "Helen Brandvold"),
        ("Later Brandvold Jr. resigned.", "Karl Brandvold Jr."),
    ],
)
@pytest.mark.parametrize("linked", [False, True])
def test_a_surname_goes_to_the_relative_whom_the_text_shows(local, last, owner, linked):
    text = (
        "Governor Karl T. Brandvold sold the mill. It was bought by Karl Brandvold Jr. in May. "
        f"Brandvold Jr. paid little. The books were kept by Helen Brandvold. {last}"
    )
    local.add([Document("a", text)])
    if linked:
        local.link()
    mentions = [e.documents[0].mentions for e in local.resolve(owner).entities]
    (own,) = [found for found in mentions if found[0].text == owner]
    assert own[-1].start == text.rindex("Brandvold")


@pytest.mark.parametrize(("more", "count"), [("", 2), (" So did Liang Jun.", 1)])
def test_resolve_follows_a_family_name_that_comes_first(local, more, count):
    local.add([Document("a", f"Liang Xiaoming bought the mill. Mr Liang paid cash.{more}")])
    (entity,) = local.resolve("Liang Xiaoming").entities
    assert entity.mention_count == count


def test_a_surname_that_could_be_either_of_two_is_given_to_neither(local):
    text = "Helen Brandvold and Karl Brandvold own the mill. Brandvold refused to comment."
    assert people(local, text) == [["Helen Brandvold"], ["Karl Brandvold"]]


def test_a_father_is_not_the_son_who_has_a_suffix(local):
    text = "Karl Brandvold built the mill. Karl Brandvold Jr., his only son, sold it."
    assert people(local, text) == [["Karl Brandvold"], ["Karl Brandvold Jr."]]


@pytest.mark.parametrize("part", ["Senate Finance Committee", "Senate Committee on Finance"])
def test_a_public_body_is_not_short_for_its_committee(local, part):
    text = f"The {part} met in May. Later, the Senate passed the bill."
    assert ("ORG", [part]) in cast(local, text)


def test_a_name_in_constant_use_is_not_short_for_a_longer_one_in_passing(local):
    text = "She joined NATO in May. The NATO Parliamentary Assembly met. NATO paid for it."
    assert ("ORG", ["NATO", "NATO"]) in cast(local, text)


def test_the_small_tagger_alone_works_and_says_what_is_missing(tmp_path, monkeypatch):
    class Listener(Reporter):
        def warn(self, message):
            warnings.append(message)

    warnings, text = [], "The mill was bought by Helen Brandvold in May."
    with Corpus(tmp_path / "quick", reporter=Listener()) as corpus:
        assert people(corpus, text, quick=True) == [["Helen Brandvold"]]
    assert not warnings
    assert Choice(quick=True).identity() != Choice().identity()
    monkeypatch.setattr(spacy_models, "is_installed", lambda model: model == "en_core_web_sm")
    with Corpus(tmp_path / "small", offline=True, reporter=Listener()) as corpus:
        assert people(corpus, text) == [["Helen Brandvold"]]
    assert f"en_core_web_sm in place of {ENCODER}" in warnings[0]


PIECES = [
    *["Karl Brandvold", "Brandvold", "Helen", "Brandvold, Karl", "KARL BRANDVOLD", "Jr.", "III"],
    *["Mr.", "Brandvold Mills Inc", "Oslo", "said", "of", "the", "'s", "3/4/19", "İß", "中文", "½"],
    *[" ", " ", " ", ", ", ". ", "\n", "\n\n", ":", "-", "(", "@", "Ⅷ", "_"],
]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=25), st.sampled_from(["", " "]))
def test_no_stretch_of_text_is_in_two_chains(pieces, gap):
    document = Document("a", gap.join(pieces))
    (recognised,) = recognise([document], QUICK)
    spans = sorted(span for chain in read_chains(document, recognised) for span in chain.mentions)
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)


QUICK = Choice(quick=True)


def test_a_spotted_mention_may_cover_the_whole_of_a_recognised_name():
    document = Document("a", "The Maud Ellery sailed.")
    recognised = Recognised([Name(4, 15, "PERSON", 0.9)], [(0, 23)])
    (chain,) = read_chains(document, recognised, [Mention("a", 4, 15, "Maud Ellery", "ship")])
    assert chain.type == "ship"


def test_one_stray_vote_does_not_make_a_thing_of_a_person():
    person, stray = (
        Spelling("Ann Reeds", "PERSON", True, (), ()),
        Spelling("AnnReed", "ORG", True, (), ()),
    )

    def voted(strays):
        table = NameTable()
        for spelling in person, *[stray] * strays:
            table.add(spelling)
        table.close()
        return table.place(person).type

    assert (voted(1), voted(2)) == ("PERSON", "ORG")


def test_a_firm_is_followed_by_its_first_word():
    document = Document("a", "Brindle Marine Inc grew. Brindle paid.")
    (chain,) = read_chains(document, Recognised([Name(0, 18, "ORG", 0.9)], [(0, 24), (25, 38)]))
    assert chain.mentions == ((0, 18), (25, 32))


def test_in_a_crowd_of_relatives_each_keeps_their_own_mentions(local):
    chance, syllables = random.Random(0), [c + v for c in "bdgklmnprst" for v in "aeiou"]
    middles = ("".join(chance.sample(syllables, 5)) for _ in range(60))
    names = [f"Ada {middle.title()} Berg" for middle in middles]
    local.add([Document("a", " ".join(f"Then came {name}." for name in names * 2))])
    found = [
        [mention.text for mention in entity.documents[0].mentions]
        for entity in local.resolve("Ada Berg").entities
    ]
    assert sorted(found) == sorted([name, name] for name in names)


def test_a_surname_after_a_line_break_stays_with_its_own_given_name():
    text = "Elise Vosloo wrote that they had rung a Laura \nVosloo, the director."
    first, cut = Name(0, 12, "PERSON", 1), text.index("Laura")
    names = [first, Name(cut, cut + 5, "PERSON", 1), Name(cut + 7, cut + 13, "PERSON", 1)]
    chains = read_chains(Document("a", text), Recognised(names, [(0, len(text))]))
    assert [chain.name for chain in chains] == ["Elise Vosloo", "Laura Vosloo"]


def test_a_headline_does_not_make_a_person_of_a_firm():
    text = "Meet Norvane\n\nIn May, Norvane bought a ferry."
    names = [Name(0, 12, "PERSON", 0.9), Name(22, 29, "ORG", 0.7)]
    chains = read_chains(Document("a", text), Recognised(names, [(0, 12), (14, len(text))]))
    assert (chains[-1].name, chains[-1].type) == ("Norvane", "ORG")


def test_a_thing_that_was_resolved_first_keeps_the_type_that_link_gives_it(local):
    texts = [
        "Shares in Kirrinair fell after the airline cut its dividend, Kirrinair said.",
        "Kirrinair Ltd has ordered nine aircraft. Kirrinair Ltd flies from Dundee.",
        "Write to the desk at kirrinair for tickets.",
    ]
    local.add(Document(str(number), text) for number, text in enumerate(texts))
    assert {one.type for one in local.resolve("Kirrinair").entities} == {"OTHER"}
    local.link()
    local.add([Document("3", "Ask kirrinair about it."), Document("4", "Try kirrinair again.")])
    assert {one.type for one in local.resolve("Kirrinair").entities} == {"ORG"}
