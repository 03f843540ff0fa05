"""Outlook's winmail.dat (TNEF), which wraps a message's body and its attachments."""

from collections.abc import Iterator

from tnefparse import TNEF, properties

from xlink.reading import limits
from xlink.reading.isolation import isolated
from xlink.reading.mail.letter import Wrapped, unwrapped
from xlink.reading.source import Item, Source
from xlink.reading.text import decoded


def read(source: Source) -> Iterator[Item]:
    return unwrapped(source, isolated(_parsed, source.read(limits.MAIL_BYTES)))


def _parsed(data: bytes) -> Wrapped:
    wrapper = TNEF(data, do_checksum=False)

    def text(value: str | bytes | None) -> str:
        written = (
            decoded(value.rstrip(b"\0"), wrapper.codepage) if isinstance(value, bytes) else value
        )
        return (written or "").strip("\0")

    values = {value.name: value.data for value in (*wrapper.mapiprops, *wrapper.msgprops)}
    headers = {
        "from": text(values.get(properties.MAPI_SENDER_NAME)),
        "to": text(values.get(properties.MAPI_DISPLAY_TO)),
        "subject": text(values.get(TNEF.ATTSUBJECT) or values.get(properties.MAPI_SUBJECT)),
    }
    files = []
    for file in wrapper.attachments:
        long = (a.data for a in file.mapi_attrs if a.name == properties.MAPI_ATTACH_LONG_FILENAME)
        files.append((text(next(long, file._name)), file.data))  # its `name` assumes UTF-8
    bodies = text(wrapper.body), text(wrapper.htmlbody), wrapper.rtfbody or b""
    return Wrapped(headers, bodies, files)
