"""One name in many spellings and scripts. All the people and firms are made up."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.stories import BANKER, KEEPER, groups, told
from xlink.names.likeness import Agreement
from xlink.names.people import likeness, parse_person
from xlink.names.things import thing_agreement, thing_likeness

PEOPLE = [
    ("Sergei Tarnovin", "Sergej Tarnowin", "another spelling"),
    ("Yevgeny Tarnovin", "Evgeniy Tarnovin", "another spelling"),
    ("Mikhail Zhurbakov", "Michail Zhurbakoff", "another spelling"),
    ("Mohammed Qaswari", "Muhammad Kaswari", "another spelling"),
    ("Jürgen Möllhaus", "Juergen Moellhaus", "another spelling"),
    ("Abd al-Karim al-Qaswari", "Abdul Karim Qaswari", "the same name"),
    ("Sergei Tarnovin", "Сергей Тарновин", "another script"),
    ("Сергей Тарновин", "Сергеем Тарновиным", "inflected"),
    ("Анна Тарновская", "Анну Тарновскую", "inflected"),
    ("Karim Qaswari", "كريم قسواري", "another script"),
    ("TARNOVIN, Sergei Ilyich", "Sergey Tarnovin", "another spelling"),
    ("Sergei Tarnovin", "Tarnovin Sergei Petrovich", "the same name"),
    ("Kenji Morihata", "MORIHATA Kenji", "the same name"),
    ("Kenji Morihata", "Morihata Kenji", "another order"),
    ("Inés Baldrós Quintela", "Inés Baldrós", "further surname"),
    ("Edda Voskamp", "Edda Lindqvist (née Voskamp)", "married"),
    ("Edda Voskamp", "Edda (née Voskamp) Lindqvist", "married"),
    ("Edda Lindqvist", "Edda (née Voskamp) Lindqvist", "the same name"),
    ("Edda Lindqvist", "Edda Lind-\nqvist", "the same name"),
    ("Edda Lindqvist", "Edda Lind qvist", "divided differently"),
    ("Edda Lindqvist", "EddaLindqvist", "the same name"),
    ("Edda Ammerling", "Edda Arnmerling", "a letter or two"),
    ("Edda Lindqvist", "Edda L1ndqvist", "figures"),
]
FIRMS = [
    ("Orvane Manufacturing Co", "Orvane Mfg Company"),
    ("Orvane International", "Orvane Int'l"),
    ("OOO Orvane", "Orvane Ltd"),
    ("Open Joint Stock Company Orvane Metal", "Orvane Metal AG"),
    ("Orvane Société Anonyme", "Orvane S.A."),
    ("Third Orvane Bank", "3rd Orvane Bank"),
    ("Orvane Labour Organisation", "Orvane Labor Organization"),
    ("Tarnovneft", "Тарновнефть"),
]


def spellings(corpus, name, type=None):
    entities = corpus.resolve(name, type=type).entities
    return sorted(m.text for e in entities for d in e.documents for m in d.mentions)


@pytest.mark.parametrize(("asked", "written", "reason"), PEOPLE)
def test_a_person_is_found_as_written(local, fill, asked, written, reason):
    fill(local, {"a": f"The lease was signed by {written} on the last day of the month."})
    assert spellings(local, asked, "PERSON") == [written]
    assert reason in likeness(parse_person(asked), parse_person(written)).reason


@pytest.mark.parametrize(("asked", "written"), FIRMS)
def test_a_firm_is_found_as_written(local, fill, asked, written):
    fill(local, {"a": f"The lease was signed by {written} on the last day of the month."})
    assert spellings(local, asked, "ORG") == [written]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("司徒文澜", "港务局局长司徒文澜今天辞职。"),
        ("モリハタ・ケンジ", "昨日モリハタ・ケンジさんが来た。"),
        ("남궁태린", "어제 남궁태린은 사임했다."),
        ("สมพร ทองไหล", "เมื่อวานนายสมพร ทองไหลลาออก"),
        ("كريم قسواري", "وصلت الرسالة لكريم قسواري أمس."),
        ("विमल तारनोविन", "कल विमल तारनोविन ने इस्तीफ़ा दिया।"),
    ],
)
def test_a_name_is_found_where_it_touches_its_neighbours(local, fill, name, text):
    fill(local, {"a": text, "b": "Nobody is named here."})
    assert spellings(local, name) == [name]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Jan Tarnovin", "Jean Tarnovin"),
        ("Jan Tarnovin", "Ian Tarnovin"),
        ("Daniel Tarnovin", "Daniela Tarnovin"),
        ("Mario Tarnovin", "Maria Tarnovin"),
        ("Francis Tarnovin", "Frances Tarnovin"),
        ("Hassan Qaswari", "Hussein Qaswari"),
        ("Sergei Petrovich Tarnovin", "Sergei Ivanovich Tarnovin"),
        ("Ali Karim al-Qaswari", "Ali Karim al-Mudhafi"),
        ("Ann Baker", "Ann Barker"),
        ("司徒文澜", "司徒文海"),
    ],
)
def test_different_names_stay_different(local, fill, one, other):
    fill(local, {"a": f"The lease was signed by {other} on Monday."})
    assert spellings(local, one, "PERSON") == []


def test_transliterations_are_joined_by_context(local, fill):
    texts = told("Sergei Tarnovin", a=BANKER[:1], c=KEEPER[:1])
    texts |= told("Sergej Tarnowin", b=BANKER[1:2])
    assert groups(fill(local, texts).resolve("Sergey Tarnovin").entities) == [{"a1", "b1"}, {"c1"}]


def test_a_numbered_sibling_is_shown_but_never_joined(local, fill):
    one, other = "Orvane Growth Fund II", "Orvane Growth Fund III"
    texts = told(one, a=BANKER[:1]) | told(other, b=BANKER[:1])
    assert sorted(e.name for e in fill(local, texts).resolve(one).entities) == [one, other]
    assert thing_agreement(one, other) == Agreement.CONFLICT


_NAMES = st.sampled_from([name for pair in PEOPLE + FIRMS for name in pair[:2]]) | st.text(
    "abiovy ,.-'Éж山", min_size=1, max_size=16
).filter(lambda text: any(map(str.isalpha, text)))


@settings(derandomize=True, deadline=None, max_examples=300)
@given(_NAMES, _NAMES)
def test_the_grade_does_not_depend_on_which_name_is_first(one, other):
    a, b = parse_person(one), parse_person(other)
    assert likeness(a, b).grade == likeness(b, a).grade
    assert thing_likeness(one, other).grade == thing_likeness(other, one).grade


def test_link_joins_spellings_and_resolve_still_finds_a_slip(local, fill):
    texts = told("Sergei Tarnovin", a=BANKER[:1]) | told("Sergej Tarnowin", b=BANKER[1:2])
    fill(local, texts | told("Sergei Tarnobin", c=KEEPER[:1])).link()
    assert groups(local.resolve("Sergei Tarnovin").entities) == [{"a1", "b1"}, {"c1"}]
    assert local.explain("Sergei Tarnovin", "a1", "b1").names == "another spelling of the name"


def test_near_names_are_offered_when_there_is_no_hit(local, fill):
    fill(local, {"a": "On Monday Dr. Olga Tarnovin met Sergei Petrov. Tarnovin left."})
    found = local.resolve("Oskar Tarnovin")
    assert (found.entities, found.near[0]) == ((), "Olga Tarnovin")


def test_a_name_does_not_run_on_into_its_next_mention(local, fill):
    fill(local, {"a": "We met Ada Modos Berg, Ada Berg. Ada Modos Berg paid."})
    (entity,) = local.resolve("Ada Berg").entities
    found = [mention.text for mention in entity.documents[0].mentions]
    assert found == ["Ada Modos Berg", "Ada Berg", "Ada Modos Berg"]
