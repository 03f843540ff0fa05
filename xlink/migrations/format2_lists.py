"""The screening decisions that format 2 kept in files, beside each list of the page."""

import json
from collections import defaultdict
from contextlib import nullcontext, suppress
from dataclasses import asdict
from pathlib import Path

from xlink.annotating.seeking.screening import Screen, finding
from xlink.errors import InputError, XlinkError
from xlink.ledger.decisions import decision_row
from xlink.model.records import Known
from xlink.model.results import Finding
from xlink.progress import Reporter
from xlink.reading.known import read_known
from xlink.saving import replacing
from xlink.stores.documents import document_of
from xlink.stores.protocol import Row, Store
from xlink.stores.schema import fingerprint

_MOST_SPELLINGS = 10  # that an answer kept


def take_over(store: Store, folder: Path, reporter: Reporter) -> None:
    """The old file is kept under another name, once the store has its decisions."""
    old, answers = folder / "decisions.json", folder / "results.json"
    try:
        decisions = json.loads(old.read_bytes())
        results = json.loads(answers.read_bytes()) if answers.exists() else {"matches": []}
        hits = [match for match in results["matches"] if match["spellings"]]
        given = [decisions.get(_entry(match)) for match in hits]
        listed = _as_read_today(folder / "list" / folder.name, results["matches"])
        entries = [k for k, m in zip(listed, results["matches"], strict=True) if m["spellings"]]
        found, rows = _findings(store, Screen(entries, listed), reporter), {}
        for number, (match, known, decision) in enumerate(zip(hits, entries, given, strict=True)):
            seen = _seen(store, match, found[number], results["documents"])
            match |= {"known": asdict(known), "passages": [asdict(one) for one in seen]}
            if decision:
                row = decision_row(known, seen, decision)
                rows[row["key"]] = row
        newer = store.get("decisions", rows)
        with store.caching() if store.read_only else nullcontext():
            store.put("decisions", [row for key, row in rows.items() if key not in newer])
        if store.read_only:
            return
        if hits:
            with replacing(answers, private=True) as file:
                json.dump(results, file)
        old.replace(folder / "decisions-format-2.json")
    except (OSError, ValueError, KeyError, XlinkError) as error:
        reporter.warn(f"The decisions in {old} are not yet taken over, and stay there: {error}")
        return
    if lapsed := len(decisions) - len(set(map(_entry, hits)) & decisions.keys()):
        reporter.warn(
            f"{lapsed:,} of the decisions on {folder.name} were on hits that its last screening "
            "no longer had. Screen it again, and decide what is open."
        )


def _entry(match: Row) -> str:
    found = [[c["entity"]["id"], c["entity"]["mention_count"]] for c in match["candidates"]]
    return fingerprint([match["known"]["id"], match["known"]["name"], match["spellings"], found])


def _as_read_today(file: Path, matches: list[Row]) -> list[Known]:
    """More of a list is read now, which must not pass for a change of its entries."""
    today = defaultdict(list)
    with suppress(InputError):
        for known in read_known(file):
            today[known.id, known.name].append(known)
    then = (match["known"] for match in matches)
    old = (Known(**k | {"aliases": (*k["aliases"],), "born": (*k["born"],)}) for k in then)
    return [same[0] if len(same := today[k.id, k.name]) == 1 else k for k in old]


def _findings(
    store: Store, screen: Screen, reporter: Reporter
) -> defaultdict[int, list[tuple[str, Finding]]]:
    found = defaultdict(list)
    for row in reporter.track(store.scan("documents"), "Upgrading a list"):
        for number, hit in screen.hits(document := document_of(row)):
            found[number].append((hit.written, finding(document, hit.span)))
    return found


def _seen(
    store: Store, match: Row, found: list[tuple[str, Finding]], documents: int
) -> list[Finding]:
    """It kept no passages, so these are today's, less those that the answer cannot have covered."""
    spellings = match["spellings"]
    seen = [one for name, one in found if name in spellings or len(spellings) == _MOST_SPELLINGS]
    if documents == store.count("documents"):
        return seen
    # Screening read the names in each document that had them. If the entities have not grown
    # since, what came later and has the name is still unread.
    sizes = {c["entity"]["id"]: c["entity"]["mention_count"] for c in match["candidates"]}
    read = {(match["quote"] or {}).get("document")}
    if sizes and sizes == {k: row["mentions"] for k, row in store.get("entities", sizes).items()}:
        rows = store.scan("mentions", {"document": {one.document for one in seen}}, ["document"])
        read |= {row["document"] for row in rows}
    return [one for one in seen if one.document in read]
