"""A project with every kind of judgement, made from the made-up examples by a released xlink."""

import json
import sys
from pathlib import Path

from xlink import Corpus

NAME = "Thomas Calloway"
SAME = ("wire-103", "wire-105")
DIFFERENT = ("wire-106", "wire-107")
SPLIT_OFF = "wire-101"
REJECTED = "wire-110"
LABEL = "Our source"
ASKED = "eelgrass"  # which no tagger takes for a name


def state(corpus):
    entities = (corpus.show(entity.id) for entity in corpus.entities(limit=1000).items)
    return {
        "entities": {
            e.id: [e.label, e.type, sorted(d.reference for d in e.documents)] for e in entities
        },
        "log": [[j.number, j.kind, j.time, j.description, j.undone] for j in corpus.judgements()],
        "ships": sorted([m.document, m.start, m.end] for m in corpus.spots("ship")),
    }


def main(address, project):
    with Corpus(address, project, embedding="none") as corpus:

        def bearer(document):
            return corpus.resolve(NAME, like=document).entities[0].id

        corpus.index("corpus")
        corpus.spot("ship", Path("ships.txt"))
        corpus.link()
        corpus.resolve(ASKED)
        ids = set(state(corpus)["entities"])
        merged = [ship.id for ship in corpus.entities(type="ship", limit=2).items]
        corpus.merge(*merged)
        corpus.same(NAME, *SAME)
        corpus.different(NAME, *DIFFERENT)
        corpus.split(bearer(SPLIT_OFF), [SPLIT_OFF])
        corpus.rename(bearer(SAME[0]), LABEL)
        corpus.reject(NAME, REJECTED)
        corpus.rename(merged[0], "Taken back")
        corpus.undo()
        corpus.save_concept("ship", "ship.json")
        found = state(corpus)
        print(json.dumps(found | {"ids": sorted(ids | {*found["entities"]}), "merged": merged}))


if __name__ == "__main__":
    main(*sys.argv[1:])
