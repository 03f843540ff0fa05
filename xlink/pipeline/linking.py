"""`link`: tag, extract, plan and draft, all without the lock; then commit."""

from collections import deque
from collections.abc import Iterable

from xlink.annotating.chaining.chains import ORG, PERSON, PLACE
from xlink.annotating.document import TYPE_ALIASES
from xlink.annotating.seeking.typed import TypedName
from xlink.annotating.tagging.taggers import Choice
from xlink.errors import InputError
from xlink.ledger import stages
from xlink.ledger.blocks import Blocks
from xlink.ledger.log import read_log, warn_of_lost
from xlink.ledger.typed import Resolved, typed_names
from xlink.model.results import LinkReport
from xlink.pipeline import drafts
from xlink.pipeline.extraction import extract
from xlink.pipeline.planning import Plan
from xlink.pipeline.project import Project
from xlink.pipeline.tagging import tag_names
from xlink.pipeline.taught import taught_mentions
from xlink.pipeline.workers import each
from xlink.spotting import shelf
from xlink.stores.protocol import Store


def tag(project: Project, part: tuple[int, int] | None, quick: bool) -> Choice:
    number, total = part or (1, 1)
    if not 1 <= number <= total:
        raise InputError("A part is one of 1/N to N/N, such as 1/2.")
    return tag_names(project, Choice(project.named_model, quick), (number - 1, total))


def link(project: Project, types: Iterable[str], quick: bool, again: bool) -> LinkReport:
    store = project.store
    wanted = {checked_type(store, type) for type in types}
    if not store.count("documents") and not store.count("blocks"):
        return LinkReport(0, 0, 0, 0)
    taggers = tag(project, None, quick)
    concepts, spotted = shelf.states(store), taught_mentions(project, taggers)

    def planned(typed: list[TypedName]) -> Plan:
        extract(project, taggers, spotted, typed)
        return Plan(project, wanted, again)

    _draft(project, plan := planned(typed := typed_names(store)))
    with store.lock():
        if (now := typed_names(store)) != typed or not plan.stands(store):
            plan = planned(now)
        _draft(project, plan)  # redo the batches that another process changed meanwhile
        _commit(project, plan, Resolved(now), is_whole=not wanted)
        if not wanted and concepts != (before := stages.versions(store, "applied")):
            with store.transaction():
                stages.record(store, "applied", concepts, before.keys() - concepts.keys())
    warn_of_lost(store, read_log(store, {"stands": True}), project.reporter)
    blocks, entities = plan.table.blocks, store.count("entities", {"listed": True})
    return LinkReport(len(plan.digests), len(blocks), len(plan.due & blocks.keys()), entities)


def checked_type(store: Store, type: str, *more: str) -> str:
    concepts = sorted(row["key"].upper() for row in store.scan("concepts", fields=[]))
    known = list(dict.fromkeys([PERSON, ORG, PLACE, *concepts, *more]))
    if (chosen := TYPE_ALIASES.get(type.upper(), type.upper())) not in known:
        raise InputError(f"There is no type {chosen}. Choose from {', '.join(known)}.")
    return chosen


def _draft(project: Project, plan: Plan) -> None:
    finished = drafts.finished(project.store)
    if due := [batch for batch in plan.batches if batch.name not in finished]:
        done = each(project, drafts.draft, due)
        deque(project.reporter.track(done, "Linking names", len(due)), maxlen=0)


def _commit(project: Project, plan: Plan, resolved: Resolved, is_whole: bool) -> None:
    """A judgement may tie blocks of any two batches, so the judged ones are all settled last."""
    store, judged, pieces = project.store, Blocks(project.store), drafts.finished(project.store)
    with store.transaction():
        for batch in project.reporter.track(plan.batches, "Storing"):
            blocks = drafts.as_drafted(store, batch, pieces[batch.name])
            keys = blocks.judged()
            blocks.hand_over((k for b in batch.bundles if keys.intersection(b) for k in b), judged)
            blocks.settle(resolved=resolved)
            blocks.commit()
        if is_whole:
            old = stages.versions(store, "linked")
            new = {key: digest for key, digest in plan.digests.items() if old.get(key) != digest}
            stages.record(store, "linked", new, gone := old.keys() - plan.digests.keys())
            judged.apply(judged.standing.in_documents([*new, *gone]))
        judged.settle(resolved=resolved)
        judged.commit()
        drafts.discard(store)
