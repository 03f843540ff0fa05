"""A table with a header: the user's own, or OpenSanctions' targets.simple.csv."""

import re
from collections.abc import Iterable, Iterator

from xlink.folding import words
from xlink.model.records import Known
from xlink.reading import table
from xlink.reading.known.facts import entry, tidy
from xlink.reading.records import Record
from xlink.reading.source import Skipped, Source, UnreadableError

# Headings are compared without case, accents, spaces or punctuation.
_NAME = re.compile("(?:full|entity|legal|primary|sdn)?names?|nom|nome|nombre")
_NAME_OF_A_KIND = re.compile(
    "(?:person|company|organi[sz]ation|customer|client|supplier)s?(?:name)?"
)
_GIVEN = re.compile("(?:first|given|fore|christian)names?|first|given|vorname|prenom")
_MIDDLE = re.compile("middle(?:names?|initial)?|patronymic")
_FAMILY = re.compile("(?:last|family|sur)names?|last|family|nachname|apellidos?|sobrenome")
_ALIASES = re.compile(r"(?:alias(?:es)?|akas?|alsoknownas|(?:other|former|maiden)names?)\d*")
_BORN = re.compile("dob|born|birth(?:date|year|day)|(?:date|year)ofbirth")
_BOOKKEEPING = re.compile("firstseen|lastseen|lastchange|datasets?|programids")


def entries(source: Source) -> Iterator[Known]:
    """The header is looked for at once, and the rows as they are asked for."""
    return map(_known, table.records(source, _missing_name)())


def _heading(column: str) -> str:
    return "".join(words(column))


def _missing_name(columns: Iterable[str]) -> str | None:
    headings = [_heading(column) for column in columns]
    if any(p.fullmatch(h) for p in (_NAME, _NAME_OF_A_KIND, _FAMILY) for h in headings):
        return None
    return "it has no 'name' column; begin it with the line: id,name,description"


def _known(record: Record | Skipped) -> Known:
    if isinstance(record, Skipped):
        raise UnreadableError(f"{record.place}: {record.cause}")
    place, values = record
    cells = [(_heading(column), tidy(cell)) for column, cell in values.items()]

    def take(heading: re.Pattern[str] | str) -> list[str]:
        taken = [cell for key, cell in cells if cell and re.fullmatch(heading, key)]
        cells[:] = [(key, cell) for key, cell in cells if not re.fullmatch(heading, key)]
        return taken

    whole, given, middle, family = take(_NAME), take(_GIVEN), take(_MIDDLE), take(_FAMILY)
    names = _names(whole, " ".join(given + middle), " ".join(family)) or take(_NAME_OF_A_KIND)
    if not names:
        raise UnreadableError(f"{place} has no name")
    aliases = [one.strip() for cell in take(_ALIASES) for one in re.split("[;|]", cell)]
    key, kind, born = take("id"), take("type|schema"), take(_BORN)
    take(_BOOKKEEPING)
    has_description = any(heading == "description" for heading, _ in cells)
    description = "; ".join(take("description" if has_description else ".*"))
    return entry(
        [*key, place][0], names[0], description, [*kind, ""][0], names[1:] + aliases, " ".join(born)
    )


def _names(whole: list[str], given: str, family: str) -> list[str]:
    """Beside a column of given names or of surnames alone, "name" may be the other half."""
    if whole and bool(given) != bool(family):
        is_half = not set(words(given + family)) & set(words(whole[0]))
        return [f"{given} {whole[0]} {family}".strip(), *whole[1:]] if is_half else whole
    return whole or [*filter(None, [f"{given} {family}".strip()])]
