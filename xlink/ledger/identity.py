"""Stable ids: the main part of an entity keeps its id through every merge and split."""

from collections import Counter
from collections.abc import Sequence
from hashlib import sha256

from xlink.errors import NotFoundError
from xlink.ledger.judgements import Anchor, Anchored
from xlink.stores.protocol import Row, Store

_SEEDS = 200  # members through which a retired id is looked for


def assign_ids(
    store: Store, entities: Sequence[Sequence[Anchor]], before: Anchored[str]
) -> tuple[list[str], dict[str, str | None]]:
    """An id for each entity, and the successor of each id that is left without one."""
    overlaps: Counter[tuple[int, str]] = Counter()
    for place, members in enumerate(entities):
        overlaps.update((place, old) for member in members if (old := before.locate(member)))
    ids: dict[int, str] = {}
    kept: set[str] = set()
    heirs: dict[str, int] = {}
    for (place, old), _ in sorted(overlaps.items(), key=lambda item: (-item[1], item[0])):
        heirs.setdefault(old, place)
        if place not in ids and old not in kept:
            ids[place] = old
            kept.add(old)
    seeds = {
        place: [_seed(member) for member in members[:_SEEDS]]
        for place, members in enumerate(entities)
        if place not in ids
    }
    offered = [seed for some in seeds.values() for seed in some]
    taken = kept | store.get("entities", offered, []).keys()
    retired = store.get("redirects", offered, [])
    for place, some in seeds.items():
        # What was merged and is split off again gets its old id back.
        free = [seed for seed in sorted(some, key=lambda s: s not in retired) if seed not in taken]
        chosen = free[0] if free else _hash(some[0])
        while chosen in taken:
            chosen = _hash(chosen)
        ids[place] = chosen
        taken.add(chosen)
    gone = {old for entries in before.values() for _, old in entries} - kept
    successors = {old: ids[heirs[old]] if old in heirs else None for old in gone}
    return [ids[place] for place in range(len(entities))], successors


def find_entity(store: Store, entity_id: str) -> Row:
    """The entity with this id, or the one that a retired id has become part of."""
    key: str | None = entity_id.strip().lower()
    while key:
        if row := store.get("entities", [key]).get(key):
            return row
        if not (redirect := store.get("redirects", [key]).get(key)):
            raise NotFoundError(f"There is no entity {entity_id}. Find ids with: xlink entities")
        key = redirect.get("entity")
    raise NotFoundError(f"Entity {entity_id} is gone: its mentions were all removed or rejected.")


def _seed(member: Anchor) -> str:
    return _hash(f"{member.type} {member.name} {member.document} {member.start}")


def _hash(text: str) -> str:
    return "e" + sha256(text.encode()).hexdigest()[:12]
