"""FollowTheMoney entities, as Aleph and OpenSanctions export them: one a line, or an array."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from xlink.model.records import Known
from xlink.reading import jsonl
from xlink.reading.known.facts import entry, readable, tidy
from xlink.reading.source import Source, UnreadableError

# The others, such as Ownership, Sanction and Address, only say something of these.
_NAMED = {"Person", "Company", "Organization", "LegalEntity", "PublicBody", "Vessel", "Airplane"}
_NAMES = ("name", "alias", "previousName", "weakAlias", "abbreviation")
_NAME_PARTS = ("firstName", "secondName", "middleName", "fatherName", "lastName")
_IDENTIFYING = (
    *("email", "phone", "website", "iban", "registrationNumber", "taxNumber", "vatCode"),
    *("innCode", "ogrnCode", "leiCode"),
)
_DESCRIBING = ("position", "description", "summary", "notes", "sector", "birthPlace", "address")


def entries(source: Source) -> Iterator[Known]:
    named = 0
    for place, record in readable(jsonl.records(source)):
        properties = record.get("properties")
        if not isinstance(properties, dict) or not isinstance(record.get("schema"), str):
            raise UnreadableError(
                f"{place} is no FollowTheMoney entity, with schema and properties"
            )
        if record["schema"] in _NAMED:
            named += 1
            yield _known(place, record, properties)
    if not named:
        raise UnreadableError("it holds no person, organisation, vessel or aircraft")


def _known(place: str, record: dict[str, Any], properties: dict[str, Any]) -> Known:
    def values(*keys: str) -> list[str]:
        found = (properties.get(key, []) for key in keys)
        listed = (one for some in found for one in (some if isinstance(some, list) else [some]))
        return [tidy(one) for one in listed if isinstance(one, str) and one.strip()]

    names = values(*_NAMES)
    if (caption := record.get("caption")) in names:
        names.insert(0, caption)
    if not values("name") and values("lastName"):
        names.insert(0, " ".join(part for key in _NAME_PARTS for part in values(key)[:1]))
    if not names and record["schema"] in ("Vessel", "Airplane"):
        names = values("registrationNumber", "imoNumber", "serialNumber")
    if not names:
        raise UnreadableError(f"{place} has no name")
    key, description = str(record.get("id") or place), "; ".join(values(*_DESCRIBING))
    born = " ".join(values("birthDate"))
    known = entry(key, names[0], description, record["schema"], names[1:], born)
    return replace(
        known, target=record.get("target") is not False, identifiers=tuple(values(*_IDENTIFYING))
    )
