"""The user's notes. One on an entity holds its id, which merges and splits hand on by themselves.

One on a passage holds an anchor, and so finds its words again after the document is edited.
"""

from contextlib import suppress
from functools import cache

from xlink.annotating.text.passages import Passages
from xlink.errors import NotFoundError
from xlink.ledger.anchors import Anchor, Texts
from xlink.ledger.identity import find_entity
from xlink.model.dossier import Note
from xlink.stores.protocol import Row, Store


def notes_of(store: Store, rows: list[Row]) -> list[Note]:
    """The notes, each with what it is on as that stands now."""
    texts = Texts(store)
    texts.fetch(row["document"] for row in rows if row.get("document"))

    @cache
    def successor(entity_id: str) -> Row:
        with suppress(NotFoundError):
            return find_entity(store, entity_id)
        return {}

    def note(row: Row) -> Note:
        written = row["key"], row["text"], tuple(row["tags"]), row["by"], row["time"]
        if entity_id := row.get("entity"):
            now = successor(entity_id)
            about = now["label"] if now else row["about"]
            return Note(*written, about, entity=now.get("key", entity_id), lost=not now)
        document, anchor = texts.document(row["document"]), row.get("anchor")
        span = texts.span(Anchor(*anchor)) if anchor else None
        passage = Passages(document).quote(span) if document and span else None
        is_lost = not (passage if anchor else document)
        return Note(*written, row["about"], None, row["document"], passage, is_lost)

    return [note(row) for row in sorted(rows, key=lambda row: (row["time"], row["key"]))]
