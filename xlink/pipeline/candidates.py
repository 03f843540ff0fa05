"""The store's index of summaries, which proposes the earlier members that a new one may join."""

from collections.abc import Mapping
from contextlib import nullcontext

from xlink.annotating.chaining.chains import Summary
from xlink.ledger.members import Member
from xlink.linking.naming import form_of, is_unique
from xlink.linking.views import telling_terms
from xlink.stores.protocol import Row, Store

_EACH = 6  # candidates for one summary


class Candidates:
    """What it is told reaches the store before the next question, or with `save`."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._rows: list[Row] = []
        self._outdated: list[str] = []

    def forget(self, block: str) -> None:
        self._outdated.append(_group(block))

    def add(self, block: str, new: Mapping[Member, Summary], *, asking: bool) -> list[str]:
        """Index these. If `asking`, return the keys of the earlier members most like them."""
        terms = {
            member: telling_terms(summary)
            for member, summary in new.items()
            if not (form := form_of(member.chain)).place and not is_unique(form)
        }
        near = {}
        if asking and terms:
            self.save()
            like = {member.key: own for member, own in terms.items()}
            near = self._store.neighbours(_group(block), _EACH, like)
        self._rows += (
            {"key": member.key, "group": _group(block), "terms": own}
            for member, own in terms.items()
        )
        return [key for keys in near.values() for key in keys]

    def save(self) -> None:
        store, rows, groups = self._store, self._rows, self._outdated
        self._rows, self._outdated = [], []
        if rows or groups:
            with store.caching() if store.read_only else nullcontext():
                old = {row["key"] for row in store.scan("summaries", {"group": groups}, [])}
                store.delete("summaries", old - {row["key"] for row in rows})
                store.put("summaries", rows)


def _group(block: str) -> str:
    """The paper's method has the block's own key as its group."""
    return f"candidates {block}"
