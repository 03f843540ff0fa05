"""Embeddings, each computed once and kept in the store."""

from base64 import b64decode, b64encode
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from xlink.batching import batched
from xlink.linking.embedding import MULTILINGUAL, embed, obtain
from xlink.progress import Reporter
from xlink.stores.protocol import Store
from xlink.stores.schema import fingerprint

_BATCH = 64
_MOST_UNSAVED = 1000


class VectorCache:
    def __init__(self, store: Store, offline: bool, reporter: Reporter) -> None:
        self._store = store
        self._offline = offline
        self._reporter = reporter
        self._unsaved: dict[str, str] = {}

    def vectors(self, model: str, texts: Sequence[str], foreign: bool) -> NDArray[np.float32]:
        model = MULTILINGUAL if foreign else model
        keys = [fingerprint([model, text]) for text in texts]
        known = {key: self._unsaved[key] for key in keys if key in self._unsaved}
        stored = self._store.get("embeddings", set(keys) - known.keys())
        known |= {key: row["vector"] for key, row in stored.items()}
        missing = {key: text for key, text in zip(keys, texts, strict=True) if key not in known}
        if missing:
            obtain(model, self._offline, self._reporter)
        batches = list(batched(missing, _BATCH))
        for batch in self._reporter.track(batches, "Embedding") if batches[1:] else batches:
            vectors = embed([missing[key] for key in batch], model, self._offline)
            for key, vector in zip(batch, vectors.astype("<f2"), strict=True):
                known[key] = self._unsaved[key] = b64encode(vector.tobytes()).decode()
            if len(self._unsaved) > _MOST_UNSAVED:
                self.save()
        return np.array([np.frombuffer(b64decode(known[key]), "<f2") for key in keys], np.float32)

    def save(self) -> None:
        unsaved, self._unsaved = self._unsaved, {}
        rows = [{"key": key, "vector": vector} for key, vector in unsaved.items()]
        if rows and not self._store.read_only:
            self._store.put("embeddings", rows)
