"""Outlook's .msg files."""

from collections.abc import Iterator
from io import BytesIO

from olefile import OleFileIO
from oxmsg.domain import constants as pid
from oxmsg.properties import Properties
from oxmsg.storage import Storage

from xlink.reading import formats, html, limits
from xlink.reading.layout import Layout
from xlink.reading.mail.letter import attachment, letter
from xlink.reading.source import Item, Source, UnreadableError
from xlink.reading.text import decoded

# The lengths of the headers before the properties of each kind of storage.
_FILE, _EMBEDDED, _MEMBER = 32, 24, 8
_ROLES = {1: "to", 2: "cc", 3: "bcc"}
_AUTHOR_SMTP_ADDRESS = 0x5D02
_INNER_MESSAGE = "__substg1.0_3701000D"


def read(source: Source, container: OleFileIO) -> Iterator[Item]:
    source.check_size(limits.MAIL_BYTES)
    return _message(source, Storage.from_ole(container), _FILE)


def _message(source: Source, storage: Storage, header: int) -> Iterator[Item]:
    if source.depth > limits.NESTING:
        raise UnreadableError(limits.TOO_DEEP)
    message = Properties(storage, header)
    times = map(
        message.date_prop_value, (pid.PID_CLIENT_SUBMIT_TIME, pid.PID_MESSAGE_DELIVERY_TIME)
    )
    date = next((time.date().isoformat() for time in times if time), None)
    yield letter(source, _headers(message, storage), date, _body(message))
    for held in storage.iter_attachment_storages():
        about = Properties(held, _MEMBER)
        name = _text(
            about, pid.PID_ATTACH_LONG_FILENAME, pid.PID_ATTACH_FILENAME, pid.PID_DISPLAY_NAME
        )
        content = about.binary_prop_value(pid.PID_ATTACH_DATA_BINARY)
        inline = bool(_text(about, pid.PID_ATTACH_CONTENT_ID))
        inner = attachment(source, name or "attachment", BytesIO(content or b""), date, inline)
        nested = next((one for one in held.storages if one.name == _INNER_MESSAGE), None)
        if content is not None:
            yield from formats.read(inner)
        elif nested and any(s.name == "__properties_version1.0" for s in nested.streams):
            yield from formats.guarded(inner, _message(inner, nested, _EMBEDDED))
        else:
            yield inner.skipped("an object or a link; open it in Outlook and save it as a file")


def _headers(message: Properties, storage: Storage) -> dict[str, str]:
    author = _party(
        _text(message, pid.PID_SENT_REPRESENTING_NAME),
        _text(message, _AUTHOR_SMTP_ADDRESS, pid.PID_SENT_REPRESENTING_EMAIL_ADDRESS),
    )
    sender = _party(
        _text(message, pid.PID_SENDER_NAME),
        _text(message, pid.PID_SENDER_SMTP_ADDRESS, pid.PID_SENDER_EMAIL_ADDRESS),
    )
    listed: dict[str, list[str]] = {}
    for held in storage.iter_recipient_storages():
        one = Properties(held, _MEMBER)
        role = _ROLES.get((one.int_prop_value(pid.PID_RECIPIENT_TYPE) or 1) & 3, "to")
        address = _text(one, pid.PID_SMTP_ADDRESS, pid.PID_EMAIL_ADDRESS)
        listed.setdefault(role, []).append(_party(_text(one, pid.PID_DISPLAY_NAME), address))
    return {
        "from": author or sender,
        "to": _text(message, pid.PID_DISPLAY_TO),
        **{role: "; ".join(people) for role, people in listed.items()},
        "subject": _text(message, pid.PID_SUBJECT),
        "message-id": _text(message, pid.PID_INTERNET_MESSAGE_ID),
        "in-reply-to": _text(message, pid.PID_IN_REPLY_TO_ID),
        "references": _text(message, pid.PID_INTERNET_REFERENCES),
    }


def _body(message: Properties) -> Layout:
    body = Layout()
    body.add(_text(message, pid.PID_BODY))
    if body.end:
        return body
    page = message.binary_prop_value(pid.PID_HTML)
    if markup := decoded(page, message.body_encoding) if page else _text(message, pid.PID_HTML):
        html.add_visible(body, html.parsed(markup), quotes=True)
    elif packed := message.binary_prop_value(pid.PID_RTF_COMPRESSED):
        from compressed_rtf import decompress

        from xlink.reading.office import rtf

        return rtf.paragraphs(decompress(packed).decode("cp1252", "replace"))
    return body


def _text(properties: Properties, *choices: int) -> str:
    values = ((properties.str_prop_value(choice) or "").strip("\0 ") for choice in choices)
    return next(filter(None, values), "")


def _party(name: str, address: str) -> str:
    """Within an organisation, Exchange gives a path in its directory in place of an address."""
    return f"{name} <{address}>".strip() if "@" in address and address != name else name
