"""Judgements as constraints: a bond keeps members together, and a wall keeps them apart."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from xlink.annotating.seeking.query import name_key
from xlink.ledger.members import Member
from xlink.ledger.placing import Placed
from xlink.linking.partition import UnionFind


class Bond(NamedTuple):
    placed: Placed
    members: list[Member]


def bonds(placed: Sequence[Placed]) -> list[Bond]:
    """The groups that must stay together. Members that are split off leave their earlier bonds."""
    found: list[Bond] = []
    for one in placed:
        if one.entry.kind in ("same", "merge", "assign"):
            found.append(Bond(one, one.members))
        elif one.entry.kind == "dismiss":
            found += [Bond(one, thing) for thing in one.sides[1:]]
        elif one.entry.kind == "split":
            leaving, parts = set(one.sides[0]), [Bond(one, part) for part in one.sides[1:]]
            # Members that were joined only through those that leave still stay together.
            rests = [Bond(one, some) for some in _wholes(found + parts) if leaving & {*some}]
            found = [_without(bond, leaving) for bond in [*found, *parts, *rests]]
        # A member that these recreated has no links from the linker, so it needs a bond.
        elif one.entry.kind in ("rename", "retype"):
            for side in one.sides:
                remade = [member for member in side if member.made_by == one.entry.number]
                found += [Bond(one, side[:1] + remade)] if remade else []
    return found


def through_the_missing(found: list[Bond]) -> list[Bond]:
    """If A was merged with B and with C, those two stay one when A is rejected or removed."""
    merges = [bond for bond in found if bond.placed.entry.kind == "merge"]
    latest = {member: bond.placed for bond in merges for member in bond.members}
    return [Bond(latest[some[-1]], some) for some in _wholes(merges)] if merges[1:] else []


def walls(placed: Iterable[Placed]) -> defaultdict[Member, dict[int, int]]:
    """For each member, which side it is on in each judgement that keeps members apart."""
    found: defaultdict[Member, dict[int, int]] = defaultdict(dict)
    for one in placed:
        if one.entry.kind in ("different", "split"):
            for side, members in (1, one.members), (0, one.sides[0]):
                for member in members:
                    found[member][one.entry.number] = side
    return found


def _without(bond: Bond, leaving: set[Member]) -> Bond:
    is_overruled = bond.placed.entry.kind != "same"
    return bond._replace(members=[m for m in bond.members if not (is_overruled and m in leaving)])


def _wholes(found: list[Bond]) -> list[list[Member]]:
    """The groups that bonds connect, also through a merged mention that has since gone."""
    joined: UnionFind[Hashable] = UnionFind()
    for one, members in (bond for bond in found if bond.members):
        present = {member.document for member in one.members}
        gone = (a for a in one.entry.anchors if a.document not in present)
        missing = {(a.document, name_key(a.name)) for a in gone if one.entry.kind == "merge"}
        for other in (*members, *missing):
            joined.union(members[0], other)
    return joined.groups(list({m: 0 for bond in found for m in bond.members}))  # type: ignore[return-value]
