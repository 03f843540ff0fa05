"""What is, and what is not, enough to join two mentions. All texts are made up."""

import random

import numpy as np
import pytest

from tests.support.stories import BANKER, groups, told
from xlink import Corpus, Document
from xlink.annotating.chaining.chains import Summary, person_chains
from xlink.linking.auto import AutoLinker
from xlink.linking.partition import UnionFind
from xlink.linking.vectors import Cosines, Vectors
from xlink.names.people import parse_person

RARE = "Ottoline Vrabec"
LISTED = [
    "Choir, altos: Mabel Finch, {}, Nora Quayle, Edith Sloane",
    "Under-14 relay. 1 Priya Nair 2 {} 3 Chloe Dunn 4 Mei Tanaka",
    "Class of 1962\n\nHarold Voss\n\n{}\n\nWalter Pruitt",
    "{}, daughter of Josef and Anna",
    "Children: Karel, Ludmila, {}, Vaclav",
    "{}",
    "Patrons\n\nMr and Mrs Olsen\n\n{}\n\nThe Hale Family",
    "{}.",
    "Plot 114: {}",
]


def test_bare_lines_are_not_joined_on_a_rare_name_and_stay_doubtful(local, fill):
    entities = fill(local, told(RARE, line=LISTED)).resolve(RARE).entities
    assert [(e.document_count, e.doubtful_count) for e in entities] == [(1, 1)] * len(LISTED)


def test_a_much_described_person_does_not_draw_in_bare_lines(local, fill):
    stories = [f"{story} It was day {day} of the talks." for story in BANKER for day in range(6)]
    entities = fill(local, told(RARE, banker=stories, line=LISTED)).resolve(RARE).entities
    assert [entity.document_count for entity in entities] == [len(stories)] + [1] * len(LISTED)


def test_a_list_that_names_the_same_colleagues_is_enough(local, fill):
    texts = {
        "story": f"{RARE} founded the Kirrin Quartet with Mabel Finch and Nora Quayle.",
        "list": f"Kirrin Quartet: Mabel Finch, {RARE}, Nora Quayle",
    }
    assert groups(fill(local, texts).resolve(RARE).entities) == [{"story", "list"}]


def test_a_biography_meets_a_bibliography(local, fill):
    texts = {
        "life": f"{RARE} grew up in Brno and became an entomologist. She has spent her career "
        "on the moths that pollinate alpine orchids, and teaches insect ecology in Graz.",
        "works": "Vrabec, Ottoline (2004). Nocturnal pollination of mountain orchids. Journal of "
        "Insect Ecology 12, 33-41.\n\n"
        "Vrabec, Ottoline (2009). A key to the Lepidoptera of the Alps.",
        "other": f"{RARE}, a tax lawyer in Ohio, was fined for late filing.",
    }
    assert groups(fill(local, texts).resolve(RARE).entities) == [{"life", "works"}, {"other"}]


def test_a_looser_name_needs_more_from_the_context():
    def score(spelling):
        summaries = []
        for story, name in zip(BANKER, ["Sergei Kovalenko", spelling], strict=False):
            document = Document(name + story, story.format(name))
            summaries += [Summary(document, *person_chains(document, [parse_person(name)]))]
        return AutoLinker(summaries, None).compare([[0], [1]]).score

    assert score("Sergei Kovalenko") > score("Sergey Kovalenko") > score("Sergei Kovalneko")


def test_one_wrong_date_does_not_halve_a_person(local, fill):
    stories = [f"{story} It was day {day} of the talks." for story in BANKER for day in range(2)]
    texts = told("John Smith", banker=stories)
    for key, year in ("banker1", 1950), ("banker2", 1950), ("banker3", 1950), ("banker5", 1921):
        texts[key] = texts[key].replace("John Smith", f"John Smith (born {year})")
    assert groups(fill(local, texts).resolve("John Smith").entities)[1:] == [{"banker5"}]


def test_a_passage_weighs_the_same_however_often_it_is_quoted(local, fill):
    def score(copies):
        texts = told("John Smith", quoted=BANKER[:1] * copies, other=BANKER[2:3])
        links = fill(local, texts).explain("John Smith", "quoted1", "other1").links
        return min(link.score for link in links)

    assert score(10) == pytest.approx(score(1), abs=0.02)


@pytest.mark.parametrize(("domain", "people"), [("brindle.example", 1), ("gmail.com", 2)])
def test_a_rare_name_in_one_firms_mail_is_one_person(local, tmp_path, domain, people):
    (tmp_path / "mail").mkdir()
    for sender, reader, body in [
        ("ann", "bo", f"Please send the March invoices to {RARE}."),
        ("cy", "di", f"Lunch is on Friday, and {RARE} will bring a cake."),
    ]:
        message = f"From: {sender}@{domain}\nTo: {reader}@{domain}\n\n{body}\n"
        (tmp_path / "mail" / f"{sender}.eml").write_text(message)
    local.index(tmp_path / "mail")
    assert len(local.resolve(RARE).entities) == people


