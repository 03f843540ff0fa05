"""Entities from the linker's proposals and the user's judgements. It reads no text and no store.

What the user has kept apart is never joined. Within that, joins are made in order of authority:
pairs called the same; merges and what stayed after a split, the latest first; then the linker's.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from xlink.ledger.members import BYSTANDER, LEAVING, STAYING, Action, Edge, Member
from xlink.linking.partition import UnionFind

_LEAST_QUESTION = 0.05
_BY_NAME_ALONE = {"name ambiguity"}

Join = tuple[Member, Member, Edge]
Sides = dict[int, list[Member]]


def settle(members: Sequence[Member]) -> list[list[Member]]:
    """Give each member its links, confidence and question, and return each entity's members."""
    for member in members:
        member.links, member.confidence, member.question = [], None, None
    live = [member for member in members if not member.rejected]
    firm = [member for member in members if member.firm]
    joiner = _Joiner(live)
    # Provisional members come afterwards, so that they change nothing among the others.
    for some in [firm, members] if len(firm) < len(members) else [members]:
        joiner.join_all(some)
    entities = joiner.entities.groups(live)
    _weigh(entities, joiner)
    return entities


def sides_of(members: Iterable[Member], *actions: Action) -> dict[int, Sides]:
    """Each judgement of these kinds, the earliest first, with its members on each side."""
    found: defaultdict[int, Sides] = defaultdict(lambda: defaultdict(list))
    for member in members:
        for mark in member.marks:
            if mark.action in actions:
                found[mark.number][mark.side].append(member)
    return dict(sorted(found.items()))


def walls(member: Member) -> dict[int, int]:
    """Its side of each judgement that keeps members apart."""
    apart = (m for m in member.marks if m.action in ("different", "split"))
    return {mark.number: mark.side for mark in apart if mark.side != BYSTANDER}


class _Joiner:
    def __init__(self, members: Sequence[Member]) -> None:
        self.entities: UnionFind[Member] = UnionFind()
        self._firm = {member for member in members if member.firm}
        self._walls = {member: walls(member) for member in members}
        # Unlike a wall, a fence stops only the linker.
        self._fences = {
            member: {
                m.number: int(m.side == BYSTANDER) for m in member.marks if m.action == "split"
            }
            for member in members
        }
        self._attaching = False

    def join_all(self, members: Sequence[Member]) -> None:
        live = [member for member in members if not member.rejected]
        splits = sides_of(live, "split")
        proposed = sorted(_redirected(_proposals(members), splits), key=lambda j: -j[2].score)
        for number, sides in sides_of(live, "same").items():
            self._gather([*sides[0], *sides[1]], number)
        groups = {number: sides[STAYING] for number, sides in splits.items()}
        for number, sides in sides_of(live, "merge").items():
            groups[number] = [member for side in sorted(sides) for member in sides[side]]
        self._join_groups(groups, proposed)
        for one, other, edge in proposed:
            if not self._divides(self._fences, one, other):
                self._join(one, other, edge)
        self._attaching = True

    def may_join(self, one: Member, other: Member) -> bool:
        apart = self.entities.find(one) is not self.entities.find(other)
        return apart and not self._divides(self._walls, one, other)

    def _join_groups(self, groups: dict[int, list[Member]], proposed: list[Join]) -> None:
        own: defaultdict[Member, list[int]] = defaultdict(list)
        for place, (one, _, _) in enumerate(proposed if groups else ()):
            own[one].append(place)
        for number in sorted(groups, reverse=True):
            inside = set(groups[number])
            if len({*map(self.entities.find, inside)}) > 1:
                for place in sorted(place for member in inside for place in own[member]):
                    if proposed[place][1] in inside:  # evidence explains a link where it can
                        self._join(*proposed[place])
                self._gather(groups[number], number)

    def _gather(self, members: list[Member], number: int) -> None:
        heads: list[Member] = []
        for member in members:
            edges = ((head, Edge(head.key, 1.0, {}, [1, 1], number)) for head in heads)
            if not any(self._join(member, head, edge) for head, edge in edges):
                heads.append(member)

    def _join(self, one: Member, other: Member, edge: Edge) -> bool:
        """Whether the two are one entity afterwards."""
        ones, others = self.entities.find(one), self.entities.find(other)
        if ones is others:
            return True
        if not self.may_join(one, other) or (self._attaching and {ones, others} <= self._firm):
            return False
        if one.firm and not other.firm:
            one, other, edge = other, one, edge._replace(sizes=edge.sizes[::-1])
        one.links.append(edge._replace(to=other.key))
        if len(self._walls[ones]) > len(self._walls[others]):
            ones, others = others, ones
        self.entities.union(others, ones)
        self._walls[others].update(self._walls[ones])
        self._fences[others].update(self._fences[ones])
        if ones in self._firm:
            self._firm.add(others)
        return True

    def _divides(self, sides: dict[Member, dict[int, int]], one: Member, other: Member) -> bool:
        mine, theirs = sides[self.entities.find(one)], sides[self.entities.find(other)]
        return any(mine[number] != theirs[number] for number in mine.keys() & theirs.keys())


