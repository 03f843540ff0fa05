"""Reading the labelled namesake sets: SET/First_Last/docs/ beside truth.tsv."""

import random
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from zlib import crc32

import numpy as np

from xlink.annotating.chaining.chains import Summary, person_chains
from xlink.linking.auto import AutoLinker
from xlink.linking.clues import Clues, clues
from xlink.linking.embedding import MULTILINGUAL, embed
from xlink.linking.model import Model
from xlink.model.records import Document
from xlink.names.people import PersonName, parse_person
from xlink.pipeline.project import DEFAULT_EMBEDDING
from xlink.reading import read_file
from xlink.scoring import Score, evaluate, read_truth


@dataclass
class Task:
    set: str
    name: PersonName
    summaries: list[Summary]
    truth: dict[str, set[str]]

    def files(self) -> list[str]:
        return [summary.document.id.rsplit("/", 1)[-1] for summary in self.summaries]

    def people(self) -> list[set[str]]:
        return [self.truth.get(file, set()) for file in self.files()]

    def only(self, files: Collection[str]) -> "Task":
        kept = [s for s, file in zip(self.summaries, self.files(), strict=True) if file in files]
        return replace(self, summaries=kept, truth={f: self.truth[f] for f in files})

    def thinned(self, most: int) -> "Task":
        """The name as if nobody dominated it: at most so many documents of each person."""
        draw = random.Random(f"{self.name.surname} {most}")
        kept = (draw.sample(own, min(most, len(own))) for own in self.files_by_person())
        return self.only({file for own in kept for file in own})

    def single_people(self, most: int) -> list["Task"]:
        """The name as if it had one bearer, for so many of those who have several documents."""
        people = [files for files in self.unmixed() if files[1:]]
        chosen = random.Random(str(self.name)).sample(people, min(most, len(people)))
        return [self.only(files) for files in chosen]

    def unmixed(self) -> list[list[str]]:
        """Each person's files that are about no namesake as well."""
        return [[f for f in own if len(self.truth[f]) == 1] for own in self.files_by_person()]

    def files_by_person(self) -> list[list[str]]:
        found = defaultdict(list)
        for file in sorted(self.truth.keys() & set(self.files())):
            found[min(self.truth[file])].append(file)
        return list(found.values())

    def rightly_placed(self, entities: list[list[int]]) -> dict[int, bool]:
        """A member is right if it is its entity's main person, or alone and truly so."""
        people = self.people()
        documents = Counter(person for own in people for person in own)
        right = {}
        for members in entities:
            counts = Counter(person for member in members for person in sorted(people[member]))
            main = max(counts, key=counts.__getitem__, default="")
            fits = documents[main] == 1 if len(members) == 1 else counts[main] > 1
            right |= {member: fits and main in people[member] for member in members}
        return right

    def score(self, entities: list[list[int]]) -> Score:
        files = self.files()
        found: dict[str, set[str]] = {}
        for number, members in enumerate(entities):
            for member in members:
                found.setdefault(files[member], set()).add(str(number))
        return evaluate(self.truth, found).b_cubed


_clues: dict[tuple[int, str], Clues] = {}
_vectors: dict[tuple[str, bool], np.ndarray] = {}


def linker(task: Task, model: Model | None = None, embedding: bool = True) -> AutoLinker:
    """The product's linker, remembering what does not depend on the weights."""

    def read(summary: Summary) -> Clues:
        key = summary.key[1], summary.document.text
        return _clues[key] if key in _clues else _clues.setdefault(key, clues(summary))

    def remembered(texts: Sequence[str], foreign: bool) -> np.ndarray:
        if new := [text for text in texts if (text, foreign) not in _vectors]:
            vectors = embed(new, MULTILINGUAL if foreign else DEFAULT_EMBEDDING, offline=False)
            _vectors.update(zip(((text, foreign) for text in new), vectors, strict=True))
        return np.array([_vectors[text, foreign] for text in texts])

    embedder = remembered if embedding else None
    return AutoLinker(task.summaries, embedder, model=model, read=read)


def load_tasks(folder: Path) -> list[Task]:
    return [_load(path.parent) for path in sorted(folder.glob("*/truth.tsv"))]


def merged(tasks: Sequence[Task], name: PersonName) -> Task:
    """One crowd, in which all the people of these tasks have the same name."""
    summaries, truth = {}, {}
    for number, task in enumerate(tasks):
        for summary, people in zip(task.summaries, task.people(), strict=True):
            if people:
                # A story that names people of two tasks is kept once.
                key = f"{Path(summary.document.id).name} {crc32(summary.document.text.encode())}"
                document = replace(summary.document, id=key)
                summaries[document.id] = Summary(document, replace(summary.chain, person=name))
                truth[document.id] = {f"{number} {person}" for person in people}
    return Task(tasks[0].set, name, [summaries[key] for key in sorted(summaries)], truth)


def _load(folder: Path) -> Task:
    name = parse_person(folder.name.replace("_", " "))
    summaries = [
        Summary(document, chain)
        for path in sorted((folder / "docs").iterdir())
        for document in read_file(path)
        if isinstance(document, Document)
        for chain in person_chains(document, [name])
    ]
    summaries.sort(key=lambda summary: summary.key)
    return Task(folder.parent.name, name, summaries, read_truth(folder / "truth.tsv"))
