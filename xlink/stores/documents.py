"""Documents, read back from their table."""

from collections.abc import Iterable

from xlink.records import Document
from xlink.stores.protocol import Store


def read_documents(store: Store, keys: Iterable[str]) -> dict[str, Document]:
    return {
        key: Document(
            id=key,
            text=row["text"],
            title=row.get("title"),
            date=row.get("date"),
            url=row.get("url"),
            source=row["source"],
            pages=tuple(row.get("pages") or ()),
            fields=row.get("fields") or {},
            digest=row["digest"],
        )
        for key, row in store.get("documents", keys).items()
    }
