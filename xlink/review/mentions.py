"""Judgements on single mentions and pronouns."""

import re
from collections.abc import Sequence

from xlink.annotating.chaining.chains import Chain, Summary, remade
from xlink.annotating.chaining.references import ANY_PRONOUN
from xlink.annotating.seeking.query import checked_name, name_key
from xlink.annotating.seeking.typed import TypedName
from xlink.annotating.text.sentences import squeeze
from xlink.errors import InputError, NotFoundError
from xlink.ledger.anchors import Anchor, anchor_at
from xlink.ledger.blocks import blocks_named
from xlink.ledger.identity import find_entity
from xlink.ledger.log import Entry
from xlink.ledger.members import Member, current, read_members
from xlink.linking.settings import Settings
from xlink.model.records import Document, Span
from xlink.model.results import Judgement
from xlink.pipeline.project import Project
from xlink.query import browsing
from xlink.query.lookup import AT_OFFSET, document_named
from xlink.review import objections
from xlink.review.case import Case, blocks_of, named, sample
from xlink.stores.protocol import Store

_HALF_WORD = re.compile(r"(?<=[A-Za-zÀ-ɏ])[a-zß-ɏ]")


def assign(project: Project, references: Sequence[str], entity_id: str | None) -> Judgement:
    if not references:
        raise InputError("Give at least one mention, as DOCUMENT@START.")
    with project.store.lock():
        row = None if entity_id is None else find_entity(project.store, entity_id)
        pointed = dict(_pointed(project.store, reference) for reference in references)
        target = [row["key"]] if row else []
        moving = [anchor for anchor, owners in pointed.items() if owners != target]
        if not moving:
            whose = f"belongs to {named([row])}" if row else "is nobody's"
            raise InputError(f"{', '.join(references)} {whose} already.")
        case, sides = Case(project, blocks_of([row] if row else [])), [moving]
        if row and entity_id:
            documents = {anchor.document for anchor in moving}
            starts = {(anchor.document, anchor.start) for anchor in moving}
            whole = [
                m
                for m in case.blocks.members
                if all((m.document, s) in starts for s, _ in m.chain.mentions)
            ]
            objections.check_joinable([whole, members := case.members(row)], case.placed)
            present = {m.document: m for m in reversed(members) if m.document in documents}
            # Where it has a chain in the document already, that one gets the mentions.
            others = sample(case.core(row, entity_id)) if documents - present.keys() else []
            sides += case.anchors(dict.fromkeys([*others, *present.values()]))
        said = ", ".join(
            f"“{anchor.name}” at {anchor.document}@{anchor.start}" for anchor in moving
        )
        verb = "are" if moving[1:] else "is"
        return case.record(
            [Entry("assign", f"{said} {verb} {named([row]) if row else 'nobody'}", sides)]
        )


def mark(project: Project, document_id: str, start: int, end: int, type: str) -> Judgement:
    from xlink.pipeline.linking import checked_type

    store = project.store
    with store.lock():
        document, type = browsing.document(store, document_id), checked_type(store, type)
        written = document.text[start:end] if 0 <= start < end <= len(document.text) else ""
        name = checked_name(written)
        start += written.index(name.split()[0])  # past spaces and quotation marks
        end -= len(written) - written.rindex(last := name.split()[-1]) - len(last)
        if _HALF_WORD.match(document.text, start) or _HALF_WORD.match(document.text, end):
            raise InputError(f"“{name}” begins or ends inside a word. Mark whole words.")
        members = current(store, read_members(store, {"document": document.id}))
        chain = _marked(document, (start, end), type, members)
        filed = blocks_named(store, [name_key(chain.person or chain.name)])
        holders = [member for member in members if member.chain.holds((start, end))]
        case = Case(project, {*filed, *(m.block for m in holders)})
        spans = sorted(chain.mentions, key=lambda span: span != (start, end))
        anchors = [anchor_at(document, span, type) for span in spans]
        anchors[0] = anchors[0]._replace(entity=next((m.entity for m in holders), None))
        entry = Entry("mark", f"{document.id} mentions {name}", [anchors])
        for one in case.placed:
            if one.entry.kind == "mark" and one.entry.sides[0][0][:6] == anchors[0][:6]:
                return one.entry.judgement()
        exact = [member for member in holders if (start, end) in member.chain.mentions]
        objections.check_not_denied(case.own(exact), case.placed)
        if owner := next((m for m in exact if m.listed and m.type == type), None):
            raise InputError(
                f"“{name}” is a mention of {owner.label} ({owner.entity}) already. To give "
                f"it to another entity, run: xlink assign {document.id}@{start} ID"
            )
        _link(project, case, entry, Summary(document, chain))
        return case.record([entry])


