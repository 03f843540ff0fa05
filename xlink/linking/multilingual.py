"""The reader's encoder as a sentence embedding: all its layers, without the reader's adapter."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xlink.annotating.models.onnx_runtime import in_8_bits, session
from xlink.annotating.tagging.reader.network import MATRICES

GRAPH = Path(__file__).with_name("multilingual.onnx")  # scripts/make_embedding_graph.py writes it
LAYERS = 12
_NORMS = {"gathered": "attention.output", "narrowed": "output"}


class Multilingual:
    def __init__(self, encoder: Path) -> None:
        from safetensors import safe_open

        base = safe_open(encoder / "model.safetensors", "numpy")
        self._base = base  # the table of words is read from its file, a row at a time
        self._words = base.get_slice("embeddings.word_embeddings.weight")
        self._positions = base.get_tensor("embeddings.position_embeddings.weight")
        self._positions += base.get_tensor("embeddings.token_type_embeddings.weight")[0]
        self._session = session(GRAPH, dict(weights(base)))

    def __call__(self, ids: NDArray[np.int64]) -> NDArray[np.float32]:
        """A vector for each token of each row."""
        given = np.array([[self._words[id : id + 1][0] for id in row] for row in ids.tolist()])
        given += self._positions[: ids.shape[1]]
        return np.asarray(self._session.run(None, {"given": given})[0])


def weights(base: Any) -> Iterator[tuple[str, NDArray[Any]]]:
    """Each by its name in the graph, with the matrices in 8 bits."""
    for kind in "weight", "bias":
        yield f"embedded_{kind}", base.get_tensor(f"embeddings.LayerNorm.{kind}")
        for layer in range(LAYERS):
            own = f"encoder.layer.{layer}"
            for name, part in _NORMS.items():
                yield f"{name}_{kind}{layer}", base.get_tensor(f"{own}.{part}.LayerNorm.{kind}")
            for name, parts in MATRICES.items():
                value = np.concatenate([base.get_tensor(f"{own}.{part}.{kind}") for part in parts])
                if kind == "weight":
                    value, step = in_8_bits(value)
                    yield f"{name}_step{layer}", step
                yield f"{name}_{kind}{layer}", value
