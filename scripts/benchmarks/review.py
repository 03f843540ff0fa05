"""What answering the questions gains:  python -m scripts.benchmarks.review DATA

The truth answers the first of `Corpus.questions`, again and again.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from scripts.benchmarks.accuracy import heading
from xlink import Corpus
from xlink.scoring import read_truth

SETS = ("john-smith", "web-pages", "web-snippets")
ANSWERS = (0, 5, 10, 20)


def scores(folder: Path) -> Iterator[float]:
    name, truth = folder.name.replace("_", " "), read_truth(folder / "truth.tsv")
    with TemporaryDirectory() as store, Corpus(store) as corpus:
        corpus.index(folder / "docs")
        corpus.resolve(name)
        for answered in range(max(ANSWERS) + 1):
            if answered in ANSWERS:
                yield corpus.evaluate(name, folder / "truth.tsv").b_cubed.f
            for question in corpus.questions(name, limit=1):
                ends = question.one, question.other
                one, other = (truth.get(Path(end.id).name, set()) for end in ends)
                answer = corpus.same if one & other else corpus.different
                answer(name, *(end.reference for end in ends))


def main(data: Path) -> None:
    heading("Questions answered for each name", *map(str, ANSWERS))
    for name in SETS:
        rows = [list(scores(path.parent)) for path in sorted((data / name).glob("*/truth.tsv"))]
        cells = (f"{mean(column):.3f}" for column in zip(*rows, strict=True))
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
