"""An entity's links as a tree that is small enough to draw."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from xlink.linking.partition import UnionFind
from xlink.model.results import Link, Method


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
    rank: int  # 1 is the entity's weakest link
    ends: tuple[int, int]
    score: float
    judgement: int | None


@dataclass(frozen=True, slots=True)
class Graph:
    method: Method  # the paper's scores are cosines
    total_links: int
    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]  # weakest first


def graph(links: Sequence[Link], limit: int, including: str = "") -> Graph:
    """Keep the first `limit` links and the first of one reference; fold what the others join."""
    ranked = dict(enumerate(links, 1))
    own = (
        n for n, link in ranked.items() if including in (link.one.reference, link.other.reference)
    )
    kept = {*islice(ranked, limit), *islice(own, 1)}
    folded: UnionFind[str] = UnionFind()
    for rank in sorted(ranked.keys() - kept):
        folded.union(ranked[rank].other.reference, ranked[rank].one.reference)
    titles = {end.reference: end.title for link in links for end in (link.one, link.other)}
    sizes = Counter(map(folded.find, titles))
    numbers = {head: number for number, head in enumerate(sizes)}

    def edge(rank: int) -> Edge:
        link = ranked[rank]
        one, other = link.one.reference, link.other.reference
        ends = numbers[folded.find(one)], numbers[folded.find(other)]
        return Edge(one, other, rank, ends, link.score, link.judgement)

    nodes = (Node(head, titles[head], size) for head, size in sizes.items())
    has_confidence = all(link.one.confidence is not None for link in links)
    method: Method = "auto" if has_confidence else "paper"
    return Graph(method, len(links), tuple(nodes), tuple(map(edge, sorted(kept))))
