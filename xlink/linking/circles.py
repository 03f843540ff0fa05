"""Whether two mails come from one circle, in which a rare name is unlikely to have two bearers."""

from collections.abc import Sequence

import numpy as np

from xlink.extract.chains import Summary
from xlink.linking.vectors import Floats, Ints, incidence, summing
from xlink.linking.views import PROVIDERS
from xlink.model.records import Document


class Circles:
    def __init__(self, summaries: Sequence[Summary]) -> None:
        self._circles = incidence([dict.fromkeys(_circles(s.document), 1.0) for s in summaries])

    def are_shared(self, clusters: list[list[int]], ones: Ints, others: Ints) -> Floats:
        if not self._circles.nnz:
            return np.zeros(len(ones))
        held = summing(clusters, self._circles.shape[0]) @ self._circles
        return np.asarray((held[ones] * held[others]).sum(axis=1) > 0, dtype=float)


def _circles(document: Document) -> set[str]:
    """The organisations that send or get a mail, and those who do so in private."""
    domains = {p.address: p.address.partition("@")[2] for p in document.parts if "@" in p.address}
    return {
        address if domain.partition(".")[0] in PROVIDERS else domain
        for address, domain in domains.items()
    }
