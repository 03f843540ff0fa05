"""The shortest chains of ties between two entities, searched from both ends."""

from collections import Counter, defaultdict
from heapq import nsmallest
from itertools import islice, pairwise

from xlink.errors import InputError
from xlink.ledger.entities import entity
from xlink.ledger.identity import find_entity
from xlink.model.dossier import NAMED_WITH, Route, Tie
from xlink.pipeline.project import Project
from xlink.pipeline.tying import read_claims
from xlink.query.identifiers import shared, sharing
from xlink.query.searching import Wanted, search
from xlink.query.ties import Statements, gathered
from xlink.stores.protocol import Store

_QUOTES, _SHARED_PASSAGES = 2, 5

# A chain's cost and its entities. Among equally short chains, the often stated ones cost least.
Walk = tuple[float, tuple[str, ...]]
Frontier = dict[str, list[Walk]]


def shortest(project: Project, one: str, other: str, limit: int, steps: int) -> list[Route]:
    store = project.store
    one, other = (find_entity(store, entity_id)["key"] for entity_id in (one, other))
    if one == other:
        raise InputError(f"Both are the entity {one}. Name two.")
    if limit < 0:
        raise InputError("A limit cannot be negative.")
    statements, routes = Statements(store), []
    for _, keys in _walks(project, statements, (one, other), limit, steps):
        with store.snapshot():
            rows = store.get("entities", keys)
            ties = [tie for two in pairwise(keys) for tie in _step(store, statements, *two)]
        if len(rows) == len(keys) == len(ties) + 1:  # or else a judgement has come meanwhile
            routes.append(Route(tuple(entity(rows[key]) for key in keys), tuple(ties)))
    statements.warn_of_stale(project.reporter)
    return routes or _named_together(project, one, other)[:limit]


def _step(store: Store, statements: Statements, one: str, other: str) -> list[Tie]:
    """The best attested tie between two neighbours, or else an identifier that both have."""
    ties = gathered(statements.between(one, other), _QUOTES) or shared(store, one, other)
    return list(islice(ties, 1))


def _named_together(project: Project, one: str, other: str) -> list[Route]:
    hits = search(project, Wanted("", (one, other), None, None, None), _SHARED_PASSAGES, 0)
    ends = [entity(find_entity(project.store, key)) for key in (one, other)]
    facts = ends[0].label, ends[1].label, False, None, None, hits.total, False, hits.items
    shared = Tie(NAMED_WITH, "", one, other, *facts)
    return [Route(tuple(ends), (shared,), stated=False)] if hits.items else []


def _walks(
    project: Project, statements: Statements, ends: tuple[str, str], limit: int, steps: int
) -> list[Walk]:
    """Only the sentences of the entities that it reaches are read."""
    one, other = ends
    frontiers: list[Frontier] = [{one: [(0, (one,))]}, {other: [(0, (other,))]}]
    seen, read = [{one}, {other}], set[str]()
    for _ in range(steps):
        side = int(len(frontiers[1]) < len(frontiers[0]))
        statements.unsaved |= read_claims(project, read := read | frontiers[side].keys())
        frontiers[side] = _advance(project.store, statements, frontiers[side], seen[side], limit)
        seen[side] |= frontiers[side].keys()
        out, back = frontiers
        if (met := out.keys() & back.keys()) or not frontiers[side]:
            joined = (
                (cost + rest, (*keys, *home[-2::-1]))
                for key in met
                for cost, keys in out[key]
                for rest, home in back[key]
            )
            return nsmallest(limit, joined)
    return []


def _advance(
    store: Store, statements: Statements, frontier: Frontier, seen: set[str], limit: int
) -> Frontier:
    pairs = ((row["one"], row["other"]) for row in statements.touching(list(frontier), ["key"]))
    counts = Counter(step for one, other in pairs for step in ((one, other), (other, one)))
    counts.update(sharing(store, list(frontier)) - counts.keys())
    reached = defaultdict(list)
    for (here, there), count in counts.items():
        for cost, keys in frontier.get(here, ()) if there not in seen else ():
            reached[there].append((cost + 1 / count, (*keys, there)))
    return {key: nsmallest(limit, walks) for key, walks in reached.items()}
