"""Turning a unit's outcome into rows of the `entities` and `mentions` tables."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from xlink.extract.chains import Summary
from xlink.extract.query import name_key
from xlink.folding import words
from xlink.ledger.judgements import Anchor
from xlink.ledger.unit import Unit, anchor_of
from xlink.linking.outcome import Outcome, Weighing
from xlink.linking.partition import UnionFind
from xlink.linking.profile import profile
from xlink.stores.protocol import Row

DOUBTFUL = 0.8  # a membership of less confidence is flagged
_LEAST_QUESTION = 0.05


@dataclass
class Draft:
    """An entity that has no id yet."""

    anchors: list[Anchor]
    row: Row
    members: list[Row]


def draft(
    unit: Unit, outcome: Outcome, listed: Callable[[str, Summary], bool]
) -> tuple[list[Draft], list[Row]]:
    """The entities, and the members that belong to none: the rejected and the unlisted."""
    rows = [_member(group, s) for group, s in zip(unit.groups, unit.summaries, strict=True)]
    _note_links(unit, outcome, rows)
    loose = [_member(group, summary) | {"rejected": True} for group, summary in unit.rejected]
    entities = []
    for members in outcome.entities:
        if any(listed(unit.groups[member], unit.summaries[member]) for member in members):
            entities.append(members)
        else:
            loose += [rows[m] | {"doubtful": False, "question": 0.0} for m in members]
    profiles = [profile([unit.summaries[member] for member in members]) for members in entities]
    labels = Counter(found.label for found in profiles)
    namesakes = Counter(found.name for found in profiles)
    renamed = _renamed(unit, entities)
    drafts = []
    for place, (members, found) in enumerate(zip(entities, profiles, strict=True)):
        person = unit.summaries[members[0]].chain.person and len(entities) > 1
        bare = found.label == found.name and (namesakes[found.name] > 1 or bool(person))
        unclear = bare or labels[found.label] > 1
        label = renamed.get(place) or (found.label_with_terms if unclear else found.label)
        own: list[Row] = [rows[member] | {"label": label} for member in members]
        chains = [unit.summaries[member].chain for member in members]
        dates = sorted(row["date"] for row in own if row["date"])
        keys = {name_key(chain.person or chain.name) for chain in chains}
        row: Row = {
            "group": _commonest([row["group"] for row in own]),
            "type": _commonest([chain.type for chain in chains]),
            "name": found.name,
            "label": label,
            "names": sorted(keys),
            "aliases": found.aliases,
            "search": " ".join(dict.fromkeys(_searched(label, found.aliases))),
            "terms": found.terms,
            "profile": [[quote.document, quote.text] for quote in found.quotes],
            "documents": len({row["document"] for row in own}),
            "mentions": sum(len(chain.mentions) for chain in chains),
            "doubtful": sum(row["doubtful"] for row in own),
            "first_date": dates[0] if dates else None,
            "last_date": dates[-1] if dates else None,
        }
        own = [member | {"type": row["type"]} for member in own]
        drafts.append(Draft([anchor_of(unit.summaries[member]) for member in members], row, own))
    return drafts, loose


def _searched(label: str, aliases: list[str]) -> list[str]:
    undotted = [alias.replace(".", "") for alias in aliases]
    return words(" ".join([*aliases, *undotted, label]))


def _commonest(values: list[str]) -> str:
    return Counter(values).most_common(1)[0][0]


def _member(group: str, summary: Summary) -> Row:
    document, chain = summary.document, summary.chain
    start = chain.mentions[0][0]
    return {
        "key": f"{group} {document.id}@{start}",
        "group": group,
        "document": document.id,
        "digest": document.digest,
        "type": chain.type,
        "name": chain.name,
        "chain": chain.to_json(),
        "texts": [document.text[start:end] for start, end in chain.mentions],
        "summary": summary.quoted,
        "doubtful": False,
        "rejected": False,
        "links": [],
        "source": document.source,
        "title": document.title,
        "date": document.date,
        "url": document.url,
        "page": bisect_right(document.pages, start) or None,
    }


def _note_links(unit: Unit, outcome: Outcome, rows: list[Row]) -> None:
    """Give each member its links, its confidence, and the best question to ask about it."""

    def stored(link: Weighing) -> Row:
        score, sizes = round(link.score, 4), list(link.sizes)
        return {
            "to": rows[link.other]["key"],
            "score": score,
            "evidence": link.evidence,
            "sizes": sizes,
        }

    confirmed: UnionFind[int] = UnionFind()
    confidence = dict(outcome.confidence)
    spanned: UnionFind[int] = UnionFind()
    judged = unit.judged_links()
    for link, _ in judged:
        confirmed.union(link.one, link.other)
        confidence[link.one] = confidence[link.other] = 1.0
    # A short judgement explains a link better than evidence; of a merge, one link is enough.
    sizes = Counter(number for _, number in judged)
    first = [(link, number) for link, number in judged if sizes[number] == 1]
    for link, number in [*first, *((link, None) for link in outcome.links), *judged]:
        if spanned.find(link.one) != spanned.find(link.other):
            spanned.union(link.one, link.other)
            rows[link.one]["links"].append(stored(link) | ({"judgement": number} if number else {}))
    for member, value in confidence.items():
        rows[member] |= {"confidence": round(value, 3), "doubtful": value < DOUBTFUL}
    if unit.settings.method != "auto":
        return
    for link, joined in [
        *((link, True) for link in outcome.links),
        *((r, False) for r in outcome.rivals),
    ]:
        small, large = link.sizes
        value = (1 - link.score if joined else link.score) * 2 * small * large / (small + large)
        settled = confirmed.find(link.one) == confirmed.find(link.other)
        if not settled and value > rows[link.one].get("question", _LEAST_QUESTION):
            rows[link.one] |= {
                "question": round(value, 4),
                "ask": stored(link) | {"joined": joined},
            }


def _renamed(unit: Unit, entities: list[list[int]]) -> dict[int, str]:
    """A user's label goes to the entity that holds most of what they named."""
    place_of = {member: place for place, members in enumerate(entities) for member in members}
    labels = {}
    for members, label in unit.demands.labels:
        for place, _ in Counter(place_of[m] for m in members if m in place_of).most_common(1):
            labels[place] = label
    return labels
