"""The reader's encoder as a sentence embedding: all its layers, without the reader's adapter."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xlink.annotating.onnx_runtime import runtime
from xlink.annotating.reader.network import MATRICES

GRAPH = Path(__file__).with_name("multilingual.onnx")  # scripts/make_embedding_graph.py writes it
LAYERS = 12
_NORMS = {"gathered": "attention.output", "narrowed": "output"}
_STEPS = 63  # with all 8 bits, sums overflow on processors that lack VNNI


class Multilingual:
    def __init__(self, encoder: Path) -> None:
        from safetensors import safe_open

        onnxruntime, base = runtime(), safe_open(encoder / "model.safetensors", "numpy")
        self._base = base  # the table of words is read from its file, a row at a time
        self._words = base.get_slice("embeddings.word_embeddings.weight")
        self._positions = base.get_tensor("embeddings.position_embeddings.weight")
        self._positions += base.get_tensor("embeddings.token_type_embeddings.weight")[0]
        named = dict(weights(base))
        self._values = list(map(onnxruntime.OrtValue.ortvalue_from_numpy, named.values()))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.add_external_initializers(list(named), self._values)  # they must outlive it
        self._session = onnxruntime.InferenceSession(GRAPH, options, ["CPUExecutionProvider"])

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
                    yield f"{name}_step{layer}", (step := np.abs(value).max(axis=1) / _STEPS)
                    value = np.rint(value / step[:, None]).astype(np.int8).T.copy()
                yield f"{name}_{kind}{layer}", value
