"""A name that the user has typed, as a source of mentions. It needs no tagger."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from xlink.annotating.chaining.chains import PERSON, Chain, remade
from xlink.annotating.seeking.query import Wanted, WantedPerson, WantedThing, name_key
from xlink.annotating.text.overlaps import without_overlaps
from xlink.model.records import Document, Span
from xlink.names.things import thing_agreement

ASIDE = "aside "  # before the key of a block


@dataclass(frozen=True)
class TypedName:
    written: str
    type: str
    aside: bool = False  # only looked up, so that its mentions join no entity of the cast list
    long_forms: tuple[str, ...] = ()  # what an acronym was found to stand for

    @property
    def key(self) -> str:
        return (ASIDE if self.aside else "listed ") + self.written

    @cached_property
    def wanted(self) -> Wanted:
        is_person = self.type == PERSON
        return WantedPerson(self.written) if is_person else WantedThing(self.written, self.type)

    def search(self) -> list[list[str]]:
        """The phrases for `Store.find`."""
        if not self.long_forms:
            return self.wanted.search()
        return [sorted({p for one in self._readers for some in one.search()[:1] for p in some})]

    def chains(self, document: Document) -> list[Chain]:
        found = next(filter(None, (reader.chains(document) for reader in self._readers)), [])
        return [replace(c, sound=False, typed=self.written, aside=self.aside) for c in found]

    def found(self, chain: Chain) -> bool:
        return (chain.typed, chain.aside) == (self.written, self.aside)

    def __reduce__(self) -> tuple[object, ...]:
        """Without the readers, whose caches cannot be sent to a process."""
        return TypedName, (self.written, self.type, self.aside, self.long_forms)

    @cached_property
    def _readers(self) -> list[Wanted]:
        return [self.wanted, *(WantedThing(long, self.type) for long in self.long_forms)]


def with_typed(
    document: Document, chains: Sequence[Chain], read: Iterable[tuple[TypedName, Chain]]
) -> list[Chain]:
    """The document's chains, and what they leave free of those that were read for typed names."""
    is_tagged = any(not chain.typed for chain in chains)
    # Asking for John Smith also reads each "Mr. Smith", whom a tagger has judged better.
    new = [c for name, c in read if not (is_tagged and c.person) or name.wanted.matches(c.person)]
    kept: list[Chain] = []

    def cut_down(chain: Chain, free: list[Span]) -> Chain | None:
        if _rank(chain)[0] == 0:  # only `link` changes what `link` has found
            return chain
        holders = (other for other in kept if any(map(other.holds, chain.mentions)))
        if not free or any(_are_one(chain, holder) for holder in holders):
            return None
        left = remade(document, chain, chain.type, free)
        return left if left.name == chain.name else None

    ranked = sorted([*chains, *new], key=_rank)
    for chain in without_overlaps(document.text, ranked, lambda c: c.mentions, cut_down):
        kept.append(chain)
    return sorted(kept, key=lambda chain: chain.mentions[0])


def block_of_typed(chain: Chain, home: str) -> str:
    """`home` is the block of the thing that was typed."""
    block = name_key(chain.person) if chain.person else home
    return ASIDE + block if chain.aside else block


def _rank(chain: Chain) -> tuple[int, int]:
    """A person whom the user has resolved in full outranks a thing that the tagger doubts."""
    if not chain.typed:
        return 0 if chain.sound or chain.person else 2, 0
    is_full = bool(chain.person and chain.person.given)
    return 4 if chain.aside else 1 if is_full else 3, -len(chain.name)


def _are_one(chain: Chain, other: Chain) -> bool:
    if chain.person and other.person:
        return name_key(chain.person) == name_key(other.person)
    # A doubtful person may be voted a thing, and `link` asks this before the vote, `resolve` after.
    are_things = not chain.person and not (other.person and other.sound)
    return are_things and bool(thing_agreement(chain.name, other.name))
