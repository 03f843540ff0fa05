"""Judgements on what is said of an entity: its descriptions, its ties and its timeline."""

import json
import re
from dataclasses import asdict

from xlink.annotating.text.passages import touching
from xlink.annotating.text.sentences import squeeze
from xlink.annotating.ties.statement import END
from xlink.errors import InputError, NotFoundError
from xlink.ledger.amendments import assertion, is_same_moment, is_same_statement, rejection
from xlink.ledger.anchors import anchor_at
from xlink.ledger.identity import find_entity
from xlink.ledger.log import Entry, read_entries, read_log
from xlink.model.dossier import NAMED_WITH, OF_ONE, SHARES, Moment, Passage
from xlink.model.results import Judgement, JudgementKind
from xlink.pipeline.project import Project
from xlink.query import browsing
from xlink.query.dossiers import timeline
from xlink.query.lookup import passage_at
from xlink.query.period import checked_date
from xlink.query.ties import Statements, checked_kind, ties_between
from xlink.review.case import Case, blocks_of, named, sample
from xlink.stores.protocol import Row

_LONGEST_ROLE = 100


def strike(project: Project, entity_id: str, description: str) -> Judgement:
    with project.store.lock():
        row, wanted = find_entity(project.store, entity_id), squeeze(description).casefold()
        case = Case(project, blocks_of([row]))
        said_of = ((m, (*m.chain.descriptions, *m.identifiers)) for m in case.members(row))
        members = [member for member, own in said_of if wanted in map(str.casefold, own)]
        if not members:
            raise NotFoundError(
                f"{named([row])} is not described as “{description}”. See: xlink show {row['key']}"
            )
        said = f"{named([row])} is not “{squeeze(description)}”"
        return case.record([Entry("strike", said, case.anchors(sample(members)), wanted)])


def untie(project: Project, one: str, other: str, kind: str | None, role: str | None) -> Judgement:
    store = project.store
    with store.lock():
        ties = ties_between(project, one, other, kind, role)
        quoted = {quote.document for tie in ties for quote in tie.quotes}
        ends = [find_entity(store, key) for key in (ties[0].one, ties[0].other)]
        case = Case(project, blocks_of(ends))
        members = map(case.members, ends)
        sides = (sample([m for m in own if m.document in quoted] or own) for own in members)
        what = " ".join(filter(None, [kind and f"'{kind}'", "tie", role and f"as {role}"]))
        said = f"{named(ends[:1])} has no {what} to {named(ends[1:])}"
        return case.record([Entry("untie", said, case.anchors(*sides), rejection(kind, role))])


def tie(
    project: Project,
    ids: tuple[str, str],
    passage: str | None,
    kind: str | None,
    role: str | None,
    former: bool,
) -> Judgement:
    store = project.store
    with store.lock():
        if passage is None:
            ties = ties_between(project, *ids, kind, role)
            found = min(ties, key=lambda tie: tie.former != former)
            if any((other.kind, other.role) != (found.kind, found.role) for other in ties):
                raise InputError("These two have several ties. Say which, by its kind or role.")
            ids, kind, role = (found.one, found.other), found.kind, found.role
            former |= found.former
        quote = found.quotes[0] if passage is None else passage_at(store, passage)
        ends, role = [find_entity(store, key) for key in ids], squeeze(role or "")
        one, other = (end["key"] for end in ends)
        if one == other:
            raise InputError(f"Both are the entity {one}. Name two.")
        if not (kind := checked_kind(store, kind)):
            raise InputError("Say what kind of tie the passage states, such as family.")
        if len(role) > _LONGEST_ROLE or not role.isprintable():
            raise InputError(f"Give a role of up to {_LONGEST_ROLE} printable characters.")
        claim = {"kind": kind, "role": role, "former": former, "one": one, "other": other}
        for row in Statements(store).between(one, other):
            if "judgement" in row and is_same_statement(row, asdict(quote) | claim):
                return read_entries(store, [row["judgement"]])[0].judgement()
        what = ", ".join(filter(None, [kind, "former" * former, role]))
        said = f"{named(ends[:1])} is tied to {named(ends[1:])} ({what})"
        return _record(
            project, Entry("tie", said, value=assertion(kind, role, former)), quote, ends
        )


def relate(project: Project, kind: str, sentence: str) -> Judgement:
    kind, sentence = squeeze(kind).lower(), squeeze(sentence)
    if not re.fullmatch(r"\w[\w -]{0,39}", kind) or kind in (
        "wrote to",
        *OF_ONE,
        NAMED_WITH,
        SHARES,
    ):
        raise InputError("Name the kind of tie in a word or two of your own, such as 'sued'.")
    words = END.sub("", sentence)
    is_worded = any(map(str.isalpha, words)) and words.isprintable() and "{" not in words
    if len(END.findall(sentence)) != 2 or not is_worded or len(sentence) > 2 * _LONGEST_ROLE:
        raise InputError(
            "Give a short sentence with two ends, each {PERSON}, {ORG} or {PLACE}, "
            'such as "{PERSON} sued {ORG}".'
        )
    with project.store.lock():
        value = json.dumps([kind, sentence])
        for entry in read_log(project.store, {"stands": True, "kind": "relate"}):
            if entry.value == value:
                return entry.judgement()
        said = f"“{sentence}” is a tie of the kind '{kind}'"
        return Case(project, []).record([Entry("relate", said, value=value)])


def event(
    project: Project, kind: JudgementKind, entity_id: str, date: str, passage: str | None
) -> Judgement:
    """Vouch for an entry of the timeline (`event`), or strike one out (`unevent`)."""
    store, date = project.store, checked_date(date)
    with store.lock():
        row = find_entity(store, entity_id)
        found = [m for m in timeline(project, row["key"], None, None) if m.date == date]
        if quote := None if passage is None else passage_at(store, passage):
            found = [m for m in found if is_same_moment(m, Moment(date, "user", quote))]
        elif found[1:]:
            places = ", ".join(f"{m.quote.document}@{m.quote.start}-{m.quote.end}" for m in found)
            raise InputError(f"There are several entries for {date}. Give the passage: {places}")
        if not found and (kind == "unevent" or not quote):
            raise NotFoundError(
                f"{named([row])} has no such entry for {date}. See: xlink timeline {row['key']}"
            )
        if kind == "event" and (numbers := [m.judgement for m in found if m.judgement]):
            return read_entries(store, numbers)[0].judgement()
        said = f"{named([row])} has {'an' if kind == 'event' else 'no'} event dated {date}"
        return _record(project, Entry(kind, said, value=date), quote or found[0].quote, [row])


def _record(project: Project, entry: Entry, quote: Passage, entities: list[Row]) -> Judgement:
    """Each entity is held by its member nearest to the passage, which a split takes along."""
    case, span = Case(project, blocks_of(entities)), (quote.start, quote.end)
    entry.sides = [[anchor_at(browsing.document(project.store, quote.document), span)]]
    for row in entities:
        present = [member for member in case.members(row) if member.document == quote.document]
        inside = [member for member in present if touching(member.chain.sentences, span)]
        entry.sides += case.anchors((inside or present)[:1] or sample(case.core(row, row["key"])))
    entry.description += f", in {quote.document}"
    return case.record([entry])
