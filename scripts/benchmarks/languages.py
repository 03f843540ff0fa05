"""Is one person in two languages one entity?  python -m scripts.benchmarks.languages DATA

The German, Portuguese and Russian sets are translations of the same stories, and are linked as one
corpus. Where two versions label equally many full names of people, these are paired in order.
"""

import json
import sys
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.benchmarks.projects import write_records
from scripts.benchmarks.whole_corpus import linked

LANGUAGES = ("german", "portuguese", "russian")


def owners(story: dict, exported: list[dict]) -> list[str | None]:
    """The entity of each full name of a person, or None where no person was found."""
    people = [mention for mention in exported if mention["type"] == "PERSON"]
    return [
        next((m["entity"] for m in people if m["start"] < end and start < m["end"]), None)
        for start, end, type in ((m["start"], m["end"], m["type"]) for m in story["mentions"])
        if type == "PERSON" and " " in story["text"][start:end]
    ]


def main(data: Path) -> None:
    stories = {
        (language, story["id"]): story
        for language in LANGUAGES
        for story in map(json.loads, (data / f"{language}.jsonl").read_bytes().splitlines())
    }
    with TemporaryDirectory() as folder:
        texts = ((" ".join(key), story["text"]) for key, story in stories.items())
        exported = linked(write_records(Path(folder, "stories.jsonl"), texts))
    found = {key: owners(story, exported[" ".join(key)]) for key, story in stories.items()}
    print("| Languages | Pairs of names | Found in both | One entity |\n|---|---|---|---|")
    for one, other in combinations(LANGUAGES, 2):
        versions = ((found[one, id], found.get((other, id), [])) for its, id in found if its == one)
        pairs = [p for a, b in versions if len(a) == len(b) for p in zip(a, b, strict=True)]
        both = [(a, b) for a, b in pairs if a and b]
        joined = sum(a == b for a, b in both)
        print(f"| {one.title()}, {other.title()} | {len(pairs)} | {len(both)} | {joined} |")


if __name__ == "__main__":
    main(Path(sys.argv[1], "labels"))
