"""Listing and undoing judgements, and refusing one that was made from an outdated page."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from xlink.errors import ChangedError, NotFoundError
from xlink.ledger.blocks import Blocks
from xlink.ledger.identity import Wishes, find_entity
from xlink.ledger.log import Entry, lost_documents, read_entries, read_log, touches
from xlink.ledger.members import current
from xlink.ledger.placing import Placed, Placer
from xlink.model.results import Judgement
from xlink.pipeline.project import Project
from xlink.query.lookup import member_at
from xlink.review.case import now
from xlink.review.objections import still_implying
from xlink.stores.protocol import Between, Store


def judgements(store: Store) -> list[Judgement]:
    log = read_log(store)
    lost = lost_documents(store, log)
    return [replace(entry.judgement(), lost_in=lost.get(entry.number, ())) for entry in log]


def undo(project: Project, numbers: Sequence[int]) -> Judgement:
    """The entities become what the other judgements would have made them."""
    store = project.store
    with store.lock():
        undone, blocks = _to_undo(store, numbers), Blocks(store)
        for entry in undone:
            entry.undone = True
        blocks.apply(undone)
        _link_unlinked(project, blocks)
        blocks.place()
        blocks.settle(_as_before(store, undone, blocks))
        notes = [
            Entry("undo", f"undo judgement {e.number}", number=n, undoes=e.number)
            for n, e in enumerate(undone, store.count("judgements") + 1)
        ]
        notes = [replace(note, time=now(), by=project.user) for note in notes]
        with store.transaction():
            blocks.commit()
            store.put("judgements", [entry.row() for entry in undone + notes])
    placer, last = Placer(blocks.members, blocks.texts), undone[-1]
    was = Placed(last, list(map(placer.found, last.sides)))
    implied = still_implying(was, blocks.members, blocks.placed)
    together = tuple(entry.number for entry in undone)
    return replace(last.judgement(), implied_by=tuple(implied), together=together)


def versions(store: Store, entities: Collection[str], documents: Collection[str]) -> dict[str, str]:
    found = {k: row["digest"] for k, row in store.get("documents", documents, ["digest"]).items()}
    return found | {
        k: row["version"] for k, row in store.get("entities", entities, ["version"]).items()
    }


@contextmanager
def unchanged(store: Store, versions: Mapping[str, str]) -> Iterator[None]:
    """Each key is an entity's id, a `Membership.reference` or a document's id."""
    with store.lock():
        documents = store.get("documents", versions, ["digest"])
        for key, seen in versions.items():
            if documents.get(key, {}).get("digest") != seen:
                _check(store, key, seen, is_document=key in documents)
        yield


def _check(store: Store, key: str, seen: str, is_document: bool) -> None:
    if is_document or "@" in key:
        with suppress(NotFoundError):
            if [m.version for m in current(store, [member_at(store, key)])] == [seen]:
                return
        raise ChangedError(f"Nothing was saved, because {key} has changed since you saw it.")
    try:
        row = find_entity(store, key)
    except NotFoundError:
        raise ChangedError("Nothing was saved, because what you saw is gone.") from None
    if row["version"] != seen:
        about = [entry for entry in read_log(store) if row["key"] in entry.entities]
        latest = "".join(
            f" The latest judgement on it is no. {e.number}{' (undone)' * e.undone}: "
            f"{e.description}."
            for e in about[-1:]
        )
        raise ChangedError(
            f"Nothing was saved, because the entity has changed since you saw it. It is now "
            f"“{row['label']}”, in {row['documents']:,} of the documents.{latest}"
        )


def _to_undo(store: Store, numbers: Sequence[int]) -> list[Entry]:
    """With no numbers, all that still stand of the latest command's."""
    if not numbers:
        rows = store.page("judgements", {"stands": True}, order=["-key"], limit=1)[1]
        if not rows:
            raise NotFoundError("There is no judgement to undo. See: xlink judgements")
        latest = Entry.from_row(rows[0]).judgement()
        return [entry for entry in read_entries(store, latest.together) if entry.stands]
    entries = [entry for entry in read_entries(store, numbers) if entry.stands]
    if missing := sorted({*numbers} - {entry.number for entry in entries}):
        raise NotFoundError(
            f"There is no standing judgement {missing[0]} to undo. See: xlink judgements"
        )
    return entries


def _as_before(store: Store, undone: list[Entry], blocks: Blocks) -> Wishes:
    """Ask that each member gets back the id that it had before the undone judgements.

    Anchors record the ids at their time. Where several differ, the earliest judgement's wins.
    """
    first, in_document = undone[0].number, defaultdict(list)
    for member in blocks.members:
        in_document[member.document].append(member)
    notes = read_log(store, {"kind": "undo", "number": Between(low=first)})
    earlier = read_entries(store, {n.undoes for n in notes if n.undoes and n.undoes < first})
    changed = {key for entry in undone for key in entry.ids}
    for entry in reversed(earlier):
        changed.update(entry.ids if changed.intersection(entry.ids) else ())
    later = [one.entry for one in blocks.placed if one.entry.number > first]
    wanted: dict[str, str] = {}
    for entry in (
        e for e in earlier + undone + later if e in undone or changed.intersection(e.ids)
    ):
        by_id: defaultdict[tuple[int, str], list[str]] = defaultdict(list)
        leaving = {*entry.sides[0]} if entry.kind == "split" and entry.stands else ()
        for side, anchor in ((n, a) for n, own in enumerate(entry.sides) for a in own):
            if anchor.entity and anchor not in leaving:
                held = in_document[anchor.document]
                by_id[side, anchor.entity] += [
                    m.key for m in held if touches(blocks.texts, anchor, m)
                ]
        for (_, entity), keys in by_id.items():
            former = next((wanted[key] for key in keys if key in wanted), entity)
            wanted = dict.fromkeys(keys, former) | wanted
    return Wishes({member.key for member in blocks.before if member.entity in changed}, wanted)


def _link_unlinked(project: Project, blocks: Blocks) -> None:
    """An undo needs the linker's own links, which an upgraded block may lack. Compute them."""
    for key in {member.block for member in blocks.before if not member.made_by}:
        row, settings = blocks.row(key) or {}, blocks.settings(key)
        if settings and row.get("lacks_proposals"):
            from xlink.pipeline.clustering import Clusterer

            with Clusterer(project) as clusterer:
                clusterer.cluster(key, blocks.found(key), blocks.texts, settings)
            blocks.put(key, blocks.found(key), row["type"], settings)
