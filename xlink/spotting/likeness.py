"""Which phrases are used like the examples, judged over the whole corpus.

Phrases that keep the same company are neighbours. From a phrase of the concept, a random walk over
neighbours soon meets an example; from any other, it seldom does. This is where the first
counter-examples come from if the user gives none, and what holds the cycles back from drifting.
"""

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack

from xlink.spotting.aliases import Aliases
from xlink.spotting.text import Floats, Ints, Mask

LEAST_DOCUMENTS = 5  # in fewer, a phrase's company says little
FEWEST_PHRASES, MOST_PHRASES = 300, 30_000
RARE_EXAMPLES = 200
SPELLING = 0.3  # beside context
DIMENSIONS = 128
NEIGHBOURS = 15
STEPS = 12
SHARPNESS = 10  # the power of a cosine that weighs a neighbour
# The border lies this far from what any phrase reaches towards what an example does, plus a margin.
TOWARDS_EXAMPLES, MARGIN = 0.25, 0.22
SLACK = 1.4  # but no further below the examples than this, so that a narrow concept stays narrow


def likeness(
    context: csr_array,
    spelling: csr_array,
    meanings: Floats | None,
    phrase: Ints,
    aliases: Aliases,
    examples: Mask,
    counter_examples: Mask,
) -> Floats:
    """For each use, a logarithm: above 0 if its phrase is near the examples, and 0 if unknown."""
    documents = np.bincount(phrase)
    found, barred = (np.bincount(phrase, mask) / documents for mask in (examples, counter_examples))
    nodes, result = _well_attested(documents, found), np.zeros(len(documents))
    if len(nodes) < 3 or not found[nodes].any():
        return result[phrase]
    uses = csr_array((np.ones(len(phrase), np.float32), (phrase, np.arange(len(phrase)))))[nodes]
    profiles = [_profiles(uses @ context), SPELLING * _profiles(uses @ spelling)]
    forms = uses[:, aliases.short] @ uses[:, aliases.long].T
    vectors = _reduced(hstack(profiles, format="csr"))
    if meanings is not None:
        vectors = _unit(np.hstack([vectors, _unit(meanings[nodes] - meanings[nodes].mean(axis=0))]))
    steps = _neighbours(vectors)
    steps += diags_array(1 / documents[nodes]) @ (forms + forms.T)
    steps = diags_array(1 / steps.sum(axis=1).clip(1e-9)) @ steps
    trust = (documents[nodes] / LEAST_DOCUMENTS).clip(max=1) ** 2
    result[nodes] = trust * _lead(steps, found[nodes], barred[nodes]).clip(max=1)
    return result[phrase]


def _lead(steps: csr_array, found: Floats, barred: Floats) -> Floats:
    """How far each phrase is inside the border, and nearer to examples than to counter-examples."""
    ends = np.column_stack([found, barred])
    reach = np.zeros_like(ends)
    for _ in range(STEPS):
        reach = steps @ (ends + (1 - found - barred)[:, None] * reach)
    near, against = np.log((reach + 1e-6) / (reach.mean(axis=0) + 1e-6)).T
    typical = np.average(near, weights=found)
    border = max(TOWARDS_EXAMPLES * typical + MARGIN, typical - SLACK)
    return np.asarray(near - np.maximum(border, against if barred.any() else border))


def _well_attested(documents: Ints, found: Floats) -> Ints:
    order = np.argsort(-documents, kind="stable")
    size = np.clip((documents >= LEAST_DOCUMENTS).sum(), FEWEST_PHRASES, MOST_PHRASES)
    return np.union1d(order[:size], order[found[order] > 0][:RARE_EXAMPLES])


def _profiles(counts: csr_array) -> csr_array:
    """Unit tf-idf vectors over the items that phrases share."""
    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    shared = np.flatnonzero(holders > 1)
    weighted = counts[:, shared].sqrt() @ diags_array(np.log1p(counts.shape[0] / holders[shared]))
    return diags_array(1 / np.sqrt(weighted.power(2).sum(axis=1)).clip(1e-9)) @ weighted


def _reduced(profiles: csr_array) -> Floats:
    """The main directions, by seeded subspace iteration: related contexts fall together."""
    profiles = profiles.astype(np.float32)
    height = profiles.shape[0]
    basis = np.random.default_rng(0).standard_normal((height, min(DIMENSIONS, height)), np.float32)
    for _ in range(4):
        basis = np.linalg.qr(profiles @ (profiles.T @ basis)).Q
    strengths, turn = np.linalg.eigh(basis.T @ (profiles @ (profiles.T @ basis)))
    return _unit(basis @ turn * np.sqrt(strengths.clip(0)))


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9))


def _neighbours(vectors: Floats) -> csr_array:
    """Each row's nearest others, with weights that add up to 1."""
    height = len(vectors)
    count, columns, weights = min(NEIGHBOURS, height - 1), [], []
    for start in range(0, height, 500):
        cosines = vectors[start : start + 500] @ vectors.T
        np.fill_diagonal(cosines[:, start:], -1)
        columns.append(np.argpartition(-cosines, count - 1, axis=1)[:, :count].copy())
        near = np.take_along_axis(cosines, columns[-1], axis=1).clip(0).astype(float) ** SHARPNESS
        weights.append(near / near.sum(axis=1, keepdims=True).clip(1e-9))
    places = np.repeat(np.arange(height), count), np.concatenate(columns).ravel()
    return csr_array((np.concatenate(weights).ravel(), places), (height, height))
