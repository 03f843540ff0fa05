"""Finding what the user points at: a document by its id, and a name's mention in it."""

import re
from contextlib import suppress
from pathlib import Path

from xlink.annotating.text.passages import Passages
from xlink.annotating.text.sentences import Sentences
from xlink.errors import InputError, NotFoundError
from xlink.ledger.identity import find_entity
from xlink.ledger.members import Member, current, read_members
from xlink.ledger.typed import Bearers
from xlink.model.dossier import Passage
from xlink.model.records import Document
from xlink.model.wording import present_name
from xlink.pipeline.resolving import Reading
from xlink.reading.source import label
from xlink.stores.documents import read_documents
from xlink.stores.protocol import Row, Store

AT_OFFSET = re.compile(r"(?s)(.+)@(\d{1,12})")  # DOCUMENT@START
PASSAGE = re.compile(rf"{AT_OFFSET.pattern}(?:-(\d{{1,12}}))?")  # DOCUMENT@START-END


def with_fellows(matching: list[Member], members: list[Member]) -> list[Member]:
    """The members that have a name, with the others of their entities."""
    own, entities = set(matching), {member.entity for member in matching} - {None}
    return [member for member in members if member in own or member.entity in entities]


def pick(store: Store, name: Bearers | Reading, *references: str) -> list[Member]:
    """The name's member in each of the documents."""
    fresh = set(current(store, name.members + name.holders))
    # A question about John Smith may point at a "Mr. Smith" who is not yet one of them.
    exact = {m.reference: m for m in sorted(fresh, key=lambda member: not member.rejected)}
    bearers = [m for m in with_fellows(name.matching, name.members) + name.holders if m in fresh]
    return [exact.get(r) or pick_member(store, bearers, name.name.written, r) for r in references]


def pick_member(store: Store, members: list[Member], name: str, reference: str) -> Member:
    """`reference` is a document's id, its path or its file name; "@START" picks one namesake."""
    found = members_in(store, members, name, reference)
    if len({member.entity for member in found}) > 1:
        raise InputError(
            f"{found[0].document} mentions more than one {name}. Choose from {_choices(found)}."
        )
    return found[0]


def members_in(store: Store, members: list[Member], name: str, reference: str) -> list[Member]:
    document, start = reference, None
    keys = _meant(store, reference, among := {member.document for member in members})
    if not keys and (parts := AT_OFFSET.fullmatch(reference)):
        document, start = parts[1], int(parts[2])
        keys = _meant(store, document, among)
    found = [member for member in members if member.document in keys]
    if not found and store.get("documents", [document], []):
        raise NotFoundError(f"{name} is not mentioned in the document {document}.")
    if not found:
        raise NotFoundError(
            f"No document {document} mentions {name}. See: xlink resolve NAME --documents"
        )
    if len(ids := sorted(keys)) > 1:
        raise InputError(f"{document} could be any of {', '.join(ids[:5])}. Give the whole id.")
    found = [member for member in found if not member.rejected] or found
    found.sort(key=lambda member: member.order)
    if start is None:
        return found
    if there := [member for member in found if member.chain.holds((start, start + 1))]:
        return there
    raise NotFoundError(
        f"{name} is not mentioned at offset {start}. Choose from {_choices(found)}."
    )


def document_named(store: Store, name: str) -> Document:
    """By its id, or else by its file's name or path if that fits only one."""
    rows = store.get("documents", [name], []).values() or store.scan("documents", fields=[])
    if not (keys := sorted(_meant(store, name, {row["key"] for row in rows}))):
        raise NotFoundError(f"There is no document {name}.")
    if keys[1:]:
        raise InputError(f"{name} could be any of {', '.join(keys[:5])}. Give the whole id.")
    return read_documents(store, keys)[keys[0]]


def passage_at(store: Store, reference: str) -> Passage:
    """DOCUMENT@START-END, or with no end, the sentence there."""
    if not (parts := PASSAGE.fullmatch(reference)):
        raise InputError(
            f"Give a passage as DOCUMENT@START-END or DOCUMENT@START, not {reference}."
        )
    document, start = document_named(store, parts[1]), int(parts[2])
    text, end = document.text, int(parts[3] or start + 1)
    if end > len(text) or not (words := text[start:end].strip()):
        raise InputError(f"There are no words at {reference}. The text ends at {len(text)}.")
    if not parts[3]:
        return Passages(document).quote(Sentences.of(document).covering((start, end))[0])
    start = text.index(words, start)
    end = start + len(words)
    while start and text[start - 1 : start + 1].isalpha() and text[start].isascii():
        start -= 1  # half a word could not be found again after an edit
    while end < len(text) and text[end - 1 : end + 1].isalpha() and text[end].isascii():
        end += 1
    return Passages(document).quote((start, end))


def entity_or_document(store: Store, name: str) -> Row | Document:
    with suppress(NotFoundError):
        return find_entity(store, name)
    try:
        return document_named(store, name)
    except NotFoundError:
        raise NotFoundError(
            f"There is no entity or document {name}. Find ids with: xlink entities"
        ) from None


def member_at(store: Store, reference: str) -> Member:
    """The member with this `Membership.reference`."""
    members = read_members(store, {"document": reference.rpartition("@")[0]})
    if found := [member for member in members if member.reference == reference]:
        return min(current(store, found) or found, key=lambda member: member.rejected)
    raise NotFoundError(f"No name is mentioned at {reference}. It may have been linked anew.")


def _choices(members: list[Member]) -> str:
    return ", ".join(f"{member.reference} ({member.chain.name})" for member in members)


def _meant(store: Store, name: str, among: set[str]) -> set[str]:
    """Of these ids, the one that is the name; else those that end in it; else those of its file."""
    if keys := among & {name} or {key for key in among if key.endswith(f"/{name}")}:
        return keys
    path = "" if "\0" in name else label(Path(name).resolve())
    sources = {key: row["source"] for key, row in store.get("documents", among, ["source"]).items()}
    at_path = {key for key, source in sources.items() if path and source == path}
    return at_path or {key for key, source in sources.items() if present_name(key, source) == name}
