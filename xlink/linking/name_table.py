"""Sorting a corpus's names into groups: only names of one group can be one entity."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from xlink.extract.chains import ORG, PERSON, PLACE
from xlink.extract.local_names import LocalName
from xlink.extract.query import name_key
from xlink.linking.partition import UnionFind
from xlink.names.people import parse_person
from xlink.names.things import (
    acronyms,
    has_legal_form,
    is_acronym,
    is_short_for,
    short_forms,
)

_TAGGED = (PERSON, ORG, PLACE)
_MOST_EXPANSIONS = 3  # long names that are considered for one short form


@dataclass
class Group:
    type: str
    names: set[str] = field(default_factory=set)  # as written
    documents: set[str] = field(default_factory=set)


@dataclass
class _Entry:
    types: Counter[str] = field(default_factory=Counter)
    names: set[str] = field(default_factory=set)
    documents: set[str] = field(default_factory=set)
    seen_beside: Counter[str] = field(default_factory=Counter)  # long forms in the same document

    @property
    def type(self) -> str:
        """Taggers waver, so a name takes the type that it is given most often."""
        if self.types.keys() <= {*_TAGGED} and any(map(has_legal_form, self.names)):
            return ORG if self.types[ORG] * 4 >= self.types.total() else self._commonest()
        return self._commonest()

    def _commonest(self) -> str:
        return min(self.types, key=lambda type: (-self.types[type], type))


@lru_cache(500_000)
def entry_key(name: str, type: str) -> str:
    """A learned concept's names stay apart from the tagger's: the ship Victoria, the state."""
    return name_key(name) if type in _TAGGED else f"{type} {name_key(name)}"


class NameTable:
    """The result depends on the documents alone, never on the order in which they are added."""

    def __init__(self) -> None:
        self._entries: defaultdict[str, _Entry] = defaultdict(_Entry)
        self._pairs: defaultdict[str, list[str]] = defaultdict(list)
        self.groups: dict[str, Group] = {}
        self._group_of: dict[str, str] = {}

    def add(self, document: str, names: Iterable[LocalName], pairs: Iterable[str]) -> None:
        for local in names:
            key = entry_key(local.name, local.type)
            entry = self._entries[key]
            entry.types[local.type] += 1
            entry.names.add(local.name)
            entry.documents.add(document)
            for short in local.short_forms:
                self._entries[entry_key(short, local.type)].seen_beside[key] += 1
        for pair in pairs:
            self._pairs[pair].append(document)

    def close(self, asked_people: Iterable[str]) -> None:
        entries = {key: entry for key, entry in sorted(self._entries.items()) if entry.names}
        types = {key: entry.type for key, entry in entries.items()}
        things = {key: entry for key, entry in entries.items() if types[key] != PERSON}
        for key in entries.keys() - things.keys():
            for name in entries[key].names:
                self._add_person(name, entries[key].documents)
        for name in asked_people:
            self._add_person(name, set())
        for keys in _variants(things, types).groups(list(things)):
            self.groups[keys[0]] = group = Group(types[keys[0]])
            for key in keys:
                group.names |= things[key].names
                group.documents |= things[key].documents
                self._group_of[key] = keys[0]
        self.groups = {key: group for key, group in self.groups.items() if group.documents}

    def group_of(self, name: str, type: str) -> str:
        return self._group_of.get(entry_key(name, type)) or name_key(parse_person(name))

    def _add_person(self, written: str, documents: set[str]) -> None:
        name = parse_person(written)
        if len(name.surname) < 2:
            return
        group = self.groups.setdefault(name_key(name), Group(PERSON))
        group.names.add(written)
        group.documents |= documents
        group.documents.update(self._pairs.get(" ".join([*name.given[:1], name.surname]), ()))


def _variants(things: dict[str, _Entry], types: dict[str, str]) -> UnionFind[str]:
    """Put each acronym and short form with the long names that it may stand for."""
    spelled: defaultdict[str, set[str]] = defaultdict(set)
    started: defaultdict[str, set[str]] = defaultdict(set)
    for key, entry in things.items():
        prefix = key[: key.index("name:") + 5]
        for name in entry.names:
            for short in acronyms(name):
                spelled[prefix + short].add(key)
            for short in short_forms(name) if types[key] != PLACE else ():
                started[prefix + short].add(key)
    variants: UnionFind[str] = UnionFind()
    for key, entry in things.items():
        longs = set(spelled.get(key, ())) if any(map(is_acronym, entry.names)) else set()
        longs |= {
            long
            for long in started.get(key, ())
            if any(is_short_for(a, b) for a in entry.names for b in things[long].names)
        }
        longs = {long for long in longs if types[long] == types[key]}
        attested = longs & entry.seen_beside.keys()
        if len(key.partition("name:")[2]) < 3 and len(longs) > 1:
            longs = attested  # two letters fit too many names
        if any(map(has_legal_form, entry.names)):  # a whole name in its own right
            whole = min(filter(has_legal_form, entry.names))
            longs = {k for k in longs if any(is_short_for(whole, b) for b in things[k].names)}
        ranked = sorted(
            attested or longs,
            key=lambda long: (-entry.seen_beside[long], -len(things[long].documents), long),
        )
        for long in ranked[: 1 if types[key] == PLACE else _MOST_EXPANSIONS]:
            variants.union(long, key)
    return variants
