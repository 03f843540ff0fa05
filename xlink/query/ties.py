"""Ties between entities, gathered from the statements that still hold."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import fields

from xlink.annotating.identifiers.amounts import paid_in
from xlink.annotating.text.quoting import folded, spread
from xlink.errors import InputError, NotFoundError
from xlink.ledger.amendments import AmendedTies, Ends
from xlink.ledger.identity import find_entity
from xlink.model.dossier import DESCRIPTION, EVENT, KINDS, OF_ONE, Description, Moment, Passage, Tie
from xlink.pipeline.checking import relations
from xlink.pipeline.project import Project
from xlink.pipeline.tying import Unsaved, read_claims
from xlink.progress import Reporter
from xlink.stores.protocol import Row, Store

_SHARED = ("kind", "role", "one", "other", "one_label", "other_label", "former", "unstated")
_QUOTED = [field.name for field in fields(Passage)]


class Statements:
    """The stored rows, less those of changed documents, as the user has amended them."""

    def __init__(
        self, store: Store, unsaved: Unsaved | None = None, unstated: bool = False
    ) -> None:
        """With `unstated`, also the ties that are only asked about, denied or alleged."""
        self._store, self.unsaved, self._unstated = store, unsaved or {}, unstated
        self._amended = AmendedTies(store)
        self.stale: set[str] = set()

    def where(self, where: Ends | None, only: Sequence[str] | None = None) -> list[Row]:
        ties = (row for row in self._current(where, only) if row["kind"] not in OF_ONE)
        return self._amended.over((r for r in ties if self._unstated or not r["unstated"]), where)

    def events(self, entity: str) -> list[Moment]:
        rows = (row for row in self._current({"one": [entity]}, None) if row["kind"] == EVENT)
        return [Moment(r["since"], r["role"], _passage(r), r["year_inferred"]) for r in rows]

    def descriptions(self, entity: str) -> list[Description]:
        """The commonest first, with those that the model doubts."""
        said = defaultdict(list)
        for row in sorted(self._current({"one": [entity]}, None), key=_order):
            if row["kind"] == DESCRIPTION:
                said[row["role"].casefold()].append(row)
        return [
            Description(best["role"], len(rows), _passage(best), best.get("confidence"))
            for rows in sorted(said.values(), key=len, reverse=True)
            for best in [max(rows, key=lambda row: row.get("confidence") or 0)]
        ]

    def _current(self, where: Ends | None, only: Sequence[str] | None) -> list[Row]:
        needed = only and [*only, *_SHARED, "document", "digest", "start", "end"]
        rows = [
            {"unstated": ""} | row  # which an earlier release's rows lack until they are read again
            for row in self._store.scan("ties", where, needed)
            if row["document"] not in self.unsaved
        ]
        rows += (
            row
            for some in self.unsaved.values()
            for row in some
            if all(row[end] in wanted for end, wanted in (where or {}).items())
        )
        now = self._store.get("documents", {row["document"] for row in rows}, ["digest"])
        old = {
            r["document"] for r in rows if now.get(r["document"], {}).get("digest") != r["digest"]
        }
        self.stale |= old
        return [row for row in rows if row["document"] not in old]

    def touching(self, entities: Collection[str], only: Sequence[str] | None = None) -> list[Row]:
        rows = (row for end in ("one", "other") for row in self.where({end: entities}, only))
        return list({row["key"]: row for row in rows}.values())

    def warn_of_stale(self, reporter: Reporter) -> None:
        if self.stale:
            reporter.warn(
                f"The ties in {len(self.stale):,} changed or removed documents are left out. "
                "Run link or resolve again."
            )

    def between(self, one: str, other: str) -> list[Row]:
        return self.where({"one": [one, other], "other": [one, other]})


def ties_of(
    project: Project, entity_id: str, kind: str | None, quotes: int, unstated: bool = False
) -> list[Tie]:
    store, kind = project.store, checked_kind(project.store, kind)
    if quotes < 0:
        raise InputError("The number of quotations cannot be negative.")
    key = find_entity(store, entity_id)["key"]
    unsaved = read_claims(project, [key])
    with store.snapshot():
        statements = Statements(store, unsaved, unstated)
        rows = statements.touching([key])
    statements.warn_of_stale(project.reporter)
    return gathered((row for row in rows if kind in (None, row["kind"])), quotes)


def ties_between(
    project: Project, one: str, other: str, kind: str | None, role: str | None
) -> list[Tie]:
    """Those from one to the other, or if there are none, those the other way."""
    store, kind = project.store, checked_kind(project.store, kind)
    one, other = (find_entity(store, entity_id)["key"] for entity_id in (one, other))
    rows = Statements(store, read_claims(project, [one])).between(one, other)
    rows = [row for row in rows if kind in (None, row["kind"])]
    rows = [row for row in rows if role is None or role.lower() == row["role"].lower()]
    if not rows:
        raise NotFoundError(
            f"There is no such tie between {one} and {other}. See: xlink ties {one}"
        )
    return gathered([row for row in rows if row["one"] == one] or rows, len(rows))


def gathered(rows: Iterable[Row], quotes: int | None) -> list[Tie]:
    """The best attested first; mail, which would outnumber all else, comes last."""
    groups = defaultdict(list)
    for row in sorted(rows, key=_order):
        role = row["role"].lower()
        groups[row["kind"], row["one"], row["other"], role, row["former"], row["unstated"]].append(
            row
        )
    ties = [_tie(groups[key], quotes) for key in sorted(groups)]
    return sorted(
        ties, key=lambda t: (t.unstated, t.kind == "wrote to", -t.count, t.one_label, t.other_label)
    )


def flag_rejected(project: Project) -> None:
    """Mark the rejected rows for Kibana, which cannot apply the judgements itself."""
    store = project.store
    read_claims(project)
    with store.transaction():
        amended = AmendedTies(store)
        stated = (
            r for r in store.scan("ties") if r["kind"] not in OF_ONE and not r.get("unstated")
        )
        wrong = (row for row in stated if row["listed"] == amended.rejects(row))
        store.put("ties", [row | {"listed": not row["listed"]} for row in wrong])


def tie_kinds(store: Store) -> list[str]:
    return list(dict.fromkeys([*KINDS, *(relation.kind for relation in relations(store))]))


def checked_kind(store: Store, kind: str | None) -> str | None:
    if kind and kind not in (kinds := tie_kinds(store)):
        raise InputError(f"There is no kind of tie '{kind}'. Choose from {', '.join(kinds)}.")
    return kind or None


def _order(row: Row) -> tuple[str, str, int]:
    day = row["since"] if row["message"] else row.get("date")
    return day or "~", row["document"], row["start"]


def _tie(rows: list[Row], quotes: int | None) -> Tie:
    first, own = rows[0], [row for row in rows if "judgement" in row]
    is_added = all(row.get("by_user") == "added" for row in rows)
    if first["message"]:  # one message counts once, however many replies quote it
        originals = sorted(rows, key=lambda row: -row["start"])
        rows = sorted({row["message"]: row for row in originals}.values(), key=_order)
    passages = [_passage(row) for row in rows]
    sums = filter(None, map(paid_in, passages)) if first["kind"] == "paid" else ()
    amounts = tuple({(amount.value, amount.currency): amount for amount in sums}.values())
    if quotes is not None:
        others = spread(passages if first["message"] else folded(passages), quotes)
        vouched = {(row["document"], row["start"]): _passage(row) for row in own}
        passages = [*(vouched | {(p.document, p.start): p for p in others}).values()][:quotes]
    return Tie(
        **{name: first[name] for name in _SHARED},
        since=min(filter(None, (row["since"] for row in rows)), default=None),
        until=max(filter(None, (row["until"] for row in rows)), default=None),
        count=len(rows),
        amounts=amounts,
        doubtful=all(row["doubtful"] for row in rows),
        quotes=tuple(passages),
        by_user="added" if is_added else "checked" if own else None,
        judgement=own[-1]["judgement"] if own else None,
        confidence=max(filter(None, (row.get("confidence") for row in rows)), default=None),
    )


def _passage(row: Row) -> Passage:
    values = {name: row.get(name) for name in _QUOTED if name != "alike"}
    return Passage(**values | {"highlights": tuple(map(tuple, row["highlights"]))})  # type: ignore[arg-type]
