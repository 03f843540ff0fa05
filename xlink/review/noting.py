"""Writing and removing notes. A note is no judgement: it changes no result."""

import secrets
from collections.abc import Iterable
from datetime import UTC, datetime

from xlink.errors import InputError, NotFoundError
from xlink.ledger.anchors import anchor_at
from xlink.ledger.notes import notes_of
from xlink.model.dossier import Note
from xlink.model.records import Document
from xlink.pipeline.project import Project
from xlink.query import browsing
from xlink.query.lookup import PASSAGE, entity_or_document, passage_at
from xlink.query.notes import tag_of
from xlink.reading.text import storable
from xlink.stores.protocol import Row, Store

_LONGEST_NOTE, _LONGEST_TAG, _MOST_TAGS = 20_000, 60, 50


def note(project: Project, on: str, text: str, tags: Iterable[str]) -> Note:
    store, text = project.store, storable(text).strip()
    given = [tags] if isinstance(tags, str) else tags
    own = sorted({tag_of(storable(tag)) for several in given for tag in several.split(",")} - {""})
    if not text and not own:
        raise InputError("Give the note's text, a tag, or both.")
    if len(text) > _LONGEST_NOTE or own[_MOST_TAGS:] or any(t[_LONGEST_TAG:] for t in own):
        raise InputError(
            f"A note takes up to {_LONGEST_NOTE:,} characters, and {_MOST_TAGS} tags of up to "
            f"{_LONGEST_TAG}. Divide it into several."
        )
    time = datetime.now(UTC).isoformat(timespec="microseconds")
    row = {"key": f"n{secrets.token_hex(5)}", "text": text, "tags": own, "by": project.user}
    store.put("notes", [row := row | {"time": time} | _subject(store, on)])
    return notes_of(store, [row])[0]


def unnote(store: Store, note_id: str) -> Note:
    if not (rows := store.get("notes", [note_id.strip().lower()])):
        raise NotFoundError(f"There is no note {note_id}. See: xlink notes")
    (removed,) = notes_of(store, list(rows.values()))
    store.delete("notes", rows)
    return removed


def _subject(store: Store, on: str) -> Row:
    """`about` says what the note was on, should that be gone one day."""
    if PASSAGE.fullmatch(on) and not store.get("documents", [on], []):
        quote = passage_at(store, on)
        anchor = anchor_at(browsing.document(store, quote.document), (quote.start, quote.end))
        return {"document": quote.document, "anchor": list(anchor), "about": quote.text}
    if isinstance(subject := entity_or_document(store, on), Document):
        return {"document": subject.id, "about": subject.title or subject.id}
    return {"entity": subject["key"], "about": subject["label"]}
