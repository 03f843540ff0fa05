"""Identifiers and notes, one a line."""

from collections.abc import Iterator
from dataclasses import asdict

from xlink.annotating.identifiers.finding import identifiers_of
from xlink.annotating.identifiers.holding import holdings
from xlink.annotating.text.passages import Passages
from xlink.annotating.text.sentences import squeeze
from xlink.exchange.tables import Record
from xlink.ledger.members import read_members
from xlink.pipeline.project import Project
from xlink.query.notes import notes
from xlink.stores.documents import document_of

IDENTIFIER_COLUMNS = (
    *("kind", "value", "document", "start", "end", "page", "text"),
    *("entity", "label", "passage"),
)
NOTE_COLUMNS = ("id", "text", "tags", "by", "time", "about", "entity", "document", "page", "lost")


def identifier_records(project: Project) -> Iterator[Record]:
    """They are read from the documents, so those that are nobody's, or not linked, come too."""
    store = project.store
    rows = project.reporter.track(store.scan("documents"), "Exporting", store.count("documents"))
    for document in filter(identifiers_of, map(document_of, rows)):
        where = {"document": document.id, "listed": True}
        holders = {
            holding.identifier.span: member
            for member in read_members(store, where)  # type: ignore[arg-type]
            if member.digest == document.digest
            for holding in holdings(document, member.chain)
            if holding.identifier.value in member.identifiers
        }
        passages, text = Passages(document), document.text
        for (start, end), kind, value in identifiers_of(document):
            place = document.id, start, end, document.page_at(start), text[start:end]
            whose = (
                (held.entity, held.label) if (held := holders.get((start, end))) else (None, None)
            )
            passage = squeeze(text[slice(*passages.at(start))])
            yield dict(zip(IDENTIFIER_COLUMNS, (kind, value, *place, *whose, passage), strict=True))


def note_records(project: Project) -> Iterator[Record]:
    for note in notes(project.store):
        fields = asdict(note) | {"page": note.passage and note.passage.page}
        yield {name: fields[name] for name in NOTE_COLUMNS}
