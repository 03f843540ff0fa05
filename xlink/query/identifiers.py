"""An entity's identifiers, and the other entities that the documents give them to."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import permutations

from xlink.annotating.identifiers.holding import holdings
from xlink.annotating.text.passages import Passages
from xlink.annotating.text.quoting import folded
from xlink.ledger.entities import entity
from xlink.ledger.members import Member, current, read_members, summaries
from xlink.model.dossier import SHARES, Held, Passage, Tie
from xlink.stores.documents import read_documents
from xlink.stores.protocol import Store

_MOST_SHARING = 5  # a number that more entities have is a switchboard's, and connects nobody
_QUOTES = 3


def held_by(store: Store, members: Sequence[Member]) -> list[Held]:
    """The identifiers of one entity's members, the best attested first."""
    quoted, own = _quoted(store, members), {member.entity for member in members}
    holders = _holders(store, {value for _, value in quoted})
    rows = store.get("entities", {key for keys in holders.values() for key in keys})
    found = [
        Held(
            *(kind, value, len(quotes), tuple(folded(quotes)[:_QUOTES])),
            tuple(entity(rows[key]) for key in sorted(holders[value] - own) if key in rows),
        )
        for (kind, value), quotes in quoted.items()
    ]
    return sorted(found, key=lambda held: (-held.count, held.kind, held.value))


def sharing(store: Store, entities: Collection[str]) -> set[tuple[str, str]]:
    """The pairs, both ways round, among the few holders of each identifier of these entities."""
    rows = store.scan("mentions", {"entity": entities}, ["identifiers"])
    holders = _holders(store, {value for row in rows for value in row.get("identifiers", ())})
    few = (keys for keys in holders.values() if len(keys) <= _MOST_SHARING)
    return {pair for keys in few for pair in permutations(keys, 2)}


def shared(store: Store, one: str, other: str) -> Iterator[Tie]:
    """A step of a path for each identifier that both have, with a quotation for each of the two."""
    ones, others = (current(store, read_members(store, {"entity": key})) for key in (one, other))
    theirs = {held.value: held for held in held_by(store, others)}
    for mine in held_by(store, ones):
        if (same := theirs.get(mine.value)) and len(mine.others) < _MOST_SHARING:
            ends = one, other, ones[0].label or "", others[0].label or ""
            quotes, count = mine.quotes[:1] + same.quotes[:1], mine.count + same.count
            is_doubtful = any(
                all(m.doubtful for m in own if mine.value in m.identifiers)
                for own in (ones, others)
            )
            role = f"{mine.kind} {mine.value}"
            yield Tie(SHARES, role, *ends, False, None, None, count, is_doubtful, quotes)


def _holders(store: Store, values: Collection[str]) -> defaultdict[str, set[str]]:
    holders = defaultdict(set)
    members = read_members(store, {"identifiers": values, "listed": True}) if values else []
    for member in current(store, members):
        for value in set(member.identifiers).intersection(values):
            holders[value].add(member.entity or "")
    return holders


def _quoted(store: Store, members: Iterable[Member]) -> dict[tuple[str, str], list[Passage]]:
    """By kind and value, the passages that give each to the entity."""
    holding, quoted = [member for member in members if member.identifiers], defaultdict(list)
    documents = read_documents(store, {member.document for member in holding})
    for member, summary in summaries(holding, documents).items():
        passages = Passages(summary.document)
        for (span, kind, value), name in holdings(summary.document, member.chain):
            if value in member.identifiers:  # or else the user has struck it out
                around = passages.at(name[0])[0], max(span[1], passages.at(span[0])[1])
                quoted[kind, value].append(passages.quote(around, [name, span]))
    return quoted
