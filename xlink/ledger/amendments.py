"""The ties and events that the user has struck out, added or checked, laid over those found.

Adding and checking are one judgement: the user vouches for a claim on a passage. It lies on
mentions, so it holds for whichever entities have them now. Of two on one claim, the later wins.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import asdict, replace
from itertools import product

from xlink.annotating.text.passages import Passages
from xlink.annotating.text.quoting import repeats
from xlink.ledger.anchors import Texts
from xlink.ledger.log import Entry, read_log, touches
from xlink.ledger.members import Member
from xlink.ledger.placing import as_they_stand
from xlink.model.dossier import Moment, Passage
from xlink.model.results import JudgementKind
from xlink.stores.protocol import Row, Store

Ends = Mapping[str, Collection[str]]  # the entities wanted as "one" or as "other"
_CLAIM = ("kind", "former", "one", "other", "document")


def rejection(kind: str | None, role: str | None) -> str:
    """The value of an `untie` judgement."""
    return f"{kind or ''}:{role or ''}".lower().removesuffix(" to")


def assertion(kind: str, role: str, former: bool) -> str:
    """The value of a `tie` judgement."""
    return json.dumps({"kind": kind, "role": role, "former": former})


class AmendedTies:
    """It takes and gives rows that each state one tie in one passage."""

    def __init__(self, store: Store) -> None:
        self._rejected: defaultdict[tuple[str | None, ...], dict[str, int]] = defaultdict(dict)
        for placed in as_they_stand(store, "untie"):
            for one, other in product(*placed.sides):
                self._rejected[one.entity, other.entity][placed.entry.value.lower()] = (
                    placed.entry.number
                )
        rows = (_stated(entry, quote, *ends) for entry, quote, ends in _vouched(store, "tie"))
        self._own = [row for row in rows if row["one"] != row["other"] and not self.rejects(row)]

    def over(self, found: Iterable[Row], where: Ends | None) -> list[Row]:
        """`where` is what the rows were chosen by. The user's own get `by_user` and `judgement`."""
        rows = [row for row in found if not self.rejects(row)]
        for own in self._own:
            if all(own[end] in wanted for end, wanted in (where or {}).items()):
                if not (same := [n for n, row in enumerate(rows) if is_same_statement(row, own)]):
                    rows.append(own)
                for place in same:
                    marks = {"by_user": "checked", "judgement": own["judgement"]}
                    rows[place] = marks | rows[place] | {"doubtful": False, "unstated": ""}
        return rows

    def rejects(self, row: Row) -> bool:
        kind, role = row["kind"], row["role"]
        forward = self._rejected.get((row["one"], row["other"]), {})
        backward = self._rejected.get((row["other"], row["one"]), {})
        whole = {rejection(None, None), rejection("family", None) if kind == "family" else ""}
        fitting = {rejection(k, r) for k in (kind, None) for r in (role, None)}
        numbers = [*(forward.get(v, 0) for v in fitting), *(backward.get(v, 0) for v in whole)]
        return bool(max(numbers) > row.get("judgement", 0))


def amended_timeline(store: Store, entity_id: str, found: Iterable[Moment]) -> list[Moment]:
    """The earliest first."""
    moments = list(found)
    for entry, quote, (member,) in _vouched(store, "event", "unevent"):
        if member.entity == entity_id:
            own = Moment(entry.value, "user", quote, by_user="added", judgement=entry.number)
            same = [moment for moment in moments if is_same_moment(moment, own)]
            moments = [moment for moment in moments if moment not in same]
            if entry.kind == "event":
                marked = (
                    m if m.by_user else replace(m, by_user="checked", judgement=entry.number)
                    for m in same
                )
                moments += marked if same else [own]
    return sorted(moments, key=lambda m: (m.date, m.quote.document, m.quote.start))


def is_same_statement(one: Row, other: Row) -> bool:
    overlap = one["start"] < other["end"] and other["start"] < one["end"]
    is_same_role = one["role"].lower() == other["role"].lower()
    return overlap and is_same_role and all(one[name] == other[name] for name in _CLAIM)


def is_same_moment(one: Moment, other: Moment) -> bool:
    """An entry stands for its near-duplicates too, and any of them may be the one that is shown."""
    a, b = one.quote, other.quote
    overlap = a.document == b.document and a.start < b.end and b.start < a.end
    return one.date == other.date and (overlap or len(repeats([a.text, b.text], str)) == 1)


def _vouched(store: Store, *kinds: JudgementKind) -> Iterator[tuple[Entry, Passage, list[Member]]]:
    """Each judgement that can be placed, with its passage and a member for each of its entities."""
    texts, standing = Texts(store), as_they_stand(store, *kinds)
    texts.fetch(placed.entry.sides[0][0].document for placed in standing)
    assignments = read_log(store, {"stands": True, "kind": "assign"}) if standing else []
    for placed in standing:
        anchor, sides = placed.entry.sides[0][0], placed.sides[1:]
        if (span := texts.span(anchor)) and all(sides):
            document, ends = texts.documents[anchor.document], list(map(_of_most, sides))
            later = (a for e in assignments if e.number > placed.entry.number for a in e.sides[0])
            moved = (
                a
                for a in later
                if a.document == document.id
                and (at := texts.span(a))
                and span[0] <= at[0] < span[1]
            )
            if any(m.document == a.document and touches(texts, a, m) for a in moved for m in ends):
                continue  # the user has since said that the passage is about somebody else
            present = (m for m in ends if (m.document, m.digest) == (document.id, document.digest))
            names = [name for m in present for name in m.chain.mentions + m.chain.references]
            yield placed.entry, Passages(document).quote(span, names), ends


def _of_most(members: list[Member]) -> Member:
    """After a split, the claim stays with the larger part."""
    counts = Counter(member.entity for member in members)
    return max(members, key=lambda member: counts[member.entity])


def _stated(entry: Entry, quote: Passage, one: Member, other: Member) -> Row:
    claim: Row = json.loads(entry.value)
    key, is_mail = f"judgement {entry.number}", claim["kind"] == "wrote to"
    claim |= dict.fromkeys(("since", "until"), quote.date if is_mail else None)
    claim |= {"one": one.entity, "one_label": one.label}
    claim |= {"other": other.entity, "other_label": other.label}
    claim |= {"key": key, "message": key if is_mail else "", "doubtful": False, "unstated": ""}
    return asdict(quote) | claim | {"by_user": "added", "judgement": entry.number}
