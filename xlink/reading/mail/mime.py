"""An e-mail is one document, and each attachment that can be read is another."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import replace
from email.message import Message
from email.utils import parsedate_to_datetime
from io import BytesIO
from mimetypes import guess_extension

from xlink.dates import iso_date, unless_unset
from xlink.reading import formats, limits
from xlink.reading.layout import Layout
from xlink.reading.mail import parsing
from xlink.reading.mail.letter import HEADERS, attachment, letter, rich_body
from xlink.reading.source import Item, Source
from xlink.reading.text import decoded

_UUENCODED = re.compile(r"^begin [0-7]{3} (.+?)\r?\n((?:[ -`]{1,62}\r?\n)++)end\b", re.M)
_ENCRYPTED = "an encrypted e-mail; save a decrypted copy from your mail program"
_PICTURE = "picture"
_RTF_BODY = "rtf-body.rtf"  # as readpst attaches it


def read(source: Source) -> Iterator[Item]:
    data = source.read(limits.MAIL_BYTES)
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):  # saved again as UTF-16 by an editor
        data = decoded(data).encode()
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    message = parsing.parsed(_without_apples_notes(data) if data[:1].isdigit() else data)
    headers = {name: value for name in HEADERS if (value := parsing.header(message, name))}
    date = unless_unset(_date(parsing.header(message, "date")))
    body, others = contents(source, message, date)
    yield letter(source, headers, date, body)
    yield from others


def _without_apples_notes(data: bytes) -> bytes:
    """An .emlx file has the message's length before it, and a list of settings after it."""
    # The length is wrong once line endings have been changed, so the settings are looked for.
    notes = data.rfind(b"<?xml")
    data = data[:notes] if notes > 0 and b"<plist" in data[notes:][:300] else data
    return re.sub(rb"^\d+\s+", b"", data)


def contents(source: Source, message: Message, date: str | None) -> tuple[Layout, Iterator[Item]]:
    """The body, and what the attachments give."""
    body, files, attached = Layout(), [], []
    parts = list(parsing.leaves(message))
    for part in parts:
        if parsing.is_body(part):
            files += _add_body(body, source, part)
        elif part.get_filename() == _RTF_BODY:
            body = body if body.end else rich_body(rtf=parsing.content(part))
        elif not parsing.is_encrypted(part):
            attached.append(part)

    def others() -> Iterator[Item]:
        if "-----BEGIN PGP MESSAGE-----" in body.text or any(map(parsing.is_encrypted, parts)):
            yield source.skipped(_ENCRYPTED)
        for name, content in files:
            yield from formats.read(
                attachment(source, name, BytesIO(content), date, name == _PICTURE)
            )
        for part in attached:
            yield from _attached(source, part, date)

    return body, others()


def _date(written: str) -> str | None:
    try:
        return parsedate_to_datetime(written).date().isoformat()
    except (ValueError, OverflowError):
        return iso_date(written)


def _add_body(body: Layout, source: Source, part: Message) -> list[tuple[str, bytes]]:
    """Gives the files that were pasted or uuencoded into it."""
    stream = BytesIO(parsing.content(part))
    content = replace(source, stream=stream, charset=part.get_content_charset())
    if part.get_content_subtype() == "html":
        from xlink.reading import html

        html.add_visible(body, html.parsed(markup := html.markup_of(content)), quotes=True)
        return [(_PICTURE, picture) for picture in html.inline_pictures(markup)]
    text = content.text()
    body.add(_UUENCODED.sub("", text))
    return [(name, _uudecoded(lines)) for name, lines in _UUENCODED.findall(text)]


def _uudecoded(lines: str) -> bytes:
    return codecs.decode(f"begin 644 -\n{lines}end\n".encode(), "uu")


def _attached(source: Source, part: Message, date: str | None) -> Iterator[Item]:
    kind, inline = part.get_content_type(), not parsing.is_attachment(part)
    if (inline and kind == "text/css") or kind.endswith(("-signature", "/applefile")):
        return
    name = parsing.file_name(part) or f"attachment{guess_extension(kind) or ''}"
    content, is_ornament = parsing.content(part), inline and kind.startswith("image/")
    inner = attachment(source, name, BytesIO(content), date, is_ornament)
    if part["X-Apple-Content-Length"] and not content.strip():
        yield inner.skipped("Apple Mail keeps it apart; index the Attachments folder too")
        return
    name = "forwarded.eml" if kind == "message/rfc822" else inner.name
    yield from formats.read(replace(inner, name=name, charset=part.get_content_charset()))
