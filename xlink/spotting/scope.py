"""How a concept lies among the ordinary kinds of name: which are its rivals, and which it takes in.

Seeds that are spread over a kind, as "Peru" and "Japan" are over countries, mean all of it. Seeds
that are closer to each other than to the rest of their kind, as airlines are, mean a part.
"""

import numpy as np
from scipy.sparse import csr_array

from xlink.spotting.learner import Learner
from xlink.spotting.meaning import apartness
from xlink.spotting.rivals import IN_SORT, KINDS, SORTS
from xlink.spotting.seeds import Seed
from xlink.spotting.text import Floats, Mask

# The other sorts are ragbags: they serve as rivals, but nobody's concept is all of one.
COHERENT = ("person", "place", "organisation", "nationality")
AT_HOME = 0.65  # the share of the examples that one sort must hold
NARROW = {1: 0.1, 2: 0.16}  # the most `apartness` of examples that stand for so many whole kinds
REFUSALS = 5  # so many answers against clear members show that only a part is meant
LEAST_ROOM = 0.02


def whole_kinds(learner: Learner, kinds: Floats, meanings: Floats | None) -> Mask:
    """Which of `KINDS` belong to the concept entirely; none, if it is a narrower or another one."""
    written = ~learner.answered  # answers are about hard cases, which say little of the breadth
    examples = learner.by_seed(learner.examples & written)
    nothing = np.zeros(len(KINDS), dtype=bool)
    if not examples.shape[0] or _only_strange_contexts(learner.spotter.parsed_seeds()):
        return nothing
    held = (examples @ kinds).mean(axis=0) @ IN_SORT
    if SORTS[held.argmax()] not in COHERENT or held.max() < AT_HOME:
        return nothing
    home = IN_SORT[:, held.argmax()] > 0
    meant = home & _shown(examples, kinds, 0.5)
    barred = _shown(learner.by_seed(learner.counter_examples & written), kinds, 0.8)
    if 2 * (meant & barred).sum() >= meant.sum():
        return nothing
    whole = meant | (home & ~barred) if 2 * meant.sum() >= home.sum() else meant
    members = kinds @ whole
    yes, no = (
        (learner.by_seed(side & learner.answered) @ members > 0.9).sum()
        for side in (learner.examples, learner.counter_examples)
    )
    if no >= max(REFUSALS, 2 * yes):
        return nothing
    if meanings is not None and meant.sum() in NARROW:
        phrase = learner.candidates.use_phrase
        if apartness(meanings, phrase, examples, learner.say * members) > NARROW[int(meant.sum())]:
            return nothing
    return np.asarray(whole)


def room(learner: Learner, kinds: Floats) -> Floats:
    """For each use, from 0 to 1: how far its kind is one in which the examples are found."""
    held = (learner.by_seed(learner.examples) @ kinds).mean(axis=0)
    usual = np.average(kinds, axis=0, weights=learner.say) + 1e-9
    of_kind = (held / usual).clip(max=1)
    of_sort = IN_SORT @ ((held @ IN_SORT) / (usual @ IN_SORT)).clip(max=1)
    return np.asarray(kinds @ (0.8 * of_kind + 0.2 * of_sort).clip(LEAST_ROOM))


def _shown(seeds: csr_array, kinds: Floats, share: float) -> Mask:
    """The kinds that hold such a share of some seed's uses."""
    return np.asarray((seeds @ kinds > share).any(axis=0))


def _only_strange_contexts(seeds: list[Seed]) -> bool:
    """What "tanker [*]" finds may look like people or firms, but was not chosen for its looks."""
    listed = {seed.line.lower() for kind in KINDS for seed in kind.seeds}
    examples = (seed for seed in seeds if seed.positive)
    return all(
        s.form == "context" and s.line.lower().replace(".", "") not in listed for s in examples
    )
