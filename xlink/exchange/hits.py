"""A file of queries, answered as a table."""

import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from xlink.annotating.text.sentences import squeeze
from xlink.errors import InputError
from xlink.exchange.tables import Record, write_csv
from xlink.model.dossier import Hits
from xlink.model.wording import file_name
from xlink.pipeline.project import Project
from xlink.query.searching import Wanted, search
from xlink.reading.text import decoded
from xlink.saving import replacing

COLUMNS = ("query", "documents", "passages", "document", "file", "page", "date", "start", "text")
_MOST_QUERIES, _LARGEST_FILE = 50_000, 10_000_000


def search_each(
    project: Project,
    queries: str | os.PathLike[str] | Iterable[str],
    wanted: Wanted,
    output: str | os.PathLike[str] | None,
) -> list[Hits]:
    lines = _lines(Path(queries)) if isinstance(queries, str | os.PathLike) else queries
    asked = [q for q in dict.fromkeys(map(squeeze, lines)) if q and not q.startswith("#")]
    if not 0 < len(asked) <= _MOST_QUERIES:
        raise InputError(f"Give from 1 to {_MOST_QUERIES:,} queries, one on each line.")
    found = [
        search(project, replace(wanted, query=query), sys.maxsize, 0)
        for query in project.reporter.track(asked, "Searching")
    ]
    if output:
        with replacing(output) as file:
            write_csv(COLUMNS, rows(found), file)
    return found


def rows(found: Iterable[Hits]) -> Iterator[Record]:
    """One for each passage. A query that found nothing has one too, or it would be missed."""
    for hits in found:
        counts = hits.query, hits.documents, hits.total + hits.repeats
        places: list[tuple[object, ...]] = [
            (p.document, file_name(p.source), p.page, p.date, p.start, squeeze(p.text))
            for p in hits.items
        ]
        places += [
            (document, None, None, None, start, f"Nearly the same as in {p.document}")
            for p in hits.items
            for document, start, _ in p.alike
        ]
        for place in places or [(None,) * 6]:
            yield dict(zip(COLUMNS, (*counts, *place), strict=True))


def _lines(path: Path) -> list[str]:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > _LARGEST_FILE or "\0" in (text := decoded(data)):
        raise InputError(
            f"{path} is no text file of up to 10 MB. Save it as plain text, a query on each line."
        )
    return text.splitlines()
