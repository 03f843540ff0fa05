"""Draw a sweep over thresholds."""

import os
from collections.abc import Mapping
from pathlib import Path

from xlink.errors import InputError
from xlink.scoring.evaluation import METRIC_NAMES, Evaluation


def plot_format(path: str | os.PathLike[str]) -> str:
    if (suffix := Path(path).suffix.lower()) not in (".png", ".svg"):
        raise InputError(f"Cannot draw {path}: end the file's name in .png or .svg.")
    return suffix[1:]


def plot_sweep(rows: Mapping[float, Evaluation], path: str | os.PathLike[str]) -> None:
    """Precision, recall and F against the threshold, one panel a metric."""
    from matplotlib.figure import Figure

    thresholds = sorted(rows)
    figure = Figure(figsize=(9, 6), dpi=120, layout="constrained")
    panels = figure.subplots(2, 2, sharex=True, sharey=True).flatten()
    for panel, (metric, title) in zip(panels, METRIC_NAMES.items(), strict=True):
        scores = [getattr(rows[threshold], metric) for threshold in thresholds]
        panel.plot(thresholds, [score.precision for score in scores], "--", label="Precision")
        panel.plot(thresholds, [score.recall for score in scores], ":", label="Recall")
        panel.plot(thresholds, [score.f for score in scores], ".-", color="black", label="F")
        panel.set(title=title, xlabel="Threshold", ylim=(0, 1.02))
        panel.grid(alpha=0.3)
        panel.label_outer()
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    figure.savefig(path, format=plot_format(path))
