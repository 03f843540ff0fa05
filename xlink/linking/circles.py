"""Whether two mails come from one circle, in which a rare name is unlikely to have two bearers."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter

import numpy as np

from xlink.annotating.chaining.chains import Summary
from xlink.annotating.text.spans import Spans
from xlink.linking.vectors import Floats, Ints, incidence, summing
from xlink.linking.views import PROVIDERS
from xlink.model.records import Document, once_per_document

_LONG = 100  # addresses in a mail, from which its list counts as long


@dataclass(frozen=True, eq=False)
class Mail:
    parties: Spans
    addresses: frozenset[str]
    homes: frozenset[str]  # the domains of organisations in the mail, and private addresses


Circle = frozenset[Mail]
_Keys = Callable[[Mail], frozenset[str]]
_ADDRESSES: _Keys = attrgetter("addresses")
_HOMES: _Keys = attrgetter("homes")


@once_per_document
def mail_of(document: Document) -> Mail:
    parties = document.parts_of("party")
    addresses = frozenset(party.address for party in parties) - {""}
    domains = {address: address.partition("@")[2] for address in addresses if "@" in address}
    homes = (
        a if domain.partition(".")[0] in PROVIDERS else domain for a, domain in domains.items()
    )
    return Mail(Spans((p.start, p.end) for p in parties), addresses, frozenset(homes))


def sharing_an_address(mails: Collection[Mail]) -> list[Circle]:
    return _circles(mails, _ADDRESSES)


class Circles:
    def __init__(self, summaries: Sequence[Summary]) -> None:
        mails = [mail_of(summary.document) for summary in summaries]
        self.in_headers_only = np.array([*map(_is_only_a_party, summaries)])
        own: dict[Mail, dict[str, float]] = {mail: {} for mail in mails}
        for number, circle in enumerate(_circles(own, _HOMES)):
            for mail in circle:
                own[mail][str(number)] = 1.0
        self._circles = incidence([own[mail] for mail in mails])

    def are_shared(self, clusters: list[list[int]], ones: Ints, others: Ints) -> Floats:
        if not self._circles.nnz:
            return np.zeros(len(ones))
        held = summing(clusters, self._circles.shape[0]) @ self._circles
        return np.asarray((held[ones] * held[others]).sum(axis=1) > 0, dtype=float)


def _is_only_a_party(summary: Summary) -> bool:
    chain, parties = summary.chain, mail_of(summary.document).parties
    return bool(chain.person) and all(map(parties.over, chain.mentions))


def _circles(mails: Collection[Mail], keys: _Keys) -> list[Circle]:
    """The mails that hold each key, in the keys' order. Keys with the same mails count as one.

    Every name in a long list asks this again, so the long lists are gone through only once.
    """
    long = frozenset(mail for mail in mails if len(keys(mail)) > _LONG)
    of_long, in_long = _long_lists(long, keys)
    of_short = _holders((mail for mail in mails if mail not in long), keys)
    found = {key: circle.union(of_long.get(key, ())) for key, circle in of_short.items()}
    for circle, own in in_long.items():
        if first := next((key for key in own if key not in of_short), None):
            found[first] = circle
    return list(dict.fromkeys(found[key] for key in sorted(found)))


@lru_cache(32)
def _long_lists(mails: Circle, keys: _Keys) -> tuple[dict[str, Circle], dict[Circle, list[str]]]:
    """Each key's mails, and the reverse."""
    holders, held = _holders(mails, keys), defaultdict(list)
    for key in sorted(holders):
        held[holders[key]].append(key)
    return holders, held


def _holders(mails: Iterable[Mail], keys: _Keys) -> dict[str, Circle]:
    found = defaultdict(list)
    for mail in mails:
        for key in keys(mail):
            found[key].append(mail)
    return {key: frozenset(own) for key, own in found.items()}
