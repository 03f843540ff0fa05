"""Bookkeeping for ties: which documents have been read for them, and which the user has rejected.

A document stays read until one of its members changes. Until ties are first asked for, no mark is
kept, and linking pays nothing.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import product

from xlink.ledger.log import Entry
from xlink.ledger.members import read_members
from xlink.ledger.settling import sides_of
from xlink.stores.protocol import Row, Store

_ALL = "ties"  # the key of the mark that speaks for the whole project


def unread(store: Store, documents: Collection[str], version: int) -> set[str]:
    marks = store.get("groups", map(_key, documents))
    return {key for key in documents if marks.get(_key(key), {}).get("version") != version}


def are_all_read(store: Store, version: int) -> bool:
    return store.get("groups", [_ALL]).get(_ALL, {}).get("version") == version


def mark_read(store: Store, documents: Iterable[str], version: int, *, are_all: bool) -> None:
    marks = [_mark(_key(document), version) for document in documents]
    store.put("groups", [*marks, _mark(_ALL, version if are_all else None)])


def reopen(store: Store, documents: Iterable[str]) -> None:
    if store.get("groups", [_ALL]) and (keys := set(map(_key, documents))):
        store.delete("groups", keys)
        store.put("groups", [_mark(_ALL, None)])


def rejection(kind: str | None, role: str | None) -> str:
    """The value of an `untie` judgement."""
    return f"{kind or ''}:{role or ''}"


class Rejections:
    """A rejection lies on mentions, so it holds between whichever entities have them now."""

    def __init__(self, store: Store) -> None:
        entries = map(Entry.from_row, store.scan("judgements", {"kind": "untie"}))
        standing = {entry.number: entry for entry in entries if entry.stands}
        documents = {anchor.document for e in standing.values() for anchor, _ in e.marks()}
        members = read_members(store, {"document": documents}) if documents else []
        self._values: defaultdict[tuple[str | None, str | None], set[str]] = defaultdict(set)
        for number, sides in sides_of(members, "untie").items():
            for one, other in product(sides[0], sides[1]) if number in standing else ():
                self._values[one.entity, other.entity].add(standing[number].value)

    def __contains__(self, row: Row) -> bool:
        kind, role = row["kind"], row["role"]
        forward = self._values.get((row["one"], row["other"]), set())
        backward = self._values.get((row["other"], row["one"]), set())
        whole = {rejection(None, None), rejection("family", None) if kind == "family" else ""}
        fitting = {rejection(k, r) for k in (kind, None) for r in (role, None)}
        return bool(forward & fitting or backward & whole)


def _key(document: str) -> str:
    return f"ties {document}"


def _mark(key: str, version: int | None) -> Row:
    return {"key": key, "origin": "ties", "version": version}
