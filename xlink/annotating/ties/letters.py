"""Who wrote to whom, from the headers of an e-mail and of those that it quotes."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from xlink.annotating.chaining.chains import PLACE, Chain
from xlink.annotating.text.passages import Passages
from xlink.annotating.ties.statement import Claim
from xlink.dates import day_shortly_before
from xlink.folding import words
from xlink.model.records import Part, Span

_LONGEST_QUOTE = 300
_OPENING = 8  # words by which a message is known again
_WRAPPED = re.compile(r"Subject:.{50,}\n.{1,80}\n\s*\n")  # its second line is not the body


def letters(passages: Passages, chains: Sequence[Chain]) -> Iterator[Claim]:
    text, parts = passages.document.text, passages.document.parts
    envelopes = [part for part in parts if part.kind == "envelope"]
    named = sorted(
        (span, number)
        for number, chain in enumerate(chains if envelopes else ())
        if chain.type != PLACE
        for span in chain.mentions
    )
    owners = {address: n for n, chain in enumerate(chains) for address in chain.addresses}

    def bearer(party: Part) -> tuple[int, Span] | None:
        place = bisect_left(named, party.start, key=lambda entry: entry[0][0])
        if party.address in owners:
            return owners[party.address], (party.start, party.end)
        if place < len(named) and named[place][0][0] < party.start + 2:
            return named[place][1], (party.start, party.end)
        return None

    for envelope in envelopes:
        parties = [
            p for p in parts if p.kind == "party" and envelope.start <= p.start < envelope.end
        ]
        sender = next((bearer(party) for party in parties if party.role == "from"), None)
        header = text[envelope.start : envelope.end]
        day = envelope.date[:10] or day_shortly_before(passages.document.date, header)
        # Quoted headers give local times, so copies are known by their words and month.
        message = " ".join([(day or "undated")[:7], *_opening(text, envelope)])
        for party in parties if sender else ():
            if sender and party.role != "from" and (recipient := bearer(party)):
                span = _quoted(envelope, party, parties)
                marked = tuple(s for s in (sender[1], recipient[1]) if span[0] <= s[0] < span[1])
                ends = sender[0], recipient[0]
                yield Claim("wrote to", "", *ends, span, marked, False, day, day, message=message)


def _opening(text: str, envelope: Part) -> list[str]:
    last_line = text.rfind("\n", envelope.start, envelope.end - 1) + 1
    wrapped = _WRAPPED.match(text, last_line)
    start = wrapped.end() if wrapped else envelope.end
    found = words(text[start : start + 400])
    # "Forwarded by Ann on..." differs from the next only in its day and hour.
    return found[: _OPENING * (2 if found[:1] == ["forwarded"] else 1)]


def _quoted(envelope: Part, party: Part, parties: list[Part]) -> Span:
    """The header, or of a long one the stretch that ends with the recipient."""
    if envelope.end - envelope.start <= _LONGEST_QUOTE:
        return envelope.start, envelope.end
    if envelope.start >= (earliest := party.end - _LONGEST_QUOTE):
        return envelope.start, party.end
    first = bisect_left(parties, earliest, key=lambda other: other.start)
    return (parties[first] if first < len(parties) else party).start, party.end
