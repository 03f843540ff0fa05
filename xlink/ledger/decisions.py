"""The user's decisions on a list's hits. Each is about one listed person and the passages seen."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from xlink.folding import words
from xlink.model.records import Known
from xlink.model.results import Decision, Finding, Match
from xlink.reading.text import storable
from xlink.stores.protocol import Row, Store
from xlink.stores.schema import fingerprint

_PLACE_IN_FILE = re.compile(r"(?:.*, )?(?:line|entity) \d+")


def entry_key(known: Known) -> str:
    return fingerprint([_who(known), not _PLACE_IN_FILE.fullmatch(known.id) and known.id])


def _who(known: Known) -> str:
    """A key for the listed person that stays the same between editions, which may renumber ids."""
    by_id = not known.description and not _PLACE_IN_FILE.fullmatch(known.id)
    name, kind = _in_any_order(known.name), (known.type or "").casefold()
    return fingerprint([name, known.description, kind, known.born, by_id and known.id])


def _in_any_order(name: str) -> str:
    return " ".join(sorted(words(name)))


def decision_row(known: Known, seen: Iterable[Finding], decision: Decision, note: str = "") -> Row:
    return {
        "key": entry_key(known),
        "who": _who(known),
        "name": storable(known.name),
        "decision": decision,
        "note": storable(note),
        "time": datetime.now(UTC).isoformat(timespec="seconds"),
        "seen": [_marks(finding) for finding in seen],
    }


def with_decisions(
    store: Store, matches: Sequence[Match], among: Sequence[Known] = ()
) -> list[Match]:
    """The matches with the current decisions filled in. `among` is the whole list they are from."""
    rows = {row["key"]: row for row in store.scan("decisions")}
    listed = {entry_key(known): _who(known) for known in among or [m.known for m in matches]}
    alike = Counter(listed.values())
    unlisted = sorted((rows[key] for key in rows.keys() - listed), key=lambda row: row["time"])
    by_who = {row["who"]: row for row in unlisted}
    by_name = {_in_any_order(row["name"]): row for row in unlisted}

    def decided(found: Match) -> Match:
        key, who = entry_key(found.known), _who(found.known)
        # Two entries that differ only in their ids are two people.
        own = rows.get(key) or (by_who.get(who) if alike[who] == 1 else None)
        return _decided(found, key, own or by_name.get(_in_any_order(found.known.name)), bool(own))

    return list(map(decided, matches))


def _decided(found: Match, key: str, row: Row | None, is_own: bool) -> Match:
    seen = {mark for marks in row["seen"] for mark in marks} if row else set()
    passages = tuple(replace(one, new=seen.isdisjoint(_marks(one))) for one in found.passages)
    found = replace(found, entry=key, passages=passages, decision=None, note="", again="")
    found = replace(
        found, decided_as=row["key"] if row else "", decided_by=(row or {}).get("by", "")
    )
    if not row or not (passages or (is_own and row["decision"] == "confirmed")):
        return found
    decision, there = row["decision"], {mark for one in passages for mark in _marks(one)}
    if not is_own:
        again = f"An entry of this name was {decision}, but the list now says something else."
    elif new := sum(one.new for one in passages):
        again = f"It was {decision}, but {new:,} of the passages {'are' if new > 1 else 'is'} new."
    elif decision == "confirmed" and any(there.isdisjoint(marks) for marks in row["seen"]):
        again = "It was confirmed, but a passage has gone since."
    elif (
        decision == "cleared"
        and found.verdict == "match"
        and row.get("verdict") == "unsure"
        and not there <= seen
    ):
        again = "It was cleared, but its documents have changed and now bear the entry out."
    else:
        return replace(found, decision=decision, note=row["note"])
    return replace(found, again=again, note=row["note"])


def _marks(finding: Finding) -> list[str]:
    """Two keys for a passage: one survives an edit elsewhere in the document, one a new id."""
    ways = (finding.document, finding.text), (finding.digest, finding.start)
    return [fingerprint(way) for way in ways]
