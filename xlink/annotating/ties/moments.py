"""The entries of a timeline that a header dates: mail that was sent, and bare mentions."""

import re
from collections.abc import Iterator

from xlink.annotating.chaining.chains import Chain
from xlink.annotating.text.passages import Passages, touching
from xlink.annotating.text.sentences import squeeze
from xlink.annotating.ties.events import dates
from xlink.dates import day_shortly_before
from xlink.model.dossier import Basis, Moment, Passage
from xlink.model.records import Span

_LONGEST_HEADER = 600
_FEWEST_WORDS = 3  # in lower case, of a sentence that says something
_SUBJECT = re.compile(r"Subject:[ \t]*(.*)")


def moments(passages: Passages, chain: Chain) -> Iterator[Moment]:
    """One sentence without a date of its own stands for each message or document."""
    yield from _sent(passages, chain)
    seen = set[object]()
    for quote in naming(passages, chain):
        message, written = passages.message_at(quote.start), passages.written_on(quote.start)
        if not written or message in seen or quote.text.endswith("?"):
            continue
        # What a witness tells did not happen on the day of the hearing.
        if (message or not passages.turns) and not dates(passages, (quote.start, quote.end)):
            seen.add(message)
            basis: Basis = "message" if message and message.start > 0 else "document"
            yield Moment(written, basis, quote)


def naming(passages: Passages, chain: Chain) -> list[Passage]:
    """Whole sentences of prose that use the name."""
    return [
        passages.quote(span, names)
        for span in chain.sentences
        if (names := touching(chain.mentions, span))
        and passages.is_prose(span)
        and _says_something(passages.document.text, span)
    ]


def is_said(passages: Passages, quote: Passage) -> bool:
    """Whether the name is a speaker's label, so that the words are theirs."""
    turn = passages.turn_at(quote.start)
    return bool(turn and quote.highlights[0][0] < turn[1])


def _says_something(text: str, sentence: Span) -> bool:
    """Not a greeting, a signature or a heading."""
    return sum(word.islower() for word in text[slice(*sentence)].split()) >= _FEWEST_WORDS


def _sent(passages: Passages, chain: Chain) -> Iterator[Moment]:
    document = passages.document
    # A firm that is named in an employee's address did not send the mail.
    for party in document.parts_of("party") if chain.person else ():
        span = party.start, party.end
        is_own = party.role == "from" and (party.address in chain.addresses or chain.holds(span))
        if is_own and (envelope := passages.message_at(party.start)):
            header = document.text[envelope.start : envelope.end]
            if day := envelope.date[:10] or day_shortly_before(document.date, header):
                whole = envelope.start, envelope.start + len(header.rstrip())
                quote = passages.quote(whole if len(header) <= _LONGEST_HEADER else span, [span])
                subject = _SUBJECT.search(header)
                yield Moment(day, "sent", quote, subject=squeeze(subject[1]) if subject else "")
