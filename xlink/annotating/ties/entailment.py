"""Whether a sentence supports a claim, by a DeBERTa model that ONNX Runtime runs in 8 bits."""

from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xlink.annotating.models import model_cache
from xlink.annotating.models.onnx_runtime import in_8_bits, session
from xlink.errors import ModelError

GRAPH = Path(__file__).with_name("graph.onnx")  # scripts/make_entailment_graph.py writes it
ADAPTER = GRAPH.with_name("adapter.safetensors")  # scripts/fit_entailment.py writes it
LAYERS, _HEADS = 12, 6
ENTAILED = 1  # of the model's three verdicts
_MOST_PIECES = 256
_EXACT = 128  # distances up to this have a vector each; longer ones share
MATRICES = {
    "query": "attention.self.query_proj",
    "key": "attention.self.key_proj",
    "value": "attention.self.value_proj",
    "gather": "attention.output.dense",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
}


@lru_cache(maxsize=4096)  # mail quotes the same sentence again and again
def support(sentence: str, claim: str) -> float:
    """The chance that the claim follows. In a batch, 8-bit results would depend on the others."""
    tokenizer, weights, network = _loaded()
    ids = tokenizer.encode(
        *(text.encode(errors="replace").decode() for text in (sentence, claim))
    ).ids
    words = weights.get_slice("deberta.embeddings.word_embeddings.weight")  # it stays on disk
    given = _normed(np.vstack([words[id : id + 1] for id in ids]), weights, "embeddings")
    places = np.arange(len(ids))
    apart = np.tile(places[:, None] - places + len(ids) - 1, (_HEADS, 1, 1))
    feed = {"given": given, "distances": _buckets(len(ids)), "apart": apart}
    return round(float(network.run(None, feed)[0][0, ENTAILED]), 3)


def _buckets(length: int) -> NDArray[np.int64]:
    """The row of each distance between two pieces, from the greatest backwards."""
    distances = np.arange(1 - length, length)
    far = np.log(np.maximum(abs(distances), _EXACT) / _EXACT) / np.log((4 * _EXACT - 1) / _EXACT)
    shared = np.sign(distances) * (np.ceil(far * (_EXACT - 1)) + _EXACT)
    return np.where(abs(distances) <= _EXACT, distances, shared).astype(np.int64) + 2 * _EXACT


def _normed(rows: NDArray[np.float32], weights: Any, part: str) -> NDArray[np.float32]:
    scale, shift = (weights.get_tensor(f"deberta.{part}.LayerNorm.{n}") for n in ("weight", "bias"))
    rows = (rows - rows.mean(1, keepdims=True)) / np.sqrt(rows.var(1, keepdims=True) + 1e-7)
    return np.asarray(rows * scale + shift, np.float32)


@cache
def _loaded() -> tuple[Any, ...]:
    folder = model_cache.folder(model_cache.ENTAILMENT)
    from safetensors import safe_open
    from tokenizers import Tokenizer

    try:
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        weights = safe_open(folder / "model.safetensors", "numpy")
    except Exception as error:  # both libraries raise bare exceptions
        raise ModelError(
            f"The entailment model cannot be loaded: {error}\n"
            f"Delete {folder}, and it will be fetched again."
        ) from None
    tokenizer.no_padding()
    tokenizer.enable_truncation(_MOST_PIECES)
    return tokenizer, weights, session(GRAPH, dict(filling(weights)))


def filling(weights: Any) -> Iterator[tuple[str, NDArray[Any]]]:
    """The model's weights with xlink's adapter added, by their names in the graph."""
    from safetensors.numpy import load_file

    adapter = {name: half.astype(np.float32) for name, half in load_file(ADAPTER).items()}
    for kind in ("weight", "bias"):
        yield f"pooler_{kind}", weights.get_tensor(f"pooler.dense.{kind}")
        yield f"classifier_{kind}", weights.get_tensor(f"classifier.{kind}")
    far = _normed(weights.get_tensor("deberta.encoder.rel_embeddings.weight"), weights, "encoder")
    for number in range(LAYERS):
        layer = f"deberta.encoder.layer.{number}"
        for name, part in (("gathered", "attention.output"), ("narrowed", "output")):
            for kind in ("weight", "bias"):
                norm = weights.get_tensor(f"{layer}.{part}.LayerNorm.{kind}")
                yield f"{name}_{kind}{number}", norm
        for name, part in MATRICES.items():
            matrix, bias = (weights.get_tensor(f"{layer}.{part}.{n}") for n in ("weight", "bias"))
            down, up = (adapter[f"{layer}.{part}.lora_{n}.weight"] for n in "AB")
            matrix = matrix + up @ down
            rounded, step = in_8_bits(matrix)
            yield f"{name}_weight{number}", rounded
            yield f"{name}_step{number}", step
            yield f"{name}_bias{number}", bias
            if name in ("query", "key"):
                by_head = (far @ matrix.T + bias).reshape(len(far), _HEADS, -1)
                yield f"far_{name}{number}", by_head.transpose(1, 0, 2)
