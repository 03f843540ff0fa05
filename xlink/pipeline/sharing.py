"""What it means that bearers of a name have a number in common: much, unless others have it too."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from xlink.annotating.chaining.chains import Summary
from xlink.annotating.identifiers.finding import DOMAIN, PHONE, Identifier, identifiers_of
from xlink.annotating.identifiers.holding import holdings
from xlink.model.records import Document, once_per_document
from xlink.stores.documents import read_documents
from xlink.stores.protocol import Store

_OUTWEIGHED = 4  # a number is a name's own if it has this many uses there for each one elsewhere
_NEAR = 400  # characters from a mention
_MOST_READ = 200  # documents for one identifier


class Sharing:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._uses: dict[str, int] = {}

    def groups(self, summaries: Sequence[Summary]) -> Iterator[list[int]]:
        """The places of the summaries that hold the same identifier, if it is theirs alone."""
        holders, uses = defaultdict(list), {}
        for place, summary in enumerate(summaries):
            for found, _ in holdings(summary.document, summary.chain):
                if found.kind != DOMAIN:  # a group of firms has one site
                    holders[found.value].append(place)
                    uses[found.value] = summary.document, found
        for value, places in holders.items():
            if len(set(places)) > 1 and _is_own(len(places), self._counted(*uses[value])):
                yield sorted(set(places))

    def without_switchboards(self, summaries: Sequence[Summary]) -> list[Summary]:
        """With such numbers blanked. Their digits would else count as rare words in common."""
        documents = {s.document.id: s.document for s in summaries if s.chain.person}
        near = {
            (s.document.id, one) for s in summaries if s.chain.person for one in _phones_near(s)
        }
        phones = [(documents[key], one) for key, one in sorted(near)]
        inside = Counter(one.value for _, one in phones)
        for document, one in (pair for pair in phones if inside[pair[1].value] > 1):
            if not _is_own(inside[one.value], self._counted(document, one)):
                (start, end), text = one.span, documents[document.id].text
                blanked = text[:start] + " " * (end - start) + text[end:]
                documents[document.id] = replace(document, text=blanked)
        return [Summary(documents.get(s.document.id, s.document), s.chain) for s in summaries]

    def _counted(self, document: Document, one: Identifier) -> int:
        """Its uses in all documents. However a number is spaced, its last group is a word."""
        if (value := one.value) not in self._uses:
            endings = (value[start:] for start in range(len(value) - 3) if "@" not in value)
            keys = sorted(self._store.find({document.text[slice(*one.span)], *endings}))
            found = read_documents(self._store, keys[:_MOST_READ]).values()
            uses = sum(_values(other)[value] for other in found)
            self._uses[value] = uses + len(keys[_MOST_READ:])
        return self._uses[value]


def _phones_near(summary: Summary) -> Iterator[Identifier]:
    """Not all of the document's, or a directory would take the square of its length."""
    every = identifiers_of(summary.document)
    for start, end in summary.chain.mentions if every else ():
        first, last = (
            bisect_left(every, at, key=lambda one: one.span[0])
            for at in (start - _NEAR, end + _NEAR)
        )
        yield from (one for one in every[first:last] if one.kind == PHONE)


@once_per_document
def _values(document: Document) -> Counter[str]:
    return Counter(one.value for one in identifiers_of(document))


def _is_own(beside_the_name: int, in_all: int) -> bool:
    return beside_the_name >= _OUTWEIGHED * (in_all - beside_the_name)
