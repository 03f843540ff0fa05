"""One message as a document, whichever kind of file held it."""

import re
from collections.abc import Iterator, Mapping
from io import BytesIO
from typing import IO, NamedTuple

from xlink.model.records import Document, Part
from xlink.reading import formats
from xlink.reading.layout import Layout
from xlink.reading.mail.history import structure
from xlink.reading.mail.parties import parties
from xlink.reading.source import Item, Source

ROLES = ("from", "to", "cc", "bcc")
HEADERS = (
    *ROLES,
    *(f"x-{role}" for role in ROLES),
    *("sender", "reply-to", "subject", "message-id", "in-reply-to", "references"),
)
AN_OBJECT = "an object or a link; open it in Outlook and save it as a file"


class Wrapped(NamedTuple):
    """An item of Outlook's, as a parser in another process hands it over."""

    headers: dict[str, str]
    bodies: tuple[str, str, bytes]  # text, HTML and RTF
    files: list[tuple[str, bytes]]
    date: str | None = None


def unwrapped(source: Source, item: Wrapped) -> Iterator[Item]:
    date = item.date or source.date
    yield letter(source, item.headers, date, rich_body(*item.bodies))
    for name, data in item.files:
        inner = attachment(source, name or "attachment", BytesIO(data), date)
        yield from formats.read(inner) if data else [inner.skipped(AN_OBJECT)]


def letter(source: Source, headers: Mapping[str, str], date: str | None, body: Layout) -> Document:
    """`headers` holds those of `HEADERS` that the message has."""
    page = Layout()
    fields = {}
    for role in ROLES:
        if listed := _with_names(headers.get(role, ""), headers.get(f"x-{role}", ""), role):
            fields[role] = listed
            start, end = page.add(f"{role.title()}: {listed}")
            page.mark(parties(page.text, (start + len(role) + 1, end), role))
    sender = next((p.name or p.address for p in page.parts if p.role == "from"), "")
    for name in ("sender", "reply-to"):  # mail programs show these where they differ
        if (other := headers.get(name, "")) not in fields.get("from", ""):
            page.add(f"{name.title()}: {other}")
    if subject := headers.get("subject"):
        page.add(f"Subject: {subject}")
    if page.end:
        page.mark([Part("envelope", 0, page.end, date=date or "")])
    indented = [(part.start, part.end) for part in body.parts if part.kind == "quote"]
    body.parts = [part for part in body.parts if part.kind != "quote"]
    body.mark(structure(body.text, sender, indented))
    page.extend(body)
    return source.document(page, subject, date=date, fields=fields | _thread(headers))


def attachment(
    source: Source, name: str, content: IO[bytes], date: str | None, inline: bool = False
) -> Source:
    name = re.sub(r"[/\\]", "_", name)[-80:]
    place = f"attachment {name}"
    return source.within(content, name, place, date=date, attached=True, incidental=inline)


def rich_body(text: str = "", markup: str = "", rtf: bytes = b"") -> Layout:
    """From the first of Outlook's three forms that the message has."""
    from xlink.reading import html
    from xlink.reading.office.rtf import paragraphs

    body = Layout()
    body.add(text)
    if markup and not body.end:
        html.add_visible(body, html.parsed(markup), quotes=True)
    return paragraphs(rtf.decode("cp1252", "replace")) if rtf and not body.end else body


def _thread(headers: Mapping[str, str]) -> dict[str, str]:
    """A thread is known by the Message-ID of its first message."""
    own, parent, earlier = (
        next(iter(re.findall(r"<([^<>\s]+)>", headers.get(name, ""))), "")
        for name in ("message-id", "in-reply-to", "references")
    )
    ids = {"message_id": own, "in_reply_to": parent, "thread": earlier or parent or own}
    return {name: value for name, value in ids.items() if value}


def _with_names(listed: str, shown: str, role: str) -> str:
    """Exports from Notes and Exchange list bare addresses, and keep the names in X-To and so on."""
    named = [party for party in parties(shown, (0, len(shown)), role) if party.name]
    if not named:
        return listed
    bare = list(parties(listed, (0, len(listed)), role))
    by_word: dict[str, list[Part]] = {}
    for party in named:
        for word in {*_words(party.name), party.address}:
            by_word.setdefault(word, []).append(party)
    entries, used = [], set()
    for party in bare:
        owners = named if role == "from" else _owners(party.address, by_word)
        name = party.name
        if len(owners) == 1:
            used.add(owners[0])
            name = owners[0].name
        entries.append(_written(name, party.address))
    entries += (_written(party.name, party.address) for party in named if party not in used)
    return "; ".join(entries)


def _owners(address: str, by_word: dict[str, list[Part]]) -> list[Part]:
    """The two lists need not be in one order, so an address must spell out its name."""
    if address and address in by_word:
        return by_word[address][:1]
    words = _words(address.partition("@")[0])
    bearers = by_word.get(words[-1], [])[:100] if words else []
    return [party for party in bearers if set(words) <= set(_words(party.name))]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower())


def _written(name: str, address: str) -> str:
    return f"{name} <{address}>" if name and address else name or address
