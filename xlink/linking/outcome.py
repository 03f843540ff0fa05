"""The result of either method. A member is an index into the list of summaries."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Weighing:
    """Two clusters compared, shown by their closest members."""

    one: int
    other: int
    score: float  # a probability, or the paper's cosine
    evidence: dict[str, float]  # what each kind added to the log-odds, or to the cosine
    sizes: tuple[int, int] = (1, 1)


@dataclass(slots=True)
class Outcome:
    entities: list[list[int]]
    links: list[Weighing] = field(default_factory=list)  # in the order in which they were made
    rivals: list[Weighing] = field(default_factory=list)  # the nearest misses
    confidence: dict[int, float] = field(default_factory=dict)
    lonely: set[int] = field(default_factory=set)  # those that no other is much like


@dataclass(frozen=True, slots=True)
class Earlier:
    """What has been decided already of a block, of which the linker is shown only a part."""

    clusters: Sequence[tuple[list[int], int]] = ()  # the members shown, and how many there are
    cohorts: Counter[str] = field(default_factory=Counter)  # all the summaries of each name
    lonely: Counter[str] = field(default_factory=Counter)
