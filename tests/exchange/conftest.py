import pytest

from xlink import Corpus, Document

# Made up.
PILOT = "{} flew the night mail for Skerrin Airways. She landed the seaplane at Averil in fog."
JUDGE = "Judge {} sentenced the forger at Dunmarrow Crown Court. She refused bail and an appeal."
DOCUMENTS = [
    Document("p1", PILOT.format("Ann Lee") + " Zoë Brück waved.", date="2020-01-05"),
    Document("p2", PILOT.format("Ann Lee") + " Ms Lee met Zoë Brück.", date="2021"),
    Document("p3", PILOT.format("Ann Lee"), title="Fog <b> & \x0b rain", url="nowhere"),
    Document("j1", JUDGE.format("Ann Lee"), url="https://courier.example/j1"),
    Document("=j2", JUDGE.format("Ann Lee")),
]


def filled(corpus):
    corpus.add(DOCUMENTS)
    for name in ("Ann Lee", "Zoë Brück"):
        corpus.resolve(name, type="PERSON")
    corpus.resolve("Skerrin Airways", type="ORG")
    return corpus


@pytest.fixture(autouse=True)
def _no_embedding(monkeypatch):
    monkeypatch.setenv("XLINK_EMBEDDING", "none")


@pytest.fixture
def resolved(corpus):
    """On each store: a pilot and a judge called Ann Lee, a friend and an airline."""
    return filled(corpus)


@pytest.fixture
def local(tmp_path):
    """The same, in the store that `run` uses."""
    with Corpus(tmp_path / "store") as corpus:
        yield filled(corpus)
