"""vCard and iCalendar files. Each card or event is a document."""

import re
from collections.abc import Iterator
from hashlib import sha256
from io import StringIO

from vobject.base import ContentLine, ParseError, getLogicalLines, textLineToContentLine
from vobject.icalendar import stringToTextValues

from xlink.dates import iso_date
from xlink.model.records import Document
from xlink.reading.layout import Layout
from xlink.reading.source import Skipped, Source

_ENTRIES = ("VCARD", "VEVENT", "VTODO", "VJOURNAL")
_UNSEEN = re.compile(
    "BEGIN|END|VERSION|PRODID|UID|REV|PHOTO|LOGO|SOUND|KEY|CLASS|SEQUENCE|STATUS|TRANSP|PRIORITY"
    "|DT.*|CREATED|LAST-MODIFIED|RRULE|TRIGGER|ACTION|X-(?:MICROSOFT|MS|ALT|ABUID).*"
)


def read(source: Source) -> Iterator[Document | Skipped]:
    entry: list[ContentLine] = []
    for written, number in getLogicalLines(StringIO(source.text(), None), allowQP=True):
        try:
            line = textLineToContentLine(written, number)
        except (ParseError, ValueError, LookupError):
            yield source.skipped("not a line of a card or a calendar", f"line {number}")
            continue
        is_edge = line.name in ("BEGIN", "END") and line.value.strip().upper() in _ENTRIES
        if is_edge and entry:
            yield _document(source, entry)
        entry = [] if is_edge and line.name == "END" else entry
        if line.name == "BEGIN" and is_edge:
            entry = [line]
        elif entry:
            entry.append(line)
    if entry:
        yield _document(source, entry)


def _document(source: Source, entry: list[ContentLine]) -> Document:
    values = {line.name: line.value for line in entry}
    layout = Layout()
    for line in entry:
        if not _UNSEEN.fullmatch(line.name) and "BASE64" not in line.params.get("ENCODING", ()):
            layout.add(_shown(line, values.get("FN", "")), "cell")
    # Named by its content, so that adding a card leaves the others' ids alone.
    name = sha256(values.get("UID", layout.text).encode()).hexdigest()[:12]
    title = next((_shown(line, "") for line in entry if line.name in ("FN", "SUMMARY")), None)
    date = iso_date(values.get("DTSTART", "")[:8])
    return source.within(source.stream, name, "").document(layout, title, date)


def _shown(line: ContentLine, full_name: str) -> str:
    pieces = stringToTextValues(line.value, listSeparator=";") if line.value else []
    if line.name == "N":
        last, given, middle = (*pieces, "", "", "")[:3]
        known = last in full_name and given in full_name
        return "" if known else " ".join(filter(None, (given, middle, last)))
    pieces = [*line.params.get("CN", ()), *(re.sub("(?i)^mailto:", "", p) for p in pieces)]
    return ", ".join(filter(None, pieces))
