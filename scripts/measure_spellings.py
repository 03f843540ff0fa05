#!/usr/bin/env python3
"""Does resolving one spelling of a name find a document that has the other?

The pairs are JSON Lines with `one`, `other`, `type` (PERSON or ORG) and `same`. A checksum of `one`
divides them: the rules were written while reading the first part, and never the second.
"""

import argparse
import json
import tempfile
import zlib
from collections import Counter
from pathlib import Path

from xlink import Corpus, Document

PARTS = ("Read while writing the rules", "Never read")


def is_found(asked: str, written: str, type: str) -> bool:
    with tempfile.TemporaryDirectory() as store, Corpus(store, embedding="none") as corpus:
        corpus.add([Document(id="note", text=f"We heard that {written} had paid in full.")])
        return bool(corpus.resolve(asked, type=type).entities)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path)
    counts = {part: Counter[tuple[bool, bool]]() for part in PARTS}
    for line in parser.parse_args().pairs.read_text("utf-8").splitlines():
        pair = json.loads(line)
        part = PARTS[zlib.crc32(pair["one"].casefold().encode()) % 4 == 3]
        counts[part][is_found(pair["one"], pair["other"], pair["type"]), pair["same"]] += 1
    print("| Pairs | Number | Precision | Recall | F |\n|---|---|---|---|---|")
    for part, seen in counts.items():
        right, wrong, missed = seen[True, True], seen[True, False], seen[False, True]
        scores = (2 * right / (2 * right + n) for n in (2 * wrong, 2 * missed, wrong + missed))
        print(f"| {part} | {seen.total()} |", *(f"{score:.2f} |" for score in scores))


if __name__ == "__main__":
    main()
