"""A variant makes a candidate, context decides, and conflicts keep people apart."""

import unicodedata

import pytest

from tests.support.stories import BANKER, KEEPER, groups, told


def sizes(corpus, name):
    return [entity.document_count for entity in corpus.resolve(name).entities]


def written(corpus, name):
    """The mentions of each entity."""
    entities = corpus.resolve(name).entities
    return sorted([m.text for d in entity.documents for m in d.mentions] for entity in entities)


@pytest.mark.parametrize(
    ("name", "variant"),
    [
        ("José Álvarez", "Jose Alvarez"),
        ("Jose Alvarez", "José Álvarez"),
        ("José Álvarez", unicodedata.normalize("NFD", "José Álvarez")),
        ("Łukasz Wałęsa", "Lukasz Walesa"),
        ("John Smith", "JOHN SMITH"),
        ("John Smith", "john smith"),
        ("John Smith", "J. Smith"),
        ("John Smith", "John F. Smith"),
        ("John F. Smith", "John Smith"),
        ("John Smith", "John Francis Smith Jr."),
        ("John Smith", "Smith, John"),
        ("Smith, John", "John Smith"),
        ("John Smith, Ph.D.", "John Smith"),
        ("Sir John Smith OBE", "John Smith"),
        ("John Smith", "John\nSmith"),
        ("John Smith", "John\r\n  Smith"),
        ("John Smith", "John\u00a0Smith"),
        ("William Carter", "Bill Carter"),
        ("Bob Carter", "Robert Carter"),
        ("Elizabeth Carter", "Liz Carter"),
        ("Pieter van der Berg", "Pieter Van Der Berg"),
        ("Pieter van der Berg", "P. van der Berg"),
        ("Pieter van der Berg", "van der Berg, Pieter"),
        ("Maria de la Cruz", "María De La Cruz"),
        ("Khalid bin Rashid", "Khalid Bin Rashid"),
        ("Anne-Marie Lloyd-Jones", "Anne Marie Lloyd Jones"),
        ("Anne Marie Lloyd Jones", "Anne-Marie Lloyd-Jones"),
        ("Sean O'Brien", "Seán O’Brien"),
        ("Gabriel García Márquez", "Gabriel Garcia Marquez"),
    ],
)
def test_a_variant_is_found_whole_and_joined_by_context(local, fill, name, variant):
    plain = "John Smith" if variant == "John Smith" else name
    texts = told(plain, a=BANKER[:1], c=KEEPER[:1]) | told(variant, b=BANKER[1:2])
    entities = fill(local, texts).resolve(name).entities
    assert groups(entities) == [{"a1", "b1"}, {"c1"}]
    assert entities[0].documents[1].mentions[0].text == variant


def test_accented_names_are_found_on_every_store_even_without_sentences(corpus, fill):
    form = "Surname: Núñez\nApplicant: José Núñez\nTown: Cádiz\nTrade: welder"
    fill(corpus, {"form": form, "other": "Jos Nu is someone else, as is José Núñezco."})
    assert groups(corpus.resolve("José Núñez").entities) == [{"form"}]
    assert groups(corpus.resolve("jose nunez").entities) == [{"form"}]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("John A. Smith", "John B. Smith"),
        ("John Adam Smith", "John Arthur Smith"),
        ("John Smith Jr.", "John Smith Sr."),
        ("John Smith II", "John Smith III"),
        ("John Smith (1850-1920)", "John Smith (born 1961)"),
        ("John Smith (born 1931)", "John Smith (born 1968)"),
    ],
)
def test_a_conflict_holds_through_a_third_document(local, fill, one, other):
    texts = told(one, a=BANKER[:1]) | told("John Smith", b=BANKER[1:3]) | told(other, c=BANKER[:1])
    found = groups(fill(local, texts).resolve("John Smith").entities)
    assert len(found) == 2
    assert not any({"a1", "c1"} <= group for group in found)
    assert not local.explain("John Smith", "a1", "c1").same


@pytest.mark.parametrize(
    "text",
    [
        "John Smith Sr. founded the yard. His son, John Smith Jr., runs it now.",
        "John Smith Jr. runs the yard that his father, John Smith, founded.",
        "John Smith founded the yard. His son, also named John Smith, runs it now.",
        "John A. Smith sued his neighbour John B. Smith over a hedge.",
        "John Smith runs the yard. The inspector, John Smith (no relation), shut it.",
        "John Smith Jr. runs the yard. Dr John R. Smith of the university tested its water.",
        "John Smith (1580-1631) was an explorer. John Smith (1938-1994) was a politician.",
    ],
)
def test_two_namesakes_in_one_document_are_two_entities(local, fill, text):
    assert sizes(fill(local, {"both": text}), "John Smith") == [1, 1]
    with pytest.raises(Exception, match=r"more than one John Smith.*both@0"):
        local.resolve("John Smith", like="both")
    assert len(local.resolve("John Smith", like="both@0").entities) == 1


