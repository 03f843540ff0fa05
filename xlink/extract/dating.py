"""The dates that English sentences give. 3/4/05, which could be several days, is left alone."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from xlink.model.records import Span

_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August", "September"),
    *("October", "November", "December"),
)
_NUMBERS = {name[:3]: number for number, name in enumerate(_MONTHS, 1)}
_SHORT = "|".join(short for short in [*_NUMBERS, "Sept"] if short != "May")
_MONTH = rf"(?:{'|'.join(_MONTHS)}|(?:{_SHORT})\b\.?)"
_DAY = r"[0-3]?\d(?:st|nd|rd|th)?"
_YEAR = r"(?:1\d|20)\d\d"
_DATE = re.compile(
    rf"\b(?:(?P<day_first>{_DAY})\s+(?:of\s+)?)?(?P<month>{_MONTH})(?!\w)"
    rf"(?:\s+(?P<day>{_DAY})\b(?![.,]\d(?!\d{{3}}\b))(?:\s?[-–]\s?{_DAY}\b)?)?"
    rf"(?:\s*,\s*|\s+(?:of\s+)?)?(?P<year>{_YEAR}\b)?"
    rf"|\b(?P<iso>{_YEAR}-[01]\d-[0-3]\d)\b|\b(?P<alone>{_YEAR})\b(?![.,/]?\d|%)"
)
_INTRODUCED = re.compile(
    r"(?i)\b(?:in|since|until|from|by|during|between|through|before|after|early|late|mid|last"
    r"|next|(?:end|summer|spring|fall|autumn|winter|as) of"
    r"|(?:\d{4}|[a-z]+ \d\d?) (?:to|and))[\s-]+$"
)
_GOES_ON = re.compile(r"\s+(?:[A-Z][a-z]|(?:people|cases|dollars|dlrs|tonnes|shares|units)\b)")


class Dated(NamedTuple):
    span: Span
    year: int | None
    month: int | None
    day: int | None

    def iso(self, near: str | None = None) -> str | None:
        """Without a year of its own it takes the one that puts it nearest to the date `near`."""
        year = self.year
        if year is None and near and self.month:
            year, month = int(near[:4]), int(near[5:7] or self.month)
            # Texts look back further than they look ahead.
            year += (month - self.month > 7) - (self.month - month > 4)
        with suppress(ValueError):
            whole = date(year or 0, self.month or 1, self.day or 1).isoformat()
            return whole[: 10 if self.day else 7 if self.month else 4]
        return None


def dates_in(text: str, span: Span) -> Iterator[Dated]:
    for match in _DATE.finditer(text, *span):
        start, end = match.start(), match.start() + len(match[0].rstrip(", \n\r\t"))
        day, year = match["day"] or match["day_first"], match["year"] or match["alone"]
        month = _NUMBERS[match["month"][:3]] if match["month"] else None
        if match["iso"]:
            yield Dated((start, end), *map(int, match["iso"].split("-")))
        elif (month and (day or year)) or (
            # A bare month may be somebody's name, and a bare year any number.
            _INTRODUCED.search(text, max(0, start - 20), start)
            and not (month and _GOES_ON.match(text, end))
            and not (year and _GOES_ON.match(text, end) and text[end:].lstrip()[:1].islower())
        ):
            number = int(day.rstrip("stndrh")) if day else None
            yield Dated((start, end), int(year) if year else None, month, number)
