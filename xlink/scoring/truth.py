"""Read a truth file: lines of document, tab, entity."""

import csv
import os
import re
from collections import defaultdict
from pathlib import Path

from xlink.errors import InputError
from xlink.reading.text import decoded, normalised

_HEADER = re.compile(r"(doc(ument)?|file|id)s?([ _-]?(id|name))?", re.I)


def read_truth(path: str | os.PathLike[str]) -> dict[str, set[str]]:
    """Each document's entities. A header, comments, and commas or semicolons are accepted."""
    rows = _rows(Path(path))
    headers = (n for n, (_, row) in enumerate(rows) if len(row) > 1 and _HEADER.fullmatch(row[0]))
    header = next(headers, -1)
    if all(len(row) == 1 for _, row in rows[:header]) or header == 0:
        rows = rows[header + 1 :]
    else:
        header = -1
    truth = defaultdict(set)
    for number, row in rows:
        if len(row) < 2 or not all(row[:2]) or (len(row) > 2 and header < 0):
            raise InputError(
                f"{path}, line {number}: expected a document, a tab and an entity,"
                f" but found {' | '.join(row)[:80]!r}."
            )
        truth[row[0]].add(row[1])
    if not truth:
        raise InputError(f"{path} names no documents. Write lines of document, tab, entity.")
    return dict(truth)


def _rows(path: Path) -> list[tuple[int, list[str]]]:
    try:
        text = normalised(decoded(path.read_bytes()))
    except OSError as error:
        raise InputError(f"Cannot read the truth file {path}: {error.strerror}.") from None
    lines = {n: line for n, line in enumerate(text.split("\n"), 1) if line.strip()[:1] not in "#"}
    common = (d for d in "\t;,|" if 2 * sum(d in line for line in lines.values()) >= len(lines))
    delimiter = next(common, " ")
    rows = []
    for number, line in lines.items():
        try:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        except csv.Error as error:
            raise InputError(f"{path}, line {number}: {error}. Save it as text.") from None
        row = [cell.strip() for cell in cells]
        while row and not row[-1]:
            row.pop()
        if row and not row[0].startswith("sep="):
            rows.append((number, row))
    return rows