def _pointed(store: Store, reference: str) -> tuple[Anchor, list[str | None]]:
    """The mention or pronoun at DOCUMENT@START, and the entities that have it."""
    if not (parts := AT_OFFSET.fullmatch(reference)):
        raise InputError(
            f"Give a mention as DOCUMENT@START, not {reference}. See: xlink export mentions"
        )
    document, at = document_named(store, parts[1]), int(parts[2])
    members = current(store, read_members(store, {"document": document.id}))
    # One that was given to nobody is still in the chain as it was read.
    for chain in [member.chain for member in members] + [m.unjudged().chain for m in members]:
        if span := _around(chain.mentions, at):
            holders = (m for m in members if span in m.chain.mentions and not m.rejected)
            owners = [member.entity for member in holders]
            anchor = anchor_at(document, span, chain.type)
            return anchor._replace(entity=next(iter(owners), None)), owners
    spans = [span for m in members for span in m.chain.references + m.unjudged().chain.references]
    spans += [match.span() for match in ANY_PRONOUN.finditer(document.text)]
    if not (span := _around(spans, at)):
        there = squeeze(document.text[at : at + 30])
        raise NotFoundError(
            f"No name or pronoun is known at {reference}, where the text reads “{there}”. If the "
            "document is new or has changed, run link first."
        )
    holders = (m for m in members if span in m.chain.references and not m.rejected)
    # Ties guess an owner for a pronoun that no chain has, so it can still be given to nobody.
    return anchor_at(document, span), [member.entity for member in holders] or [None]


def _around(spans: Sequence[Span], at: int) -> Span | None:
    return next((span for span in spans if span[0] <= at < span[1]), None)


def _marked(document: Document, span: Span, type: str, members: list[Member]) -> Chain:
    """The name at the span, with those of its other mentions that nobody has."""
    name = squeeze(document.text[slice(*span)])
    read = (chain for chain in TypedName(name, type).chains(document) if chain.holds(span))
    others = [s for chain in read for s in chain.mentions if s[1] <= span[0] or span[1] <= s[0]]
    free = [other for other in others if not any(m.chain.holds(other) for m in members)]
    return remade(document, Chain(type, name, (), (), ()), type, sorted({span, *free}))


def _link(project: Project, case: Case, entry: Entry, marked: Summary) -> None:
    """Ask the linker which entity a marked name joins. `link` never sees marked names."""
    from xlink.pipeline.clustering import Clusterer, edge_of

    chain = marked.chain
    kin = [m for m in case.blocks.members if m.chain.type == chain.type and not m.chain.aside]
    elsewhere = (
        m for m in kin if m.document != marked.document.id or not m.overlaps(chain.mentions)
    )
    if not (summaries := case.blocks.texts.summaries(m for m in elsewhere if not m.rejected)):
        return
    members = [new := Member.of(marked.document, chain, ""), *summaries]
    settings = Settings.of("auto", None, project.embedding)
    with Clusterer(project) as clusterer:
        outcome = clusterer.linker(members, summaries | {new: marked}, settings).link(
            settings.threshold
        )
    if links := [link for link in outcome.links if 0 in (link.one, link.other)]:
        best = max(links, key=lambda link: link.score)
        entry.link = edge_of(best)
        entry.sides += case.anchors([members[best.one or best.other]])
