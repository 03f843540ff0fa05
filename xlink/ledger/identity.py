"""Stable ids: the main part of an entity keeps its id through every merge and split."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256

from xlink.errors import NotFoundError
from xlink.ledger.members import Member, read_members
from xlink.linking.naming import name_agreement
from xlink.names.things import thing_key
from xlink.stores.protocol import Row, Store

# The weights of votes for an id. A member's vote for the id that it had weighs 1.
_WISH, _FAINT = 0.5, 1e-11
_SEEDS = 200  # members through which a retired id is looked for
_TRACES = 5  # mentions that are tried to trace an id that no entity inherited


@dataclass
class Wishes:
    """A judgement's, or an undo's, preferences on which entity gets which id."""

    yielding: Collection[str] = ()  # the keys of members that give up their old id
    wanted: Mapping[str, str | None] = field(default_factory=dict)  # an id, by a member's key


def assign_ids(
    store: Store, entities: Sequence[Sequence[Member]], old: Sequence[Member], wishes: Wishes
) -> tuple[list[str], list[Row]]:
    """An id for each entity, and a redirect for each old id that is left over."""
    holders = defaultdict(list)
    for member in old:
        if member.entity:
            holders[member.entity].append(member)
    votes = _votes(entities, old, wishes)
    taken = set(store.get("entities", {wanted for _, wanted in votes} - holders.keys(), []))
    ids: dict[int, str] = {}
    heirs: dict[str, int] = {}
    for place, wanted in sorted(votes, key=lambda vote: (-round(votes[vote], 13), vote)):
        heirs.setdefault(wanted, place)
        if place not in ids and wanted not in taken:
            ids[place] = wanted
            taken.add(wanted)
    ids |= _new_ids(store, {p: e for p, e in enumerate(entities) if p not in ids}, taken)
    redirects = [
        {"key": gone, "entity": ids[heirs[gone]]}
        if gone in heirs
        else {"key": gone, "traces": [_trace(member) for member in holders[gone][:_TRACES]]}
        for gone in (holders.keys() | (heirs.keys() - taken)) - {*ids.values()}
    ]
    return [ids[place] for place in range(len(entities))], redirects


def _votes(
    entities: Sequence[Sequence[Member]], old: Sequence[Member], wishes: Wishes
) -> dict[tuple[int, str], float]:
    """How strongly each entity claims each old id: one vote for each member that it took over."""
    place_of = {m.key: place for place, members in enumerate(entities) for m in members}
    in_document = defaultdict(list)
    for member in (member for members in entities for member in members) if old else ():
        in_document[member.document].append(member)
    votes: defaultdict[tuple[int, str], float] = defaultdict(float)
    for former in old:
        stays = former.key in place_of
        heir = former if stays else _successor(former, in_document[former.document])
        # Spans that a judgement has moved, or an undo has moved back, take no id with them.
        has_moved = not stays and bool(former.made_by or (heir and heir.chain.judged))
        is_faint = has_moved or former.chain.aside or former.key in wishes.yielding
        if heir and former.entity and (stays or not _is_anothers(heir, former.chain.name)):
            votes[place_of[heir.key], former.entity] += _FAINT if is_faint else 1
    for key, wanted in wishes.wanted.items():
        if wanted and key in place_of:
            votes[place_of[key], wanted] += _WISH / len(wishes.wanted)
    return votes


def find_entity(store: Store, entity_id: str) -> Row:
    """The entity with this id, or the one that a retired id has become part of."""
    key: str | None = entity_id.strip().lower()
    while key:
        if row := store.get("entities", [key]).get(key):
            return row
        if not (redirect := store.get("redirects", [key]).get(key)):
            raise NotFoundError(f"There is no entity {entity_id}. Find ids with: xlink entities")
        key = redirect.get("entity") or _owner(store, redirect.get("traces", []))
    raise NotFoundError(f"Entity {entity_id} is gone: its mentions were all removed or rejected.")


def unheld_names(store: Store, entity_id: str) -> set[str]:
    """A retired entity's names that are still in the text, but are no longer found as names."""
    rows = store.get("redirects", [entity_id.strip().lower()]).values()
    traces = [trace for row in rows for trace in row.get("traces", ())]
    present = store.get("documents", {document for document, *_ in traces}, ["digest"])
    return {
        name
        for document, digest, start, end, name in traces
        if present.get(document, {}).get("digest") == digest
        if not any(m.chain.holds((start, end)) for m in read_members(store, {"document": document}))
    }


def _is_anothers(member: Member, name: str) -> bool:
    """Whether the user gave the mention to somebody else. Its old id must not lead there."""
    return bool(member.chain.judged) and thing_key(member.chain.name) != thing_key(name)


def _successor(former: Member, members: list[Member]) -> Member | None:
    def distance(member: Member) -> tuple[bool, int]:
        alike = thing_key(member.chain.name) == thing_key(former.chain.name)
        return not alike, abs(member.start - former.start)

    def fits(member: Member) -> bool:
        if member.digest == former.digest:
            return member.overlaps(former.chain.mentions)
        same_type = member.chain.type == former.chain.type
        return not distance(member)[0] or (
            same_type and bool(name_agreement(member.name, former.name))
        )

    return min(filter(fits, members), key=distance, default=None)


def _new_ids(
    store: Store, entities: dict[int, Sequence[Member]], taken: set[str]
) -> dict[int, str]:
    seeds = {place: [_seed(m) for m in members[:_SEEDS]] for place, members in entities.items()}
    offered = [seed for some in seeds.values() for seed in some]
    taken = taken | store.get("entities", offered, []).keys()
    retired = store.get("redirects", offered, [])
    ids = {}
    for place, some in seeds.items():
        # Prefer a retired id, so that what was merged and is split off gets its own back.
        free = [seed for seed in sorted(some, key=lambda s: s not in retired) if seed not in taken]
        chosen = free[0] if free else _hash(some[0])
        while chosen in taken or (not free and store.get("entities", [chosen], [])):
            chosen = _hash(chosen)
        ids[place] = chosen
        taken.add(chosen)
    return ids


def _trace(member: Member) -> list[object]:
    return [member.document, member.digest, *member.chain.mentions[0], member.chain.name]


def _owner(store: Store, traces: list[tuple[str, str, int, int, str]]) -> str | None:
    """The entity that now has the mentions of an id that nothing in its block inherited."""
    for document, digest, start, end, name in traces:
        for member in read_members(store, {"document": document}):
            same_text = member.digest == digest
            fits = member.chain.holds((start, end)) if same_text else member.chain.name == name
            if fits and member.entity and not _is_anothers(member, name):
                return member.entity
    return None


def _seed(member: Member) -> str:
    return _hash(f"{member.chain.type} {member.chain.name} {member.document} {member.start}")


def _hash(text: str) -> str:
    return "e" + sha256(text.encode()).hexdigest()[:12]
