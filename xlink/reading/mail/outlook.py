"""Outlook's .msg files."""

import re
from base64 import encodebytes
from collections.abc import Iterator
from io import BytesIO

from compressed_rtf import decompress
from olefile import OleFileIO
from oxmsg.domain import constants as pid
from oxmsg.properties import Properties
from oxmsg.storage import Storage

from xlink.reading import formats, limits
from xlink.reading.layout import Layout
from xlink.reading.mail import mime, parsing
from xlink.reading.mail.letter import AN_OBJECT, attachment, letter, rich_body
from xlink.reading.source import Item, Source, UnreadableError
from xlink.reading.text import decoded, encoding_of

# The lengths of the headers before the properties of each kind of storage.
_FILE, _EMBEDDED, _MEMBER = 32, 24, 8
_ROLES = {1: "to", 2: "cc", 3: "bcc"}
_AUTHOR_SMTP_ADDRESS = 0x5D02
_INNER_MESSAGE = "__substg1.0_3701000D"
_PROPERTY = re.compile(r"__substg1\.0_([0-9A-F]{4})(001E|001F|0102)", re.I)
_LABELS = {874: "windows-874", 932: "shift_jis", 936: "gbk", 949: "euc-kr", 950: "big5"}
# Where only the page in which a message travelled is given, it was kept in Windows' own.
_KEPT_IN = {50220: 932, 50221: 932, 50222: 932, 51932: 932, 20866: 1251, 28592: 1250, 54936: 936}
_OF_A_CONTACT = (pid.PID_DISPLAY_NAME, *range(0x3A00, 0x3A70))


class _Values:
    """A storage's texts and bytes. oxmsg decodes strictly, and often by the wrong code page."""

    def __init__(self, storage: Storage, header: int, label: str = "") -> None:
        self.storage, self.numbers = storage, Properties(storage, header)
        named = ((_PROPERTY.fullmatch(stream.name), stream.bytes_) for stream in storage.streams)
        self._streams = {(int(n[1], 16), n[2].upper()): data for n, data in named if n}
        narrow = (data.rstrip(b"\0") for (_, kind), data in self._streams.items() if kind == "001E")
        pages = map(
            self.numbers.int_prop_value, (pid.PID_MESSAGE_CODEPAGE, pid.PID_INTERNET_CODEPAGE)
        )
        page = next(filter(None, pages), 0)
        self.label = label or _label(_KEPT_IN.get(page, page))
        self._encoding = encoding_of(BytesIO(b"\n".join(narrow)), self.label)

    def data(self, number: int) -> bytes | None:
        return self._streams.get((number, "0102"))

    def text(self, *choices: int) -> str:
        values = (
            self._streams.get((choice, kind), b"").decode(encoding, "replace").strip("\0 ")
            for choice in choices
            for kind, encoding in (("001F", "utf-16-le"), ("001E", self._encoding))
        )
        return next(filter(None, values), "")


def read(source: Source, container: OleFileIO) -> Iterator[Item]:
    source.check_size(limits.MAIL_BYTES)
    return _message(source, _Values(Storage.from_ole(container), _FILE))


def _message(source: Source, message: _Values) -> Iterator[Item]:
    if source.depth > limits.NESTING:
        raise UnreadableError(limits.TOO_DEEP)
    sent = pid.PID_CLIENT_SUBMIT_TIME, pid.PID_MESSAGE_DELIVERY_TIME
    times = map(message.numbers.date_prop_value, sent)
    date = next((time.date().isoformat() for time in times if time), None)
    body, others = _body(message), []
    for storage in message.storage.iter_attachment_storages():
        held = _Values(storage, _MEMBER, message.label)
        if signed := _signed(held):
            own, items = mime.contents(source, parsing.parsed(signed), date)
            body = body if body.end else own
            others.append(items)
        else:
            others.append(_attached(source, held, date))
    yield letter(source, _headers(message), date, body)
    for items in others:
        yield from items


