"""JSON Lines and CSV: one mention or one entity a line."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TextIO

from xlink.annotating.text.passages import touching
from xlink.annotating.text.sentences import squeeze
from xlink.exchange.current import Current

MENTION_COLUMNS = (
    *("document", "start", "end", "text", "type", "entity"),
    *("label", "confidence", "doubtful", "date", "page", "ocr", "sentence"),
)
ENTITY_COLUMNS = (
    *("id", "label", "name", "type", "aliases", "terms"),
    *("document_count", "doubtful_count", "first_date", "last_date", "documents"),
)

Record = dict[str, Any]

# Text that a spreadsheet could run as a formula, also if it splits cells at another separator.
_FORMULA = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[\s\"]*[=+\-@＝＋－＠])")
_LONGEST_CELL = 32_000  # Excel spills a longer one into the next rows


def mention_records(current: Current) -> Iterator[Record]:
    for document, members in current.texts():
        found = []
        for member in members:
            details = member.label or "", member.confidence, member.doubtful, member.date
            for m in member.membership().mentions:
                around = touching(member.chain.sentences, (m.start, m.end)) or [(m.start, m.end)]
                sentence = squeeze(document.text[around[0][0] : around[-1][1]])
                place = m.document, m.start, m.end
                found.append((*place, m.text, m.type, m.entity, *details, m.page, m.ocr, sentence))
        for values in sorted(found, key=lambda values: values[:3]):
            yield dict(zip(MENTION_COLUMNS, values, strict=True))


def entity_records(current: Current) -> Iterator[Record]:
    for entity in current.entities():
        documents = tuple(dict.fromkeys(member.id for member in entity.documents))
        yield {name: getattr(entity, name) for name in ENTITY_COLUMNS} | {"documents": documents}


def write_jsonl(records: Iterable[Record], file: TextIO) -> None:
    file.writelines(f"{json.dumps(record)}\n" for record in records)


def write_csv(columns: Sequence[str], records: Iterable[Record], file: TextIO) -> int:
    """Returns the number of cells that were cut. Each of them says so too."""
    file.write("\ufeff")  # without it, Excel does not read UTF-8
    writer, cut = csv.writer(file), 0
    writer.writerow(columns)
    for record in records:
        cells = [_cell(record[name]) for name in columns]
        for place, cell in enumerate(cells):
            if isinstance(cell, str) and (more := len(cell) - _LONGEST_CELL) > 0:
                cells[place] = f"{cell[:_LONGEST_CELL]}… [cut: {more:,} more characters]"
                cut += 1
        writer.writerow(cells)
    return cut


def _cell(value: object) -> object:
    if isinstance(value, tuple):
        value = " | ".join(value)
    return _FORMULA.sub("'", value) if isinstance(value, str) else value
