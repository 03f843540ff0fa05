"""A made-up newspaper about firms, people, towns, ships and cargoes."""

import random

from xlink import Document

FIRMS = """Halden Corvane Pellham Brixley Tornow Ashgrove Quillon Marbeck Ostrava Dunmere Veltrix
Korlan Sandrix Belmora Trevane Lorimax""".split()  # noqa: SIM905
UNMARKED_FIRMS = ["Zentara", "Norvex", "Calduna"]  # never written with "Inc"
PEOPLE = ["Ann Okafor", "Peter Lindqvist", "Maria Duarte", "James Whitlock", "Helen Varga"]
TOWNS = ["Lisbon", "Bergen", "Dundee", "Genoa", "Gdansk", "Cork", "Malmo", "Bilbao"]
SHIPS = ["Albatross", "Meridian", "Valkyrie", "Orion", "Calypso", "Nereid"]
CARGOES = ["wheat", "barley", "copper", "sugar", "cocoa", "timber", "coffee", "cotton"]

_SENTENCES = [
    "Shares of {firm} rose sharply after the news.",
    "The board of {firm} approved a dividend.",
    "Analysts expect {firm} to report a profit.",
    "A unit of {firm} won the contract.",
    "The mayor of {town} opened a bridge.",
    "It rained in {town} all week.",
    "The plan is sound, {person} told reporters.",
    "A speech by {person} drew a crowd.",
    "The tanker {ship} ran aground in fog.",
    "The crew aboard {ship} was rescued.",
    "The port handled a cargo of {cargo} safely.",
    "Traders bought tonnes of {cargo} at the auction.",
    "The harvest was poor, so prices for {cargo} climbed.",
]


def newspaper(stories=150):
    chance = random.Random(0)

    def sentence():
        firm = chance.choice([*(f"{firm} Inc" for firm in FIRMS), *UNMARKED_FIRMS])
        person, town, ship, cargo = map(chance.choice, (PEOPLE, TOWNS, SHIPS, CARGOES))
        return chance.choice(_SENTENCES).format(
            firm=firm, person=person, town=town, ship=ship, cargo=cargo
        )

    return [Document(f"story{n}", " ".join(sentence() for _ in range(4))) for n in range(stories)]


def found(corpus, concept, document=None):
    return {m.text for m in corpus.spots(concept) if document in (None, m.document)}
