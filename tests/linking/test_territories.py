import pytest

from xlink.annotating.chaining.territories import territory, territory_name


@pytest.mark.parametrize(
    ("name", "code", "is_own_name"),
    [
        ("France", "fr", True),
        ("French", "fr", False),
        ("Paris", "fr", False),
        ("TEXAS", "us-tx", True),
        ("U.S.", "us", True),
        ("U.K.", "gb", True),
        ("Österreich", "at", False),
        ("Guinea-Bissau", "gw", True),
        ("Côte d’Ivoire", "ci", True),
    ],
)
def test_a_name_gives_its_territory(name, code, is_own_name):
    assert territory(name) == (code, is_own_name)


@pytest.mark.parametrize("name", ["Georgia", "Can", "In", "Yugoslavia", "Tarnland", ""])
def test_a_shared_short_or_bygone_name_gives_none(name):
    assert territory(name) is None


def test_a_code_is_shown_by_its_name_or_else_as_it_is():
    assert [territory_name(code) for code in ("us-me", "zz-zz")] == ["Maine", "zz-zz"]
