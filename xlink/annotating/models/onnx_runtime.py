"""ONNX Runtime, which runs every network of xlink's. This is the one place that sets it up."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xlink.errors import ModelError
from xlink.installing import pip_install

_STEPS = 63  # with all 8 bits, sums overflow on processors that lack VNNI


def runtime(way_on: str = "") -> Any:
    # It reports to its maker from the moment that it is imported, unless this is set before.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        import onnxruntime
    except ImportError as error:
        raise ModelError(
            f"ONNX Runtime cannot be loaded ({error}). Try `{pip_install('onnxruntime')}`. If it "
            f"is not made for this Python and machine, use Python 3.12{way_on}."
        ) from None
    onnxruntime.disable_telemetry_events()  # some Windows builds heed only this
    return onnxruntime


def session(graph: Path, weights: Mapping[str, NDArray[Any]] | None = None) -> Any:
    """The graph on one thread, filled with the `weights` that its file leaves out."""
    onnxruntime, named = runtime(), weights or {}
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    arrays = map(np.ascontiguousarray, named.values())
    values = list(map(onnxruntime.OrtValue.ortvalue_from_numpy, arrays))
    if values:
        options.add_external_initializers(list(named), values)
    made = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
    made.given_weights = values  # the session reads them in place, so they must live as long
    return made


def in_8_bits(matrix: NDArray[np.float32]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """The matrix transposed and rounded, and the size of one step for each of its outputs."""
    step = np.abs(matrix).max(axis=1) / _STEPS
    return np.rint(matrix / step[:, None]).astype(np.int8).T, step
