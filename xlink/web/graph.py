"""An entity's links as a tree that is small enough to draw."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from xlink.linking.partition import UnionFind
from xlink.results import Link, Method


@dataclass(frozen=True, slots=True)
class Node:
    """A document, or `size` of them that are held together by links too strong to list."""

    reference: str
    title: str | None
    size: int


@dataclass(frozen=True, slots=True)
class Edge:
    """A link between two references, which lie in the nodes numbered `ends`."""

    one: str
    other: str
    ends: tuple[int, int]
    score: float
    judgement: int | None


@dataclass(frozen=True, slots=True)
class Graph:
    method: Method  # the paper's scores are cosines
    total_links: int
    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]  # weakest first


def graph(links: Sequence[Link], limit: int) -> Graph:
    """Keep the first `limit` links, and fold the documents that the others join."""
    folded: UnionFind[str] = UnionFind()
    for link in links[limit:]:
        folded.union(link.other.reference, link.one.reference)
    titles = {end.reference: end.title for link in links for end in (link.one, link.other)}
    sizes = Counter(map(folded.find, titles))
    numbers = {head: number for number, head in enumerate(sizes)}

    def edge(link: Link) -> Edge:
        one, other = link.one.reference, link.other.reference
        ends = numbers[folded.find(one)], numbers[folded.find(other)]
        return Edge(one, other, ends, link.score, link.judgement)

    nodes = (Node(head, titles[head], size) for head, size in sizes.items())
    has_confidence = all(link.one.confidence is not None for link in links)
    method: Method = "auto" if has_confidence else "paper"
    return Graph(method, len(links), tuple(nodes), tuple(map(edge, links[:limit])))
