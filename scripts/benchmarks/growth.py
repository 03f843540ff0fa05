"""What ten times the input costs: in one awkward document, and in a whole corpus."""

import random
import re
from collections.abc import Iterable, Iterator
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.benchmarks.bare import texts
from scripts.benchmarks.indexing import corpus
from scripts.benchmarks.measure import Cost, Row, run, xlink
from scripts.benchmarks.projects import new_project, write_records
from xlink.names.frequency import zipf

SYLLABLES = [consonant + vowel for consonant in "bdfghklmnprstv" for vowel in "aeiou"]
OPENING = 250  # characters of a story
RARE = 3.0  # zipf


def made_up(seed: object) -> str:
    return "".join(random.Random(str(seed)).sample(SYLLABLES, 4)).title()


def namesakes(count: int) -> Iterator[tuple[str, str]]:
    yield "family", " ".join(f"Ada {made_up(n)} Berg, Ada Berg." for n in range(count))


def name_list(count: int) -> Iterator[tuple[str, str]]:
    yield "list", "\n".join(f"{made_up(n)} {made_up(-n - 1)}" for n in range(count))


def openings(stories: Path, count: int) -> Iterator[tuple[str, str]]:
    """The same 10,000 again and again, each time with new words for the rare names."""
    some = [text[:OPENING].rpartition(" ")[0] for _, text in islice(texts([stories]), 10_000)]
    for number, text in enumerate(islice(cycle(some), count)):

        def renamed(word: re.Match[str], round: int = number // len(some)) -> str:
            return made_up((word[0], round)) if zipf(word[0].lower()) < RARE else word[0]

        yield f"generated-{number}", re.sub(r"\b[A-Z][a-z]{3,}\b", renamed, text)


def cost(documents: Iterable[tuple[str, str]], *command: str) -> Cost:
    with TemporaryDirectory() as folder, new_project() as project:
        run(xlink("index", write_records(Path(folder, "generated.jsonl"), documents), *project))
        return run(xlink(*command, *project))


def rows(data: Path, server: str | None = None) -> Iterator[Row]:
    few, many = (cost(namesakes(n), "resolve", "Ada Berg").seconds for n in (1_700, 17_000))
    yield Row("`resolve` in 500 KB of namesakes, against 50 KB (s)", many, few, 12)
    few, many = (cost(name_list(n), "link", "--quick").seconds for n in (2_800, 28_000))
    yield Row("`link --quick` on a list of names of 500 KB, against 50 KB (s)", many, few, 12)
    stories = corpus(data)[0]
    small, large = (cost(openings(stories, n), "link", "--quick") for n in (10_000, 100_000))
    name = "`link --quick` on 100,000 generated documents, against 10,000"
    yield Row(f"{name} (s)", large.seconds, small.seconds, 12)
    yield Row("The same (MB)", large.megabytes, small.megabytes, 1.5)
