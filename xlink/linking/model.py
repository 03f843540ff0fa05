"""The logistic model that says whether two clusters are one entity."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from xlink.linking.employers import EMPLOYER_FEATURES
from xlink.linking.vectors import Floats

# The kinds of evidence that users are shown, and the features that each one sums.
KINDS = {
    "words": ("near", "passage", "document"),
    "associates and places": ("names",),
    "roles": ("other_work",),
    "employers": EMPLOYER_FEATURES,
    "dates": ("life_dates", "other_century"),
    "addresses": ("contacts", "url", "circle"),
    "meaning": ("meaning",),
    "name form": ("variant", "middle_names", "one_middle_name"),
    "name ambiguity": ("base", "commonness", "prior", "crowd", "lookalikes", "loners"),
    "amount of text": ("smaller", "larger", "share", "length", "bare", "nothing_said"),
}
FEATURES = tuple(feature for features in KINDS.values() for feature in features)
# These features have no weight. Where one holds, it caps the probability at one half.
CEILINGS = ("rival_employer", "other_work", "other_century", "nothing_said")
# These are in log-odds already: the labelled sets have too few cases to fit them on.
GIVEN = ("prior", "variant", "circle")

Weights = dict[str, list[float]]  # each feature's, in each of the four `situations`


@dataclass(frozen=True)
class Model:
    lexical: Weights  # without the embedding
    full: Weights
    # Slope and intercept that turn a member's weakest log-odds into its confidence.
    joined: tuple[float, float] = (1.0, 0.0)
    alone: tuple[float, float] = (1.0, 0.0)


def situations(features: Floats) -> Floats:
    """Each pair's share in: few short texts, few long ones, a crowd of short ones, of long ones.

    Evidence is worth more in one than in another. Strangers in a crowd often write on one subject,
    and a snippet lacks most of the words that a whole page would share.
    """
    crowd, length = (features[:, [FEATURES.index(n)]].clip(0, 1) for n in ("crowd", "length"))
    lengths = np.hstack([1 - length, length])
    return np.hstack([lengths * (1 - crowd), lengths * crowd])


def parts_of(features: Floats, weights: Weights) -> Floats:
    """What each feature adds to each pair's log-odds."""
    table = [[1.0] * 4 if name in GIVEN else weights.get(name, [0.0] * 4) for name in FEATURES]
    parts: Floats = features * (situations(features) @ np.transpose(table))
    for column in map(FEATURES.index, CEILINGS):
        parts[:, column] = -features[:, column] * parts.sum(axis=1).clip(0)
    return parts


@cache
def shipped_model() -> Model:
    """The weights that scripts/fit_linker.py wrote."""
    return Model(**json.loads(files(__package__).joinpath("weights.json").read_text("utf-8")))
