"""Remembering a mention by its words and their surroundings, so as to find it after an edit."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from xlink.extract.sentences import squeeze
from xlink.ledger.members import Member
from xlink.model.records import Document, Span

_CONTEXT = 100  # characters on either side
# How much of the surroundings must be left. Beside a namesake, nearly all of the sentence.
_CONTINUOUS, _UNMISTAKABLE = 0.3, 0.8
_NEXT_NAME = re.compile(r" [A-ZÀ-Þ]\w")


class Anchor(NamedTuple):
    document: str
    digest: str
    start: int
    text: str
    name: str
    type: str
    before: str = ""
    after: str = ""
    has_namesake: bool = False


def anchor_of(member: Member, document: Document | None) -> Anchor:
    """The member's fullest mention. If its document has changed since, only the words are kept."""
    chain = member.chain
    written = [squeeze(text) for text in member.texts]
    place = written.index(chain.name) if chain.name in written else 0
    start, end = chain.mentions[place]
    anchor = Anchor(
        member.document, member.digest, start, member.texts[place], chain.name, chain.type
    )
    if not document or document.digest != member.digest:
        return anchor
    left, right = max(0, start - _CONTEXT), end + _CONTEXT
    if chain.has_namesake:
        own = [span for span in chain.sentences if span[0] < end and start < span[1]]
        left, right = (max(left, own[0][0]), min(right, own[-1][1])) if own else (left, right)
    before, after = document.text[left:start], document.text[end:right]
    return anchor._replace(before=before, after=after, has_namesake=chain.has_namesake)


def anchor_at(document: Document, span: Span, type: str) -> Anchor:
    """For a name that no member holds yet."""
    (start, end), text = span, document.text
    before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
    name = text[start:end]
    return Anchor(document.id, document.digest, start, name, squeeze(name), type, before, after)


def locate(anchor: Anchor, document: Document) -> Span | None:
    """Where the mention stands now, or None if it cannot be told."""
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
