"""Signs that a concept has become something else than the user meant."""

from collections.abc import Iterator

import numpy as np

from xlink.spotting.learner import Learner
from xlink.spotting.rivals import IN_SORT, SORTS
from xlink.spotting.text import Mask

FAR_BEYOND = 10  # times the seeds' own mentions, or phrases
FEW_PHRASES = 100  # so many can be read through
FEW_MENTIONS = 50  # of a sort; in a smaller corpus, the sorting is too unsure to warn of
_ORDINARY = {"person": "people", "place": "places", "organisation": "organisations"}


def cautions(learner: Learner, accepted: Mask) -> Iterator[str]:
    found = learner.candidates
    mentions = np.bincount(found.use, minlength=len(accepted))
    seeded, learned = (len(set(found.use_phrase[uses])) for uses in (learner.examples, accepted))
    grown = mentions @ accepted > FAR_BEYOND * (mentions @ learner.examples)
    if learned > FEW_PHRASES and (grown or learned > FAR_BEYOND * seeded):
        yield (
            f"It has grown far beyond its seeds, from {seeded:,} to {learned:,} phrases. "
            "Check a sample before you rely on it."
        )
    if learner.kinds is None:
        return
    for sort, plural in _ORDINARY.items():
        of_sort = mentions * (learner.kinds @ IN_SORT[:, SORTS.index(sort)] > 0.5)
        share = of_sort @ accepted / max(of_sort.sum(), 1)
        if share > 0.5 and of_sort.sum() >= FEW_MENTIONS:
            yield (
                f"It overlaps an ordinary type: it takes in {share:.0%} of the mentions that look "
                f"like {plural}. If you meant only some {plural}, give others as counter-examples."
            )
