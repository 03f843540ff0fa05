"""Matching a user's list of people and organisations to the entities. It changes none of them."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial

from xlink.errors import InputError
from xlink.extract.query import checked_name
from xlink.ledger.entities import entity
from xlink.ledger.members import summaries
from xlink.linking.known import Matcher, described, verdict
from xlink.linking.settings import Settings
from xlink.linking.shared_words import shared_words
from xlink.model.records import Known
from xlink.model.results import Candidate, Evidence, Match
from xlink.pipeline.project import Project
from xlink.pipeline.resolving import Resolver
from xlink.pipeline.vector_cache import VectorCache
from xlink.reading.known import read_known
from xlink.stores.documents import read_documents

_SHOWN = 3
_LEAST_SHOWN = 0.05
# How lists write the types whose names are read in different ways.
_TYPES = {
    **dict.fromkeys(("person", "individual"), "PERSON"),
    **dict.fromkeys(("org", "organisation", "organization", "company"), "ORG"),
    "place": "PLACE",
}


def match(project: Project, known: str | os.PathLike[str] | Iterable[Known]) -> list[Match]:
    entries = read_known(known) if isinstance(known, str | os.PathLike) else list(known)
    asking = defaultdict(list)
    for entry in entries:
        asking[_question(entry)].append(entry)
    resolvers = {asked: Resolver(project, *asked) for asked in asking}
    # All before any is matched: looking for one name can regroup another of the same surname.
    for resolver in project.reporter.track(resolvers.values(), "Resolving names"):
        resolver.look()
    found = {
        match.known: match
        for asked, resolver in project.reporter.track(resolvers.items(), "Matching")
        for match in _matches(project, resolver, asking[asked])
    }
    return [found[entry] for entry in entries]


def _matches(project: Project, resolver: Resolver, entries: list[Known]) -> Iterator[Match]:
    store = project.store
    with store.snapshot():
        held = resolver.held()
        bearers = sorted((m for m in held.bearers() if m.entity), key=lambda m: m.entity or "")
        entities = store.get("entities", {member.entity or "" for member in bearers})
    read = summaries(bearers, read_documents(store, {member.document for member in bearers}))
    members, grouped = list(read), defaultdict(list)
    for member, summary in read.items():
        grouped[member.entity].append(summary)
    cache = VectorCache(store, project.offline, project.reporter)
    embedding = Settings.of("auto", None, project.embedding).embedding
    matcher = Matcher(
        list(grouped.values()), partial(cache.vectors, embedding) if embedding else None
    )
    for known in entries:
        entry = described(known, held.wanted)
        weighings = matcher.weigh(entry)
        candidates = []
        for weighing in weighings[:1] + [w for w in weighings[1:] if w.score >= _LEAST_SHOWN]:
            member = members[weighing.other]
            shared = shared_words(entry, read[member])
            parts = sorted(weighing.evidence.items(), key=lambda part: -part[1])
            evidence = tuple(Evidence(kind, w, shared.get(kind, ())) for kind, w in parts)
            found, score = entity(entities[member.entity or ""]), round(weighing.score, 3)
            candidates.append(Candidate(found, score, member.membership(), evidence))
        answer = verdict(known, entry, weighings)
        chosen = candidates[0].entity.id if answer == "match" else None
        yield Match(known, answer, chosen, tuple(candidates[:_SHOWN]))
    cache.save()


def _question(known: Known) -> tuple[str, str | None]:
    try:
        return checked_name(known.name), _TYPES.get((known.type or "").casefold())
    except InputError as error:
        raise InputError(f"The entry {known.id} has no usable name. {error}") from None
