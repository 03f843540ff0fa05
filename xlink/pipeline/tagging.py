"""Run the taggers once over each version of a document, on all cores, and keep the result."""

import os
import signal
import threading
import time
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from typing import TYPE_CHECKING, Protocol, TypeVar

from xlink.batching import batched
from xlink.errors import ModelError
from xlink.extract import recognition, spacy_models
from xlink.extract.taggers import Choice
from xlink.model.records import Document
from xlink.progress import Reporter
from xlink.stores.documents import read_documents
from xlink.stores.protocol import Row, Store

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_BATCH = 100_000  # characters that are tagged, and then stored, together
_FEW_BATCHES = 4  # up to here, starting workers costs more than it saves
_MOST_WORKERS = 16  # each holds models of its own, up to a gigabyte
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


Model = TypeVar("Model", contravariant=True)


class Analysis(Protocol[Model]):
    def name_with(self, model: Model) -> str:
        """What its results are kept under. It changes whenever they would."""
        ...

    def payloads(self, documents: list[Document], model: Model, name: str) -> list[str]: ...


@dataclass(frozen=True)
class Layer:
    """An analysis by one spaCy pipeline. Raise `version` when `encode` changes what it writes."""

    name: str
    version: int
    needs: spacy_models.Needs
    # A module-level function of a document's text and its (offset, Doc) pieces.
    encode: Callable[[str, list[tuple[int, "Doc"]]], str]

    def name_with(self, model: str) -> str:
        return f"{self.name}-{self.version}-{spacy_models.identity(model)}"

    def payloads(self, documents: list[Document], model: str, name: str) -> list[str]:
        nlp, lock = _pipeline(model, name, self.needs)
        with lock, nlp.memory_zone():  # the zone forgets the batch's words afterwards
            found: list[list[tuple[int, Doc]]] = [[] for _ in documents]
            texts = (
                (piece, (number, offset))
                for number, document in enumerate(documents)
                for offset, piece in spacy_models.pieces(document.text)
            )
            for doc, (number, offset) in nlp.pipe(texts, as_tuples=True, batch_size=32):
                doc.tensor = doc.tensor[:0].copy()  # most of a Doc's weight
                found[number].append((offset, doc))
            return [self.encode(d.text, pieces) for d, pieces in zip(documents, found, strict=True)]


class _Names:
    """The names that the chosen taggers and the judge find."""

    def name_with(self, model: Choice) -> str:
        return f"names-{recognition.VERSION}-{model.identity()}"

    def payloads(self, documents: list[Document], model: Choice, name: str) -> list[str]:
        return [found.encode() for found in recognition.recognise(documents, model)]


NAMES = _Names()


def annotate(
    store: Store,
    model: Model,
    layer: Analysis[Model],
    reporter: Reporter,
    part: tuple[int, int] | None = None,
) -> None:
    """Analyse the documents that are new or changed; with `part=(i, n)`, share i of 0 to n - 1."""
    name = layer.name_with(model)
    # Analyses are read first, so that one that another process adds meanwhile is no orphan.
    analysed = list(store.scan("analyses", {"layer": name}, ["document", "digest"]))
    digests = _digests(store)
    if orphans := [row["key"] for row in analysed if row["document"] not in digests]:
        store.delete("analyses", orphans)
    done = {row["document"]: row["digest"] for row in analysed}
    share, shares = part or (0, 1)
    due = sorted(
        key
        for key, digest in digests.items()
        if done.get(key) != digest and zlib.crc32(ascii(key).encode()) % shares == share
    )
    if not due:
        return

    def stored() -> Iterator[Row]:
        for rows in _analyse_all(_batches(store, due), model, name, layer):
            store.put("analyses", rows)
            yield from rows

    deque(reporter.track(stored(), "Tagging", len(due)), maxlen=0)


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
    batch: list[Document] = []
    size = 0
    for some in batched(keys, 100):
        for document in read_documents(store, some).values():
            batch.append(document)
            size += len(document.text) + 1
            if size >= _BATCH:
                yield batch
                batch, size = [], 0
    if batch:
        yield batch


def _analyse_all(
    batches: Iterator[list[Document]], model: Model, name: str, layer: Analysis[Model]
) -> Iterator[list[Row]]:
    import loky  # unlike multiprocessing, it does not run the user's script again in each worker

    cores = min(loky.cpu_count(), _MOST_WORKERS)
    first = list(islice(batches, max(cores, _FEW_BATCHES + 1)))
    if cores == 1 or len(first) <= _FEW_BATCHES:
        yield from (_analyse(batch, model, name, layer) for batch in chain(first, batches))
        return
    workers = min(cores, len(first))
    pool = loky.ProcessPoolExecutor(
        workers, initializer=_follow, initargs=(os.getpid(),), env=_ONE_THREAD
    )
    running: deque[Future[list[Row]]] = deque()
    try:
        for batch in chain(first, batches):
            running.append(pool.submit(_analyse, batch, model, name, layer))
            if len(running) >= 2 * workers:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    except BrokenExecutor:
        raise ModelError(
            "A tagging process was stopped, perhaps for lack of memory. Run the command again to "
            "resume; LOKY_MAX_CPU_COUNT limits the number of processes."
        ) from None
    finally:
        for future in running:
            future.cancel()
        pool.shutdown()


def _follow(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end when it does, however it ends."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":  # on Windows a launcher may stand between the two
        threading.Thread(target=watch, daemon=True).start()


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
