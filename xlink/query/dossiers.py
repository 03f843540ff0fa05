"""An entity's timeline, and its dossier: a little of everything that is known of it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from xlink.annotating.text.passages import Passages
from xlink.annotating.text.quoting import folded, repeats, spread, standing_for
from xlink.annotating.ties.moments import is_said, moments, naming
from xlink.annotating.ties.statement import PLAIN
from xlink.batching import batched
from xlink.errors import InputError
from xlink.ledger.amendments import amended_timeline
from xlink.ledger.entities import entity
from xlink.ledger.members import Member
from xlink.model.dossier import Description, Dossier, Moment, Passage
from xlink.model.results import Entity, Page
from xlink.model.wording import present_name
from xlink.pipeline.project import Project
from xlink.pipeline.tying import read_aside, read_claims
from xlink.query.browsing import read_entity
from xlink.query.companions import companions
from xlink.query.identifiers import held_by
from xlink.query.notes import about, notes
from xlink.query.period import Period
from xlink.query.ties import Statements, gathered
from xlink.stores.documents import read_documents
from xlink.stores.protocol import Store

_BATCH = 500


def timeline(
    project: Project, entity_id: str, since: str | None, until: str | None
) -> list[Moment]:
    period = Period.of(since, until)
    store, (row, members) = project.store, read_entity(project, entity_id)
    found = [m for one, passages in _read(store, members) for m in moments(passages, one.chain)]
    found += _claims(project, row["key"], members).events(row["key"])
    amended = amended_timeline(store, row["key"], _in_order(found))
    return [moment for moment in amended if period.holds(moment.date)]


def dossier(project: Project, entity_id: str, limit: int, *, company: bool = True) -> Dossier:
    if limit < 0:
        raise InputError("A limit cannot be negative.")
    store = project.store
    row, members = read_entity(project, entity_id)
    members.sort(key=lambda member: (member.date or "~", member.order))
    subject, dated, quotes = entity(row, members), list[Moment](), list[Passage]()
    said = list[Passage]()
    for member, passages in _read(store, members):
        dated += moments(passages, member.chain)
        for quote in naming(passages, member.chain):
            (said if is_said(passages, quote) else quotes).append(quote)
    claims = _claims(project, subject.id, members)
    with store.snapshot():
        dated += claims.events(subject.id)
        ties = gathered(claims.touching([subject.id]), 2)
        described = claims.descriptions(subject.id)
    claims.warn_of_stale(project.reporter)
    dated, quotes = amended_timeline(store, subject.id, _in_order(dated)), folded(quotes)
    # One that is in the label stays on show, so that the user can read it and strike it out.
    doubted = [one for one in described if one.confidence is not None and one.confidence < PLAIN]
    labelled = [one for one in doubted if one.text.casefold() in subject.label.casefold()]
    described = [one for one in described if one not in doubted or one in labelled][:limit]
    return Dossier(
        subject,
        tuple(sorted({address for member in members for address in member.chain.addresses})),
        tuple(one.text for one in described),
        Page(len(ties), tuple(ties[:limit])),
        Page(len(dated), tuple(spread(dated, limit))),
        Page(len(quotes), tuple(spread(quotes, limit))),
        tuple(companions(store, subject.id, limit) if company else ()),
        tuple(_doubts(subject, labelled)),
        Page(len(said), tuple(spread(said, limit))),
        tuple(held_by(store, members)),
        tuple(about(notes(store), subject.id, members)),
        tuple(described),
    )


def _claims(project: Project, key: str, members: list[Member]) -> Statements:
    is_listed = any(member.listed for member in members)
    unsaved = read_claims(project, [key]) if is_listed else read_aside(project, members)
    return Statements(project.store, unsaved)


def _read(store: Store, members: list[Member]) -> Iterator[tuple[Member, Passages]]:
    for batch in batched(members, _BATCH):
        documents = read_documents(store, {member.document for member in batch})
        for member in batch:
            if (document := documents.get(member.document)) and document.digest == member.digest:
                yield member, Passages(document)


def _in_order(found: list[Moment]) -> list[Moment]:
    found.sort(key=lambda moment: (moment.date, moment.quote.document, moment.quote.start))
    ordered = []
    for _, of_a_day in groupby(found, key=lambda moment: moment.date):
        once = {(moment.quote.document, moment.quote.end): moment for moment in of_a_day}
        # The headers of a mail and of its quoted copies differ in all but the subject.
        for first, *rest in repeats(once.values(), lambda m: m.subject or m.quote.text):
            ordered.append(replace(first, quote=standing_for(first.quote, (m.quote for m in rest))))
    return ordered


def _doubts(subject: Entity, unsupported: list[Description]) -> Iterator[str]:
    for one in unsupported:
        yield f"The label's “{one.text}” may be a misreading. Check its sentence."
    members = subject.documents
    groups = {
        "may be about a namesake": [member for member in members if member.doubtful],
        "had the name read from an image": [member for member in members if member.ocr],
    }
    for doubt, some in groups.items():
        if keys := list(dict.fromkeys(present_name(member.id, member.source) for member in some)):
            more = f" and {len(keys) - 3:,} more" if len(keys) > 3 else ""
            yield f"{', '.join(keys[:3])}{more} {doubt}."
