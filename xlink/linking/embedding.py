"""A sentence embedding, run by ONNX Runtime. Only the model is downloaded; no text is sent."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xlink.annotating.models import model_cache
from xlink.annotating.models.onnx_runtime import runtime, session
from xlink.batching import batched
from xlink.errors import ModelError
from xlink.linking.multilingual import Multilingual
from xlink.progress import Reporter

MULTILINGUAL = model_cache.ENCODER
_Network = Callable[
    [NDArray[np.int64]], NDArray[np.float32]
]  # from rows of tokens to their vectors

_NETWORKS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_MOST_TOKENS = 96
# The weights were fitted with these very files, and a hub's main branch may move.
_REVISIONS = {"Xenova/all-MiniLM-L6-v2": "751bff37182d3f1213fa05d7196b954e230abad9"}
_WITHOUT = ", or go without the embedding with --embedding none"
_WAYS_ON = (
    "Give a folder with tokenizer.json and model.onnx as --embedding, or go without one, "
    "at some cost in accuracy, with --embedding none."
)


def embed(texts: Sequence[str], model: str, offline: bool) -> NDArray[np.float32]:
    """A unit vector for each text."""
    tokenizer, network = _load(model, offline)
    # One at a time: in a quantised network, a text's vector depends on the rest of its batch.
    return _pooled(network, [[tokenizer.encode(text).ids] for text in texts])


def embed_phrases(phrases: Sequence[str], model: str, offline: bool) -> NDArray[np.float32]:
    """Four times as quick as `embed` on short texts, but a vector varies a little with the list."""
    tokenizer, network = _load(model, offline)
    tokens = [tokenizer.encode(phrase).ids for phrase in phrases]
    order = sorted(range(len(tokens)), key=lambda number: len(tokens[number]))
    alike = groupby((tokens[number] for number in order), len)  # so that none needs padding
    batches = [batch for _, group in alike for batch in batched(group, 64)]
    return _pooled(network, batches)[np.argsort(order)]


def obtain(model: str, offline: bool, reporter: Reporter) -> None:
    """Fetch the multilingual encoder, if that is the model and it is not here yet."""
    if model == MULTILINGUAL and not model_cache.holds(model):
        runtime(_WITHOUT)
        try:
            model_cache.fetch(model, offline, reporter)
        except ModelError as error:
            raise ModelError(
                f"The embedding for languages other than English is missing. {error} Or go without "
                "one, at some cost in accuracy, with --embedding none."
            ) from None


def _pooled(network: _Network, batches: Sequence[Sequence[list[int]]]) -> NDArray[np.float32]:
    with _threads() as pool:
        vectors = np.vstack(list(pool.map(lambda b: network(np.array(b)).mean(axis=1), batches)))
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))


def _threads() -> ThreadPoolExecutor:
    """One for each core, except in a worker, which has a core to itself."""
    return ThreadPoolExecutor(1 if os.environ.get("OMP_NUM_THREADS") == "1" else os.cpu_count())


@lru_cache(2)
def _load(model: str, offline: bool) -> tuple[Any, _Network]:
    from tokenizers import Tokenizer

    runtime(_WITHOUT)
    vocabulary, path = _files(model, offline)
    try:
        tokenizer = Tokenizer.from_file(str(vocabulary))
        network = Multilingual(path) if model == MULTILINGUAL else _exported(path)
    except Exception as error:  # the libraries raise bare exceptions
        raise ModelError(f"The embedding {model} cannot be loaded: {error}. {_WAYS_ON}") from None
    tokenizer.no_padding()
    tokenizer.enable_truncation(_MOST_TOKENS)
    return tokenizer, network


def _exported(path: Path) -> _Network:
    loaded = session(path)
    wanted = [entry.name for entry in loaded.get_inputs()]

    def network(ids: NDArray[np.int64]) -> NDArray[np.float32]:
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
        return np.asarray(loaded.run(None, {name: feed[name] for name in wanted})[0])

    return network


def is_here(model: str) -> bool:
    """Whether using it calls for no download."""
    try:
        return Path(model).expanduser().is_dir() or bool(_files(model, offline=True))
    except ModelError:
        return False


def _files(model: str, offline: bool) -> tuple[Path, Path]:
    if model == MULTILINGUAL:
        obtain(model, offline, Reporter())
        return model_cache.folder(model) / "tokenizer.json", model_cache.folder(model)
    folder = Path(model).expanduser()
    if folder.is_dir():
        for network in _NETWORKS:
            if (folder / network).is_file():
                return folder / "tokenizer.json", folder / network
        raise ModelError(f"The embedding's folder {model} holds no ONNX model. {_WAYS_ON}")
    return _from_hub(model, "tokenizer.json", offline), _from_hub(model, _NETWORKS[0], offline)


def _from_hub(model: str, file: str, offline: bool) -> Path:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    revision = _REVISIONS.get(model)
    try:
        # Once it is here, the hub is never asked again.
        if isinstance(cached := try_to_load_from_cache(model, file, revision=revision), str):
            return Path(cached)
        if not offline:
            return Path(hf_hub_download(model, file, revision=revision))
        cause = "it has not been downloaded, and --offline is set"
    except Exception as error:  # the hub's client raises its own errors and its HTTP library's
        cause = f"it is no folder, and the model hub did not give it ({type(error).__name__})"
    raise ModelError(f"The embedding {model} is missing: {cause}. {_WAYS_ON}")
