"""Confirming or clearing a list's hits."""

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import get_args

from xlink.errors import InputError, NotFoundError
from xlink.folding import fold
from xlink.ledger.decisions import decision_row, entry_key, with_decisions
from xlink.model.records import Known
from xlink.model.results import Decision, Match
from xlink.pipeline.project import Project
from xlink.query.screening import match
from xlink.reading.known import read_known


def decide(
    project: Project,
    known: str | os.PathLike[str] | Iterable[Known],
    entry: str | Match,
    decision: Decision | None,
    note: str,
) -> Match:
    if decision not in (None, *get_args(Decision)):
        raise InputError(f"A decision is 'confirmed', 'cleared' or None, not {decision!r}.")
    if isinstance(entry, str):
        entries = read_known(known) if isinstance(known, str | os.PathLike) else list(known)
        (entry,) = match(project, [_meant(entries, entry)], entries)
    if decision and not entry.passages:
        raise InputError(f"No passage names {entry.known.name}, so there is nothing to decide.")
    store = project.store
    if decision:
        row = decision_row(entry.known, entry.passages, decision, note)
        store.put("decisions", [row | {"verdict": entry.verdict, "by": project.user}])
        return with_decisions(store, [entry])[0]
    store.delete("decisions", {entry_key(entry.known), entry.decided_as} - {""})
    return replace(entry, decision=None, note="", again="", decided_as="", decided_by="")


def _meant(entries: list[Known], given: str) -> Known:
    by_id = [known for known in entries if known.id == given]
    others = (k for k in entries if fold(k.name) == fold(given) or entry_key(k) == given)
    meant = {entry_key(known): known for known in by_id or others}
    if not meant:
        raise NotFoundError(f"The list has no entry {given}. Give an id or a name as it has them.")
    if len(meant) > 1:
        choices = "".join(f"\n  {key}  {k.name}; {k.description[:60]}" for key, k in meant.items())
        raise InputError(f"Several entries are {given}. Give one of these keys instead:{choices}")
    return meant.popitem()[1]
