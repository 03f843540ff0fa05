"""Documents as rows of the `documents` table."""

import json
from hashlib import sha256
from typing import Any

from xlink.reading.text import storable
from xlink.records import Document
from xlink.stores.protocol import Row


def document_row(document: Document) -> Row:
    """The digest leaves out id and source, so it still matches when a file has moved."""
    text = storable(document.text)
    title, date, url = document.title, document.date, document.url
    details = {
        "title": title and storable(title),
        "date": date,
        "url": url and storable(url),
        "pages": list(document.pages),
        "fields": _strict_json(document.fields) if document.fields else {},
    }
    digest = sha256(f"{_canonical(details)}{text}".encode()).hexdigest()[:32]
    key = storable(document.id)
    return {"key": key, "digest": digest, "source": document.source, "text": text, **details}


_canonical = json.JSONEncoder(sort_keys=True).encode
_encode = json.JSONEncoder(ensure_ascii=False, default=str).encode
_decode = json.JSONDecoder(parse_constant=lambda _: None).decode


def _strict_json(value: Any) -> Any:
    """NaN becomes null, and what JSON has no form for, such as a datetime, becomes text."""
    return _decode(storable(_encode(value)))
