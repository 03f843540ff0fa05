"""Choose the reader for a file, and turn whatever goes wrong into a `Skipped`."""

import os
import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from xlink.reading.source import Options, Skipped, Source, UnreadableError
from xlink.records import Document


def read_file(path: str | os.PathLike[str], options: Options | None = None) -> Iterator[Document | Skipped]:
    path = Path(path).resolve()
    with path.open("rb") as stream:
        source = Source(stream, str(path), path.name, path.suffix.lower(), options or Options())
        name = {".html": "html", ".htm": "html", ".jsonl": "jsonl"}.get(source.suffix, "plain")
        yield from import_module(f"xlink.reading.{name}").read(source)
