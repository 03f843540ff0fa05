"""The people that a mail's envelopes name, and the addresses that identify them."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from xlink.annotating.text.english import MAILBOX_WORDS
from xlink.annotating.text.spans import Spans
from xlink.folding import words
from xlink.model.records import Document, Part, Span
from xlink.names.people import PersonName, key_of, parse_person
from xlink.names.things import looks_like_organisation
from xlink.names.vocabulary import is_given_name

_AROUND_A_NAME = re.compile(r"^\W+|\s[-–|]\s.*")
_DOTTED = re.compile(r"[a-z]+(?:[._]+[a-z]+(?:['-][a-z]+)?){1,2}")


@dataclass(frozen=True, slots=True)
class Correspondent:
    span: Span  # the name, or the address where there is none
    name: str  # as the envelope or the address gives it; failing both, the mailbox
    address: str  # empty unless it is one person's own
    role: str

    @property
    def person(self) -> PersonName:
        return parse_person(self.name) if " " in self.name else PersonName((), key_of(self.name))


@dataclass(frozen=True, slots=True)
class Message:
    """A mail, or an earlier one that it quotes."""

    start: int = 0  # of its body
    sender: Span | None = None
    recipients: frozenset[Span] = frozenset()


class Correspondence:
    """Who wrote each part of a document, and to whom. Empty for what is no mail."""

    def __init__(self, document: Document) -> None:
        self.parties = list(_correspondents(document))
        self._at = {party.span: party for party in self.parties}
        self._signatures = Spans((p.start, p.end) for p in document.parts if p.kind == "signature")
        self._messages = [Message()]
        for part in (part for part in document.parts if part.kind == "envelope"):
            first, last = (
                bisect_right(self.parties, edge, key=lambda party: party.span[1])
                for edge in (part.start, part.end)
            )
            within = self.parties[first:last]
            sender = next((party.span for party in within if party.role == "from"), None)
            recipients = frozenset(party.span for party in within if party.role == "to")
            self._messages.append(Message(part.end, sender, recipients))

    def parties_at(self, spans: Iterable[Span]) -> list[Correspondent]:
        return [self._at[span] for span in spans if span in self._at]

    def message_at(self, offset: int) -> Message:
        return self._messages[bisect_right(self._messages, offset, key=lambda m: m.start) - 1]

    def is_signed(self, span: Span) -> bool:
        return bool(self._signatures.over(span))


def _correspondents(document: Document) -> Iterator[Correspondent]:
    """A desk, a list or a program is nobody, though a person may write from its address."""
    parties = [part for part in document.parts if part.kind == "party"]
    named = {party.address: party.name for party in parties if party.address and party.name}
    for party in parties:
        address = party.address if is_personal(party.address) else ""
        name = _AROUND_A_NAME.sub("", party.name or named.get(party.address, ""))
        if name and not _is_a_persons(name):
            continue
        name = name if " " in name else _spelled_by(address) or name or address.partition("@")[0]
        if words(name):
            yield Correspondent(_place(document.text, party), name, address, party.role)


def owner_of(address: str, documents: Iterable[Document]) -> str | None:
    """The name that is most often given with an address."""
    parties = (party for document in documents for party in _correspondents(document))
    names = Counter(party.name for party in parties if party.address == address)
    return max(sorted(names), key=lambda name: (" " in name, names[name]), default=None)


def is_personal(address: str) -> bool:
    return "@" in address and MAILBOX_WORDS.isdisjoint(words(address.partition("@")[0]))


def _is_a_persons(name: str) -> bool:
    found = words(name)
    if not 0 < len(found) < 6 or re.search(r"\d", name):
        return False
    like_frank_church = len(found) < 4 and any(map(is_given_name, found))
    return like_frank_church or (
        MAILBOX_WORDS.isdisjoint(found) and not looks_like_organisation(name)
    )


def _spelled_by(address: str) -> str:
    """Ada Berg, from ada.berg@example.org."""
    mailbox = address.partition("@")[0]
    spells = _DOTTED.fullmatch(mailbox) and not re.search(r"[._].$", mailbox)
    return re.sub(r"[._]+", " ", mailbox).title() if spells else ""


def _place(text: str, party: Part) -> Span:
    """From its first word to its last, wherever the line was wrapped."""
    written = (_AROUND_A_NAME.sub("", party.name) or party.address).lower().split() or [""]
    line = text[party.start : party.end].encode("ascii", "replace").lower().decode()
    first, last = (w.encode("ascii", "replace").decode() for w in (written[0], written[-1]))
    start = line.find(first)
    end = line.find(last, start + len(first) * (len(written) > 1)) + len(last)
    is_found = start >= 0 and end >= start + len(first) and end >= len(last)
    return (party.start + start, party.start + end) if is_found else (party.start, party.end)
