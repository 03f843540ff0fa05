"""How a block is linked. It is stored with the block, so that new documents are linked alike."""

from dataclasses import dataclass

from xlink.errors import InputError
from xlink.model.results import Method
from xlink.versions import version_of

DOUBTFUL = 0.8  # a membership of less confidence is flagged
IDENTIFIER = "identifier"  # the evidence of a link by an account, a phone number or the like
THRESHOLDS: dict[Method, float] = {
    "auto": 0.7,  # above one half, because a false link is worse than a missed one
    "paper": 0.135,
}


def linker_version() -> str:
    return version_of(
        "linking.auto",
        "linking.paper",
        "linking.profile",
        "annotating.seeking.typed",
        "annotating.identifiers.holding",
    )


@dataclass(frozen=True)
class Settings:
    method: Method
    threshold: float
    embedding: str | None = None
    name: str | None = None  # the paper's method weighs words over the summaries of this name

    @classmethod
    def of(
        cls, method: Method, threshold: float | None, embedding: str, name: str = ""
    ) -> "Settings":
        if method not in THRESHOLDS:
            raise InputError(f"There is no method {method!r}. Choose auto or paper.")
        threshold = THRESHOLDS[method] if threshold is None else threshold
        if not 0 <= threshold <= 1:
            raise InputError(f"A threshold lies between 0 and 1, unlike {threshold}.")
        if method == "paper":
            return cls(method, threshold, name=name)
        return cls(method, threshold, None if embedding.lower() == "none" else embedding)
