"""Which earlier judgements stand in the way of a new one, repeat it, or still imply an old one."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

from xlink.errors import ContradictionError
from xlink.ledger.bonds import bonds, walls
from xlink.ledger.log import Entry
from xlink.ledger.members import Member
from xlink.ledger.placing import DENYING, Placed
from xlink.ledger.reasons import Steps, kept_apart_by, link_steps, paths_from
from xlink.model.results import JudgementKind

Sides = Sequence[Sequence[Member]]


def repeated(kind: JudgementKind, sides: Sides, placed: Sequence[Placed]) -> Entry | None:
    """The standing judgement that says just this of a pair or a mention, if there is one."""
    said = {frozenset(side) for side in sides}
    same = (one for one in placed if one.entry.kind == kind)
    return next((one.entry for one in same if said == {*map(frozenset, one.sides)}), None)


def check_not_denied(members: Sequence[Member], placed: Sequence[Placed]) -> None:
    if rejected := {member for member in members if member.rejected}:
        denials = (one for one in placed if one.entry.kind in DENYING)
        if found := [one.entry for one in denials if rejected.intersection(one.members)]:
            raise contradiction(found[-1:])


def check_joinable(sides: Sides, placed: Sequence[Placed]) -> None:
    reached, walled = [paths_from(side, _steps(placed, "same")) for side in sides], walls(placed)
    entries = {one.entry.number: one.entry for one in placed}
    for ones, others in combinations(reached, 2):
        mine = {wall: member for member in reversed(ones) for wall in walled[member].items()}
        for other, path in others.items():
            for number, side in walled[other].items():
                if member := mine.get((number, 1 - side)):
                    raise contradiction([*_in_order([*ones[member], *path]), entries[number]])


def check_separable(sides: Sides, placed: Sequence[Placed], *bonding: JudgementKind) -> None:
    """Refuse to part what judgements of the `bonding` kinds have joined."""
    reached = paths_from(sides[0], _steps(placed, *bonding))
    if paths := [reached[member] for member in sides[1] if member in reached]:
        path = min(paths, key=len)
        by_number = {one.entry.number: one for one in placed}
        # A split within one of the merged entities does not contradict the merge.
        if not any({*sides[0], *sides[1]} <= {*own} for own in by_number[path[0][1].number].sides):
            raise contradiction(_in_order(path))


def still_implying(
    undone: Placed, members: Sequence[Member], placed: Sequence[Placed]
) -> list[int]:
    """The standing judgements that have the same effect as the one that was undone."""
    heads = [side[0] for side in undone.sides if side]
    if undone.entry.kind in ("same", "merge"):
        paths = paths_from(heads[:1], link_steps(members))
        found = {link.judgement for head in heads for _, link in paths.get(head, ())}
        return sorted(number for number in found if number)
    if undone.entry.kind in ("different", "split") and heads:
        others = {member.entity for member in undone.members}
        found = {e.number for o in others for e in kept_apart_by(heads[0].entity, o, placed)}
        found |= {one.entry.number for one in placed if undone.entry.number in one.entry.rests_on}
        return sorted(number for number in found if number and number != undone.entry.number)
    denials = [one for one in placed if {one.entry.kind, undone.entry.kind} <= {*DENYING}]
    return [one.entry.number for one in denials if {*undone.sides[0]} & {*one.sides[0]}]


def contradiction(earlier: list[Entry]) -> ContradictionError:
    named = "; ".join(f"judgement {e.number} ({e.description})" for e in earlier[-5:])
    error = ContradictionError(
        f"This contradicts {named}. If that was wrong, run: xlink undo {earlier[-1].number}"
    )
    error.to_undo = earlier[-1].number
    return error


def _steps(placed: Sequence[Placed], *kinds: JudgementKind) -> Steps[Entry]:
    steps = defaultdict(list)
    for one, members in bonds(placed):
        for member in members[1:] if one.entry.kind in kinds else ():
            steps[member].append((members[0], one.entry))
            steps[members[0]].append((member, one.entry))
    return steps


def _in_order(path: list[tuple[Member, Entry]]) -> list[Entry]:
    return sorted({entry for _, entry in path}, key=lambda entry: entry.number)
