"""Entities from the linker's proposals and the user's judgements. It reads no text and no store.

What the user has kept apart is never joined. Within that, joins are made in order of authority:
pairs called the same, then the user's other bonds, then the linker's links from the surest down.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from xlink.annotating.seeking.query import name_key
from xlink.ledger.bonds import Bond, bonds, through_the_missing, walls
from xlink.ledger.members import Edge, Member
from xlink.ledger.placing import Placed
from xlink.linking.partition import UnionFind
from xlink.linking.settings import IDENTIFIER

_LEAST_QUESTION = 0.05
_BY_NAME_ALONE = {"name ambiguity"}

Join = tuple[Member, Member, Edge]


def settle(members: Sequence[Member], placed: Sequence[Placed] = ()) -> list[list[Member]]:
    """Give each member its links, confidence and question, and return each entity's members."""
    _strike_identifiers(members, placed)
    joins, walled = sorted(proposals(members), key=lambda join: -join[2].score), walls([])
    for count, one in enumerate(placed):
        if one.entry.kind == "split":
            # Apply earlier walls first, or a split could let in what they had kept out.
            if any(member in walled for member in one.sides[0]):
                joins = _Joiner(placed[:count]).join_all(joins)
            joins = list(_redirected(joins, one))
        walled |= walls([one])
    joiner = _Joiner(placed)
    joiner.join_all([*joins, *_by_spelling(members, placed)])
    for member in members:
        member.links, member.confidence, member.question = joiner.links[member], None, None
    entities = joiner.entities.groups([member for member in members if not member.rejected])
    _weigh(entities, joiner, placed)
    return entities


def proposals(members: Sequence[Member]) -> Iterator[Join]:
    """The linker's links. Members that were linked through a rejected one are linked directly."""
    by_key = {member.key: member for member in members}
    joins = [(m, by_key[e.to], e) for m in members for e in m.proposed if e.to in by_key]
    joins = [
        (one, other, edge)
        for one, other, edge in joins
        if IDENTIFIER not in edge.evidence or set(one.identifiers) & set(other.identifiers)
    ]
    holes: UnionFind[Member] = UnionFind()
    for one, other, _ in joins:
        if one.rejected and other.rejected:
            holes.union(one, other)
    rims: defaultdict[Member, list[tuple[Member, Edge]]] = defaultdict(list)
    for one, other, edge in joins:
        if not one.rejected and not other.rejected:
            yield one, other, edge
        elif not one.rejected or not other.rejected:
            hole, left = (one, other) if one.rejected else (other, one)
            rims[holes.find(hole)].append((left, edge))
    for rim in rims.values():
        (hub, _), *others = sorted(rim, key=lambda end: -end[1].score)
        yield from ((member, hub, edge) for member, edge in others)


def _strike_identifiers(members: Sequence[Member], placed: Sequence[Placed]) -> None:
    """All the members that a struck identifier had joined lose it, and with it their link."""
    if not (strikes := [one for one in placed if one.entry.kind == "strike"]):
        return
    joined: UnionFind[str] = UnionFind()
    for member in members:
        for edge in (edge for edge in member.proposed if IDENTIFIER in edge.evidence):
            joined.union(member.key, edge.to)
    struck = {(joined.find(m.key), one.entry.value) for one in strikes for m in one.members}
    for member in members:
        root = joined.find(member.key)
        member.keep_identifiers(v for v in member.identifiers if (root, v.casefold()) not in struck)


class _Joiner:
    def __init__(self, placed: Sequence[Placed]) -> None:
        self.entities: UnionFind[Member] = UnionFind()
        self.links: defaultdict[Member, list[Edge]] = defaultdict(list)
        self._walls, self._bonds = walls(placed), bonds(placed)

    def join_all(self, joins: list[Join]) -> list[Join]:
        """Make the joins, and return those that no wall has stopped."""
        own: defaultdict[Member, list[int]] = defaultdict(list)
        for place, (one, _, _) in enumerate(joins if self._bonds else ()):
            own[one].append(place)
        pairs_first = sorted(self._bonds, key=lambda bond: bond.placed.entry.kind != "same")
        for bond in pairs_first + through_the_missing(self._bonds):
            inside = set(bond.members) if bond.placed.entry.kind != "same" else set()
            for place in sorted(place for member in inside for place in own[member]):
                if joins[place][1] in inside:  # so that `explain` can show the evidence
                    self._join(*joins[place])
            self._gather(bond)
        return [join for join in joins if self._join(*join)]

    def may_join(self, one: Member, other: Member) -> bool:
        one, other = self.entities.find(one), self.entities.find(other)
        mine, theirs = self._walls.get(one, {}), self._walls.get(other, {})
        return one is not other and all(mine[n] == theirs[n] for n in mine.keys() & theirs.keys())

    def _gather(self, bond: Bond) -> None:
        heads: list[Member] = []
        edge = Edge("", 1.0, {}, [1, 1], bond.placed.entry.number)
        for member in (member for member in bond.members if not member.rejected):
            if not any(self._join(member, head, edge) for head in heads):
                heads.append(member)

    def _join(self, one: Member, other: Member, edge: Edge) -> bool:
        """Whether the two are one entity afterwards."""
        ones, others = self.entities.find(one), self.entities.find(other)
        if not self.may_join(ones, others):
            return ones is others
        self.links[one].append(edge if edge.to == other.key else edge._replace(to=other.key))
        self.entities.union(others, ones)
        if ones in self._walls:
            self._walls[others].update(self._walls[ones])
        return True


def _redirected(joins: Iterable[Join], split: Placed) -> Iterator[Join]:
    """A link by name alone may end at a split-off member. Move it to one that stays."""
    leaving, own_side = set(split.sides[0]), dict[Member, Member]()
    for part in split.sides[1:]:
        firsts = {member in leaving: member for member in reversed(part) if not member.rejected}
        own_side |= {member: firsts.get(member not in leaving, member) for member in part}
    for one, other, edge in joins:
        if (one in leaving) != (other in leaving) and edge.evidence.keys() == _BY_NAME_ALONE:
            if one in leaving and other not in own_side:  # a newcomer goes with those that stay
                one, other = other, one
            other = own_side.get(other, other)
        yield one, other, edge


def _by_spelling(members: Sequence[Member], placed: Sequence[Placed]) -> Iterator[Join]:
    """Once the user has said that a "person" is a thing, later mentions so spelled join it."""
    heads = {
        name: (member, one.entry)
        for one in placed
        if one.entry.names and (one.entry.kind != "dismiss" or one.sides[1:])
        for member in one.members
        if not member.rejected and (name := name_key(member.chain.name)) in one.entry.names
    }
    for member in members if heads else ():
        head, entry = heads.get(name_key(member.chain.name), (None, None))
        if head and entry and not member.rejected and member.document not in entry.spared:
            yield member, head, Edge("", 1.0, {}, [1, 1], entry.number)


def _weigh(entities: list[list[Member]], joiner: _Joiner, placed: Sequence[Placed]) -> None:
    by_key = {member.key: member for members in entities for member in members}
    confirmed: UnionFind[Member] = UnionFind()
    sure, walled = set[Member](), walls(placed)
    for one in placed:
        if one.entry.kind == "same":
            for member in one.members:
                confirmed.union(one.members[0], member)
        if one.entry.kind in ("same", "merge"):
            sure.update(side[0] for side in one.sides if len(side) == 1)
        sure.update(one.sides[0] if one.entry.kind == "assign" else ())
    for members in entities:
        for member in members:
            is_sure = member in sure or (len(members) == 1 and member in walled)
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
