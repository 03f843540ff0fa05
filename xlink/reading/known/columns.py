"""A table with a header: the user's own, OpenSanctions' or the Consolidated Screening List."""

import csv
import re
from collections.abc import Callable
from dataclasses import replace

from xlink.folding import words
from xlink.model.records import Known
from xlink.reading import table
from xlink.reading.known.facts import entry, heading, readable, tidy
from xlink.reading.source import Source, UnreadableError

_KIND = "(?:person|individual|entity|company|organi[sz]ation|vessel|customer|client|supplier)s?"
_NAME = "(?:full|entity|legal|primary|sdn)?names?|nom|nome|nombre"
_NAME_OF_A_KIND = f"{_KIND}(?:name)?|nameof(?:the)?{_KIND}(?:or{_KIND})?"
_GIVEN = "(?:first|given|fore|christian)names?|first|given|vorname|prenom"
_MIDDLE = "middle(?:names?|initial)?|patronymic"
_FAMILY = "(?:last|family|sur)names?|last|family|nachname|apellidos?|sobrenome"
_ALIASES = (
    r"(?:alias(?:es)?|akas?|alsoknownas"
    r"|(?:other|former|previous|maiden|trading|alt|alternate|alternative)names?)\d*"
)
_BORN = "dob|born|birth(?:date|year|day)|(?:date|year)s?ofbirth"
_IDENTIFYING = (
    r"(?:identifier|iban|(?:bank)?account|e?mail|(?:tele)?phone|tel|mobile|fax|website|domain|inn|lei"
    r"|vat|tax|registration|companynumber)(?:address|number|no|id|code)?(?:e?s)?\d*"
)
_BOOKKEEPING = r"firstseen|lastseen|lastchange|datasets?|programids|source\w+url"
_ADVICE = "begin it with the line: id,name,description"


class NoHeaderError(UnreadableError):
    pass


def entries(source: Source, say: Callable[[str], object]) -> list[Known]:
    tried: list[list[str]] = []

    def lacking(columns: list[str]) -> str | None:
        widest = max((sum(map(bool, earlier)) for earlier in tried), default=0)
        tried.append(columns)
        # Under a line that is as full, "person" or "family" is a value.
        is_first = sum(map(bool, columns)) > widest
        if _among(columns, _NAME) or (is_first and _among(columns, f"{_NAME_OF_A_KIND}|{_FAMILY}")):
            return None
        return f"it has no 'name' column; {_ADVICE}"

    try:
        records = table.records(source, lacking)
    except UnreadableError as error:
        raise NoHeaderError(str(error)) from None
    named = _name_columns(header := tried[-1])
    found = [_known(*record) for record in readable(records())]
    if 2 * sum(_is_no_name(known.name) for known in found) > len(found):
        raise UnreadableError(f"the column {_listed(named)} does not hold names; {_ADVICE}")
    uses = {"Names": named, "Aliases": _among(header, _ALIASES), "Births": _among(header, _BORN)}
    say(" ".join(f"{use} are from {_listed(some)}." for use, some in uses.items() if some))
    return found


def _among(columns: list[str], pattern: str) -> list[str]:
    return [column for column in columns if re.fullmatch(pattern, heading(column))]


def _listed(columns: list[str]) -> str:
    return " and ".join(f"'{column}'" for column in columns)


def _name_columns(header: list[str]) -> list[str]:
    if _among(header, f"{_NAME}|{_FAMILY}"):
        return _among(header, f"{_NAME}|{_GIVEN}|{_MIDDLE}|{_FAMILY}")
    if len(named := _among(header, f"{_NAME_OF_A_KIND}|{_GIVEN}")) > 1:
        raise UnreadableError(f"{_listed(named)} may each hold the names; call one of them 'name'")
    return named


def _is_no_name(cell: str) -> bool:
    """A kind, a tick or a number, such as C-1042."""
    return bool(
        re.fullmatch(rf"{_KIND}|yes|no|true|false|[a-z]|[a-z]{{0,4}}\d{{3,}}|\d+", heading(cell))
    )


def _known(place: str, values: dict[str, str]) -> Known:
    cells = [(heading(column), tidy(cell)) for column, cell in values.items()]

    def take(pattern: str) -> list[str]:
        taken = [cell for key, cell in cells if cell and re.fullmatch(pattern, key)]
        cells[:] = [(key, cell) for key, cell in cells if not re.fullmatch(pattern, key)]
        return taken

    whole, given, middle, family = take(_NAME), take(_GIVEN), take(_MIDDLE), take(_FAMILY)
    names = _names(whole, " ".join(given + middle), " ".join(family)) or take(_NAME_OF_A_KIND)
    if not names:
        raise UnreadableError(f"{place} has no name")
    aliases = [one.strip() for cell in take(_ALIASES) for one in _several(cell)]
    key, kind, born = take("id"), take("type|schema"), take(_BORN)
    take(_BOOKKEEPING)
    numbers = (c for key, c in cells if c and re.fullmatch(_IDENTIFYING, key))
    identifiers = tuple(one.strip() for cell in numbers for one in _several(cell))
    has_description = any(key == "description" for key, _ in cells)
    description = "; ".join(take("description" if has_description else ".*"))
    known = entry(
        [*key, place][0], names[0], description, [*kind, ""][0], names[1:] + aliases, " ".join(born)
    )
    return replace(known, identifiers=identifiers)


def _several(cell: str) -> list[str]:
    """OpenSanctions writes a cell's values as a row of CSV, with quotes where they are needed."""
    try:
        values = next(csv.reader([cell], delimiter=";", skipinitialspace=True, strict=True))
    except csv.Error:  # the quotes are a nickname's
        values = cell.split(";")
    return [one for value in values for one in value.split("|")]


def _names(whole: list[str], given: str, family: str) -> list[str]:
    """Beside a column of given names or of surnames alone, "name" may be the other half."""
    if whole and bool(given) != bool(family):
        is_half = not set(words(given + family)) & set(words(whole[0]))
        return [f"{given} {whole[0]} {family}".strip(), *whole[1:]] if is_half else whole
    return whole or [*filter(None, [f"{given} {family}".strip()])]
