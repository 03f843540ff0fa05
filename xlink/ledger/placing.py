"""Putting each judgement on the chain that holds the mention which the user pointed at."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from xlink.extract.chains import PERSON, Chain, remade
from xlink.extract.query import WantedPerson, WantedThing
from xlink.ledger.anchors import Anchor, locate
from xlink.ledger.log import Entry
from xlink.ledger.members import Mark
from xlink.linking.naming import name_agreement
from xlink.model.records import Document, Span
from xlink.names.people import parse_person
from xlink.names.things import thing_key

Marked = tuple[Chain, list[Mark]]


class Dismissals(dict[str, Mark]):
    """A name that was dismissed outright stays so in the documents that come later."""

    def added(self, chain: Chain, marks: list[Mark]) -> list[Mark]:
        mark = self.get(thing_key(chain.name)) if self else None
        return [mark] if mark and not marks else marks


class Placer:
    def __init__(self, log: Iterable[Entry]) -> None:
        self._marks: defaultdict[str, list[tuple[Anchor, Mark]]] = defaultdict(list)
        self.dismissals = Dismissals()
        for entry in log:
            if entry.stands:
                for anchor, mark in entry.marks():
                    self._marks[anchor.document].append((anchor, mark))
                self.dismissals.update(dict.fromkeys(entry.names, Mark(entry.number, entry.action)))

    def about(self, documents: Iterable[str]) -> "Placer":
        """One that knows only of these documents, and so is small enough to send to a worker."""
        part = Placer([])
        part._marks.update((key, self._marks[key]) for key in documents if key in self._marks)
        return part

    def numbers(self, document: str) -> list[int]:
        return [mark.number for _, mark in self._marks.get(document, ())]

    def judged(self) -> dict[str, list[int]]:
        return {document: self.numbers(document) for document in self._marks}

    def place(self, document: Document, chains: list[Chain], *, pin: bool = False) -> list[Marked]:
        """With `pin`, a name that the user has vouched for gets a chain even if none was found."""
        marks = self._marks.get(document.id, ())
        spans = {anchor: locate(anchor, document) for anchor in {anchor for anchor, _ in marks}}
        located = [(anchor, mark, span) for anchor, mark in marks if (span := spans[anchor])]
        for anchor, mark, span in located if pin else ():
            if mark.vouches and not any(_is_meant(chain, anchor, span) for chain in chains):
                chains = _with_pinned(document, chains, anchor, span)
        return [
            (chain, _one_side_each(m for a, m, span in located if _is_meant(chain, a, span)))
            for chain in chains
        ]


def _one_side_each(marks: Iterable[Mark]) -> list[Mark]:
    return list({mark.number: mark for mark in sorted(marks, reverse=True)}.values())


def _is_meant(chain: Chain, anchor: Anchor, span: Span) -> bool:
    """Japan is not meant by a judgement on Japan Airlines, wherever a tagger draws the line."""
    if not chain.holds(span):
        return False
    if thing_key(chain.name) == thing_key(anchor.name):
        return True
    name = parse_person(anchor.name) if anchor.type == PERSON else anchor.name
    return chain.type == anchor.type and bool(name_agreement(chain.person or chain.name, name))


def _with_pinned(
    document: Document, chains: list[Chain], anchor: Anchor, span: Span
) -> list[Chain]:
    is_person = anchor.type == PERSON
    wanted = WantedPerson(anchor.name) if is_person else WantedThing(anchor.name, anchor.type)
    read = next((chain for chain in wanted.chains(document, []) if chain.holds(span)), None)
    free = [s for s in (read.mentions if read else ()) if not any(c.holds(s) for c in chains)]
    spans = sorted({span, *(s for s in free if s[1] <= span[0] or span[1] <= s[0])})
    blank = Chain(anchor.type, anchor.name, (), (), ())
    pinned = replace(remade(document, blank, anchor.type, spans), name=anchor.name)
    kept = [
        remade(document, chain, chain.type, left)
        for chain in chains
        if (left := [s for s in chain.mentions if not pinned.holds(s)])
    ]
    return sorted([*kept, pinned], key=lambda chain: chain.mentions[0])
