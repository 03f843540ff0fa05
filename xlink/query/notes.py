"""Finding notes, by their words, their tags and what they are on."""

from collections.abc import Sequence

from xlink.annotating.text.passages import touching
from xlink.annotating.text.sentences import squeeze
from xlink.ledger.members import Member, current, read_members
from xlink.ledger.notes import notes_of
from xlink.model.dossier import Note, Passage
from xlink.model.records import Document
from xlink.query.lookup import entity_or_document
from xlink.query.syntax.parsing import parse
from xlink.query.syntax.text import Searched
from xlink.stores.protocol import Store


def notes(
    store: Store, query: str = "", tag: str | None = None, on: str | None = None
) -> list[Note]:
    found = notes_of(store, list(store.scan("notes", {"tags": tag_of(tag)} if tag else None)))
    if isinstance(subject := None if on is None else entity_or_document(store, on), Document):
        found = [note for note in found if note.document == subject.id]
    elif subject:
        members = current(store, read_members(store, {"entity": subject["key"]}))
        found = about(found, subject["key"], members)
    if wanted := parse(query):
        texts = (" \n".join([note.text, *note.tags, note.about, note.by]) for note in found)
        fits = [wanted.found(Searched(Document("", text))) is not None for text in texts]
        found = [note for note, is_fit in zip(found, fits, strict=True) if is_fit]
    return found


def about(every: Sequence[Note], entity_id: str, members: Sequence[Member]) -> list[Note]:
    """Those on the entity, and on passages that name it."""
    places = {note.document for note in every}
    naming = [member for member in members if member.document in places]

    def names_it(at: Passage) -> bool:
        own = (member for member in naming if member.document == at.document)
        return any(touching(member.chain.mentions, (at.start, at.end)) for member in own)

    return [n for n in every if n.entity == entity_id or (n.passage and names_it(n.passage))]


def tag_of(written: str) -> str:
    return squeeze(written.strip().lstrip("#")).casefold()
