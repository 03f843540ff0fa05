"""Dates as people write them become ISO 8601: 1996, 1996-01 or 1996-01-14."""

import re
import warnings
from datetime import UTC, date, datetime
from functools import lru_cache

from xlink.reading.source import DateOrder

_ISO = re.compile(r"([12]\d{3})(?:-(\d\d)(?:-(\d\d)(?:[T ].*)?)?)?")
_YEAR_LAST = re.compile(r"(?<![\d:])(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
# Seconds or milliseconds since 1970, as programs write them. 19... and 20... may be years.
_TIMESTAMP = re.compile(r"(?!19|20)(\d{9}|1\d{9})(?:\d{3})?")
# Whatever differs between two parses with these defaults was not in the text.
_DEFAULTS = datetime(2000, 1, 1), datetime(2004, 3, 2)
# What programs write for no date: the day from which they count, in either time zone.
_UNSET = ("1899-12-30", "1904-01-01", "1969-12-31", "1970-01-01", "1979-12-31", "1980-01-01")


def unless_unset(day: str | None) -> str | None:
    """For a date that a program has written, not a person."""
    return None if day in _UNSET else day


@lru_cache(maxsize=4096)
def iso_date(written: str, order: DateOrder | None = None) -> str | None:
    """None if it is no date, or could be either of two days and `order` does not say which."""
    written = written.strip()
    if not written or len(written) > 100:
        return None
    try:
        if match := _ISO.fullmatch(written):
            date(*(int(part or 1) for part in match.groups()))
            return "-".join(filter(None, match.groups()))
        if match := _TIMESTAMP.fullmatch(written):
            return datetime.fromtimestamp(int(match[1]), UTC).date().isoformat()
        if not _YEAR_LAST.search(written):
            return _parsed(written, day_first=False)
        if order:
            return _parsed(written, day_first=order == "dmy")
        reading = _parsed(written, day_first=True)
        return reading if reading == _parsed(written, day_first=False) else None
    except (ValueError, ArithmeticError):
        return None


def order_shown_by(written: str) -> DateOrder | None:
    """25/02/2024 shows that its column puts the day first."""
    if match := _YEAR_LAST.search(written):
        first, second = int(match[1]), int(match[3])
        if min(first, second) <= 12 < max(first, second) <= 31:
            return "dmy" if first > 12 else "mdy"
    return None


def is_ambiguous(written: str) -> bool:
    return iso_date(written) is None and iso_date(written, "dmy") is not None


def _parsed(written: str, day_first: bool) -> str | None:
    from dateutil.parser import parse

    if written.replace(".", "", 1).isdigit() and len(written) != 8:
        return None  # a serial number, which dateutil would take for a day
    with warnings.catch_warnings(action="ignore"):
        one, other = (
            parse(written, default=d, dayfirst=day_first, ignoretz=True) for d in _DEFAULTS
        )
    if one.year != other.year:
        return None
    length = 4 if one.month != other.month else 7 if one.day != other.day else 10
    return one.date().isoformat()[:length]
