"""The logistic model that says whether two clusters are one entity."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from xlink.linking.employers import EMPLOYER_FEATURES
from xlink.linking.naming import NAME_FEATURES
from xlink.linking.views import VIEWS

CLUSTER_FEATURES = ("base", "loners", "smaller", "share", "length")
FEATURES = (
    *(*VIEWS, "same_field", "other_field", *EMPLOYER_FEATURES),
    *(*NAME_FEATURES, *CLUSTER_FEATURES, "meaning"),
)

# The kinds of evidence that users are shown, and the features that each one sums.
KINDS = {
    "words": ("summary", "near", "passage", "document"),
    "phrases": ("phrases",),
    "associates and places": ("names",),
    "roles": ("roles", "same_field", "other_field"),
    "employers": EMPLOYER_FEATURES,
    "dates": ("life_dates",),
    "addresses": ("contacts", "url"),
    "meaning": ("meaning",),
    "name form": ("variant", "middle_names", "one_middle_name"),
    "name ambiguity": ("base", "commonness", "prior", "loners"),
    "amount of text": ("smaller", "share", "length"),
}


@dataclass(frozen=True)
class Model:
    lexical: dict[str, float]  # weights without the embedding
    full: dict[str, float]
    # Slope and intercept that turn a member's weakest log-odds into its confidence.
    joined: tuple[float, float] = (1.0, 0.0)
    alone: tuple[float, float] = (1.0, 0.0)


@cache
def shipped_model() -> Model:
    """The weights that scripts/fit_linker.py wrote."""
    return Model(**json.loads(files(__package__).joinpath("weights.json").read_text("utf-8")))
