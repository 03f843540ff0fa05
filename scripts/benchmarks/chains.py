"""Sentence precision and recall of the summaries:  python -m scripts.benchmarks.chains DATA

Each person or organisation that a GUM text names, and mentions in three sentences or more, is
looked up by its commonest full name. GUM was labelled at Georgetown University.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from xlink.annotating.seeking.query import WantedPerson, WantedThing
from xlink.model.records import Document, Span

KINDS = {"person": WantedPerson, "organization": WantedThing}
BRACKET = re.compile(r"\((\d+)-(\w+)[^()]*(\))?|(\d+)\)")


@dataclass
class Labelled:
    kind: str = ""
    sentences: set[int] = field(default_factory=set)
    names: list[str] = field(default_factory=list)


def read(path: Path) -> tuple[str, list[Span], list[Labelled]]:
    text, spans, entities = "", [], defaultdict(Labelled)
    for block in path.read_text("utf-8").strip().split("\n\n"):
        text += "\n\n" if "# newpar" in block else " "
        sentence = re.search(r"^# text = (.*)", block, re.MULTILINE)[1]
        rows = [line.split("\t") for line in block.splitlines() if re.match(r"\d+\t", line)]
        for entity, kind, tokens in _mentions(rows):
            entities[entity].kind = kind
            entities[entity].sentences.add(len(spans))
            name = " ".join(row[1] for row in tokens if row[3] != "DET")
            if name in sentence and all(row[3] in ("PROPN", "DET") for row in tokens):
                entities[entity].names.append(name)
        spans.append((len(text), len(text) + len(sentence)))
        text += sentence
    return text, spans, list(entities.values())


def _mentions(rows: list[list[str]]) -> Iterator[tuple[str, str, list[list[str]]]]:
    opened = defaultdict(list)
    for place, row in enumerate(rows):
        marks = re.search(r"Entity=([^|]*)", row[9])
        for entity, kind, whole, closed in BRACKET.findall(marks[1] if marks else ""):
            if entity:
                opened[entity].append((place, kind))
            if (whole or closed) and opened[entity or closed]:
                start, kind = opened[entity or closed].pop()
                yield entity or closed, kind, rows[start : place + 1]


def main(data: Path) -> None:
    counts = defaultdict(lambda: [0, 0, 0, 0])  # entities; sentences right, found and true
    for path in sorted((data / "chains").glob("*.conllu")):
        text, sentences, entities = read(path)
        for entity in entities:
            name = max(entity.names, key=lambda n: (" " in n, entity.names.count(n)), default="")
            if entity.kind not in KINDS or not name or len(entity.sentences) < 3:
                continue
            chains = KINDS[entity.kind](name).chains(Document(path.name, text), [])
            chain = max(chains, key=lambda chain: len(chain.mentions), default=None)
            ways = {
                "the full name only": [m.span() for m in re.finditer(re.escape(name), text)],
                "the chain": chain.sentences if chain else (),
            }
            for way, spans in ways.items():
                found = {
                    number
                    for number, (left, right) in enumerate(sentences)
                    if any(start < right and left < end for start, end in spans)
                }
                more = 1, len(found & entity.sentences), len(found), len(entity.sentences)
                counts[entity.kind, way] = list(map(int.__add__, counts[entity.kind, way], more))
    print("| Entities | Sentences with | Precision | Recall |\n|---|---|---|---|")
    for (kind, way), (size, right, found, true) in sorted(counts.items()):
        print(f"| {size} of type {kind} | {way} | {right / found:.2f} | {right / true:.2f} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
