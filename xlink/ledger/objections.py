"""Which earlier judgements stand in the way of a new one, repeat it, or still imply an old one."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import TypeVar

from xlink.ledger.members import BYSTANDER, LEAVING, Action, Edge, Member
from xlink.ledger.settling import sides_of, walls

T = TypeVar("T")
Steps = Mapping[Member, Sequence[tuple[Member, T]]]


def repeated(
    action: Action, sides: Sequence[Sequence[Member]], members: Sequence[Member]
) -> int | None:
    """The standing judgement that says just this of a pair or a mention, if there is one."""
    said = {frozenset(side) for side in sides}
    mine = {mark.number for mark in sides[0][0].marks if mark.action == action}
    for number, earlier in sides_of(members, action).items() if mine else ():
        if number in mine and said == {frozenset(side) for side in earlier.values()}:
            return number
    return None


def contradicted(
    action: Action, sides: Sequence[Sequence[Member]], members: Sequence[Member]
) -> list[int]:
    """The judgements that cannot hold together with this one. A split may overrule a merge."""
    if action not in ("same", "merge", "different", "split"):
        return []
    pointed = [member for side in sides for member in side]
    if gone := [m.number for member in pointed for m in member.marks if member.rejected]:
        return [max(gone)]
    pairs: dict[Member, list[tuple[Member, int]]] = {}
    for number, pair in sides_of(members, "same").items():
        for one, other in zip(pair[0], pair[1], strict=False):
            pairs.setdefault(one, []).append((other, number))
            pairs.setdefault(other, []).append((one, number))
    reached = [paths_from(side, pairs) for side in sides]
    if action in ("different", "split"):
        joins = [[n for _, n in reached[0][member]] for member in sides[1] if member in reached[0]]
        merges = _merges_between(*pointed) if action == "different" else []
        return sorted(min(joins or [merges], key=lambda path: len(path)))
    for ones, others in combinations(reached, 2):
        mine = {(n, side): m for m in reversed(ones) for n, side in walls(m).items()}
        for other, path in others.items():
            for number, side in walls(other).items():
                if walled := mine.get((number, 1 - side)):
                    return [*sorted(n for _, n in [*ones[walled], *path]), number]
    return []


def still_implying(
    action: Action, sides: Mapping[int, Sequence[Member]], members: Sequence[Member]
) -> list[int]:
    """Once a judgement on these sides is undone, the others that keep up its effect."""
    heads = [side[0] for number, side in sorted(sides.items()) if side]
    if action in ("same", "merge"):
        paths = paths_from(heads[:1], link_steps(members))
        found = {link.judgement for head in heads for _, link in paths.get(head, ())}
        return sorted(number for number in found if number)
    if action in ("different", "split"):
        return kept_apart_by(heads[0], heads[1], members) if len(heads) > 1 else []
    rivals = ("reject", "dismiss") if action in ("reject", "dismiss") else ()
    return sorted({m.number for head in heads for m in head.marks if m.action in rivals})


def kept_apart_by(one: Member, other: Member, members: Iterable[Member]) -> list[int]:
    """The judgements that divide the two members' entities, hard walls before bystanders."""
    if one.entity == other.entity:
        return []
    both = [member for member in members if member.entity in (one.entity, other.entity)]
    found = []
    for number, sides in sides_of(both, "different", "split").items():
        held = {side: {member.entity for member in some} for side, some in sides.items()}
        if any(a != b for s, t in combinations(held, 2) for a in held[s] for b in held[t]):
            found.append((BYSTANDER in held, number))
    return [number for _, number in sorted(found)]


def link_steps(members: Iterable[Member]) -> Steps[Edge]:
    """The links that stand, from either end."""
    by_key = {member.key: member for member in members}
    steps: dict[Member, list[tuple[Member, Edge]]] = {member: [] for member in by_key.values()}
    for member in steps:
        for edge in member.links:
            if other := by_key.get(edge.to):
                steps[member].append((other, edge))
                steps[other].append((member, edge._replace(sizes=edge.sizes[::-1])))
    return steps


def paths_from(starts: Iterable[Member], steps: Steps[T]) -> dict[Member, list[tuple[Member, T]]]:
    """The shortest path to each member that can be reached, the nearest first."""
    paths: dict[Member, list[tuple[Member, T]]] = {start: [] for start in starts}
    queue = deque(paths)
    while queue:
        member = queue.popleft()
        for step in steps.get(member, ()):
            if step[0] not in paths:
                paths[step[0]] = [*paths[member], step]
                queue.append(step[0])
    return paths


def _merges_between(one: Member, other: Member) -> list[int]:
    """The latest merge that brought the two together, unless one was split off since."""
    left = [m.number for m in one.marks + other.marks if m.action == "split" and m.side == LEAVING]
    merges = sides_of([one, other], "merge")
    return [n for n, sides in merges.items() if len(sides) > 1 and n > max(left, default=0)][-1:]
