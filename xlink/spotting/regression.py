"""Logistic regression over sparse evidence."""

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from xlink.spotting.text import Floats, Mask

PRIOR = -1.0  # the log-odds of a row with no evidence
BALANCE = 0.85  # at 1, the examples would weigh as much as the counter-examples, however few
MOST_BOOST = 100  # beyond it, a few examples' chance spellings would be learned


def fit(matrix: csr_array, attested: Mask, yes: Floats, no: Floats) -> Floats:
    """A weight for each attested item, where each row counts as so many `yes` or `no`."""
    weights = np.zeros(matrix.shape[1])
    if not (attested.any() and no.any()):
        return weights
    yes = yes * min(((no.sum() + 1) / (yes.sum() + 1)) ** BALANCE, MOST_BOOST)
    rows = np.flatnonzero(yes + no)
    matrix, yes, say = matrix[rows][:, attested].astype(float), yes[rows], (yes + no)[rows]
    scale = (1 + 0.05 * (say @ matrix)) ** -0.5  # so that rare items converge as fast

    def loss(scaled: Floats) -> tuple[float, Floats]:
        trial = scaled * scale
        odds = matrix @ trial + PRIOR
        error = say @ np.logaddexp(0, odds) - yes @ odds + trial @ trial / 2
        return error, scale * ((say * expit(odds) - yes) @ matrix + trial)

    options = {"maxiter": 30, "maxcor": 5}
    best = minimize(loss, np.zeros(len(scale)), jac=True, method="L-BFGS-B", options=options)
    weights[attested] = best.x * scale
    return weights
