"""Sorting a corpus's names into blocks: only names of one block can be one entity."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from xlink.annotating.chaining.chains import ORG, PERSON, PLACE, Chain
from xlink.annotating.chaining.local_names import is_whole
from xlink.annotating.seeking.query import OTHER, name_key
from xlink.annotating.seeking.typed import ASIDE, block_of_typed
from xlink.linking.partition import UnionFind
from xlink.linking.toponyms import is_same_place, stems
from xlink.names.people import Agreement, parse_person
from xlink.names.spelling import block_of
from xlink.names.things import (
    acronyms,
    has_legal_form,
    is_acronym,
    is_short_for,
    short_forms,
    telling_words,
    thing_agreement,
)

_TAGGED = (PERSON, ORG, PLACE)
_SOUND_SHARE = 1 / 3  # a spelling must be sound in this share of its documents
_FEW = 3  # documents
_MOST_EXPANSIONS = 3  # long names that are considered for one short form


class Spelling(NamedTuple):
    """All that the table needs to know of a chain."""

    name: str
    type: str
    sound: bool
    short_forms: tuple[str, ...]
    addresses: tuple[str, ...]
    typed: str = ""
    aside: bool = False
    block: str = ""  # of a typed person

    @classmethod
    def of(cls, chain: Chain) -> "Spelling":
        block = block_of_typed(chain, "") if chain.typed and chain.person else ""
        told = chain.sound, chain.short_forms, chain.addresses, chain.typed, chain.aside
        return cls(chain.name, chain.type, *told, block)


class Place(NamedTuple):
    """What the whole corpus makes of a spelling."""

    block: str
    type: str
    sound: bool
    owner: str = ""  # of a bare address: the name that other mails give with it

    def applied(self, chain: Chain) -> Chain:
        if self.owner:
            chain = replace(chain, name=self.owner, person=parse_person(self.owner))
        return replace(chain, sound=self.sound)


@dataclass
class Block:
    type: str
    spellings: set[Spelling] = field(default_factory=set)
    size: int = 0  # in chains


@dataclass
class _Entry:
    types: Counter[str] = field(default_factory=Counter)
    names: set[str] = field(default_factory=set)
    size: int = 0
    seen_beside: Counter[str] = field(default_factory=Counter)  # long forms in the same document
    vouched: int = 0  # uses as the short form of a sound name

    @property
    def sound(self) -> bool:
        return self.types.total() + self.vouched >= _SOUND_SHARE * (self.size + self.vouched)

    @property
    def type(self) -> str:
        """Taggers waver, so a name takes the type that it is given most often."""
        if self.types.keys() <= {*_TAGGED} and any(map(has_legal_form, self.names)):
            return ORG if self.types[ORG] * 4 >= self.types.total() else self._commonest()
        return self._commonest()

    def leaves_a_person(self, spelling: Spelling) -> bool:
        """Whether it stays a person: it has an address, or is a full name not outvoted 2 to 1."""
        is_full = spelling.sound and " " in spelling.name
        is_close = is_full and 2 * self.types[PERSON] > max(self.types.values())
        return spelling.type == PERSON and (is_close or bool(spelling.addresses))

    def _commonest(self) -> str:
        return min(self.types, key=lambda type: (-self.types[type], type))


@lru_cache(50_000)
def entry_key(name: str, type: str) -> str:
    """A learned concept's names stay apart from the tagger's: the ship Victoria, the state."""
    return name_key(name) if type in _TAGGED else f"{type} {name_key(name)}"


class NameTable:
    """The result depends on the documents alone, never on the order in which they are added."""

    def __init__(self) -> None:
        self._counts: Counter[Spelling] = Counter()
        # Names that the user typed, which have no vote on types.
        self._typed: Counter[Spelling] = Counter()
        self._places: dict[Spelling, Place] = {}
        self.blocks: dict[str, Block] = {}

    def add(self, spelling: Spelling) -> None:
        """Once for each chain."""
        (self._typed if spelling.typed else self._counts)[spelling] += 1

    def close(self) -> None:
        entries = self._entries()
        types = {key: entry.type for key, entry in entries.items()}
        things = {key: entry for key, entry in entries.items() if types[key] != PERSON}
        variants = _variants({key: entry for key, entry in things.items() if entry.sound}, types)
        firsts = {key: keys[0] for keys in variants.groups(list(things)) for key in keys}
        owners = self._owners()
        for spelling, count in self._counts.items():
            owner = owners.get(spelling.addresses[0], "") if _is_bare(spelling) else ""
            key = entry_key(owner or spelling.name, spelling.type)
            type = PERSON if entries[key].leaves_a_person(spelling) else types[key]
            person = name_key(parse_person(owner or spelling.name)) if type == PERSON else ""
            name = person or firsts[key]
            # A surname that its own document could give to nobody stays in doubt.
            is_open = type == spelling.type == PERSON and " " not in spelling.name
            sound = entries[key].sound and (spelling.sound or not is_open)
            self._put(spelling, Place(name, type, sound, owner), count)
        for spelling, count in sorted(self._typed.items()):
            self._put(spelling, _typed_place(spelling, firsts, types), count)

    def place(self, spelling: Spelling) -> Place:
        return self._places[spelling]

    def _put(self, spelling: Spelling, place: Place, count: int) -> None:
        self._places[spelling] = place
        block = self.blocks.setdefault(place.block, Block(place.type))
        block.spellings.add(spelling)
        block.size += count

    def _owners(self) -> dict[str, str]:
        """The name that is most often given with each address."""
        named = sorted((count, s) for s, count in self._counts.items() if not _is_bare(s))
        return {address: spelling.name for _, spelling in named for address in spelling.addresses}

    def _entries(self) -> dict[str, _Entry]:
        entries: defaultdict[str, _Entry] = defaultdict(_Entry)
        for (name, type, sound, shorts, *_), count in self._counts.items():
            entry = entries[key := entry_key(name, type)]
            entry.types[type] += count if sound else 0
            entry.names.add(name)
            entry.size += count
            for short in shorts:
                entries[entry_key(short, type)].seen_beside[key] += count
                entries[entry_key(short, type)].vouched += count if sound else 0
        return {key: entry for key, entry in sorted(entries.items()) if entry.names}


def _typed_place(spelling: Spelling, firsts: dict[str, str], types: dict[str, str]) -> Place:
    """A typed thing goes into the block that holds the taggers' mentions of it."""
    if spelling.block or spelling.aside:
        return Place(spelling.block or f"{ASIDE}{name_key(spelling.typed)}", spelling.type, False)
    kind = ORG if spelling.type == OTHER else spelling.type
    keys = [entry_key(name, kind) for name in (spelling.name, spelling.typed)]
    if key := next((key for key in keys if key in firsts), None):
        return Place(firsts[key], types[key] if spelling.type == OTHER else spelling.type, False)
    return Place(keys[1], spelling.type, False)


