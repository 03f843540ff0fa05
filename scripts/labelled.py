"""Reading the labelled namesake sets: SET/First_Last/docs/ beside truth.tsv."""

import random
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from xlink.annotating.chains import Summary, person_chains
from xlink.linking.auto import AutoLinker
from xlink.linking.embedding import embed
from xlink.linking.model import Model
from xlink.linking.views import Bag, views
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
    weight: float = 1.0  # in fitting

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


_views: dict[tuple[str, int, int], dict[str, Bag]] = {}
_vectors: dict[str, np.ndarray] = {}


def linker(task: Task, model: Model | None = None, embedding: bool = True) -> AutoLinker:
    """The product's linker, remembering what does not depend on the weights."""

    def view(summary: Summary) -> dict[str, Bag]:
        key = (*summary.key, hash(summary.document.text))
        return _views[key] if key in _views else _views.setdefault(key, views(summary))

    def remembered(texts: Sequence[str], _foreign: bool) -> np.ndarray:
        if new := [text for text in texts if text not in _vectors]:
            _vectors.update(zip(new, embed(new, DEFAULT_EMBEDDING, offline=False), strict=True))
        return np.array([_vectors[text] for text in texts])

    embedder = remembered if embedding else None
    return AutoLinker(task.summaries, embedder, model=model, view=view)


def load_tasks(folder: Path) -> list[Task]:
    return [_load(path.parent) for path in sorted(folder.glob("*/truth.tsv"))]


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
