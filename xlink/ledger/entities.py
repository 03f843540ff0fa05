"""An entity's row: its name, label, type and figures, from its members and their profile."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from zlib import crc32

from xlink.folding import words
from xlink.ledger.members import Member
from xlink.ledger.placing import Placed
from xlink.ledger.typed import Resolved
from xlink.linking.profile import Profile
from xlink.model.results import Entity, JudgementKind, Quote
from xlink.stores.protocol import Row
from xlink.stores.schema import fingerprint

Entities = Sequence[Sequence[Member]]


def entity_rows(
    ids: Sequence[str],
    entities: Entities,
    profiles: Sequence[Profile],
    placed: Sequence[Placed],
    resolved: Resolved,
) -> list[Row]:
    """A row for each entity. It also sets each member's entity, label and type."""
    vouched = {member for one in placed for member in one.members}
    listed = [
        any(m.chain.sound or m in vouched for m in members) or any(map(resolved.has, members))
        for members in entities
    ]
    blocks = [commonest(member.block for member in members) for members in entities]
    renamed = _given_labels(entities, placed)
    types = {
        place: ones[-1].entry.value
        for kind in ("dismiss", "merge", "retype")
        for place, ones in given(entities, placed, kind).items()
        if ones[-1].entry.value
    }
    labels = _labels(entities, profiles, blocks, listed) | renamed
    rows = []
    for place, (key, members, found) in enumerate(zip(ids, entities, profiles, strict=True)):
        label = labels[place]
        type = types.get(place) or commonest(member.chain.type for member in members)
        for member in members:
            member.entity, member.label, member.type = key, label, type
            member.listed = listed[place]
        spanned = sorted({member.block for member in members})
        dates = sorted(member.date for member in members if member.date)
        undotted = [alias.replace(".", "") for alias in found.aliases]
        # The telling terms are not searched, because they are mostly other people's names.
        searched = " ".join([*found.aliases, *undotted, renamed.get(place, found.label)])
        rows.append(
            {
                "key": key,
                "block": blocks[place],
                "blocks": spanned if spanned[1:] else [],
                "version": version(key, label, type, sum(map(share, members))),
                "listed": listed[place],
                "type": type,
                "name": found.name,
                "label": label,
                "described": found.label,
                "aliases": found.aliases,
                "search": " ".join(dict.fromkeys(words(searched))),
                "terms": found.terms,
                "profile": [[q.document, q.text, q.page, q.ocr] for q in found.quotes],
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
        version=row["version"],
    )


def share(member: Member) -> int:
    """The member's contribution to its entity's version hash."""
    return crc32(ascii([member.document, member.digest, member.chain.mentions]).encode())


def version(key: str, label: str, type: str, shares: int) -> str:
    return fingerprint([key, label, type, shares])


def recounted(row: Row, members: Sequence[Member]) -> Entity:
    """The entity's row, with figures and quotations from these members only."""
    documents = {member.document for member in members}
    dates = [member.date for member in members if member.date]
    figures = {
        "documents": len(documents),
        "mentions": sum(len(member.texts) for member in members),
        "doubtful": sum(member.doubtful for member in members),
        "first_date": min(dates, default=None),
        "last_date": max(dates, default=None),
        "profile": [quote for quote in row["profile"] if quote[0] in documents],
    }
    return entity(row | figures, members)


def commonest(values: Iterable[str]) -> str:
    return Counter(values).most_common(1)[0][0]


def _labels(
    entities: Entities, profiles: Sequence[Profile], blocks: list[str], listed: list[bool]
) -> dict[int, str]:
    """Each entity's label, with telling terms added where a namesake's would look the same."""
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


def given(
    entities: Entities, placed: Sequence[Placed], kind: JudgementKind
) -> dict[int, list[Placed]]:
    """Each entity's judgements of this kind. One goes to the entity with most of its members."""
    found: dict[int, list[Placed]] = {}
    if not any(one.entry.kind == kind for one in placed):
        return found
    place_of = {member: place for place, members in enumerate(entities) for member in members}
    splits = [one for one in placed if one.entry.kind == "split"]
    for one in (one for one in placed if one.entry.kind == kind):
        sides = [side for side in one.sides if any(member in place_of for member in side)]
        for holders in sides if kind == "retype" else sides[:1]:
            for split in (split for split in splits if split.entry.number > one.entry.number):
                holders = _staying(holders, split, anywhere=kind == "rename")
            if places := Counter(place_of[member] for member in holders if member in place_of):
                found.setdefault(min(places, key=lambda p: (-places[p], p)), []).append(one)
    return found


def _staying(holders: list[Member], split: Placed, anywhere: bool) -> list[Member]:
    """Replace members that were split off by ones that stayed: a label or type stays behind."""
    leaving = set(split.sides[0])
    parts = [[m for m in part if m not in leaving and not m.rejected] for part in split.sides[1:]]
    others = [member for part in parts for member in part[:1]] if anywhere else []
    heirs = {
        member: [*staying[:1], *others, member][0]
        for part, staying in zip(split.sides[1:], parts, strict=True)
        for member in leaving.intersection(part)
    }
    return [heirs.get(member, member) for member in holders]


def _given_labels(entities: Entities, placed: Sequence[Placed]) -> dict[int, str]:
    """When two entities with labels of the user's become one, it keeps both."""
    labels = {}
    for place, renames in given(entities, placed, "rename").items():
        replaced = {number for one in renames for number in one.entry.replaces}
        kept = (one.entry.value for one in renames if one.entry.number not in replaced)
        labels[place] = " / ".join(dict.fromkeys(kept))
    return labels


def strike_descriptions(entities: Entities, placed: Sequence[Placed]) -> None:
    """A description or identifier that was struck out is gone from the entity for good."""
    for place, strikes in given(entities, placed, "strike").items():
        struck = {one.entry.value.casefold() for one in strikes}
        for member in entities[place]:
            kept = tuple(d for d in member.chain.descriptions if d.casefold() not in struck)
            if kept != member.chain.descriptions:
                member.edit(replace(member.chain, descriptions=kept))
            member.keep_identifiers(v for v in member.identifiers if v.casefold() not in struck)
