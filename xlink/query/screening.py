"""`match`: one pass over the documents for a list's names, then a verdict on each that is found.

It changes no entity of the cast list.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from xlink.annotating.chaining.chains import PERSON
from xlink.annotating.seeking.query import (
    OTHER,
    Wanted,
    WantedPerson,
    WantedThing,
    checked_name,
    guess,
)
from xlink.annotating.seeking.screening import Hit, Screen, finding, type_of
from xlink.batching import batched
from xlink.errors import InputError
from xlink.ledger.decisions import with_decisions
from xlink.ledger.entities import entity
from xlink.ledger.members import Member, read_members, summaries
from xlink.linking.known import Matcher, contradiction, described, may_be_a_person, verdict
from xlink.linking.settings import Settings
from xlink.linking.shared_words import shared_words
from xlink.model.records import Document, Known
from xlink.model.results import Candidate, Evidence, Finding, Match, Quote
from xlink.model.wording import file_name
from xlink.names.likeness import Agreement
from xlink.pipeline.project import Project
from xlink.pipeline.unread import unread
from xlink.pipeline.vector_cache import VectorCache
from xlink.query.asking import Asked
from xlink.query.listed_identifiers import ListedIdentifiers
from xlink.stores.documents import read_documents
from xlink.stores.protocol import Store
from xlink.stores.schema import fingerprint

_SHOWN = 3
_LEAST_SHOWN = 0.05
_SPELLINGS = 10
_BATCH = 200


def match(project: Project, entries: list[Known], among: Sequence[Known] = ()) -> list[Match]:
    """If they are only some of a list, `among` is all of it."""
    for entry in entries:
        _check(entry)
    absent, listed = _why_absent(project), ListedIdentifiers(entries)
    hits, findings = _hits(project, Screen(entries, among), listed)
    weigher = _Weigher(project)
    # All before any is weighed: looking for one name can regroup another of the same surname.
    for number in project.reporter.track(hits, "Reading the names found"):
        weigher.read_if_new(entries[number], hits[number])
    matches = [Match(entry, "none", None, (), absent) for entry in entries]
    for number in project.reporter.track(hits, "Matching"):
        matches[number] = weigher.match(entries[number], hits[number], findings)
    weigher.cache.save()
    matches = [listed.added_to(number, found) for number, found in enumerate(matches)]

    def likelihood(number: int) -> tuple[object, ...]:
        found = matches[number]
        score = max((candidate.score for candidate in found.candidates), default=0)
        sure = found.verdict == "match", bool(found.identifiers)
        if number not in hits:
            return sure
        *whole, grade, _ = hits[number][0].strength
        return *sure, *whole, grade > Agreement.NEAR, score, grade

    open_cases = [number for number, found in enumerate(matches) if found.verdict != "none"]
    for rank, number in enumerate(sorted(open_cases, key=likelihood, reverse=True), 1):
        matches[number] = replace(matches[number], rank=rank)
    return with_decisions(project.store, [*map(_qualified, matches)], among)


def _qualified(found: Match) -> Match:
    if found.verdict == "none" and found.known.lacks_aliases:
        more = "Its aliases were not screened: the file that has them is missing."
    elif found.verdict != "none" and not found.known.target:
        more = "It is not itself a target: the list has it only for its ties to one."
    else:
        return found
    return replace(found, reason=f"{found.reason} {more}")


def revision(store: Store) -> str:
    rows = store.scan("documents", fields=["digest"])
    return fingerprint(sorted((row["key"], row["digest"]) for row in rows))


def _check(known: Known) -> None:
    try:
        checked_name(known.name[:200])
    except InputError as error:
        raise InputError(f"The entry {known.id} has no usable name. {error}") from None


def _why_absent(project: Project) -> str:
    """What `none` can honestly say."""
    if not project.store.count("documents"):
        project.reporter.warn("The project has no documents. Add some with: xlink index PATH")
        return "The project has no documents."
    if files := len({skipped.source for skipped in unread(project.store)}):
        lacking = f"{files:,} of the files could not be read in full"
        return f"No name comes near in what was read, but {lacking}."
    return "No name in the documents comes near."


def _hits(
    project: Project, screen: Screen, listed: ListedIdentifiers
) -> tuple[dict[int, list[Hit]], dict[Hit, Finding]]:
    """By place in the list, the strongest first; and the passage of each."""
    found, findings = defaultdict(list), {}
    keys = sorted(row["key"] for row in project.store.scan("documents", fields=["digest"]))
    for document in project.reporter.track(_documents(project, keys), "Screening", len(keys)):
        listed.look_in(document)
        for number, hit in screen.hits(document):
            found[number].append(hit)
            findings[hit] = finding(document, hit.span)
    for hits in found.values():
        hits.sort(key=lambda hit: (hit.document, hit.span))
        hits.sort(key=lambda hit: hit.strength, reverse=True)
    return dict(found), findings


def _documents(project: Project, keys: list[str]) -> Iterator[Document]:
    for some in batched(keys, _BATCH):
        yield from read_documents(project.store, some).values()


class _Weigher:
    def __init__(self, project: Project) -> None:
        self._project, self._store = project, project.store
        self.cache = VectorCache(project.store, project.offline, project.reporter)
        embedding = Settings.of("auto", None, project.embedding).embedding
        self._embed = partial(self.cache.vectors, embedding) if embedding else None
        # Many entries may be found in the same long documents.
        self._members_in = lru_cache(4)(self._read_members)

    def read_if_new(self, known: Known, hits: list[Hit]) -> None:
        """Where neither `link` nor `resolve` has read a name that is plainly there, do so."""
        plain = [hit for hit in hits if not hit.is_slight]
        read = {hit.document for hit, members in self._holders(plain).items() if members}
        wanted = {_wanted(known, hit, hits) for hit in plain if hit.document not in read}
        for one in sorted(wanted, key=repr):
            Asked(self._project, one.written[:200], one.type).look()
            self._members_in.cache_clear()

    def match(self, known: Known, hits: list[Hit], findings: dict[Hit, Finding]) -> Match:
        held = self._holders(hits)
        why_not = {hit: contradiction(known, [m.chain for m in held[hit]]) for hit in hits}
        standing = [hit for hit in hits if not why_not[hit]]
        best = (standing or hits)[0]
        weighed = [hit for hit in standing if not hit.is_slight]
        bearers = [member for hit in weighed for member in held[hit] if member.entity]
        wanted = _wanted(known, best, hits)
        # What was only looked up may be more of a known entity, so it must not compete with one.
        candidates = self._candidates(known, wanted, [m for m in bearers if not m.chain.aside])
        is_open = verdict(known, best, candidates, None)[0] != "match"
        if is_open and any(member.chain.aside for member in bearers):
            candidates = self._candidates(known, wanted, bearers)
        # The quotation is to be of the entity that is named.
        first = candidates[0].entity.id if candidates else ""
        best = next((h for h in weighed if any(m.entity == first for m in held[h])), best)
        alike = [hit for hit in hits if hit.written == best.written]
        chains = [member.chain for hit in alike for member in held[hit]]
        is_personal = may_be_a_person(known, best, chains, [findings[hit].text for hit in alike])
        answer, reason = verdict(known, best, candidates, why_not[best], is_personal)
        quoted = findings[best]
        row = self._store.get("documents", [best.document], ["source"]).get(best.document)
        return Match(
            *(known, answer, first if answer == "match" else None, candidates, reason),
            spellings=tuple(dict.fromkeys(hit.written for hit in [best, *hits]))[:_SPELLINGS],
            quote=Quote(quoted.document, quoted.text, quoted.page, quoted.ocr),
            source=file_name(row["source"]) if row else "",
            passages=tuple({(h.document, findings[h].text): findings[h] for h in hits}.values()),
        )

    def _holders(self, hits: list[Hit]) -> dict[Hit, list[Member]]:
        members = self._members_in(frozenset(hit.document for hit in hits)) if hits else {}
        return {
            hit: [member for member in members.get(hit.document, ()) if member.overlaps([hit.span])]
            for hit in hits
        }

    def _read_members(self, keys: frozenset[str]) -> dict[str, list[Member]]:
        documents, found = self._store.get("documents", keys, ["digest"]), defaultdict(list)
        for member in read_members(self._store, {"document": list(keys)}):
            if member.digest == documents.get(member.document, {}).get("digest"):
                found[member.document].append(member)
        return found

    def _candidates(
        self, known: Known, wanted: Wanted, some: list[Member]
    ) -> tuple[Candidate, ...]:
        if not (ids := {member.entity or "" for member in some}):
            return ()
        store = self._store
        with store.snapshot():
            entities = store.get("entities", ids)
            bearers = read_members(store, {"entity": list(entities)})
        bearers.sort(key=lambda member: member.entity or "")
        read = summaries(bearers, read_documents(store, {member.document for member in bearers}))
        members, grouped = list(read), defaultdict(list)
        for member, summary in read.items():
            grouped[member.entity].append(summary)
        entry = described(known, wanted)
        weighings = Matcher(list(grouped.values()), self._embed).weigh(entry)
        candidates = []
        for weighing in weighings[:1] + [w for w in weighings[1:_SHOWN] if w.score >= _LEAST_SHOWN]:
            member = members[weighing.other]
            shared = shared_words(entry, read[member])
            parts = sorted(weighing.evidence.items(), key=lambda part: -part[1])
            evidence = tuple(Evidence(kind, w, shared.get(kind, ())) for kind, w in parts)
            found, score = entity(entities[member.entity or ""]), round(weighing.score, 3)
            shown = replace(member.membership(), source=file_name(member.source))
            candidates.append(Candidate(found, score, shown, evidence))
        return tuple(candidates)


def _wanted(known: Known, hit: Hit, hits: list[Hit]) -> Wanted:
    """The listed name that was hit, as a person's or a thing's."""
    name, type = hit.sought.written, type_of(known)
    if type is None and len({h.sought.is_person for h in hits if h.sought.written == name}) > 1:
        return guess(name, [])
    is_person = type == PERSON or hit.sought.is_person
    return WantedPerson(name) if is_person else WantedThing(name, type or OTHER)
