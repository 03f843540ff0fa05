"""Score a grouping of documents against the truth."""

from xlink.scoring.evaluation import Evaluation, evaluate
from xlink.scoring.metrics import Score
from xlink.scoring.plot import plot_sweep
from xlink.scoring.truth import read_truth

__all__ = ["Evaluation", "Score", "evaluate", "plot_sweep", "read_truth"]
