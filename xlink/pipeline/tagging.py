"""Run the taggers once over each version of a document, and keep the result."""

import threading
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain
from typing import TYPE_CHECKING, Protocol, TypeVar

from xlink.annotating.models import spacy_models
from xlink.annotating.models.model_cache import UnobtainableError
from xlink.annotating.tagging import recognition
from xlink.annotating.tagging.taggers import Choice
from xlink.batching import batched, by_weight
from xlink.model.records import Document
from xlink.pipeline.project import Project
from xlink.pipeline.scheduler import check_workers
from xlink.pipeline.workers import each_share
from xlink.stores.documents import read_documents
from xlink.stores.protocol import Row, Store
from xlink.versions import version_of

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_BATCH = 100_000  # characters that are tagged, and then stored, together
_FEW_BATCHES = 4  # up to here, starting workers costs more than it saves


Model = TypeVar("Model", contravariant=True)


class Analysis(Protocol[Model]):
    def name_with(self, model: Model) -> str:
        """The key that its results are stored under. It changes whenever the results would."""
        ...

    def models_for(self, documents: Iterable[Document], model: Model) -> list[str]:
        """The spaCy models that read these documents."""
        ...

    def payloads(self, documents: list[Document], model: Model, name: str) -> list[str]: ...


@dataclass(frozen=True)
class Layer:
    """An analysis by one spaCy pipeline. It leaves out a record's fields, which have no context."""

    name: str
    needs: spacy_models.Needs
    # A module-level function of a document's text and its (offset, Doc) pieces.
    encode: Callable[[str, list[tuple[int, "Doc"]]], str]

    def name_with(self, model: str) -> str:
        version = version_of(self.encode.__module__.removeprefix("xlink."))
        return f"{self.name}-{version}-{spacy_models.identity(model)}"

    def models_for(self, documents: Iterable[Document], model: str) -> list[str]:
        return [model]

    def payloads(self, documents: list[Document], model: str, name: str) -> list[str]:
        nlp, lock = _pipeline(model, name, self.needs)
        with lock, nlp.memory_zone():  # the zone forgets the batch's words afterwards
            found: list[list[tuple[int, Doc]]] = [[] for _ in documents]
            texts = (
                (piece, (number, offset))
                for number, document in enumerate(documents)
                for offset, piece in spacy_models.pieces(document.body)
            )
            for doc, (number, offset) in nlp.pipe(texts, as_tuples=True, batch_size=32):
                doc.tensor = doc.tensor[:0].copy()  # most of a Doc's weight
                found[number].append((offset, doc))
            return [self.encode(d.body, pieces) for d, pieces in zip(documents, found, strict=True)]


class _Names:
    """The names that the chosen taggers and the judge find."""

    def name_with(self, model: Choice) -> str:
        return f"names-{version_of('annotating.tagging.recognition')}-{model.identity()}"

    def models_for(self, documents: Iterable[Document], model: Choice) -> list[str]:
        return model.models_for(documents)

    def payloads(self, documents: list[Document], model: Choice, name: str) -> list[str]:
        return [found.encode() for found in recognition.recognise(documents, model)]


NAMES = _Names()


def tag_names(project: Project, taggers: Choice, part: tuple[int, int]) -> Choice:
    """Annotate with these taggers or, saying so, with stand-ins. Returns those that were used."""
    try:
        annotate(project, taggers, NAMES, part)
        return taggers
    except UnobtainableError as error:
        if not (others := taggers.without(error.model)):
            raise
        project.reporter.warn(
            f"Names are found with {' and '.join(others.stand_ins(taggers))} in place of "
            f"{error.model}, so the results differ and more may be missed or wrong. {error}"
        )
    return tag_names(project, others, part)


def annotate(
    project: Project, model: Model, layer: Analysis[Model], part: tuple[int, int] | None = None
) -> None:
    """Analyse the documents that are new or changed; with `part=(i, n)`, share i of 0 to n - 1."""
    store, name = project.store, layer.name_with(model)
    # Read the analyses first, or one that another process adds meanwhile would look orphaned.
    analysed = store.scan("analyses", {"layer": name}, ["document", "digest"])
    done = {row["document"]: row["digest"] for row in analysed}
    is_new = not done
    rows = store.scan("documents", fields=["digest"])
    changed = [row["key"] for row in rows if done.pop(row["key"], None) != row["digest"]]
    store.delete("analyses", [f"{name} {orphan}" for orphan in done])
    share, shares = part or (0, 1)
    if due := sorted(key for key in changed if zlib.crc32(ascii(key).encode()) % shares == share):
        needed = layer.models_for(chain.from_iterable(_batches(store, due)), model)
        equip = partial(_equip, layer, model, needed)
        equip(project)
        check_workers(project, equip)
        work = partial(_analyse_share, model, name, layer)
        each_share(project, work, due, "Tagging", little=_FEW_BATCHES * _BATCH)
    if is_new:
        _drop_superseded(store, name)


def annotations(
    store: Store, model: Model, layer: Analysis[Model], documents: Iterable[str] | None = None
) -> Iterator[tuple[str, str]]:
    """Each document's id and payload, in no promised order; only for its current version."""
    name = layer.name_with(model)
    if documents is None:
        digests = _digests(store)
        for row in store.scan("analyses", {"layer": name}):
            if digests.get(row["document"]) == row["digest"]:
                yield row["document"], row["payload"]
        return
    for keys in batched(documents, 500):
        current = store.get("documents", keys, ["digest"])
        for row in store.get("analyses", [f"{name} {key}" for key in current]).values():
            if current[row["document"]]["digest"] == row["digest"]:
                yield row["document"], row["payload"]


def _digests(store: Store) -> dict[str, str]:
    return {row["key"]: row["digest"] for row in store.scan("documents", fields=["digest"])}


def _batches(store: Store, keys: list[str]) -> Iterator[list[Document]]:
    documents = (d for some in batched(keys, 100) for d in read_documents(store, some).values())
    return by_weight(documents, lambda document: len(document.text) + 1, _BATCH)


def _equip(layer: Analysis[Model], model: Model, needed: list[str], project: Project) -> str:
    """Fetch what this machine lacks, and name what it would write."""
    for name in needed:
        spacy_models.obtain(name, project.offline, project.reporter)
    return layer.name_with(model)


def _drop_superseded(store: Store, name: str) -> None:
    """Remove what earlier versions of this analysis wrote. Other models' results stay."""
    kind, version, _ = name.split("-", 2)
    rows = store.scan("analyses", fields=["layer"])
    ours = (row for row in rows if row["layer"].startswith(f"{kind}-"))
    store.delete("analyses", [row["key"] for row in ours if row["layer"].split("-")[1] != version])


def _analyse_share(
    model: Model, name: str, layer: Analysis[Model], project: Project, keys: list[str]
) -> None:
    for batch in _batches(project.store, keys):
        project.store.put("analyses", _analyse(batch, model, name, layer))


@lru_cache(maxsize=2)
def _pipeline(
    model: str, name: str, needs: spacy_models.Needs
) -> tuple["Language", threading.Lock]:
    """`name` makes a changed folder load afresh. Threads must not share a memory zone."""
    return spacy_models.load(model, needs), threading.Lock()


def _analyse(
    documents: list[Document], model: Model, name: str, layer: Analysis[Model]
) -> list[Row]:
    return [
        {
            "key": f"{name} {document.id}",
            "document": document.id,
            "layer": name,
            "digest": document.digest,
            "payload": payload,
        }
        for document, payload in zip(documents, layer.payloads(documents, model, name), strict=True)
    ]
