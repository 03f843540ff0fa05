"""Remembering a mention by its words and their surroundings, so as to find it after an edit."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import NamedTuple

from xlink.annotating.chaining.chains import Summary
from xlink.annotating.text.sentences import Sentences, squeeze
from xlink.ledger.members import Member, summaries
from xlink.model.records import Document, Span
from xlink.names.things import thing_key
from xlink.stores.documents import read_documents
from xlink.stores.protocol import Store

_CONTEXT = 100  # characters on either side
# The share of the context that must be unchanged: normally, and where a namesake is near.
_CONTINUOUS, _UNMISTAKABLE = 0.3, 0.8
_MOST_HELD = 6000  # documents
_NEXT_NAME = re.compile(r" [A-ZÀ-Þ]\w")


class Anchor(NamedTuple):
    document: str
    digest: str
    start: int
    text: str
    name: str
    type: str  # empty for a pronoun, or other words that are no name
    before: str = ""
    after: str = ""
    has_namesake: bool = False  # or anything else in the document that it could be mistaken for
    entity: str | None = None  # the entity that had the mention when it was judged
    made_by: int = 0  # the judgement that made this member; void if that is undone


class Texts:
    """A cache of the current documents, and of where each anchor is in them."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.documents: dict[str, Document] = {}
        self._sought: set[str] = set()
        self._spans: dict[Anchor, Span | None] = {}

    def fetch(self, keys: Iterable[str]) -> None:
        if missing := {key for key in keys if key not in self.documents} - self._sought:
            self._sought |= missing
            self.documents |= read_documents(self._store, missing)

    def trim(self) -> None:
        """Forget the documents if they have become many. They are fetched again when needed."""
        if len(self.documents) > _MOST_HELD:
            self.documents, self._sought = {}, set()

    def document(self, key: str) -> Document | None:
        self.fetch([key])
        return self.documents.get(key)

    def summaries(self, members: Iterable[Member]) -> dict[Member, Summary]:
        """The summaries of those members whose documents are unchanged."""
        members = list(members)
        self.fetch(member.document for member in members)
        return summaries(members, self.documents)

    def span(self, anchor: Anchor) -> Span | None:
        if anchor not in self._spans:
            document = self.document(anchor.document)
            self._spans[anchor] = locate(anchor, document) if document else None
        return self._spans[anchor]

    def span_for(self, anchor: Anchor, member: Member) -> Span | None:
        """Where the anchor stands in the version of the document that the member was read from."""
        if member.digest == anchor.digest:
            return anchor.start, anchor.start + len(anchor.text)
        if (document := self.document(anchor.document)) and document.digest == member.digest:
            return self.span(anchor)
        # The text of that version is no longer stored, so compare the names instead.
        is_named = thing_key(member.chain.name) == thing_key(anchor.name)
        return member.chain.mentions[0] if is_named and not anchor.has_namesake else None

    def anchors(self, members: Iterable[Member]) -> list[Anchor]:
        members = list(members)
        self.fetch(member.document for member in members)
        return [anchor_of(member, self.documents.get(member.document)) for member in members]


def anchor_of(member: Member, document: Document | None) -> Anchor:
    """The member's fullest mention. If its document has changed since, only the words are kept."""
    chain = member.chain
    mentions = list(zip(chain.mentions, member.texts, strict=True))
    # Avoid mentions that a judgement assigned to it, since an undo would take them away.
    own = [mention for mention in mentions if mention[0] not in chain.judged]
    (start, end), text = max(own or mentions, key=lambda m: squeeze(m[1]) == chain.name)
    anchor = Anchor(member.document, member.digest, start, text, chain.name, chain.type)
    anchor = anchor._replace(entity=member.entity, made_by=0 if own else member.made_by)
    if not document or document.digest != member.digest:
        return anchor
    sentences = [span for span in chain.sentences if span[0] < end and start < span[1]]
    return _surrounded(anchor, document, sentences if chain.has_namesake else None)


def anchor_at(document: Document, span: Span, type: str = "") -> Anchor:
    """An anchor on one span. The same words may occur elsewhere, so its sentence is remembered."""
    text = document.text[slice(*span)]
    anchor = Anchor(document.id, document.digest, span[0], text, squeeze(text), type)
    return _surrounded(anchor, document, Sentences.of(document).covering(span))


def _surrounded(anchor: Anchor, document: Document, sentences: list[Span] | None) -> Anchor:
    start, end = anchor.start, anchor.start + len(anchor.text)
    left, right = max(0, start - _CONTEXT), end + _CONTEXT
    if sentences:
        left, right = max(left, sentences[0][0]), min(right, sentences[-1][1])
    before, after = document.text[left:start], document.text[end:right]
    return anchor._replace(before=before, after=after, has_namesake=sentences is not None)


def locate(anchor: Anchor, document: Document) -> Span | None:
    """The mention's span in this version of the document, or None if that is not certain."""
    if anchor.digest == document.digest:
        return anchor.start, anchor.start + len(anchor.text)
    text, words = document.text, r"\s+".join(map(re.escape, anchor.text.split()))
    spans = [
        match.span()
        for match in re.finditer(f"(?i)(?<![a-z]){words}(?![a-z])", text)
        if not _NEXT_NAME.match(text, match.end()) or _NEXT_NAME.match(anchor.after or " Xx")
    ]
    scored = [(_likeness(anchor, text, span), -abs(span[0] - anchor.start), span) for span in spans]
    likeness, _, span = max(scored, default=(0.0, 0, None))
    return span if likeness >= (_UNMISTAKABLE if anchor.has_namesake else _CONTINUOUS) else None


def _likeness(anchor: Anchor, text: str, span: Span) -> float:
    """The share of the remembered words that still stand around the span, in their order."""
    start, end = span
    reach = 1.2 if anchor.has_namesake else 2
    sides = (
        (anchor.before, text[max(0, start - int(reach * len(anchor.before))) : start]),
        (anchor.after, text[end : end + int(reach * len(anchor.after))]),
    )
    kept = total = 0
    for then, now in sides:
        old, new = re.findall(r"\w+", then.lower()), re.findall(r"\w+", now.lower())
        for first, _, size in SequenceMatcher(None, old, new, False).get_matching_blocks():
            kept += sum(map(len, old[first : first + size]))
        total += sum(map(len, old))
    adjacent = text.endswith(anchor.before[-15:], 0, start) + text.startswith(
        anchor.after[:15], end
    )
    return (kept / total if total else 1.0) + adjacent / 100