def _is_bare(spelling: Spelling) -> bool:
    return bool(spelling.addresses) and " " not in spelling.name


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
    sounding: dict[tuple[str, ...], str] = {}
    for key in (key for key in things if types[key] == ORG and key.startswith("name:")):
        sound = tuple(map(block_of, telling_words(name := min(things[key].names))))
        first = sounding.setdefault(sound, key)
        if thing_agreement(name, min(things[first].names)) >= Agreement.SPELLING:
            variants.union(first, key)
    places: defaultdict[str, list[str]] = defaultdict(list)
    for key in (key for key in things if types[key] == PLACE):
        alike = places[stems(name := min(things[key].names))]
        for other in (other for other in alike if is_same_place(name, min(things[other].names))):
            variants.union(other, key)
        alike.append(key)
    for key, entry in things.items():
        longs = set(spelled.get(key, ())) if any(map(is_acronym, entry.names)) else set()
        longs |= {
            long
            for long in started.get(key, ())
            if any(
                is_short_for(a, b) and not is_whole(a, b, (entry.size, things[long].size), _FEW)
                for a in entry.names
                for b in things[long].names
            )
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
            key=lambda long: (-entry.seen_beside[long], -things[long].size, long),
        )
        for long in ranked[: 1 if types[key] == PLACE else _MOST_EXPANSIONS]:
            variants.union(long, key)
    return variants
