"""An e-mail is one document, and each attachment that can be read is another."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from email import message_from_bytes, policy
from email.message import EmailMessage
from io import BytesIO
from mimetypes import guess_extension

from xlink.model.records import Document
from xlink.reading import formats, limits
from xlink.reading.layout import Layout
from xlink.reading.mail.letter import HEADERS, letter
from xlink.reading.source import Skipped, Source, UnreadableError
from xlink.reading.text import decoded

_POLICY = policy.default.clone(refold_source="none")


def read(source: Source) -> Iterator[Document | Skipped]:
    data = source.read(limits.MAIL_BYTES)
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):  # saved again as UTF-16 by an editor
        data = decoded(data).encode()
    message = message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=_POLICY)
    headers = {name: value for name in HEADERS if (value := _header(message, name))}
    sent = getattr(message["Date"], "datetime", None)
    date = sent.date().isoformat() if sent else None
    parts = list(_leaves(message))
    body = Layout()
    for part in filter(_is_body, parts):
        _add_body(body, source, part)
    yield letter(source, headers, date, body)
    for attachment in _attachments(source, [part for part in parts if not _is_body(part)]):
        for item in formats.read(attachment):
            if isinstance(item, Skipped):
                # An attachment reads the same every time, so no earlier document is at stake.
                yield replace(item, failed=False)
            else:
                yield replace(item, date=item.date or date)


def _header(message: EmailMessage, name: str) -> str:
    # As free text: the parser of addresses drops "(John Smith)" and fails on malformed lists.
    raw = ", ".join(value for key, value in message.raw_items() if key.lower() == name.lower())
    text = decoded(raw.encode(errors="surrogateescape"))
    return " ".join(_POLICY.header_factory("Subject", " ".join(text.split())).split())


def _leaves(part: EmailMessage, depth: int = 0) -> Iterator[EmailMessage]:
    """The parts with content. Of several forms of one text, only one is taken."""
    if depth > limits.NESTING:
        raise UnreadableError(limits.TOO_DEEP)
    if part.get_content_type() in ("multipart/encrypted", "application/pkcs7-mime"):
        raise UnreadableError("an encrypted e-mail; save a decrypted copy from your mail program")
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    leaves = [leaf for child in part.iter_parts() for leaf in _leaves(child, depth + 1)]  # type: ignore[arg-type]
    if part.get_content_subtype() == "alternative":
        forms = [leaf for leaf in leaves if _is_body(leaf) and _content(leaf).strip()]
        # The last form is the fullest; a plain one may only say "view this in a browser".
        leaves = forms[-1:] + [leaf for leaf in leaves if not _is_body(leaf)]
    yield from leaves


def _is_body(part: EmailMessage) -> bool:
    readable = part.get_content_type() in ("text/plain", "text/html")
    unsplit = part.get_content_maintype() == "multipart"  # its boundary is missing
    return (readable or unsplit) and not part.is_attachment() and not part.get_filename()


def _add_body(body: Layout, source: Source, part: EmailMessage) -> None:
    content = replace(source, stream=BytesIO(_content(part)), charset=part.get_content_charset())
    if part.get_content_subtype() == "html":
        from xlink.reading import html

        html.add_visible(body, html.parsed(html.markup_of(content)), quotes=True)
    else:
        body.add(content.text())


def _attachments(source: Source, parts: list[EmailMessage]) -> Iterator[Source]:
    names: Counter[str] = Counter()
    for part in parts:
        kind = part.get_content_type()
        decoration = kind.startswith(("image/", "text/css")) and not part.is_attachment()
        if decoration or kind.endswith("-signature"):
            continue
        name = part.get_filename() or f"attachment{guess_extension(kind) or ''}"
        name = re.sub(r"[/\\]", "_", name)[-80:]
        names[name] += 1
        unique = name if names[name] == 1 else f"{names[name]}/{name}"
        yield replace(
            source.within(BytesIO(_content(part)), unique, f"attachment {name}"),
            name="forwarded.eml" if kind == "message/rfc822" else name,
            charset=part.get_content_charset(),
            # Every attached spreadsheet may number its rows from 1.
            options=replace(source.options, prefix_ids=True),
        )


def _content(part: EmailMessage) -> bytes:
    if part.is_multipart():
        return b"".join(inner.as_bytes() for inner in part.get_payload())  # type: ignore[union-attr]
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""