def _proposals(members: Sequence[Member]) -> Iterator[Join]:
    """The linker's links. Those that met in a rejected member meet without it."""
    by_key = {member.key: member for member in members}
    joins = [(m, by_key[e.to], e) for m in members for e in m.proposed if e.to in by_key]
    gone = {member for member in members if member.rejected}
    holes: UnionFind[Member] = UnionFind()
    for one, other, _ in joins:
        if one in gone and other in gone:
            holes.union(one, other)
    rims: defaultdict[Member, list[tuple[Member, Edge]]] = defaultdict(list)
    for one, other, edge in joins:
        if one not in gone and other not in gone:
            yield one, other, edge
        elif one not in gone or other not in gone:
            hole, left = (one, other) if one in gone else (other, one)
            rims[holes.find(hole)].append((left, edge))
    for rim in rims.values():
        (hub, _), *others = sorted(rim, key=lambda end: (not end[0].firm, -end[1].score))
        yield from ((member, hub, edge) for member, edge in others)


def _redirected(joins: Iterable[Join], splits: dict[int, Sides]) -> Iterator[Join]:
    """A link by name alone could have gone to any bearer, so it goes to one on its own side."""
    leaving = {number: set(sides[LEAVING]) for number, sides in splits.items()}
    left = set().union(*leaving.values())
    for one, other, edge in joins:
        if edge.evidence.keys() == _BY_NAME_ALONE and (one in left or other in left):
            for number, sides in splits.items():
                if (one in leaving[number]) != (other in leaving[number]):
                    other = [*sides[LEAVING if one in leaving[number] else STAYING], other][0]
        yield one, other, edge


def _weigh(entities: list[list[Member]], joiner: _Joiner) -> None:
    by_key = {member.key: member for members in entities for member in members}
    firm = [member for member in by_key.values() if member.firm]
    confirmed: UnionFind[Member] = UnionFind()
    for sides in sides_of(firm, "same").values():
        for one, other in zip(sides[0], sides[1], strict=False):
            confirmed.union(one, other)
    merges = sides_of(firm, "merge").values()
    vouched = {side[0] for sides in merges for side in sides.values() if len(side) == 1}
    for members in entities:
        alone = sum(member.firm for member in members) == 1
        for member in members:
            paired = any(mark.action == "same" for mark in member.marks)
            is_sure = paired or member in vouched or (alone and bool(walls(member)))
            member.confidence = 1.0 if is_sure else member.machine_confidence
            if member.machine_confidence is None:  # the paper's cosines are no probabilities
                continue
            ends = [(edge, True) for edge in member.links if not edge.judgement]
            for edge, joined in [*ends, *((edge, False) for edge in member.rivals)]:
                if edge.to not in by_key:
                    continue
                other = by_key[edge.to]
                if joined:
                    is_open = confirmed.find(member) is not confirmed.find(other)
                else:
                    is_open = joiner.may_join(member, other)
                small, large = edge.sizes
                wrong = 1 - edge.score if joined else edge.score
                # A document that dwells on the bearer counts for more than one that only names him.
                dwelling = min(3, 1 + (len(member.texts) - 1) / 10)
                value = round(wrong * dwelling * 2 * small * large / (small + large), 4)
                if is_open and value > (member.question or [_LEAST_QUESTION])[0]:
                    member.question = value, edge, joined
