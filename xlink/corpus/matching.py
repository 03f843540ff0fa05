"""Matching a user's list of people and organisations to the entities."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal

from xlink.corpus.project import Project
from xlink.errors import InputError
from xlink.extract.query import checked_name
from xlink.ledger import rows
from xlink.ledger.inquiry import Inquiry
from xlink.ledger.settings import Settings
from xlink.model.records import Known
from xlink.model.results import Entity, Evidence, Membership

_SHOWN = 3
_LEAST_SHOWN = 0.05
# How lists write the types whose names are read in different ways.
_TYPES = {
    **dict.fromkeys(("person", "individual"), "PERSON"),
    **dict.fromkeys(("org", "organisation", "organization", "company"), "ORG"),
    "place": "PLACE",
}


@dataclass(frozen=True, slots=True)
class Candidate:
    entity: Entity
    score: float  # the chance that it is this entity, and not another or none
    closest: Membership  # its document that is most like the description
    evidence: tuple[Evidence, ...]


@dataclass(frozen=True, slots=True)
class Match:
    known: Known
    verdict: Literal["match", "unsure", "none"]
    entity: str | None  # set only for a match
    candidates: tuple[Candidate, ...]  # the likeliest first; empty if nobody has the name


class Matching(Project):
    def match(self, known: str | os.PathLike[str] | Iterable[Known]) -> list[Match]:
        """For each entry of a list (a CSV file, or `Known` values), the entity that it describes.

        Each name is resolved first, if that has not been done. The matches are not stored.
        """
        from xlink.reading.known import read_known

        entries = read_known(known) if isinstance(known, str | os.PathLike) else list(known)
        asking = defaultdict(list)
        for entry in entries:
            asking[_question(entry)].append(entry)
        inquiries = {asked: Inquiry(self._store, *asked, self._reporter) for asked in asking}
        settings = Settings.of("auto", None, self._embedding)
        # All before any is matched: resolving one name can regroup another of the same surname.
        for inquiry in self._reporter.track(inquiries.values(), "Resolving names"):
            inquiry.update(None, settings, self._offline)
        found = {
            match.known: match
            for asked, inquiry in self._reporter.track(inquiries.items(), "Matching")
            for match in self._matches(inquiry, asking[asked], settings.embedding)
        }
        return [found[entry] for entry in entries]

    def _matches(
        self, inquiry: Inquiry, entries: list[Known], embedding: str | None
    ) -> Iterator[Match]:
        from xlink.ledger.vector_cache import VectorCache
        from xlink.linking.known import Matcher, described, verdict
        from xlink.linking.shared_words import shared_words

        store = self._store
        with store.snapshot():
            stored = inquiry.stored()
            bearers = sorted((r for r in stored.bearers() if r.get("entity")), key=_in_order)
            entities = store.get("entities", {row["entity"] for row in bearers})
        members = rows.summaries(store, bearers)
        grouped = defaultdict(list)
        for row, summary in members:
            grouped[row["entity"]].append(summary)
        cache = VectorCache(store, self._offline, self._reporter)
        embed = partial(cache.vectors, embedding) if embedding else None
        matcher = Matcher(list(grouped.values()), embed)
        for known in entries:
            entry = described(known, stored.wanted)
            weighings = matcher.weigh(entry)
            candidates = []
            for weighing in weighings[:1] + [w for w in weighings[1:] if w.score >= _LEAST_SHOWN]:
                row, summary = members[weighing.other]
                shared = shared_words(entry, summary)
                parts = sorted(weighing.evidence.items(), key=lambda part: -part[1])
                evidence = tuple(Evidence(kind, w, shared.get(kind, ())) for kind, w in parts)
                entity, score = rows.entity(entities[row["entity"]]), round(weighing.score, 3)
                candidates.append(Candidate(entity, score, rows.membership(row), evidence))
            answer = verdict(known, entry, weighings)
            chosen = candidates[0].entity.id if answer == "match" else None
            yield Match(known, answer, chosen, tuple(candidates[:_SHOWN]))
        cache.save()


def _question(known: Known) -> tuple[str, str | None]:
    try:
        return checked_name(known.name), _TYPES.get((known.type or "").casefold())
    except InputError as error:
        raise InputError(f"The entry {known.id} has no usable name. {error}") from None


def _in_order(row: dict[str, str]) -> tuple[str, str]:
    return row["entity"], row["key"]
