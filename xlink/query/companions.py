"""Who occurs with whom. It is weaker than a tie, so it is counted by passage and against chance."""

from collections import Counter, defaultdict
from math import log

from xlink.annotating.chaining.casts import casts
from xlink.annotating.text.passages import Passages
from xlink.batching import batched
from xlink.ledger.entities import entity
from xlink.ledger.identity import find_entity
from xlink.ledger.members import read_members
from xlink.model.results import Companion
from xlink.stores.documents import read_documents
from xlink.stores.protocol import Store

_MOST_READ = 5000  # an entity's documents in which its companions are counted
_BATCH = 500


def companions(store: Store, entity_id: str, limit: int) -> list[Companion]:
    shared: Counter[str] = Counter()
    shared_documents: Counter[str] = Counter()
    own = length = 0
    with store.snapshot():
        key = find_entity(store, entity_id)["key"]
        members = read_members(store, {"entity": key})
        keys = sorted({member.document for member in members})[-_MOST_READ:]
        for batch in batched(keys, _BATCH):
            present = defaultdict(list)
            for member in read_members(store, {"document": batch}):
                if member.listed or member.entity == key:
                    present[member.document].append(member)
            for document in read_documents(store, batch).values():
                passages = Passages(document)
                fresh = [m for m in present[document.id] if m.digest == document.digest]
                chains = ((member.entity, member.chain) for member in fresh)
                together = [cast for cast in casts(passages, chains) if key in cast]
                own, length = own + len(together), length + len(passages.spans)
                shared.update(other for cast in together for other in cast - {key})
                shared_documents.update({m.entity or "" for m in present[document.id]})
        sizes = store.get("entities", shared, ["mentions"])
        # The documents that were not read are taken to be as long as those that were.
        share = own / max(length, 1) * len(keys) / max(store.count("documents"), 1)
        strengths = {o: _surprise(shared[o], share * row["mentions"]) for o, row in sizes.items()}
        best = sorted(strengths, key=lambda other: (-strengths[other], other))[:limit]
        rows = store.get("entities", best)
    return [Companion(entity(rows[o]), shared_documents[o], shared[o], strengths[o]) for o in best]


def _surprise(seen: int, expected: float) -> float:
    """Poisson's log-likelihood ratio, negative where there are fewer than expected."""
    ratio = seen * log(seen / expected) - (seen - expected)
    return round(ratio if seen >= expected else -ratio, 2)
