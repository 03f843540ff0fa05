"""The part of a linked block that new members may join. Only that part is read again."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from heapq import nlargest

from xlink.ledger.members import Member
from xlink.linking.naming import Form, cohort, conflict, form_of
from xlink.linking.outcome import Earlier
from xlink.linking.partition import UnionFind

_SAMPLE = 12  # members that stand for a larger entity, besides those that the store proposes
_MOST_SHOWN = 40
_RIVALS = 2  # of the entities that share a form of the name or an address, the largest
_FEW_FORMS = 300  # among more, a name is compared only with those of its own cohort


class Neighbourhood:
    def __init__(self, linked: Sequence[Member]) -> None:
        self._members: dict[str, Member] = {}
        self._entities: UnionFind[Member] = UnionFind()
        self._own: dict[Member, list[Member]] = {}  # by the root of each entity
        self._holders: defaultdict[Hashable, list[Member]] = defaultdict(list)
        self._forms: Counter[Form] = Counter()
        self._lonely: Counter[Form] = Counter()
        self.add(linked, linked)

    def __len__(self) -> int:
        return len(self._members)

    def add(self, new: Iterable[Member], relinked: Iterable[Member]) -> None:
        for member in new:
            self._members[member.key], self._own[member] = member, [member]
            self._forms[form := form_of(member.chain)] += 1
            self._lonely[form] += member.lonely
            for key in (form, *_keys(member)):
                self._holders[key].append(member)
        for member in relinked:
            for edge in member.proposed:
                ends = map(self._entities.find, (member, self._members.get(edge.to, member)))
                small, large = sorted(ends, key=lambda root: len(self._own[root]))
                if small is not large:
                    self._entities.union(large, small)
                    self._own[large] += self._own.pop(small)

    def around(self, new: Sequence[Member], proposed: Iterable[str]) -> list[list[Member]]:
        """Some members of each entity that is a candidate. `proposed` are the store's keys."""
        forms = dict.fromkeys(form_of(member.chain) for member in new)
        cohorts, is_few = set(map(cohort, forms)), len(forms) * len(self._forms) <= _FEW_FORMS**2
        keys: list[Hashable] = [
            old
            for old in self._forms
            if cohort(old) in cohorts or (is_few and not all(conflict(old, f) for f in forms))
        ]
        found = [self._members[key] for key in proposed if key in self._members]
        for key in dict.fromkeys([*keys, *(key for member in new for key in _keys(member))]):
            firsts = {self._entities.find(m): m for m in reversed(self._holders.get(key, ()))}
            found += (firsts[root] for root in nlargest(_RIVALS, firsts, key=self._size))
        hits: defaultdict[Member, list[Member]] = defaultdict(list)
        for member in found:
            hits[self._entities.find(member)].append(member)
        shown = {root: self._standing_for(root, own) for root, own in hits.items()}
        # Two names in one document may exclude each other, and the linker must see that.
        for member in [*new, *(member for own in shown.values() for member in own)]:
            for other in self._holders.get(member.document, ()):
                shown.setdefault(self._entities.find(other), {})[other] = None
        return [list(own) for own in shown.values()]

    def earlier(self, shown: list[list[Member]], members: Sequence[Member]) -> Earlier:
        """What the linker must know of those that it is not shown."""
        place = {member: number for number, member in enumerate(members)}
        clusters = [([place[m] for m in own], self._size(own[0])) for own in shown]
        sizes, lonely = Counter[str](), Counter[str]()
        for form, count in self._forms.items():
            sizes[name := cohort(form)] += count
            lonely[name] += self._lonely[form]
        return Earlier(clusters, sizes, lonely)

    def _size(self, member: Member) -> int:
        return len(self._own[self._entities.find(member)])

    def _standing_for(self, root: Member, hits: list[Member]) -> dict[Member, None]:
        """An even sample, and one of each kind that could rule out a newcomer."""
        own = self._own[root]
        kinds = {self._kind(member): member for member in reversed(own)}
        some = dict.fromkeys([*own[:: -(-len(own) // _SAMPLE)], *hits])
        return dict.fromkeys([*kinds.values(), *list(some)[:_MOST_SHOWN]])

    def _kind(self, member: Member) -> Hashable:
        chain, beside = member.chain, self._holders[member.document]
        names = frozenset(other.chain.name for other in beside) if not chain.person else None
        return chain.name, chain.born, chain.died, chain.within, chain.addresses, names


def _keys(member: Member) -> tuple[Hashable, ...]:
    return member.document, *(
        ("held", key) for key in (*member.chain.addresses, *member.identifiers)
    )
