"""What OCR has read is kept in the store, page by page, so that it is never read again."""

from collections.abc import Callable

from xlink.reading.folders import is_gone
from xlink.reading.lines import Line
from xlink.reading.ocr.scans import Reading
from xlink.reading.source import Source
from xlink.stores.protocol import Row, Store


class StoredScans:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._used: set[str] = set()

    def recall(self, keys: list[str], source: Source, installed: list[str]) -> dict[str, Reading]:
        self._used.update(keys)
        rows = self._store.get("scans", keys).values()
        if moved := [row | {"source": source.path} for row in rows if is_gone(row["source"])]:
            self._store.put("scans", moved)
        return {
            row["key"]: Reading(
                [Line(text, opens=opens, ocr=True) for text, opens in row["lines"]],
                row["fault"],
                row["doubtful_words"],
            )
            for row in rows
            if _will_do(row, source.options.ocr_language, installed)
        }

    def keep(self, key: str, source: Source, installed: list[str], reading: Reading) -> None:
        row = {
            "key": key,
            "source": source.path,
            "language": source.options.ocr_language or "",
            "installed": installed,
            "lines": [[line.text, line.opens] for line in reading.lines],
            "fault": reading.fault,
            "doubtful_words": reading.doubtful_words,
        }
        self._store.put("scans", [row])

    def prune(self, covered: Callable[[str], bool]) -> None:
        """Forget the pages that these sources no longer hold."""
        rows = self._store.scan("scans", fields=["source"])
        if stale := [r["key"] for r in rows if r["key"] not in self._used and covered(r["source"])]:
            self._store.delete("scans", stale)


def _will_do(row: Row, language: str | None, installed: list[str]) -> bool:
    """With no `language`, any reading will do; a doubtful one, until more are installed."""
    if language:
        return bool(row["language"] == language)
    tried = row.get("installed", row["language"].split("+"))
    return not (row["fault"] or row["doubtful_words"]) or set(installed) <= set(tried)
