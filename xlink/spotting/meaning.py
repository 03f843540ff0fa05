"""What phrases mean out of context, by a sentence embedding that was never taught any types.

`meanings` has a row for each phrase, `phrase` is each use's phrase, and `examples` has a row for
each seed, with its uses' shares in it. Seeds are compared only with *other* seeds, since the
phrases of one share a word.
"""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.sparse import csr_array

from xlink.spotting.text import Floats, Ints

Embed = Callable[[Sequence[str]], Floats]  # a unit vector for each phrase

BORDER = 0.6  # of the way from an average phrase to an example
SHRINKAGE = 0.8
LIMITS = (-6.0, 3.0)  # in log-odds


def apartness(meanings: Floats, phrase: Ints, examples: csr_array, others: Floats) -> float:
    """The squared distance between the mean example and the mean of the weighted other uses."""
    offsets = _means(meanings, phrase, examples) - _shares(phrase, others) @ meanings
    return _agreement(offsets, offsets)


def resemblance(meanings: Floats, phrase: Ints, examples: csr_array, others: Floats) -> Floats:
    """For each use, the log-odds that it means what sets the examples apart from the others.

    Where the examples have no meaning in common, as ships' names have not, it is 0 for all.
    """
    shares = _shares(phrase, others)
    centred = meanings - shares @ meanings
    offsets = _means(centred, phrase, examples)
    turned = _whitened((centred.T * shares) @ centred, offsets.T, SHRINKAGE).T
    along = centred @ turned.mean(axis=0)
    deviation = np.sqrt(shares @ along**2) + 1e-9
    lead = max(_agreement(offsets, turned), 0) / deviation  # of an example that was not seen
    return np.asarray((lead * (along / deviation - BORDER * lead)).clip(*LIMITS)[phrase])


def discriminant(vectors: Floats, shares: Floats, shrinkage: float) -> tuple[Floats, Floats]:
    """The weights and offsets of a linear discriminant, where a row has a share in each class."""
    sizes = shares.sum(axis=0)
    means = shares.T @ vectors / sizes[:, None]
    spread = (vectors.T * shares.sum(axis=1)) @ vectors - (means.T * sizes) @ means
    weights = _whitened(spread / sizes.sum(), means.T, shrinkage)
    return weights, -0.5 * (means.T * weights).sum(axis=0)


def _whitened(spread: Floats, columns: Floats, shrinkage: float) -> Floats:
    even = np.eye(len(spread)) * (np.trace(spread) / len(spread) + 1e-9)
    shrunk = (1 - shrinkage) * spread + shrinkage * even
    return np.asarray(np.linalg.solve(shrunk, columns), dtype=np.float32)


def _shares(phrase: Ints, weights: Floats) -> Floats:
    return np.asarray(np.bincount(phrase, weights) / weights.sum(), dtype=np.float32)


def _means(meanings: Floats, phrase: Ints, examples: csr_array) -> Floats:
    """Each seed's mean meaning. The phrases of a lone seed stand in for several."""
    if examples.shape[0] == 1:
        return np.asarray(meanings[np.unique(phrase[examples.indices])])
    seeds, uses = examples.nonzero()
    shape = examples.shape[0], len(meanings)
    return np.asarray(csr_array((examples.data, (seeds, phrase[uses])), shape) @ meanings)


def _agreement(one: Floats, other: Floats) -> float:
    """The mean product of a row of one with a different row of the other."""
    pairs = len(one) * (len(one) - 1)
    return float(one.sum(axis=0) @ other.sum(axis=0) - (one * other).sum()) / pairs if pairs else 0
