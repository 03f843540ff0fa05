"""The names that the user has typed. Each `link` reads them again, so their entities stay."""

import re
from collections import defaultdict

from xlink.annotating.seeking.query import Wanted, name_key
from xlink.annotating.seeking.typed import TypedName
from xlink.folding import words
from xlink.ledger.members import Member, read_members
from xlink.stores.protocol import Row, Store


def typed_row(name: TypedName) -> Row:
    fields = {"written": name.written, "type": name.type, "aside": name.aside}
    return fields | {"key": name.key, "long_forms": [*name.long_forms]}


def typed_of(row: Row) -> TypedName:
    return TypedName(row["written"], row["type"], row["aside"], tuple(row["long_forms"]))


def typed_names(store: Store) -> list[TypedName]:
    return [typed_of(row) for row in sorted(store.scan("names"), key=lambda row: row["key"])]


class Bearers:
    """The stored members that bear a name."""

    def __init__(self, store: Store, name: TypedName) -> None:
        self.name, keys = name, name.wanted.keys()
        with store.snapshot():
            self.row = store.get("names", [name.key]).get(name.key)
            self.filed_under = {row["key"]: row for row in store.scan("blocks", {"names": keys})}
            # A slip in the surname, or another order of the words, puts a name in another block.
            blocks = self.filed_under | store.get("blocks", (self.row or {}).get("blocks", ()))
            members = read_members(store, {"block": list(blocks)}) if blocks else []
            holders = (self.row or {}).get("holders")
            self.holders = read_members(store, {"key": holders}) if holders else []
        self.matching = [member for member in members if name.wanted.matches(member.name)]
        self.blocks = {member.block: blocks[member.block] for member in self.matching}
        self.members = [m for m in members if m.block in self.blocks or m.block == keys[0]]


class Resolved:
    """Tells which members bear a name that the user has resolved. They are always listed."""

    def __init__(self, names: list[TypedName]) -> None:
        self._wanted: defaultdict[str, list[Wanted]] = defaultdict(list)
        resolved = [name for name in names if not name.aside]
        for name in resolved:
            for key in {*name.wanted.keys(), words(name.written)[0]}:
                self._wanted[key].append(name.wanted)
        self._written = {name.written: name.wanted for name in resolved}
        self._spellings = {name_key(name.written) for name in resolved}
        phrases = (" ".join(words(name.written)) for name in resolved if " " in name.written)
        self._within = re.compile("|".join(rf"\b{re.escape(p)}\b" for p in phrases) or "(?!)")

    def has(self, member: Member) -> bool:
        chain = member.chain
        if chain.aside or not self._written:
            return False
        if (reader := self._written.get(chain.typed)) and (
            not chain.person or reader.matches(chain.person)
        ):
            return True
        keys = name_key(member.name), *words(chain.name)[:1]
        return (
            name_key(chain.name) in self._spellings
            or any(w.matches(member.name) for key in keys for w in self._wanted.get(key, ()))
            or bool(self._within.search(" ".join(words(chain.name))))
        )
