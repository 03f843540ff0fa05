"""Fitting the chains that `resolve` has read among those on record, so that a span has one owner.

What `link` found or the user judged always stays. Otherwise a new reading of the same name
replaces the old, and of two different names the longer wins.
"""

from collections import defaultdict
from dataclasses import replace

from xlink.extract.chains import Chain, Summary, remade
from xlink.extract.query import Wanted, name_key
from xlink.ledger.log import read_log
from xlink.ledger.members import Member, Origin, read_members
from xlink.ledger.placing import Placer
from xlink.model.records import Document
from xlink.stores.protocol import Store

_MOST_OWNERS = 1000


class Claim:
    def __init__(
        self,
        store: Store,
        wanted: Wanted,
        origin: Origin,
        home: str,
        found: list[Summary],
        displaces: bool,
    ) -> None:
        self._wanted, self._origin, self._home = wanted, origin, home
        self._displaces = displaces  # whether it may take mentions from firm members
        self.members: list[Member] = []
        self.displaced: list[Member] = []
        # The keys of members that hold just the name's words, or these among others.
        self.owners: dict[str, list[str]] = {"owners": [], "wider_owners": []}
        self.blocks: set[str] = set()  # those in which the name stands, in any spelling
        self.log = read_log(store)
        placer = Placer(self.log)
        documents = {summary.document.id: summary.document for summary in found}
        linked = store.get("groups", [f"document {key}" for key in documents])
        holders, chains = defaultdict(list), defaultdict(list)
        for member in read_members(store, {"document": list(documents)}):
            if member.digest == documents[member.document].digest:
                holders[member.document].append(member)
        for summary in found:
            chains[summary.document.id].append(summary.chain)
        for key, document in documents.items():
            is_linked = linked.get(f"document {key}", {}).get("digest") == document.digest
            fitted = (self._fitted(document, c, holders[key], is_linked) for c in chains[key])
            for chain, marks in placer.place(document, [chain for chain in fitted if chain]):
                marks = placer.dismissals.added(chain, marks)
                self.members.append(
                    Member.of(Summary(document, chain), self._block(chain), origin, marks)
                )
        self.blocks.update(m.block for m in self.members if wanted.matches(m.name))
        self._keep_unchanged()

    def _block(self, chain: Chain) -> str:
        return name_key(chain.person) if chain.person else self._home

    def _fitted(
        self, document: Document, chain: Chain, holders: list[Member], is_linked: bool
    ) -> Chain | None:
        """The chain without the mentions that others keep, or None if it loses its name."""
        # Asking for John Smith makes no entity of each "Mr. Smith" who is read on the way.
        is_asked = not chain.person or self._wanted.matches(chain.person)
        rivals = [member for member in holders if member.overlaps(chain.mentions)]
        keepers = [member for member in rivals if not self._yields(member, chain)]
        spans = [span for span in chain.mentions if not any(m.chain.holds(span) for m in keepers)]
        left = spans and remade(document, chain, chain.type, spans)
        if not left or left.name != chain.name or any(self._is_own(m, chain) for m in keepers):
            for member in keepers if is_asked else ():
                self._note_owner(member, chain)
            return None
        if is_linked and not is_asked:
            return None
        replaced = [member for member in rivals if member not in keepers and member.overlaps(spans)]
        holders[:] = [member for member in holders if member not in replaced]
        self.displaced += replaced
        was_sound = any(m.chain.sound and m.firm and self._is_own(m, chain) for m in replaced)
        return replace(left, sound=is_asked or was_sound)

    def _is_own(self, member: Member, chain: Chain) -> bool:
        return member.block == self._block(chain) or self._wanted.matches(member.name)

    def _yields(self, member: Member, chain: Chain) -> bool:
        if member.origin == "look" and self._origin == "resolve":
            return True
        if member.origin != self._origin or (member.firm and (member.marks or not self._displaces)):
            return False
        return member.block == self._block(chain) or len(chain.name) > len(member.chain.name)

    def _note_owner(self, member: Member, chain: Chain) -> None:
        if self._wanted.matches(member.name):
            self.blocks.add(member.block)
        else:
            shared = zip(member.chain.mentions, member.texts, strict=True)
            exact = any(
                span in chain.mentions and text.split() == chain.name.split()
                for span, text in shared
            )
            keys = self.owners["owners" if exact else "wider_owners"]
            keys += [member.key] if len(keys) < _MOST_OWNERS else []

    def _keep_unchanged(self) -> None:
        """A member that was read just as before stays, with its links."""
        old = {(m.key, m.origin, m.chain) for m in self.displaced}
        same = {m.key for m in self.members if (m.key, m.origin, m.chain) in old}
        self.members = [member for member in self.members if member.key not in same]
        self.displaced = [member for member in self.displaced if member.key not in same]
