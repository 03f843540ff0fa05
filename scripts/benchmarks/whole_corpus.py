"""The accuracy of `link` on labelled identities:  python -m scripts.benchmarks.whole_corpus DATA

Each labelled mention takes the entity of the exported one that overlaps it most. One that was not
found counts as an entity of its own.
"""

import io
import json
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from xlink import Corpus
from xlink.scoring import evaluate

SETS = ("meantime", "reuters-128")


def linked(texts: Path) -> dict[str, list[dict]]:
    with TemporaryDirectory() as store, Corpus(store) as corpus:
        corpus.index(texts)
        corpus.link()
        corpus.export("mentions", exported := io.StringIO())
    found = defaultdict(list)
    for mention in map(json.loads, exported.getvalue().splitlines()):
        found[mention["document"]].append(mention)
    return found


def row(data: Path, name: str) -> str:
    exported = linked(data / "news" / f"{name}.jsonl")
    truth, found, spelled = {}, {}, {}
    for line in (data / "labels" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines():
        document = json.loads(line)
        for labelled in document["mentions"]:
            start, end = labelled["start"], labelled["end"]
            key = f"{document['id']} {start} {end}"
            truth[key], spelled[key] = (
                {labelled["entity"]},
                {document["text"][start:end].casefold()},
            )
            overlaps = [
                (min(end, mention["end"]) - max(start, mention["start"]), mention["entity"])
                for mention in exported[document["id"]]
            ]
            if (best := max(overlaps, default=(0, "")))[0] > 0:
                found[key] = {best[1]}
    scores = (evaluate(truth, grouping).b_cubed for grouping in (found, spelled))
    cells = (f"**{s.f:.3f}** ({s.precision:.2f}, {s.recall:.2f})" for s in scores)
    return f"| {name} | {len(found)} of {len(truth)} | {' | '.join(cells)} |"


if __name__ == "__main__":
    print("| Set | Labelled mentions found | `link` | By spelling |\n|---|---|---|---|")
    for name in SETS:
        print(row(Path(sys.argv[1]), name), flush=True)
