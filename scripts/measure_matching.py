#!/usr/bin/env python3
"""Measure `xlink match` on labelled namesake sets: SET/First_Last/docs/ beside truth.tsv.

One document is held out for each of some of a name's people, and the words around its first
mention become that person's description. Those who have no other document should match nobody.
"""

import argparse
import random
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from xlink import Corpus, Document, Known
from xlink.annotating.seeking.query import WantedPerson
from xlink.reading import read_file
from xlink.scoring import read_truth

OUTCOMES = ("right match", "wrong match", "unsure", "none")


def description(name: str, path: Path, length: int) -> str:
    documents = (item for item in read_file(path) if isinstance(item, Document))
    for document in documents:
        for chain in WantedPerson(name).chains(document, []):
            start, end = chain.mentions[0]
            before = document.text[max(chain.sentences[0][0], start - 200) : start].split()
            before = before[len(before) - min(len(before), length // 3) :]
            return " ".join([*before, *document.text[end : end + 1000].split()][:length])
    return ""


def outcomes(folder: Path, length: int, seed: int) -> Iterator[tuple[bool, str]]:
    """For each entry of the list: whether its person is in the corpus, and what was answered."""
    name, truth = folder.name.replace("_", " "), read_truth(folder / "truth.tsv")
    files = defaultdict(list)
    for file, people in sorted(truth.items()):
        for person in people:
            files[person].append(file)
    chance = random.Random(seed)
    # A third of the people with one document stay out; the rest remain to be mistaken for them.
    listed = [p for p in sorted(files) if len(files[p]) > 1 or chance.random() < 1 / 3]
    held = {person: chance.choice(files[person]) for person in listed}
    known = [
        Known(person, name, text, "person")
        for person, file in held.items()
        if len(truth[file]) == 1 and (text := description(name, folder / "docs" / file, length))
    ]
    kept = truth.keys() - held.values()
    with tempfile.TemporaryDirectory() as store, Corpus(store) as corpus:
        corpus.index(*(folder / "docs" / file for file in sorted(kept)))
        for match in corpus.match(known):
            present = not kept.isdisjoint(files[match.known.id])
            if not match.entity:
                yield present, match.verdict
                continue
            members = corpus.show(match.entity).documents
            people = Counter(p for member in members for p in truth[Path(member.id).name])
            right = people[match.known.id] == max(people.values())
            yield present, OUTCOMES[not right]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path, nargs="+")
    parser.add_argument("--words", type=int, default=20, help="in a description (default 20)")
    parser.add_argument("--draws", type=int, default=1, help="of the held-out documents")
    options = parser.parse_args()
    print("| Set | The person is | Entries |", *(f"{name.capitalize()} |" for name in OUTCOMES))
    print("|---" * (3 + len(OUTCOMES)) + "|")
    for home in options.sets:
        counts = Counter(
            outcome
            for path in sorted(home.glob("*/truth.tsv"))
            for seed in range(options.draws)
            for outcome in outcomes(path.parent, options.words, seed)
        )
        for present, where in (True, "in the corpus"), (False, "not in it"):
            row = [counts[present, outcome] for outcome in OUTCOMES]
            print(f"| {home.name} | {where} | {sum(row)} |", *(f"{n} |" for n in row), flush=True)


if __name__ == "__main__":
    main()
