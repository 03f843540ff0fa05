"""Union-find that keeps apart what must stay apart, through any chain of links."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

Trait = TypeVar("Trait", bound=Hashable)
Item = TypeVar("Item", bound=Hashable)


class UnionFind(Generic[Item]):
    def __init__(self) -> None:
        self._parent: dict[Item, Item] = {}

    def find(self, item: Item) -> Item:
        root = item
        while root in self._parent:
            root = self._parent[root]
        while item != root:
            self._parent[item], item = root, self._parent[item]
        return root

    def union(self, keep: Item, other: Item) -> None:
        keep, other = self.find(keep), self.find(other)
        if keep != other:
            self._parent[other] = keep

    def groups(self, items: Sequence[Item]) -> list[list[Item]]:
        found: dict[Item, list[Item]] = {}
        for item in items:
            found.setdefault(self.find(item), []).append(item)
        return list(found.values())


@dataclass
class Constraints:
    """What the user has said, in terms of the summaries' places in their list."""

    together: list[list[int]] = field(default_factory=list)
    apart: list[list[list[int]]] = field(default_factory=list)  # each: sides that never meet


class Partition(Generic[Trait]):
    """The machine's clusters, and the entities that they make with the user's judgements.

    The two are kept side by side, so that a judgement joins exactly the clusters that the user
    saw, without changing the evidence from which they grew.
    """

    def __init__(
        self,
        traits: Sequence[Trait],
        clash: Callable[[frozenset[Trait], frozenset[Trait]], bool],
        constraints: Constraints,
    ) -> None:
        self._size = len(traits)
        self._clash = clash
        self._clusters: UnionFind[int] = UnionFind()
        self._entities: UnionFind[int] = UnionFind()
        self._cluster_traits = [frozenset([trait]) for trait in traits]
        self._entity_traits = list(self._cluster_traits)
        self._sides: list[dict[int, int]] = [{} for _ in traits]
        for number, sides in enumerate(constraints.apart):
            for side, members in enumerate(sides):
                for member in members:
                    self._sides[member][number] = side
        for members in constraints.together:
            for member in members[1:]:
                self._join_entities(members[0], member)

    def traits(self, member: int) -> frozenset[Trait]:
        return self._cluster_traits[self._clusters.find(member)]

    def is_one_cluster(self, one: int, other: int) -> bool:
        return self._clusters.find(one) == self._clusters.find(other)

    def is_one_entity(self, one: int, other: int) -> bool:
        return self._entities.find(one) == self._entities.find(other)

    def standing(self, member: int) -> Hashable:
        """Two members with the same standing may join the same others."""
        entity = self._entities.find(member)
        is_free = not self._sides[entity] and self._entity_traits[entity] == self.traits(member)
        return self.traits(member) if is_free else member

    def may_join(self, one: int, other: int) -> bool:
        if self._clash(self.traits(one), self.traits(other)):
            return False
        one, other = self._entities.find(one), self._entities.find(other)
        if one == other:
            return True
        mine, theirs = self._sides[one], self._sides[other]
        if any(mine[number] != theirs[number] for number in mine.keys() & theirs.keys()):
            return False
        traits = self._entity_traits[one], self._entity_traits[other]
        # Where the user has joined clashing names, they no longer speak against anything.
        return not self._clash(*traits) or any(self._clash(own, own) for own in traits)

    def join(self, one: int, other: int) -> None:
        traits = self.traits(one) | self.traits(other)
        self._clusters.union(one, other)
        self._cluster_traits[self._clusters.find(one)] = traits
        self._join_entities(one, other)

    def clusters(self) -> list[list[int]]:
        return self._clusters.groups(range(self._size))

    def entities(self) -> list[list[int]]:
        return self._entities.groups(range(self._size))

    def _join_entities(self, one: int, other: int) -> None:
        one, other = self._entities.find(one), self._entities.find(other)
        self._entities.union(one, other)
        self._entity_traits[one] |= self._entity_traits[other]
        self._sides[one].update(self._sides[other])