def test_a_chain_takes_short_forms_and_pronouns_but_not_another_smith(local, fill):
    text = (
        "John F. Smith, the mayor, opened the bridge. He cut the ribbon. Rain fell all day. "
        "Mr. Smith's speech was short. Alice Smith, an engineer, designed the span. "
        "She was pleased. Smith said her work was done."
    )
    (entity,) = fill(local, {"a": text}).resolve("John Smith").entities
    assert entity.documents[0].summary == (
        "John F. Smith, the mayor, opened the bridge. He cut the ribbon. … "
        "Mr. Smith's speech was short."
    )


@pytest.mark.parametrize(
    "opening",
    [
        "General Mills Inc.'s chairman, John Smith, resigned.",
        "General Mills Chairman John Smith resigned.",
        "Morgan Stanley Group's chief economist, John Smith, resigned.",
    ],
)
def test_an_employer_named_like_a_person_does_not_take_the_pronouns(local, fill, opening):
    text = f"Prices rose all through the long and unusually dry summer. {opening} He was tired."
    (entity,) = fill(local, {"a": text}).resolve("John Smith").entities
    assert entity.documents[0].summary == f"{opening} He was tired."


def test_the_surname_alone_is_not_a_relative_who_is_named_in_passing(local, fill):
    text = "Ann Reed paints. Her father, Colin Reed, was a miner. Reed now lives in Hull."
    assert written(fill(local, {"a": text}), "Ann Reed") == [["Ann Reed", "Reed"]]


@pytest.mark.parametrize(
    ("name", "text", "mentions"),
    [
        ("John Smith", "It was John Smith's idea.", ["John Smith"]),
        (
            "John Smith",
            "By John Smith\n\nBudget talks failed. Smith left.",
            ["John Smith", "Smith"],
        ),
        ("John Smith", "Signed,\nJohn Smith\n\nJohn Smith is a vet.", ["John Smith"] * 2),
        (
            "Ana de la Cruz",
            "Ana de la Cruz won. De la Cruz wept.",
            ["Ana de la Cruz", "De la Cruz"],
        ),
        (
            "Gabriel García Márquez",
            "Gabriel García Márquez wrote it. García Márquez was pleased.",
            ["Gabriel García Márquez", "García Márquez"],
        ),
        (
            "David Lloyd George",
            "David Lloyd George spoke. Lloyd George then left.",
            ["David Lloyd George", "Lloyd George"],
        ),
    ],
)
def test_mentions_have_the_right_edges(local, fill, name, text, mentions):
    assert written(fill(local, {"a": text}), name) == [mentions]


@pytest.mark.parametrize(
    "text",
    ["Elton John\n\nSmith was absent.", "John Smithers left.", "Jane Smith met John Jones."],
)
def test_near_misses_are_not_the_name(local, fill, text):
    assert sizes(fill(local, {"a": text}), "John Smith") == []


FIRM = [
    "{} recalled its Corvid pickup trucks after brake failures at the Flint assembly plant.",
    "Workers at the Flint assembly plant of {} went on strike, halting Corvid pickup trucks.",
    "{} will build electric Corvid pickup trucks at its Flint assembly plant.",
]


@pytest.mark.parametrize("name", ["Norland Motor Works", "norland motor works inc", "NMW"])
def test_legal_forms_and_acronyms_of_an_organisation(local, fill, name):
    texts = (
        told("Norland Motor Works Inc. (NMW)", a=FIRM[:1])
        | told("Norland Motor Works", b=FIRM[1:2])
        | told("NMW", c=FIRM[2:])
    )
    assert groups(fill(local, texts).resolve(name).entities) == [{"a1", "b1", "c1"}]


def test_an_acronym_of_two_organisations_is_split(local, fill):
    texts = told("The American Bar Association (ABA)", bar=["{} censured two judges and a lawyer."])
    texts |= {
        "bar2": "The ABA said that lawyers and judges must follow its ethics rules.",
        "bank1": "The American Bankers Association (ABA) opposes new capital rules for lenders.",
        "bank2": "Lenders need less capital, not more, the ABA told a meeting of bankers.",
    }
    found = groups(fill(local, texts).resolve("ABA").entities)
    assert not any({key[:3] for key in group} == {"ban", "bar"} for group in found)
    assert set().union(*found) == set(texts)


def test_organisations_with_one_common_name_are_split_by_context(local, fill):
    bakery = [
        "{}, a bakery in Lisbon, won a prize for its sourdough bread and custard pastries.",
        "The Lisbon bakery {} now sells its sourdough bread and pastries online.",
    ]
    texts = told("Phoenix Ltd", trucks=FIRM, bakery=bakery)
    assert groups(fill(local, texts).resolve("Phoenix Ltd").entities) == [
        {"trucks1", "trucks2", "trucks3"},
        {"bakery1", "bakery2"},
    ]
