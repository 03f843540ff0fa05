"""Each file keeps the options that it was read with, so that it reads the same the next time."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from xlink.reading.folders import is_gone
from xlink.reading.ocr.scans import content_key
from xlink.reading.source import label
from xlink.stores.protocol import Row, Store
from xlink.stores.schema import fingerprint


class FileOptions:
    """The table `files`. It has a row only for a file that has options or blocked records."""

    def __init__(self, store: Store, given: Mapping[str, Any] | None = None) -> None:
        """An option given as None stays as it was; "" or False goes back to the default."""
        self._store = store
        self._given = {name: value for name, value in (given or {}).items() if value is not None}
        self._rows = {row["source"]: row for row in store.scan("files")}
        self._of_gone = {
            row["content"]: row for source, row in self._rows.items() if is_gone(source)
        }
        self._chosen: dict[str, Row] = {}

    def of(self, path: Path) -> dict[str, Any]:
        """The options given, over those of this file, or of the file that it was before a move."""
        source = label(path)
        row = self._rows.get(source, {})
        content = ""
        if row or self._given or self._of_gone:
            with suppress(OSError):  # its reader will report this
                content = content_key(path)
        merged = (row or self._of_gone.get(content, {})).get("options", {}) | self._given
        options = {name: value for name, value in merged.items() if value}
        if options:
            self._chosen[source] = {"options": options, "content": content}
        return options

    def save(self, read: Collection[str], blocked: Collection[str]) -> None:
        """`read` are the files that gave a document: options that gave none are not worth keeping.

        `blocked` are those of them with a record whose id another file holds.
        """
        rows = [
            {"key": fingerprint(source), "source": source, "blocked": source in blocked}
            | self._chosen.get(source, {"options": {}, "content": None})
            for source in read
            if source in self._chosen or source in blocked
        ]
        if changed := [row for row in rows if row != self._rows.get(row["source"])]:
            self._store.put("files", changed)
        self._rows |= {row["source"]: row for row in changed}
        self.forget(lambda s: s in read and s not in self._chosen and s not in blocked)

    def forget(self, is_past: Callable[[str], bool]) -> None:
        if past := [source for source in self._rows if is_past(source)]:
            self._store.delete("files", [self._rows.pop(source)["key"] for source in past])

    def blocked(self) -> list[str]:
        return sorted(s for s, row in self._rows.items() if row["blocked"] and not is_gone(s))
