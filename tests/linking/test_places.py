"""Towns and public bodies that share a name. All texts are made up."""

import pytest

from tests.support.stories import groups


@pytest.mark.parametrize(
    ("name", "type", "texts"),
    [
        (
            "Portland",
            "PLACE",
            {
                "a1": "A storm closed the harbour of Portland, Maine, on Friday.",
                "a2": "Lobster prices fell in Portland, as they did all over Maine.",
                "b1": "A new tram line has opened in Portland, Oregon.",
            },
        ),
        (
            "London",
            "PLACE",
            {
                "a1": "The bank moved to London, England, last year.",
                "a2": "Shares rose in London on news from Canada.",
                "a3": "It has offices in Milan, London, Japan and Peru.",
                "b1": "The hockey team of London, Ontario, won again.",
            },
        ),
        (
            "Health Ministry",
            "ORG",
            {
                "a1": "Kenya's Health Ministry said that it would hire more nurses.",
                "a2": "The Health Ministry said in Nairobi that it would hire more nurses.",
                "b1": "The Peruvian Health Ministry said that it would hire more nurses.",
            },
        ),
        (
            "Brindle Marine",
            "ORG",
            {
                "a1": "Norway's Brindle Marine has bought a ferry.",
                "a2": "Sweden's Brindle Marine has sold a tug.",
            },
        ),
    ],
)
def test_one_name_in_two_territories(local, fill, name, type, texts):
    expected = [{key for key in texts if key[0] == side} for side in "ab"]
    found = fill(local, texts).resolve(name, type=type).entities
    assert groups(found) == [side for side in expected if side]


def test_a_town_that_could_be_either_is_doubtful_and_the_others_are_labelled(local, fill):
    texts = {
        "maine": "A storm closed the harbour of Portland, Maine, on Friday.",
        "oregon": "A new tram line has opened in Portland, Oregon.",
        "either": "She grew up in Portland.",
    }
    entities = fill(local, texts).resolve("Portland", type="PLACE").entities
    assert {entity.label for entity in entities} == {"Portland, Maine", "Portland, Oregon"}
    assert [d.doubtful for e in entities for d in e.documents if d.id == "either"] == [True]
    assert "Maine" in local.explain("Portland", "maine", "oregon").reason


def test_one_list_does_not_put_a_place_in_a_country(local, fill):
    texts = {f"a{n}": f"Sales in Tarnland rose by {n} tons." for n in range(5)}
    fill(local, texts | {"b": "It sells to Tarnland, Mexico, and little else."})
    (entity,) = local.resolve("Tarnland", type="PLACE").entities
    assert entity.label == "Tarnland"
