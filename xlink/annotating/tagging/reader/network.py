"""The encoder with its adapter added, as a network of 8-bit weights for ONNX Runtime."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xlink.annotating.models.onnx_runtime import in_8_bits, session
from xlink.annotating.tagging.reader.pieces import CLOSING, OPENING, Piece

ADAPTER = Path(__file__).with_name("adapter.safetensors")
GRAPH = Path(__file__).with_name("graph.onnx")  # scripts/make_reader_graph.py writes it
LAYERS, HEADS = 8, 12  # the encoder's upper layers are left out
# The adapter's name for each matrix and norm of a layer, and the encoder's.
MATRICES = {
    "attend": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "gather": ("attention.output.dense",),
    "widen": ("intermediate.dense",),
    "narrow": ("output.dense",),
}


class Network:
    def __init__(self, encoder: Path) -> None:
        from safetensors import safe_open

        self._base = safe_open(encoder / "model.safetensors", "numpy")
        # Most of the encoder is this table, which stays on disk.
        table = self._base.get_slice("embeddings.word_embeddings.weight")
        self._word = lru_cache(20_000)(lambda id: table[id : id + 1][0])
        self._positions = self._base.get_tensor("embeddings.position_embeddings.weight")
        adapter = safe_open(ADAPTER, "numpy")
        self._adapter = {key: adapter.get_tensor(key).astype(np.float32) for key in adapter.keys()}  # noqa: SIM118
        self._shapes = self._adapter.pop("shapes")

    def chances(self, window: Sequence[Piece]) -> NDArray[np.float32]:
        """Of each label, for each piece. In a batch, 8-bit results would depend on the others."""
        ids = [OPENING, *(piece.id for piece in window), CLOSING]
        given = np.array(list(map(self._word, ids))) + self._positions[: len(ids)]
        given += self._shapes[[0, *(piece.shape for piece in window), 0]]
        return np.asarray(self._session.run(None, {"given": given[None]})[0][0, 1:-1])

    def weights(self) -> dict[str, NDArray[Any]]:
        """By their names in the graph, where "layers.3.widen.bias" is widen_bias3."""
        found = dict(self._adapter)
        for layer, (name, parts) in product(range(LAYERS), MATRICES.items()):
            key = f"layers.{layer}.{name}"
            own = [self._base.get_tensor(f"encoder.layer.{layer}.{part}.weight") for part in parts]
            matrix = np.vstack(own) + found.pop(f"{key}.up") @ found.pop(f"{key}.down")
            found[f"{key}.weight"], found[f"{key}.step"] = in_8_bits(matrix)
        paths = {key: key.split(".") for key in found}
        return {"_".join(p[-2:]) + "".join(p[1:-2]): found[key] for key, p in paths.items()}

    @cached_property
    def _session(self) -> Any:
        return session(GRAPH, self.weights())
