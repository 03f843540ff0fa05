"""Pairs of entities that are probably one, though the linker had too little to join them on."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from xlink.annotating.chaining.chains import PERSON
from xlink.folding import words
from xlink.ledger.entities import entity
from xlink.ledger.members import Member, read_members
from xlink.ledger.placing import as_they_stand
from xlink.ledger.reasons import kept_apart_by
from xlink.model.results import Duplicate
from xlink.names.likeness import Agreement, Likeness
from xlink.names.people import likeness, parse_person
from xlink.names.things import acronyms, thing_key, thing_likeness
from xlink.query.browsing import check_page
from xlink.stores.protocol import Row, Store

_COMPARED = 2000  # the largest entities
_CROWD = 3  # a name that fits more entities than this says little about any of them
_COMMON_WORD = 50  # a word in more entities' names than this is no reason to compare two
_ANOTHER_TYPE = Likeness(Agreement.SAME, "the same name, taken for another type")


def duplicates(store: Store, limit: int, offset: int) -> list[Duplicate]:
    check_page(limit, offset)
    with store.snapshot():
        rows = store.page("entities", {"listed": True}, order=["-weight"], limit=_COMPARED)[1]
        return list(islice(_unjudged(store, _pairs(rows)), offset, offset + limit))


def _pairs(rows: list[Row]) -> Iterator[tuple[Row, Row, str]]:
    """Each entity, from the largest down, with the larger one whose name fits its own best."""
    keys = [{*words(row["name"]), *acronyms(row["name"]), row["block"]} for row in rows]
    holders = defaultdict(list)
    for place, own in enumerate(keys):
        for key in own:
            holders[key].append(place)
    for place, row in enumerate(rows):
        near = {n for key in keys[place] if len(holders[key]) <= _COMMON_WORD for n in holders[key]}
        fitting = {n: like for n in sorted(near - {place}) if (like := _likeness(rows[n], row))}
        if len(fitting) <= _CROWD and (larger := [n for n in fitting if n < place]):
            best = max(larger, key=lambda n: fitting[n].grade)
            yield rows[best], row, fitting[best].reason


def _likeness(one: Row, other: Row) -> Likeness | None:
    if one["type"] != other["type"]:
        return _ANOTHER_TYPE if thing_key(one["name"]) == thing_key(other["name"]) else None
    if one["type"] == PERSON:
        return likeness(parse_person(one["name"]), parse_person(other["name"]))
    return thing_likeness(one["name"], other["name"])


def _unjudged(store: Store, pairs: Iterator[tuple[Row, Row, str]]) -> Iterator[Duplicate]:
    walls = as_they_stand(store, "different", "split")
    for one, other, reason in pairs:
        ones, others = (read_members(store, {"entity": row["key"]}) for row in (one, other))
        if not (kept_apart_by(one["key"], other["key"], walls) or _are_kin(ones, others)):
            references = ones[0].reference, others[0].reference
            yield Duplicate(entity(one), entity(other), reason, references)


def _are_kin(ones: list[Member], others: list[Member]) -> bool:
    """Whether a document tells a "Jr." from his namesake."""
    suffixes = {m.document: m.chain.person.suffix for m in ones if m.chain.person}
    people = ((m.document, m.chain.person) for m in others if m.document in suffixes)
    return any(name and name.given and name.suffix != suffixes[key] for key, name in people)
