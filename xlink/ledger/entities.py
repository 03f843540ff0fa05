"""An entity's row: its name, label, type and figures, from its members and their profile."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import astuple

from xlink.folding import words
from xlink.ledger.members import LEAVING, STAYING, Action, Member
from xlink.ledger.settling import sides_of
from xlink.linking.profile import Profile
from xlink.model.results import Entity, Quote
from xlink.stores.protocol import Row
from xlink.stores.schema import fingerprint


def counted(members: Sequence[Member]) -> Sequence[Member]:
    """Those that an entity's row speaks of: provisional members count only on their own."""
    return [member for member in members if member.firm] or members


def entity_rows(
    ids: Sequence[str], entities: Sequence[Sequence[Member]], profiles: Sequence[Profile]
) -> list[Row]:
    """It also gives each member its entity's id, label and type."""
    cores = [counted(members) for members in entities]
    listed = [any(map(_is_worth_listing, members)) for members in cores]
    blocks = [_commonest(member.block for member in members) for members in cores]
    renamed, types = _given(cores, "rename"), _given(cores, "retype")
    labels = _labels(cores, profiles, blocks, listed) | renamed
    rows = []
    for place, (key, members, found) in enumerate(zip(ids, cores, profiles, strict=True)):
        label = labels[place]
        type = types.get(place) or _commonest(member.chain.type for member in members)
        for member in entities[place]:
            member.entity, member.label, member.type = key, label, type
            member.listed = listed[place] and member.firm
        dates = sorted(member.date for member in members if member.date)
        undotted = [alias.replace(".", "") for alias in found.aliases]
        # Not the terms in brackets, which are mostly other people's names.
        searched = " ".join([*found.aliases, *undotted, renamed.get(place, found.label)])
        rows.append(
            {
                "key": key,
                "group": blocks[place],
                "listed": listed[place],
                "type": type,
                "name": found.name,
                "label": label,
                "described": found.label,
                "aliases": found.aliases,
                "search": " ".join(dict.fromkeys(words(searched))),
                "terms": found.terms,
                "profile": [list(astuple(quote)) for quote in found.quotes],
                "documents": (documents := len({member.document for member in members})),
                "mentions": (mentions := sum(len(member.texts) for member in members)),
                "weight": weight(documents, mentions),
                "doubtful": sum(member.doubtful for member in members),
                "first_date": dates[0] if dates else None,
                "last_date": dates[-1] if dates else None,
            }
        )
    return rows


def weight(documents: int, mentions: int) -> float:
    """What entities are ranked by. Mentions count too, so that one long report has a cast list."""
    return documents + mentions / 10


def stored_profile(row: Row) -> Profile:
    quotes = [Quote(*quote) for quote in row["profile"]]
    return Profile(row["name"], row["described"], row["aliases"], row["terms"], quotes)


def entity(row: Row, members: Iterable[Member] = ()) -> Entity:
    ordered = sorted(members, key=lambda member: (member.date or "~", member.order))
    return Entity(
        id=row["key"],
        label=row["label"],
        name=row["name"],
        type=row["type"],
        aliases=tuple(row["aliases"]),
        terms=tuple(row["terms"]),
        profile=tuple(Quote(*quote) for quote in row["profile"]),
        document_count=row["documents"],
        doubtful_count=row["doubtful"],
        first_date=row.get("first_date"),
        last_date=row.get("last_date"),
        documents=tuple(member.membership() for member in ordered),
        mention_count=row["mentions"],
        version=row.get("version") or version(row),
    )


def version(row: Row) -> str:
    return fingerprint([row[name] for name in ("key", "label", "type", "documents", "mentions")])


def recounted(row: Row, members: Sequence[Member]) -> Entity:
    """The entity with just these members, and no trace of any other in its figures and quotes."""
    documents = {member.document for member in members}
    dates = [member.date for member in members if member.date]
    figures = {
        "version": version(row),
        "documents": len(documents),
        "mentions": sum(len(member.texts) for member in members),
        "doubtful": sum(member.doubtful for member in members),
        "first_date": min(dates, default=None),
        "last_date": max(dates, default=None),
        "profile": [quote for quote in row["profile"] if quote[0] in documents],
    }
    return entity(row | figures, members)


def _is_worth_listing(member: Member) -> bool:
    return member.firm and (member.chain.sound or any(mark.vouches for mark in member.marks))


def _commonest(values: Iterable[str]) -> str:
    return Counter(values).most_common(1)[0][0]


def _labels(
    entities: Sequence[Sequence[Member]],
    profiles: Sequence[Profile],
    blocks: list[str],
    listed: list[bool],
) -> dict[int, str]:
    """Telling terms are added to a label that would not tell an entity from its neighbours."""
    neighbours: Counter[tuple[bool, str, str, str]] = Counter()
    for found, block, is_listed in zip(profiles, blocks, listed, strict=True):
        for kind, text in ("any", ""), ("name", found.name), ("label", found.label):
            neighbours.update((among, block, kind, text) for among in {False, is_listed})
    labels = {}
    for place, (found, block, among) in enumerate(zip(profiles, blocks, listed, strict=True)):
        crowded = bool(entities[place][0].chain.person) and neighbours[among, block, "any", ""] > 1
        has_namesake = crowded or neighbours[among, block, "name", found.name] > 1
        unclear = found.label == found.name and has_namesake
        unclear |= neighbours[among, block, "label", found.label] > 1
        labels[place] = found.label_with_terms if unclear else found.label
    return labels


def _given(entities: Sequence[Sequence[Member]], action: Action) -> dict[int, str]:
    """A user's label or type goes to the entity that holds most of what they gave it to."""
    place_of = {m: place for place, members in enumerate(entities) for m in members if m.marks}
    splits = sides_of(place_of, "split")
    given = {}
    judged = sides_of(place_of, action).items()
    for number, side in ((n, side) for n, sides in judged for side in sides.values()):
        holders = [member for member in side if member.firm] or side
        value = next(mark.value for mark in holders[0].marks if mark.number == number)
        for later, split in splits.items():
            if later > number and split[STAYING]:  # what is split off takes nothing with it
                holders = [split[STAYING][0] if m in split[LEAVING] else m for m in holders]
        places = Counter(place_of[member] for member in holders)
        given[min(places, key=lambda place: (-places[place], place))] = value
    return given