def _signed(held: _Values) -> bytes | None:
    """A signed message keeps its whole content as one attachment. Gives that as MIME."""
    kind, data = held.text(pid.PID_ATTACH_MIME_TAG).lower(), held.data(pid.PID_ATTACH_DATA_BINARY)
    if data and kind.startswith(("multipart/signed", *parsing.SEALED)):
        head = f"Content-Type: {kind.split(';')[0]}\nContent-Transfer-Encoding: base64\n\n"
        return head.encode() + encodebytes(data)
    return None


def _attached(source: Source, held: _Values, date: str | None) -> Iterator[Item]:
    name = held.text(pid.PID_ATTACH_LONG_FILENAME, pid.PID_ATTACH_FILENAME, pid.PID_DISPLAY_NAME)
    content, inline = held.data(pid.PID_ATTACH_DATA_BINARY), held.text(pid.PID_ATTACH_CONTENT_ID)
    inner = attachment(source, name or "attachment", BytesIO(content or b""), date, bool(inline))
    nested = next((one for one in held.storage.storages if one.name == _INNER_MESSAGE), None)
    if content is not None:
        yield from formats.read(inner)
    elif nested and any(s.name == "__properties_version1.0" for s in nested.streams):
        yield from formats.guarded(inner, _message(inner, _Values(nested, _EMBEDDED)))
    else:
        yield inner.skipped(AN_OBJECT)


def _headers(message: _Values) -> dict[str, str]:
    author = _party(
        message.text(pid.PID_SENT_REPRESENTING_NAME),
        message.text(_AUTHOR_SMTP_ADDRESS, pid.PID_SENT_REPRESENTING_EMAIL_ADDRESS),
    )
    sender = _party(
        message.text(pid.PID_SENDER_NAME),
        message.text(pid.PID_SENDER_SMTP_ADDRESS, pid.PID_SENDER_EMAIL_ADDRESS),
    )
    listed: dict[str, list[str]] = {}
    for storage in message.storage.iter_recipient_storages():
        one = _Values(storage, _MEMBER, message.label)
        role = _ROLES.get((one.numbers.int_prop_value(pid.PID_RECIPIENT_TYPE) or 1) & 3, "to")
        address = one.text(pid.PID_SMTP_ADDRESS, pid.PID_EMAIL_ADDRESS)
        listed.setdefault(role, []).append(_party(one.text(pid.PID_DISPLAY_NAME), address))
    return {
        "from": author or sender,
        "sender": sender,
        "to": message.text(pid.PID_DISPLAY_TO),
        **{role: "; ".join(people) for role, people in listed.items()},
        "subject": message.text(pid.PID_SUBJECT),
        "message-id": message.text(pid.PID_INTERNET_MESSAGE_ID),
        "in-reply-to": message.text(pid.PID_IN_REPLY_TO_ID),
        "references": message.text(pid.PID_INTERNET_REFERENCES),
    }


def _body(message: _Values) -> Layout:
    text, packed = message.text(pid.PID_BODY), message.data(pid.PID_RTF_COMPRESSED)
    page = message.numbers.int_prop_value(pid.PID_INTERNET_CODEPAGE) or 0
    markup = decoded(message.data(pid.PID_HTML) or b"", _label(page))
    markup = markup or message.text(pid.PID_HTML)
    body = rich_body(text, markup, decompress(packed) if packed and not text.strip() else b"")
    if message.text(pid.PID_MESSAGE_CLASS).lower().startswith("ipm.contact"):
        for value in dict.fromkeys(map(message.text, _OF_A_CONTACT)):
            body.add(value, "cell")
    return body


def _label(page: int) -> str:
    return _LABELS.get(page, f"cp{page}")


def _party(name: str, address: str) -> str:
    """Within an organisation, Exchange gives a path in its directory in place of an address."""
    return f"{name} <{address}>".strip() if "@" in address and address != name else name