def test_a_surname_alone_joins_a_bearer_only_where_the_context_shows_it(local, fill):
    texts = {
        "full": "Nora Walker, the auditor of Kirrin Shipping, questioned the Tarnside contract.",
        "same": "Walker, the auditor of Kirrin Shipping, said the Tarnside contract was void.",
        "other": "Walker, a goalkeeper, saved two penalties on Saturday.",
    }
    assert groups(fill(local, texts).resolve("Nora Walker").entities) == [{"full", "same"}]


@pytest.mark.parametrize(("years", "people"), [((1655, 1802, 1949), 3), ((1802, 1809, 1831), 1)])
def test_deeds_that_are_centuries_apart_are_not_one_persons(local, fill, years, people):
    deeds = [f"In {year} {{}}, a miller of Tarnside, leased the water meadow." for year in years]
    assert len(fill(local, told(RARE, deed=deeds)).resolve(RARE).entities) == people


def test_an_address_spelled_from_the_name_is_no_second_person(local, fill):
    text = f"{BANKER[0].format(RARE)} Questions go to ottoline.vrabec@harbourline.example."
    assert len(fill(local, {"notice": text}).resolve(RARE).entities) == 1


@pytest.mark.parametrize(("name", "is_harder"), [("John Smith", True), (RARE, False)])
def test_a_crowd_of_namesakes_asks_more_of_a_link_unless_the_name_is_rare(name, is_harder):
    def ambiguity(size):
        chance, person = random.Random(0), parse_person(name)
        texts = [story.format(name) for story in BANKER[:2]]
        # In pairs, so that the share of those who resemble nobody stays the same.
        for _ in range(size // 2):
            said = ["".join(chance.sample("bdfgklmnprstvaeiou", 7)) for _ in range(9)]
            texts += [f"{name} said {' '.join(order)}." for order in (said, said[::-1])]
        documents = (Document(str(number), text) for number, text in enumerate(texts))
        summaries = [Summary(d, chain) for d in documents for chain in person_chains(d, [person])]
        weighing = AutoLinker(summaries, None).compare([[0], [1]])
        return weighing.evidence["name ambiguity"]

    assert (ambiguity(1200) < ambiguity(300) - 0.5) == is_harder


def test_remembered_cosines_are_those_of_the_clusters_as_they_are_now():
    chance, size = random.Random(0), 30
    bags = [{"near": dict.fromkeys(chance.sample("abcdefghijkl", 4), 1.0)} for _ in range(size)]
    vectors, remembered, joined = Vectors.of(bags), Cosines(size), UnionFind()
    for _ in range(20):
        clusters = joined.groups(range(size))
        centroids = vectors.centroids(clusters, np.ones(size))
        ones, others = np.array([chance.sample(range(len(clusters)), 2) for _ in range(200)]).T
        found = remembered.of(clusters, centroids, ones, others)
        assert np.allclose(found, centroids.cosines(ones, others))
        joined.union(*chance.sample(range(size), 2))


@pytest.mark.parametrize("son", ["Edwin W. Calloway", "Edwin Walker Calloway"])
def test_a_middle_name_is_not_the_second_of_two_middle_initials(local, son):
    father, names = "Edwin H. W. Calloway", ["Edwin H. W. Calloway", son] * 2
    local.add(Document(str(n), text.format(names[n])) for n, text in enumerate(BANKER))
    local.add([Document("both", f"{BANKER[0].format(son)} {BANKER[1].format(father)}")])
    found = groups(local.resolve("Edwin Calloway").entities)
    assert sorted(map(sorted, found)) == [["0", "2", "both"], ["1", "3", "both"]]


def test_the_entries_of_a_register_are_not_joined_by_their_form(tmp_path):
    chance = random.Random(0)
    syllables = [consonant + vowel for consonant in "bdfghklmnprstv" for vowel in "aeiou"]
    people = [["".join(chance.sample(syllables, 4)) for _ in range(4)] for _ in range(28)]
    texts = {
        f"{firm}-{n}": f"Anna Smith of {firm.title()} Inc has {' '.join(chance.sample(goods, 2))}"
        for firm, *goods in people
        for n in range(20)
    }
    with Corpus(tmp_path) as corpus:
        corpus.add(Document(*item) for item in texts.items())
        found = groups(corpus.resolve("Anna Smith").entities)
    assert [len({key.partition("-")[0] for key in own}) for own in found] == [1] * len(people)
