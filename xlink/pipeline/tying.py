"""Reading documents for claims, when they are first asked for. Each claim becomes a row.

For some entities only their own sentences are read. The document's stage then names them.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import ExitStack, suppress
from dataclasses import asdict, replace

from xlink.annotating.text.passages import Passages
from xlink.annotating.text.sentences import squeeze
from xlink.annotating.ties.letters import letters
from xlink.annotating.ties.prose import Prose
from xlink.annotating.ties.statement import Claim
from xlink.batching import batched
from xlink.errors import StoreError
from xlink.ledger import stages
from xlink.ledger.members import Member, read_members
from xlink.model.dossier import DESCRIPTION, OF_ONE
from xlink.pipeline.checking import Claimer
from xlink.pipeline.project import Project
from xlink.stores.documents import read_documents
from xlink.stores.protocol import Row, Store, Table
from xlink.stores.schema import fingerprint

Unsaved = dict[str, list[Row]]  # by document, the rows that the store would not take
Wanted = Collection[str] | None  # entities, or None for all

_FACTS = [name for name in Claim._fields if name not in ("one", "other", "span", "highlights")]
_CHUNK = 500  # documents that are committed together, so that an interrupted run resumes


def read_claims(project: Project, entities: Wanted = None) -> Unsaved:
    """Bring the claims of these entities, or of all, up to date. Call it outside a snapshot."""
    store, claimer, unsaved = project.store, Claimer(project), Unsaved()
    if stages.are_all_at(store, "ties", claimer.version) or not _due(store, entities, claimer):
        return unsaved
    claimer.equip()
    chunks = list(batched(_due(store, entities, claimer), _CHUNK))
    for number, chunk in enumerate(chunks, 1):
        with ExitStack() as stack:
            may_write = False
            with suppress(StoreError):  # an account may have only the right to read
                may_write = stack.enter_context(store.caching()) is None
            doing = "Reading ties and dates" + f" (part {number} of {len(chunks)})" * bool(
                chunks[1:]
            )
            members = read_members(store, {"document": chunk, "listed": True})
            rows, done = _read(project, claimer, chunk, members, entities, doing, may_write)
            if may_write:
                _save(store, rows, done)
            else:
                unsaved |= rows
    return unsaved


def read_aside(project: Project, members: list[Member]) -> Unsaved:
    """Of an entity that was only looked up. It has no part in what is stored of its documents."""
    (claimer := Claimer(project)).equip()
    keys = sorted({member.document for member in members})
    return _read(project, claimer, keys, members, None, "Reading dates", keep=False)[0]


def _due(store: Store, entities: Wanted, claimer: Claimer) -> list[str]:
    """The documents to read. One that has changed must be linked again first."""
    version, wanted = claimer.version, set(entities or ())
    own: defaultdict[str, set[str]] = defaultdict(set)
    with store.snapshot():
        tables: list[tuple[Table, str]] = [
            ("mentions", "entity"),
            ("ties", "one"),
            ("ties", "other"),
        ]
        for table, field in tables:
            for row in store.scan(table, {field: wanted}, ["document", field]):
                own[row["document"]].add(row[field])
        due = {
            key
            for key, read in stages.versions(
                store, "ties", None if entities is None else own
            ).items()
            if read != version and (entities is None or own[key] - _read_for(read, version))
        }
        members = store.scan("mentions", {"document": due, "listed": True}, ["document", "digest"])
        linked = {(row["document"], row["digest"]) for row in members}
    present = {(key, row["digest"]) for key, row in store.get("documents", due, ["digest"]).items()}
    return sorted(due - ({key for key, _ in linked} - {key for key, _ in linked & present}))


def _read_for(stage: str, version: str) -> set[str]:
    """The entities whose sentences have been read."""
    first, *entities = stage.split()
    return set(entities) if first == version else set()


def _read(
    project: Project,
    claimer: Claimer,
    keys: list[str],
    cast: list[Member],
    entities: Wanted,
    doing: str,
    keep: bool,
) -> tuple[Unsaved, dict[str, str]]:
    """Each document's rows, and its stage with them."""
    store, version = project.store, claimer.version
    documents, casts = read_documents(store, keys), defaultdict(list)
    for member in cast:
        if (document := documents.get(member.document)) and document.digest == member.digest:
            casts[member.document].append(member)
    before, done = stages.versions(store, "ties", keys), dict.fromkeys(keys, version)
    wanted = []
    for key, members in casts.items():
        members.sort(key=lambda member: member.order)
        own = present = {member.entity or "" for member in members}
        if entities is not None and before.get(key) != version:
            own = present & {*entities, *_read_for(before.get(key, stages.DUE), version)}
        done[key] = version if own == present else " ".join([version, *sorted(own)])
        chains = {number for number, member in enumerate(members) if member.entity in own}
        wanted.append(
            (
                Prose(Passages(documents[key]), [replace(m.chain, type=m.type) for m in members]),
                chains,
            )
        )
    rows: Unsaved = {key: [] for key in keys}
    found = claimer.read(wanted, doing, keep=keep)
    for (key, members), (prose, _), claims in zip(casts.items(), wanted, found, strict=True):
        rows[key] = list(_rows(prose, members, claims))
    return rows, done


def _save(store: Store, found: Unsaved, done: dict[str, str]) -> None:
    rows = [row for some in found.values() for row in some]
    with store.transaction():
        old = {row["key"] for row in store.scan("ties", {"document": list(found)}, [])}
        store.delete("ties", old - {row["key"] for row in rows})
        store.put("ties", rows)
        stages.record(store, "ties", done)


def _rows(prose: Prose, members: list[Member], claims: list[Claim]) -> Iterator[Row]:
    passages, seen = prose.passages, set[object]()
    for claim in (*sorted(claims, key=lambda c: c.span), *letters(passages, prose.chains)):
        one, other, is_of_one = members[claim.one], members[claim.other], claim.kind in OF_ONE
        quote = passages.quote(claim.span, claim.highlights)
        key = [one.key, other.key, claim.kind, claim.role, claim.since]
        # What a thread quotes ten times is said once.
        wording = *key, claim.message, squeeze(quote.text.replace(">", " "))
        is_struck = claim.kind == DESCRIPTION and claim.role not in one.chain.descriptions
        if wording in seen or is_struck or (one.entity == other.entity and not is_of_one):
            continue
        seen.add(wording)
        yield (
            asdict(quote)
            | {name: getattr(claim, name) for name in _FACTS}
            | {
                "key": fingerprint([*key, claim.span]),
                "highlights": [list(span) for span in quote.highlights],
                "digest": passages.document.digest,
                "one": one.entity,
                "other": other.entity,
                "one_label": one.label,
                "other_label": other.label,
                # Kibana's dashboard filters every panel on the fields that a mention has.
                "entity": [one.entity, other.entity],
                "label": [one.label, other.label],
                "name": [one.chain.name, other.chain.name],
                "type": [one.type, other.type],
                "doubtful": one.doubtful or other.doubtful,
                "listed": not (is_of_one or claim.unstated),  # among the ties that Kibana shows
            }
        )
