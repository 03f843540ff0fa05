"""The sanctions lists of the UN, the EU and the UK, as XML or CSV.

All are read as groups of fields: a row, or an element with its attributes and plain children.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from xml.etree.ElementTree import Element, ParseError, iterparse

from xlink.model.records import Known
from xlink.reading import table
from xlink.reading.known.facts import entry, heading, readable, tidy, years
from xlink.reading.source import Source, UnreadableError

_Fields = list[tuple[str, str]]  # in XML a key is "element.field", and in CSV ".column"

_ENTRIES = {"INDIVIDUAL", "ENTITY", "sanctionEntity", "Designation", "FinancialSanctionsTarget"}
_ID = r"\w*\.(?:referencenumber|uniqueid|groupid|entitylogicalid)|sanctionentity\.logicalid"
_TYPE = (
    r"\w*\.(?:individualentityship|designationtype|grouptype(?:description)?"
    r"|(?:entity)?subjecttype)|subjecttype\.code"
)
_NAME_PARTS = (
    *(rf"\w*\.name{number}" for number in range(1, 7)),
    *(rf"\w*\.(?:namealias|naal)?{part}name" for part in ("first", "second", "third", "fourth")),
    *(rf"\w*\.(?:namealias|naal)?{part}name" for part in ("middle", "last")),
)
_WHOLE_NAME = r"\w*\.(?:namealias|naal)?wholename"
_OTHER_NAME = r"\w*\.(?:aliasname|nameoriginalscript|namenonlatinscript)"
_BORN = (
    r"\w*\.(?:individual)?(?:dob|dateofbirth)|\.birtdate|individualdateofbirth\.\w+"
    r"|\.?birthdate\.?(?:birthdate|year|yearrangefrom|yearrangeto)"
)
_DESCRIBING = (
    r"\w*\.(?:comments1|(?:entity)?remark|(?:namealias|naal)?function|(?:individual)?position"
    r"|otherinformation|ukstatementofreasons)|designation\.value"
)
_BETWEEN_NAMES = re.compile(r";|\(\d+\)")
_KINDS = {"p": "person", "e": "organisation", "enterprise": "organisation"}  # the EU's


def from_xml(source: Source) -> list[Known]:
    try:
        ended = (element for _, element in iterparse(source.stream))
        found = _merged(_record(element) for element in ended if _is_entry(element))
    except ParseError as error:
        raise UnreadableError(f"its XML is damaged ({error}); download it again") from None
    if not found:
        raise UnreadableError("this XML is not the UN's, the EU's or the UK's list; use a CSV file")
    return found


def from_table(source: Source) -> list[Known]:
    """Empty if the file has another layout."""

    def lacking(columns: list[str]) -> str | None:
        keys = [(f".{heading(column)}", column) for column in columns]
        is_ours = _values([keys], _ID) and _values([keys], rf"\.name6|{_WHOLE_NAME}")
        return None if is_ours else "another layout"

    try:
        records = table.records(source, lacking)
    except UnreadableError:
        return []
    rows = (values.items() for _, values in readable(records()))
    return _merged(
        [[(f".{heading(key)}", tidy(cell)) for key, cell in row if cell]] for row in rows
    )


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _is_entry(element: Element) -> bool:
    return _tag(element) in _ENTRIES and len(element) > 0


def _record(whole: Element) -> list[_Fields]:
    # The UN says what an entry is only by its element's name.
    groups = [[(".subjecttype", _tag(whole).lower())]] if _tag(whole).isupper() else []
    for element in whole.iter():
        plain = ((_tag(child), child.text) for child in element if not len(child))
        own = heading(_tag(element))
        fields = (*element.attrib.items(), *plain)
        groups.append([(f"{own}.{heading(key)}", tidy(value)) for key, value in fields])
    whole.clear()
    return groups


def _merged(records: Iterable[list[_Fields]]) -> list[Known]:
    """An entry may take a record for each of its names, addresses and dates."""
    by_id: defaultdict[str, list[_Fields]] = defaultdict(list)
    for number, groups in enumerate(records, 1):
        by_id[[*_values(groups, _ID), f"entity {number}"][0]] += groups
    return [_known(key, groups) for key, groups in by_id.items()]


def _known(key: str, groups: list[_Fields]) -> Known:
    def is_primary(group: _Fields) -> bool:
        return "primary name" in map(str.lower, _values([group], r"\w*\.(?:name|alias)type"))

    def name(group: _Fields) -> str:
        parts = (part for pattern in _NAME_PARTS for part in _values([group], pattern))
        return " ".join(_values([group], _WHOLE_NAME) or parts)

    named = [*filter(None, map(name, sorted(groups, key=is_primary, reverse=True)))]
    others = (one for cell in _values(groups, _OTHER_NAME) for one in _BETWEEN_NAMES.split(cell))
    if not (names := [*named, *filter(str.strip, others)]):
        raise UnreadableError(f"the entry {key} has no name")
    kind = [*_values(groups, _TYPE), ""][0]
    description = "; ".join(_values(groups, _DESCRIBING))
    known = entry(key, names[0], description, _KINDS.get(kind.lower(), kind), names[1:])
    return replace(known, born=() if _is_vague(groups) else years(" ".join(_values(groups, _BORN))))


def _is_vague(groups: list[_Fields]) -> bool:
    """A year of birth can clear a name, so one that is only roughly known is left out."""
    ends = (bool(_values(groups, rf".*(?:yearrange{end}|{end}year)")) for end in ("from", "to"))
    marks = {value.lower() for value in _values(groups, r".*(?:circa|typeofdate)")}
    return len(set(ends)) > 1 or not marks.isdisjoint({"true", "yes", "approximately"})


def _values(groups: list[_Fields], pattern: str) -> list[str]:
    found = (value for group in groups for key, value in group if value and _fits(pattern, key))
    return list(dict.fromkeys(found))


@cache
def _fits(pattern: str, key: str) -> bool:
    return bool(re.fullmatch(pattern, key))
