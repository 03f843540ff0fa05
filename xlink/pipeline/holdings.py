"""What the store holds on one name."""

from dataclasses import dataclass
from functools import cached_property

from xlink.extract.query import Wanted
from xlink.ledger.members import Member, read_members
from xlink.stores.protocol import Row, Store


@dataclass
class Holding:
    wanted: Wanted
    blocks: dict[str, Row]
    members: list[Member]  # all those of the blocks

    @cached_property
    def matching(self) -> list[Member]:
        return [member for member in self.members if self.wanted.matches(member.name)]

    @property
    def asked(self) -> Row | None:
        """How the name was last searched for, with a fingerprint of what was found."""
        found = (block["asked"].get(self.wanted.written) for block in self.blocks.values())
        return next(filter(None, found), None)

    @property
    def home(self) -> str:
        """The block that has the record of asking, and that takes in a thing's new members."""
        holders = (k for k, block in self.blocks.items() if self.wanted.written in block["asked"])
        blocks = [member.block for member in self.matching]
        largest = max(sorted(set(blocks)), key=blocks.count, default=self.wanted.keys()[0])
        return next(holders, largest)

    def bearers(self) -> list[Member]:
        """The members that have the name, with the other members of their entities."""
        matching = set(self.matching)
        entities = {member.entity for member in matching} - {None}
        return [m for m in self.members if m in matching or m.entity in entities]

    def owners(self, store: Store) -> list[Member]:
        """Members of other names that hold this one's mentions. It must never seem absent."""
        asked = self.asked or {}
        keys = asked.get("owners", []) + ([] if self.matching else asked.get("wider_owners", []))
        return read_members(store, {"key": keys}) if keys else []


def holding(store: Store, wanted: Wanted) -> Holding:
    keys = wanted.keys()
    blocks = store.get("groups", keys)
    blocks |= {row["key"]: row for row in store.scan("groups", {"names": keys})}
    # A slip in the surname, or another order of the words, puts a name in another block.
    asked = [block["asked"].get(wanted.written, {}) for block in blocks.values()]
    blocks |= store.get("groups", {key for one in asked for key in one.get("blocks", ())})
    members = read_members(store, {"group": list(blocks)}) if blocks else []
    kept = {keys[0], *(member.block for member in members if wanted.matches(member.name))}
    kept.update(key for key, block in blocks.items() if wanted.written in block["asked"])
    blocks = {key: blocks[key] for key in sorted(kept & blocks.keys())}
    return Holding(wanted, blocks, [member for member in members if member.block in blocks])
